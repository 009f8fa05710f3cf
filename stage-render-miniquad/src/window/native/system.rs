//! The window's side of its system: what was last heard, and what has been asked.

use stage_core::glam::UVec2;
use stage_host::Request;

/// The driver carries the requests out when the hook that made them has returned, as a system may
/// call back while it acts.
#[derive(Debug)]
pub(in crate::window) struct System {
    pub(super) pixel_size: UVec2,
    pub(super) dpi_scale: f32,
    pub(super) requests: Vec<Request>,
}

impl System {
    pub(in crate::window) fn pixel_size(&self) -> UVec2 {
        self.pixel_size
    }

    pub(in crate::window) fn dpi_scale(&self) -> f32 {
        self.dpi_scale
    }

    pub(in crate::window) fn apply(&mut self, request: Request) {
        self.requests.push(request);
    }
}
