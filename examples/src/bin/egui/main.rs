//! egui over a game. Click the sky to add a star, and tune the stars in the panel.
//!
//! egui draws through our meshes, so it shows on every renderer, headless and in a replay.

mod input;
mod layer;
mod paint;
#[cfg(test)]
mod tests;

use stage::prelude::*;
use stage_examples::look::{self, ACCENTS};

use layer::{Tools, WithEgui};

struct Sky {
    star: Texture,
    stars: Vec<NodeId>,
    spin: f32,
    size: f32,
    name: String,
    clears: bool,
}

impl Sky {
    fn add_star(&mut self, ctx: &mut Context, pos: Vec2) {
        let color = ACCENTS[self.stars.len() % ACCENTS.len()];
        let star = Place::sprite(self.star).centered().at(pos);
        self.stars.push(ctx.stage.root_add(Place { color, ..star }));
    }
}

impl Game for Sky {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let mut sky = Self {
            star: ctx
                .texture_from_bytes(include_bytes!("../../../assets/star.png"), Filter::Linear)?,
            stars: Vec::new(),
            spin: 1.0,
            size: 0.6,
            name: "Night sky".into(),
            clears: false,
        };
        for _ in 0..12 {
            let pos = vec2(ctx.rng.range(0.0..1.0), ctx.rng.range(0.0..1.0)) * ctx.size();
            sky.add_star(ctx, pos);
        }
        Ok(sky)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some(pos) = ctx
            .input
            .mouse_pos()
            .filter(|_| ctx.input.pressed(MouseButton::Left))
        {
            self.add_star(ctx, pos);
        }
        if std::mem::take(&mut self.clears) || ctx.input.pressed(Key::Backspace) {
            for star in self.stars.drain(..) {
                ctx.stage.node_remove(star)?;
            }
        }
        let turn = self.spin * ctx.dt();
        for &star in &self.stars {
            ctx.stage
                .node_mut(star)?
                .turn_by(turn)
                .set_scale(Vec2::splat(self.size));
        }
        ctx.window.set_title(&self.name);
        Ok(())
    }
}

impl Tools for Sky {
    fn tools(&mut self, egui: &egui::Context) {
        egui::Window::new("Stars")
            .default_pos([20.0, 20.0])
            .show(egui, |ui| {
                ui.text_edit_singleline(&mut self.name);
                ui.add(egui::Slider::new(&mut self.spin, -6.0..=6.0).text("spin"));
                ui.add(egui::Slider::new(&mut self.size, 0.1..=2.0).text("size"));
                self.clears |= ui
                    .button(format!("Remove all {}", self.stars.len()))
                    .clicked();
                ui.weak("Click the sky to add a star. Backspace removes them all.");
            });
    }
}

fn main() -> ExitCode {
    look::app("Stars").run_with(WithEgui::<Sky>::start)
}
