use stage_core::PointerEventKind;
use stage_core::glam::Vec2;
use stage_input::Binding;

/// Something that the player did. A value that the game sets itself makes no event.
///
/// An event of a widget with no id carries the id of its nearest ancestor that has one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiEvent<Id> {
    /// A button, or a [pressable](crate::Widget::pressable) widget, was clicked or confirmed.
    Pressed(Id),
    /// A toggle is now on or off.
    Toggled(Id, bool),
    /// A slider has a new value.
    Slid(Id, f32),
    /// A radio group, a choice, a drop-down or tabs have the option with this index selected.
    Selected(Id, usize),
    /// A [`rebind`](crate::rebind) control has put this binding into the input's actions.
    Rebound(Id, Binding),
    /// The action or axis of this name had the binding that the player chose. It is followed by
    /// `Rebound`, or by `RebindCancelled` if the change was [refused](crate::Conflict).
    BindingConflict(Id, String),
    /// A [`rebind`](crate::rebind) control stopped listening, and changed nothing.
    RebindCancelled(Id),
    /// The player changed the text of a field to this.
    Edited(Id, String),
    /// The player pressed Enter in a field that holds this text, or Ctrl+Enter in a text area.
    Submitted(Id, String),
    /// The focus came to a widget, also because the one that had it went away.
    Focused(Id),
    /// The mouse came onto a control. With `Focused`, it tells a pane of details what to describe.
    Hovered(Id),
    /// A link in a label was followed. It carries the link's target.
    Link(Id, String),
    /// A [draggable](crate::Widget::draggable) widget was picked up.
    DragStarted(Id),
    /// It was let go on a [target](crate::Widget::drop_target). Nothing has moved: that is the game's part.
    Dropped {
        /// What was carried.
        item: Id,
        /// Where it was let go.
        target: Id,
    },
    /// It was let go anywhere else, or the player went back.
    DragCancelled(Id),
    /// The player went back from a [`modal`](crate::modal), which is now gone.
    Closed(Id),
    /// The player went back, and nothing in the interface had a use for that.
    Back,
    /// A pointer did something in a widget that [listens](crate::Widget::listens), or in its children.
    Pointer(Id, PointerEventKind),
    /// The wheel turned by this many notches over a widget that listens, and nothing inside it scrolled.
    Wheel(Id, Vec2),
}

impl<Id> UiEvent<Id> {
    /// `None` if a widget that it names has no id.
    pub(crate) fn map<New>(self, id: impl Fn(Id) -> Option<New>) -> Option<UiEvent<New>> {
        Some(match self {
            Self::Pressed(it) => UiEvent::Pressed(id(it)?),
            Self::Toggled(it, on) => UiEvent::Toggled(id(it)?, on),
            Self::Slid(it, value) => UiEvent::Slid(id(it)?, value),
            Self::Selected(it, index) => UiEvent::Selected(id(it)?, index),
            Self::Rebound(it, binding) => UiEvent::Rebound(id(it)?, binding),
            Self::BindingConflict(it, name) => UiEvent::BindingConflict(id(it)?, name),
            Self::RebindCancelled(it) => UiEvent::RebindCancelled(id(it)?),
            Self::Edited(it, text) => UiEvent::Edited(id(it)?, text),
            Self::Submitted(it, text) => UiEvent::Submitted(id(it)?, text),
            Self::Focused(it) => UiEvent::Focused(id(it)?),
            Self::Hovered(it) => UiEvent::Hovered(id(it)?),
            Self::Link(it, target) => UiEvent::Link(id(it)?, target),
            Self::DragStarted(it) => UiEvent::DragStarted(id(it)?),
            Self::Dropped { item, target } => UiEvent::Dropped {
                item: id(item)?,
                target: id(target)?,
            },
            Self::DragCancelled(it) => UiEvent::DragCancelled(id(it)?),
            Self::Closed(it) => UiEvent::Closed(id(it)?),
            Self::Back => UiEvent::Back,
            Self::Pointer(it, kind) => UiEvent::Pointer(id(it)?, kind),
            Self::Wheel(it, notches) => UiEvent::Wheel(id(it)?, notches),
        })
    }
}
