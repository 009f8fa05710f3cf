//! The copy of the screen that materials read.

use stage_core::glam::UVec2;
use stage_core::{Rect, RenderError};
use stage_gpu::{ScreenLevels, check_size};

use super::canvas::{Canvas, Destination};
use super::copier::Copier;
use super::recorder::Recorder;

/// How many frames the copy outlasts its last reader.
const PATIENCE: u32 = 8;

#[derive(Default)]
pub(super) struct ScreenCopy {
    /// The two textures of [`ScreenLevels`]. They never shrink, as passes of many sizes share them.
    pub(super) canvases: [Option<Canvas>; 2],
    frames_left: u32,
}

impl ScreenCopy {
    pub(super) fn take(
        &mut self,
        (recorder, copier): (&mut Recorder, &mut Copier),
        from: &Destination,
        levels: ScreenLevels,
        max_side: u32,
    ) -> Result<(), RenderError> {
        self.frames_left = PATIENCE;
        let mut grow = |parity: usize| {
            let (place, needed) = (&mut self.canvases[parity], levels.texture_sizes()[parity]);
            check_size(needed, max_side)?;
            let size = needed.max(place.as_ref().map_or(UVec2::ONE, |old| old.size));
            Canvas::keep(place, &recorder.device, size)
        };
        let canvases = [grow(0)?, grow(1)?];
        let area = |level: u32| {
            let [corner, size] = [levels.corner(level), levels.size(level)].map(|it| it.as_vec2());
            (
                &canvases[level as usize % 2],
                Rect::from_pos_size(corner, size),
            )
        };
        copier.copy(
            recorder,
            (&from.canvas, from.screen.viewport().min),
            area(0),
        )?;
        (1..levels.count())
            .try_for_each(|level| copier.halve(recorder, area(level - 1), area(level)))
    }

    pub(super) fn end_frame(&mut self) {
        match self.frames_left.checked_sub(1) {
            Some(left) => self.frames_left = left,
            None => self.canvases = [None, None],
        }
    }
}
