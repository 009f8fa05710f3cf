//! Lets the focus and a press pass from a widget to the one that is built in its place.

use crate::tree::{Cx, El};

/// Something that refers to a widget.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Holder {
    /// The game has heard of it already, or has not.
    Focus {
        is_told: bool,
    },
    /// The open modal with this index, which gives the focus back to it.
    Modal(usize),
    Hover,
    /// The press with this index.
    Press(usize),
}

impl Cx<'_> {
    pub(crate) fn holders(&self) -> impl Iterator<Item = (Holder, El)> {
        let input = &self.tree.input;
        let is_told = input.told_focus == input.focus || input.focus_is_told;
        let focus = input.focus.map(|el| (Holder::Focus { is_told }, el));
        let modals = input.open_modals.iter().enumerate();
        let modals = modals
            .filter_map(|(index, it)| Some((Holder::Modal(index), self.element_of(it.owner?)?)));
        let presses = input.presses.iter().enumerate();
        let presses = presses.filter_map(|(index, it)| Some((Holder::Press(index), it.control?)));
        let hover = input.hovered_control.map(|el| (Holder::Hover, el));
        focus.into_iter().chain(hover).chain(modals).chain(presses)
    }

    /// No input may have been read since [`holders`](Self::holders) gave the holder.
    pub(crate) fn hand_over(&mut self, holder: Holder, el: El) {
        let (node, role) = (self.tree[el].node, self.tree[el].spec.role);
        let input = &mut self.tree.input;
        match holder {
            // It is not scrolled to, as the player may have scrolled away.
            Holder::Focus { is_told } if role.focusable => {
                (input.focus, input.focus_is_told) = (Some(el), is_told)
            }
            Holder::Focus { .. } => input.wanted_focus = Some(el),
            Holder::Hover => input.hovered_control = role.interactive.then_some(el),
            Holder::Modal(index) => input.open_modals[index].owner = Some(node),
            Holder::Press(index) => input.presses[index].control = role.pressable.then_some(el),
        }
    }
}
