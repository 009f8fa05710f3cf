use std::fmt::{self, Display};
use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{Color, Content, LiveContent, NodeId, NodeMut, Place, Stage, StateHasher};

use crate::error::keep_first;
use crate::layout::Layout;
use crate::prepare::Shown;
use crate::rich_label::Extras;
use crate::{Fonts, RichText, TextDirection, TextError, TextMetrics, TextStyle};

/// What makes a node a label. Read it with `stage.data::<Label>(node)`.
///
/// It is removed with its node and cloned with its tree.
pub struct Label {
    pub(crate) text: String,
    pub(crate) style: TextStyle,
    pub(crate) layout: Arc<Layout>,
    /// The edition of the fonts that made the layout.
    pub(crate) edition: u32,
    /// The game has coloured its node, which then colours its text even beside colour glyphs.
    follows_node: bool,
    pub(crate) shown: Shown,
    pub(crate) extras: Option<Box<Extras>>,
}

stage_core::clone_by_field!(Label {
    text,
    style,
    layout,
    edition,
    follows_node,
    shown,
    extras
});

impl Label {
    /// What it says, without any spans.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The style that it was last given.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }

    /// Its measurements.
    pub fn metrics(&self) -> TextMetrics {
        self.layout.metrics
    }

    pub(crate) fn origin(&self) -> Vec2 {
        self.layout.origin(self.style.anchor)
    }

    /// The colour of its text in its mesh, if it has others that the node's must not tint.
    pub(crate) fn mesh_color(&self) -> Option<Color> {
        let is_decorated = self.style.outline.is_some() || self.style.shadow.is_some();
        let has_colors = self.layout.has_colors && !self.follows_node;
        let has_others = is_decorated || has_colors || self.rich_text().is_some();
        has_others.then_some(self.style.color)
    }

    fn node_color(&self) -> Color {
        self.mesh_color().map_or(self.style.color, |_| Color::WHITE)
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Label").field(&self.text).finish()
    }
}

/// Adds what each label of a tree says, its style and its reveal to a state hash. For text that
/// waves or shakes, it adds the tree's time too.
pub fn hash_labels(stage: &Stage, hasher: &mut StateHasher) {
    stage.hash_data(hasher, |label: &Label, hasher| {
        let TextStyle {
            font,
            size,
            // Its node or its mesh has this.
            color: _,
            align,
            wrap,
            line_height,
            smooth,
            anchor,
            direction,
            outline,
            shadow,
            _non_exhaustive,
        } = &label.style;
        hasher.add(&(&label.text, font.map(|font| font.index), size, *align as u8));
        hasher.add(&(wrap, line_height, smooth, anchor));
        // A count of `usize::MAX` must hash alike in a page, where that is a smaller number.
        let reveal = (label.reveal()).map(|count| count.min(Fonts::MAX_TEXT_BYTES));
        let color = label.mesh_color();
        // A label that uses none of these has the hash that older recordings hold.
        if color.is_some() || reveal.is_some() || *direction != TextDirection::Auto {
            hasher.add(&(
                color,
                reveal,
                *direction as u8,
                outline,
                shadow,
                label.spans(),
            ));
            hasher.add(&label.is_animated().then(|| stage.time()));
        }
    });
}

impl Fonts {
    /// Adds a node that shows text, with the style's anchor on `pos`.
    ///
    /// The label sets the node's size, origin and content. Move, turn, scale, tint and fade it as
    /// any other node.
    pub fn label_add(
        &mut self,
        stage: &mut Stage,
        parent: Option<NodeId>,
        pos: Vec2,
        text: impl Display,
        style: &TextStyle,
    ) -> Result<NodeId, TextError> {
        self.take_text(text)?;
        let layout = self.layout(style.setting())?;
        self.add_node(stage, parent, pos, layout, style, None)
    }

    /// Adds a label that says `self.text`.
    pub(crate) fn add_node(
        &self,
        stage: &mut Stage,
        parent: Option<NodeId>,
        pos: Vec2,
        layout: Arc<Layout>,
        style: &TextStyle,
        rich: Option<&RichText>,
    ) -> Result<NodeId, TextError> {
        style.check()?;
        let mut label = Label {
            layout,
            text: self.text.clone(),
            style: style.clone(),
            edition: self.edition,
            follows_node: false,
            shown: Shown::default(),
            extras: rich.map(|rich| {
                Box::new(Extras {
                    rich: Some(rich.clone()),
                    ..Extras::default()
                })
            }),
        };
        label.find_links();
        let place = Place {
            pos,
            origin: label.origin(),
            size: label.layout.metrics.size,
            color: label.node_color(),
            content: Content::Nothing,
            pickable: false,
            ..Place::default()
        };
        let node = stage.node_add(parent, place)?;
        stage.data_insert(node, label)?;
        stage.data_insert(node, LiveContent::Lasting("a label"))?;
        Ok(node)
    }

    /// Changes what a label says. The same text costs only a comparison, so call it every tick.
    ///
    /// A rich label becomes plain.
    pub fn set_text(
        &mut self,
        stage: &mut Stage,
        node: NodeId,
        text: impl Display,
    ) -> Result<(), TextError> {
        let label = label_of(stage, node)?;
        self.take_text(text)?;
        if label.text == self.text && label.rich_text().is_none() {
            return Ok(());
        }
        let layout = self.layout(label.style.setting())?;
        self.apply(stage, node, layout, |label| {
            label.text.clone_from(&self.text);
            label.extras.iter_mut().for_each(|it| it.rich = None);
        })
    }

    /// Changes how a label looks. A new colour, anchor, outline or shadow needs no layout.
    pub fn set_style(
        &mut self,
        stage: &mut Stage,
        node: NodeId,
        style: &TextStyle,
    ) -> Result<(), TextError> {
        let label = label_of(stage, node)?;
        style.check()?;
        let layout = if label.style.setting() == style.setting() && label.edition == self.edition {
            label.layout.clone()
        } else if let Some(rich) = label.rich_text() {
            self.rich_layout(rich, style.setting())?
        } else {
            self.text.clone_from(&label.text);
            self.layout(style.setting())?
        };
        self.apply(stage, node, layout, |label| {
            if (&label.style.outline, &label.style.shadow) != (&style.outline, &style.shadow) {
                label.shown.outdate();
            }
            label.style = style.clone();
        })
    }

    /// Lays out again the labels of a tree from before a [font was replaced](Self::font_replace).
    ///
    /// [`prepare`](Self::prepare) does this too, but only for a frame that is drawn. Call this
    /// before each tick, and the sizes that a game sees never depend on its frames. It changes every
    /// label that it can, and returns the first error.
    pub fn refresh_labels(&mut self, stage: &mut Stage) -> Result<(), TextError> {
        let mut result = Ok(());
        stage.data_each_changed::<Label>("layout", self.edition.into(), |stage, node| {
            self.labels_reviewed += 1;
            let is_stale = label_of(stage, node).is_ok_and(|label| label.edition != self.edition);
            let renewed = is_stale.then(|| self.renew(stage, node));
            let error = renewed.and_then(Result::err);
            error.map(|error| keep_first(&mut result, error)).is_some()
        });
        result
    }

    /// Edits a label and gives it a layout, and gives its node what changed with them.
    pub(crate) fn apply(
        &self,
        stage: &mut Stage,
        node: NodeId,
        layout: Arc<Layout>,
        edit: impl FnOnce(&mut Label),
    ) -> Result<(), TextError> {
        let tint = stage.node(node)?.color();
        let label = label_mut(stage, node)?;
        let relaid = !Arc::ptr_eq(&label.layout, &layout);
        let (old_origin, old_color) = (label.origin(), label.node_color());
        let (old_mesh_color, old_style_color) = (label.mesh_color(), label.style.color);
        (label.layout, label.edition) = (layout, self.edition);
        edit(label);
        // Only a new colour of the style replaces one that the game gave the node.
        let keeps_tint = tint != old_color && label.style.color == old_style_color;
        label.follows_node = keeps_tint && old_mesh_color.is_none();
        if relaid || label.mesh_color() != old_mesh_color {
            label.shown.outdate();
        }
        if relaid {
            label.find_links();
        }
        let (size, origin, color) = (
            label.layout.metrics.size,
            label.origin(),
            label.node_color(),
        );

        let mut node = stage.node_mut(node)?;
        if color != old_color && !keeps_tint {
            node.set_color(color);
        }
        node.set_size(size);
        if origin != old_origin {
            reanchor(&mut node, origin);
        }
        Ok(())
    }

    /// Lays out again a label from before a font was replaced, or from other fonts.
    pub(crate) fn renew(&mut self, stage: &mut Stage, node: NodeId) -> Result<(), TextError> {
        let style = label_of(stage, node)?.style.clone();
        self.set_style(stage, node, &style)
    }
}

/// The glyphs change at once, so an origin that glided would make centred text wobble.
fn reanchor(node: &mut NodeMut<'_>, origin: Vec2) {
    node.set_origin(origin).snap();
}

pub(crate) fn label_of(stage: &Stage, node: NodeId) -> Result<&Label, TextError> {
    stage.node(node)?;
    stage.data(node).ok_or(TextError::NotALabel(node))
}

/// The next frame reviews the label, so use `label_of` to read it.
pub(crate) fn label_mut(stage: &mut Stage, node: NodeId) -> Result<&mut Label, TextError> {
    stage.node(node)?;
    stage.data_mut(node).ok_or(TextError::NotALabel(node))
}
