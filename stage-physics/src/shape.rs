//! Our shapes as rapier's.

use rapier2d::parry::shape::{Compound, CompoundFlags, ConvexPolygon, RoundShape};
use rapier2d::prelude::{Pose, SharedShape};
use stage_collide::Convex;
use stage_core::Rect;
use stage_core::glam::Vec2;

use crate::convert::to_vector;
use crate::error::{Result, check_point, invalid};
use crate::outline::{Edge, both_sides, join};

/// The least size of a part, in metres. Rapier's tests of distance break down below it.
pub(crate) const SMALLEST: f32 = 1e-4;
/// Half the width of the free end of a chain, in metres.
const TIP: f32 = 5e-4;

/// A shape and where it lies in its body.
pub(crate) type Placed = (Pose, SharedShape);

pub(crate) fn to_rapier<'a>(
    parts: impl Iterator<Item = Convex<'a>>,
    units_per_meter: f32,
) -> Result<Placed> {
    let mut shapes = Vec::new();
    let mut lines = Vec::new();
    for part in parts {
        let bounds = part.bounds();
        check_point("a corner of a body's shape", bounds.min)?;
        check_point("a corner of a body's shape", bounds.max)?;
        if bounds.size().max_element() >= SMALLEST * units_per_meter {
            shapes.extend(convex(part));
            let mut ends = part.corners();
            if ends.len() == 2 && part.radius() == 0.0 {
                lines.extend(ends.next().zip(ends.next()).map(Edge::from));
            }
        }
    }
    if lines.len() > 1
        && lines.len() == shapes.len()
        && let Some(chain) = join(&both_sides(&lines, TIP * units_per_meter), &[], 0.0).into_shape()
    {
        return Ok(chain);
    }
    match shapes.len() {
        0 => invalid(format!(
            "a body's shape must be at least {} units across",
            SMALLEST * units_per_meter
        )),
        1 => Ok(shapes.remove(0)),
        _ => {
            let whole = Compound::with_flags(shapes, CompoundFlags::FIX_INTERNAL_EDGES, None);
            Ok((Pose::IDENTITY, SharedShape::new(whole)))
        }
    }
}

/// `None` if rounding has left nothing of it. Each is built round its own middle, where it is most exact.
fn convex(part: Convex<'_>) -> Option<Placed> {
    let mut corners: Vec<Vec2> = part.corners().collect();
    corners.dedup();
    let (bounds, radius) = (Rect::around(corners.iter().copied()), part.radius());
    let (center, half) = (bounds.center(), bounds.size() / 2.0);
    let local = |corner: Vec2| to_vector(corner - center);
    let is_box = corners.len() == 4 && bounds.corners().iter().all(|at| corners.contains(at));
    let shape = match corners[..] {
        [_] => (radius > 0.0).then(|| SharedShape::ball(radius))?,
        [from, to] if radius > 0.0 => SharedShape::capsule(local(from), local(to), radius),
        [from, to] => SharedShape::segment(local(from), local(to)),
        _ if is_box && radius == 0.0 => SharedShape::cuboid(half.x, half.y),
        _ => {
            let points = corners.iter().copied().map(local).collect();
            let polygon = ConvexPolygon::from_convex_polyline_unmodified(points)?;
            match radius > 0.0 {
                true => SharedShape::new(RoundShape {
                    inner_shape: polygon,
                    border_radius: radius,
                }),
                false => SharedShape::new(polygon),
            }
        }
    };
    Some((Pose::from_translation(to_vector(center)), shape))
}
