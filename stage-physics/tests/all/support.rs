use stage_collide::{CellShape, Collider, ColliderGrid, CollisionShape};
use stage_core::glam::{Vec2, vec2};
use stage_core::{NodeId, Place, Rect, Stage, StateHasher};
use stage_physics::{
    Body, ContactPhase, PhysicsSettings, StagePhysics, hash_physics, step_physics,
};

pub(crate) const DT: f32 = 1.0 / 60.0;

pub(crate) fn slab(width: f32, height: f32) -> CollisionShape {
    CollisionShape::rect(Rect::from_center_size(Vec2::ZERO, vec2(width, height))).unwrap()
}

pub(crate) fn disc(radius: f32) -> CollisionShape {
    CollisionShape::circle(Vec2::ZERO, radius).unwrap()
}

/// A box of 16 x 16 with a mass of 2.
pub(crate) fn crate_body() -> Body {
    Body {
        mass: Some(2.0),
        ..Body::dynamic(slab(16.0, 16.0))
    }
}

/// A tree with no gravity.
pub(crate) fn space() -> Stage {
    let mut stage = Stage::new();
    stage
        .set_physics(PhysicsSettings {
            gravity: Vec2::ZERO,
            ..Default::default()
        })
        .unwrap();
    stage
}

/// A tree with a floor whose top is at y = 0.
pub(crate) fn with_floor() -> (Stage, NodeId) {
    let mut stage = Stage::new();
    let floor = stage.add(0.0, 20.0, Body::fixed(slab(2000.0, 40.0)));
    (stage, floor)
}

/// Cells of 16 x 16: `#` is solid, `/` and `\` are slopes, and `-` is a platform.
pub(crate) fn grid(rows: &[impl AsRef<str>]) -> ColliderGrid {
    let [a, b, c, d] = [
        vec2(0.0, 0.0),
        vec2(16.0, 0.0),
        vec2(16.0, 16.0),
        vec2(0.0, 16.0),
    ];
    let shape = |corners: &[Vec2]| CollisionShape::polygon(corners.iter().copied()).unwrap();
    let solid = |corners| CellShape::solid(&shape(corners)).unwrap();
    let platform = CellShape::one_way(&shape(&[a, b, c, d]), Vec2::NEG_Y).unwrap();
    let legend = [
        ('#', &solid(&[a, b, c, d])),
        ('/', &solid(&[b, c, d])),
        ('\\', &solid(&[a, c, d])),
        ('-', &platform),
    ];
    ColliderGrid::from_rows(rows, Vec2::splat(16.0), &legend).unwrap()
}

pub(crate) trait Rig {
    fn add(&mut self, x: f32, y: f32, body: Body) -> NodeId;
    fn add_tiles(&mut self, place: Place, grid: ColliderGrid) -> NodeId;
    /// Returns the events of all those ticks.
    fn run(&mut self, ticks: u32) -> Vec<(ContactPhase, NodeId, NodeId)>;
    /// A tick in which the game does something.
    fn tick(&mut self, update: impl FnOnce(&mut Stage));
    fn at(&self, node: NodeId) -> Vec2;
    fn velocity(&self, node: NodeId) -> Vec2;
    fn hash(&self) -> u64;
}

impl Rig for Stage {
    fn add(&mut self, x: f32, y: f32, body: Body) -> NodeId {
        let node = self.root_add(Place::default().at(vec2(x, y)));
        self.body_add(node, body).unwrap();
        node
    }

    fn add_tiles(&mut self, place: Place, grid: ColliderGrid) -> NodeId {
        let node = self.root_add(place);
        self.data_insert(node, grid.clone()).unwrap();
        self.body_add(node, Collider::new(grid).into()).unwrap();
        node
    }

    fn run(&mut self, ticks: u32) -> Vec<(ContactPhase, NodeId, NodeId)> {
        let mut all = Vec::new();
        for _ in 0..ticks {
            self.tick(|_| {});
            let events = self.physics().events().iter();
            all.extend(events.map(|it| (it.phase, it.contact.node, it.contact.other)));
        }
        all
    }

    fn tick(&mut self, update: impl FnOnce(&mut Stage)) {
        self.begin_tick();
        update(self);
        step_physics(self, DT).unwrap();
    }

    fn at(&self, node: NodeId) -> Vec2 {
        self.world_origin(node).unwrap()
    }

    fn velocity(&self, node: NodeId) -> Vec2 {
        self.body(node).unwrap().velocity()
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        self.hash_nodes(&mut hasher);
        hash_physics(self, &mut hasher);
        hasher.finish()
    }
}

#[track_caller]
pub(crate) fn assert_near(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(
        actual.distance(expected) <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub(crate) fn assert_about(actual: f32, expected: f32, tolerance: f32) {
    assert_near(vec2(actual, 0.0), vec2(expected, 0.0), tolerance);
}
