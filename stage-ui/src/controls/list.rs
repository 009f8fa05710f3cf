//! Lists and grids that build only the items that show.

use std::ops::Range;

use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, StateHasher};

use super::scroll::{Scroll, around};
use crate::error::{check_index, require};
use crate::tree::{Control, Cx, El, Tree};
use crate::widget::style::{Float, Flow};
use crate::{Length, Result, Widget};

/// A list asks for all its height up to this, and so takes what room there is.
const TALLEST: f64 = 8_192.0;
/// However large the list and small its items, no more than this many are built.
const MOST_BUILT: usize = 10_000;

/// A scrolling column of `count` items of one height, which builds only those that show.
///
/// Call [`Ui::fill`](crate::Ui::fill) on each tick to describe the items that it lacks.
///
/// ```
/// # use stage_ui::{Standalone, Ui, button, list};
/// # let ctx = &mut Standalone::new(stage_core::glam::vec2(640.0, 360.0));
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
/// enum Id { Saves, Save(usize) }
///
/// let mut ui = Ui::new(ctx, list(Id::Saves, 100_000, 32.0).width(200.0))?;
/// ui.fill(ctx, Id::Saves, |index| button(Id::Save(index), format!("Save {index}")))?;
/// assert!(ctx.stage.node_count() < 100);
/// # Ok::<(), stage_ui::UiError>(())
/// ```
pub fn list<Id>(id: Id, count: usize, item_height: f32) -> Widget<Id> {
    of_cells(id, count, None, item_height)
}

/// As [`list`], with as many items of this size side by side as fit its width.
pub fn grid_list<Id>(id: Id, count: usize, item_size: Vec2) -> Widget<Id> {
    of_cells(id, count, Some(item_size.x), item_size.y)
}

fn of_cells<Id>(id: Id, count: usize, width: Option<f32>, height: f32) -> Widget<Id> {
    let list = List {
        count,
        width,
        height,
        columns: 1,
        ..List::default()
    };
    let content = Widget::new("list").min_width(width.map_or(Length::Auto, Length::Units));
    around(1, content.with_control(list)).id(id)
}

/// The control of the scroll's content. Its children are cells, in the order of their indices.
#[derive(Clone, Default)]
pub(crate) struct List {
    count: usize,
    /// `None` fills the list's width.
    width: Option<f32>,
    height: f32,
    columns: usize,
    offset: f64,
    /// What shows, and a row more at each end for the focus to move to.
    wanted: Range<usize>,
    built: Range<usize>,
    /// The game's items have changed, so every cell is to be built anew.
    is_stale: bool,
    /// The item that takes the focus once it is built.
    pub(crate) to_focus: Option<usize>,
}

/// Holds the item with this index.
#[derive(Clone)]
struct Cell(usize);

impl Control for Cell {}

impl List {
    pub(crate) fn is_filled(&self) -> bool {
        self.wanted == self.built && !self.is_stale && self.to_focus.is_none()
    }

    /// A hidden list is not laid out, so this must itself drop the indices that are gone.
    pub(crate) fn reset(&mut self, count: usize) {
        (self.count, self.is_stale) = (count, true);
        self.wanted = self.wanted.start.min(count)..self.wanted.end.min(count);
    }

    fn stride(&self, tree: &Tree, el: El) -> f64 {
        f64::from(self.height + tree[el].gap())
    }

    /// Where an item's row starts, and its height.
    pub(crate) fn span_of(&self, tree: &Tree, el: El, index: usize) -> Result<(f64, f32)> {
        check_index(index, self.count)?;
        Ok((
            (index / self.columns) as f64 * self.stride(tree, el),
            self.height,
        ))
    }

    /// Counts the columns that fit, and returns the height of all the rows.
    pub(super) fn fit(&mut self, cx: &mut Cx<'_>, el: El) -> Result<f64> {
        let (room, gap) = (cx.tree[el].size().x, cx.tree[el].gap());
        self.columns = (self.width)
            .map_or(1, |width| ((room + gap) / (width + gap)) as usize)
            .max(1);
        let rows = self.count.div_ceil(self.columns) as f64;
        let length = (rows * self.stride(cx.tree, el) - f64::from(gap)).max(0.0);
        cx.tree
            .set_length(el, 1, Length::Units(length.min(TALLEST) as f32));
        Ok(length)
    }

    /// Cells are placed from the viewport's edge, where floats are exact however far it has scrolled.
    pub(super) fn scroll_to(&mut self, cx: &mut Cx<'_>, el: El, offset: f64, page: f32) -> Result {
        let stride = self.stride(cx.tree, el);
        let first = ((offset / stride) as usize).saturating_sub(1);
        let end = (((offset + f64::from(page)) / stride) as usize).saturating_add(2);
        let [first, end] = [first, end].map(|row| row.saturating_mul(self.columns).min(self.count));
        (self.offset, self.wanted) = (
            offset.round(),
            first..end.min(first.saturating_add(MOST_BUILT)),
        );
        for child in 0..cx.tree[el].children.len() {
            let cell = cx.tree.child(el, child)?;
            if let Some(index) = index_of(cx.tree, cell) {
                let rect = self.rect_of(cx.tree, el, index);
                cx.tree.set_float(cell, Float::At(rect));
            }
        }
        Ok(())
    }

    fn rect_of(&self, tree: &Tree, el: El, index: usize) -> Rect {
        let width = self.width.unwrap_or(tree[el].size().x);
        let x = (index % self.columns) as f32 * (width + tree[el].gap());
        let y = (index / self.columns) as f64 * self.stride(tree, el) - self.offset;
        Rect::from_pos_size(vec2(x, y.clamp(-1e6, 1e6) as f32), vec2(width, self.height))
    }

    /// Removes the cells that are not needed, and returns those whose items must be built, by index.
    pub(crate) fn prepare_cells(&mut self, cx: &mut Cx<'_>, el: El) -> Result<Vec<(usize, El)>> {
        for cell in cx.tree[el].children.clone() {
            let is_in_use = || cx.tree.input.in_use().any(|it| cx.tree.is_within(it, cell));
            let is_kept =
                |index| self.wanted.contains(&index) || (index < self.count && is_in_use());
            if !index_of(cx.tree, cell).is_some_and(is_kept) {
                cx.remove(cell);
            }
        }
        for index in self.wanted.clone() {
            let cells = &cx.tree[el].children;
            if let Err(place) =
                cells.binary_search_by_key(&Some(index), |&it| index_of(cx.tree, it))
            {
                let float = Some(Float::At(self.rect_of(cx.tree, el, index)));
                let cell = Widget::new("bare")
                    .with_control(Cell(index))
                    .with_style(|style| {
                        (style.flow, style.stretches_children, style.float) =
                            (Flow::Stack, true, float);
                    });
                cx.insert(el, place, cell, &mut |(), _| {})?;
            }
        }
        let cells = cx.tree[el].children.iter().copied();
        let empty = cells.filter(|&cell| self.is_stale || cx.tree[cell].children.is_empty());
        Ok((empty.filter_map(|cell| Some((index_of(cx.tree, cell)?, cell)))).collect())
    }

    /// The items are built.
    pub(crate) fn finish(&mut self, cx: &mut Cx<'_>, el: El) {
        if self.built.is_empty() && !self.wanted.is_empty() {
            cx.choose_first_focus_again();
        }
        (self.built, self.is_stale) = (self.wanted.clone(), false);
        if let Some(index) = self.to_focus.take() {
            let mut cells = cx.tree[el].children.iter().copied();
            cx.tree.input.wanted_focus = cells.find(|&it| index_of(cx.tree, it) == Some(index));
        }
    }

    /// The content of a list, given the list itself.
    pub(crate) fn content(tree: &Tree, el: El) -> Option<El> {
        tree.control::<Scroll>(el)?;
        (Scroll::content(tree, el).ok()).filter(|&it| tree.control::<Self>(it).is_some())
    }
}

fn index_of(tree: &Tree, cell: El) -> Option<usize> {
    tree.control::<Cell>(cell).map(|it| it.0)
}

impl Control for List {
    fn check(&self) -> Result {
        let mut sides = self.width.into_iter().chain([self.height]);
        sides.try_for_each(|side| {
            require(
                (1.0..=1e6).contains(&side),
                "the size of an item",
                side,
                "from 1 to 1,000,000",
            )
        })
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(&self.count);
    }
}
