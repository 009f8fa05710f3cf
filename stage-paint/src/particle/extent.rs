//! The room that an emitter's particles take, gathered as they fly.

use stage_core::Rect;
use stage_core::glam::{Vec2, Vec4, Vec4Swizzles};

use super::one::{Particle, aspect};
use crate::Emitter;

/// Each box is its least x and y, then its greatest negated, so that one minimum extends it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    bounds: Vec4,
    /// Around their centres, all through the tick.
    paths: Vec4,
    /// How far a particle of size 1 reaches from its centre.
    radius: f32,
    largest: f32,
}

impl Extent {
    pub(super) fn empty(emitter: &Emitter) -> Self {
        let nothing = Vec4::from((Rect::NOTHING.min, -Rect::NOTHING.max));
        let growth = emitter.size_over_life.iter().copied().reduce(f32::max);
        Self {
            bounds: nothing,
            paths: nothing,
            radius: radius(emitter, growth),
            largest: 0.0,
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, particle: &Particle) {
        let edges = |point: Vec2| Vec4::from((point, -point));
        let (now, size) = (edges(particle.pos), particle.size.abs());
        if !now.is_finite() {
            return;
        }
        self.paths = self.paths.min(now.min(edges(particle.previous)));
        if size > self.largest {
            self.largest = size;
        }
        let reach = size * self.radius;
        if reach.is_finite() {
            self.bounds = self.bounds.min(now - reach);
        }
    }

    /// A box that holds them at the end of the tick, however each is turned and however large it
    /// grows.
    pub(super) fn bounds(&self) -> Rect {
        rect_of(self.bounds)
    }

    /// A box that holds all that any frame of the tick draws of them, with the settings as they
    /// are now.
    pub(super) fn drawn(&self, emitter: &Emitter) -> Rect {
        let stops = emitter.size_over_life.iter();
        let growth = stops.map(|stop| stop.abs()).reduce(f32::max);
        rect_of(self.paths).grown(self.largest * radius(emitter, growth))
    }
}

fn rect_of(edges: Vec4) -> Rect {
    Rect {
        min: edges.xy(),
        max: -edges.zw(),
    }
}

/// Half the diagonal of a particle of size 1 that has grown by this much.
fn radius(emitter: &Emitter, growth: Option<f32>) -> f32 {
    growth.unwrap_or(1.0).abs() * Vec2::new(1.0, aspect(emitter)).length() / 2.0
}
