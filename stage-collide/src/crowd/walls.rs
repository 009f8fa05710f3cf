//! The walls next to a disc. The solver must know that a disc cannot give way there, or those
//! behind would sink into it.

use stage_core::Rect;
use stage_core::glam::Vec2;

use super::separation::Disc;
use crate::shape::Detail;
use crate::{ColliderId, CollisionWorld, Convex, QueryFilter};

/// A second wall counts if the cosine between the two is less than this. The corner of the next
/// piece of one straight wall then does not.
const DISTINCT_COSINE: f32 = 0.5;

/// A straight wall, seen from a disc's place at the start of the tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    pub(super) normal: Vec2,
    pub(super) gap: f32,
}

/// The nearest wall, and the nearest that faces another way. `found` is only memory to work in.
pub(super) fn near(
    world: &CollisionWorld,
    disc: &Disc,
    is_member: &impl Fn(ColliderId) -> bool,
    found: &mut Vec<Wall>,
) -> [Option<Wall>; 2] {
    let (center, reach) = (Convex::point(disc.center), disc.reach());
    let area = Rect::around([disc.center]).grown(reach);
    let filter = QueryFilter::new()
        .with_mask(disc.mask)
        .ignoring(disc.collider)
        .without_one_way();
    found.clear();
    world.each_piece(area, &filter, Detail::Outline, |piece| {
        if !is_member(piece.collider)
            && let Some(contact) = center.contact(piece.convex, reach)
            // Side-on, floors and slopes are the character's own business.
            && contact.normal.dot(disc.up).abs() < 0.1
        {
            found.push(Wall {
                normal: contact.normal,
                gap: -contact.depth - disc.radius,
            });
        }
    });
    let nearest = |is_wanted: &dyn Fn(&Wall) -> bool| {
        let wanted = found.iter().copied().filter(is_wanted);
        let by_normal = |a: &Wall, b: &Wall| {
            a.normal
                .x
                .total_cmp(&b.normal.x)
                .then(a.normal.y.total_cmp(&b.normal.y))
        };
        let wall = wanted.min_by(|a, b| a.gap.total_cmp(&b.gap).then(by_normal(a, b)))?;
        // The disc of a box or a capsule may reach further than its shape does.
        Some(Wall {
            gap: wall.gap.max(0.0),
            ..wall
        })
    };
    let first = nearest(&|_| true);
    [
        first,
        first.and_then(|first| nearest(&|wall| wall.normal.dot(first.normal) < DISTINCT_COSINE)),
    ]
}
