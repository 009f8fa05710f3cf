//! Labels that show a [`RichText`], and their links.

use std::ops::Range;
use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{NodeId, Rect, Stage};

use crate::label::label_of;
use crate::layout::Layout;
use crate::span::index_at;
use crate::style::Setting;
use crate::{Fonts, Label, RichText, Span, TextError, TextMetrics, TextStyle};

/// A part of a label that can be clicked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The string that the text gave it.
    pub target: String,
    /// Its bytes in the label's text.
    pub range: Range<usize>,
    /// Where it lies in the label's own space. It has several if it wraps.
    pub rects: Vec<Rect>,
}

/// What few labels have, kept apart so that the others are no larger for it.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    pub(crate) rich: Option<RichText>,
    pub(crate) links: Vec<Link>,
    pub(crate) reveal: Option<usize>,
    /// The tree's time when the mesh was written.
    pub(crate) drawn_at: f64,
}

impl Label {
    /// Its text with the spans, or `None` if it is a plain label.
    pub fn rich_text(&self) -> Option<&RichText> {
        self.extras.as_ref()?.rich.as_ref()
    }

    /// Its links in the order of the text, whether or not they are revealed.
    pub fn links(&self) -> &[Link] {
        self.extras.as_ref().map_or(&[], |extras| &extras.links)
    }

    /// The target of the link at a point of the label's own space, which
    /// [`Stage::to_local`] gives. What is not yet revealed is no link.
    pub fn link_at(&self, local: Vec2) -> Option<&str> {
        let offset = self.layout.geometry.as_ref()?.glyph_at(local)?.range.start;
        let link = &self.links()[index_at(self.links(), offset, |link| &link.range)?];
        (offset < self.revealed_text().len()).then_some(&link.target)
    }

    /// Whether something that it shows waves or shakes.
    pub fn is_animated(&self) -> bool {
        let first = self.spans().iter().find(|span| span.style.moves());
        first.is_some_and(|span| span.range.start < self.revealed_text().len())
    }

    pub(crate) fn spans(&self) -> &[Span] {
        self.rich_text().map_or(&[], RichText::spans)
    }

    /// Call it after a change to the spans or the layout.
    pub(crate) fn find_links(&mut self) {
        let Some(Extras { rich, links, .. }) = self.extras.as_deref_mut() else {
            return;
        };
        links.clear();
        for span in rich.iter().flat_map(RichText::spans) {
            match (&span.style.link, links.last_mut()) {
                (Some(target), Some(last))
                    if last.range.end == span.range.start && last.target == *target =>
                {
                    last.range.end = span.range.end;
                }
                (Some(target), _) => links.push(Link {
                    target: target.clone(),
                    range: span.range.clone(),
                    rects: Vec::new(),
                }),
                (None, _) => {}
            }
        }
        if let Some(geometry) = &self.layout.geometry {
            (links.iter_mut()).for_each(|link| link.rects = geometry.rects(link.range.clone()));
        }
    }
}

impl Fonts {
    /// As [`label_add`](Self::label_add), for text with spans. The style is that of what no span
    /// changes.
    ///
    /// The node's colour is white, and tints all of the text.
    pub fn rich_label_add(
        &mut self,
        stage: &mut Stage,
        parent: Option<NodeId>,
        pos: Vec2,
        text: &RichText,
        style: &TextStyle,
    ) -> Result<NodeId, TextError> {
        let layout = self.rich_layout(text, style.setting())?;
        self.add_node(stage, parent, pos, layout, style, Some(text))
    }

    /// Gives any label a text with spans. The same text costs only a comparison.
    ///
    /// [`set_text`](Self::set_text) makes the label plain again.
    pub fn set_rich_text(
        &mut self,
        stage: &mut Stage,
        node: NodeId,
        text: &RichText,
    ) -> Result<(), TextError> {
        let label = label_of(stage, node)?;
        if label.rich_text() == Some(text) {
            return Ok(());
        }
        let layout = self.rich_layout(text, label.style.setting())?;
        self.apply(stage, node, layout, |label| {
            label.text.clone_from(&self.text);
            label.extras.get_or_insert_default().rich = Some(text.clone());
            // Texts that differ only in their colours or links share a layout.
            label.shown.outdate();
            label.find_links();
        })
    }

    /// Measures text with spans as a label would show it.
    pub fn measure_rich(
        &mut self,
        text: &RichText,
        style: &TextStyle,
    ) -> Result<TextMetrics, TextError> {
        Ok(self.rich_layout(text, style.setting())?.metrics)
    }

    /// Leaves the plain text in `self.text`.
    pub(crate) fn rich_layout(
        &mut self,
        text: &RichText,
        setting: Setting,
    ) -> Result<Arc<Layout>, TextError> {
        self.take_text(text.plain_text())?;
        if text.is_plain() {
            return self.layout(setting);
        }
        let mut runs = std::mem::take(&mut self.runs);
        let layout = (self.find_runs(text.spans(), &setting, &mut runs))
            .and_then(|()| self.layout_runs(setting, Some(&runs)));
        self.runs = runs;
        layout
    }
}
