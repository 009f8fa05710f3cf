//! Effects on a finished picture: of the screen, a view, a range of layers or a group.

use std::any::Any;
use std::fmt::Debug;
use std::num::NonZeroU16;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::post_tween::PostTween;
use crate::composite::entry::CompositorEntry;
use crate::identity::TreeTag;
use crate::{
    Blend, Brush, Compositor, Group, Material, NodeId, PostScope, RenderError, Stage, StageError,
    StateHasher,
};

/// Changes a picture after it is drawn. Add one to a tree with [`Stage::post_add`].
///
/// A [`Material`] is one. Implement it for an effect of several passes, with what a [`Compositor`]
/// offers. The type must be `Clone`.
///
/// ```
/// use stage_core::{Blend, Brush, Color, Compositor, PostEffect, RenderError, Stage};
///
/// /// Lays the picture over itself, to lighten it.
/// #[derive(Clone, Debug)]
/// struct Lighten(f32);
///
/// impl PostEffect for Lighten {
///     fn apply(&self, compositor: &mut Compositor<'_>) -> Result<(), RenderError> {
///         let picture = compositor.copy()?;
///         let color = Color::WHITE.with_alpha(self.0);
///         compositor.fill(Some(&picture), &Brush { color, ..Brush::new(Blend::Screen) })
///     }
/// }
///
/// let mut stage = Stage::new();
/// let dawn = stage.post_add(..=9, Lighten(0.2))?;
/// stage.post_mut::<Lighten>(dawn)?.0 = 0.5;
/// # Ok::<(), stage_core::StageError>(())
/// ```
pub trait PostEffect: Any + Debug + Send + Sync + sealed::CloneEffect {
    /// Draws over the picture, which is the compositor's target.
    fn apply(&self, compositor: &mut Compositor<'_>) -> Result<(), RenderError>;

    /// How far it reaches beyond a group's bounds, in units of the world.
    fn padding(&self) -> f32 {
        0.0
    }

    /// Whether the result depends only on its own fields and the picture. Only then is a group
    /// with this effect kept from one frame to the next.
    fn is_still(&self) -> bool {
        false
    }

    /// Adds the fields that a game's ticks can read back or depend on to the state hash.
    fn hash(&self, _hasher: &mut StateHasher) {}
}

mod sealed {
    use std::any::Any;

    use super::PostEffect;

    /// Lets a tree with effects be cloned.
    pub trait CloneEffect {
        fn clone_effect(&self) -> Box<dyn PostEffect>;
        /// Returns false, and does nothing, if `target` is of another type.
        fn clone_effect_into(&self, target: &mut dyn Any) -> bool;
    }

    impl<T: PostEffect + Clone> CloneEffect for T {
        fn clone_effect(&self) -> Box<dyn PostEffect> {
            Box::new(self.clone())
        }

        fn clone_effect_into(&self, target: &mut dyn Any) -> bool {
            (target.downcast_mut::<T>())
                .map(|target| target.clone_from(self))
                .is_some()
        }
    }
}

/// `TEXTURE` is the picture. The result takes its place, or else meets it by the shader's blend.
impl PostEffect for Material {
    fn apply(&self, compositor: &mut Compositor<'_>) -> Result<(), RenderError> {
        let picture = compositor.copy()?;
        compositor.fill(Some(&picture), &Brush::shaded(self, Blend::Replace))
    }

    fn padding(&self) -> f32 {
        Self::padding(self)
    }

    fn is_still(&self) -> bool {
        // Its time and its textures are followed as those of any material are.
        true
    }
}

/// A handle to a post effect in a tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PostId {
    /// Counts the effects that its tree has had.
    number: u32,
    tree: NonZeroU16,
    group: Option<NodeId>,
}

impl Debug for PostId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "post effect #{}", self.number)
    }
}

#[derive(Debug)]
pub(crate) struct Post {
    pub(crate) id: PostId,
    pub(crate) scope: PostScope,
    pub(crate) effect: Box<dyn PostEffect>,
}

impl Post {
    pub(crate) fn downcast<T: PostEffect>(&self) -> Option<&T> {
        (&*self.effect as &dyn Any).downcast_ref()
    }
}

// `NodeRef` and `NodeMut` reach a group's effects, and programs rely on those having these traits.
impl UnwindSafe for Post {}
impl RefUnwindSafe for Post {}

impl Clone for Post {
    fn clone(&self) -> Self {
        Self {
            id: self.id,
            scope: self.scope.clone(),
            effect: self.effect.clone_effect(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { id, scope, effect } = source;
        (self.id, self.scope) = (*id, scope.clone());
        if !effect.clone_effect_into(&mut *self.effect) {
            self.effect = effect.clone_effect();
        }
    }
}

/// The effects that are not on groups.
#[derive(Clone, Debug, Default)]
pub(crate) struct Posts {
    /// From the innermost to the outermost.
    pub(crate) list: Vec<Post>,
    /// These are also of effects on groups.
    pub(super) tweens: Vec<PostTween>,
    added: u32,
    tag: TreeTag,
}

impl Posts {
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let Self {
            list,
            tweens,
            added,
            tag,
        } = source;
        self.list.clone_from(list);
        self.tweens.clone_from(tweens);
        (self.added, self.tag.0) = (*added, tag.0);
    }
}

impl Stage {
    /// The most post effects on one group, and on all layers and views together.
    pub const MAX_POSTS: usize = 64;

    /// Adds an effect on the screen, a view, a range of layers or a node's subtree.
    ///
    /// Effects on the same thing apply in the order added. One on a narrower range of layers
    /// applies before one on a range around it.
    pub fn post_add(
        &mut self,
        scope: impl Into<PostScope>,
        effect: impl PostEffect,
    ) -> Result<PostId, StageError> {
        self.add_boxed_post(scope.into(), Box::new(effect))
    }

    fn add_boxed_post(
        &mut self,
        scope: PostScope,
        effect: Box<dyn PostEffect>,
    ) -> Result<PostId, StageError> {
        self.nodes.effects.compositor = Some(CompositorEntry::LINKED);
        let group = match scope {
            PostScope::Group(node) => {
                let mut node = self.node_mut(node)?;
                node.edit_effects(|effects| _ = effects.group.get_or_insert_with(Group::default));
                Some(node.id)
            }
            PostScope::View(view, _) => self.views.resolve(view).map(|_| None)?,
            _ => None,
        };
        if let Some(material) = (&*effect as &dyn Any).downcast_ref() {
            self.nodes.effects.shared.adopt(material);
        }
        let id = PostId {
            number: self.posts.added.wrapping_add(1),
            tree: self.posts.tag.0,
            group,
        };
        let list = self.posts_beside_mut(id)?;
        if list.len() >= Self::MAX_POSTS {
            return Err(StageError::TooManyPosts);
        }
        let index = list.partition_point(|post| post.scope.nesting() <= scope.nesting());
        list.insert(index, Post { id, scope, effect });
        self.posts.added = id.number;
        Ok(id)
    }

    /// Removes an effect. A node that it made a group stays one.
    pub fn post_remove(&mut self, id: PostId) -> Result<(), StageError> {
        let list = self.posts_beside_mut(id)?;
        let index = list.iter().position(|post| post.id == id);
        list.remove(index.ok_or(StageError::StalePost(id))?);
        Ok(())
    }

    /// An effect, as the type that it was added with.
    pub fn post<T: PostEffect>(&self, id: PostId) -> Result<&T, StageError> {
        (self.post_effect(id).and_then(<dyn Any>::downcast_ref)).ok_or(StageError::StalePost(id))
    }

    /// An effect, to change.
    pub fn post_mut<T: PostEffect>(&mut self, id: PostId) -> Result<&mut T, StageError> {
        (self.post_effect_mut(id).and_then(<dyn Any>::downcast_mut))
            .ok_or(StageError::StalePost(id))
    }

    /// The effects on one group, or for `None` all that are not on groups, in the order applied.
    pub fn posts_on(
        &self,
        group: Option<NodeId>,
    ) -> impl Iterator<Item = (PostId, &PostScope, &dyn PostEffect)> {
        let list = group.map_or(Some(&self.posts.list), |node| {
            let row = self.nodes.links.resolve(node).ok()?;
            Some(&self.nodes.effects_at(row)?.posts)
        });
        (list.into_iter().flatten()).map(|post| (post.id, &post.scope, &*post.effect))
    }

    pub(super) fn post_effect(&self, id: PostId) -> Option<&dyn Any> {
        let (.., effect) = self.posts_on(id.group).find(|&(known, ..)| known == id)?;
        Some(effect)
    }

    pub(super) fn post_effect_mut(&mut self, id: PostId) -> Option<&mut dyn Any> {
        let post = (self.posts_beside_mut(id).ok()?.iter_mut()).find(|post| post.id == id)?;
        Some(&mut *post.effect)
    }

    /// The list that holds an effect, if anything does.
    fn posts_beside_mut(&mut self, id: PostId) -> Result<&mut Vec<Post>, StageError> {
        let Some(node) = id.group else {
            return Ok(&mut self.posts.list);
        };
        let stale = StageError::StalePost(id);
        // The group's picture is out of date after this.
        (self.node_mut(node).map_err(|_| stale.clone())?).edit_effects(|_| {});
        self.nodes.effects.posts_mut(node.slot).ok_or(stale)
    }
}
