//! Text that lasts for one frame.

use std::fmt::Display;

use stage_core::glam::Affine2;
use stage_core::{Mesh, Resources};

use crate::grid::{Grid, is_round, stretch};
use crate::painter::Painter;
use crate::sight::is_drawable;
use crate::{Fonts, TextError, TextStyle};

impl Fonts {
    /// Adds text to a mesh that is drawn in this frame only, after [`begin_frame`](Self::begin_frame).
    ///
    /// `transform` puts the style's anchor in the mesh's space. `view` is how the mesh will reach
    /// the screen, in logical units: the identity for a HUD, or a camera's
    /// [`view_transform`](stage_core::Stage::view_transform). It only decides how glyphs meet pixels.
    ///
    /// Text that was drawn lately needs no layout and no allocation.
    pub fn push_text(
        &mut self,
        mesh: &mut Mesh,
        resources: &mut Resources,
        text: impl Display,
        style: &TextStyle,
        transform: Affine2,
        view: Affine2,
    ) -> Result<(), TextError> {
        style.check()?;
        self.take_text(text)?;
        let layout = self.layout(style.setting())?;
        let origin = layout.origin(style.anchor);
        let to_mesh = transform * Affine2::from_translation(-origin);
        let to_pixels = Affine2::from_scale(self.scale) * view * to_mesh;
        if layout.glyphs.is_empty() || !is_drawable(&to_pixels) {
            return Ok(());
        }
        // Nothing is known of earlier frames, so only a round zoom is taken to be one that stays.
        let grid = if is_round(stretch(view * to_mesh)) || layout.pixel.is_some() {
            Grid::sharp(&layout, origin, to_pixels, self.scale)
        } else {
            Grid::stepped(&layout, origin, to_pixels, self.scale)
        };
        self.glyphs.atlas.check(resources);
        let painter = Painter {
            layout: &layout,
            style,
            spans: &[],
            color: style.color,
            revealed: usize::MAX,
            time: 0.0,
            grid,
        };
        painter.paint(
            &mut self.glyphs,
            &self.library,
            resources,
            drop,
            |rect, region, color| mesh.push_quad(to_mesh * rect.unit_transform(), region, color),
        )?;
        Ok(())
    }
}
