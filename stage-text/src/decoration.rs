//! What is drawn around glyphs, and what moves them. None of it changes a layout.

use std::f32::consts::TAU;

use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, Rng, StateHash, StateHasher, math};

use crate::TextError;

/// A border around each glyph, which keeps text legible on any background.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextOutline {
    /// How far it reaches from a glyph's edge, in logical units. Zero draws none.
    pub width: f32,
    /// Its colour, whatever the text's is.
    pub color: Color,
}

impl TextOutline {
    /// An outline that reaches `width` logical units from each glyph.
    pub fn new(width: f32, color: Color) -> Self {
        Self { width, color }
    }

    pub(crate) fn check(&self) -> Result<(), TextError> {
        check_length("an outline's width", self.width)
    }
}

/// A copy of the text and its outline, in one colour, that lies under them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextShadow {
    /// From the text to its shadow, in logical units.
    pub offset: Vec2,
    /// Its colour, whatever the text's is.
    pub color: Color,
}

impl TextShadow {
    /// A shadow that lies `offset` from the text.
    pub fn new(offset: Vec2, color: Color) -> Self {
        Self { offset, color }
    }

    pub(crate) fn check(&self) -> Result<(), TextError> {
        check_length("a shadow's offset", self.offset.abs().element_sum())
    }
}

/// Moves letters up and down, each a little after its neighbour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wave {
    /// How far a letter moves each way, in logical units. 3 by default.
    pub amplitude: f32,
    /// Waves in a second. 1 by default.
    pub frequency: f32,
    /// From one crest to the next, in logical units. 100 by default.
    pub length: f32,
}

impl Default for Wave {
    fn default() -> Self {
        Self::new(3.0, 1.0)
    }
}

impl Wave {
    /// A wave of the default length.
    pub fn new(amplitude: f32, frequency: f32) -> Self {
        Self {
            amplitude,
            frequency,
            length: 100.0,
        }
    }

    pub(crate) fn check(&self) -> Result<(), TextError> {
        check_length("a wave's amplitude", self.amplitude)?;
        check_length("a wave's frequency", self.frequency)?;
        check_size("a wave's length", self.length)
    }

    /// The phase follows a letter's place and not its number, so joined letters stay close.
    pub(crate) fn offset(&self, x: f32, time: f64) -> Vec2 {
        let turns = time * f64::from(self.frequency) - f64::from(x) / f64::from(self.length);
        vec2(0.0, self.amplitude * math::sin(turns.fract() as f32 * TAU))
    }
}

/// Makes each letter jump about its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shake {
    /// How far a letter may jump along each axis, in logical units. 1 by default.
    pub amplitude: f32,
    /// Jumps in a second. 20 by default.
    pub rate: f32,
}

impl Default for Shake {
    fn default() -> Self {
        Self::new(1.0, 20.0)
    }
}

impl Shake {
    /// A shake of up to `amplitude` logical units, `rate` times a second.
    pub fn new(amplitude: f32, rate: f32) -> Self {
        Self { amplitude, rate }
    }

    pub(crate) fn check(&self) -> Result<(), TextError> {
        check_length("a shake's amplitude", self.amplitude)?;
        check_length("a shake's rate", self.rate)
    }

    /// It takes nothing from the game's random numbers, as it is worked out only for frames.
    pub(crate) fn offset(&self, letter: usize, time: f64) -> Vec2 {
        let jump = (time * f64::from(self.rate)) as u64;
        let mut rng = Rng::new(StateHasher::new().add(&(letter, jump)).finish());
        vec2(rng.range(-1.0..1.0), rng.range(-1.0..1.0)) * self.amplitude
    }
}

impl StateHash for TextOutline {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self { width, color } = self;
        hasher.add(&(width, color));
    }
}

impl StateHash for TextShadow {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self { offset, color } = self;
        hasher.add(&(offset, color));
    }
}

impl StateHash for Wave {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self {
            amplitude,
            frequency,
            length,
        } = self;
        hasher.add(&(amplitude, frequency, length));
    }
}

impl StateHash for Shake {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self { amplitude, rate } = self;
        hasher.add(&(amplitude, rate));
    }
}

/// How far from a glyph an outline and a shadow can reach.
pub(crate) fn reach(outline: Option<&TextOutline>, shadow: Option<&TextShadow>) -> f32 {
    outline.map_or(0.0, |it| it.width) + shadow.map_or(0.0, |it| it.offset.abs().max_element())
}

pub(crate) fn check_length(name: &'static str, value: f32) -> Result<(), TextError> {
    if value >= 0.0 && value.is_finite() {
        Ok(())
    } else {
        Err(TextError::BadNumber { name })
    }
}

/// As [`check_length`], but zero is refused too.
pub(crate) fn check_size(name: &'static str, value: f32) -> Result<(), TextError> {
    check_length(name, if value > 0.0 { value } else { f32::NAN })
}
