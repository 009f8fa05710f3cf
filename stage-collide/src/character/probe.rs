//! The questions that a move asks of the world.

use stage_core::Rect;
use stage_core::glam::Vec2;

use super::Surface;
use super::hull::Hull;
use super::platforms::Motions;
use crate::shape::Detail;
use crate::world::Piece;
use crate::{ColliderId, CollisionWorld, Contact, Convex, QueryFilter};

/// An obstacle counts only if the line of the motion comes within this share of the skin. Between
/// moves the hull keeps twice as far from a floor or a wall, so it never meets the corner of the
/// next flush collider.
const CORE: f32 = 0.25;
/// How many skins beyond the end of the motion that line is followed. A slow or shallow approach
/// is thus stopped at the skin too.
const LOOK_AHEAD: f32 = 1024.0;
/// The least cosine between a one-way collider's solid side and a surface of it that blocks.
const ONE_WAY_COSINE: f32 = 0.5;

/// Where a cast ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) distance: f32,
    pub(super) surface: Surface,
    /// The distance to the core. Of obstacles that are already touched, the nearest by this is met first.
    core_distance: f32,
}

impl Stop {
    /// The world gives colliders in no fixed order, so ties are broken by their handles.
    fn rank(&self) -> impl PartialOrd {
        (self.distance, self.core_distance, self.surface.collider)
    }
}

/// A character's hull in a world.
pub(super) struct Probe<'a> {
    pub(super) world: &'a CollisionWorld,
    pub(super) motions: Motions<'a>,
    /// Where the move began.
    pub(super) start: Vec2,
    pub(super) hull: Hull,
    pub(super) skin: f32,
    /// The hull's [thickness](Hull::thickness).
    pub(super) size: f32,
    /// Zero if the view is from above.
    pub(super) up: Vec2,
    /// The cosine of the steepest floor.
    pub(super) floor_cosine: f32,
    pub(super) filter: QueryFilter,
    /// Those of the character's own collider.
    pub(super) layers: u32,
    pub(super) ignores: &'a dyn Fn(ColliderId) -> bool,
    pub(super) ignores_one_way: bool,
    /// Whether characters overhead are left to get out of the way by their own moves.
    pub(super) lifts_others: bool,
}

impl Probe<'_> {
    pub(super) fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.floor_cosine
    }

    pub(super) fn is_ceiling(&self, normal: Vec2) -> bool {
        self.is_floor(-normal)
    }

    /// All that the hull comes near on a straight way.
    pub(super) fn area(&self, from: Vec2, motion: Vec2) -> Rect {
        let start = self.hull.bounds().translated(from);
        start.union(start.translated(motion)).grown(3.0 * self.skin)
    }

    pub(super) fn each_piece(&self, area: Rect, detail: Detail, mut visit: impl FnMut(&Piece<'_>)) {
        self.world.each_piece(area, &self.filter, detail, |piece| {
            let is_open = self.ignores_one_way && piece.one_way.is_some();
            if !is_open && !self.passes(piece.collider) {
                visit(&piece);
            }
        });
    }

    pub(super) fn passes(&self, collider: ColliderId) -> bool {
        (self.ignores)(collider) || (self.lifts_others && self.would_lift(collider))
    }

    /// Whether a collider is a character overhead, which this one carries or pushes as it rises.
    fn would_lift(&self, other: ColliderId) -> bool {
        if self.motions.is_floor(other) {
            return false;
        }
        let Some(other) = self
            .world
            .walker(other)
            .filter(|other| other.mask & self.layers != 0)
        else {
            return false;
        };
        other.shape.as_convex().is_some_and(|shape| {
            let shape = shape.transformed(other.transform);
            let feet = shape.radius() + self.hull.reach(self.up) - self.size / 2.0;
            shape
                .corners()
                .all(|corner| (corner - self.start).dot(self.up) > feet)
        })
    }

    pub(super) fn is_empty(&self, area: Rect) -> bool {
        let mut is_empty = true;
        self.world
            .each_piece(area, &self.filter, Detail::Solid, |piece| {
                is_empty &= (self.ignores)(piece.collider);
            });
        is_empty
    }

    /// The first thing in the way.
    pub(super) fn cast(&self, from: Vec2, motion: Vec2) -> Option<Stop> {
        self.cast_among(from, motion, &|_| true)
    }

    pub(super) fn cast_among(
        &self,
        from: Vec2,
        motion: Vec2,
        blocks: &dyn Fn(&Piece<'_>) -> bool,
    ) -> Option<Stop> {
        let mut first: Option<Stop> = None;
        self.each_piece(self.area(from, motion), Detail::Outline, |piece| {
            if blocks(piece)
                && let Some(stop) = self.meet(from, motion, piece)
                && first.is_none_or(|first| stop.rank() < first.rank())
            {
                first = Some(stop);
            }
        });
        first
    }

    /// Where one piece stops the hull.
    pub(super) fn meet(&self, from: Vec2, motion: Vec2, piece: &Piece<'_>) -> Option<Stop> {
        let (hull, core) = (self.hull.at(from), CORE * self.skin);
        let direction = motion.try_normalize()?;
        let near = hull.sweep(motion, piece.convex, self.skin)?;
        let line = direction * (near.distance + LOOK_AHEAD * self.skin);
        let hit = hull.sweep(line, piece.convex, core)?;
        if let Some(side) = piece.one_way {
            let is_inside = || hull.contact(piece.convex, 0.0).is_some();
            if !self.is_solid_side(side, hit.normal)
                || (hit.distance == 0.0 && is_inside())
                || self.began_inside(piece)
            {
                return None;
            }
        }
        Some(Stop {
            // Steps as short as a rounding error would make a character at rest creep.
            distance: if near.distance < core {
                0.0
            } else {
                near.distance
            },
            surface: surface(piece, hit.point, hit.normal),
            core_distance: hit.distance,
        })
    }

    /// A platform moves before the character does, so one that sinks may seem to have come clear of it.
    fn began_inside(&self, piece: &Piece<'_>) -> bool {
        let moved = self.motions.of(piece.collider, self.start);
        !self.motions.is_floor(piece.collider)
            && moved.is_some_and(|moved| {
                self.hull
                    .at(self.start + moved)
                    .contact(piece.convex, 0.0)
                    .is_some()
            })
    }

    /// A platform is only ever a floor: its ends are no walls to a round character that jumps through.
    pub(super) fn is_solid_side(&self, side: Vec2, normal: Vec2) -> bool {
        if side.dot(self.up) > ONE_WAY_COSINE {
            self.is_floor(normal)
        } else {
            side.dot(normal) > ONE_WAY_COSINE
        }
    }

    /// Visits what the hull overlaps, or has come nearer to than half of the skin.
    pub(super) fn each_contact(&self, pos: Vec2, mut visit: impl FnMut(&Piece<'_>, Contact)) {
        let hull = self.hull.at(pos);
        self.each_piece(self.area(pos, Vec2::ZERO), Detail::Solid, |piece| {
            if let Some(contact) = hull.contact(piece.convex, 2.0 * CORE * self.skin) {
                visit(piece, contact);
            }
        });
    }

    /// The normal of the ground just behind a point of contact. A round hull that touches the edge
    /// of a step gets a slanted normal, which says nothing about the step.
    pub(super) fn ground_behind(&self, surface: &Surface) -> Option<Vec2> {
        let inwards = (self.up * surface.normal.dot(self.up) - surface.normal).try_normalize()?;
        let (above, reach) = (
            surface.point + (inwards + self.up * 4.0) * self.skin,
            8.0 * self.skin,
        );
        let area = Rect::around([above, above - self.up * reach]).grown(self.skin);
        let (mut nearest, mut normal) = ((f32::MAX, surface.collider), None);
        self.each_piece(area, Detail::Solid, |piece| {
            if piece.one_way.is_none()
                && let Some(hit) = piece.convex.ray(above, -self.up, reach)
                && (hit.distance, piece.collider) < nearest
            {
                (nearest, normal) = ((hit.distance, piece.collider), Some(hit.normal));
            }
        });
        // A ray that starts inside something has found a wall.
        normal.filter(|_| nearest.0 > 0.0)
    }

    /// Names the cell of a surface on a grid's merged edge.
    pub(super) fn with_cell(&self, pos: Vec2, mut surface: Surface) -> Surface {
        let collider = self.world.collider(surface.collider);
        if surface.cell.is_some()
            || !collider.is_ok_and(|collider| collider.shape.as_grid().is_some())
        {
            return surface;
        }
        let middle = pos + self.hull.side_facing(-surface.normal, self.skin);
        let area = Rect::around([middle, surface.point]).grown(4.0 * self.skin);
        let (point, margin) = (Convex::point(middle), area.size().length());
        let mut deepest = f32::MIN;
        self.each_piece(area, Detail::Solid, |piece| {
            if piece.collider == surface.collider
                && piece.one_way.is_some() == surface.is_one_way
                && let Some(contact) = point.contact(piece.convex, margin)
                && contact.depth > deepest
            {
                (deepest, surface.cell) = (contact.depth, piece.cell);
            }
        });
        surface
    }
}

pub(super) fn surface(piece: &Piece<'_>, point: Vec2, normal: Vec2) -> Surface {
    Surface {
        collider: piece.collider,
        cell: piece.cell,
        point,
        normal,
        is_one_way: piece.one_way.is_some(),
    }
}
