use stage_collide::{Character, CollideError, Collider, CollisionShape, Crowd};
use stage_core::StateHasher;
use stage_core::glam::{Vec2, vec2};

use super::rig::{DT, FRAMES, Form, Rig};

fn standing() -> Rig {
    let mut rig = Rig::new(Form::Box, FRAMES[0]);
    rig.ground();
    rig.stand(0.0, 0.0);
    rig
}

fn hash(rig: &Rig) -> u64 {
    StateHasher::new().add(&(&rig.world, &rig.hero)).finish()
}

#[test]
fn a_number_out_of_range_is_an_error_that_names_it_and_moves_nobody() {
    type Spoil = fn(&mut Character, &mut f32, f32);
    let fields: [(&str, Spoil); 6] = [
        ("time step", |_, dt, bad| *dt = bad),
        ("velocity", |hero, _, bad| hero.velocity.y = bad),
        ("up", |hero, _, bad| hero.up.x = bad),
        ("max_slope", |hero, _, bad| hero.max_slope = bad),
        ("step_height", |hero, _, bad| hero.step_height = bad),
        ("weight", |hero, _, bad| hero.weight = bad),
    ];
    let not_finite = fields
        .iter()
        .flat_map(|&field| [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|bad| (field, bad)));
    let out_of_range = [
        (0, -1.0),
        (1, 1e30),
        (3, 45.0),
        (3, -0.1),
        (4, -1.0),
        (5, 0.0),
    ];
    for ((name, spoil), bad) in
        not_finite.chain(out_of_range.map(|(field, bad)| (fields[field], bad)))
    {
        let (mut rig, mut dt) = (standing(), DT);
        let disc = Collider::new(CollisionShape::circle(Vec2::ZERO, 4.0).unwrap());
        let mut other =
            Character::top_down(rig.world.collider_add(disc.at(vec2(-50.0, -50.0))).unwrap());
        other.velocity.x = 60.0;
        spoil(&mut rig.hero, &mut dt, bad);
        let before = hash(&rig);

        let alone = rig.hero.move_and_slide(&mut rig.world, dt).unwrap_err();
        let together =
            Crowd::new().move_and_slide(&mut rig.world, &mut [&mut other, &mut rig.hero], dt);
        assert!(alone.to_string().contains(name), "{alone}");
        assert_eq!(together.unwrap_err().to_string(), alone.to_string());
        assert_eq!(hash(&rig), before);
    }
}

#[test]
fn a_shape_that_is_not_convex_or_has_no_area_is_an_error() {
    let arrow = [(0.0, 0.0), (9.0, 4.0), (0.0, 8.0), (3.0, 4.0)].map(Vec2::from);
    for shape in [
        CollisionShape::polygon(arrow),
        CollisionShape::segment(Vec2::ZERO, vec2(3.0, 7.0)),
    ] {
        let mut rig = standing();
        rig.world
            .collider_edit(rig.hero.collider(), |collider| {
                collider.shape = shape.unwrap()
            })
            .unwrap();
        let error = rig.hero.move_and_slide(&mut rig.world, DT).unwrap_err();
        assert!(error.to_string().contains("convex polygon"), "{error}");
    }
}

#[test]
fn a_removed_collider_is_an_error() {
    let mut rig = standing();
    rig.world.collider_remove(rig.hero.collider()).unwrap();
    let result = rig.hero.move_and_slide(&mut rig.world, DT);
    assert!(matches!(result, Err(CollideError::StaleCollider(id)) if id == rig.hero.collider()));
}

#[test]
fn a_move_of_no_time_changes_nothing() {
    let mut rig = standing();
    rig.set_velocity(70.0, 0.0);
    rig.hero.move_and_slide(&mut rig.world, 0.0).unwrap();
    assert_eq!(
        (rig.pos(), rig.velocity(), rig.is_on_floor()),
        (Vec2::ZERO, vec2(70.0, 0.0), true)
    );
}

#[test]
fn the_hash_covers_what_the_next_move_depends_on() {
    let changes: [fn(&mut Character); 4] = [
        Character::drop_through,
        |hero| hero.velocity.x = 1.0,
        |hero| hero.step_height = 1.0,
        |hero| *hero = Character::side_on(hero.collider()),
    ];
    for change in changes {
        let mut rig = standing();
        change(&mut rig.hero);
        assert_ne!(hash(&rig), hash(&standing()));
    }
}
