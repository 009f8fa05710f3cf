use std::any::Any;

use crate::{AnyValue, Cloner, SceneContext};

/// One screen of a game, with a tree of its own. During each hook, the context holds that tree.
///
/// Every `enter` has one `exit`, at shutdown and after an error too, and every other hook comes
/// between the two.
#[expect(unused_variables, reason = "the names document the hooks")]
pub trait Scene<C: SceneContext>: Any {
    /// What it does to the scenes under it.
    fn cover(&self) -> Cover {
        Cover::Opaque
    }

    /// It has joined the stack, with an empty tree.
    fn enter(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// It is leaving the stack, and its tree goes with it.
    fn exit(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// A scene is about to be pushed onto it.
    fn covered(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// The scene on it was popped, perhaps with a result.
    fn uncovered(&mut self, ctx: &mut C, outcome: Outcome) -> Result<(), C::Error> {
        Ok(())
    }

    /// Reads the tick's input. The top scene goes first, and what it consumes, no later hook sees.
    fn input(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Moves on by a tick, after every scene's `input`. The bottom scene goes first.
    fn update(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Asked after `update`: whether its tweens, sequences and cameras sit this tick out.
    ///
    /// However long they do, each hook gets each clock event once.
    fn holds_clocks(&self) -> bool {
        false
    }

    /// Comes before its tree is drawn. It should leave the game's state alone.
    fn draw(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// While the loop itself is paused, the top scene gets each frame's input here.
    fn paused(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }

    /// Answers [`SceneRequests::restart`](crate::SceneRequests::restart). Unless it returns true,
    /// for having restarted itself, it exits and enters again with an empty tree.
    fn restart(&mut self, ctx: &mut C) -> Result<bool, C::Error> {
        Ok(false)
    }

    /// Opts in to snapshots: return `Some(Cloner::new())` from a scene that is `Clone`.
    ///
    /// A restore calls no hook. A scene that it takes away gets no `exit`, and one that it brings
    /// back gets no second `enter`.
    fn cloner() -> Option<Cloner<Self>>
    where
        Self: Sized,
    {
        None
    }

    /// The stack has settled, and this scene is in the next frame.
    #[doc(hidden)]
    fn before_shown(&mut self, ctx: &mut C) -> Result<(), C::Error> {
        Ok(())
    }
}

/// What a scene does to those under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cover {
    /// They neither update nor draw.
    #[default]
    Opaque,
    /// They draw, frozen: a pause menu or a dialogue.
    PausingOverlay,
    /// They update and draw: a HUD or a notice.
    LiveOverlay,
}

/// What a popped scene handed back, if anything.
#[derive(Debug, Default)]
pub struct Outcome(pub(crate) Option<AnyValue>);

impl Outcome {
    /// The result, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.value.downcast_ref()
    }

    /// Takes the result, if it is a `T`.
    pub fn take<T: Any>(self) -> Option<T> {
        self.0?.value.downcast().ok().map(|boxed| *boxed)
    }
}
