use stage_collide::{Character, Collider, CollisionShape, CollisionWorld, Crowd};
use stage_core::glam::{Vec2, vec2};
use stage_core::{Rect, Rng, StateHasher};

use super::rig::{DT, GRAVITY};

const RADIUS: f32 = 5.0;

#[derive(Clone, Default)]
struct Square {
    world: CollisionWorld,
    crowd: Crowd,
    people: Vec<Character>,
}

impl Square {
    fn scattered(count: usize, area: Rect, seed: u64) -> Self {
        let (mut square, mut rng) = (Self::default(), Rng::new(seed));
        for _ in 0..count {
            square.add(rng.point_in(area));
        }
        square
    }

    fn add(&mut self, pos: Vec2) -> &mut Character {
        self.add_sized(pos, RADIUS)
    }

    fn add_sized(&mut self, pos: Vec2, radius: f32) -> &mut Character {
        let body = Collider::new(CollisionShape::circle(Vec2::ZERO, radius).unwrap()).at(pos);
        self.people
            .push(Character::top_down(self.world.collider_add(body).unwrap()));
        self.people.last_mut().unwrap()
    }

    fn wall(&mut self, points: &[(f32, f32)]) {
        let line = CollisionShape::chain(points.iter().map(|&point| point.into())).unwrap();
        self.world.collider_add(Collider::new(line)).unwrap();
    }

    fn places(&self) -> Vec<Vec2> {
        self.people
            .iter()
            .map(|person| person.pos(&self.world).unwrap())
            .collect()
    }

    fn tick(&mut self) {
        self.crowd
            .move_and_slide(&mut self.world, &mut self.people, DT)
            .unwrap();
        self.world.step();
    }

    /// Gives everyone the velocity for its place, on each tick.
    fn run(&mut self, ticks: usize, velocity: impl Fn(Vec2) -> Vec2) {
        for _ in 0..ticks {
            for person in &mut self.people {
                person.velocity = velocity(person.pos(&self.world).unwrap());
            }
            self.tick();
        }
    }

    fn least_distance(&self) -> f32 {
        let places = self.places();
        let pairs = (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs
            .map(|(a, b)| places[a].distance(places[b]))
            .fold(f32::MAX, f32::min)
    }

    /// Runs until nobody moves by a bit, and checks that nobody shakes on the way there.
    #[track_caller]
    fn assert_settles(&mut self, ticks: usize, velocity: impl Fn(Vec2) -> Vec2) {
        let mut last = vec![(Vec2::ZERO, 0); self.people.len()];
        for _ in 0..ticks {
            self.run(1, &velocity);
            for (person, (travel, reversals)) in self.people.iter().zip(&mut last) {
                let is_reversal = person.travel().dot(*travel) < -0.01;
                (*travel, *reversals) = (
                    person.travel(),
                    if is_reversal { *reversals + 1 } else { 0 },
                );
                assert!(*reversals < 4, "{:?} shakes", person.collider());
            }
            if self
                .people
                .iter()
                .all(|person| person.travel() == Vec2::ZERO)
            {
                return;
            }
        }
        let moving = self
            .people
            .iter()
            .filter(|person| person.travel() != Vec2::ZERO);
        panic!("{} still move", moving.count());
    }
}

fn towards(goal: Vec2, speed: f32) -> impl Fn(Vec2) -> Vec2 {
    move |pos| ((goal - pos) * 10.0).clamp_length_max(speed)
}

#[test]
fn a_crowd_that_presses_on_a_goal_comes_to_rest_and_is_not_squashed() {
    for (seed, speed, goal) in [
        (1, 30.0, 0.0),
        (2, 60.0, 0.0),
        (3, 110.0, 0.0),
        (4, 60.0, 30_000.0),
    ] {
        let goal = Vec2::splat(goal);
        let mut square =
            Square::scattered(200, Rect::from_center_size(goal, Vec2::splat(260.0)), seed);
        square.assert_settles(1_500, towards(goal, speed));
        assert!(
            square.least_distance() > 1.3 * RADIUS,
            "{}",
            square.least_distance()
        );
        assert!(square.places().iter().all(|pos| pos.distance(goal) < 95.0));
    }
}

#[test]
fn a_crowd_that_presses_into_a_corner_comes_to_rest_on_its_side_of_the_walls() {
    for (seed, velocity) in [(1, vec2(60.0, 0.0)), (2, vec2(110.0, 70.0))] {
        let mut square = Square::scattered(150, Rect::new(-200.0, -50.0, 190.0, 100.0), seed);
        square.wall(&[(-900.0, -60.0), (0.0, -60.0), (0.0, 60.0), (-900.0, 60.0)]);
        square.assert_settles(1_500, |_| velocity);
        assert!(
            square.least_distance() > 1.4 * RADIUS,
            "{}",
            square.least_distance()
        );
        assert!(
            square
                .places()
                .iter()
                .all(|pos| pos.x < -4.99 && pos.y.abs() < 55.01)
        );
    }
}

#[test]
fn a_crowd_does_not_jam_in_a_narrow_door() {
    for (seed, width) in [(1, 14.0), (2, 16.0), (3, 19.0), (4, 26.0)] {
        let mut square = Square::scattered(60, Rect::new(-120.0, -60.0, 110.0, 120.0), seed);
        square.wall(&[(0.0, -300.0), (0.0, -width / 2.0), (16.0, -width / 2.0)]);
        square.wall(&[(0.0, 300.0), (0.0, width / 2.0), (16.0, width / 2.0)]);
        square.run(1_000, |pos| if pos.x < 0.0 { (vec2(4.0, 0.0) - pos).normalize() } else { Vec2::X } * 60.0);
        let left = square.places().iter().filter(|pos| pos.x < 0.0).count();
        assert_eq!(left, 0, "at a door of {width}");
    }
}

#[test]
fn a_heap_on_one_spot_spreads_out_within_its_walls() {
    let mut square = Square::default();
    square.wall(&[(-6.0, -200.0), (-6.0, 200.0)]);
    for _ in 0..80 {
        square.add(Vec2::ZERO);
    }
    square.run(60, |_| Vec2::ZERO);
    square.assert_settles(600, |_| Vec2::ZERO);
    assert!(
        square.least_distance() > 1.9 * RADIUS,
        "{}",
        square.least_distance()
    );
    assert!(square.places().iter().all(|pos| pos.x > -1.01));
}

#[test]
fn the_lighter_of_two_gives_way_more() {
    let mut square = Square::default();
    square.add(vec2(-3.0, 0.0)).weight = 3.0;
    square.add(vec2(3.0, 0.0));
    square.assert_settles(30, |_| Vec2::ZERO);
    let places = square.places();
    assert!(
        places[0].distance(vec2(-4.0, 0.0)) < 0.05 && places[1].distance(vec2(6.0, 0.0)) < 0.05
    );
}

#[test]
fn a_giant_wades_through_a_crowd_that_holds_up_one_of_its_own_weight() {
    let gone = |weight| {
        let mut square = Square::scattered(150, Rect::new(30.0, -60.0, 120.0, 120.0), 5);
        square.add_sized(Vec2::ZERO, 14.0).weight = weight;
        square.people[150].velocity = vec2(60.0, 0.0);
        (0..150).for_each(|_| square.tick());
        square.places()[150].x
    };
    assert!(
        gone(100.0) > 120.0 && gone(1.0) < 60.0,
        "{} and {}",
        gone(100.0),
        gone(1.0)
    );
}

#[test]
fn one_who_touches_nobody_moves_as_it_would_alone() {
    let mut square = Square::default();
    square.wall(&[(20.0, -50.0), (40.0, 50.0)]);
    square.add(Vec2::ZERO).velocity = vec2(70.0, 3.0);
    let mut alone = square.clone();
    for _ in 0..60 {
        square.tick();
        alone.people[0]
            .move_and_slide(&mut alone.world, DT)
            .unwrap();
        alone.world.step();
    }
    assert_eq!(square.people, alone.people);
}

#[test]
fn side_on_they_part_along_the_ground_and_nobody_stands_on_a_head() {
    let mut square = Square::default();
    square.wall(&[(-200.0, 0.0), (200.0, 0.0)]);
    for height in 1..6 {
        square.add(vec2(0.0, height as f32 * -12.0)).up = Vec2::NEG_Y;
    }
    for _ in 0..90 {
        square
            .people
            .iter_mut()
            .for_each(|person| person.velocity.y += GRAVITY * DT);
        square.tick();
    }
    assert!(
        square
            .people
            .iter()
            .all(|person| person.is_on_floor() && person.travel() == Vec2::ZERO)
    );
    assert!(
        square
            .places()
            .iter()
            .all(|pos| (pos.y + RADIUS).abs() < 0.01)
    );
    assert!(square.least_distance() > 1.95 * RADIUS);
}

#[test]
fn neither_the_order_of_the_members_nor_the_crowds_memory_changes_anything() {
    let mut square = Square::scattered(100, Rect::new(-50.0, -50.0, 100.0, 100.0), 8);
    square.wall(&[(60.0, -200.0), (70.0, 200.0)]);
    let (mut shuffled, mut rng) = (square.clone(), Rng::new(9));
    for _ in 0..100 {
        rng.shuffle(&mut shuffled.people);
        shuffled.crowd = Crowd::new();
        let [first, second] = [&mut square, &mut shuffled].map(|square| {
            square.run(1, towards(vec2(90.0, 0.0), 80.0));
            StateHasher::new().add(&square.world).finish()
        });
        assert_eq!(first, second);
    }
}

#[test]
fn a_steady_tick_of_two_thousand_allocates_nothing() {
    let mut square = Square::scattered(2_000, Rect::new(-300.0, -300.0, 600.0, 600.0), 6);
    square.wall(&[(-100.0, -310.0), (310.0, -310.0), (310.0, 100.0)]);
    let velocity = towards(vec2(400.0, -400.0), 120.0);
    square.run(1, &velocity);
    assert_eq!(
        allocation_counter::measure(|| square.run(20, &velocity)).count_total,
        0
    );
}

#[test]
fn a_member_whose_collider_is_disabled_is_not_in_the_way() {
    for ghost_x in [-4.0, 4.0] {
        let mut square = Square::default();
        square.add(Vec2::ZERO);
        let ghost = square.add(vec2(ghost_x, 0.0)).collider();
        let Square {
            world,
            crowd,
            people,
        } = &mut square;
        world
            .collider_edit(ghost, |ghost| ghost.enabled = false)
            .unwrap();
        crowd.move_and_slide(world, people, DT).unwrap();
        assert_eq!([people[0].travel(), people[1].travel()], [Vec2::ZERO; 2]);
    }
}

/// Beside walls, a flow field turns sharply at the edge of a cell.
#[test]
fn nobody_shakes_on_a_line_at_which_its_heading_turns() {
    for seed in [6, 8] {
        let area = Rect::from_center_size(Vec2::ZERO, Vec2::splat(140.0));
        Square::scattered(50, area, seed).assert_settles(900, |pos| {
            let (cell, to_goal) = ((pos / 16.0).round(), towards(Vec2::ZERO, 70.0));
            let aim = (cell - cell.clamp(Vec2::NEG_ONE, Vec2::ONE)) * 16.0;
            to_goal(pos - aim)
        });
    }
}
