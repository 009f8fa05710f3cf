//! Labels of the tree, outside any interface, that follow the language.

use stage_core::{NodeId, Stage, StateHasher};
use stage_text::{Label, TextError};

use super::Message;
use crate::{UiContext, UiParts};

#[derive(Clone)]
struct LabelMessage {
    message: Message,
    /// What `UiState::message_revision` was when it was last formatted.
    revision: u64,
    /// What it came to then. If the label says anything else, the game has since set its text.
    shown: String,
}

impl LabelMessage {
    fn is_shown(&self, stage: &Stage, node: NodeId) -> bool {
        (stage.data::<Label>(node)).is_some_and(|label| label.text() == self.shown)
    }
}

/// Makes a label show a message, in whichever language is current, until it is given other text.
///
/// The same message costs only a comparison. In a game made with `stage`, use `ctx.set_message`.
pub fn set_label_message(
    ctx: &mut impl UiContext,
    label: NodeId,
    message: Message,
) -> Result<(), TextError> {
    let parts = &mut ctx.ui_parts();
    let is_current = parts.stage.data(label).is_some_and(|old: &LabelMessage| {
        old.message == message
            && old.revision == parts.state.message_revision()
            && old.is_shown(parts.stage, label)
    });
    if is_current {
        return Ok(());
    }
    show(parts, label, message)
}

/// Brings the labels that were given [messages](set_label_message) up to date with the language and
/// its files. The runtime of `stage` calls it around each tick.
pub fn refresh_label_messages(ctx: &mut impl UiContext) {
    let parts = &mut ctx.ui_parts();
    let revision = parts.state.message_revision();
    let all = parts.stage.data_iter::<LabelMessage>();
    let stale = all.filter_map(|(node, old)| (old.revision != revision).then_some(node));
    for node in stale.collect::<Vec<_>>() {
        let Some(old) = parts.stage.data_remove::<LabelMessage>(node) else {
            continue;
        };
        // A label that cannot take the new text keeps the old, and may take the next.
        if old.is_shown(parts.stage, node) && show(parts, node, old.message.clone()).is_err() {
            _ = (parts.stage).data_insert(node, LabelMessage { revision, ..old });
        }
    }
}

pub(crate) fn hash_label_messages(stage: &Stage, hasher: &mut StateHasher) {
    stage.hash_data(hasher, |label: &LabelMessage, hasher| {
        hasher.add(&label.message);
    });
}

fn show(parts: &mut UiParts<'_>, node: NodeId, message: Message) -> Result<(), TextError> {
    let languages = &parts.state.languages;
    let text = languages.format_rich(&message, &parts.state.markup);
    // A plain label keeps its colour on its node, where a game may be tweening it.
    if text.is_plain() {
        (parts.fonts).set_text(parts.stage, node, text.plain_text())?;
    } else {
        parts.fonts.set_rich_text(parts.stage, node, &text)?;
    }
    let shown = LabelMessage {
        message,
        revision: parts.state.message_revision(),
        shown: text.plain_text().into(),
    };
    parts.stage.data_insert(node, shown)?;
    Ok(())
}
