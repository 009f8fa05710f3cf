use stage_core::NodeId;

use crate::controls::list::List;
use crate::controls::scroll::Scroll;
use crate::tree::{Cx, El, with_tree};
use crate::{Result, Ui, UiContext, UiError, Widget, WidgetId};

/// Adding, removing and changing widgets. A widget that is refused changes nothing.
impl<Id: WidgetId> Ui<Id> {
    /// Adds a widget to the screen, over the others, and returns its node. This is how a
    /// [`modal`](crate::modal) is opened.
    pub fn show(&mut self, ctx: &mut impl UiContext, widget: Widget<Id>) -> Result<NodeId> {
        self.add_to(ctx, None, widget)
    }

    /// Adds a widget after the other children of `parent`, and returns its node.
    pub fn add(
        &mut self,
        ctx: &mut impl UiContext,
        parent: Id,
        widget: Widget<Id>,
    ) -> Result<NodeId> {
        self.add_to(ctx, Some(parent), widget)
    }

    fn add_to(
        &mut self,
        ctx: &mut impl UiContext,
        parent: Option<Id>,
        widget: Widget<Id>,
    ) -> Result<NodeId> {
        with_tree(ctx.ui_parts(), self.root()?, |cx| {
            let parent = parent.map_or(Ok(El::ROOT), |id| self.container(cx, id))?;
            let added = self
                .ids
                .exchange(cx, (parent, usize::MAX), &[], vec![widget])?;
            Ok(cx.tree[added.ok_or(UiError::Gone)?].node)
        })
    }

    /// Puts a widget in the place of another. If it has the id that had the focus, it gets the focus.
    pub fn replace(&mut self, ctx: &mut impl UiContext, id: Id, widget: Widget<Id>) -> Result {
        with_tree(ctx.ui_parts(), self.root()?, |cx| {
            let old = self.ids.element(cx, id)?;
            let parent = cx.tree[old].parent.ok_or(UiError::Gone)?;
            let index = cx.tree.branch_index(parent, old).ok_or(UiError::Gone)?;
            (self.ids.exchange(cx, (parent, index), &[old], vec![widget])).map(drop)
        })
    }

    /// Replaces all the children of a container. The focus stays with its id, if that is among the new ones.
    pub fn set_children(
        &mut self,
        ctx: &mut impl UiContext,
        parent: Id,
        children: impl IntoIterator<Item = Widget<Id>>,
    ) -> Result {
        let children = children.into_iter().collect();
        with_tree(ctx.ui_parts(), self.root()?, |cx| {
            let parent = self.container(cx, parent)?;
            let old = cx.tree[parent].children.clone();
            (self.ids.exchange(cx, (parent, 0), &old, children)).map(drop)
        })
    }

    /// The children of other controls are their parts.
    fn container(&self, cx: &Cx<'_>, id: Id) -> Result<El> {
        let el = self.ids.element(cx, id)?;
        let is_scroll = cx.tree.control::<Scroll>(el).is_some();
        match &cx.tree[el].control {
            None => Ok(el),
            Some(_) if is_scroll && List::content(cx.tree, el).is_none() => {
                Scroll::content(cx.tree, el)
            }
            Some(_) => Err(super::wrong_kind(id, "a container")),
        }
    }

    /// Removes a widget and its children.
    pub fn remove(&mut self, ctx: &mut impl UiContext, id: Id) -> Result {
        self.at(ctx, id, |cx, el| {
            cx.remove(el);
            Ok(())
        })
    }

    /// Shows or hides a widget. A hidden one takes no room.
    pub fn set_visible(&mut self, ctx: &mut impl UiContext, id: Id, visible: bool) -> Result {
        self.at(ctx, id, |cx, el| cx.set_hidden(el, !visible))
    }

    /// Enables or disables a widget and its children.
    pub fn set_enabled(&mut self, ctx: &mut impl UiContext, id: Id, enabled: bool) -> Result {
        self.at(ctx, id, |cx, el| {
            if std::mem::replace(&mut cx.tree[el].spec.disabled, !enabled) != enabled {
                return Ok(());
            }
            cx.tree.layout.has_changed = true;
            cx.restyle(el)
        })
    }

    /// Changes a widget with the methods that describe one: its size, class, tooltip, behaviour and so on.
    /// Its id and its children stay as they are.
    ///
    /// ```
    /// # use stage_ui::{Standalone, Ui, button};
    /// # let ctx = &mut Standalone::new(stage_core::glam::vec2(640.0, 360.0));
    /// let mut ui = Ui::new(ctx, button("buy", "Buy"))?;
    /// ui.change(ctx, "buy", |it| it.class("primary").width(200.0).tooltip("On sale"))?;
    /// # Ok::<(), stage_ui::UiError>(())
    /// ```
    pub fn change(
        &mut self,
        ctx: &mut impl UiContext,
        id: Id,
        change: impl FnOnce(Widget<Id>) -> Widget<Id>,
    ) -> Result {
        self.at(ctx, id, |cx, el| {
            let mut widget = Widget::new("");
            widget.spec = cx.tree[el].spec.clone();
            let mut spec = change(widget).spec;
            cx.tree.check_spec(&spec)?;
            // The game may have returned another widget altogether, but this one keeps its control.
            let old = &cx.tree[el].spec;
            (spec.kind, spec.style.flow) = (old.kind, old.style.flow.clone());
            spec.style.float = spec.style.float.or(old.style.float);
            (spec.role.modal, spec.role.watches_layout) = (old.role.modal, old.role.watches_layout);
            if spec == *old {
                return Ok(());
            }
            // Once for the flow that it may leave, and then for its new place.
            cx.tree.invalidate_in_parent(el);
            cx.tree[el].spec = spec;
            cx.reclass(el);
            cx.sync_node(el)?;
            cx.restyle(el)?;
            cx.call(el, |control, cx| control.renew(cx, el))
        })
    }
}
