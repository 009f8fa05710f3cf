//! Whether one node catches a point or touches an area.

use glam::{Affine2, Vec2};

use crate::draw::clip::Convex;
use crate::tree::derived::{Derived, clips_from};
use crate::tree::look::Look;
use crate::tree::transform::untransform;
use crate::{Content, Footprint, Items, Mesh, Rect};

/// A quick test that every catch passes, and most misses fail.
#[inline]
pub(super) fn is_near(look: &Look, world: &Affine2, point: Vec2) -> bool {
    // Twice the furthest corner, so that rounding cannot matter.
    let reach = world.matrix2.abs() * (look.size * 2.0);
    (point - world.translation).abs().cmple(reach).all() || !look.has_area()
}

/// Whether the node in `row` catches a point of the world, with all that it inherits.
#[inline]
pub(super) fn catches(row: usize, looks: &[Look], derived: &Derived, point: Vec2) -> bool {
    let inherited = &derived.inherited[row];
    let inside = |clip: usize| {
        untransform(&derived.world[clip].affine(), point)
            .is_some_and(|local| Rect::from_size(looks[clip].size).contains(local))
    };
    inherited.visible()
        && catches_unclipped(&looks[row], &derived.world[row].affine(), point)
        && clips_from(inherited.clip, &derived.inherited).all(inside)
}

#[inline]
pub(super) fn catches_unclipped(look: &Look, world: &Affine2, point: Vec2) -> bool {
    let Some(local) = untransform(world, point).filter(|_| look.pickable) else {
        return false;
    };
    let within = area(look).contains(local);
    let caught = match &look.content {
        Content::Sprite(region) if within => {
            let covered = look.covered();
            region.catches((look.flipped(local) - covered.min) / covered.size())
        }
        Content::Mesh(mesh) if !look.has_area() => footprint_holds(mesh, look.flipped(local)),
        _ => within,
    };
    // Where a node is all but flat, `local` is rounding noise, which may fall within it from afar.
    caught && {
        let Rect { min, max } = reach(look, world);
        !(point.cmplt(min) | point.cmpgt(max)).any()
    }
}

/// A box around all that a node catches, wider than any rounding in the exact test.
#[inline]
pub(super) fn reach(look: &Look, world: &Affine2) -> Rect {
    let bounds = look.bounds().transformed(*world);
    let furthest = (bounds.min.abs().max(bounds.max.abs())).max(world.translation.abs());
    bounds.grown(furthest.max_element() * 1e-4)
}

/// Whether the node in `row` shares any area with `rect` of the world. Masks are not consulted,
/// and a mesh counts as its bounds.
pub(super) fn touches(
    row: usize,
    looks: &[Look],
    derived: &Derived,
    rect: Rect,
    to_rect: &Affine2,
    convex: &mut Convex,
) -> bool {
    let (look, inherited) = (&looks[row], &derived.inherited[row]);
    let own = if look.mesh().is_some() {
        look.bounds()
    } else {
        area(look)
    };
    let transform = *to_rect * derived.world[row].affine();
    if !inherited.visible() || !look.pickable || !own.transformed(transform).overlaps(rect) {
        return false;
    }
    convex.reset(own, &transform);
    for clip in clips_from(inherited.clip, &derived.inherited) {
        convex.cut(
            Rect::from_size(looks[clip].size),
            &(*to_rect * derived.world[clip].affine()),
        );
    }
    // No larger than the node, so that an endless rectangle works.
    convex.cut(
        rect.intersection(own.transformed(transform).grown(1.0)),
        &Affine2::IDENTITY,
    );
    convex.corners().is_some()
}

/// What a node covers in its own space, once trimmed and flipped.
#[inline]
fn area(look: &Look) -> Rect {
    let covered = look.covered();
    let Rect { min, max } = look.flipped_rect(covered);
    if covered.is_empty() || !covered.max.is_finite() {
        Rect::NOTHING
    } else {
        Rect {
            min: min.min(max),
            max: min.max(max),
        }
    }
}

fn footprint_holds(mesh: &Mesh, point: Vec2) -> bool {
    match mesh.footprint() {
        Footprint::Own => mesh_holds(mesh, point),
        Footprint::Rect(rect) => rect.contains(point),
        Footprint::Mesh(other) => mesh_holds(other, point),
    }
}

fn mesh_holds(mesh: &Mesh, point: Vec2) -> bool {
    mesh.bounds().contains(point)
        && mesh.parts().any(|(_, items)| match items {
            Items::Quads(quads) => quads.iter().any(|quad| {
                untransform(&quad.transform(), point)
                    .is_some_and(|unit| Rect::from_size(Vec2::ONE).contains(unit))
            }),
            Items::Triangles { vertices, indices } => {
                indices.as_chunks().0.iter().any(|triangle| {
                    triangle_holds(
                        triangle.map(|index| vertices[usize::from(index)].pos),
                        point,
                    )
                })
            }
        })
}

fn triangle_holds([a, b, c]: [Vec2; 3], point: Vec2) -> bool {
    let winding = (b - a).perp_dot(c - a);
    winding != 0.0
        && [(a, b), (b, c), (c, a)]
            .iter()
            .all(|&(from, to)| (to - from).perp_dot(point - from) * winding >= 0.0)
}
