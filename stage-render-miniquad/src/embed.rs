//! Mixes our drawing with your own miniquad code. This is the only part of the API that names
//! miniquad's types, so it changes when miniquad has a breaking release.
//!
//! To draw over a game, give [`GlHost::overlay`] a closure. To put a game inside a program that has
//! its own window, make an [`EmbeddedRenderer`] on that program's context:
//!
//! ```no_run
//! use stage_core::glam::uvec2;
//! use stage_core::{Frame, RenderError, Renderer, Resources, Screen, Stage};
//! use stage_render_miniquad::embed::EmbeddedRenderer;
//! use stage_render_miniquad::embed::miniquad::{PassAction, RenderingBackend};
//!
//! fn draw(
//!     gl: &mut dyn RenderingBackend,
//!     ours: &mut EmbeddedRenderer,
//!     stage: &mut Stage,
//!     resources: &Resources,
//! ) -> Result<(), RenderError> {
//!     // First the tree draws into a texture. A whole game would take `renderer` in `Driver::frame`.
//!     let mut renderer = ours.bind(gl);
//!     renderer.begin_frame(&Frame::new(Screen::exact(uvec2(320, 180))))?;
//!     stage.render(&mut renderer, resources, 1.0)?;
//!     renderer.end_frame()?;
//!
//!     // Then that picture goes wherever you want it, among your own draw calls.
//!     gl.begin_default_pass(PassAction::clear_color(0.1, 0.1, 0.1, 1.0));
//!     gl.apply_viewport(20, 20, 320, 180);
//!     ours.draw_picture(gl);
//!     gl.end_render_pass();
//!     gl.commit_frame();
//!     Ok(())
//! }
//! ```

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

pub use miniquad;
use miniquad::RenderingBackend;

use crate::gl::Drawing;
pub use crate::gl::{BoundRenderer, EmbeddedRenderer};
use crate::{GlHost, GlRenderer};

impl GlHost {
    /// Calls `draw` each time the window shows a picture, with the game's frame already in the back
    /// buffer. It begins and ends its own passes, and makes its own pipelines on its first call.
    ///
    /// What it draws is in no screenshot or clip, and a headless run never calls it. If a page loses
    /// its context, what `draw` made on the old one is gone.
    ///
    /// ```no_run
    /// use stage_render_miniquad::GlHost;
    /// use stage_render_miniquad::embed::miniquad::PassAction;
    ///
    /// let host = GlHost::new().overlay(|gl| {
    ///     gl.begin_default_pass(PassAction::Nothing);
    ///     // Your own draw calls go here.
    ///     gl.end_render_pass();
    /// });
    /// ```
    pub fn overlay(mut self, draw: impl FnMut(&mut dyn RenderingBackend) + 'static) -> Self {
        self.overlay = Some(Overlay(Rc::new(RefCell::new(State::Ready(Box::new(draw))))));
        self
    }
}

/// A game's own drawing, shared by the host and whichever renderer the window has.
pub(crate) struct Overlay(Rc<RefCell<State>>);

enum State {
    Ready(Drawing),
    /// It runs outside the handler's hooks, where a panic would unwind into miniquad's C callers. So
    /// the panic waits here for the next hook.
    Panicked(Option<Box<dyn Any + Send>>),
}

impl Overlay {
    pub(crate) fn before_frame(&self, renderer: &mut GlRenderer) {
        if let State::Panicked(payload) = &mut *self.0.borrow_mut()
            && let Some(payload) = payload.take()
        {
            panic::resume_unwind(payload);
        }
        // A page that gets its context back has a new renderer.
        if !renderer.has_overlay() {
            let state = Rc::clone(&self.0);
            renderer.set_overlay(Box::new(move |gl| state.borrow_mut().draw(gl)));
        }
    }
}

impl State {
    fn draw(&mut self, gl: &mut dyn RenderingBackend) {
        if let Self::Ready(draw) = self
            && let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| draw(gl)))
        {
            *self = Self::Panicked(Some(payload));
        }
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Overlay")
    }
}
