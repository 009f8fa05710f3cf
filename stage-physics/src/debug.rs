//! The debug drawing of a world.

use stage_collide::{Convex, DebugDraw, DebugKind, DebugPainter};
use stage_core::glam::Vec2;

use crate::convert::from_vector;
use crate::{BodyKind, Physics, StagePhysics};

/// Each body's outline, each joint and each contact, as they were at the end of the last step.
impl DebugDraw for Physics<'_> {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        let Some(world) = self.world else {
            return;
        };
        for (&node, state) in world.bodies.iter().filter(|(_, state)| state.body.enabled) {
            let (Ok(body), Some(mut collider)) =
                (self.stage.body(node), self.collider(node, state))
            else {
                continue;
            };
            if body.kind() != BodyKind::Dynamic || state.body.sensor {
                collider.sensor = state.body.sensor;
                collider.debug_draw(painter);
                continue;
            }
            let kind = match body.is_sleeping() {
                true => DebugKind::Sleeping,
                false => DebugKind::Body,
            };
            for (points, radius) in collider.shape.outlines() {
                let outline = Convex::new(points, radius).transformed(collider.transform);
                painter.outline(outline.corners(), outline.radius(), kind);
                // A spoke shows that a wheel turns.
                if let [center] = *points {
                    let spoke = [center, center + Vec2::X * radius];
                    let [from, to] = spoke.map(|end| collider.transform.transform_point2(end));
                    painter.line(from, to, kind);
                }
            }
        }
        for joint in world
            .joints
            .keys()
            .filter_map(|&id| self.stage.joint(id).ok())
        {
            let [on_body, on_base] = joint.points();
            painter.line(
                from_vector(joint.poses[0].translation),
                on_body,
                DebugKind::Joint,
            );
            painter.line(on_body, on_base, DebugKind::Joint);
            for point in [on_body, on_base] {
                painter.circle(point, 2.0 * painter.pixel(), DebugKind::Joint);
            }
        }
        for contact in self.contacts().iter().filter(|contact| !contact.sensor) {
            painter.contact(contact.point, contact.normal);
        }
    }
}
