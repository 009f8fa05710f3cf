use super::rig::{Form, HALF_WIDTH, Rig, each_rig};

/// Six steps that rise to the right from zero, each a collider of its own.
fn stairs(rig: &mut Rig, tread: f32, rise: f32) {
    rig.ground();
    for step in 0..6 {
        rig.block(step as f32 * tread, (step + 1) as f32 * -rise, 300.0, rise);
    }
}

#[test]
fn it_walks_up_and_down_stairs_at_any_speed_and_never_leaves_them() {
    for (rise, speed) in [
        (2.0, 100.0),
        (5.0, 20.0),
        (5.0, 130.0),
        (8.0, 45.0),
        (8.0, 800.0),
    ] {
        each_rig(|mut rig| {
            stairs(&mut rig, 14.0, rise);
            rig.set_step_height(8.0);
            let top = rig.stand(-20.0, 0.0).walk_to(100.0, speed).pos().y;
            rig.assert_near(top, -6.0 * rise);
            let bottom = rig.walk_to(-20.0, speed).pos().y;
            rig.assert_near(bottom, 0.0);
        });
    }
}

#[test]
fn a_step_adds_no_speed() {
    each_rig(|mut rig| {
        stairs(&mut rig, 14.0, 6.0);
        rig.set_step_height(6.0);
        rig.stand(-20.0, 0.0);
        for _ in 0..60 {
            assert!(rig.run(120.0, 1).travel().x < 2.0 + rig.slack);
        }
        assert!(rig.pos().x > 85.0);
    });
}

#[test]
fn it_rests_wherever_it_stops_on_the_stairs() {
    each_rig(|mut rig| {
        stairs(&mut rig, 14.0, 5.0);
        rig.set_step_height(6.0);
        rig.stand(-8.0, 0.0);
        for _ in 0..12 {
            rig.run(78.0, 1).assert_rests(|rig| rig.run(0.0, 1));
        }
    });
}

#[test]
fn a_step_that_is_too_high_is_a_wall_for_round_shapes_too() {
    for (limit, rise) in [(0.0, 5.0), (4.0, 5.0), (8.0, 9.0)] {
        each_rig(|mut rig| {
            stairs(&mut rig, 14.0, rise);
            rig.set_step_height(limit);
            rig.stand(-20.0, 0.0)
                .run(300.0, 10)
                .assert_rests(|rig| rig.run(300.0, 1));
            rig.assert_near(rig.pos().y, 0.0);
            assert!(rig.hero.wall().is_some() && rig.velocity().length() < 0.01);
        });
    }
}

#[test]
fn the_seams_of_a_wall_or_a_steep_slope_are_no_steps() {
    for lean in [0.0, 2.0] {
        each_rig(|mut rig| {
            rig.ground();
            for layer in 0..12 {
                let (x, y) = (layer as f32 * lean, layer as f32 * -3.0);
                rig.polygon(&[(x, y), (x + lean, y - 3.0), (60.0, y - 3.0), (60.0, y)]);
            }
            rig.set_step_height(7.0);
            let y = rig.stand(-20.0, 0.0).run(100.0, 40).pos().y;
            rig.assert_near(y, 0.0);
        });
    }
}

#[test]
fn a_step_needs_only_as_much_headroom_as_it_is_high() {
    for (room, fits) in [(0.0, true), (-1.0, false)] {
        each_rig(|mut rig| {
            rig.ground();
            rig.block(0.0, -3.0, 100.0, 3.0);
            rig.block(-50.0, -13.0 - rig.form.height() - room, 200.0, 10.0);
            rig.set_step_height(9.0);
            assert_eq!(rig.stand(-20.0, 0.0).run(120.0, 30).pos().x > 20.0, fits);
            assert!(rig.depth() < rig.slack);
        });
    }
}

#[test]
fn it_steps_from_a_slope_and_onto_one() {
    each_rig(|mut rig| {
        rig.line(&[(-100.0, 20.0), (0.0, 0.0), (0.0, -4.0), (100.0, -34.0)]);
        rig.set_step_height(7.0);
        rig.stand(-40.0, -10.0)
            .walk_to(40.0, 90.0)
            .walk_to(-40.0, 90.0);
    });
}

#[test]
fn it_takes_no_step_in_the_air() {
    each_rig(|mut rig| {
        rig.block(HALF_WIDTH, -7.0, 100.0, 100.0);
        rig.set_step_height(9.0);
        assert!(rig.run(100.0, 10).pos().y > 10.0);
    });
}

#[test]
fn a_drop_of_more_than_a_step_is_a_fall() {
    each_rig(|mut rig| {
        rig.block(-100.0, 0.0, 100.0, 20.0);
        rig.block(0.0, 14.0, 100.0, 20.0);
        rig.set_step_height(4.0);
        rig.stand(-20.0, 0.0)
            .run_until(60.0, 60, |rig| !rig.is_on_floor());
        assert!(rig.pos().y < if rig.form == Form::Box { 1.0 } else { 5.0 });
    });
}
