//! A widget's style in taffy's terms, made as it is asked for: taffy's own `Style` cannot be sent
//! between threads, and so cannot be kept in a tree.

use taffy::prelude::{auto, fr, length, max_content, percent, span};
use taffy::{
    AlignContent, AlignItems, CoreStyle, Dimension, FlexDirection, FlexWrap, FlexboxContainerStyle,
    FlexboxItemStyle, GridItemStyle, GridPlacement, LengthPercentage, LengthPercentageAuto, Line,
    Overflow, Point, Position, Rect, Size,
};

use crate::tree::{El, Element, Tree};
use crate::widget::style::{Float, Flow};
use crate::{Align, Edges, Length, Track};

#[derive(Clone, Copy)]
pub(super) struct Styled<'a> {
    tree: &'a Tree,
    element: &'a Element,
}

impl<'a> Styled<'a> {
    pub(super) fn new(tree: &'a Tree, el: El) -> Self {
        let element = &tree[el];
        Self { tree, element }
    }

    /// The axis of the row or column that it lies in.
    fn main_axis(self) -> usize {
        let flow = self.element.parent.map(|it| &self.tree[it].spec.style.flow);
        usize::from(flow != Some(&Flow::Row))
    }

    pub(super) fn of_grid(self, tracks: &[Track]) -> taffy::Style {
        let style = &self.element.spec.style;
        let columns = tracks.iter().map(|track| match *track {
            Track::Auto => max_content(),
            Track::Units(units) => length(units),
            Track::Share(shares) => fr(shares),
        });
        taffy::Style {
            size: self.size(),
            min_size: self.min_size(),
            max_size: self.max_size(),
            padding: self.padding(),
            margin: self.margin(),
            gap: self.gap(),
            align_items: self.align_items(),
            justify_items: across(style.justify.unwrap_or(Align::Fill)),
            align_content: AlignContent::START,
            grid_template_columns: columns.collect(),
            grid_auto_rows: vec![max_content()],
            ..taffy::Style::default()
        }
    }
}

fn both<T>(each: impl Fn(usize) -> T) -> Size<T> {
    let (width, height) = (each(0), each(1));
    Size { width, height }
}

fn sides<T>(edges: Edges, each: impl Fn(f32) -> T) -> Rect<T> {
    Rect {
        left: each(edges.start),
        right: each(edges.end),
        top: each(edges.top),
        bottom: each(edges.bottom),
    }
}

fn limit(own: Length, otherwise: LengthPercentageAuto) -> LengthPercentageAuto {
    match own {
        Length::Auto => otherwise,
        Length::Units(units) => length(units),
        Length::Percent(part) => percent(part / 100.0),
    }
}

fn across(align: Align) -> AlignItems {
    match align {
        Align::Start => AlignItems::START,
        Align::Center => AlignItems::CENTER,
        Align::End => AlignItems::END,
        Align::Fill => AlignItems::STRETCH,
    }
}

impl CoreStyle for Styled<'_> {
    type CustomIdent = String;

    fn size(&self) -> Size<Dimension> {
        both(|axis| limit(self.element.spec.style.size[axis], auto()).into())
    }

    /// It is never automatic, which saves measuring each widget at its narrowest.
    fn min_size(&self) -> Size<LengthPercentageAuto> {
        let Element { spec, class, .. } = self.element;
        both(|axis| {
            let of_class = match (spec.style.size[axis], spec.style.float) {
                (Length::Units(_), _) => 0.0,
                (_, Some(Float::Within { fill, .. })) if fill.test(axis) => 0.0,
                _ => class.min_size[axis],
            };
            limit(spec.style.min_size[axis], length(of_class))
        })
    }

    fn max_size(&self) -> Size<LengthPercentageAuto> {
        let Element { spec, place, .. } = self.element;
        both(|axis| {
            // Flexbox shrinks only along its own axis.
            let is_capped = place.shrinks.test(axis) && axis != self.main_axis();
            let cap = if is_capped { percent(1.0) } else { auto() };
            limit(spec.style.max_size[axis], cap)
        })
    }

    fn margin(&self) -> Rect<LengthPercentageAuto> {
        let style = &self.element.spec.style;
        let margin = style.margin.filter(|_| style.float.is_none());
        sides(margin.unwrap_or_default(), length)
    }

    fn padding(&self) -> Rect<LengthPercentage> {
        sides(self.element.padding(), length)
    }

    // The rest are taffy's defaults. Its own versions build and drop a whole `Style` for each.

    fn overflow(&self) -> Point<Overflow> {
        let (x, y) = (Overflow::Visible, Overflow::Visible);
        Point { x, y }
    }

    fn position(&self) -> Position {
        Position::Static
    }

    fn aspect_ratio(&self) -> Option<f32> {
        None
    }

    fn border(&self) -> Rect<LengthPercentage> {
        Rect::zero()
    }
}

impl FlexboxContainerStyle for Styled<'_> {
    fn flex_direction(&self) -> FlexDirection {
        match self.element.spec.style.flow {
            Flow::Row => FlexDirection::Row,
            _ => FlexDirection::Column,
        }
    }

    fn flex_wrap(&self) -> FlexWrap {
        match self.element.spec.style.wraps {
            true => FlexWrap::Wrap,
            false => FlexWrap::NoWrap,
        }
    }

    fn gap(&self) -> Size<LengthPercentage> {
        length(self.element.gap())
    }

    fn align_content(&self) -> AlignContent {
        AlignContent::START
    }

    fn align_items(&self) -> AlignItems {
        across(self.element.spec.style.align.unwrap_or(Align::Fill))
    }

    fn justify_content(&self) -> AlignContent {
        match self.element.spec.style.justify.unwrap_or(Align::Start) {
            Align::Start => AlignContent::START,
            Align::Center => AlignContent::CENTER,
            Align::End => AlignContent::END,
            Align::Fill => AlignContent::SPACE_BETWEEN,
        }
    }
}

impl FlexboxItemStyle for Styled<'_> {
    fn flex_basis(&self) -> Dimension {
        auto()
    }

    fn flex_grow(&self) -> f32 {
        self.element.spec.style.grow
    }

    fn flex_shrink(&self) -> f32 {
        // Text in a side bar can wrap, but a width that the game chose should hold.
        let axis = self.main_axis();
        let is_fixed = axis == 0 && self.element.spec.style.size[0] != Length::Auto;
        (self.element.place.shrinks.test(axis) && !is_fixed).into()
    }

    fn align_self(&self) -> Option<AlignItems> {
        self.element.spec.style.align_self.map(across)
    }
}

impl GridItemStyle for Styled<'_> {
    fn grid_column(&self) -> Line<GridPlacement> {
        span(self.element.spec.style.span.max(1))
    }

    fn align_self(&self) -> Option<AlignItems> {
        FlexboxItemStyle::align_self(self)
    }
}
