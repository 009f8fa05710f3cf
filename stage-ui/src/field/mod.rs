//! Text fields, of one line and of many.

mod api;
mod carets;
mod commands;
mod editor;
mod history;
mod keys;
mod pointer;
mod rules;
mod segments;
mod selection;
mod view;

use stage_core::StateHasher;
use stage_core::glam::{Vec2, vec2};
use stage_input::{Event, Key};
use stage_text::Fonts;

pub use self::api::{text_area, text_field};
use self::editor::Editor;
use self::keys::Keys;
use self::pointer::Gesture;
use self::view::View;
use crate::tree::{Control, Cx, El, Pointer, Value};
use crate::{Command, Cue, PointerShape, Result, Text, UiEvent};

/// The caret shows for this long, and then hides for as long.
const BLINK_SECONDS: f32 = 0.53;
/// After this it stays on, so that a game that draws on demand can rest.
const BLINKING_SECONDS: f32 = 20.0 * BLINK_SECONDS;
/// A field is as wide as this many ems, unless the game or the layout says otherwise.
const WIDTH_IN_EMS: f32 = 10.0;

#[derive(Clone, Default)]
pub(crate) struct Field {
    editor: Editor,
    /// The text from the game and the placeholder, until the field starts. Rules may yet be added.
    initial: String,
    placeholder: Option<Text>,
    rows: u16,
    has_focus: bool,
    /// Whether it takes the keyboard. Escape ends that, and in a menu leaves it the focus.
    is_editing: bool,
    /// The x that Up and Down aim for, through lines that are too short to have it.
    column: Option<f32>,
    /// Seconds since the player last did something in it.
    idle: f32,
    /// The revision of the text that the game has been told of.
    told: u64,
    keys: Keys,
    gesture: Gesture,
    /// It has one from its start.
    view: Option<View>,
}

impl Field {
    fn is_multiline(&self) -> bool {
        self.editor.rules().multiline
    }

    fn set_editing(&mut self, cx: &mut Cx<'_>, el: El, is_editing: bool) -> Result {
        if self.is_editing == is_editing {
            return Ok(());
        }
        if is_editing {
            // The key that opened a chat box is not its first letter.
            cx.input.consume_keyboard();
            self.keys.restart_input_method(cx.input);
            cx.tree.wake(el);
        } else {
            self.stop_waiting_for_paste(cx, el)?;
            self.editor.commit_composition();
        }
        (self.is_editing, self.idle) = (is_editing, 0.0);
        self.tell(cx, el);
        self.show(cx, el)
    }

    /// Tells the game of the text, if the player has changed it.
    fn tell(&mut self, cx: &mut Cx<'_>, el: El) {
        if std::mem::replace(&mut self.told, self.editor.revision()) != self.told {
            cx.emit(el, |node| UiEvent::Edited(node, self.editor.text().into()));
            cx.cue(Cue::Type);
        }
    }

    fn submit(&mut self, cx: &mut Cx<'_>, el: El) {
        self.editor.commit_composition();
        self.tell(cx, el);
        cx.emit(el, |node| {
            UiEvent::Submitted(node, self.editor.text().into())
        });
        cx.cue(Cue::Press);
    }

    /// Brings the nodes up to date with the text and the selection, and the caret into view.
    fn show(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let Some(view) = &mut self.view else {
            return Ok(());
        };
        view.lay_out(cx, el, &self.editor)?;
        view.mark(cx, &self.editor, self.is_editing)?;
        view.reveal(cx, self.is_editing)
    }

    fn blink(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let is_on =
            self.idle % (2.0 * BLINK_SECONDS) < BLINK_SECONDS || self.idle >= BLINKING_SECONDS;
        cx.state.requests.frame |= self.idle < BLINKING_SECONDS;
        self.idle = (self.idle + cx.dt).min(BLINKING_SECONDS);
        let Some(view) = &self.view else {
            return Ok(());
        };
        if self.keys.wants_input_method(cx.input, cx.dt) {
            cx.state.requests.caret = Some(cx.to_screen(el, view.caret_in_widget()));
        }
        view.show_caret(cx, is_on && cx.input.focused())
    }
}

impl Control for Field {
    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.editor = Editor::new(self.editor.rules(), &std::mem::take(&mut self.initial));
        self.view = Some(View::new(
            cx,
            el,
            self.placeholder.take(),
            self.is_multiline(),
        )?);
        self.renew(cx, el)
    }

    fn restyle(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        match &mut self.view {
            Some(view) if view.is_styled_for(cx, el) => Ok(()),
            Some(_) => self.renew(cx, el),
            None => Ok(()),
        }
    }

    fn renew(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.view
            .iter_mut()
            .try_for_each(|view| view.restyle(cx, el))?;
        self.show(cx, el)
    }

    fn measure(&self, _: &mut Fonts, width: Option<f32>) -> Vec2 {
        let em = self.view.as_ref().map_or(Vec2::ZERO, View::em);
        let size = em * vec2(WIDTH_IN_EMS, self.rows.into());
        size.with_x(size.x.min(width.unwrap_or(f32::MAX)))
    }

    fn arrange(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.show(cx, el)
    }

    fn input(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        self.read_keys(cx, el).map(|()| false)
    }

    fn pointer(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result<bool> {
        self.follow_pointer(cx, el, pointer)
    }

    fn scroll(&mut self, cx: &mut Cx<'_>, _: El, by: Vec2, _: bool) -> Result<bool> {
        (self.view.as_mut()).map_or(Ok(false), |view| view.scroll_by(cx, by))
    }

    /// While it is being edited, only a pad gives commands. Its directions move the focus as ever.
    fn command(&mut self, cx: &mut Cx<'_>, el: El, origin: El, command: Command) -> Result<bool> {
        if command != Command::Confirm || origin != el {
            return Ok(false);
        }
        if self.is_editing {
            self.submit(cx, el);
            self.show(cx, el)?;
        }
        self.set_editing(cx, el, true).map(|()| true)
    }

    fn focus_changed(&mut self, cx: &mut Cx<'_>, el: El, has_focus: bool) -> Result {
        // A press has seen to it already.
        if std::mem::replace(&mut self.has_focus, has_focus) == has_focus {
            return Ok(());
        }
        let is_by_tab = has_focus && cx.input.events().contains(&Event::KeyDown(Key::Tab));
        if is_by_tab && !self.is_multiline() {
            self.editor.select_all();
        }
        self.keys.is_new = has_focus;
        self.set_editing(cx, el, has_focus)
    }

    fn tick(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        self.follow_drag(cx)?;
        self.follow_stray_press(cx, el)?;
        if self.is_editing && cx.tree.input.focus == Some(el) {
            self.read_later_keys(cx, el)?;
        }
        if self.is_editing {
            self.blink(cx, el)?;
        }
        let is_hovered = (cx.tree.input.hover).is_some_and(|it| cx.tree.is_within(it, el));
        if is_hovered && cx.is_usable(el) {
            cx.state.requests.pointer = Some(PointerShape::Text);
        }
        Ok(self.has_focus || is_hovered)
    }

    fn value(&self) -> Value<'_> {
        Value::Text(self.editor.text())
    }

    fn set_value(&mut self, cx: &mut Cx<'_>, el: El, value: Value<'_>) -> Result<bool> {
        let Value::Text(text) = value else {
            return Ok(false);
        };
        if self.editor.set_text(text) {
            (self.told, self.column) = (self.editor.revision(), None);
            self.show(cx, el)?;
        }
        Ok(true)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.editor, self.is_editing, self.column, self.idle));
        hasher.add(&(&self.keys, &self.gesture));
    }
}
