//! Shows the lines of `stage-collide` on the world's canvas.

use stage_collide::{DebugDraw, DebugPainter};
use stage_core::{LayerMotion, Rect, ViewId};

use crate::{Context, Result};

impl Context {
    /// Draws colliders, contacts, paths and flow fields over the world, for this frame only.
    ///
    /// It takes anything that is [`DebugDraw`], and tuples of those. Only what the cameras show is
    /// drawn, and no hash changes. Outside a frame, as in `update`, it is an error.
    ///
    /// ```
    /// # use stage::prelude::*;
    /// # use stage::collide::{FlowField, Path};
    /// # #[derive(Default)] struct Chase { field: FlowField, path: Path }
    /// # impl Game for Chase {
    /// # fn ready(_: &mut Context) -> Result<Self> { Ok(Self::default()) }
    /// fn draw(&mut self, ctx: &mut Context) -> Result {
    ///     ctx.debug_draw(&(&self.field, &self.path))
    /// }
    /// # }
    /// # App::new("").start::<Chase>()?.screenshot()?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn debug_draw(&mut self, what: &(impl DebugDraw + ?Sized)) -> Result {
        let scale = self.frame_scale()?;
        let (area, pixel) = self.world_in_view();
        // One unit of the screen, and never so thin that it falls between pixels.
        let width = pixel * scale.recip().max(1.0);
        let mut canvas = self.world_canvas()?;
        let mesh = canvas.mesh_mut();
        what.debug_draw(&mut DebugPainter::new(area, pixel, &mut |line| {
            line.push_to(mesh, width)
        }));
        Ok(())
    }

    /// The same for the bodies, joints and contacts of [`stage`](Self::stage).
    #[cfg(feature = "physics")]
    pub fn debug_draw_physics(&mut self) -> Result {
        use stage_physics::StagePhysics;

        struct Lines(Vec<stage_collide::DebugLine>);

        impl DebugDraw for Lines {
            fn debug_draw(&self, painter: &mut DebugPainter<'_>) {
                (self.0.iter()).for_each(|line| painter.line(line.from, line.to, line.kind));
            }
        }

        // They are gathered first, as the canvas borrows the whole context.
        let (mut lines, (area, pixel)) = (Vec::new(), self.world_in_view());
        let mut gather = |line| lines.push(line);
        (self.stage.physics()).debug_draw(&mut DebugPainter::new(area, pixel, &mut gather));
        self.debug_draw(&Lines(lines))
    }

    /// Holds what the views on the screen show, and the size there of a unit of the first of them.
    fn world_in_view(&self) -> (Rect, f32) {
        let (mut area, mut pixel) = (Rect::NOTHING, None);
        for id in self.stage.views().filter(|&id| id != ViewId::OVERLAY) {
            if let Ok(view) = self.stage.view(id)
                && (view.visible && view.target.is_none())
                && let Ok(to_screen) = self.stage.motion_transform(id, LayerMotion::World)
            {
                let viewport = view.rect.unwrap_or(Rect::from_size(self.size()));
                // Between two ticks a camera is a little way from where it is at rest.
                let viewport = viewport.grown(viewport.size().max_element() / 8.0);
                area = area.union(viewport.transformed(to_screen.inverse()));
                pixel.get_or_insert(to_screen.matrix2.x_axis.length().recip());
            }
        }
        (area, pixel.unwrap_or(1.0))
    }
}
