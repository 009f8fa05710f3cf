//! Walls, seams, corners and tunnelling.

use stage_core::glam::{Vec2, vec2};

use super::rig::{DT, GRAVITY, HALF_WIDTH, Rig, each_rig};

#[test]
fn nothing_catches_on_the_seams_of_a_floor() {
    for speed in [25.0, 240.0, 1_000.0] {
        each_rig(|mut rig| {
            for tile in -10..10 {
                let (x, y) = (tile as f32 * 8.0, tile as f32 * -4.0);
                rig.block(x, 0.0, 8.0, 8.0);
                rig.polygon(&[
                    (x, y - 200.0),
                    (x + 8.0, y - 204.0),
                    (x + 8.0, y - 190.0),
                    (x, y - 190.0),
                ]);
            }
            for height in [0.0, -250.0] {
                rig.stand(-40.0, height)
                    .walk_to(40.0, speed)
                    .walk_to(-40.0, speed);
            }
        });
    }
}

#[test]
fn a_landing_on_a_seam_keeps_its_speed() {
    each_rig(|mut rig| {
        rig.block(-50.0, 0.0, 50.0, 8.0);
        rig.block(0.0, 0.0, 50.0, 8.0);
        for nudge in -20..20 {
            let x = -HALF_WIDTH - 1.0 + nudge as f32 * 0.005;
            rig.place(x, -3.0).go(120.0, 360.0).assert_at(x + 2.0, 0.0);
            assert_eq!(rig.hero.wall(), None);
        }
    });
}

#[test]
fn the_seams_of_a_wall_are_neither_floors_nor_ceilings() {
    each_rig(|mut rig| {
        for tile in -20..20 {
            rig.block(HALF_WIDTH, tile as f32 * 8.0, 8.0, 8.0);
        }
        rig.jump(400.0);
        for tick in 1..60 {
            rig.run(200.0, 1);
            assert_eq!((rig.hero.floor(), rig.hero.ceiling()), (None, None));
            assert!(
                rig.velocity()
                    .distance(vec2(0.0, tick as f32 * GRAVITY * DT - 400.0))
                    < 0.1
            );
            rig.assert_near(rig.travel().y, rig.velocity().y * DT);
        }
    });
}

#[test]
fn seen_from_above_it_slides_along_a_wall_of_pieces_at_any_angle() {
    for inwards in [0.3, 20.0, 900.0] {
        each_rig(|mut rig| {
            for tile in -2..20 {
                rig.block(tile as f32 * 8.0, 0.0, 8.0, 8.0);
            }
            rig.top_down();
            for _ in 0..60 {
                let gone = rig.go(120.0, inwards).travel();
                assert!(gone.distance(vec2(2.0, 0.0)) < rig.slack, "{gone}");
                assert_eq!(rig.hero.floor(), None);
            }
        });
    }
}

#[test]
fn a_ceiling_ends_a_jump_and_keeps_the_run() {
    each_rig(|mut rig| {
        let roof = rig.block(-100.0, -rig.form.height() - 13.0, 200.0, 10.0);
        rig.go(120.0, -600.0).assert_at(2.0, -3.0);
        assert_eq!(rig.hero.ceiling().unwrap().collider, roof);
        assert!(rig.velocity().distance(vec2(120.0, 0.0)) < 0.01);
        assert_eq!(rig.run(120.0, 1).hero.ceiling(), None);
    });
}

#[test]
fn it_fits_a_gap_of_exactly_its_own_size() {
    each_rig(|mut rig| {
        let mut shaft = rig.clone();
        for side in [-HALF_WIDTH - 8.0, HALF_WIDTH] {
            for tile in 0..8 {
                shaft.block(side, tile as f32 * 8.0, 8.0, 8.0);
            }
        }
        shaft
            .place(0.0, -5.0)
            .run_until(0.0, 20, |rig| rig.pos().y > 25.0);
        shaft.run_until(50.0, 20, |rig| rig.pos().y > 100.0);

        rig.ground();
        rig.block(0.0, -rig.form.height() - 8.0, 40.0, 8.0);
        rig.stand(-20.0, 0.0).walk_to(60.0, 100.0);
    });
}

#[test]
fn it_comes_to_rest_in_a_corner_of_any_angle() {
    for spread in [20.0, 90.0, 200.0, 900.0] {
        for sideways in [0.0, 12.0, -12.0] {
            each_rig(|mut rig| {
                for end in [-spread, spread] {
                    rig.line(&[(0.0, 0.0), (-200.0, end)]);
                }
                rig.place(-190.0, rig.form.height() / 2.0).top_down();
                for _ in 0..60 {
                    assert!(rig.go(300.0, sideways).travel().x > -rig.slack);
                }
                rig.assert_rests(|rig| rig.go(300.0, sideways));
                assert!(rig.depth() < rig.slack);
                assert!(rig.go(-60.0, 0.0).travel().x < -0.9);
            });
        }
    }
}

#[test]
fn a_corner_takes_the_whole_velocity() {
    each_rig(|mut rig| {
        rig.line(&[(-100.0, 5.0), (10.0, 5.0), (10.0, -100.0)]);
        rig.top_down().go(600.0, 900.0).assert_at(4.0, 5.0);
        assert!(rig.velocity().length() < 0.01);
    });
}

#[test]
fn it_comes_to_rest_under_a_sloping_roof() {
    each_rig(|mut rig| {
        rig.line(&[(-200.0, 0.0), (100.0, 0.0), (-200.0, -70.0)]);
        rig.set_step_height(4.0);
        rig.stand(-100.0, 0.0)
            .run(300.0, 40)
            .assert_rests(|rig| rig.run(300.0, 1));
        rig.assert_near(rig.pos().y, 0.0);
        assert!(rig.is_on_floor() && !rig.hero.is_crushed());
        assert!(rig.jump(300.0).run(300.0, 2).is_on_floor());
    });
}

#[test]
fn it_does_not_enter_a_corner_that_it_meets_exactly_on_the_diagonal() {
    each_rig(|mut rig| {
        rig.block(HALF_WIDTH + 10.0, 10.0, 30.0, 30.0);
        rig.top_down();
        for _ in 0..20 {
            assert!(rig.go(120.0, 120.0).depth() < rig.slack);
        }
    });
}

#[test]
fn no_speed_takes_it_through_a_line() {
    for speed in [1e3, 1e5, 1e8] {
        each_rig(|mut rig| {
            rig.line(&[
                (-90.0, 0.0),
                (90.0, 0.0),
                (90.0, -90.0),
                (-90.0, -90.0),
                (-90.0, 0.0),
            ]);
            let mut above = rig.clone();
            for rig in [&mut rig, above.top_down()] {
                for turn in 0..40 {
                    let velocity = stage_core::math::direction(turn as f32 * 2.4) * speed;
                    let pos = rig.go(velocity.x, velocity.y).pos();
                    let (min, max) = (vec2(-84.0, rig.form.height() - 90.0), vec2(84.0, 0.0));
                    assert!(pos.distance(pos.clamp(min, max)) < rig.slack, "{pos}");
                }
            }
        });
    }
}

#[test]
fn it_meets_what_is_smaller_than_itself() {
    each_rig(|mut rig| {
        rig.block(-0.25, 50.0, 0.5, 0.5);
        rig.go(0.0, 9_000.0).assert_at(0.0, 50.0);
        assert!(rig.is_on_floor());
    });
}

#[test]
fn sensors_and_other_layers_do_not_stop_it() {
    each_rig(|mut rig: Rig| {
        let [sensor, other] = [10.0, 30.0].map(|x| rig.block(x, -50.0, 5.0, 100.0));
        rig.world
            .collider_edit(sensor, |collider| collider.sensor = true)
            .unwrap();
        rig.world
            .collider_edit(other, |collider| collider.layers = 4)
            .unwrap();
        rig.world
            .collider_edit(rig.hero.collider(), |collider| collider.mask = 3)
            .unwrap();
        rig.go(3_000.0, 0.0).assert_at(50.0, 0.0);
        assert_ne!(rig.hero.velocity, Vec2::ZERO);
    });
}
