use std::f32::consts::TAU;
use std::ops::Range;

use stage_core::glam::Vec2;
use stage_core::{Color, NodeId, Rect, Region, Rng, StateHasher};

use crate::NonExhaustive;

/// Where particles are born, evenly spread.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum SpawnArea {
    /// At the emitter's origin.
    #[default]
    Point,
    /// In a rectangle, which may have no width or no height.
    Rect(Rect),
    /// Within this radius of the origin.
    Disc(f32),
    /// At this radius from the origin.
    Ring(f32),
}

impl SpawnArea {
    pub(super) fn pick(&self, rng: &mut Rng) -> Vec2 {
        match *self {
            Self::Point => Vec2::ZERO,
            Self::Rect(rect) => rng.point_in(rect),
            Self::Disc(radius) => rng.direction() * rng.unit().sqrt() * radius,
            Self::Ring(radius) => rng.direction() * radius,
        }
    }
}

/// Describes particles. Write the fields that you need, and end with `..Emitter::default()`.
///
/// Each particle draws its own value from each range; give both ends alike for a fixed one.
/// Times are in seconds, angles in radians and lengths in the units of the emitter's node.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// The same seed and the same deltas give the same particles.
    pub seed: u64,
    /// The most that live at once; while that many do, none is born. 256 by default, and at most
    /// [`MAX_CAPACITY`](Self::MAX_CAPACITY).
    pub capacity: usize,
    /// How many are born each second. 0 by default.
    pub rate: f32,
    /// How many are born at once each time that it starts.
    pub burst: usize,
    /// How long `rate` runs each time that it starts. `None`, the default, is until it is stopped.
    pub duration: Option<f32>,
    /// Whether it starts as it is added. True by default.
    pub autostart: bool,
    /// How long each lives. One second by default.
    pub life: Range<f32>,
    /// Where each is born.
    pub area: SpawnArea,
    /// The way that each sets off: 0 is right, and a positive turn is down. Any by default.
    pub direction: Range<f32>,
    /// How fast each sets off. 50 to 100 by default.
    pub speed: Range<f32>,
    /// The angle that each is born at.
    pub rotation: Range<f32>,
    /// How fast each turns.
    pub spin: Range<f32>,
    /// The width of each; a region keeps its proportions. 4 by default.
    pub size: Range<f32>,
    /// What is added to each one's velocity in a second.
    pub gravity: Vec2,
    /// How fast each slows: in `1 / drag` seconds it loses about two thirds of its speed.
    pub drag: f32,
    /// The colours that each passes through, evenly spread over its life. By default it fades
    /// from white.
    pub color_over_life: Vec<Color>,
    /// What each one's size is multiplied by, evenly spread over its life.
    pub size_over_life: Vec<f32>,
    /// What each shows, or else a plain square.
    pub region: Option<Region>,
    /// A node whose origin and pose `area` and `direction` follow. The particles stay in the
    /// emitter's own space, so a source that moves leaves a trail. The emitter stops when its
    /// source is removed.
    pub source: Option<NodeId>,
    /// Removes the node once it has started, and has no particle left to bear or to show.
    pub remove_when_done: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Emitter {
    /// A larger capacity counts as this.
    pub const MAX_CAPACITY: usize = 1 << 20;

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        let Self {
            // These two have had their effect once the node is added.
            seed: _,
            autostart: _,
            capacity,
            rate,
            burst,
            duration,
            life,
            area,
            direction,
            speed,
            rotation,
            spin,
            size,
            gravity,
            drag,
            color_over_life,
            size_over_life,
            region,
            source,
            remove_when_done,
            _non_exhaustive,
        } = self;
        // "No limit" is a smaller number on the web.
        let [capacity, burst] = [capacity, burst].map(|count| Self::MAX_CAPACITY.min(*count));
        hasher.add(&(capacity, rate, burst, duration, gravity, drag));
        for range in [life, direction, speed, rotation, spin, size] {
            hasher.add(&(range.start, range.end));
        }
        match area {
            SpawnArea::Point => hasher.add(&0),
            SpawnArea::Rect(rect) => hasher.add(&(1, rect)),
            SpawnArea::Disc(radius) => hasher.add(&(2, radius)),
            SpawnArea::Ring(radius) => hasher.add(&(3, radius)),
        };
        hasher.add(&(color_over_life, size_over_life, region));
        hasher.add(&(source.is_some(), remove_when_done));
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            seed: 0,
            capacity: 256,
            rate: 0.0,
            burst: 0,
            duration: None,
            autostart: true,
            life: 1.0..1.0,
            area: SpawnArea::Point,
            direction: 0.0..TAU,
            speed: 50.0..100.0,
            rotation: 0.0..0.0,
            spin: 0.0..0.0,
            size: 4.0..4.0,
            gravity: Vec2::ZERO,
            drag: 0.0,
            color_over_life: vec![Color::WHITE, Color::WHITE.with_alpha(0.0)],
            size_over_life: Vec::new(),
            region: None,
            source: None,
            remove_when_done: false,
            _non_exhaustive: NonExhaustive,
        }
    }
}
