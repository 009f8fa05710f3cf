//! The scenes in `stage-ui`, played by the runtime.

use std::time::Duration;

use stage::Runtime;
use stage::input::Event;
use stage::prelude::*;
use stage::ui::{
    Align, Length, Ui, UiStats, Widget, button, column, label, list, panel, progress_bar, row,
    scroll, widgets,
};
use stage_core::{DrawList, Fit, Frame, Items, RenderError, RenderStats, Renderer, Resources};
use stage_gpu::CountingRenderer;

use super::scene::{
    self, CARD_PADDING, CHANGING, Change, Contender, Entry, GAP, LINE, LIST_ROW, MOUSE, Scene,
    Shown,
};
use crate::harness::{Result, check};

const TICK_SECONDS: f64 = 1.0 / 60.0;
/// By then the mouse has arrived, and the first glyphs are drawn.
const SETTLED: usize = 3;
const FULL: Length = Length::Percent(100.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Id {
    Amount(usize),
    Use(usize),
    List,
}

fn card(index: usize) -> Widget<Id> {
    let Entry {
        title,
        amount,
        weight,
    } = Entry::new(index);
    let parts = [
        label(title),
        row([label(amount).id(Id::Amount(index)), label("gold")]).gap(GAP),
        row([label(weight), label("kg")]).gap(GAP),
        progress_bar(0.5),
        button(Id::Use(index), "Use"),
    ];
    panel(parts)
        .padding(CARD_PADDING)
        .gap(GAP)
        .width(0.0)
        .grow()
}

fn describe(scene: Scene) -> Widget<Id> {
    let widget = match scene {
        Scene::Cards { across, down } => {
            let cards = |y| (0..across).map(move |x| card((y * across + x) as usize));
            column((0..down).map(|y| row(cards(y)).gap(GAP))).gap(GAP)
        }
        Scene::Column(lines) => {
            let line = |index| {
                label(scene::line(index))
                    .id(Id::Amount(index))
                    .min_height(LINE)
            };
            scroll(column((0..lines).map(line)).gap(GAP).align(Align::Start))
        }
        Scene::List(rows) => list(Id::List, rows, LIST_ROW),
    };
    widget.size(FULL, FULL).margin(0.0)
}

fn list_row(index: usize) -> Widget<Id> {
    row([label(scene::title(index)), button(Id::Use(index), "Use")]).gap(GAP)
}

struct Interface {
    ui: Ui<Id>,
    change: Change,
    frame: usize,
}

impl Game for Interface {
    fn ready(_: &mut Context) -> stage::Result<Self> {
        Err(Error::new("start an interface with `App::start_with`"))
    }

    fn update(&mut self, ctx: &mut Context) -> stage::Result {
        self.ui.update(ctx)?;
        if let Some(text) = self.change.text(self.frame) {
            self.ui.set_text(ctx, Id::Amount(CHANGING), text)?;
        } else if let Change::Scroll(_) = self.change {
            (self.ui).set_scroll(ctx, Id::List, self.change.offset(self.frame))?;
            self.ui.fill(ctx, Id::List, list_row)?;
        }
        Ok(())
    }
}

pub struct Ours {
    scene: Scene,
    runtime: Runtime<Interface>,
    renderer: CountingRenderer,
}

impl Ours {
    pub fn new(scene: Scene, change: Change) -> Result<Self> {
        let size = scene.screen(change, 0);
        let app = App::new("Interface").size(size.x, size.y).fit(Fit::Expand);
        let mut runtime = app.isolated().start_with(|ctx| {
            let ui = Ui::new(ctx, describe(scene))?;
            Ok(Interface {
                ui,
                change,
                frame: 0,
            })
        })?;
        let mut renderer = CountingRenderer::new();
        runtime.push(Event::MouseMove(MOUSE));
        runtime.frame(Duration::ZERO, &mut renderer)?;
        Ok(Self {
            scene,
            runtime,
            renderer,
        })
    }

    /// The work done so far, and the width of the label that may change.
    fn progress(&self) -> (UiStats, Option<f32>) {
        let (ui, ctx) = (&self.runtime.game().ui, self.runtime.context());
        let has_it = ui.contains(&ctx.stage, Id::Amount(CHANGING));
        let label = has_it.then(|| ui.widget(&ctx.stage, Id::Amount(CHANGING)).ok());
        (ctx.ui.stats(), label.flatten().map(|it| it.rect().size().x))
    }
}

impl Contender for Ours {
    /// Each frame falls half way between two ticks, so that it is interpolated.
    fn frame(&mut self, number: usize) -> Result {
        let (before, width) = self.progress();
        let (game, _) = self.runtime.parts_mut();
        game.frame = number;
        let change = game.change;
        if change == Change::Width {
            let size = self.scene.screen(change, number);
            self.runtime.push(Event::Resized(size.as_vec2()));
        }
        let now = Duration::from_secs_f64((number as f64 + 0.5) * TICK_SECONDS);
        self.runtime.frame(now, &mut self.renderer)?;

        let (after, new_width) = self.progress();
        let layouts = (after.layouts - before.layouts) as usize;
        let is_as_meant = match (change, self.scene) {
            (Change::Nothing, _) => after == before,
            (Change::Label | Change::WidestLabel, _) => new_width != width,
            (Change::Width, Scene::Cards { across, down }) => {
                layouts >= 10 * (across * down) as usize
            }
            (Change::Width, Scene::Column(lines)) => layouts >= lines,
            _ => layouts > 0,
        };
        check(
            is_as_meant || number <= SETTLED,
            "a frame did not do the work that it is meant to time",
        )
    }

    fn shown(&mut self) -> Result<Shown> {
        let mut counter = GlyphCounter(0);
        self.runtime.draw_at_rest(&mut counter)?;
        let ctx = self.runtime.context();
        let screen = Rect::from_size(ctx.size());
        let in_sight =
            widgets(&ctx.stage).filter(|it| it.is_visible() && screen.contains(it.rect().center()));
        Ok(Shown {
            texts: in_sight
                .filter_map(|it| it.own_text().map(String::from))
                .collect(),
            glyphs: counter.0,
        })
    }
}

/// Counts textured quads. In the default theme only glyphs have a texture.
struct GlyphCounter(usize);

type Drawn<T = ()> = std::result::Result<T, RenderError>;

impl Renderer for GlyphCounter {
    fn begin_frame(&mut self, _: &Frame) -> Drawn {
        Ok(())
    }

    fn draw(&mut self, list: &DrawList<'_>, _: &Resources) -> Drawn {
        for batch in list.batches().filter(|batch| batch.texture.is_some()) {
            if let Items::Quads(quads) = batch.items {
                self.0 += quads.len();
            }
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Drawn<RenderStats> {
        Ok(RenderStats::default())
    }
}
