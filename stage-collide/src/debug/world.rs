//! Debug drawings of colliders and contacts.

use stage_core::glam::Vec2;

use crate::shape::{Detail, touch};
use crate::world::pair;
use crate::{
    Collider, CollisionWorld, Contact, ContactPair, Convex, DebugDraw, DebugKind, DebugPainter,
    Hit, PlacedShape, QueryFilter,
};

/// The outline of each collider that is in play, and a contact for each two that overlap.
impl DebugDraw for CollisionWorld {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        let area = painter.area();
        let in_view = || self.bodies().filter(|(_, body)| touch(body.bounds, area));
        in_view().for_each(|(_, body)| body.collider.debug_draw(painter));
        for (id, body) in in_view() {
            self.each_body(
                body.bounds.intersection(area),
                &QueryFilter::new(),
                |other_id, other| {
                    if id < other_id {
                        pair((id, body), (other_id, other)).debug_draw(painter);
                    }
                },
            );
        }
    }
}

impl DebugDraw for Collider {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        draw_shape(self.placed(), self.sensor, painter);
    }
}

impl DebugDraw for PlacedShape<'_> {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        draw_shape(*self, false, painter);
    }
}

fn draw_shape(placed: PlacedShape<'_>, is_sensor: bool, painter: &mut DebugPainter<'_>) {
    let is_grid = placed.shape.as_grid().is_some();
    let kind = |one_way: Option<Vec2>| match one_way {
        _ if is_sensor => DebugKind::Sensor,
        Some(_) => DebugKind::OneWay,
        None if is_grid => DebugKind::Tiles,
        None => DebugKind::Solid,
    };
    // A concave polygon is drawn as it was given, and not as the parts that it was split into.
    for (points, radius) in placed.shape.outlines() {
        let outline = Convex::new(points, radius).transformed(placed.transform);
        painter.outline(outline.corners(), outline.radius(), kind(placed.one_way));
    }
    placed.each_part(painter.area(), Detail::Outline, |part| {
        if is_grid {
            painter.outline(
                part.convex.corners(),
                part.convex.radius(),
                kind(part.one_way),
            );
        }
        if let Some(side) = part.one_way {
            mark_side(part.convex, side, kind(part.one_way), painter);
        }
    });
}

/// An arrow out of the only side that stops things.
fn mark_side(convex: Convex<'_>, side: Vec2, kind: DebugKind, painter: &mut DebugPainter<'_>) {
    let middle = convex.bounds().center();
    let reach = convex.bounds().size().length() + painter.pixel();
    let surface = convex.ray(middle + side * reach, -side, reach);
    let from = surface.map_or(middle, |hit| hit.point);
    painter.arrow(from, from + side * 8.0 * painter.pixel(), kind);
}

impl DebugDraw for Contact {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        painter.contact(self.point, self.normal);
    }
}

impl DebugDraw for ContactPair {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        self.contact.debug_draw(painter);
    }
}

impl DebugDraw for Hit {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        painter.contact(self.point, self.normal);
    }
}
