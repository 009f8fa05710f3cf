//! Fills, copies and halves areas of canvases.

use stage_core::glam::Vec2;
use stage_core::{Blend, Rect, RenderError};

use super::bindings::{self, Sampling, Units};
use super::canvas::Canvas;
use super::program::{Output, Program};
use super::recorder::{Recorder, State};
use super::uniforms::{Vector, joined};

/// A canvas, and the pixels of it that are meant.
pub(super) type Area<'a> = (&'a Canvas, Rect);

pub(super) struct Copier(Program);

impl Copier {
    pub(super) fn new(recorder: &Recorder) -> Result<Self, RenderError> {
        let source = concat!(
            include_str!("wgsl/cover.wgsl"),
            include_str!("wgsl/copy.wgsl")
        );
        Program::new(recorder, "copy", source, &[]).map(Self)
    }

    pub(super) fn fill(
        &mut self,
        recorder: &mut Recorder,
        to: Area<'_>,
        premultiplied: [u8; 4],
    ) -> Result<(), RenderError> {
        let color = premultiplied.map(|channel| f32::from(channel) / 255.0);
        self.run(recorder, "fill", to, &Units::default(), &[color])
    }

    /// Fills an area with the pixels of another canvas, from `corner` on.
    pub(super) fn copy(
        &mut self,
        recorder: &mut Recorder,
        (from, corner): (&Canvas, Vec2),
        to: Area<'_>,
    ) -> Result<(), RenderError> {
        let units = bindings::only(from, Sampling::Nearest);
        self.run(recorder, "copy", to, &units, &[joined(to.1.min, corner)])
    }

    /// Blurs an area into one of half its size, rounded up.
    pub(super) fn halve(
        &mut self,
        recorder: &mut Recorder,
        (from, source): Area<'_>,
        to: Area<'_>,
    ) -> Result<(), RenderError> {
        let uniforms = [
            joined(to.1.min, source.min),
            joined(source.min + 0.5, source.max - 0.5),
        ];
        self.run(
            recorder,
            "halve",
            to,
            &bindings::only(from, Sampling::Precise),
            &uniforms,
        )
    }

    fn run(
        &mut self,
        recorder: &mut Recorder,
        entry: &'static str,
        (canvas, scissor): Area<'_>,
        units: &Units,
        uniforms: &[Vector],
    ) -> Result<(), RenderError> {
        let pipeline =
            (self.0).pipeline(&recorder.device, Output::on_canvas(entry, Blend::Replace))?;
        recorder.cover(&State {
            canvas,
            scissor,
            pipeline,
            units,
            uniforms,
        })
    }
}
