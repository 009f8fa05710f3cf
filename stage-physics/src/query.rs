//! Rays, sweeps, overlaps and points.
//!
//! Rapier's broad phase finds the candidates, and `stage-collide` tests their shapes. So the answers
//! follow the same rules as those of a `CollisionWorld`.

use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::prelude::Ray;
use stage_collide::{Collider, Contact, Hit, Nearest, PlacedShape};
use stage_core::glam::{Affine2, Vec2};
use stage_core::{NodeId, Rect};

use crate::Physics;
use crate::body_state::{BodyState, Colliders, grid_of};
use crate::convert::{from_pose, to_vector};

/// Which bodies a query sees. By default that is all of them but sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyFilter {
    mask: u32,
    sensors: bool,
    one_way: bool,
    ignored: Option<NodeId>,
}

impl BodyFilter {
    /// Sees every body that is not a sensor.
    pub const fn new() -> Self {
        Self {
            mask: u32::MAX,
            sensors: false,
            one_way: true,
            ignored: None,
        }
    }

    /// Sees only bodies in one of these layers.
    #[must_use]
    pub const fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sees sensors too.
    #[must_use]
    pub const fn with_sensors(self) -> Self {
        Self {
            sensors: true,
            ..self
        }
    }

    /// Sees no one-way body or tile.
    #[must_use]
    pub const fn without_one_way(self) -> Self {
        Self {
            one_way: false,
            ..self
        }
    }

    /// Does not see this node's body, such as the one that asks.
    #[must_use]
    pub const fn ignoring(self, node: NodeId) -> Self {
        Self {
            ignored: Some(node),
            ..self
        }
    }
}

impl Default for BodyFilter {
    fn default() -> Self {
        Self::new()
    }
}

/// Queries see a body as soon as it is added, and no longer once its node is removed. A node that the
/// game has moved is seen there after the next step, or after [`body_mut`](crate::StagePhysics::body_mut).
///
/// Of two equal results, the node with the lower handle is taken. A query with a number that is not
/// finite finds nothing.
impl Physics<'_> {
    /// The first body on a ray, within `reach`, which may be infinite. See [`PlacedShape::ray`].
    pub fn ray(
        self,
        origin: Vec2,
        direction: Vec2,
        reach: f32,
        filter: BodyFilter,
    ) -> Option<(NodeId, Hit)> {
        let test = |shape: PlacedShape<'_>| shape.ray(origin, direction, reach);
        self.first_hit(Rect::around([origin]), direction, reach, filter, test)
    }

    /// The first body that `shape` meets if it moves by `motion`. See [`PlacedShape::sweep`].
    pub fn sweep(
        self,
        shape: PlacedShape<'_>,
        motion: Vec2,
        filter: BodyFilter,
    ) -> Option<(NodeId, Hit)> {
        let test = |other: PlacedShape<'_>| shape.sweep(motion, other);
        self.first_hit(shape.bounds(), motion, motion.length(), filter, test)
    }

    /// The bodies that `shape` overlaps, in the order of their nodes' handles. Each contact pushes
    /// `shape` out of that body.
    pub fn overlaps(self, shape: PlacedShape<'_>, filter: BodyFilter) -> Vec<(NodeId, Contact)> {
        let mut found = Vec::new();
        self.each_in(shape.bounds(), filter, &mut |node, other| {
            found.extend(shape.overlap(other).map(|contact| (node, contact)));
        });
        found.sort_unstable_by_key(|&(node, _)| node);
        found
    }

    /// The body nearest to `point` within `reach`, which may be infinite. With a reach of zero, it is a
    /// body that holds the point.
    pub fn nearest(self, point: Vec2, reach: f32, filter: BodyFilter) -> Option<(NodeId, Nearest)> {
        let mut best: Option<(NodeId, Nearest)> = None;
        let area = Rect::around([point]).grown(reach);
        self.each_in(area, filter, &mut |node, shape| {
            if let Some(near) = shape.nearest_within(point, reach)
                && best.is_none_or(|(old, best)| (near.distance, node) < (best.distance, old))
            {
                best = Some((node, near));
            }
        });
        best
    }

    fn first_hit(
        self,
        start: Rect,
        direction: Vec2,
        reach: f32,
        filter: BodyFilter,
        test: impl Fn(PlacedShape<'_>) -> Option<Hit>,
    ) -> Option<(NodeId, Hit)> {
        let unit = (direction / direction.abs().max_element()).try_normalize()?;
        let ray = Ray::new(to_vector(start.center()), to_vector(unit));
        let half = to_vector(start.size() / 2.0);
        let on_way = |bounds: Aabb| {
            let grown = Aabb::new(bounds.mins - half, bounds.maxs + half);
            let span = grown.clip_ray_parameters(&ray);
            span.is_some_and(|(near, _)| near <= reach)
        };
        let mut first: Option<(NodeId, Hit)> = None;
        self.each_shape(&on_way, filter, &mut |node, shape| {
            if let Some(hit) = test(shape)
                && first.is_none_or(|(old, first)| (hit.distance, node) < (first.distance, old))
            {
                first = Some((node, hit));
            }
        });
        first
    }

    fn each_in(
        self,
        area: Rect,
        filter: BodyFilter,
        visit: &mut dyn FnMut(NodeId, PlacedShape<'_>),
    ) {
        let (min, max) = (to_vector(area.min), to_vector(area.max));
        let touches = |bounds: Aabb| bounds.mins.cmple(max).all() && bounds.maxs.cmpge(min).all();
        self.each_shape(&touches, filter, visit);
    }

    /// Gives at least the bodies whose bounds are `wanted`, each once, in no stated order.
    fn each_shape(
        self,
        wanted: &dyn Fn(Aabb) -> bool,
        filter: BodyFilter,
        visit: &mut dyn FnMut(NodeId, PlacedShape<'_>),
    ) {
        let Some(world) = self.world else {
            return;
        };
        let rapier = &world.engine.rapier;
        let state = |node: &NodeId| Some((*node, world.bodies.get(node)?));
        let is_tiles = |state: &BodyState| matches!(state.colliders, Colliders::Tiles(_));

        let tree = rapier.query_pipeline().bvh;
        let indexed = (tree.leaves(|branch| wanted(branch.aabb())))
            .filter_map(|leaf| {
                world
                    .engine
                    .owners
                    .get(rapier.colliders.get_unknown_gen(leaf)?.1)
            })
            .filter_map(|owner| state(&owner.node))
            .filter(|(_, state)| !state.unindexed);
        let others = indexed.chain(world.unindexed.iter().filter_map(state));
        let others = others.filter(|(_, state)| !is_tiles(state));

        for (node, state) in others.chain(world.tile_nodes.iter().filter_map(state)) {
            let body = &state.body;
            let is_seen = body.enabled
                && body.layers & filter.mask != 0
                && (filter.sensors || !body.sensor)
                && filter.ignored != Some(node)
                && self.stage.contains(node);
            if is_seen && let Some(collider) = self.collider(node, state) {
                let shape = collider.placed();
                visit(
                    node,
                    if filter.one_way {
                        shape
                    } else {
                        shape.without_one_way()
                    },
                );
            }
        }
    }

    /// A body as `stage-collide` would have it.
    pub(crate) fn collider(self, node: NodeId, state: &BodyState) -> Option<Collider> {
        let pose = self.rapier()?.bodies.get(state.handle)?.position();
        let shape = match grid_of(self.stage, node, &state.body) {
            Some(grid) => grid.clone().into(),
            None => state.body.shape.clone(),
        };
        let mut collider = Collider::new(shape);
        collider.transform = from_pose(pose) * Affine2::from_mat2(state.stretch);
        collider.one_way = state.body.one_way;
        Some(collider)
    }
}
