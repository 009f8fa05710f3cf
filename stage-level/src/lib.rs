//! Levels of tiles and objects: made in code, in Tiled or in LDtk, built onto a tree, and collided with.
//!
//! A [`Level`] is plain data. [`Level::build`] turns it into nodes and returns handles to them, and
//! a [`Terrain`] moves boxes and rays among its tiles. The runtime in `stage` calls
//! [`advance_levels`] each tick and [`refresh_levels`] before each frame; without it, you do.
//!
//! ```
//! use stage_core::glam::{ivec2, uvec2, vec2};
//! use stage_core::{Color, Filter, Image, Rect, Resources, Stage};
//! use stage_level::*;
//!
//! let mut resources = Resources::new();
//! let rock = resources.texture_add(Image::filled(uvec2(16, 16), Color::RED)?, Filter::Nearest);
//! let level = Level::new(vec2(16.0, 16.0))
//!     .with_tileset(Tileset::new([rock]))
//!     .with_layer(Layer::tiles("ground", TileGrid::from_rows(["#..#", "####"], &[('#', 0)])));
//!
//! let mut stage = Stage::new();
//! let ground = level.build(&mut stage, &BuildOptions::default())?.tiles("ground")?;
//! refresh_levels(&mut stage, 1.0);
//! assert!(!stage.draw_list().is_empty());
//!
//! let rules = TileRules::all_solid();
//! let fall = ground.terrain(&stage, &rules)?.slide(Rect::new(20.0, 0.0, 8.0, 8.0), vec2(0.0, 99.0));
//! assert_eq!((fall.rect.max.y, fall.floor), (16.0, Some(ivec2(1, 1))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `tiled`, on by default, loads Tiled's XML through `stage-assets`. So are `tiled-json`
//! for its JSON and `tiled-world` for its worlds. The feature `text` draws text objects.
//! The feature `ldtk`, also on by default, loads LDtk's projects. The feature `collide` makes layers
//! and objects into the colliders of `stage-collide`, with slopes and on any grid.

#![forbid(unsafe_code)]

mod build;
mod collide;
#[cfg(feature = "collide")]
mod colliders;
mod data;
mod error;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod formats;
mod geometry;
#[cfg(feature = "ldtk")]
mod ldtk;
mod live;
#[cfg(feature = "collide")]
mod paths;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod stream;
#[cfg(feature = "tiled")]
mod tiled;

pub use build::built::{BuiltLayer, BuiltLevel, BuiltObject};
pub use build::options::BuildOptions;
pub use collide::owned::OwnedTerrain;
pub use collide::ray::RayHit;
pub use collide::rules::{Solidity, TileRules};
pub use collide::slide::Slide;
pub use collide::terrain::Terrain;
pub use collide::value_rules::ValueRules;
#[cfg(feature = "collide")]
#[doc(hidden)]
pub use colliders::LayerChild;
#[cfg(feature = "collide")]
pub use colliders::{tiles::TileShapes, values::ValueShapes};
pub use data::fields::{EntityRef, TileRect};
pub use data::grid::TileGrid;
pub use data::int_grid::{IntGrid, ValueInfo};
pub use data::layer::{Layer, LayerContent};
pub use data::level::{Level, RenderOrder};
pub use data::object::{Object, ObjectShape};
pub use data::picture::{Picture, PictureFit};
pub use data::properties::{Properties, Value};
pub use data::stack::StackedTile;
pub use data::text::TextFormat;
pub use data::tile::Tile;
pub use data::tileset::{TileInfo, Tileset};
pub use data::world::{Side, WorldLevel, WorldMap};
pub use error::LevelError;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub use formats::register_levels;
pub use geometry::GridGeometry;
pub use geometry::orientation::{Orientation, Stagger};
pub use geometry::steps::Adjacency;
pub use live::int_grid_layer::IntGridLayer;
pub use live::tile_layer::TileLayer;
pub use live::{advance_levels, hash_levels, refresh_levels};
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub use stream::{StreamedLevel, WorldStream};
#[cfg(feature = "tiled")]
pub use tiled::{TiledProject, register_tiled, register_tiled_project};

use sealed::NonExhaustive;

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;
}
