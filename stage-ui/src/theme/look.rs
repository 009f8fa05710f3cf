use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, Content, NodeId, Rect, Stage};
use stage_paint::{Cap, Join, NineSlice, Shape, StagePaint};

use crate::error::check_length;
use crate::{NonExhaustive, Result};

/// The background of a widget in one state, and the colour of the text on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// The colour of its figure. It is clear by default.
    pub fill: Color,
    /// The colour of the line round a box, which lies inside the widget.
    pub border: Color,
    /// The width of that line, or of an arrow's.
    pub border_width: f32,
    /// The radius of a box's corners.
    pub radius: f32,
    /// What is drawn in those colours.
    pub figure: Figure,
    /// A picture, which takes the place of the figure.
    pub image: Option<NineSlice>,
    /// The colour of text in the widget and its children.
    pub text: Option<Color>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// What a [`Look`] with no image draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A box over the whole widget.
    #[default]
    Box,
    /// An arrow against the direction of reading. An image in its place is mirrored with the layout too.
    Previous,
    /// An arrow along the direction of reading, mirrored alike.
    Next,
    /// An arrow that points down.
    Down,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            fill: Color::CLEAR,
            border: Color::CLEAR,
            border_width: 0.0,
            radius: 0.0,
            figure: Figure::Box,
            image: None,
            text: None,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl Look {
    pub(super) fn check(&self) -> Result {
        check_length("the width of a border", self.border_width)?;
        check_length("a radius", self.radius)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.image.is_none() && self.fill.a <= 0.0 && !self.has_border()
    }

    pub(crate) fn mirrors(&self) -> bool {
        matches!(self.figure, Figure::Previous | Figure::Next)
    }

    fn has_border(&self) -> bool {
        self.border.a > 0.0 && self.border_width > 0.0
    }

    /// Makes it the content of a node of this size.
    pub(crate) fn paint(&self, stage: &mut Stage, node: NodeId, size: Vec2) -> Result {
        if self.is_blank() || size.min_element() <= 0.0 {
            stage.paint_forget(node);
            stage.node_mut(node)?.set_content(Content::Nothing);
            return Ok(());
        }
        if let Some(image) = &self.image {
            return Ok(stage.nine_slice_set(node, image.clone())?);
        }
        let tip = match self.figure {
            Figure::Box => return Ok(stage.shape_set(node, self.shape_of_box(size))?),
            Figure::Previous => Vec2::NEG_X,
            Figure::Next => Vec2::X,
            Figure::Down => Vec2::Y,
        };
        let points = [vec2(-0.5, -1.0), vec2(0.5, 0.0), vec2(-0.5, 1.0)]
            .map(|point| size / 2.0 + tip.rotate(point) * size.min_element() / 4.0);
        let arrow = Shape::polyline(&points).stroke(self.border_width.max(1.0), self.fill);
        Ok(stage.shape_set(node, arrow.cap(Cap::Round).join(Join::Round))?)
    }

    fn shape_of_box(&self, size: Vec2) -> Shape<'static> {
        let shape = Shape::rounded_rect(Rect::from_size(size), self.radius).fill(self.fill);
        // Square corners need no smoothing, which would only tint the pixels beside pixel art.
        let shape = if self.radius == 0.0 {
            shape.crisp()
        } else {
            shape
        };
        match self.has_border() {
            // The stroke of a rounded rectangle lies inside it.
            true => shape.stroke(self.border_width, self.border),
            false => shape,
        }
    }
}
