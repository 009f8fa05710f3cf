use stage_input::Event::*;
use stage_input::{
    Axis, Binding, Input, Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase, Vec2, vec2,
};

use crate::{state, tick};

fn game() -> Input {
    let mut input = Input::new();
    let walk = Axis::new().pair(Key::A.physical(), Key::D.physical());
    (input.actions_mut())
        .bind("confirm", Key::Space)
        .bind("jump", Key::Space.physical())
        .bind("jump", PadButton::South)
        .bind("zoom", Binding::WheelUp)
        .set_axis("walk", walk.analog(PadAxis::LeftX).dead_zone(0.0));
    input
}

#[test]
fn a_consumed_key_is_idle_under_every_name_from_its_press_to_its_release() {
    let mut input = game();
    for event in [KeyDown, KeyRepeat, KeyUp] {
        tick(&mut input, &[event(Key::Space), event(Key::D)]);
        assert_ne!(state(&input, "jump"), "");
        input.consume_held("confirm");
        input.consume_held(Key::D);
        assert_eq!(state(&input, "jump") + &state(&input, "confirm"), "");
        assert_eq!(state(&input, Key::Space.logical()), "");
        assert!(!input.pressed_or_repeated("jump"));
        assert_eq!(input.presses().chain(input.physical_presses()).count(), 0);
        assert_eq!(input.axis("walk"), 0.0);
    }
}

#[test]
fn a_consumed_key_is_back_in_the_next_tick() {
    let mut input = game();
    tick(&mut input, &[KeyDown(Key::Space)]);
    input.consume_held(Key::Space);
    tick(&mut input, &[]);
    assert_eq!(state(&input, "jump"), "h");
}

#[test]
fn an_action_follows_its_other_bindings_while_one_is_consumed() {
    let mut input = game();
    let south = (PadId(0), PadButton::South);
    for (events, expected) in [
        (vec![KeyDown(Key::Space)], ""),
        (vec![PadDown(south.0, south.1)], "ph"),
        (vec![], "h"),
        (vec![PadUp(south.0, south.1)], "r"),
        (vec![KeyUp(Key::Space)], ""),
    ] {
        tick(&mut input, &events);
        input.consume_held(Key::Space);
        assert_eq!(state(&input, "jump"), expected, "after {events:?}");
    }
}

#[test]
fn consuming_a_direction_hides_that_half_of_a_stick_on_the_pads_that_it_names() {
    let mut input = game();
    let push = |pad, value| PadMove(PadId(pad), PadAxis::LeftX, value);
    tick(&mut input, &[push(0, -0.75), push(1, 0.25), push(2, -0.5)]);
    assert_eq!(input.pad_axis(PadAxis::LeftX), -0.75);
    assert_eq!(input.pad_axis(PadAxis::LeftY), 0.0);

    input.consume_held(PadAxis::LeftX.negative().on_pad(PadId(0)));
    assert_eq!(input.pad_axis(PadAxis::LeftX), -0.5);
    assert!(input.held(PadAxis::LeftX.negative()));

    input.consume_held(PadAxis::LeftX.negative());
    assert_eq!(
        (input.pad_axis(PadAxis::LeftX), input.axis("walk")),
        (0.25, 0.25)
    );
    assert!(!input.held(PadAxis::LeftX.negative().on_pad(PadId(2))));

    input.consume_all();
    assert_eq!(input.pad_axis(PadAxis::LeftX), 0.0);
}

#[test]
fn the_wheel_the_mouse_and_each_finger_are_consumed_apart() {
    let mut input = game();
    let finger = |id| Touch {
        id,
        phase: TouchPhase::Started,
        pos: Vec2::ONE,
    };
    let fingers = |input: &Input| Vec::from_iter(input.touches().iter().map(|touch| touch.id));
    let mouse = [
        Wheel(Vec2::Y),
        MouseDown(MouseButton::Left),
        RawMotion(vec2(3.0, 0.0)),
    ];
    mouse.into_iter().for_each(|event| input.push(event));
    tick(&mut input, &[finger(7), finger(8), finger(9)]);

    input.consume_wheel();
    assert_eq!((input.wheel(), input.pressed("zoom")), (Vec2::ZERO, false));
    assert!(input.pressed(MouseButton::Left) && input.mouse_motion().x == 3.0);

    input.consume_mouse();
    assert!(!input.held(MouseButton::Left) && input.mouse_motion() == Vec2::ZERO);
    assert_eq!(fingers(&input), [7, 8, 9]);

    input.consume_touch(8);
    assert_eq!(fingers(&input), [7, 9]);
    tick(&mut input, &[]);
    assert_eq!(fingers(&input), [7, 8, 9]);
}
