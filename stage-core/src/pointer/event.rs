use glam::Vec2;

use crate::{NodeId, ViewId};

/// The mouse, or one finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerId {
    /// The mouse.
    Mouse,
    /// A finger, by the number that the host gave it.
    Touch(u64),
}

/// A button of a pointer. A finger has only the primary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerButton {
    /// Usually the left one.
    Primary,
    /// A click of the wheel.
    Middle,
    /// Usually the right one.
    Secondary,
}

/// Something that a pointer did, which is all that the tree knows of input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PointerSample {
    /// It is now at a point of the screen, in logical units.
    Move(PointerId, Vec2),
    /// A button went down where it is.
    Down(PointerId, PointerButton),
    /// A button went up.
    Up(PointerId, PointerButton),
    /// It left the window, or the finger was lifted. A press goes on until its `Up`.
    Leave(PointerId),
    /// It is gone, and its presses end with no click.
    Cancel(PointerId),
    /// Every pointer is cancelled, as when the window loses focus.
    CancelAll,
}

/// What a pointer did to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerEvent {
    /// The node. A parent finds its children's events with [`pointer_events_under`](crate::Stage::pointer_events_under).
    pub node: NodeId,
    /// What happened.
    pub kind: PointerEventKind,
    /// The pointer that did it.
    pub pointer: PointerId,
    /// The view that shows the node there.
    pub view: ViewId,
    /// Where the pointer is on the screen, or last was.
    pub screen: Vec2,
    /// The same point in the world of the node's layer.
    pub world: Vec2,
}

/// What a [`PointerEvent`] tells of. Each `Press` ends in one `Release` or one `Cancel`, and each
/// `Enter` in one `Leave`, unless the node is removed first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PointerEventKind {
    /// The pointer came onto the node, or the node under the pointer.
    Enter,
    /// They parted.
    Leave,
    /// A button went down on the node. Until it goes up, no other node hears of this pointer.
    Press(PointerButton),
    /// That button went up, wherever the pointer is.
    Release(PointerButton),
    /// It went up on the node that it went down on. This follows the `Release`.
    Click(PointerButton),
    /// The press ended with no release: focus was lost, or the node was hidden or disabled.
    Cancel(PointerButton),
    /// The pointer has moved four logical units from where it pressed.
    DragStart(PointerButton),
    /// It moved on by this much, in the space of the node's parent:
    /// [`move_by`](crate::NodeMut::move_by) keeps the node under it.
    Drag(PointerButton, Vec2),
    /// The drag is over. This comes before the `Release` or the `Cancel`.
    DragEnd(PointerButton),
}

/// How a node should look as a button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerState {
    /// No pointer is on it.
    #[default]
    Normal,
    /// A pointer is on it.
    Over,
    /// A pointer pressed it with the primary button, and is still on it.
    Down,
    /// It or an ancestor is not [`enabled`](crate::Place::enabled).
    Disabled,
}
