use std::fmt::Display;

use stage_core::glam::Vec2;
use stage_core::{NodeId, NodeMut};
use stage_scene::Pool;
use stage_text::{TextError, TextStyle};

use crate::{Context, Result};

/// Text.
impl Context {
    /// Adds a node that shows text, with the style's anchor at `pos`.
    #[track_caller]
    pub fn label_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        text: impl Display,
        style: &TextStyle,
    ) -> Result<NodeId> {
        Ok(self
            .fonts
            .label_add(&mut self.stage, parent, pos, text, style)?)
    }

    /// Changes a label's text. The same text costs nothing, so this can be called on every tick.
    #[track_caller]
    pub fn set_text(&mut self, label: NodeId, text: impl Display) -> Result {
        Ok(self.fonts.set_text(&mut self.stage, label, text)?)
    }
}

/// Whether the atlas overflows depends on the player's display, so that never ends a run. The text
/// is drawn as well as it can be, and the next frames make room.
pub(crate) fn despite_full_atlas(drawn: Result<(), TextError>) -> Result {
    match drawn {
        Err(TextError::AtlasFull { .. }) => Ok(()),
        drawn => Ok(drawn?),
    }
}

/// A [`Pool`] of labels in one style, for names and numbers that come and go.
#[derive(Clone, Debug)]
pub struct LabelPool {
    pool: Pool,
    parent: Option<NodeId>,
    style: TextStyle,
}

impl LabelPool {
    /// Its labels will have this style, under `parent`.
    pub fn new(parent: Option<NodeId>, style: TextStyle) -> Self {
        Self {
            pool: Pool::new(),
            parent,
            style,
        }
    }

    /// The label for `key`, showing `text`. It may have served another, so set every field that
    /// varies.
    #[track_caller]
    pub fn label<'a>(
        &mut self,
        ctx: &'a mut Context,
        key: u64,
        text: impl Display,
    ) -> Result<NodeMut<'a>> {
        let make = |stage: &mut _| {
            ctx.fonts
                .label_add(stage, self.parent, Vec2::ZERO, &text, &self.style)
        };
        let node = self.pool.node(&mut ctx.stage, key, make)?;
        ctx.set_text(node, text)?;
        Ok(ctx.stage.node_mut(node)?)
    }

    /// As [`Pool::sweep`].
    pub fn sweep(&mut self, ctx: &mut Context) {
        self.pool.sweep(&mut ctx.stage);
    }
}
