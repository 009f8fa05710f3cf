//! A conversation in English and Arabic, with typewriter text, markup, links and the player's name.
//! The box is in `speech.rs`, and the cutscene that it opens with is in `arrival.rs`.

mod arrival;
mod backdrop;
mod script;
mod speech;

use stage::prelude::*;
use stage::text::{InlineImage, SpanStyle};
use stage::ui::{
    Anchor, Message, Ui, UiEvent, Widget, button, choice, label, modal, panel, paragraph,
    text_field,
};
use stage_examples::look::{self, ACCENTS};

use arrival::Arrival;
use script::Line;

const LETTERS_PER_SECOND: f32 = 40.0;

/// Each with its tag, and its name in itself.
const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("ar", "العربية")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Id {
    Language,
    Welcome,
    Name,
    Begin,
    Portrait,
    Words,
    Answers,
    Answer(Line),
    Skip,
    Note,
    Close,
}

pub(crate) struct Dialogue {
    ui: Ui<Id>,
    arrival: Arrival,
    /// With its beak shut, and open.
    owl: Sheet,
    name: String,
    /// The line that is being typed out, and how much of it shows.
    typing: Option<Line>,
    letters: f32,
}

/// Gives the markup in the language files its colours, its image and a tag for the player's name.
fn add_names(ctx: &mut Context) -> Result {
    let [_, gold, green, blue, _] = ACCENTS;
    let coin = Sheet::grid(ctx.load::<Texture>("coin.png")?, uvec2(20, 20))?;
    (ctx.ui.markup)
        .color_add("gold", gold)
        .color_add("frost", Color::hex(0xc2fbf5))
        .color_add("ember", Color::hex(0xc94a3a))
        .image_add("coin", InlineImage::new(&coin.frames()[0]))
        .style_add("name", SpanStyle::colored(green))
        .style_add("url", SpanStyle::colored(blue));
    Ok(())
}

fn languages() -> Widget<Id> {
    let names = LANGUAGES.map(|(_, name)| name);
    panel([choice(Id::Language, Message::new("language"), names, 0)]).padding(4.0)
}

fn welcome() -> Widget<Id> {
    let name = text_field(Id::Name, "Robin").max_length(16).autofocus();
    let begin = button(Id::Begin, Message::new("begin")).class("primary");
    panel([label(Message::new("ask-name")).class("title"), name, begin])
        .id(Id::Welcome)
        .anchor(Anchor::BOTTOM)
}

fn note(topic: &str) -> Widget<Id> {
    let words = paragraph(Message::new(format!("about-{topic}")));
    modal(
        Id::Note,
        panel([words, button(Id::Close, Message::new("close"))]).width(340.0),
    )
}

impl Dialogue {
    fn say(&mut self, ctx: &mut Context, line: Line) -> Result {
        (self.typing, self.letters) = (Some(line), 0.0);
        speech::start(ctx, &mut self.ui, line.message(&self.name))
    }

    fn begin(&mut self, ctx: &mut Context) -> Result {
        self.arrival.skip();
        let field = self.ui.widget(&ctx.stage, Id::Name)?;
        self.name = field.text().unwrap_or_default().into();
        (self.ui).replace(ctx, Id::Welcome, speech::widget(&self.owl.frames()[0]))?;
        self.say(ctx, Line::Greeting)
    }
}

impl Game for Dialogue {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let valley = backdrop::add(ctx)?;
        let arrival = Arrival::new(ctx, valley)?;
        add_names(ctx)?;
        for (tag, _) in LANGUAGES {
            ctx.language_load(tag, &format!("dialogue/{tag}.ftl"))?;
        }
        let mut ui = Ui::new(ctx, welcome())?;
        ui.show(ctx, languages().anchor(Anchor::TOP_RIGHT).left_to_right())?;
        Ok(Self {
            ui,
            arrival,
            owl: Sheet::grid(ctx.load::<Texture>("owl.png")?, uvec2(64, 64))?,
            name: String::new(),
            typing: None,
            letters: 0.0,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for event in self.ui.update(ctx)? {
            match event {
                UiEvent::Pressed(Id::Begin) | UiEvent::Submitted(..) => self.begin(ctx)?,
                UiEvent::Pressed(Id::Answer(line)) => self.say(ctx, line)?,
                UiEvent::Pressed(Id::Skip) => self.letters = f32::INFINITY,
                UiEvent::Pressed(Id::Close) => self.ui.remove(ctx, Id::Note)?,
                UiEvent::Link(_, topic) => _ = self.ui.show(ctx, note(&topic))?,
                UiEvent::Selected(Id::Language, index) => {
                    ctx.ui.languages.set_current(LANGUAGES[index].0)?;
                }
                _ => {}
            }
        }
        if let Some(line) = self.typing {
            self.letters += LETTERS_PER_SECOND * ctx.dt();
            let count = self.letters as usize;
            let is_done = speech::reveal(ctx, &mut self.ui, line, count)?;
            let face = &self.owl.frames()[if is_done { 0 } else { count / 4 % 2 }];
            self.ui.set_image(ctx, Id::Portrait, face)?;
            self.typing.take_if(|_| is_done);
        }
        self.arrival.update(ctx)
    }
}

pub(crate) fn app() -> App {
    look::app("Dialogue").size(960, 540)
}

fn main() -> ExitCode {
    app().run::<Dialogue>()
}
