use std::fmt;

use glam::{Vec2, Vec4};

use super::additive::SUMMED;
use super::property::{Property, channels, pair, single};
use super::time::{self, Time};
use super::timeline::{self, Change, Part, Plays, Track};
use super::uniform::TweenedUniform;
use crate::{Color, Ease, IntoValue, NodeMut};

/// A tween of this many parts or fewer needs no heap.
const INLINE_PARTS: usize = 4;

/// A change of a node over time, or a chain of them, for [`Stage::tween`](crate::Stage::tween).
///
/// Each starts from the value that the node has as it begins. Times are in seconds, and one that
/// is negative or NaN counts as zero. Every method applies to all that was built before it.
///
/// ```
/// # use stage_core::{glam::vec2, *};
/// let mut stage = Stage::new();
/// let coin = stage.root_add(Place::default());
/// let rise = Tween::pos(vec2(0.0, -20.0), 0.3).ease(Ease::OutBack);
/// stage.tween(coin, rise.then(Tween::alpha(0.0, 0.2)))?;
///
/// stage.advance(0.4);
/// assert_eq!(stage.node(coin)?.pos(), vec2(0.0, -20.0));
/// assert_eq!(stage.node(coin)?.alpha(), 0.5);
/// # Ok::<(), StageError>(())
/// ```
#[derive(PartialEq)]
#[must_use = "a tween does nothing until it is given to `Stage::tween`"]
pub struct Tween {
    len: usize,
    /// Holds all the parts, once they are too many for `inline`.
    spilled: Vec<Part>,
    inline: [Part; INLINE_PARTS],
    /// Those that its changes name by index. No two have one name and type.
    pub(super) uniforms: Vec<TweenedUniform>,
    pub(super) removes: bool,
    pub(super) adds: bool,
}

crate::clone_by_field!(Tween {
    len,
    spilled,
    inline,
    uniforms,
    removes,
    adds
});

impl Tween {
    /// Moves to a position.
    pub fn pos(to: Vec2, seconds: f32) -> Self {
        Self::to(Property::Pos, pair(to), seconds)
    }

    /// Moves by an offset.
    pub fn move_by(offset: Vec2, seconds: f32) -> Self {
        Self::of(
            Some(Change::new(
                Track::Property(Property::Pos),
                pair(offset),
                true,
            )),
            seconds,
        )
    }

    /// Turns to an angle in radians, through every angle between: from 0 to `TAU` is a whole turn.
    pub fn rotation(to: f32, seconds: f32) -> Self {
        Self::to(Property::Rotation, single(to), seconds)
    }

    /// Turns by an angle in radians, which may be many turns.
    pub fn turn_by(angle: f32, seconds: f32) -> Self {
        Self::of(
            Some(Change::new(
                Track::Property(Property::Rotation),
                single(angle),
                true,
            )),
            seconds,
        )
    }

    /// Stretches to a scale.
    pub fn scale(to: Vec2, seconds: f32) -> Self {
        Self::to(Property::Scale, pair(to), seconds)
    }

    /// Moves the origin.
    pub fn origin(to: Vec2, seconds: f32) -> Self {
        Self::to(Property::Origin, pair(to), seconds)
    }

    /// Grows or shrinks to a size.
    pub fn size(to: Vec2, seconds: f32) -> Self {
        Self::to(Property::Size, pair(to), seconds)
    }

    /// Fades to an opacity.
    pub fn alpha(to: f32, seconds: f32) -> Self {
        Self::to(Property::Alpha, single(to), seconds)
    }

    /// Blends to a colour.
    pub fn color(to: Color, seconds: f32) -> Self {
        Self::to(Property::Color, channels(to), seconds)
    }

    /// Moves to a depth.
    pub fn depth(to: f32, seconds: f32) -> Self {
        Self::to(Property::Depth, single(to), seconds)
    }

    /// Blends the node's [overlay](crate::NodeMut::set_overlay) to a colour. To or from a clear one,
    /// only the alpha changes.
    pub fn overlay(to: Color, seconds: f32) -> Self {
        Self::to(Property::Overlay, channels(to), seconds)
    }

    /// Takes a uniform of the node's own material to a number, a vector or a colour. It sets the
    /// [node's value](crate::NodeMut::set_material_value), so others with that material stay as they are.
    ///
    /// ```
    /// # use stage_core::*;
    /// let source = "shader_type canvas_item;
    ///     uniform float gone = 0.0;
    ///     void fragment() { if (UV.y < gone) discard; }";
    /// let mut stage = Stage::new();
    /// let ghost = stage.root_add(Place::default());
    /// stage.node_mut(ghost)?.set_material(&Material::compile("sink.gdshader", source)?);
    /// stage.tween(ghost, Tween::value("gone", 1.0, 2.0))?;
    ///
    /// stage.advance(0.5);
    /// assert_eq!(stage.node(ghost)?.material_value("gone"), Some(&[0.25][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn value(name: &str, to: impl IntoValue, seconds: f32) -> Self {
        let (uniform, target) = TweenedUniform::new(name, &to.into_value());
        let mut tween = Self::of(Some(Change::new(Track::Uniform(0), target, false)), seconds);
        tween.uniforms.push(uniform);
        tween
    }

    /// Changes nothing: a pause in a chain, or a timer that ends with its node.
    pub fn wait(seconds: f32) -> Self {
        Self::of(None, seconds)
    }

    /// Spreads each change over its time by `ease`. The default is linear.
    pub fn ease(mut self, ease: Ease) -> Self {
        for change in self.changes_mut() {
            change.ease = ease;
        }
        self
    }

    /// Waits before it first begins, and not between its repeats.
    pub fn delay(self, seconds: f32) -> Self {
        self.with_whole(|whole| whole.start = whole.start.saturating_add(time::duration(seconds)))
    }

    /// Plays `count` times in all, and at least once, each time from the same values.
    pub fn repeat(self, count: u32) -> Self {
        self.with_whole(|whole| whole.plays = Plays::Times(count.max(1)))
    }

    /// Repeats until it is cancelled or replaced.
    pub fn forever(self) -> Self {
        self.with_whole(|whole| whole.plays = Plays::ForEver)
    }

    /// Runs backwards after running forwards, which takes as long again and counts as one play.
    pub fn yoyo(self) -> Self {
        self.with_whole(|whole| whole.yoyo = true)
    }

    /// Goes on with `next` when it is over.
    pub fn then(mut self, next: Self) -> Self {
        let end = self.end();
        for mut part in next.parts().iter().copied() {
            if part.group == 0 {
                part.start = part.start.saturating_add(end);
            }
            if let Some(change) = &mut part.change
                && let Track::Uniform(index) = change.track
            {
                change.track = self.track_of(&next.uniforms[index as usize]);
            }
            self.push(part);
        }
        self.removes |= next.removes;
        self.adds |= next.adds;
        self
    }

    /// Removes the node and its children once the whole tween has ended, wherever in the chain this
    /// stands. A tween that is cancelled or replaced removes nothing.
    pub fn then_remove(mut self) -> Self {
        self.removes = true;
        self
    }

    /// Adds its moves and turns to whatever else moves the node: other tweens, and the game's own
    /// [`move_by`](crate::NodeMut::move_by) and [`turn_by`](crate::NodeMut::turn_by).
    ///
    /// It then neither replaces another tween of the position or the rotation, nor is replaced by
    /// one. This holds for the whole tween, wherever in the chain it stands. A link that goes to a
    /// position or an angle measures the way from where the node is when the tween is started.
    ///
    /// ```
    /// # use stage_core::{glam::vec2, *};
    /// let mut stage = Stage::new();
    /// let frog = stage.root_add(Place::default());
    /// stage.tween(frog, Tween::move_by(vec2(40.0, 0.0), 1.0))?;
    /// stage.tween(frog, Tween::move_by(vec2(0.0, -8.0), 0.25).yoyo().additive())?;
    ///
    /// stage.advance(0.25);
    /// assert_eq!(stage.node(frog)?.pos(), vec2(10.0, -8.0));
    /// stage.advance(0.75);
    /// assert_eq!(stage.node(frog)?.pos(), vec2(40.0, 0.0));
    /// # Ok::<(), StageError>(())
    /// ```
    pub fn additive(mut self) -> Self {
        self.adds = true;
        self
    }

    /// Whether both have yet to finish with a property or a uniform that they cannot share.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        self.claimed_properties() & other.claimed_properties() != 0
            || (self.claimed_uniforms()).any(|own| other.claimed_uniforms().any(|name| name == own))
    }

    pub(super) fn claimed_properties(&self) -> u16 {
        let shared = if self.adds { SUMMED } else { 0 };
        let bits = timeline::claimed(self.parts()).fold(0, |bits, track| match track {
            Track::Property(property) => bits | property.bit(),
            Track::Uniform(_) => bits,
        });
        bits & !shared
    }

    fn claimed_uniforms(&self) -> impl Iterator<Item = &str> {
        timeline::claimed(self.parts()).filter_map(|track| match track {
            Track::Property(_) => None,
            Track::Uniform(index) => Some(self.uniforms[index as usize].name.as_str()),
        })
    }

    pub(super) fn track_of(&mut self, uniform: &TweenedUniform) -> Track {
        let known = self.uniforms.iter().position(|own| own == uniform);
        let index = known.unwrap_or_else(|| {
            self.uniforms.push(uniform.clone());
            self.uniforms.len() - 1
        });
        Track::Uniform(index as u32)
    }

    pub(super) fn show_uniforms(&mut self, node: &mut NodeMut<'_>) {
        let parts = self.inline.get_mut(..self.len).unwrap_or(&mut self.spilled);
        timeline::show_uniforms(parts, &self.uniforms, node);
    }

    pub(super) fn changes_mut(&mut self) -> impl Iterator<Item = &mut Change> {
        self.parts_mut()
            .iter_mut()
            .filter_map(|part| part.change.as_mut())
    }

    pub(super) fn end(&self) -> Time {
        self.parts().last().map_or(0, Part::end)
    }

    pub(super) fn parts(&self) -> &[Part] {
        self.inline.get(..self.len).unwrap_or(&self.spilled)
    }

    pub(super) fn parts_mut(&mut self) -> &mut [Part] {
        self.inline.get_mut(..self.len).unwrap_or(&mut self.spilled)
    }

    fn to(property: Property, target: Vec4, seconds: f32) -> Self {
        Self::of(
            Some(Change::new(Track::Property(property), target, false)),
            seconds,
        )
    }

    fn of(change: Option<Change>, seconds: f32) -> Self {
        let mut tween = Self::without_parts();
        tween.push(Part::new(time::duration(seconds), change));
        tween
    }

    /// It must be given a part before it is used.
    pub(super) fn without_parts() -> Self {
        Self {
            len: 0,
            spilled: Vec::new(),
            inline: Default::default(),
            uniforms: Vec::new(),
            removes: false,
            adds: false,
        }
    }

    pub(super) fn push(&mut self, part: Part) {
        if self.len == INLINE_PARTS {
            // What stayed behind would go stale, and equal tweens would then differ.
            self.spilled.extend(std::mem::take(&mut self.inline));
        }
        match self.inline.get_mut(self.len) {
            Some(place) => *place = part,
            None => self.spilled.push(part),
        }
        self.len += 1;
    }

    /// Edits the part that holds all the others, which a plain chain is first given.
    fn with_whole(mut self, edit: impl FnOnce(&mut Part)) -> Self {
        let len = self.len;
        if self.parts()[len - 1].members < len - 1 {
            let mut whole = Part::new(self.end(), None);
            whole.members = len;
            for (index, part) in self.parts_mut().iter_mut().enumerate() {
                if part.group == 0 {
                    part.group = len - index;
                }
            }
            self.push(whole);
        }
        if let Some(whole) = self.parts_mut().last_mut() {
            edit(whole);
        }
        self
    }
}

impl fmt::Debug for Tween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tween").field(&self.parts()).finish()
    }
}
