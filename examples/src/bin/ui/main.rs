//! Every widget, on five pages. The mouse, a finger, the keys and a pad all work it.

mod inventory;
mod pages;
#[cfg(test)]
mod tests;

use stage::prelude::*;
use stage::ui::{
    Anchor, Theme, Ui, UiEvent, button, label, modal, panel, paragraph, row, spacer, tabs,
};
use stage_examples::look;

use self::inventory::Inventory;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Id {
    Pages,
    Status,
    Theme,
    RightToLeft,
    Music,
    Volume,
    Meter,
    Difficulty,
    Window,
    Locked,
    Jump,
    PadJump,
    Erase,
    Question,
    Yes,
    No,
    Slot(usize),
    Name,
    Age,
    Diary,
    Greeting,
    Credits,
    Saves,
    Save(usize),
    Tiles,
    Tile(usize),
    Puck,
}

struct Gallery {
    ui: Ui<Id>,
    inventory: Inventory,
}

impl Game for Gallery {
    fn ready(ctx: &mut Context) -> Result<Self> {
        pages::bind_controls(ctx);
        let inventory = Inventory::new(ctx)?;
        let pages = [
            ("Controls", pages::controls()),
            ("Inventory", inventory.page()),
            ("Text", pages::text(ctx)?),
            ("Lists", pages::lists()),
            ("Touch", pages::touch()),
        ];
        let status = label("Events show here.").id(Id::Status).class("note");
        let window = panel([tabs(Id::Pages, pages).grow(), status]);
        let ui = Ui::new(ctx, window.anchor(Anchor::FILL).margin(20.0))?;
        Ok(Self { ui, inventory })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for event in self.ui.update(ctx)? {
            self.inventory.answer(ctx, &mut self.ui, &event)?;
            self.answer(ctx, &event)?;
            if !matches!(event, UiEvent::Focused(_) | UiEvent::Hovered(_)) {
                self.ui.set_text(
                    ctx,
                    Id::Status,
                    format_args!("{:.80}", format!("{event:?}")),
                )?;
            }
        }
        pages::fill_lists(ctx, &mut self.ui, &self.inventory)?;
        pages::move_puck(ctx, &self.ui)
    }
}

impl Gallery {
    fn answer(&mut self, ctx: &mut Context, event: &UiEvent<Id>) -> Result {
        match *event {
            UiEvent::Selected(Id::Theme, 0) => ctx.ui.set_theme(Theme::default())?,
            UiEvent::Selected(Id::Theme, 1) => ctx.theme_load("ui/paper.theme.ron")?,
            UiEvent::Selected(Id::Theme, _) => ctx.theme_load("ui/wood.theme.ron")?,
            UiEvent::Toggled(Id::RightToLeft, on) => ctx.ui.set_right_to_left(Some(on)),
            UiEvent::Toggled(Id::Music, on) => self.ui.set_enabled(ctx, Id::Volume, on)?,
            UiEvent::Slid(Id::Volume, volume) => self.ui.set_value(ctx, Id::Meter, volume)?,
            UiEvent::Edited(Id::Name, ref name) => {
                let greeting = pages::greeting(ctx, name)?;
                self.ui.set_label(ctx, Id::Greeting, greeting)?;
            }
            UiEvent::Pressed(Id::Erase) => self.ask(ctx)?,
            UiEvent::Pressed(Id::Yes | Id::No) => self.ui.remove(ctx, Id::Question)?,
            _ => {}
        }
        Ok(())
    }

    /// Widgets are nodes, so a tween can pop the dialog open.
    fn ask(&mut self, ctx: &mut Context) -> Result {
        let dialog = panel([
            label("Erase all saves?").class("title"),
            paragraph("This is only an example, so nothing will be lost."),
            row([
                spacer(),
                button(Id::No, "Keep them"),
                button(Id::Yes, "Erase").class("primary"),
            ]),
        ]);
        let node = self
            .ui
            .show(ctx, modal(Id::Question, dialog.width(340.0).gap(12.0)))?;
        ctx.stage.node_mut(node)?.set_alpha(0.0);
        ctx.stage.tween(node, Tween::alpha(1.0, 0.12))?;
        Ok(())
    }
}

fn main() -> ExitCode {
    app().run::<Gallery>()
}

fn app() -> App {
    look::app("Interface").size(800, 480).fit(Fit::Expand)
}
