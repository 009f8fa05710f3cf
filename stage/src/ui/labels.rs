use std::fmt::Display;

use stage_core::glam::Vec2;
use stage_core::{NodeId, NodeMut};
use stage_scene::Pool;
use stage_text::{Label, RichText, TextError, TextStyle};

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

    /// Adds a node that shows text with spans, images or links.
    #[track_caller]
    pub fn rich_label_add(
        &mut self,
        parent: Option<NodeId>,
        pos: Vec2,
        text: &RichText,
        style: &TextStyle,
    ) -> Result<NodeId> {
        Ok((self.fonts).rich_label_add(&mut self.stage, parent, pos, text, style)?)
    }

    /// Gives any label a text with spans. The same text costs only a comparison.
    #[track_caller]
    pub fn set_rich_text(&mut self, label: NodeId, text: &RichText) -> Result {
        Ok(self.fonts.set_rich_text(&mut self.stage, label, text)?)
    }

    /// Shows only a label's first `count` characters, as
    /// [`Fonts::set_reveal`](stage_text::Fonts::set_reveal) does. Returns whether that is all.
    #[track_caller]
    pub fn set_reveal(&mut self, label: NodeId, count: Option<usize>) -> Result<bool> {
        self.fonts.set_reveal(&mut self.stage, label, count)?;
        let label = self.stage.data::<Label>(label);
        Ok(label.is_some_and(Label::is_revealed))
    }

    /// The target of a label's link at a point of the world, such as the pointer's.
    pub fn link_at(&self, label: NodeId, world: Vec2) -> Option<&str> {
        let local = self.stage.to_local(label, world).ok()?;
        self.stage.data::<Label>(label)?.link_at(local)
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
