//! Lends the context to interfaces, and passes their requests on to the window.

use stage_host::{Cursor, CursorShape};
use stage_ui::{PointerShape, UiContext, UiParts};

use crate::{Context, warn};

impl UiContext for Context {
    fn ui_parts(&mut self) -> UiParts<'_> {
        let screen = self.size();
        let (stage, input) = (&mut self.stage, &mut self.input);
        UiParts::new(stage, &mut self.fonts, input, &mut self.ui, screen)
    }

    fn ui_seconds(&self) -> f32 {
        match self.is_halted() {
            true => self.real_dt().as_secs_f32(),
            false => self.dt(),
        }
    }
}

/// What interfaces have changed in the window, so that the game's own settings can be put back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Borrowed {
    text_input: bool,
    /// The game's cursor, and the shape that has taken its place.
    cursor: Option<(Cursor, CursorShape)>,
}

/// Comes once after each tick, for all its trees together.
pub(crate) fn answer_requests(ctx: &mut Context) {
    #[cfg(feature = "sound")]
    super::sounds::play_requested(ctx);
    let (window, borrowed) = (&mut ctx.window, &mut ctx.ui_borrowed);
    ctx.requests.frame |= ctx.ui.answer_requests(|requests| {
        if let Some(Err(error)) = requests.copy.as_ref().map(|text| window.copy(text)) {
            warn(error);
        }
        if requests.paste {
            window.request_paste();
        }
        match (requests.caret, borrowed.text_input) {
            (Some(caret), _) => window.start_text_input(caret),
            (None, true) => window.stop_text_input(),
            (None, false) => {}
        }
        borrowed.text_input = requests.caret.is_some();

        // A cursor that the game has set meanwhile is the one to go back to.
        let own = borrowed.cursor.take();
        if let Some((own, _)) = own.filter(|it| *window.cursor() == it.1.into()) {
            window.set_cursor(own);
        }
        if let Some(shape) = requests.pointer {
            let shape = match shape {
                PointerShape::Text => CursorShape::Text,
                _ => CursorShape::Hand,
            };
            borrowed.cursor = Some((window.cursor().clone(), shape));
            window.set_cursor(shape);
        }
        requests.frame
    });
}
