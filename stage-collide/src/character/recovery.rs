//! Getting out of what a character overlaps.

use std::f32::consts::TAU;

use stage_core::glam::Vec2;
use stage_core::math::direction;

use super::Surface;
use super::mover::{Mover, tangent};
use super::platforms::LEAST_SLIDE_COSINE;
use super::probe::surface;
use crate::shape::Detail;
use crate::world::Piece;

const MAX_NUDGES: usize = 8;
/// How far a character that was placed inside something looks for room, in its own lengths.
const SEARCH_LENGTHS: f32 = 16.0;
/// How many directions that search tries, besides the axes.
const FAN: usize = 16;
/// How many solids in a row that search passes.
const MAX_LAYERS: usize = 64;

/// How the character came to be where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    /// The game put it there, so it is on no side of any wall yet.
    Placed,
    Moved,
    Crushed,
}

impl Mover<'_> {
    /// Restores the skin all round, or else notes a crush.
    pub(super) fn recover(&mut self, arrival: Arrival) {
        let Some((surface, depth)) = self.deepest(self.pos) else {
            return;
        };
        if let Some(pos) = self.nudged(surface.normal, depth) {
            self.pos = pos;
            return;
        }
        if depth <= 0.0 || surface.is_one_way {
            return;
        }
        let length = self.probe.hull.bounds().size().length();
        let limit = match arrival {
            Arrival::Placed => length * SEARCH_LENGTHS,
            Arrival::Crushed => 0.0,
            // One that is pinched by a corner slips off it.
            Arrival::Moved if self.is_squeezed() => {
                ((depth + self.probe.skin) / LEAST_SLIDE_COSINE).min(self.probe.size / 2.0)
            }
            Arrival::Moved => length,
        };
        match self.escape(surface.normal, limit, arrival == Arrival::Placed) {
            Some(motion) => self.pos += motion,
            None => self.touched.crusher = Some(surface),
        }
    }

    fn is_squeezed(&self) -> bool {
        let mut is_squeezed = false;
        self.probe.each_contact(self.pos, |piece, _| {
            is_squeezed |= piece.one_way.is_none() && !self.probe.motions.is_still(piece);
        });
        is_squeezed
    }

    fn deepest(&self, pos: Vec2) -> Option<(Surface, f32)> {
        let probe = &self.probe;
        let mut deepest: Option<(Surface, f32)> = None;
        probe.each_contact(pos, |piece, contact| {
            // A one-way floor holds on to its rider through rounding, and as it tilts.
            let holds = |side| {
                let slack = if self.probe.motions.is_still(piece) {
                    probe.skin
                } else {
                    probe.size / 8.0
                };
                self.probe.motions.is_floor(piece.collider)
                    && contact.depth < slack
                    && probe.is_solid_side(side, contact.normal)
            };
            if piece.one_way.is_none_or(holds)
                && deepest.is_none_or(|(other, depth)| {
                    (contact.depth, piece.collider) > (depth, other.collider)
                })
            {
                deepest = Some((surface(piece, contact.point, contact.normal), contact.depth));
            }
        });
        deepest
    }

    /// Leaves shallow overlaps, the deepest first. That one has the true normal where flush solids meet.
    fn nudged(&self, mut normal: Vec2, mut depth: f32) -> Option<Vec2> {
        let (mut pos, mut last) = (self.pos, normal);
        for _ in 0..MAX_NUDGES {
            // In a wedge, straight out of one side is back into the other.
            let along = tangent(last, normal);
            let is_wedge = last.dot(normal) < 0.0 && along.dot(normal) >= LEAST_SLIDE_COSINE;
            let direction = if is_wedge { along } else { normal };
            pos += direction * ((depth + self.probe.skin) / direction.dot(normal));
            if pos.distance(self.pos) > self.probe.size / 2.0 {
                break;
            }
            let Some((surface, next_depth)) = self.deepest(pos) else {
                return Some(pos);
            };
            (last, normal, depth) = (normal, surface.normal, next_depth);
        }
        None
    }

    /// The shortest straight way to free space, among a fan of directions. Upwards wins a tie.
    fn escape(&self, normal: Vec2, mut limit: f32, may_cross: bool) -> Option<Vec2> {
        let probe = &self.probe;
        let up = probe.up.normalize_or(Vec2::NEG_Y);
        let axes = [up, up.perp(), -up.perp(), -up];
        let fan = (0..FAN).map(|step| normal.rotate(direction(step as f32 * TAU / FAN as f32)));
        let is_outside = |piece: &Piece<'_>| {
            let mut is_outside = true;
            probe.each_contact(self.pos, |other, contact| {
                is_outside &= other.collider != piece.collider || contact.depth <= 0.0;
            });
            is_outside
        };
        let mut best = None;
        for direction in axes.into_iter().chain(fan) {
            if limit > 0.0
                && let Some(distance) = self.distance_out(direction, limit)
                && (may_cross
                    || probe
                        .cast_among(self.pos, direction * distance, &is_outside)
                        .is_none())
            {
                (best, limit) = (Some(direction * distance), distance - probe.skin);
            }
        }
        best
    }

    /// Each overlapped solid is swept at from beyond, which finds its far side.
    fn distance_out(&self, direction: Vec2, limit: f32) -> Option<f32> {
        let probe = &self.probe;
        let beyond = probe.hull.at(self.pos + direction * limit);
        let mut distance = 0.0;
        for _ in 0..MAX_LAYERS {
            let (pos, mut is_free) = (self.pos + direction * distance, true);
            probe.each_piece(probe.area(pos, Vec2::ZERO), Detail::Solid, |piece| {
                if piece.one_way.is_none()
                    && probe
                        .hull
                        .at(pos)
                        .contact(piece.convex, probe.skin / 4.0)
                        .is_some()
                {
                    let is_past = beyond.contact(piece.convex, probe.skin).is_none();
                    let hit = beyond.sweep(direction * -limit, piece.convex, probe.skin);
                    let far_side = limit - hit.filter(|_| is_past).map_or(0.0, |hit| hit.distance);
                    (distance, is_free) = (far_side.max(distance), false);
                }
            });
            if is_free || distance >= limit {
                return is_free.then_some(distance);
            }
        }
        None
    }
}
