//! The state of one interface. It is node data of its root, so it is cloned and removed with its nodes.

mod build;
mod control;
mod cx;
mod restyle;

use std::any::Any;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use stage_core::glam::Vec2;
use stage_core::{NodeId, Rect, Stage, StateHasher};

pub(crate) use self::control::{Control, Pointer, Value};
pub use self::cx::refresh_interfaces;
pub(crate) use self::cx::{Cx, Root, with_tree};
use crate::input::InputState;
use crate::layout::{LayoutState, Placement};
use crate::theme::State;
use crate::widget::{Spec, TextTraits};
use crate::{Class, Edges, Theme, UiError, UiEvent};

/// The index of a widget in its tree. It is reused, so keep the `NodeId` of one that may be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct El(pub(crate) u32);

impl El {
    /// The box that covers the screen, and holds the game's widgets and all that pops up.
    pub(crate) const ROOT: Self = Self(0);
}

/// Node data that marks a node as a widget.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub(crate) root: NodeId,
    pub(crate) el: El,
}

/// A widget in a tree.
#[derive(Clone)]
pub(crate) struct Element {
    pub(crate) node: NodeId,
    pub(crate) parent: Option<El>,
    pub(crate) children: Vec<El>,
    pub(crate) depth: u8,
    pub(crate) alive: bool,
    pub(crate) spec: Spec,
    pub(crate) control: Option<Box<dyn Control>>,
    pub(crate) class: Arc<Class>,
    /// These three are inherited, and kept up to date by `restyle`.
    pub(crate) state: State,
    pub(crate) text: TextTraits,
    pub(crate) right_to_left: bool,
    /// Whether its node shows a background.
    pub(crate) is_painted: bool,
    pub(crate) place: Placement,
}

impl Element {
    pub(crate) fn padding(&self) -> Edges {
        self.spec.style.padding.unwrap_or(self.class.padding)
    }

    pub(crate) fn gap(&self) -> f32 {
        self.spec.style.gap.unwrap_or(self.class.gap)
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.place.rect.size()
    }

    /// What its padding leaves, in its own space.
    pub(crate) fn content_rect(&self) -> Rect {
        let mut padding = self.padding();
        if self.right_to_left {
            (padding.start, padding.end) = (padding.end, padding.start);
        }
        padding.inside(self.size())
    }
}

#[derive(Clone)]
pub(crate) struct Tree {
    elements: Vec<Element>,
    free: Vec<El>,
    /// The size of one that lies in the world. Any other fills the screen.
    pub(crate) fixed_size: Option<Vec2>,
    /// It leaves keys and pads to the game until something in it is given the focus.
    pub(crate) is_hud: bool,
    pub(crate) theme: Arc<Theme>,
    pub(crate) has_own_theme: bool,
    /// The editions of the fonts and the languages, and the direction, that it was styled for.
    styled_for: (u32, u64, bool),
    pub(crate) layout: LayoutState,
    pub(crate) input: InputState,
    pub(crate) events: Vec<UiEvent<NodeId>>,
    /// How many widgets its stage had, and how many had ever been added, when it was last worked on.
    census: (usize, u64),
    /// What went wrong between two updates, for the next one to return.
    pub(crate) error: Option<UiError>,
    /// For formatting text without allocating.
    pub(crate) scratch: String,
}

impl Index<El> for Tree {
    type Output = Element;

    fn index(&self, el: El) -> &Element {
        &self.elements[el.0 as usize]
    }
}

impl IndexMut<El> for Tree {
    fn index_mut(&mut self, el: El) -> &mut Element {
        &mut self.elements[el.0 as usize]
    }
}

impl Tree {
    /// Every widget, in no useful order.
    pub(crate) fn all(&self) -> impl Iterator<Item = El> {
        let all = (0..self.elements.len() as u32).map(El);
        all.filter(|&el| self[el].alive)
    }

    /// A widget and then its ancestors.
    pub(crate) fn lineage(&self, el: El) -> impl Iterator<Item = El> {
        std::iter::successors(Some(el), |&el| self[el].parent)
    }

    /// Whether `el` is `ancestor`, or inside it.
    pub(crate) fn is_within(&self, el: El, ancestor: El) -> bool {
        self.lineage(el).any(|it| it == ancestor)
    }

    pub(crate) fn is_shown(&self, el: El) -> bool {
        self[el].alive && self.lineage(el).all(|it| !self[it].spec.hidden)
    }

    /// The first widget that passes a test, among `el` and its descendants in order.
    pub(crate) fn find(&self, el: El, test: &mut impl FnMut(El) -> bool) -> Option<El> {
        if test(el) {
            return Some(el);
        }
        (self[el].children.iter()).find_map(|&child| self.find(child, test))
    }

    /// The first part of a control that is of a kind. It is an error if the game has removed it.
    pub(crate) fn part(&self, el: El, kind: &str) -> crate::Result<El> {
        (self.find(el, &mut |it| self[it].spec.kind == kind)).ok_or(UiError::Gone)
    }

    /// A child of a control. It is an error if the game has removed it.
    pub(crate) fn child(&self, el: El, index: usize) -> crate::Result<El> {
        self[el].children.get(index).copied().ok_or(UiError::Gone)
    }

    /// The index of the child of `parent` that is `el`, or holds it.
    pub(crate) fn branch_index(&self, parent: El, el: El) -> Option<usize> {
        let branch = self
            .lineage(el)
            .find(|&it| self[it].parent == Some(parent))?;
        self[parent].children.iter().position(|&it| it == branch)
    }

    pub(crate) fn control<T: Control>(&self, el: El) -> Option<&T> {
        (self[el].control.as_deref()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn value(&self, el: El) -> Value<'_> {
        (self[el].control.as_ref()).map_or(Value::None, |control| control.value())
    }

    /// The widget whose node this is.
    pub(crate) fn element_of(&self, stage: &Stage, node: NodeId) -> Option<El> {
        let member = stage.data::<Member>(node)?;
        (member.root == self[El::ROOT].node).then_some(member.el)
    }

    /// The widget that a node belongs to, which may be one that the game has put inside it.
    pub(crate) fn element_around(&self, stage: &Stage, node: NodeId) -> Option<El> {
        let mut lineage = std::iter::once(node).chain(stage.ancestors(node).ok()?);
        self.element_of(
            stage,
            lineage.find(|&it| stage.data::<Member>(it).is_some())?,
        )
    }

    /// Where the layout has put a widget, in the root's space. Tweens do not count.
    pub(crate) fn rect_in_root(&self, el: El) -> Rect {
        let above = self.lineage(el).skip(1);
        let offset = above.map(|it| self[it].place.rect.min).sum();
        self[el].place.rect.translated(offset)
    }

    /// The part of [`rect_in_root`](Self::rect_in_root) that the ancestors inside `scope` let show.
    pub(crate) fn shown_rect(&self, el: El, scope: El) -> Rect {
        let above = self.lineage(el).skip(1).take_while(|&it| it != scope);
        let clips = above.filter(|&it| self[it].spec.role.clips);
        clips.fold(self.rect_in_root(el), |rect, clip| {
            rect.intersection(self.rect_in_root(clip))
        })
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.input.hash(hasher);
        for el in self.all() {
            hasher.add(&(self[el].state as u8));
            match self.value(el) {
                // Labels have their own hash, and a field adds its text itself.
                Value::None | Value::Text(_) => {}
                Value::On(on) => _ = hasher.add(&on),
                Value::Number(number) => _ = hasher.add(&number),
                Value::Index(index) => _ = hasher.add(&index),
            }
            (self[el].control.iter()).for_each(|control| control.hash(hasher));
        }
    }
}

/// Adds the focus of each interface of a tree, and what its widgets hold, to a state hash.
pub fn hash_interfaces(stage: &Stage, hasher: &mut StateHasher) {
    stage.hash_data(hasher, |root: &Root, hasher| (root.hash)(root, hasher));
    crate::language::hash_label_messages(stage, hasher);
}
