use stage_core::glam::Vec2;
use taffy::{LayoutInput, RequestedAxis, RunMode};

/// A widget is asked about five questions in one layout. The rest are from earlier sizes.
const MOST_ANSWERS: usize = 16;

/// What a widget has answered to its parent's questions about its size.
///
/// After a change it is asked them again. If it gives the same answers, the parent's layout still
/// holds, and the change goes no further. Questions match exactly, so a layout never depends on those
/// before it.
#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    answers: Vec<(LayoutInput, Vec2)>,
    /// An answer that the parent may rely on was dropped.
    is_incomplete: bool,
}

impl Cache {
    pub(super) fn get(&self, question: &LayoutInput) -> Option<Vec2> {
        let found = self.answers.iter().find(|(asked, _)| asked == question);
        found.map(|&(_, answer)| answer)
    }

    /// Its answers, if they are all that the parent relies on.
    pub(super) fn all(&self) -> Option<&[(LayoutInput, Vec2)]> {
        (!self.is_incomplete).then_some(&self.answers)
    }

    pub(super) fn store(&mut self, question: LayoutInput, answer: Vec2) {
        if question.run_mode == RunMode::PerformLayout {
            // The children can be in the places of only one.
            (self.answers).retain(|(asked, _)| asked.run_mode != RunMode::PerformLayout);
        }
        if self.answers.len() == MOST_ANSWERS {
            self.answers.remove(0);
            self.is_incomplete = true;
        }
        self.answers.push((question, answer));
    }

    pub(super) fn clear(&mut self) {
        self.answers.clear();
        self.is_incomplete = false;
    }

    /// Empties it. The answers go into `into`, unless they are not all that the parent relies on.
    pub(super) fn take(&mut self, into: &mut Vec<(LayoutInput, Vec2)>) {
        into.clear();
        if !self.is_incomplete {
            into.append(&mut self.answers);
        }
        self.clear();
    }
}

/// Whether two answers agree in what was asked.
pub(super) fn agree(question: &LayoutInput, a: Vec2, b: Vec2) -> bool {
    match question.axis {
        RequestedAxis::Horizontal => a.x == b.x,
        RequestedAxis::Vertical => a.y == b.y,
        RequestedAxis::Both => a == b,
    }
}
