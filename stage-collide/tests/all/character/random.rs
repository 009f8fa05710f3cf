//! Random rooms, and random play in them.

use stage_collide::{ColliderId, CollisionShape};
use stage_core::glam::{Vec2, vec2};
use stage_core::math::{direction, sin};
use stage_core::{Rect, Rng, StateHasher};

use super::rig::{FORMS, FRAMES, Rig};

const ROOM: Rect = Rect::new(-120.0, -120.0, 240.0, 240.0);
const SEEDS: u64 = 200;
const TICKS: usize = 200;

#[derive(Clone)]
struct Play {
    rig: Rig,
    rng: Rng,
    /// Each with its swing, and how fast it swings and turns.
    movers: Vec<(ColliderId, Vec2, f32, f32)>,
    speed: Vec2,
    ticks: f32,
}

fn obstacle(rng: &mut Rng) -> CollisionShape {
    let (pos, size) = (rng.point_in(ROOM), rng.range(4.0..50.0));
    let way = rng.direction() * size;
    match rng.below(5) {
        0 => CollisionShape::rect(Rect::from_pos_size(pos, vec2(size, rng.range(1.0..30.0)))),
        1 => CollisionShape::circle(pos, size / 2.0),
        2 => CollisionShape::capsule(pos, pos + way, rng.range(1.0..8.0)),
        3 => CollisionShape::segment(pos - way, pos + way),
        _ => CollisionShape::polygon([
            pos,
            pos + way,
            pos + way.rotate(direction(rng.range(0.3..2.5))),
        ]),
    }
    .unwrap()
}

impl Play {
    /// The room's walls are lines, so that nothing but a sweep keeps the hero in.
    fn new(seed: u64, mover_count: usize) -> Self {
        let mut rng = Rng::new(seed);
        let mut rig = Rig::new(FORMS[seed as usize % 4], FRAMES[seed as usize % 5]);
        let [a, b, c, d] = ROOM.corners().map(<(f32, f32)>::from);
        rig.line(&[a, b, c, d, a]);
        rig.set_step_height(*rng.choose(&[0.0, 4.0, 9.0]).unwrap());
        rig.hero.max_slope = rng.range(0.2..1.3);
        if rng.chance(0.3) {
            rig.top_down();
        }
        let mut movers = Vec::new();
        while rig.world.collider_count() < 24 {
            let id = rig.add(obstacle(&mut rng));
            if rig.depth() > 0.0 {
                rig.world.collider_remove(id).unwrap();
                continue;
            }
            if rng.chance(0.2) {
                rig.make_one_way(id);
            }
            if movers.len() < mover_count {
                let turn = if rng.chance(0.3) {
                    rng.range(-0.03..0.03)
                } else {
                    0.0
                };
                movers.push((id, rng.direction() * 100.0, rng.range(0.01..0.25), turn));
            }
        }
        Self {
            rig,
            rng,
            movers,
            speed: Vec2::ZERO,
            ticks: 0.0,
        }
    }

    fn move_things(&mut self) {
        self.ticks += 1.0;
        for &(id, swing, rate, turn) in &self.movers {
            self.rig
                .pose(id, swing * sin(self.ticks * rate), self.ticks * turn);
        }
    }

    fn tick(&mut self) {
        self.move_things();
        let Self { rig, rng, .. } = self;
        if rng.chance(0.08) {
            self.speed =
                rng.direction() * *rng.choose(&[0.0, 30.0, 200.0, 700.0, 50_000.0]).unwrap();
        }
        if rng.chance(0.03) {
            rig.hero.drop_through();
        }
        if rig.hero.up == Vec2::ZERO || rng.chance(0.05) {
            rig.go(self.speed.x, self.speed.y);
        } else {
            rig.run(self.speed.x, 1);
        }
    }

    fn assert_in_the_room(&self, seed: u64) {
        let (rig, pos) = (&self.rig, self.rig.pos());
        let (min, max) = (
            ROOM.min + vec2(6.0, rig.form.height()),
            ROOM.max - vec2(6.0, 0.0),
        );
        assert!(
            pos.distance(pos.clamp(min, max)) < rig.slack,
            "seed {seed}, tick {}: at {pos}",
            self.ticks
        );
    }

    fn hash(&self) -> u64 {
        StateHasher::new()
            .add(&(&self.rig.world, &self.rig.hero))
            .finish()
    }
}

#[test]
fn among_still_things_it_is_never_inside_one_and_never_crushed() {
    for seed in 0..SEEDS {
        let mut play = Play::new(seed, 0);
        for tick in 0..TICKS {
            play.tick();
            play.assert_in_the_room(seed);
            let depth = play.rig.depth();
            assert!(
                depth < play.rig.slack && !play.rig.hero.is_crushed(),
                "seed {seed}, tick {tick}: {depth} deep"
            );
        }
    }
}

#[test]
fn among_moving_things_it_is_inside_one_only_when_crushed_and_never_leaves_the_room() {
    let mut crushes = 0;
    for seed in 0..SEEDS {
        let mut play = Play::new(seed, 5);
        for tick in 0..TICKS {
            play.tick();
            play.assert_in_the_room(seed);
            let (depth, is_crushed) = (play.rig.depth(), play.rig.hero.is_crushed());
            assert!(
                depth < play.rig.slack || is_crushed,
                "seed {seed}, tick {tick}: {depth} deep"
            );
            crushes += usize::from(is_crushed);
        }
    }
    assert!(
        (1..SEEDS as usize * TICKS / 10).contains(&crushes),
        "{crushes}"
    );
}

#[test]
fn left_alone_on_a_floor_it_does_not_move_by_a_bit() {
    let mut rests = 0;
    for seed in 0..SEEDS {
        let mut play = Play::new(seed, 0);
        for _ in 0..10 {
            (0..10).for_each(|_| play.tick());
            if play.rig.is_on_floor() && play.rig.run(0.0, 3).is_on_floor() {
                let travel = play.rig.run(0.0, 1).hero.travel();
                assert_eq!(
                    (travel, play.rig.is_on_floor()),
                    (Vec2::ZERO, true),
                    "seed {seed}"
                );
                rests += 1;
            }
        }
    }
    assert!(rests > SEEDS);
}

#[test]
fn a_game_that_is_cloned_on_every_tick_plays_as_one_that_never_is() {
    for seed in 0..20 {
        let (mut plain, mut copied) = (Play::new(seed, 5), Play::new(seed, 5));
        for _ in 0..TICKS {
            plain.tick();
            copied = copied.clone();
            // This reorders the broad phase, on which no result may depend.
            for &(id, ..) in &copied.movers {
                for enabled in [false, true] {
                    copied
                        .rig
                        .world
                        .collider_edit(id, |collider| collider.enabled = enabled)
                        .unwrap();
                }
            }
            copied.tick();
            assert_eq!(plain.hash(), copied.hash(), "seed {seed}");
        }
    }
}

#[test]
fn a_move_allocates_nothing() {
    for seed in 0..10 {
        let mut play = Play::new(seed, 0);
        let counted = allocation_counter::measure(|| (0..TICKS).for_each(|_| play.tick()));
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn it_is_crushed_only_where_there_is_no_room_to_step_aside() {
    let mut crushes = 0;
    for seed in 0..SEEDS {
        let mut play = Play::new(seed, 12);
        // There is room behind a one-way floor, but not for one who is pressed onto it.
        let colliders: Vec<_> = play.rig.world.colliders().map(|(id, _)| id).collect();
        for id in colliders {
            play.rig
                .world
                .collider_edit(id, |collider| collider.one_way = None)
                .unwrap();
        }
        play.movers
            .iter_mut()
            .for_each(|(_, _, rate, turn)| (*rate, *turn) = (*rate / 10.0, *turn / 4.0));
        for tick in 0..TICKS {
            play.move_things();
            let rig = &mut play.rig;
            if rig.hero.up == Vec2::ZERO {
                rig.go(0.0, 0.0)
            } else {
                rig.run(0.0, 1)
            };
            if rig.hero.is_crushed() {
                let (pos, depth) = (rig.pos(), rig.depth());
                assert!(depth > 0.0, "seed {seed}, tick {tick}: in nothing");
                for turn in 0..if depth > rig.slack { 32 } else { 0 } {
                    let aside = pos + direction(turn as f32 * 0.2) * depth * 1.3;
                    assert!(
                        rig.place(aside.x, aside.y).depth() > 0.0,
                        "seed {seed}, tick {tick}: {pos} {aside}"
                    );
                }
                crushes += 1;
                break;
            }
        }
    }
    assert!(crushes > SEEDS / 10);
}
