use stage_input::Event::*;
use stage_input::{Axis, Device, Input, Key, MouseButton, PadAxis, PadId, TouchPhase, vec2};

use crate::{state, tick};

/// The state of an action in each tick, in which controls make those calls.
fn states(ticks: &[&[bool]]) -> Vec<String> {
    let mut input = Input::new();
    let run = |calls: &&[bool]| {
        input.begin_tick();
        calls
            .iter()
            .for_each(|&down| input.drive_action("fire", down));
        assert_eq!(input.events(), []);
        state(&input, "fire")
    };
    ticks.iter().map(run).collect()
}

#[test]
fn a_driven_action_has_its_edges_in_the_same_tick() {
    let ticks: [&[bool]; 5] = [&[false], &[true], &[true], &[false], &[false]];
    assert_eq!(states(&ticks), ["", "ph", "h", "r", ""]);
}

#[test]
fn an_action_is_down_while_any_control_holds_it() {
    let ticks: [&[bool]; 3] = [&[true, false], &[false, true], &[false, false]];
    assert_eq!(states(&ticks), ["ph", "h", "r"]);
}

#[test]
fn what_nothing_drives_lets_go_by_itself() {
    assert_eq!(
        states(&[&[true], &[], &[], &[], &[true]]),
        ["ph", "h", "r", "", "ph"]
    );
    assert_eq!(
        states(&[&[true], &[], &[true], &[true]]),
        ["ph", "h", "h", "h"]
    );

    let mut input = Input::new();
    input.drive_axis("x", 0.5);
    let values = [(); 2].map(|()| {
        input.begin_tick();
        input.axis("x")
    });
    assert_eq!(values, [0.5, 0.0]);
}

#[test]
fn a_tap_shows_both_edges() {
    let mut input = Input::new();
    input.tap_action("fire");
    assert_eq!(state(&input, "fire"), "pr");
    input.begin_tick();
    assert_eq!(state(&input, "fire"), "");
}

#[test]
fn a_control_and_a_key_hold_one_action_together() {
    let mut input = Input::new();
    input.actions_mut().bind("fire", Key::Space);
    for (events, down, expected) in [
        (vec![KeyDown(Key::Space)], false, "ph"),
        (vec![], true, "h"),
        (vec![KeyUp(Key::Space)], true, "h"),
        (vec![KeyDown(Key::Space), KeyUp(Key::Space)], true, "h"),
        (vec![], false, "r"),
    ] {
        tick(&mut input, &events);
        input.drive_action("fire", down);
        assert_eq!(state(&input, "fire"), expected, "after {events:?}");
    }
}

#[test]
fn driven_axes_add_to_their_bindings_with_no_dead_zone() {
    let mut input = Input::new();
    input
        .actions_mut()
        .set_axis("x", Axis::new().pair(Key::Left, Key::Right));
    input.drive_axis("x", 0.125);
    input.drive_axis("x", f32::NAN);
    assert_eq!(
        (input.axis("x"), input.vector("x", "y")),
        (0.125, vec2(0.125, 0.0))
    );

    tick(&mut input, &[KeyDown(Key::Right)]);
    input.drive_axis("x", -0.25);
    assert_eq!(input.axis("x"), 0.75);
    input.drive_axis("x", f32::INFINITY);
    input.drive_axis("y", 1.0);
    assert_eq!(input.axis("x"), 1.0);
    assert!((input.vector("x", "y").length() - 1.0).abs() < 1e-6);
}

#[test]
fn what_is_driven_can_be_consumed_but_not_with_the_pointer() {
    let mut input = Input::new();
    input.drive_action("fire", true);
    input.drive_action("jump", true);
    input.drive_axis("x", 1.0);
    input.consume_pointer();
    assert!(input.consume("fire"));
    assert_eq!(state(&input, "fire"), "h");
    input.consume_held("fire");
    assert_eq!([state(&input, "fire"), state(&input, "jump")], ["", "ph"]);
    input.consume_all();
    assert_eq!((state(&input, "jump").as_str(), input.axis("x")), ("", 0.0));
}

#[test]
fn the_latest_device_follows_presses_and_not_drift() {
    let mut input = Input::new();
    let stick = |value| PadMove(PadId(0), PadAxis::LeftX, value);
    let finger = Touch {
        id: 0,
        phase: TouchPhase::Started,
        pos: vec2(1.0, 1.0),
    };
    for (event, expected) in [
        (MouseMove(vec2(5.0, 5.0)), None),
        (finger, Some(Device::Touch)),
        (stick(0.1), Some(Device::Touch)),
        (stick(-0.9), Some(Device::Pad)),
        (KeyDown(Key::A), Some(Device::Keyboard)),
        (MouseDown(MouseButton::Left), Some(Device::Mouse)),
        (KeyUp(Key::A), Some(Device::Mouse)),
    ] {
        tick(&mut input, &[event]);
        assert_eq!(input.latest_device(), expected);
    }
}
