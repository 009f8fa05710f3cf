//! The clipboard of a game that has no window.

use stage_host::Request;
use stage_input::Event;

use super::session::Session;
use crate::{Controller, Runtime};

impl<G: Controller> Runtime<G> {
    /// What a game that is [stepped](Self::step) last [copied](stage_host::WindowControl::copy). Such
    /// a game has a clipboard of its own, and never touches the system's.
    pub fn clipboard(&self) -> &str {
        &self.session.clipboard
    }

    /// Puts text on that clipboard, as a player does in another program.
    pub fn set_clipboard(&mut self, text: impl Into<String>) {
        self.session.clipboard = text.into();
    }
}

impl<G> Session<G> {
    /// Stands in for the host, after the game's hooks have run.
    pub(super) fn answer_requests(&mut self) {
        let ctx = &mut self.ctx;
        while let Some(request) = ctx.window.next_request(&ctx.screen) {
            match request {
                Request::Copy(text) => self.clipboard = text,
                Request::Paste if !ctx.is_replaying() => {
                    ctx.input.push(Event::Paste(self.clipboard.clone()));
                }
                _ => {}
            }
        }
    }
}
