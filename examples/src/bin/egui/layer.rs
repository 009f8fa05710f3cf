//! A controller that runs egui before a game's tick, and draws it after the game's tree.

use egui::{CursorIcon, OutputCommand, PlatformOutput};
use stage::Controller;
use stage::host::CursorShape;
use stage::prelude::*;
use stage::tree::Renderer;

use crate::input::Reader;
use crate::paint::{Painter, rect};

/// A game with an egui interface.
pub(crate) trait Tools: Game {
    fn tools(&mut self, egui: &egui::Context);
}

pub(crate) struct WithEgui<G> {
    pub(crate) game: G,
    egui: egui::Context,
    reader: Reader,
    painter: Painter,
}

impl<G: Tools> WithEgui<G> {
    pub(crate) fn start(ctx: &mut Context) -> Result<Self> {
        Ok(Self {
            game: G::ready(ctx)?,
            egui: egui::Context::default(),
            reader: Reader::default(),
            painter: Painter::default(),
        })
    }

    fn run_egui(&mut self, ctx: &mut Context) -> Result {
        // The key that ends an edit is still the text field's.
        let was_typing = self.egui.wants_keyboard_input();
        let input = self.reader.read(ctx, &self.egui);
        let output = self.egui.run(input, |egui| {
            self.game.tools(egui);
            self.reader.between_panels = Some(egui.available_rect());
        });
        if self.reader.takes_pointer {
            ctx.input.consume_pointer();
        }
        if was_typing || self.egui.wants_keyboard_input() {
            ctx.input.consume_keyboard();
        }
        let shapes = self.egui.tessellate(output.shapes, output.pixels_per_point);
        self.painter.update(ctx, output.textures_delta, shapes)?;
        ask_window(ctx, output.platform_output)
    }
}

impl<G: Tools> Controller for WithEgui<G> {
    fn tick(&mut self, ctx: &mut Context) -> Result {
        self.run_egui(ctx)?;
        self.game.tick(ctx)
    }

    fn tick_paused(&mut self, ctx: &mut Context) -> Result {
        self.run_egui(ctx)?;
        self.game.tick_paused(ctx)
    }

    fn render(&mut self, ctx: &mut Context, renderer: &mut dyn Renderer) -> Result {
        self.game.render(ctx, renderer)?;
        self.painter.render(ctx, renderer)
    }

    fn stop(&mut self, ctx: &mut Context) -> Result {
        self.game.stop(ctx)
    }
}

fn ask_window(ctx: &mut Context, output: PlatformOutput) -> Result {
    ctx.window.set_cursor(match output.cursor_icon {
        CursorIcon::Text => CursorShape::Text,
        CursorIcon::PointingHand => CursorShape::Hand,
        CursorIcon::ResizeHorizontal => CursorShape::ResizeHorizontal,
        CursorIcon::ResizeVertical => CursorShape::ResizeVertical,
        CursorIcon::ResizeNeSw => CursorShape::ResizeRising,
        CursorIcon::ResizeNwSe => CursorShape::ResizeFalling,
        _ => CursorShape::Arrow,
    });
    match output.ime {
        Some(ime) => ctx.window.start_text_input(rect(ime.cursor_rect)),
        None => ctx.window.stop_text_input(),
    }
    for command in output.commands {
        if let OutputCommand::CopyText(text) = command {
            ctx.window.copy(text)?;
        }
    }
    Ok(())
}
