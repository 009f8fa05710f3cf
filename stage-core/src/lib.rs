//! The tree of a 2D game: transforms, draw order, cameras, picking and a batched draw list.
//!
//! It knows no window, device, file or clock. A [`Stage`] holds the nodes, a [`Place`] describes
//! one, and a [`Renderer`] turns the tree's [`DrawList`] into a picture.
//!
//! ```
//! use stage_core::glam::vec2;
//! use stage_core::{Color, Place, Stage};
//!
//! let mut stage = Stage::new();
//! let tank = stage.root_add(Place::solid(vec2(40.0, 20.0), Color::GREEN));
//! let turret = stage.node_add(Some(tank), Place::solid(vec2(8.0, 8.0), Color::RED))?;
//!
//! stage.node_mut(tank)?.set_pos(vec2(100.0, 50.0));
//! assert_eq!(stage.world_origin(turret)?, vec2(100.0, 50.0));
//! assert_eq!(stage.pick(vec2(104.0, 54.0)), Some(turret));
//! assert_eq!(stage.draw_list().len(), 2);
//! # Ok::<(), stage_core::StageError>(())
//! ```
//!
//! The `serde` feature serialises [`Rect`], [`Color`], [`Rng`], [`Ease`] and [`Tween`].

#![forbid(unsafe_code)]

mod clock;
mod clone_by_field;
mod collections;
mod color;
mod composite;
mod draw;
mod effect;
mod error;
mod hash;
mod identity;
pub mod math;
mod order;
mod picture;
mod place;
mod pointer;
mod rect;
mod rng;
mod screen;
mod snapshot;
mod stage;
#[cfg(feature = "serde")]
mod stored;
mod tree;
mod view;

pub use glam;
/// The language of materials.
pub use stage_shader as shader;

pub use clock::ease::Ease;
pub use clock::error::SequenceError;
pub use clock::event::{ClockEvent, ClockName};
pub use clock::facing::Facing;
#[doc(hidden)]
pub use clock::manual as manual_clock;
pub use clock::playback::Playback;
#[doc(hidden)]
pub use clock::readers::ClockReader;
pub use clock::sequence::{Sequence, Sequences};
pub use clock::tween::Tween;
pub use clock::tweening::TweenId;
pub use color::Color;
pub use composite::brush::{Brush, TriangleWriter};
pub use composite::compositor::Compositor;
#[doc(hidden)]
pub use composite::frame::RenderPurpose;
pub use composite::pixel_canvas::PixelCanvas;
pub use draw::chunk::ChunkId;
pub use draw::items::{Blend, Items, Quad, Vertex};
pub use draw::list::{Batch, Chunk, DrawList};
pub use draw::pass::{Pass, PassStart, PassState};
pub use draw::renderer::{Frame, RenderError, RenderStats, Renderer};
pub use draw::shaded::{Shaded, ShadedItem, ShadedShape, TextureFrame};
pub use draw::weld::Welder;
pub use effect::depth_cue::DepthCue;
pub use effect::error::MaterialError;
pub use effect::group::Group;
pub use effect::material::Material;
pub use effect::normal_map::NormalMap;
pub use effect::post::{PostEffect, PostId};
pub use effect::post_scope::PostScope;
pub use effect::post_tween::Interpolate;
pub use effect::sway::Sway;
pub use effect::target::RenderTarget;
pub use effect::value::IntoValue;
pub use error::StageError;
pub use hash::hasher::{StateHash, StateHasher};
pub use picture::error::ResourceError;
pub use picture::footprint::{Footprint, LiveContent};
pub use picture::image::Image;
pub use picture::mark::TextureMark;
pub use picture::mask::Mask;
pub use picture::mesh::Mesh;
pub use picture::region::{Region, TexelRect};
pub use picture::resources::Resources;
pub use picture::sheet::{HeadingSheet, Sheet};
pub use picture::texture::{Filter, Texture, TextureData};
pub use place::{Content, Place};
pub use pointer::event::{
    PointerButton, PointerEvent, PointerEventKind, PointerId, PointerSample, PointerState,
};
pub use rect::Rect;
pub use rng::Rng;
pub use screen::{Fit, Screen};
pub use snapshot::StageSnapshot;
pub use stage::Stage;
pub use tree::data_tables::NodeData;
pub use tree::id::NodeId;
pub use tree::node::NodeRef;
pub use tree::node_mut::NodeMut;
pub use view::camera::Camera;
pub use view::follow::Follow;
pub use view::layers::{LayerMotion, Layers};
pub use view::shake::Shake;
#[doc(hidden)]
pub use view::shown::LayerView;
pub use view::views::{View, ViewId};

use sealed::NonExhaustive;

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;
}
