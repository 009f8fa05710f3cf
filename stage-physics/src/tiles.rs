//! A grid of tiles as colliders: for each chunk, its outer edges as a polyline with a solid side.

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::{ColliderHandle, Pose};
use stage_collide::{ColliderGrid, GridChunk};
use stage_core::StateHasher;
use stage_core::glam::{Affine2, IVec2, Mat2, Vec2, ivec2};

use crate::BodyKind;
use crate::colliders::Parent;
use crate::error::{Result, check_point};
use crate::outline::{Edge, join, lower_walls};
use crate::shape::{self, Placed};
use crate::world::Engine;

/// How much of an edge in another chunk is copied to complete a corner, in metres.
const STUB: f32 = 0.02;
/// How far below a platform's surface the wall beside it ends, in metres.
const WALL_CUT: f32 = 0.02;

#[derive(Clone)]
pub(crate) struct Tiles {
    pub(crate) grid: ColliderGrid,
    chunks: BTreeMap<[i32; 2], Chunk>,
}

#[derive(Clone)]
struct Chunk {
    /// Of the shapes that its colliders were made from.
    checksum: u64,
    /// Each with its pose in the body.
    colliders: Vec<(ColliderHandle, Pose)>,
}

pub(crate) fn check(grid: &ColliderGrid, stretch: Mat2) -> Result {
    if grid.bounds().is_empty() {
        return Ok(());
    }
    let corners = grid.bounds().corners();
    (corners.iter()).try_for_each(|&at| check_point("a corner of a body's tiles", stretch * at))
}

impl Tiles {
    pub(crate) fn new(grid: ColliderGrid, parent: Parent<'_>, engine: &mut Engine) -> Self {
        let keys: Vec<_> = grid.chunks().map(|chunk| chunk.key()).collect();
        let mut tiles = Self {
            grid,
            chunks: BTreeMap::new(),
        };
        for key in keys {
            tiles.rebuild(key, parent, engine);
        }
        tiles
    }

    pub(crate) fn remove(&self, engine: &mut Engine) {
        for (collider, _) in self.colliders() {
            engine.rapier.remove_collider(collider);
        }
    }

    /// Takes the colliders along to where their body has jumped.
    pub(crate) fn place(&self, body: Pose, engine: &mut Engine) {
        for (handle, pose) in self.colliders() {
            if let Some(collider) = engine.rapier.colliders.get_mut(handle) {
                collider.set_position(body * pose);
            }
            engine.wake_around(handle);
        }
    }

    fn colliders(&self) -> impl Iterator<Item = (ColliderHandle, Pose)> {
        self.chunks
            .values()
            .flat_map(|chunk| &chunk.colliders)
            .copied()
    }

    /// Replaces the colliders of the chunks that differ in `grid`, and of those that share a corner
    /// with an edge that does.
    pub(crate) fn update(
        &mut self,
        grid: &ColliderGrid,
        parent: Parent<'_>,
        engine: &mut Engine,
    ) -> Result {
        if *grid == self.grid {
            return Ok(());
        }
        check(grid, parent.stretch)?;
        let near = grid.changed_chunks(&self.grid).into_iter().flat_map(around);
        let keys: BTreeSet<_> = near.map(|key| key.to_array()).collect();
        self.grid = grid.clone();
        for key in keys {
            self.rebuild(key.into(), parent, engine);
        }
        Ok(())
    }

    fn rebuild(&mut self, key: IVec2, parent: Parent<'_>, engine: &mut Engine) {
        let meter = engine.settings.units_per_meter;
        let mut hasher = StateHasher::new();
        let shapes = (self.grid.chunk(key))
            .map(|chunk| shapes_of(&self.grid, chunk, parent.stretch, meter, &mut hasher));
        let (key, checksum) = (key.to_array(), hasher.finish());
        if (self.chunks.get(&key)).is_some_and(|chunk| chunk.checksum == checksum) {
            return;
        }
        // Rapier wakes what was near a collider that goes.
        for (collider, _) in self
            .chunks
            .remove(&key)
            .into_iter()
            .flat_map(|chunk| chunk.colliders)
        {
            engine.rapier.remove_collider(collider);
        }
        let Some(shapes) = shapes else {
            return;
        };
        // A change to one collider of a body wakes all that rests on any other. So those of fixed tiles
        // stand alone in rapier's world.
        let alone = parent.body.kind == BodyKind::Fixed;
        let add = |(shape, one_way): (Placed, _)| {
            let pose = shape.0;
            (engine.collider_add(parent, shape, one_way, alone), pose)
        };
        let colliders = shapes.into_iter().map(add).collect();
        self.chunks.insert(
            key,
            Chunk {
                checksum,
                colliders,
            },
        );
    }
}

/// A chunk's key and those of its eight neighbours.
fn around(key: IVec2) -> impl Iterator<Item = IVec2> {
    (0..9).map(move |index| key + ivec2(index % 3 - 1, index / 3 - 1))
}

/// The colliders of a chunk, each with its solid side if it is one-way. All that they depend on is
/// added to `hasher`.
fn shapes_of(
    grid: &ColliderGrid,
    chunk: GridChunk<'_>,
    stretch: Mat2,
    meter: f32,
    hasher: &mut StateHasher,
) -> Vec<(Placed, Option<Vec2>)> {
    // Only those for whose one-way side `wanted` is true.
    let edges_of = |key, wanted: &dyn Fn(Option<Vec2>) -> bool| -> Vec<Edge> {
        let edges = grid.chunk(key).into_iter().flat_map(GridChunk::edges);
        let edges = edges.filter(|edge| wanted(edge.one_way));
        let edges = edges.map(|edge| match edge.ends.map(|end| stretch * end) {
            [from, to] if stretch.determinant() < 0.0 => [to, from],
            ends => ends,
        });
        edges
            .filter(|[from, to]| (to - from).try_normalize().is_some())
            .collect()
    };
    let platforms = around(chunk.key()).flat_map(|key| edges_of(key, &|side| side.is_some()));
    let platforms: Vec<_> = platforms.collect();
    let mut sides = Vec::new();
    let edge_sides = chunk.edges().map(|edge| edge.one_way);
    for side in edge_sides.chain(chunk.round_parts().map(|part| part.one_way)) {
        if !sides.contains(&side) {
            sides.push(side);
        }
    }

    let mut shapes = Vec::new();
    for side in sides {
        let alike = |key| edges_of(key, &|other| other == side);
        let near = around(chunk.key()).filter(|&key| key != chunk.key());
        let (mut own, mut foreign) = (alike(chunk.key()), near.flat_map(alike).collect::<Vec<_>>());
        if side.is_none() {
            lower_walls(&mut own, &platforms, WALL_CUT * meter);
            lower_walls(&mut foreign, &platforms, WALL_CUT * meter);
        }
        let outline = join(&own, &foreign, STUB * meter);
        hasher.add(&(side, &outline.points, &outline.segments));
        shapes.extend(outline.into_shape().map(|shape| (shape, side)));

        let round = chunk.round_parts().filter(|part| part.one_way == side);
        let round = round.map(|part| part.convex.transformed(Affine2::from_mat2(stretch)));
        let round = round.inspect(|part| {
            part.corners()
                .for_each(|corner| _ = hasher.add(&(corner, part.radius())));
        });
        // It fails only if there are none, or if all are too small to be felt.
        shapes.extend(
            shape::to_rapier(round, meter)
                .ok()
                .map(|shape| (shape, side)),
        );
    }
    shapes
}
