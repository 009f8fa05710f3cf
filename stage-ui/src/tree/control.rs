use std::any::Any;

use stage_core::glam::Vec2;
use stage_core::{PointerEventKind, PointerId, StateHasher};
use stage_text::Fonts;

use super::{Cx, El};
use crate::{Command, Result};

/// What makes a widget more than a box. `el` is always the widget that has the control.
///
/// While a method runs, the control is out of the tree, so nothing that it calls can reach it. Input
/// passes up from its `origin` until a control returns true. A control is boxed so that the linker can
/// drop those that a game never makes.
#[expect(unused_variables, reason = "the defaults do nothing")]
pub(crate) trait Control: Any + Send + Sync + CloneControl {
    /// Refuses bad numbers, before anything is added.
    fn check(&self) -> Result {
        Ok(())
    }

    /// The widget and its children are in the tree and styled, but not laid out.
    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        Ok(())
    }

    /// Its state, its direction or the style of its text may have changed.
    fn restyle(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        Ok(())
    }

    /// The theme, the fonts or the language changed. This follows `restyle`.
    fn renew(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        Ok(())
    }

    /// The size of its content, for a widget with no children in its flow. `width` is the most that
    /// the content can have. Call `Tree::invalidate` when the answer changes.
    fn measure(&self, fonts: &mut Fonts, width: Option<f32>) -> Vec2 {
        Vec2::ZERO
    }

    /// It has a new size or direction.
    fn arrange(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        Ok(())
    }

    /// Comes first in each update while it has the focus. With true, the interface reads no other
    /// input in this tick, and consumes all of it.
    fn input(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        Ok(false)
    }

    fn pointer(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result<bool> {
        Ok(false)
    }

    /// The wheel or the stick asks to scroll by this many units, right and down.
    fn scroll(&mut self, cx: &mut Cx<'_>, el: El, by: Vec2, is_wheel: bool) -> Result<bool> {
        Ok(false)
    }

    /// `origin` is an interactive widget that was clicked or confirmed.
    fn activate(&mut self, cx: &mut Cx<'_>, el: El, origin: El) -> Result<bool> {
        Ok(false)
    }

    /// `origin` has the focus. Left and right are on the screen: see `Tree::forward`.
    fn command(&mut self, cx: &mut Cx<'_>, el: El, origin: El, command: Command) -> Result<bool> {
        Ok(false)
    }

    fn focus_changed(&mut self, cx: &mut Cx<'_>, el: El, has_focus: bool) -> Result {
        Ok(())
    }

    /// Comes last in each update after `Tree::wake`, until it returns false. One that moves also sets
    /// `requests.frame`, for a game that draws on demand.
    fn tick(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        Ok(false)
    }

    fn value(&self) -> Value<'_> {
        Value::None
    }

    /// Takes a value from the game, with no event. False if it holds no value of that kind.
    fn set_value(&mut self, cx: &mut Cx<'_>, el: El, value: Value<'_>) -> Result<bool> {
        Ok(false)
    }

    /// Adds the state that neither its value nor its nodes show.
    fn hash(&self, hasher: &mut StateHasher) {}
}

pub(crate) trait CloneControl {
    fn clone_boxed(&self) -> Box<dyn Control>;
}

impl<T: Control + Clone> CloneControl for T {
    fn clone_boxed(&self) -> Box<dyn Control> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Control> {
    fn clone(&self) -> Self {
        self.as_ref().clone_boxed()
    }
}

/// What a control holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    None,
    On(bool),
    Number(f32),
    Index(usize),
    Text(&'a str),
}

/// A pointer's event. `Cx::local` converts its points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub(crate) id: PointerId,
    pub(crate) kind: PointerEventKind,
    /// The widget that it is on, or that it pressed.
    pub(crate) origin: El,
    pub(crate) world: Vec2,
    /// Where its primary button went down, or else where it is.
    pub(crate) start: Vec2,
}
