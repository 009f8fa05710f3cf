use super::wrong_kind;
use crate::controls::list::List;
use crate::controls::scroll::Scroll;
use crate::tree::{Cx, El, with_tree};
use crate::{Result, Ui, UiContext, Widget, WidgetId};

/// Scrolling and lists.
impl<Id: WidgetId> Ui<Id> {
    /// Builds the items that have come into view of a [`list`](crate::list) or a
    /// [`grid_list`](crate::grid_list), and drops those that have left it. `item` describes the one
    /// with an index.
    ///
    /// Call it on each tick, after [`update`](Self::update). While the list stands still it does nothing.
    pub fn fill(
        &mut self,
        ctx: &mut impl UiContext,
        list: Id,
        mut item: impl FnMut(usize) -> Widget<Id>,
    ) -> Result {
        with_tree(ctx.ui_parts(), self.root()?, |cx| {
            let content = self.list_content(cx, list)?;
            // New items can bring a scroll bar or the focus, and either changes what shows.
            for _ in 0..3 {
                cx.refresh()?;
                if cx.tree.control(content).is_none_or(List::is_filled) {
                    break;
                }
                let cells =
                    cx.call_as(content, |it: &mut List, cx| it.prepare_cells(cx, content))?;
                let cells = cells.unwrap_or_default();
                // All the old items go first, as an id may have moved from one to another.
                let holders = self.ids.holders_among(cx, cells.iter().map(|it| it.1));
                cells.iter().for_each(|&(_, cell)| cx.remove_children(cell));
                for (index, cell) in cells {
                    self.ids.exchange(cx, (cell, 0), &[], vec![item(index)])?;
                }
                self.ids.hand_over(cx, holders);
                cx.call_as(content, |it: &mut List, cx| {
                    it.finish(cx, content);
                    Ok(())
                })?;
            }
            Ok(())
        })
    }

    /// Tells a list that its items have changed, and how many there are now. The next
    /// [`fill`](Self::fill) builds those that show anew, and the focus stays with its id.
    pub fn reset_list(&mut self, ctx: &mut impl UiContext, list: Id, count: usize) -> Result {
        self.work(ctx, |cx| {
            let content = self.list_content(cx, list)?;
            cx.tree.invalidate(content);
            let reset = |it: &mut List, _: &mut Cx<'_>| {
                it.reset(count);
                Ok(())
            };
            cx.call_as(content, reset).map(drop)
        })
    }

    /// Scrolls a list as little as shows the item with this index.
    pub fn scroll_to_item(&mut self, ctx: &mut impl UiContext, list: Id, index: usize) -> Result {
        self.go_to_item(ctx, list, index, None)
    }

    /// As [`scroll_to_item`](Self::scroll_to_item), and the item takes the focus in the next `fill`.
    pub fn focus_item(&mut self, ctx: &mut impl UiContext, list: Id, index: usize) -> Result {
        self.go_to_item(ctx, list, index, Some(index))
    }

    fn go_to_item(
        &self,
        ctx: &mut impl UiContext,
        list: Id,
        index: usize,
        focus: Option<usize>,
    ) -> Result {
        self.at(ctx, list, |cx, el| {
            let content = self.list_content(cx, list)?;
            cx.refresh()?;
            let span = cx.call_as(content, |it: &mut List, cx| {
                let span = it.span_of(cx.tree, content, index)?;
                it.to_focus = focus;
                Ok(span)
            })?;
            let (start, length) = span.unwrap_or_default();
            (cx.call_as(el, |it: &mut Scroll, cx| {
                it.reveal_span(cx, el, start, length)
            }))
            .map(drop)
        })
    }

    /// Scrolls whatever is around a widget as little as shows it.
    pub fn scroll_to(&mut self, ctx: &mut impl UiContext, id: Id) -> Result {
        self.at(ctx, id, |cx, el| {
            cx.tree.input.reveal = Some(el);
            cx.refresh()
        })
    }

    /// Sets how far a scroll or a list is from its start. Infinity is its end, as a log wants.
    pub fn set_scroll(&mut self, ctx: &mut impl UiContext, id: Id, offset: f32) -> Result {
        crate::error::require(!offset.is_nan(), "an offset", offset, "a number")?;
        let moved = self.at(ctx, id, |cx, el| {
            cx.refresh()?;
            cx.call_as(el, |it: &mut Scroll, cx| it.move_to(cx, el, offset.into()))
        })?;
        moved
            .map(drop)
            .ok_or_else(|| wrong_kind(id, "a scroll or a list"))
    }

    fn list_content(&self, cx: &Cx<'_>, id: Id) -> Result<El> {
        List::content(cx.tree, self.ids.element(cx, id)?).ok_or_else(|| wrong_kind(id, "a list"))
    }
}
