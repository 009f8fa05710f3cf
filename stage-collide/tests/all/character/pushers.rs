use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use stage_collide::CollisionShape;
use stage_core::glam::{Vec2, vec2};
use stage_core::math::direction;

use super::rig::{HALF_WIDTH, each_rig};

#[test]
fn a_thin_wall_pushes_it_at_any_speed() {
    for speed in [0.004, 1.5, 200.0] {
        each_rig(|mut rig| {
            rig.ground();
            let wall = rig.line(&[(-HALF_WIDTH, -50.0), (-HALF_WIDTH, 0.0)]);
            let mut above = rig.clone();
            for rig in [rig.stand(0.0, 0.0), above.top_down()] {
                for tick in 1..10 {
                    rig.shift(wall, tick as f32 * speed, 0.0);
                    // Walking against it makes no difference.
                    rig.go(-50.0, 0.0).assert_at(tick as f32 * speed, 0.0);
                    assert_eq!(rig.hero.wall().unwrap().collider, wall);
                }
            }
        });
    }
}

#[test]
fn a_wall_pushes_it_up_a_ramp_and_down_the_other_side() {
    each_rig(|mut rig| {
        rig.line(&[
            (-50.0, 0.0),
            (20.0, 0.0),
            (60.0, -30.0),
            (100.0, 0.0),
            (300.0, 0.0),
        ]);
        let wall = rig.block(-16.0, -100.0, 10.0, 200.0);
        rig.stand(0.0, 0.0);
        for tick in 1..=40 {
            rig.shift(wall, tick as f32 * 3.0, 0.0);
            assert!(rig.run(0.0, 1).is_on_floor() && !rig.hero.is_crushed());
        }
        rig.assert_at(120.0, 0.0);
    });
}

#[test]
fn a_turning_paddle_sweeps_it_along() {
    each_rig(|mut rig| {
        let paddle = rig.block(0.0, -1.0, 300.0, 2.0);
        rig.top_down().place(60.0, 40.0).go(0.0, 0.0);
        for tick in 1..15 {
            let angle = tick as f32 * 0.15;
            rig.pose(paddle, Vec2::ZERO, angle);
            assert!(!rig.go(0.0, 0.0).hero.is_crushed() && rig.depth() < rig.slack);
            assert!(direction(angle).perp_dot(rig.pos() - vec2(0.0, 6.0)) > 0.0);
        }
    });
}

#[test]
fn a_press_crushes_it_and_never_forces_it_through_the_floor() {
    for (speed, slope) in [(0.5, 0.0), (5.0, 0.0), (5.0, 30.0), (60.0, 0.0)] {
        each_rig(|mut rig| {
            rig.line(&[(-100.0, slope), (100.0, -slope)]);
            let start = rig.stand(0.0, -5.0).pos();
            let press = rig.block(-30.0, start.y - rig.form.height() - 110.0, 60.0, 100.0);
            for tick in 1..40 {
                let down = (tick as f32 * speed).min(19.0);
                rig.shift(press, 0.0, down);
                rig.run(0.0, 1).assert_at(start.x, start.y);
                let crusher = rig.hero.crushed_by().map(|surface| surface.collider);
                assert_eq!(crusher, (down > 10.0).then_some(press), "at {down}");
            }
            rig.shift(press, 0.0, 0.0);
            assert!(!rig.run(0.0, 1).hero.is_crushed());
        });
    }
}

#[test]
fn a_lift_crushes_it_against_a_roof() {
    each_rig(|mut rig| {
        let lift = rig.block(-20.0, 0.0, 40.0, 40.0);
        let roof = -rig.form.height() - 10.0;
        rig.line(&[(-50.0, roof), (50.0, roof)]);
        rig.stand(0.0, 0.0);
        for tick in 1..7 {
            let y = tick as f32 * -3.0;
            rig.shift(lift, 0.0, y);
            rig.run(0.0, 1).assert_at(0.0, y.max(-10.0));
            assert_eq!(rig.hero.is_crushed(), y < -10.0);
        }
    });
}

#[test]
fn a_pusher_that_passes_a_wall_in_one_tick_leaves_it_on_the_near_side() {
    for wall_speed in [0.0, -1.0] {
        each_rig(|mut rig| {
            let wall = rig.line(&[(40.0, -50.0), (40.0, 50.0)]);
            let pusher = rig.block(-20.0, -50.0, 2.0, 100.0);
            rig.top_down().go(0.0, 0.0).shift(pusher, 500.0, 0.0);
            rig.shift(wall, wall_speed, 0.0);
            rig.go(0.0, 0.0).assert_at(34.0 + wall_speed, 0.0);
            assert_eq!(rig.hero.crushed_by().unwrap().collider, pusher);
        });
    }
}

#[test]
fn two_walls_that_close_in_crush_it_only_when_there_is_no_room() {
    each_rig(|mut rig| {
        let [left, right] = [-40.0, 20.0].map(|x| rig.block(x, -50.0, 20.0, 100.0));
        rig.top_down().place(5.0, 0.0);
        for tick in 1..18 {
            rig.shift(left, tick as f32, 0.0);
            rig.shift(right, -tick as f32, 0.0);
            assert_eq!(
                rig.go(0.0, 0.0).hero.is_crushed(),
                tick > 14,
                "at tick {tick}"
            );
        }
    });
}

#[test]
fn a_neighbor_that_faces_another_way_does_not_throw_it() {
    for angle in [None, Some(FRAC_PI_2), Some(PI)] {
        each_rig(|mut rig| {
            let neighbor = rig.block(-8.0, -8.0, 16.0, 16.0);
            let mut rider = rig.clone();
            rig.top_down().place(15.0, 6.0).go(0.0, 0.0);
            rider.stand(5.0, -9.0);
            for rig in [&mut rig, &mut rider] {
                match angle {
                    Some(angle) => rig.pose(neighbor, Vec2::ZERO, angle),
                    None => rig
                        .world
                        .collider_edit(neighbor, |it| it.transform.matrix2.x_axis *= -1.0)
                        .unwrap(),
                }
            }
            rig.go(0.0, 0.0).assert_at(15.0, 6.0);
            rider.run(0.0, 1).assert_at(5.0, -8.0);
        });
    }
}

#[test]
fn a_circle_that_spins_does_not_push_it() {
    for angle in [0.2, 0.6, FRAC_PI_4] {
        each_rig(|mut rig| {
            let wheel = rig.add(CollisionShape::circle(Vec2::ZERO, 20.0).unwrap());
            rig.top_down().place(26.0, 6.0).go(0.0, 0.0);
            for tick in 1..8 {
                rig.pose(wheel, Vec2::ZERO, tick as f32 * angle);
                rig.go(0.0, 0.0).assert_at(26.0, 6.0);
            }
        });
    }
}
