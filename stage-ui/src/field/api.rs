//! How a game makes fields, and reads and sets their selection.

use std::any::Any;
use std::ops::{Bound, Range, RangeBounds};

use super::Field;
use super::editor::Editor;
use super::rules::Rules;
use super::selection::Selection;
use crate::tree::Control;
use crate::{Result, Text, Ui, UiContext, UiError, Widget, WidgetId, WidgetRef};

/// A field of one line that holds `text` at first.
///
/// Each change by the player is an [`Edited`](crate::UiEvent::Edited) event, and Enter is a
/// [`Submitted`](crate::UiEvent::Submitted). While it is being edited, the game sees no keys.
///
/// ```
/// use stage_core::glam::vec2;
/// use stage_input::{Event, Key};
/// use stage_ui::{Standalone, Ui, UiEvent, text_field};
///
/// let ctx = &mut Standalone::new(vec2(640.0, 360.0));
/// let code = text_field("code", "").placeholder("Door code").max_length(4).filter(|c| c.is_ascii_digit());
/// let mut ui = Ui::new(ctx, code)?;
///
/// "12-34-56".chars().for_each(|c| ctx.input.push(Event::Text(c)));
/// ctx.input.push(Event::KeyDown(Key::Enter));
/// ctx.input.begin_tick();
/// assert!(ui.update(ctx)?.contains(&UiEvent::Submitted("code", "1234".into())));
/// # Ok::<(), stage_ui::UiError>(())
/// ```
pub fn text_field<Id>(id: Id, text: impl Into<String>) -> Widget<Id> {
    field(id, text.into(), 1, false)
}

/// A field of many lines, which wrap and scroll. It is as high as `rows` of them, unless it is given a height.
///
/// It is as a [`text_field`], but that Enter starts a line, and Ctrl+Enter submits.
pub fn text_area<Id>(id: Id, text: impl Into<String>, rows: u16) -> Widget<Id> {
    field(id, text.into(), rows.max(1), true)
}

fn field<Id>(id: Id, initial: String, rows: u16, multiline: bool) -> Widget<Id> {
    let editor = Editor::new(
        Rules {
            multiline,
            ..Rules::default()
        },
        "",
    );
    (Widget::new("field").id(id).focusable())
        .with_role(|role| role.edits = true)
        .with_style(|style| style.shrinks.x = true)
        .with_control(Field {
            editor,
            initial,
            rows,
            ..Field::default()
        })
}

/// For a [`text_field`] or a [`text_area`]. On any other widget, these make adding it an error.
impl<Id> Widget<Id> {
    /// Shows this text, dimmed, while the field is empty.
    pub fn placeholder(self, text: impl Into<Text>) -> Self {
        self.with_field(|field| field.placeholder = Some(text.into()))
    }

    /// Keeps the field to this many graphemes. Those are what a player counts as characters: a letter
    /// with its accents is one, and so is an emoji. Of a longer paste, the start goes in.
    pub fn max_length(self, graphemes: usize) -> Self {
        self.with_rules(|rules| rules.max_length = Some(graphemes))
    }

    /// Lets in only the characters for which `allows` is true, however they arrive. In a text area it is
    /// asked about `'\n'` too. It can be a closure that captures nothing.
    pub fn filter(self, allows: fn(char) -> bool) -> Self {
        self.with_rules(|rules| rules.filter = Some(allows))
    }

    fn with_rules(self, change: impl FnOnce(&mut Rules)) -> Self {
        self.with_field(|field| {
            let mut rules = field.editor.rules();
            change(&mut rules);
            field.editor = Editor::new(rules, "");
        })
    }

    fn with_field(mut self, change: impl FnOnce(&mut Field)) -> Self {
        let control = self.control.as_deref_mut();
        match control.and_then(|it| (it as &mut dyn Any).downcast_mut()) {
            Some(field) => change(field),
            None => self.control = Some(Box::new(NotAField(self.spec.kind))),
        }
        self
    }
}

/// Takes the place of the control of a widget of this kind, to refuse it.
#[derive(Clone)]
struct NotAField(&'static str);

impl Control for NotAField {
    fn check(&self) -> Result {
        Err(UiError::WrongKind {
            id: format!("of the class {:?}", self.0),
            needed: "a text field, so it can have no placeholder, length limit or filter",
        })
    }
}

/// Text fields.
impl<Id: WidgetId> Ui<Id> {
    /// Selects these bytes of a field's text, with the caret at their end. `..` is all of it, and an
    /// empty range only moves the caret. An offset inside a grapheme, or past the end, moves back.
    pub fn select_text(
        &mut self,
        ctx: &mut impl UiContext,
        id: Id,
        bytes: impl RangeBounds<usize>,
    ) -> Result {
        let start = match bytes.start_bound() {
            Bound::Included(&at) => at,
            Bound::Excluded(&at) => at.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match bytes.end_bound() {
            Bound::Included(&at) => at.saturating_add(1),
            Bound::Excluded(&at) => at,
            Bound::Unbounded => usize::MAX,
        };
        self.in_first(ctx, id, "a text field", |field: &mut Field, cx, el| {
            field.editor.select(Selection::spanning(start, end));
            field.column = None;
            field.show(cx, el)
        })
    }
}

/// Text fields.
impl WidgetRef<'_> {
    /// The bytes of a field's text that are selected. With none, it is the empty range at the caret.
    pub fn selection(self) -> Option<Range<usize>> {
        Some(self.control_as::<Field>()?.editor.selection().range())
    }

    /// Whether it is a field that takes the keyboard now.
    pub fn is_editing(self) -> bool {
        self.control_as::<Field>().is_some_and(|it| it.is_editing)
    }
}
