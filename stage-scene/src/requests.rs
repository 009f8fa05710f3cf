use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::fmt;

use stage_core::{Color, Material};

use crate::entry::{AnyScene, Entry};
use crate::{AnyValue, Outcome, Scene, SceneContext};

/// Changes to the stack. They apply in order after the tick, those made while entering included.
pub struct SceneRequests<C: SceneContext> {
    pub(crate) queue: VecDeque<Request<C>>,
    pub(crate) depth: usize,
}

pub(crate) enum Request<C: SceneContext> {
    Push(Box<Entry<C>>),
    Pop(Outcome),
    Replace(Box<Entry<C>>),
    Reset(Box<Entry<C>>),
    PopTo(TypeId),
    Remove(TypeId),
    Restart,
    /// With a material, it is a wipe.
    Fade(f32, Color, Option<Material>),
}

impl<C: SceneContext> SceneRequests<C> {
    /// No requests yet.
    pub fn new() -> Self {
        Self {
            queue: VecDeque::new(),
            depth: 0,
        }
    }

    /// Puts a scene on top.
    pub fn push(&mut self, scene: impl Scene<C>) -> &mut Self {
        self.ask(Request::Push(entry(scene)))
    }

    /// Removes the top scene, if there is one.
    pub fn pop(&mut self) -> &mut Self {
        self.ask(Request::Pop(Outcome::default()))
    }

    /// Removes the top scene, and hands `result` to the [`uncovered`](Scene::uncovered) of the next.
    pub fn pop_with(&mut self, result: impl Any) -> &mut Self {
        self.ask(Request::Pop(Outcome(Some(AnyValue::new(result)))))
    }

    /// As [`pop_with`](Self::pop_with), for a result that a snapshot may have to copy because it
    /// waits behind a [`fade`](Self::fade).
    pub fn pop_with_cloneable(&mut self, result: impl Any + Clone) -> &mut Self {
        self.ask(Request::Pop(Outcome(Some(AnyValue::cloneable(result)))))
    }

    /// Pops until the topmost scene of type `S` is on top, whatever overlays have come since. With
    /// no such scene it does nothing.
    pub fn pop_to<S: Scene<C>>(&mut self) -> &mut Self {
        self.ask(Request::PopTo(TypeId::of::<S>()))
    }

    /// Removes the topmost scene of type `S` wherever it lies, as an overlay that ends by itself
    /// must: another scene may be pushed in the same tick.
    pub fn remove<S: Scene<C>>(&mut self) -> &mut Self {
        self.ask(Request::Remove(TypeId::of::<S>()))
    }

    /// Swaps the top scene for another. The one below stays covered.
    pub fn replace(&mut self, scene: impl Scene<C>) -> &mut Self {
        self.ask(Request::Replace(entry(scene)))
    }

    /// Removes every scene, from the top down, and starts again with this one.
    pub fn reset(&mut self, scene: impl Scene<C>) -> &mut Self {
        self.ask(Request::Reset(entry(scene)))
    }

    /// [Restarts](Scene::restart) whichever scene is then on top. From an overlay, `pop` first.
    pub fn restart(&mut self) -> &mut Self {
        self.ask(Request::Restart)
    }

    /// Hides the requests that follow behind a fade to black and back, of `seconds` in all.
    ///
    /// No scene updates on the way out, so none asks twice.
    pub fn fade(&mut self, seconds: f32) -> &mut Self {
        self.fade_through(seconds, Color::BLACK)
    }

    /// As [`fade`](Self::fade), through another colour.
    pub fn fade_through(&mut self, seconds: f32, color: Color) -> &mut Self {
        self.ask(Request::Fade(seconds, color, None))
    }

    /// As [`fade`](Self::fade), with a material that covers the screen in a shape of its own. The
    /// `Wipe` of `stage-effects` has ready-made ones, and `None` is the plain fade.
    ///
    /// The material is drawn on a black solid of the screen's size. Its `uniform float progress`
    /// goes from 0 to 1, where the scenes change, and back to 0. If it has a `uniform bool opening`,
    /// that is true on the way back. Without `progress`, the tick ends in an error.
    pub fn wipe(&mut self, seconds: f32, material: impl Into<Option<Material>>) -> &mut Self {
        self.ask(Request::Fade(seconds, Color::BLACK, material.into()))
    }

    /// How many scenes are on the stack now, whatever has been asked for.
    pub fn scene_count(&self) -> usize {
        self.depth
    }

    /// Whether any request has yet to apply.
    pub fn is_pending(&self) -> bool {
        !self.queue.is_empty()
    }

    fn ask(&mut self, request: Request<C>) -> &mut Self {
        self.queue.push_back(request);
        self
    }
}

fn entry<C: SceneContext, S: Scene<C>>(scene: S) -> Box<Entry<C>> {
    Box::new(Entry::new(AnyScene::new(scene)))
}

impl<C: SceneContext> Default for SceneRequests<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: SceneContext> fmt::Debug for SceneRequests<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SceneRequests({} pending)", self.queue.len())
    }
}
