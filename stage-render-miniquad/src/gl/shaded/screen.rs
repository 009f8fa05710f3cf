//! The copy of the screen that materials read, and its blurred levels.

use miniquad::RenderingBackend;
use stage_core::{Rect, RenderError};
use stage_gpu::ScreenLevels;

use crate::gl::copier::Copier;
use crate::gl::target::{Destination, Target};
use crate::gl::textures::Textures;

/// How many frames the copy is kept with no reader.
const PATIENCE: u32 = 8;

/// Its textures only grow, so that readers in passes of many sizes can take turns.
#[derive(Default)]
pub(super) struct ScreenCopy {
    /// Of the even levels, and of the odd ones.
    pub(super) targets: [Option<Target>; 2],
    idle_frames: u32,
}

impl ScreenCopy {
    /// Copies the screen of `from`. Afterwards another pass than its own is bound.
    pub(super) fn update(
        &mut self,
        gl: &mut dyn RenderingBackend,
        (textures, copier): (&mut Textures, &mut Copier),
        from: &Destination,
        levels: ScreenLevels,
    ) -> Result<(), RenderError> {
        self.idle_frames = 0;
        for (held, size) in self.targets.iter_mut().zip(levels.texture_sizes()) {
            textures.check_size(size)?;
            let target = held.get_or_insert_with(|| textures.spare_targets.take(gl));
            target.make_room(gl, size.max(target.size))?;
            (target.sampling).set(gl, target.texture, textures.best_linear);
        }
        let [Some(even), Some(odd)] = &self.targets else {
            return Ok(());
        };
        let area = |level| {
            Rect::from_pos_size(levels.corner(level).as_vec2(), levels.size(level).as_vec2())
        };
        copier.copy(
            gl,
            (&from.target, from.screen.viewport().min),
            (even, area(0)),
        )?;
        for level in 1..levels.count() {
            let (larger, smaller) = if level % 2 == 1 {
                (even, odd)
            } else {
                (odd, even)
            };
            copier.halve(gl, (larger, area(level - 1)), (smaller, area(level)))?;
        }
        Ok(())
    }

    pub(super) fn end_frame(&mut self, gl: &mut dyn RenderingBackend, textures: &mut Textures) {
        self.idle_frames = self.idle_frames.saturating_add(1);
        if self.idle_frames > PATIENCE {
            for target in self.targets.iter_mut().filter_map(Option::take) {
                textures.spare_targets.put_back(gl, target);
            }
        }
    }
}
