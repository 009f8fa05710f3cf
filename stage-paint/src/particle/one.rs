//! One particle: its birth, its flight and its picture.

use std::ops::Range;

use stage_core::glam::{Affine2, Vec2};
use stage_core::{Color, Mesh, Rng, StateHash, StateHasher, math};

use super::amount;
use crate::Emitter;

#[derive(Clone, Copy, Debug)]
pub(super) struct Particle {
    pub(super) pos: Vec2,
    /// Where it was as the tick began, or was born.
    pub(super) previous: Vec2,
    velocity: Vec2,
    age: f32,
    life: f32,
    rotation: f32,
    spin: f32,
    pub(super) size: f32,
}

impl StateHash for Particle {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.pos, self.velocity, self.age, self.life));
        hasher.add(&(self.rotation, self.spin, self.size));
    }
}

/// What gravity and drag do in a given time. It is the exact solution, so a particle takes the
/// same path at any tick rate.
pub(super) struct Flight {
    time: f32,
    /// The share of its velocity that a particle keeps.
    kept: f32,
    /// How many seconds' worth of its first velocity it travels.
    coast: f32,
    fall: Vec2,
    gained: Vec2,
}

impl Flight {
    pub(super) fn new(emitter: &Emitter, time: f32) -> Self {
        let drag = amount(emitter.drag);
        let decay = drag * time;
        let (kept, coast, fall);
        if decay < 0.05 {
            // The closed form cancels here, so its series stands in.
            let series = 0.5 - decay * (1.0 / 6.0 - decay / 24.0);
            (coast, fall) = (time * (1.0 - decay * series), time * time * series);
            kept = 1.0 - drag * coast;
        } else {
            kept = math::exp(-decay);
            coast = (1.0 - kept) / drag;
            fall = (time - coast) / drag;
        }
        Self {
            time,
            kept,
            coast,
            fall: emitter.gravity * fall,
            gained: emitter.gravity * coast,
        }
    }
}

impl Particle {
    pub(super) fn born(emitter: &Emitter, pose: Affine2, rng: &mut Rng) -> Self {
        let pos = pose.transform_point2(emitter.area.pick(rng));
        let mut pick = |range: &Range<f32>| {
            let value = rng.range(range.clone());
            if range.start == range.end {
                range.start
            } else {
                value
            }
        };
        let heading = pose.transform_vector2(math::direction(pick(&emitter.direction)));
        Self {
            pos,
            previous: pos,
            velocity: heading.normalize_or_zero() * pick(&emitter.speed),
            age: 0.0,
            life: pick(&emitter.life),
            rotation: pick(&emitter.rotation),
            spin: pick(&emitter.spin),
            size: pick(&emitter.size),
        }
    }

    /// Returns whether it is still alive.
    #[inline]
    pub(super) fn fly(&mut self, flight: &Flight) -> bool {
        self.previous = self.pos;
        self.pos += self.velocity * flight.coast + flight.fall;
        self.velocity = self.velocity * flight.kept + flight.gained;
        self.age += flight.time;
        self.age < self.life
    }

    /// Draws it as it was `back` seconds before the end of a tick of `dt`.
    #[inline]
    pub(super) fn draw(&self, emitter: &Emitter, back: f32, dt: f32, mesh: &mut Mesh) {
        let age = self.age - back;
        if age < 0.0 {
            return;
        }
        let rewind = if back > 0.0 {
            back / dt.min(self.age)
        } else {
            0.0
        };
        let center = self.pos + (self.previous - self.pos) * rewind;
        let share = age / self.life;
        let growth = between(&emitter.size_over_life, share)
            .map_or(1.0, |(from, to, t)| from + (to - from) * t);
        let color = between(&emitter.color_over_life, share)
            .map_or(Color::WHITE, |(from, to, t)| from.lerp(to, t));

        let x_axis =
            math::direction(self.rotation + self.spin * age) * (self.size * growth).max(0.0);
        let y_axis = x_axis.perp() * aspect(emitter);
        mesh.push_quad(
            Affine2::from_cols(x_axis, y_axis, center - (x_axis + y_axis) / 2.0),
            emitter.region.as_ref(),
            color,
        );
    }
}

/// The height of a particle over its width.
#[inline]
pub(super) fn aspect(emitter: &Emitter) -> f32 {
    let region = emitter.region.as_ref();
    region.map_or(1.0, |region| region.size().y / region.size().x)
}

/// The two of some evenly spread stops that `share` lies between, and how far.
#[inline]
fn between<T: Copy>(stops: &[T], share: f32) -> Option<(T, T, f32)> {
    let last = stops.len().checked_sub(1)?;
    let place = share * last as f32;
    let index = (place as usize).min(last);
    Some((
        stops[index],
        stops[(index + 1).min(last)],
        place - index as f32,
    ))
}
