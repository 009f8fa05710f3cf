//! Rays, sweeps, overlaps and nearest points among all the colliders of a world.
//!
//! Of two equal results, the collider with the lower handle is taken.

use stage_core::Rect;
use stage_core::glam::{IVec2, Vec2};

use super::{Body, ColliderId, ColliderInfo, CollisionWorld};
use crate::shape::{Detail, March, widening};
use crate::{Contact, Convex, Hit, Nearest, PlacedShape};

/// Which colliders a query sees. By default that is all of them but sensors.
///
/// ```
/// use stage_collide::QueryFilter;
///
/// const WALLS: u32 = 1 << 0;
/// const ENEMIES: u32 = 1 << 3;
/// let shot = QueryFilter::new().with_mask(WALLS | ENEMIES).without_one_way();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryFilter {
    pub(crate) mask: u32,
    pub(crate) sensors: bool,
    pub(crate) one_way: bool,
    pub(crate) ignored: Option<ColliderId>,
}

impl QueryFilter {
    /// Sees every collider that is not a sensor.
    pub const fn new() -> Self {
        Self {
            mask: u32::MAX,
            sensors: false,
            one_way: true,
            ignored: None,
        }
    }

    /// Sees only colliders on one of these layers.
    #[must_use]
    pub const fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sees sensors too.
    #[must_use]
    pub const fn with_sensors(self) -> Self {
        Self {
            sensors: true,
            ..self
        }
    }

    /// Sees no one-way collider or tile.
    #[must_use]
    pub const fn without_one_way(self) -> Self {
        Self {
            one_way: false,
            ..self
        }
    }

    /// Does not see this collider, such as the one that asks, nor any other that follows the same node.
    /// It replaces the collider that was ignored before.
    #[must_use]
    pub const fn ignoring(self, collider: ColliderId) -> Self {
        Self {
            ignored: Some(collider),
            ..self
        }
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

/// A convex part of a collider, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) collider: ColliderId,
    pub(crate) cell: Option<IVec2>,
    pub(crate) convex: Convex<'a>,
    /// The direction, of length one, in which its only solid side faces.
    pub(crate) one_way: Option<Vec2>,
}

impl CollisionWorld {
    /// The first collider on a ray, within `reach`, which may be infinite. See [`PlacedShape::ray`].
    pub fn ray(
        &self,
        origin: Vec2,
        direction: Vec2,
        reach: f32,
        filter: QueryFilter,
    ) -> Option<(ColliderInfo, Hit)> {
        let test = |shape: PlacedShape<'_>| shape.ray(origin, direction, reach);
        self.first_hit(Rect::around([origin]), direction, reach, filter, test)
    }

    /// Every collider on a ray, nearest first, each with the place where the ray first meets it.
    pub fn ray_all(
        &self,
        origin: Vec2,
        direction: Vec2,
        reach: f32,
        filter: QueryFilter,
    ) -> Vec<(ColliderInfo, Hit)> {
        let mut hits = Vec::new();
        self.each_on_way(
            Rect::around([origin]),
            direction,
            reach,
            filter,
            |info, shape| {
                hits.extend(shape.ray(origin, direction, reach).map(|hit| (info, hit)));
                f32::INFINITY
            },
        );
        hits.sort_unstable_by(|a, b| {
            a.1.distance
                .total_cmp(&b.1.distance)
                .then(a.0.id.cmp(&b.0.id))
        });
        hits
    }

    /// The first collider that `shape` meets if it moves by `motion`. See [`PlacedShape::sweep`].
    pub fn sweep(
        &self,
        shape: PlacedShape<'_>,
        motion: Vec2,
        filter: QueryFilter,
    ) -> Option<(ColliderInfo, Hit)> {
        // Never shorter than the motion, and finite even where its square is not.
        let reach = motion.abs().element_sum();
        self.first_hit(shape.bounds, motion, reach, filter, |other| {
            shape.sweep(motion, other)
        })
    }

    /// The colliders that `shape` overlaps, in the order of their handles. Each contact pushes `shape`
    /// out of that collider.
    ///
    /// It allocates only for what it finds. [`overlaps_into`](Self::overlaps_into) reuses a list.
    pub fn overlaps(
        &self,
        shape: PlacedShape<'_>,
        filter: QueryFilter,
    ) -> Vec<(ColliderInfo, Contact)> {
        let mut found = Vec::new();
        self.overlaps_into(shape, filter, &mut found);
        found
    }

    /// As [`overlaps`](Self::overlaps), but it replaces what `found` holds.
    pub fn overlaps_into(
        &self,
        shape: PlacedShape<'_>,
        filter: QueryFilter,
        found: &mut Vec<(ColliderInfo, Contact)>,
    ) {
        found.clear();
        self.each_shape(shape.bounds, filter, |info, other| {
            found.extend(shape.overlap(other).map(|contact| (info, contact)));
        });
        found.sort_unstable_by_key(|(info, _)| info.id);
    }

    /// The collider nearest to `point` within `reach`, which may be infinite. With a reach of zero, it is
    /// a collider that holds the point.
    pub fn nearest(
        &self,
        point: Vec2,
        reach: f32,
        filter: QueryFilter,
    ) -> Option<(ColliderInfo, Nearest)> {
        let (start, within) = (Rect::around([point]), self.broad_phase.bounds());
        let stride = self
            .broad_phase
            .stride()
            .min(within.size().max_element() / 256.0);
        widening(start, reach, within, stride, |reach| {
            let mut best: Option<(ColliderInfo, Nearest)> = None;
            self.each_shape(start.grown(reach * 1.001), filter, |info, shape| {
                if let Some(near) = shape.nearest_within(point, reach)
                    && best.is_none_or(|(old, best)| {
                        (near.distance, info.id) < (best.distance, old.id)
                    })
                {
                    best = Some((info, near));
                }
            });
            best
        })
    }

    /// Gives the convex parts that may touch `area`. Those of one collider come in a fixed order, but
    /// the order of colliders depends on the world's history, so a result must not.
    pub(crate) fn each_piece(
        &self,
        area: Rect,
        filter: &QueryFilter,
        detail: Detail,
        mut visit: impl FnMut(Piece<'_>),
    ) {
        self.each_shape(area, *filter, |info, shape| {
            shape.each_part(area, detail, |part| {
                visit(Piece {
                    collider: info.id,
                    cell: part.cell,
                    convex: part.convex,
                    one_way: part.one_way,
                });
            });
        });
    }

    /// Gives the colliders whose bounds touch `area`, in an order that no result may depend on.
    #[inline]
    pub(crate) fn each_body<'a>(
        &'a self,
        area: Rect,
        filter: &QueryFilter,
        mut visit: impl FnMut(ColliderId, &'a Body),
    ) {
        let ignored = filter.ignored.and_then(|id| self.collider(id).ok());
        self.broad_phase.each_in(area, |slot| {
            if let Some((id, body)) = self.body_in(slot)
                && body.collider.layers & filter.mask != 0
                && (filter.sensors || !body.collider.sensor)
                && filter.ignored != Some(id)
                && !ignored.is_some_and(|ignored| ignored.shares_node(&body.collider))
            {
                visit(id, body);
            }
        });
    }

    #[inline]
    fn each_shape(
        &self,
        area: Rect,
        filter: QueryFilter,
        mut visit: impl FnMut(ColliderInfo, PlacedShape<'_>),
    ) {
        self.each_body(area, &filter, |id, body| {
            visit(
                body.info(id),
                PlacedShape {
                    skips_one_way: !filter.one_way,
                    ..body.placed()
                },
            );
        });
    }

    fn first_hit(
        &self,
        start: Rect,
        direction: Vec2,
        reach: f32,
        filter: QueryFilter,
        test: impl Fn(PlacedShape<'_>) -> Option<Hit>,
    ) -> Option<(ColliderInfo, Hit)> {
        let mut first: Option<(ColliderInfo, Hit)> = None;
        self.each_on_way(start, direction, reach, filter, |info, shape| {
            if let Some(hit) = test(shape)
                && first
                    .is_none_or(|(old, first)| (hit.distance, info.id) < (first.distance, old.id))
            {
                first = Some((info, hit));
            }
            first.map_or(f32::INFINITY, |(_, hit)| hit.distance)
        });
        first
    }

    /// Gives each collider near the way of `start` once. `visit` returns how far it is still worth looking.
    fn each_on_way(
        &self,
        start: Rect,
        direction: Vec2,
        reach: f32,
        filter: QueryFilter,
        mut visit: impl FnMut(ColliderInfo, PlacedShape<'_>) -> f32,
    ) {
        let (mut worth, mut before) = (f32::INFINITY, Rect::NOTHING);
        let broad_phase = &self.broad_phase;
        for (from, area) in March::new(
            start,
            direction,
            reach,
            broad_phase.bounds(),
            broad_phase.stride(),
        ) {
            if worth < from {
                return;
            }
            // The areas that a rectangle touches follow one another.
            self.each_shape(area, filter, |info, shape| {
                if !crate::shape::touch(shape.bounds, before) {
                    worth = visit(info, shape);
                }
            });
            before = area;
        }
    }
}
