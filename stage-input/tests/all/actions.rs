use stage_input::Event::*;
use stage_input::{Actions, Axis, Binding, Input, Key, PadAxis, PadButton, PadId, Vec2, vec2};

use crate::{state, tick};

fn jumper() -> Input {
    let mut input = Input::new();
    input
        .actions_mut()
        .bind("jump", Key::Space)
        .bind("jump", Key::W);
    input
}

#[test]
fn an_action_goes_down_with_its_first_binding_and_up_with_its_last() {
    let mut input = jumper();
    let events = [
        KeyDown(Key::Space),
        KeyDown(Key::W),
        KeyUp(Key::Space),
        KeyUp(Key::W),
    ];
    for (event, expected) in events.iter().zip(["ph", "h", "h", "r"]) {
        tick(&mut input, std::slice::from_ref(event));
        assert_eq!(state(&input, "jump"), expected, "{event:?}");
    }
    tick(&mut input, &events);
    assert_eq!(state(&input, "jump"), "pr");
    assert_eq!(state(&input, "unknown"), "");
}

#[test]
fn rebinding_while_held_releases_once() {
    let changes: [fn(&mut Actions); 3] = [
        |actions| _ = actions.rebind("jump", [Key::J]),
        |actions| _ = actions.unbind("jump", Key::Space),
        |actions| *actions = Actions::new(),
    ];
    for change in changes {
        let mut input = jumper();
        tick(&mut input, &[KeyDown(Key::Space)]);
        change(input.actions_mut());
        input.begin_tick();
        assert_eq!(state(&input, "jump"), "r");
        tick(&mut input, &[KeyUp(Key::Space)]);
        assert_eq!(state(&input, "jump"), "");
    }
}

#[test]
fn the_press_that_chose_a_binding_does_not_fire_the_action() {
    let mut input = jumper();
    tick(&mut input, &[KeyDown(Key::J)]);
    let chosen: Vec<_> = input.presses().collect();
    input.actions_mut().rebind("jump", chosen);
    for (event, expected) in [
        (KeyRepeat(Key::J), ""),
        (KeyUp(Key::J), ""),
        (KeyDown(Key::J), "ph"),
    ] {
        tick(&mut input, &[event]);
        assert_eq!(state(&input, "jump"), expected);
        assert_eq!(input.pressed_or_repeated("jump"), expected == "ph");
    }
}

#[test]
fn a_consumed_press_is_gone_under_every_name_and_others_stay() {
    for by_key in [false, true] {
        let mut input = jumper();
        input
            .actions_mut()
            .bind("confirm", Key::Space)
            .bind("fire", Key::F);
        tick(&mut input, &[KeyDown(Key::Space), KeyDown(Key::F)]);
        assert!(if by_key {
            input.consume(Key::Space)
        } else {
            input.consume("confirm")
        });
        assert!(!input.consume("confirm"));
        assert_eq!(
            [state(&input, "jump"), state(&input, Key::Space)],
            ["h", "h"]
        );
        assert_eq!(state(&input, "fire"), "ph");

        tick(&mut input, &[KeyRepeat(Key::Space)]);
        assert!(input.pressed_or_repeated("jump"));
        input.consume("confirm");
        assert!(!input.pressed_or_repeated("jump"));
    }
}

#[test]
fn consuming_all_lasts_for_the_tick() {
    let mut input = jumper();
    input
        .actions_mut()
        .set_axis("y", Axis::new().pair(Key::W, Key::S));
    tick(
        &mut input,
        &[
            KeyDown(Key::W),
            Text('w'),
            Wheel(Vec2::Y),
            MouseMove(Vec2::ONE),
        ],
    );
    input.consume_all();
    assert_eq!([state(&input, "jump"), state(&input, Key::W)], ["", ""]);
    assert_eq!(
        (input.axis("y"), input.text(), input.wheel()),
        (0.0, "", Vec2::ZERO)
    );
    assert_eq!((input.presses().count(), input.events().len()), (0, 4));
    assert_eq!(input.mouse_pos(), Some(Vec2::ONE));
    input.begin_tick();
    assert_eq!(
        (state(&input, "jump").as_str(), input.axis("y")),
        ("h", -1.0)
    );
}

#[test]
fn a_binding_can_listen_to_one_pad() {
    let (mut input, south) = (Input::new(), Binding::from(PadButton::South));
    input
        .actions_mut()
        .bind("any", south)
        .bind("second", south.on_pad(PadId(1)));
    tick(&mut input, &[PadDown(PadId(0), PadButton::South)]);
    assert_eq!([state(&input, "any"), state(&input, "second")], ["ph", ""]);
    tick(&mut input, &[PadDown(PadId(1), PadButton::South)]);
    assert_eq!([state(&input, "any"), state(&input, "second")], ["h", "ph"]);
}

#[test]
fn a_trembling_stick_presses_once_and_a_flick_between_ticks_survives() {
    let mut input = Input::new();
    input.actions_mut().bind("left", PadAxis::LeftX.negative());
    let to = |value| PadMove(PadId(0), PadAxis::LeftX, value);
    for (value, expected) in [
        (-0.45, ""),
        (-0.5, "ph"),
        (-0.45, "h"),
        (-0.55, "h"),
        (-0.3, "r"),
    ] {
        tick(&mut input, &[to(value)]);
        assert_eq!(state(&input, "left"), expected, "{value}");
    }
    tick(&mut input, &[to(-0.2), to(-0.9), to(-1.0), to(0.0)]);
    assert_eq!(state(&input, "left"), "pr");
}

#[test]
fn the_wheel_taps_an_action() {
    let mut input = Input::new();
    input
        .actions_mut()
        .bind("next", Binding::WheelUp)
        .bind("back", Binding::WheelDown);
    tick(&mut input, &[Wheel(vec2(0.0, 2.0))]);
    assert_eq!([state(&input, "next"), state(&input, "back")], ["pr", ""]);
}
