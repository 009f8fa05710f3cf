use stage_core::NodeId;
use stage_core::glam::Vec2;
use stage_text::TextStyle;
use stage_ui::Message;

use crate::{Context, Result};

/// Labels in the player's language.
impl Context {
    /// Adds a label that shows a message, and changes when the language or its files do.
    #[track_caller]
    pub fn message_label_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        message: Message,
        style: &TextStyle,
    ) -> Result<NodeId> {
        let label = self.label_add(parent, pos, "", style)?;
        let shown = self.set_message(label, message);
        if shown.is_err() {
            self.stage.node_remove(label)?;
        }
        shown.map(|()| label)
    }

    /// Makes any label show a message, until [`set_text`](Self::set_text) gives it other text. The
    /// same message costs only a comparison.
    #[track_caller]
    pub fn set_message(&mut self, label: NodeId, message: Message) -> Result {
        Ok(stage_ui::set_label_message(self, label, message)?)
    }
}
