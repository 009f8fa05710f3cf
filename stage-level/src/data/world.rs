//! Levels placed side by side. Where their files come from does not matter here.

use stage_core::Rect;
use stage_core::glam::Vec2;

use crate::{BuildOptions, LevelError, NonExhaustive, Object, Properties};

/// Describes a world: which levels it has and where they lie, without the levels themselves.
///
/// ```
/// use stage_core::Rect;
/// use stage_level::{Side, WorldLevel, WorldMap};
///
/// let level = |name: &str, rect| WorldLevel { name: name.into(), rect, ..Default::default() };
/// let world = WorldMap {
///     levels: vec![level("hall", Rect::new(0.0, 0.0, 320.0, 180.0)), level("cellar", Rect::new(64.0, 180.0, 90.0, 90.0))],
///     ..Default::default()
/// };
/// let (side, below) = world.neighbors(world.level("hall")?).next().unwrap();
/// assert_eq!((side, &*below.name), (Side::South, "cellar"));
/// assert_eq!(world.levels_in(Rect::new(300.0, 100.0, 99.0, 99.0)).count(), 1);
/// # Ok::<(), stage_level::LevelError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldMap {
    /// Its name. It may have none.
    pub name: String,
    /// What references know it by. It may have none.
    pub id: String,
    /// Its levels, in the order of the file.
    pub levels: Vec<WorldLevel>,
    /// The names of all the worlds in its file, where that can hold several.
    pub world_names: Vec<String>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Describes where one level of a [`WorldMap`] lies, and where to load it from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldLevel {
    /// Its name.
    pub name: String,
    /// What references know it by. It may have none.
    pub id: String,
    /// Its area in the world.
    pub rect: Rect,
    /// Its floor, where levels lie over each other. Zero by default.
    pub depth: i32,
    /// The file that it loads from.
    pub path: String,
    /// Which part of that file it is, where the file holds several levels.
    pub part: Option<String>,
    /// Those of its properties that are known without loading it.
    pub properties: Properties,
    /// Those of its objects that are known without loading it, placed in the world.
    pub objects: Vec<Object>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Where a neighbour lies. North is up, and the four corners touch at one point only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Along the top edge.
    North,
    /// At the top right corner.
    NorthEast,
    /// Along the right edge.
    East,
    /// At the bottom right corner.
    SouthEast,
    /// Along the bottom edge.
    South,
    /// At the bottom left corner.
    SouthWest,
    /// Along the left edge.
    West,
    /// At the top left corner.
    NorthWest,
    /// Over some of the same area, at the same depth.
    Overlapping,
    /// Over some of the same area, at the next greater depth.
    Above,
    /// Over some of the same area, at the next lesser depth.
    Below,
}

impl WorldMap {
    /// The first level that has this name or this id.
    pub fn level(&self, name: &str) -> Result<&WorldLevel, LevelError> {
        let is_named = |level: &&WorldLevel| level.name == name || level.id == name;
        let found = self.levels.iter().find(is_named);
        let known = self.levels.iter().map(|level| &level.name);
        (found.filter(|_| !name.is_empty()))
            .ok_or_else(|| LevelError::not_found("level", name, known))
    }

    /// The first level at `depth` that holds a point.
    pub fn level_at(&self, point: Vec2, depth: i32) -> Option<&WorldLevel> {
        let mut levels = self.levels.iter();
        levels.find(|level| level.depth == depth && level.rect.contains(point))
    }

    /// The levels of every depth that reach into an area.
    pub fn levels_in(&self, area: Rect) -> impl Iterator<Item = &WorldLevel> {
        let levels = self.levels.iter();
        levels.filter(move |level| level.rect.overlaps(area))
    }

    /// The other levels that touch or overlap one, each with the side that it is on.
    pub fn neighbors<'a>(
        &'a self,
        level: &'a WorldLevel,
    ) -> impl Iterator<Item = (Side, &'a WorldLevel)> {
        let sides = self
            .levels
            .iter()
            .map(|other| (level.side_of(other), other));
        sides.filter_map(move |(side, other)| Some((side?, other)).filter(|_| other != level))
    }

    /// The area around all of its levels.
    pub fn bounds(&self) -> Rect {
        let rects = self.levels.iter().map(|level| level.rect);
        rects.reduce(Rect::union).unwrap_or_default()
    }
}

impl WorldLevel {
    /// The options that build it at its place in the world.
    pub fn build_options(&self) -> BuildOptions {
        BuildOptions {
            offset: self.rect.min,
            ..BuildOptions::default()
        }
    }

    pub(crate) fn side_of(&self, other: &Self) -> Option<Side> {
        const AROUND: [[Side; 3]; 3] = [
            [Side::NorthWest, Side::North, Side::NorthEast],
            [Side::West, Side::Overlapping, Side::East],
            [Side::SouthWest, Side::South, Side::SouthEast],
        ];
        let (here, there) = (self.rect, other.rect);
        let shared = here.intersection(there).size();
        let place = |axis: usize| match shared[axis] {
            0.0 if there.min[axis] < here.min[axis] => Some(0),
            0.0 => Some(2),
            length => (length > 0.0).then_some(1),
        };
        let side = AROUND[place(1)?][place(0)?];
        match other.depth.checked_sub(self.depth)? {
            0 => Some(side),
            1 if side == Side::Overlapping => Some(Side::Above),
            -1 if side == Side::Overlapping => Some(Side::Below),
            _ => None,
        }
    }
}
