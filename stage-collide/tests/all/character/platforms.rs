use stage_collide::Character;
use stage_core::glam::{Vec2, vec2};
use stage_core::math::sin;

use super::rig::{DT, HALF_WIDTH, Rig, each_rig};

/// Goes out at a speed for ten ticks, turns at once, and comes back.
fn shuttle(tick: usize, step: Vec2) -> Vec2 {
    step * (10.0 - ((tick % 20) as f32 - 10.0).abs())
}

#[test]
fn a_rider_keeps_its_place_at_any_speed_and_through_every_reversal() {
    let steps = [
        (0.0, 0.01),
        (0.0, -2.0),
        (0.0, 40.0),
        (1.3, 0.0),
        (-90.0, 0.0),
        (55.0, -70.0),
    ];
    for (step, is_one_way) in steps
        .into_iter()
        .flat_map(|step| [(step, false), (step, true)])
    {
        each_rig(|mut rig| {
            let platform = rig.block(-20.0, 0.0, 40.0, 4.0);
            if is_one_way {
                rig.make_one_way(platform);
            }
            rig.stand(5.0, 0.0);
            for tick in 1..60 {
                let offset = shuttle(tick, step.into());
                rig.shift(platform, offset.x, offset.y);
                rig.run(0.0, 1).assert_at(offset.x + 5.0, offset.y);
                assert_eq!(rig.hero.floor().unwrap().collider, platform);
                assert!(rig.velocity().length() < 0.01 && !rig.hero.is_crushed());
                assert!(rig.hero.floor_velocity().distance(rig.hero.travel() / DT) < 1.0);
            }
        });
    }
}

#[test]
fn it_walks_about_a_fast_vehicle_that_is_made_of_several_colliders() {
    each_rig(|mut rig| {
        let parts = [
            rig.block(-40.0, 0.0, 40.0, 4.0),
            rig.block(0.0, 0.0, 40.0, 4.0),
            rig.block(-44.0, -30.0, 4.0, 34.0),
            rig.block(40.0, -30.0, 4.0, 34.0),
            rig.block(-44.0, -34.0, 88.0, 4.0),
        ];
        rig.stand(-20.0, 0.0);
        for tick in 1..50 {
            let offset = shuttle(tick, vec2(60.0, -45.0));
            for part in parts {
                rig.shift(part, offset.x, offset.y);
            }
            let x = (tick as f32 * 2.0 - 20.0).min(40.0 - HALF_WIDTH);
            rig.run(120.0, 1).assert_at(offset.x + x, offset.y);
            assert!(rig.is_on_floor() && !rig.hero.is_crushed());
        }
    });
}

#[test]
fn a_rider_does_not_drift_on_a_platform_that_rocks() {
    for is_one_way in [false, true] {
        each_rig(|mut rig| {
            let seesaw = rig.block(-80.0, 0.0, 160.0, 4.0);
            if is_one_way {
                rig.make_one_way(seesaw);
            }
            rig.stand(50.0, 0.0);
            for tick in 1..=300 {
                let angle = 0.5 * sin(tick as f32 / 100.0 * std::f32::consts::TAU);
                rig.pose(seesaw, Vec2::ZERO, angle);
                assert!(rig.run(0.0, 1).is_on_floor(), "at tick {tick}");
                assert!(rig.depth() < rig.slack && !rig.hero.is_crushed());
            }
            assert!(rig.pos().distance(vec2(50.0, 0.0)) < 1.0, "{}", rig.pos());
        });
    }
}

#[test]
fn it_slides_off_a_platform_that_tilts_too_far() {
    each_rig(|mut rig| {
        let trap = rig.block(-80.0, 0.0, 160.0, 4.0);
        rig.stand(30.0, 0.0);
        for tick in 1..100 {
            rig.pose(trap, Vec2::ZERO, (tick as f32 * 0.03).min(1.2));
            assert_eq!(rig.run(0.0, 1).is_on_floor(), tick <= 26, "at tick {tick}");
            assert!(rig.depth() < rig.slack);
        }
        assert!(rig.pos().y > 100.0);
    });
}

#[test]
fn a_jump_on_a_moving_platform_lands_where_it_began() {
    for step in [vec2(4.0, 0.0), vec2(-2.0, -7.0)] {
        for keeps_momentum in [true, false] {
            each_rig(|mut rig| {
                let train = rig.block(-200.0, 0.0, 400.0, 4.0);
                rig.stand(0.0, 0.0).hero.keeps_momentum = keeps_momentum;
                let mut flight = 0;
                for tick in 1..=60 {
                    rig.shift(train, step.x * tick as f32, step.y * tick as f32);
                    if tick == 5 {
                        rig.jump(240.0);
                    }
                    flight += usize::from(!rig.run(0.0, 1).is_on_floor());
                }
                let missed = rig.pos().distance(step * 60.0);
                assert_eq!(
                    missed < 0.5 + 2.0 * rig.slack && flight > 25,
                    keeps_momentum,
                    "{missed}, {flight}"
                );
                assert!(rig.is_on_floor());
            });
        }
    }
}

#[test]
fn a_wall_scrapes_a_rider_off() {
    each_rig(|mut rig| {
        let platform = rig.block(-20.0, 0.0, 40.0, 4.0);
        let wall = rig.block(16.0, -50.0, 1.0, 49.0);
        rig.stand(0.0, 0.0);
        for tick in 1..=6 {
            rig.shift(platform, tick as f32 * 4.0, 0.0);
            assert!(!rig.run(0.0, 1).hero.is_crushed());
        }
        rig.assert_at(10.0, 0.0);
        assert_eq!(rig.hero.wall().unwrap().collider, wall);
    });
}

#[test]
fn a_lift_sets_it_down_on_the_ground_that_it_sinks_into() {
    each_rig(|mut rig| {
        let (ground, lift) = (rig.ground(), rig.block(-20.0, -10.0, 40.0, 4.0));
        rig.stand(0.0, -10.0).shift(lift, 0.0, 70.0);
        rig.run(0.0, 1).assert_at(0.0, 0.0);
        assert_eq!(rig.hero.floor().unwrap().collider, ground);
    });
}

#[test]
fn a_platform_that_is_teleported_or_removed_leaves_its_rider_behind() {
    each_rig(|mut rig| {
        let platform = rig.block(-20.0, 0.0, 40.0, 4.0);
        let mut other = rig.stand(0.0, 0.0).clone();
        rig.teleport(platform, 0.0, -200.0);
        other.world.collider_remove(platform).unwrap();
        for mut rig in [rig, other] {
            rig.run(0.0, 1).assert_at(0.0, 0.25);
            assert!(!rig.is_on_floor());
        }
    });
}

#[test]
fn a_rider_that_is_teleported_is_not_carried() {
    each_rig(|mut rig: Rig| {
        let platform = rig.block(-20.0, 0.0, 40.0, 4.0);
        rig.stand(0.0, 0.0).shift(platform, 0.0, -100.0);
        rig.place(0.0, -50.0).go(0.0, 0.0).assert_at(0.0, -50.0);
    });
}

#[test]
fn two_moves_in_one_tick_are_carried_and_pushed_once() {
    each_rig(|mut rig| {
        let platform = rig.block(-200.0, 0.0, 400.0, 4.0);
        let passing = rig.block(20.0, -50.0, 2.0, 45.0);
        rig.stand(0.0, 0.0).shift(platform, 10.0, 0.0);
        rig.shift(passing, 100.0, 0.0);
        for _ in 0..2 {
            rig.set_velocity(1_200.0, 0.0);
            rig.hero.move_and_slide(&mut rig.world, DT).unwrap();
        }
        rig.assert_at(50.0, 0.0);
    });
}

#[test]
fn another_character_blocks_it_and_carries_it_on_its_head() {
    each_rig(|mut rig| {
        rig.ground();
        let mut mule = Character::side_on(rig.block(20.0, -10.0, 40.0, 10.0));
        mule.up = rig.hero.up;
        rig.stand(0.0, 0.0)
            .run(120.0, 20)
            .assert_at(20.0 - HALF_WIDTH, 0.0);
        mule.velocity = rig.stand(40.0, -20.0).set_velocity(60.0, 0.0).hero.velocity;
        for tick in 1..6 {
            mule.move_and_slide(&mut rig.world, DT).unwrap();
            rig.run(0.0, 1).assert_at(40.0 + tick as f32, -10.0);
        }
    });
}

#[test]
fn a_stack_of_two_rides_a_lift_and_only_a_roof_crushes_it() {
    for (speed, is_crate_first) in [
        (2.0, true),
        (2.0, false),
        (15.0, true),
        (45.0, true),
        (45.0, false),
    ] {
        each_rig(|mut rig| {
            let lift = rig.block(-50.0, 0.0, 100.0, 8.0);
            rig.block(-50.0, -110.0 - rig.form.height(), 100.0, 5.0);
            let mut load = Character::side_on(rig.block(-10.0, -10.0, 20.0, 10.0));
            load.up = rig.hero.up;
            let mut tick = |rig: &mut Rig, height: f32| {
                rig.shift(lift, 0.0, -height);
                let mut both = [&mut load, &mut rig.hero];
                both.rotate_left(usize::from(!is_crate_first));
                for character in both {
                    character.move_and_slide(&mut rig.world, DT).unwrap();
                }
                rig.world.step();
                load.is_on_floor() && !load.is_crushed()
            };
            rig.stand(0.0, -11.0);
            tick(&mut rig, 0.0);
            for count in 1..100 {
                let is_riding = tick(&mut rig, (count as f32 * speed).min(90.0));
                assert!(is_riding && rig.is_on_floor() && !rig.hero.is_crushed());
            }
            rig.assert_at(0.0, -100.0);
            for height in [93.0, 96.0, 99.0, 99.0] {
                tick(&mut rig, height);
            }
            assert!(rig.hero.is_crushed());
        });
    }
}
