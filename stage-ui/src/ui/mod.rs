//! The game's handle to an interface.

mod edit;
mod ids;
mod lists;
pub(crate) mod read;
mod values;

use stage_core::glam::Vec2;
use stage_core::{NodeId, Stage};

use self::ids::Ids;
pub use self::ids::WidgetId;
use crate::error::check_length;
use crate::tree::{Cx, El, Tree, with_tree};
use crate::{Result, Theme, UiContext, UiError, UiEvent, Widget, WidgetRef};

/// An interface: widgets that are nodes of the tree, and the ids by which the game knows them.
///
/// Call [`update`](Self::update) on each tick, before the game reads its own input. Changes are laid out
/// after the tick. The widgets' state is in the tree, so it goes and is cloned with that.
#[derive(Clone, Debug)]
pub struct Ui<Id> {
    root: Option<NodeId>,
    ids: Ids<Id>,
}

/// No interface yet, for a scene that makes its own when it enters. It has no widgets and gives no events.
impl<Id> Default for Ui<Id> {
    fn default() -> Self {
        let (root, ids) = Default::default();
        Self { root, ids }
    }
}

impl<Id: WidgetId> Ui<Id> {
    /// Shows a widget over every view, in the middle of the screen unless it has an anchor.
    ///
    /// One of its controls always has the focus, so the arrows, Enter and a pad work it and not the game.
    pub fn new(ctx: &mut impl UiContext, widget: Widget<Id>) -> Result<Self> {
        Self::make(ctx, None, false, widget)
    }

    /// As [`new`](Self::new), for an interface that shows during play.
    ///
    /// It leaves keys and pads to the game until something in it is given the [focus](Self::focus), a
    /// modal opens, or the player clicks a text field. Going back hands them to the game again.
    pub fn hud(ctx: &mut impl UiContext, widget: Widget<Id>) -> Result<Self> {
        Self::make(ctx, None, true, widget)
    }

    /// As [`hud`](Self::hud), in the world: on a "screen" of this size, whose corner is at a node's origin.
    pub fn in_world(
        ctx: &mut impl UiContext,
        parent: NodeId,
        size: Vec2,
        widget: Widget<Id>,
    ) -> Result<Self> {
        check_length("a width", size.x).and(check_length("a height", size.y))?;
        Self::make(ctx, Some((parent, size)), true, widget)
    }

    fn make(
        ctx: &mut impl UiContext,
        within: Option<(NodeId, Vec2)>,
        is_hud: bool,
        widget: Widget<Id>,
    ) -> Result<Self> {
        let root = Tree::add_to(&mut ctx.ui_parts(), within, is_hud)?;
        let mut ui = Self {
            root: Some(root),
            ids: Ids::default(),
        };
        let made = ui
            .show(ctx, widget)
            .and_then(|_| ui.work(ctx, |cx| cx.refresh().map(|()| cx.tree.events.clear())));
        (made.map(|()| ui)).inspect_err(|_| _ = ctx.ui_parts().stage.node_remove(root))
    }

    /// Reads this tick's input, and returns what the player did, in order.
    ///
    /// What the interface takes is consumed, so the game does not see it. While nothing happens, this
    /// lays out nothing and allocates nothing.
    pub fn update(&mut self, ctx: &mut impl UiContext) -> Result<Vec<UiEvent<Id>>> {
        if self.root.is_none() {
            return Ok(Vec::new());
        }
        let dt = ctx.ui_seconds();
        self.work(ctx, |cx| {
            cx.tree.error.take().map_or(Ok(()), Err)?;
            cx.update(dt)?;
            let events = cx.tree.events.drain(..);
            Ok(
                (events.filter_map(|event| event.map(|node| self.ids.around(cx.stage, node))))
                    .collect(),
            )
        })
    }

    /// Lays out the changes so far at once, for a game that needs a widget's new place in the same tick.
    pub fn lay_out(&mut self, ctx: &mut impl UiContext) -> Result {
        self.work(ctx, |cx| cx.refresh())
    }

    /// Removes the whole interface, and leaves an empty one that gives no events.
    pub fn close(&mut self, ctx: &mut impl UiContext) {
        if let Some(root) = std::mem::take(self).root {
            ctx.ui_parts().stage.node_remove(root).ok();
        }
    }

    /// The node that holds the whole interface. While it is hidden, the interface takes no input.
    pub fn root(&self) -> Result<NodeId> {
        self.root.ok_or(UiError::Gone)
    }

    /// A widget's node, to tween, tint, shade or give children.
    ///
    /// Its origin is its middle. The layout moves it by differences, so an offset of the game's stays.
    pub fn node(&self, stage: &Stage, id: Id) -> Result<NodeId> {
        self.widget(stage, id).map(|widget| widget.node())
    }

    /// Whether a widget has this id. The items of a list have theirs only while they are built.
    pub fn contains(&self, stage: &Stage, id: Id) -> bool {
        self.ids.node(stage, id).is_some()
    }

    /// A widget, to read its value, its text or its place.
    pub fn widget<'a>(&self, stage: &'a Stage, id: Id) -> Result<WidgetRef<'a>> {
        let widget = self
            .ids
            .node(stage, id)
            .and_then(|node| WidgetRef::new(stage, node));
        widget.ok_or_else(
            || match self.root.is_some_and(|root| stage.contains(root)) {
                true => unknown(id),
                false => UiError::Gone,
            },
        )
    }

    /// The widget that has the focus, or the nearest around it that has an id.
    pub fn focused(&self, stage: &Stage) -> Option<Id> {
        let focus = WidgetRef::new(stage, self.root?)?.interface_focus()?;
        self.ids.around(stage, focus.node())
    }

    /// Gives the focus to a widget, or to the first control in it, and scrolls that into view.
    /// Nothing happens if it is hidden, disabled or under a modal.
    pub fn focus(&mut self, ctx: &mut impl UiContext, id: Id) -> Result {
        self.at(ctx, id, |cx, el| {
            cx.tree.input.wanted_focus = Some(el);
            cx.refresh()
        })
    }

    /// Takes the focus from a [HUD](Self::hud), so that keys and pads play the game again.
    pub fn unfocus(&mut self, ctx: &mut impl UiContext) -> Result {
        self.work(ctx, |cx| {
            cx.set_focus(None);
            cx.tree.layout.has_changed = true;
            cx.refresh()
        })
    }

    /// Gives this interface a theme of its own, in place of the one that all share.
    pub fn set_theme(&mut self, ctx: &mut impl UiContext, theme: Theme) -> Result {
        theme.check()?;
        self.work(ctx, |cx| {
            (cx.tree.theme, cx.tree.has_own_theme) = (theme.into(), true);
            cx.renew()
        })
    }

    pub(crate) fn work<R>(
        &self,
        ctx: &mut impl UiContext,
        work: impl FnOnce(&mut Cx<'_>) -> Result<R>,
    ) -> Result<R> {
        with_tree(ctx.ui_parts(), self.root()?, work)
    }

    /// Works on the widget with this id.
    pub(crate) fn at<R>(
        &self,
        ctx: &mut impl UiContext,
        id: Id,
        work: impl FnOnce(&mut Cx<'_>, El) -> Result<R>,
    ) -> Result<R> {
        self.work(ctx, |cx| {
            let el = self.ids.element(cx, id)?;
            work(cx, el)
        })
    }
}

fn unknown(id: impl WidgetId) -> UiError {
    UiError::UnknownId(format!("{id:?}"))
}

/// The error for a widget that is not what a call needs.
pub(crate) fn wrong_kind(id: impl WidgetId, needed: &'static str) -> UiError {
    let id = format!("{id:?}");
    UiError::WrongKind { id, needed }
}
