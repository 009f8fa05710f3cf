use stage::input::Input;
use stage::prelude::*;

use super::Model;

/// A ship's motion.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    /// Its centre on the screen.
    pub pos: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// Degrees clockwise from up, in `0..360`. An `f32` would drift over a long turn.
    pub heading: f64,
}

impl Flight {
    pub(super) fn at_rest(pos: Vec2) -> Self {
        Self {
            pos,
            velocity: Vec2::ZERO,
            heading: 0.0,
        }
    }

    pub(super) fn radians(&self) -> f32 {
        self.heading.to_radians() as f32
    }

    pub(super) fn steer(&mut self, model: &Model, input: &Input, dt: f32) {
        // The step is exactly a whole fraction of a second, which `dt` only comes close to.
        let ticks_a_second = f64::from(dt).recip().round();
        let turn = f64::from(input.axis("turn") * model.turn_rate) / ticks_a_second;
        self.heading = (self.heading + turn).rem_euclid(360.0) % 360.0;
        if input.held("thrust") {
            self.velocity += model.sheet.direction(self.radians()) * model.thrust * dt;
        }
        if input.held("brake") {
            self.velocity *= 0.96;
        }
        self.velocity = self.velocity.clamp_length_max(model.top_speed);
    }

    /// Returns whether it went round an edge.
    pub(super) fn travel(&mut self, screen: Vec2, dt: f32) -> bool {
        let straight_on = self.pos + self.velocity * dt;
        self.pos = straight_on.rem_euclid(screen);
        self.pos != straight_on
    }
}
