//! Lights and shadows.
//!
//! Lights and occluders are node data, and nothing derived from them is kept between frames. A
//! frame and a query go the same way: each light becomes a `Beam`, the `Casters` near it cut its
//! `Fan`, and that becomes a mesh. A frame draws the mesh, and a query looks a point up in it.

mod beam;
mod casters;
mod draw;
mod fan;
pub(crate) mod grid;
pub(crate) mod lighting;
mod mesh;
pub(crate) mod nodes;
pub(crate) mod occluder;
pub(crate) mod outline_source;
mod penumbra;
mod query;
pub(crate) mod source;
