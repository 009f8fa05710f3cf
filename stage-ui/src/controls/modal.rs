use crate::{Widget, stack};

/// A dialog over a dimmed screen. Open it with [`Ui::show`](crate::Ui::show).
///
/// It takes the focus and keeps it, and no input reaches the game or the widgets under it. Going back
/// removes it, with a [`Closed`](crate::UiEvent::Closed) event, unless it is
/// [`persistent`](Widget::persistent). When it is removed or hidden, the focus returns to where it was.
///
/// ```
/// use stage_ui::{button, label, modal, panel, row};
///
/// let question = modal("quit?", panel([label("Quit?"), row([button("no", "No"), button("yes", "Yes")])]));
/// ```
pub fn modal<Id>(id: Id, content: Widget<Id>) -> Widget<Id> {
    backdrop("modal").id(id).child(content)
}

pub(super) fn backdrop<Id>(kind: &'static str) -> Widget<Id> {
    (stack([]).with_kind(kind).anchor(crate::Anchor::FILL))
        .with_role(|role| (role.modal, role.solid, role.layer) = (true, true, 1))
}
