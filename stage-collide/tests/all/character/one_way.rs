use stage_collide::ColliderId;
use stage_core::glam::Vec2;

use super::rig::{HALF_WIDTH, Rig, each_rig};

fn plank(rig: &mut Rig, y: f32) -> ColliderId {
    let plank = rig.block(-60.0, y, 120.0, 6.0);
    rig.make_one_way(plank)
}

#[test]
fn it_jumps_up_through_a_platform_and_lands_on_it_at_any_speed() {
    each_rig(|mut rig| {
        let plank = plank(&mut rig, -40.0);
        rig.jump(330.0)
            .run_until(0.0, 60, |rig| rig.hero.surfaces().count() > 0)
            .assert_at(0.0, -40.0);
        let floor = rig.hero.floor().unwrap();
        assert_eq!((floor.collider, floor.is_one_way), (plank, true));
        rig.place(0.0, -500.0).go(0.0, 1e6).assert_at(0.0, -40.0);
    });
}

#[test]
fn a_jump_that_falls_short_is_neither_held_nor_lifted_nor_stopped_by_the_ends_of_tiles() {
    each_rig(|mut rig| {
        for tile in -8..8 {
            let tile = rig.block(tile as f32 * 16.0, -16.0, 16.0, 16.0);
            rig.make_one_way(tile);
        }
        for x in 0..16 {
            rig.place(x as f32, -13.0).set_velocity(0.0, 0.0);
            for _ in 0..20 {
                assert_eq!(rig.run(150.0, 1).hero.surfaces().next(), None);
            }
        }
    });
}

#[test]
fn it_walks_through_the_side_of_a_platform() {
    each_rig(|mut rig| {
        rig.ground();
        plank(&mut rig, -7.0);
        rig.set_step_height(9.0);
        let y = rig.stand(-80.0, 0.0).walk_to(0.0, 100.0).pos().y;
        rig.assert_near(y, 0.0);
    });
}

#[test]
fn one_call_drops_it_through_one_platform_and_not_through_the_ground() {
    each_rig(|mut rig| {
        rig.ground();
        for y in [-40.0, -32.0] {
            plank(&mut rig, y);
        }
        rig.stand(0.0, -50.0);
        for y in [-32.0, 0.0, 0.0] {
            rig.hero.drop_through();
            rig.run(0.0, 1)
                .run_until(0.0, 60, Rig::is_on_floor)
                .assert_at(0.0, y);
        }
    });
}

#[test]
fn a_call_on_every_tick_drops_it_through_all() {
    each_rig(|mut rig| {
        for y in [0.0, 20.0, 40.0] {
            plank(&mut rig, y);
        }
        rig.stand(0.0, 0.0);
        for _ in 0..25 {
            rig.hero.drop_through();
            assert!(!rig.run(0.0, 1).is_on_floor());
        }
        assert!(rig.pos().y > 60.0);
    });
}

#[test]
fn a_sloped_platform_is_climbed_from_its_foot_passed_from_behind_and_dropped_through() {
    each_rig(|mut rig| {
        rig.ground();
        let ramp = rig.line(&[(0.0, 0.0), (100.0, -50.0), (200.0, -100.0)]);
        rig.make_one_way(ramp);
        let y = rig.stand(150.0, 0.0).walk_to(-20.0, 100.0).pos().y;
        rig.assert_near(y, 0.0);
        assert!(rig.walk_to(170.0, 100.0).pos().y < -84.0);
        // Downhill, where the ramp falls away faster than the hero begins to.
        rig.walk_to(150.0, 200.0).hero.drop_through();
        let y = rig
            .run(-200.0, 1)
            .run_until(-200.0, 60, Rig::is_on_floor)
            .pos()
            .y;
        rig.assert_near(y, 0.0);
    });
}

#[test]
fn a_rising_platform_picks_it_up_at_any_speed_and_a_sinking_one_passes_over_it() {
    for speed in [0.5, 7.0, 300.0] {
        each_rig(|mut rig| {
            rig.ground();
            let lift = plank(&mut rig, 0.0);
            rig.teleport(lift, 0.0, -30.0);
            rig.stand(0.0, 0.0);
            let ticks = (40.0_f32 / speed).ceil();
            for tick in 1..=ticks as usize {
                rig.shift(lift, 0.0, tick as f32 * speed - 30.0);
                rig.run(0.0, 1).assert_at(0.0, 0.0);
            }
            for tick in (-3..ticks as i32).rev() {
                let y = tick as f32 * speed - 30.0;
                rig.shift(lift, 0.0, y);
                rig.run(0.0, 1).assert_at(0.0, y.min(0.0));
                assert!(rig.is_on_floor());
            }
        });
    }
}

#[test]
fn it_drops_through_a_moving_platform() {
    for speed in [-3.0, 3.0] {
        each_rig(|mut rig| {
            let lift = plank(&mut rig, 0.0);
            rig.stand(0.0, 0.0);
            for tick in 1..40 {
                rig.shift(lift, 0.0, tick as f32 * speed);
                if tick == 5 {
                    rig.hero.drop_through();
                }
                assert_eq!(rig.run(0.0, 1).is_on_floor(), tick < 5);
            }
        });
    }
}

#[test]
fn a_platform_that_lifts_it_against_a_roof_lets_it_through() {
    each_rig(|mut rig| {
        let lift = plank(&mut rig, 0.0);
        rig.block(-50.0, -rig.form.height() - 15.0, 100.0, 10.0);
        rig.stand(0.0, 0.0);
        for tick in 1..30 {
            rig.shift(lift, 0.0, tick as f32 * -2.0);
            assert!(!rig.run(0.0, 1).hero.is_crushed() && rig.depth() < rig.slack);
        }
        assert!(rig.pos().y > 20.0);
    });
}

#[test]
fn a_gate_lets_it_through_one_way_only() {
    each_rig(|mut rig| {
        let gate = rig.line(&[(20.0, -50.0), (20.0, 50.0)]);
        rig.world
            .collider_edit(gate, |gate| gate.one_way = Some(Vec2::X))
            .unwrap();
        rig.top_down().go(3_000.0, 0.0).assert_at(50.0, 0.0);
        rig.go(-3_000.0, 0.0).assert_at(20.0 + HALF_WIDTH, 0.0);
        rig.hero.drop_through();
        rig.go(-3_000.0, 0.0).assert_at(HALF_WIDTH - 30.0, 0.0);
    });
}
