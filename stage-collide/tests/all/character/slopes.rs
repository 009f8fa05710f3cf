use stage_core::glam::vec2;
use stage_core::math::sin_cos;

use super::rig::{DT, GRAVITY, Rig, each_rig};

#[test]
fn a_character_placed_on_the_floor_stands_from_its_first_move() {
    each_rig(|mut rig| {
        let ground = rig.ground();
        rig.go(0.0, 0.0).assert_at(0.0, 0.0);
        let floor = rig.hero.floor().unwrap();
        assert_eq!((floor.collider, floor.cell), (ground, None));
        assert!(floor.normal.distance(rig.hero.up.normalize()) < 1e-5);
        // It needs no gravity to stay there.
        assert!(rig.go(50.0, 0.0).is_on_floor());
    });
}

#[test]
fn it_neither_slips_as_it_lands_on_a_slope_nor_creeps_at_rest() {
    for degrees in [3.0, 27.0, 45.0] {
        each_rig(|mut rig| {
            rig.ramp(0.0, degrees);
            let x = rig.stand(150.0, -260.0).pos().x;
            rig.assert_near(x, 150.0);
            assert_eq!(rig.hero.velocity.length().round(), 0.0);
            rig.assert_rests(|rig| rig.run(0.0, 1));
            assert!(rig.is_on_floor());
        });
    }
}

#[test]
fn its_speed_along_the_ground_is_the_same_up_and_down_any_slope() {
    for degrees in [10.0, 30.0, 45.0] {
        each_rig(|mut rig| {
            rig.ramp(0.0, degrees);
            for speed in [120.0, -120.0] {
                let start = rig.stand(140.0, -200.0).pos();
                let distance = rig.run(speed, 30).pos().distance(start);
                assert!((distance - 60.0).abs() < 4.0 * rig.slack, "{distance}");
                rig.assert_near(rig.velocity().x, speed);
            }
        });
    }
}

#[test]
fn it_keeps_to_the_ground_over_crests_and_through_valleys_at_any_speed() {
    let hills = [
        (-200.0, 0.0),
        (0.0, 0.0),
        (40.0, -40.0),
        (80.0, -40.0),
        (120.0, -80.0),
        (160.0, -40.0),
        (200.0, -80.0),
        (360.0, 0.0),
        (600.0, 0.0),
    ];
    for speed in [40.0, 170.0, 900.0, 6_000.0] {
        each_rig(|rig| {
            let (mut solid, mut hollow) = (rig.clone(), rig);
            solid.polygon(&[&hills[..], &[(600.0, 30.0), (-200.0, 30.0)]].concat());
            hollow.line(&hills);
            for mut rig in [solid, hollow] {
                rig.stand(-20.0, 0.0)
                    .walk_to(380.0, speed)
                    .walk_to(-20.0, speed);
                rig.assert_near(rig.pos().y, 0.0);
            }
        });
    }
}

#[test]
fn it_does_not_hop_when_it_stops_or_turns_on_the_way_up() {
    each_rig(|mut rig| {
        rig.ramp(0.0, 40.0);
        rig.stand(50.0, -100.0)
            .run(300.0, 10)
            .assert_rests(|rig| rig.run(0.0, 1));
        assert!(rig.run(300.0, 5).run(-300.0, 1).is_on_floor());
    });
}

#[test]
fn a_jump_from_a_slope_goes_straight_up_and_is_not_snapped_back() {
    each_rig(|mut rig| {
        rig.ramp(0.0, 35.0);
        rig.set_step_height(8.0);
        let start = rig.stand(100.0, -150.0).pos();
        assert!(!rig.go(0.0, -90.0).is_on_floor());
        rig.assert_at(start.x, start.y - 1.5);
        rig.run_until(0.0, 60, Rig::is_on_floor)
            .assert_at(start.x, start.y);
    });
}

#[test]
fn a_steep_slope_is_a_wall_at_whose_foot_it_rests() {
    for degrees in [47.0, 60.0, 88.0] {
        for step in [0.0, 5.0] {
            each_rig(|mut rig| {
                let (ground, ramp) = (rig.ground(), rig.ramp(30.0, degrees));
                rig.set_step_height(step);
                rig.stand(0.0, 0.0)
                    .run(200.0, 30)
                    .assert_rests(|rig| rig.run(200.0, 1));
                rig.assert_near(rig.pos().y, 0.0);
                assert_eq!(rig.hero.floor().unwrap().collider, ground);
                assert_eq!(rig.hero.wall().unwrap().collider, ramp);
            });
        }
    }
}

#[test]
fn jumping_and_pressing_does_not_climb_a_steep_slope() {
    each_rig(|mut rig| {
        rig.ground();
        rig.ramp(30.0, 52.0);
        rig.set_step_height(5.0);
        rig.stand(0.0, 0.0);
        let mut landings = 0;
        for _ in 0..200 {
            if rig.is_on_floor() {
                rig.assert_near(rig.pos().y, 0.0);
                rig.jump(300.0);
                landings += 1;
            }
            assert!(rig.run(600.0, 1).pos().y > -300.0 * 300.0 / (2.0 * GRAVITY));
        }
        assert!(landings >= 4, "it hung on the slope");
    });
}

#[test]
fn it_slides_down_a_steep_slope_ever_faster_whatever_it_presses() {
    for speed in [0.0, 400.0] {
        each_rig(|mut rig| {
            rig.ramp(0.0, 55.0);
            rig.place(200.0, -300.0)
                .run_until(speed, 60, |rig| rig.hero.wall().is_some());
            for _ in 0..20 {
                let fall = rig.run(speed, 1).velocity().y * DT;
                assert!(!rig.is_on_floor() && rig.hero.wall().is_some());
                rig.assert_near(rig.travel().y, fall * sin_cos(55_f32.to_radians()).0);
            }
            assert!(rig.velocity().y >= 20.0 * GRAVITY * DT);
        });
    }
}

#[test]
fn the_limit_can_be_set() {
    for (limit, climbs) in [(20_f32, false), (29.0, false), (30.0, true), (80.0, true)] {
        each_rig(|mut rig| {
            rig.ground();
            rig.ramp(20.0, 30.0);
            rig.hero.max_slope = limit.to_radians();
            assert_eq!(rig.stand(0.0, 0.0).run(120.0, 40).pos().y < -1.0, climbs);
        });
    }
}

#[test]
fn between_two_steep_slopes_it_stands_and_can_jump() {
    for far_side in [70.0, 0.0] {
        each_rig(|mut rig| {
            rig.line(&[(-60.0, -120.0), (0.0, 0.0), (far_side, -120.0)]);
            rig.stand(-30.0, -130.0).run(0.0, 2);
            for speed in [0.0, 100.0, -100.0] {
                rig.assert_rests(|rig| rig.run(speed, 1));
                assert!(rig.is_on_floor() && rig.velocity().length() < 1.0);
            }
            let start = rig.pos();
            rig.go(0.0, -300.0).assert_at(start.x, start.y - 5.0);
        });
    }
}

#[test]
fn it_falls_from_a_ledge_with_no_loss_of_speed() {
    each_rig(|mut rig| {
        rig.block(-100.0, 0.0, 100.0, 10.0);
        rig.block(-100.0, 30.0, 400.0, 10.0);
        rig.stand(-20.0, 0.0)
            .run_until(240.0, 20, |rig| !rig.is_on_floor());
        assert!(rig.pos().y < 5.0 && rig.velocity().distance(vec2(240.0, 0.0)) < 1.0);
        let y = rig.run_until(240.0, 30, Rig::is_on_floor).pos().y;
        rig.assert_near(y, 30.0);
        rig.assert_near(rig.travel().x, 4.0);
    });
}

#[test]
fn a_ramp_leads_into_a_tunnel_just_high_enough() {
    each_rig(|mut rig| {
        rig.polygon(&[(-100.0, 50.0), (0.0, 0.0), (200.0, 0.0), (200.0, 50.0)]);
        rig.block(-30.0, -rig.form.height() - 10.5, 300.0, 10.0);
        rig.stand(-60.0, 10.0)
            .walk_to(50.0, 330.0)
            .walk_to(-60.0, 330.0);
    });
}
