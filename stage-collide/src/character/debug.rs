use super::Character;
use crate::{DebugDraw, DebugPainter};

/// Marks what the last move touched. The world draws the collider.
impl DebugDraw for Character {
    fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
        for surface in self.surfaces() {
            painter.contact(surface.point, surface.normal);
        }
    }
}
