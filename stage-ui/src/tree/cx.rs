//! Taking an interface out of its node, to work on both at once.

use std::any::Any;

use stage_core::glam::Vec2;
use stage_core::{NodeId, Rect, Stage, StateHasher};
use stage_input::Input;
use stage_text::{Fonts, TextStyle};

use super::{Control, El, Member, Tree};
use crate::{Cue, Result, UiContext, UiError, UiEvent, UiParts, UiState};

/// The node data of an interface's root. The runtime works through its pointers, so the linker leaves
/// layout and input out of a game that makes no interface.
#[derive(Clone)]
pub(crate) struct Root {
    /// `None` while a [`Cx`] has it.
    pub(crate) tree: Option<Box<Tree>>,
    refresh: fn(UiParts<'_>, NodeId),
    pub(super) hash: fn(&Self, &mut StateHasher),
}

impl Root {
    pub(super) fn new(tree: Tree) -> Self {
        Self {
            tree: Some(tree.into()),
            refresh: |parts, root| {
                let refresh = |cx: &mut Cx<'_>| {
                    let failed = cx.refresh().err();
                    cx.tree.error = cx.tree.error.take().or(failed);
                    Ok(())
                };
                with_tree(parts, root, refresh).ok();
            },
            hash: |root, hasher| root.tree.iter().for_each(|tree| tree.hash(hasher)),
        }
    }
}

/// Lays out whatever has changed in each interface of a tree, also after a resize or a new theme,
/// language or font. With no change it does nothing.
///
/// The runtime in `stage` calls it around each tick. An error waits for that interface's next
/// [`update`](crate::Ui::update).
pub fn refresh_interfaces(ctx: &mut impl UiContext) {
    let mut parts = ctx.ui_parts();
    let mut roots = std::mem::take(&mut parts.state.roots);
    roots.extend(parts.stage.data_iter::<Root>().map(|(node, _)| node));
    for node in roots.drain(..) {
        if let Some(refresh) = parts.stage.data::<Root>(node).map(|root| root.refresh) {
            refresh(parts.reborrow(), node);
        }
    }
    parts.state.roots = roots;
}

/// An interface, with all that it works on.
pub(crate) struct Cx<'a> {
    pub(crate) tree: &'a mut Tree,
    pub(crate) stage: &'a mut Stage,
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) input: &'a mut Input,
    pub(crate) state: &'a mut UiState,
    pub(crate) screen: Vec2,
    /// The length of the tick in an update, and otherwise zero.
    pub(crate) dt: f32,
}

pub(crate) fn with_tree<R>(
    parts: UiParts<'_>,
    root: NodeId,
    work: impl FnOnce(&mut Cx<'_>) -> Result<R>,
) -> Result<R> {
    let taken = parts.stage.data_mut::<Root>(root).map(|it| it.tree.take());
    let mut tree = taken.flatten().ok_or(UiError::Gone)?;
    let mut cx = Cx {
        tree: &mut tree,
        stage: &mut *parts.stage,
        fonts: parts.fonts,
        input: parts.input,
        state: parts.state,
        screen: parts.screen,
        dt: 0.0,
    };
    if cx.tree.census != cx.census() {
        cx.forget_removed();
    }
    let result = work(&mut cx);
    cx.tree.census = cx.census();
    if let Some(root) = parts.stage.data_mut::<Root>(root) {
        root.tree = Some(tree);
    }
    result
}

impl Cx<'_> {
    /// While it stays the same, the game has removed no widget's node behind the interface's back.
    fn census(&self) -> (usize, u64) {
        (self.stage.data_count::<Member>(), self.state.widgets_added)
    }

    /// Calls a widget's control. One with none gives the default.
    pub(crate) fn call<R: Default>(
        &mut self,
        el: El,
        call: impl FnOnce(&mut dyn Control, &mut Self) -> Result<R>,
    ) -> Result<R> {
        let Some(mut control) = self.tree[el].control.take() else {
            return Ok(R::default());
        };
        let node = self.tree[el].node;
        let result = call(&mut *control, self);
        // It may have removed its own widget.
        if self.tree[el].alive && self.tree[el].node == node {
            self.tree[el].control = Some(control);
        }
        result
    }

    /// Calls a widget's control if it is a `T`.
    pub(crate) fn call_as<T: Control, R>(
        &mut self,
        el: El,
        call: impl FnOnce(&mut T, &mut Self) -> Result<R>,
    ) -> Result<Option<R>> {
        self.call(el, |control, cx| {
            let control = (control as &mut dyn Any).downcast_mut();
            control.map(|control| call(control, cx)).transpose()
        })
    }

    /// Offers something to `origin` and then to its ancestors, until one takes it.
    pub(crate) fn bubble(
        &mut self,
        origin: El,
        mut offer: impl FnMut(&mut Self, El) -> Result<bool>,
    ) -> Result<bool> {
        let mut next = Some(origin);
        while let Some(el) = next.filter(|&el| self.tree[el].alive) {
            if offer(self, el)? {
                return Ok(true);
            }
            next = self.tree[el].parent;
        }
        Ok(false)
    }

    /// Tells the game of something that the player did to a widget.
    pub(crate) fn emit(&mut self, el: El, event: impl FnOnce(NodeId) -> UiEvent<NodeId>) {
        let event = event(self.tree[el].node);
        self.tree.events.push(event);
    }

    pub(crate) fn cue(&mut self, cue: Cue) {
        let cues = &mut self.state.requests.cues;
        if !cues.contains(&cue) {
            cues.push(cue);
        }
    }

    /// The style of text in a widget, in its present state.
    pub(crate) fn text_style(&self, el: El) -> TextStyle {
        let (own, base) = (self.tree[el].text, &self.tree.theme.text);
        TextStyle {
            font: own.font.or(base.font),
            size: own.size.unwrap_or(base.size),
            color: own.color.unwrap_or(base.color),
            wrap: None,
            anchor: Vec2::ZERO,
            ..base.clone()
        }
    }

    /// A point of the world in a widget's own space. One that is scaled to nothing gives its corner.
    pub(crate) fn local(&self, el: El, world: Vec2) -> Vec2 {
        let local = self.stage.to_local(self.tree[el].node, world);
        local.ok().filter(|it| it.is_finite()).unwrap_or_default()
    }

    /// A rectangle of a widget's own space, on the screen.
    pub(crate) fn to_screen(&self, el: El, local: Rect) -> Rect {
        crate::ui::read::to_screen(self.stage, self.tree[el].node, local)
    }
}
