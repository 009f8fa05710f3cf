//! A renderer that is cheap enough to run after every tick.

use stage::soft::SoftRenderer;
use stage::tree::{
    DrawList, Frame, Pass, PassState, RenderError, RenderStats, Renderer, Resources, Screen,
};

const LONGEST_SIDE: u32 = 32;

/// The software renderer on very few pixels. The game draws as for its whole screen, and every batch
/// and pass is still checked.
#[derive(Default)]
pub(super) struct Thumbnail(SoftRenderer);

impl Renderer for Thumbnail {
    fn begin_frame(&mut self, frame: &Frame) -> Result<(), RenderError> {
        self.0.begin_frame(&Frame {
            screen: frame.screen.limited_to(LONGEST_SIDE),
            ..frame.clone()
        })
    }

    fn draw(&mut self, list: &DrawList<'_>, resources: &Resources) -> Result<(), RenderError> {
        self.0.draw(list, resources)
    }

    fn end_frame(&mut self) -> Result<RenderStats, RenderError> {
        self.0.end_frame()
    }

    fn screen(&self) -> Result<Screen, RenderError> {
        self.0.screen()
    }

    fn begin_pass(&mut self, pass: &Pass, resources: &Resources) -> Result<PassState, RenderError> {
        self.0.begin_pass(pass, resources)
    }

    fn end_pass(&mut self) -> Result<(), RenderError> {
        self.0.end_pass()
    }
}
