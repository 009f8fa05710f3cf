//! Clones and snapshots of a tree, and its hash.

use stage_collide::ColliderGrid;
use stage_core::glam::{Vec2, ivec2, vec2};
use stage_core::{NodeId, Place, Rng, Stage, StageSnapshot};
use stage_physics::{Body, Joint, Motor, PhysicsSettings, StagePhysics};

use crate::support::*;

/// A game with a little of everything, whose own state is cloned with its tree.
#[derive(Clone)]
struct Yard {
    stage: Stage,
    rng: Rng,
    tiles: NodeId,
    lift: NodeId,
    loose: Vec<NodeId>,
}

impl Yard {
    fn new() -> Self {
        let mut stage = Stage::new();
        let rows = [
            "#.........---.........#..#",
            "#.....................#..#",
            "#\\.................../#..#",
            &"#".repeat(26),
        ];
        let tiles = stage.add_tiles(Place::default(), grid(&rows));
        // Behind the wall these fall asleep, until a tile goes from under them.
        for y in [40.0, 24.0, 8.0] {
            stage.add(384.0, y, crate_body());
        }
        let mut base = None;
        for x in [60.0, 76.0, 92.0, 108.0] {
            let link = stage.add(x, -40.0, Body::dynamic(slab(16.0, 4.0)));
            stage
                .joint_add(link, base, Joint::pin(vec2(x - 8.0, -40.0)))
                .unwrap();
            base = Some(link);
        }
        let (paddle, hub) = (
            stage.add(280.0, 28.0, Body::dynamic(slab(30.0, 4.0))),
            vec2(274.0, 28.0),
        );
        stage
            .joint_add(paddle, None, Joint::pin(hub).with_motor(Motor::speed(4.0)))
            .unwrap();
        stage.add(180.0, 30.0, Body::fixed(disc(20.0)).sensor());
        let lift = stage.add(120.0, 30.0, Body::kinematic(slab(30.0, 4.0)));
        Self {
            stage,
            rng: Rng::new(3),
            tiles,
            lift,
            loose: base.into_iter().collect(),
        }
    }

    fn tick(&mut self, tick: u32) {
        let Self {
            stage,
            rng,
            tiles,
            lift,
            loose,
        } = self;
        stage.tick(|stage| {
            stage
                .node_mut(*lift)
                .unwrap()
                .move_by(Vec2::X * if tick % 80 < 40 { 0.5 } else { -0.5 });
            if tick.is_multiple_of(6) {
                let (x, velocity) = (
                    rng.range(30.0..330.0),
                    vec2(rng.range(-300.0..300.0), 2500.0),
                );
                let body = match rng.chance(0.3) {
                    true => Body {
                        ccd: true,
                        velocity,
                        bounce: 0.1,
                        ..Body::dynamic(disc(3.0))
                    },
                    false => Body::dynamic(slab(14.0, 10.0)),
                };
                loose.push(stage.add(x, -30.0, body));
            }
            if tick % 17 == 16 {
                stage
                    .node_remove(loose.remove(rng.below(loose.len())))
                    .unwrap();
            }
            if tick % 50 == 49 {
                let (a, b) = (loose[0], loose[loose.len() - 1]);
                let spring = Joint::spring(stage.at(a), stage.at(b), 2.0, 0.3);
                stage.joint_add(a, Some(b), spring).unwrap();
            }
            if tick == 150 {
                let grid = stage.data_mut::<ColliderGrid>(*tiles).unwrap();
                grid.set(ivec2(23, 3), None).unwrap();
                grid.set(ivec2(24, 3), None).unwrap();
            }
        });
    }
}

const TICKS: u32 = 240;

#[test]
fn a_run_that_is_copied_at_every_tick_has_the_bits_of_one_that_never_is() {
    let (mut plain, mut copied) = (Yard::new(), Yard::new());
    let (mut events, mut most_asleep, mut swept) = (0, 0, 0);
    for tick in 0..TICKS {
        copied = copied.clone();
        plain.tick(tick);
        copied.tick(tick);
        assert_eq!(copied.stage.hash(), plain.stage.hash(), "tick {tick}");

        let bodies = || {
            plain
                .stage
                .physics()
                .rapier()
                .unwrap()
                .bodies
                .iter()
                .map(|(_, body)| body)
        };
        events += plain.stage.physics().events().len();
        most_asleep = most_asleep.max(
            bodies()
                .filter(|body| body.is_dynamic() && body.is_sleeping())
                .count(),
        );
        swept += bodies().filter(|body| body.is_ccd_active()).count();
    }
    assert!(
        events > 100 && most_asleep >= 3 && swept > 5,
        "{events}, {most_asleep}, {swept}"
    );
    // The same on every platform. It changes with the version of rapier.
    assert_eq!(plain.stage.hash(), 5_657_498_175_612_649_159);
}

#[test]
fn a_run_that_is_rolled_back_at_every_tick_has_the_bits_of_one_that_never_is() {
    let (mut plain, mut rolled, mut saved) = (Yard::new(), Yard::new(), StageSnapshot::default());
    for tick in 0..TICKS {
        rolled.stage.snapshot_into(&mut saved);
        let own = (rolled.rng.clone(), rolled.loose.clone());
        (tick..tick + 1 + tick % 2).for_each(|ahead| rolled.tick(ahead));
        rolled.stage.restore(&saved);
        (rolled.rng, rolled.loose) = own;

        plain.tick(tick);
        rolled.tick(tick);
        assert_eq!(rolled.stage.hash(), plain.stage.hash(), "tick {tick}");
    }
}

#[test]
fn a_snapshot_is_not_changed_by_what_the_original_goes_on_to_do() {
    let mut yard = Yard::new();
    (0..100).for_each(|tick| yard.tick(tick));
    let mut snapshot = yard.clone();
    (100..170).for_each(|tick| yard.tick(tick));
    std::thread::scope(|scope| _ = scope.spawn(|| (100..170).for_each(|tick| snapshot.tick(tick))));
    assert_eq!(snapshot.stage.hash(), yard.stage.hash());
}

#[test]
fn the_hash_notices_what_no_node_shows_yet() {
    let mut stage = Stage::new();
    let node = stage.add(0.0, 0.0, crate_body());
    let joint = stage.joint_add(node, None, Joint::pin(Vec2::X)).unwrap();
    let edits: [fn(&mut Body); 15] = [
        |_| {},
        |body| body.velocity.x = 1.0,
        |body| body.angular_velocity = 1.0,
        |body| body.shape = disc(8.0),
        |body| body.mass = Some(3.0),
        |body| body.friction = 0.1,
        |body| body.bounce = 0.1,
        |body| body.damping = 0.1,
        |body| body.gravity_scale = 0.1,
        |body| body.lock_rotation = true,
        |body| body.ccd = true,
        |body| body.sensor = true,
        |body| body.mask = 1,
        |body| body.one_way = Some(Vec2::X),
        |body| body.enabled = false,
    ];
    let after = |change: &dyn Fn(&mut Stage)| {
        let mut stage = stage.clone();
        change(&mut stage);
        stage.hash()
    };
    let mut hashes = edits
        .map(|edit| after(&|stage| _ = stage.body_mut(node).unwrap().edit(edit)))
        .to_vec();
    assert_eq!(hashes[0], stage.hash());
    hashes.extend([
        after(&|stage| _ = stage.body_mut(node).unwrap().apply_force(Vec2::X)),
        after(&|stage| _ = stage.joint_mut(joint).unwrap().set_motor(Motor::speed(1.0))),
        after(&|stage| _ = stage.joint_mut(joint).unwrap().set_limits(0.0, 1.0)),
        after(&|stage| _ = stage.joint_remove(joint)),
        after(&|stage| {
            _ = stage.set_physics(PhysicsSettings {
                iterations: 5,
                ..Default::default()
            })
        }),
    ]);
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), 20);
}

#[test]
fn a_steady_tick_allocates_nothing_beyond_what_rapier_does() {
    let mut stage = Stage::new();
    stage.add_tiles(Place::default(), grid(&["#####", "-----"]));
    stage.add(
        20.0,
        -8.0,
        Body {
            can_sleep: false,
            ..crate_body()
        },
    );
    let wheel = stage.add(0.0, -100.0, crate_body());
    stage
        .joint_add(
            wheel,
            None,
            Joint::pin(vec2(0.0, -100.0)).with_motor(Motor::speed(1.0)),
        )
        .unwrap();
    stage.run(60);
    let counted = allocation_counter::measure(|| (0..20).for_each(|_| stage.tick(|_| {})));
    let rapier = stage.rapier_mut().unwrap();
    let bare = allocation_counter::measure(|| (0..20).for_each(|_| rapier.step()));
    assert_eq!(counted.count_total, bare.count_total);
}
