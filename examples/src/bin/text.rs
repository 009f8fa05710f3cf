//! Shaping, right-to-left scripts, wrapping and alignment. Type to change the last line.

use stage::prelude::*;
use stage::text::Align;
use stage_examples::look::{self, ACCENTS, MIST, PAPER};

const GREETINGS: [(&str, &str); 5] = [
    ("Latin", "Welcome aboard, naïve pilot"),
    ("Greek", "Καλώς ήρθες στο πλοίο"),
    ("Cyrillic", "Добро пожаловать на борт"),
    ("Arabic", "مرحبا بكم على متن السفينة"),
    ("Hebrew", "ברוכים הבאים לספינה 42"),
];

const PARAGRAPH: &str = "Lines break between words, and stay sharp at any size of window.";

pub(crate) struct Text {
    typed: String,
    line: NodeId,
}

impl Game for Text {
    fn ready(ctx: &mut Context) -> Result<Self> {
        look::panel(
            ctx,
            Rect::new(20.0, 20.0, 760.0, 300.0),
            "Five scripts in the embedded font",
        )?;
        for (row, (script, greeting)) in GREETINGS.into_iter().enumerate() {
            let y = 85.0 + 49.0 * row as f32;
            look::caption(ctx, vec2(80.0, y), script)?;
            // In a box of a set width, each paragraph starts at its own side.
            let style = TextStyle {
                wrap: Some(600.0),
                anchor: vec2(0.0, 0.5),
                ..TextStyle::sized(32.0).colored(ACCENTS[row])
            };
            ctx.label_add(None, vec2(150.0, y), greeting, &style)?;
        }
        for (column, align) in [Align::Left, Align::Center, Align::Right]
            .into_iter()
            .enumerate()
        {
            let panel = look::panel(
                ctx,
                Rect::new(20.0 + 260.0 * column as f32, 340.0, 240.0, 140.0),
                &format!("{align:?}"),
            )?;
            let style = TextStyle {
                wrap: Some(212.0),
                align,
                line_height: Some(26.0),
                ..TextStyle::sized(17.0).colored(PAPER)
            };
            ctx.label_add(Some(panel), vec2(14.0, 42.0), PARAGRAPH, &style)?;
        }
        let panel = look::panel(ctx, Rect::new(20.0, 500.0, 760.0, 80.0), "Type")?;
        let line = ctx.label_add(
            Some(panel),
            vec2(14.0, 36.0),
            "",
            &TextStyle::sized(22.0).colored(PAPER),
        )?;
        Ok(Self {
            typed: "AVATAR office fjörd".into(),
            line,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.typed.extend(
            ctx.input
                .text()
                .chars()
                .take(48_usize.saturating_sub(self.typed.chars().count())),
        );
        if ctx.input.pressed_or_repeated(Key::Backspace) {
            self.typed.pop();
        }
        ctx.set_text(self.line, &self.typed)
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        let ink = ctx.stage.subtree_bounds(self.line)?;
        let caret = Rect::new(ink.max.x.max(34.0) + 2.0, 537.0, 2.0, 24.0);
        let color = if ctx.time().fract() < 0.5 {
            PAPER
        } else {
            MIST.with_alpha(0.3)
        };
        ctx.screen_canvas()?.rect(caret, color);
        Ok(())
    }
}

fn main() -> ExitCode {
    look::app("Text").run::<Text>()
}
