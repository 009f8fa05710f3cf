use stage_input::Event::*;
use stage_input::{Axis, Input, Key, PadAxis, PadId, Vec2, vec2};

use crate::tick;

fn walker() -> Input {
    let mut input = Input::new();
    input
        .actions_mut()
        .set_axis(
            "x",
            Axis::new()
                .pair(Key::Left, Key::Right)
                .analog(PadAxis::LeftX),
        )
        .set_axis(
            "y",
            Axis::new().pair(Key::Up, Key::Down).analog(PadAxis::LeftY),
        );
    input
}

fn push_stick(input: &mut Input, x: f32, y: f32) {
    tick(
        input,
        &[
            PadMove(PadId(0), PadAxis::LeftX, x),
            PadMove(PadId(0), PadAxis::LeftY, y),
        ],
    );
}

#[test]
fn opposite_keys_cancel_and_a_tap_counts_for_one_tick() {
    let mut input = walker();
    tick(&mut input, &[KeyDown(Key::Left), KeyUp(Key::Left)]);
    assert_eq!(input.axis("x"), -1.0);
    tick(&mut input, &[KeyDown(Key::Right)]);
    assert_eq!((input.axis("x"), input.axis("unknown")), (1.0, 0.0));
    tick(&mut input, &[KeyDown(Key::Left)]);
    assert_eq!(input.axis("x"), 0.0);
}

#[test]
fn a_stick_rises_from_the_dead_zone_and_stays_in_range() {
    let mut input = walker();
    for (raw, expected) in [
        (0.2, 0.0),
        (0.6, 0.5),
        (-0.6, -0.5),
        (7.0, 1.0),
        (f32::NAN, 0.0),
    ] {
        push_stick(&mut input, raw, 0.0);
        assert!((input.axis("x") - expected).abs() < 1e-6, "{raw}");
    }
}

#[test]
fn a_vector_has_a_round_dead_zone_and_no_fast_diagonal() {
    let mut input = walker();
    push_stick(&mut input, 0.1, 0.1);
    assert_eq!(input.vector("x", "y"), Vec2::ZERO);
    push_stick(&mut input, 0.168, -0.576); // 0.6 long, with x inside its own dead zone.
    assert!(input.vector("x", "y").abs_diff_eq(vec2(0.14, -0.48), 1e-6));
    tick(
        &mut input,
        &[FocusLost, KeyDown(Key::Right), KeyDown(Key::Down)],
    );
    assert!(
        input
            .vector("x", "y")
            .abs_diff_eq(Vec2::ONE.normalize(), 1e-6)
    );
}

#[test]
fn keys_work_whatever_the_dead_zone() {
    for dead_zone in [f32::NAN, f32::INFINITY, -3.0, 0.0, 1.0] {
        let mut input = walker();
        input.actions_mut().axis_mut("x").unwrap().dead_zone = dead_zone;
        assert_eq!((input.axis("x"), input.vector("x", "x")), (0.0, Vec2::ZERO));
        tick(&mut input, &[KeyDown(Key::Right)]);
        assert_eq!((input.axis("x"), input.vector("x", "y")), (1.0, Vec2::X));
    }
}

#[test]
fn an_axis_can_listen_to_one_pad() {
    let mut input = walker();
    input
        .actions_mut()
        .set_axis("x2", Axis::new().analog(PadAxis::LeftX).on_pad(PadId(1)));
    push_stick(&mut input, 1.0, 0.0);
    assert_eq!((input.axis("x"), input.axis("x2")), (1.0, 0.0));
    tick(&mut input, &[PadMove(PadId(1), PadAxis::LeftX, -1.0)]);
    assert_eq!(input.axis("x2"), -1.0);
}
