use stage_input::Event::*;
use stage_input::{Input, Key, MouseButton, PadAxis, PadButton, PadId, vec2};

use crate::{state, tick};

#[test]
fn a_press_in_a_frame_with_no_tick_is_an_edge_in_the_next_tick_only() {
    let mut input = Input::new();
    input.push(KeyDown(Key::A));
    assert_eq!(state(&input, Key::A), "");
    input.begin_tick();
    assert_eq!(state(&input, Key::A), "ph");
    input.begin_tick();
    assert_eq!(state(&input, Key::A), "h");
}

#[test]
fn a_tap_between_ticks_gives_one_tick_both_edges() {
    let mut input = Input::new();
    tick(&mut input, &[KeyDown(Key::A), KeyUp(Key::A)]);
    assert_eq!(state(&input, Key::A), "pr");
    input.begin_tick();
    assert_eq!(state(&input, Key::A), "");
}

#[test]
fn losing_focus_releases_each_key_and_button_once() {
    let (mut input, left) = (Input::new(), MouseButton::Left);
    tick(&mut input, &[KeyDown(Key::A), MouseDown(left)]);
    tick(&mut input, &[FocusLost]);
    assert_eq!([state(&input, Key::A), state(&input, left)], ["r", "r"]);
    assert_eq!(input.events(), [FocusLost, KeyUp(Key::A), MouseUp(left)]);
    assert!(!input.focused());

    tick(&mut input, &[FocusGained, KeyUp(Key::A), MouseUp(left)]);
    assert_eq!([state(&input, Key::A), state(&input, left)], ["", ""]);
    assert_eq!(input.events(), [FocusGained]);
    assert!(input.focused());
}

#[test]
fn a_key_let_go_in_a_pause_is_not_held_on_resuming() {
    // A paused host may stop ticking, or tick a menu that consumes everything.
    for menu_ticks in [0, 3] {
        let mut input = Input::new();
        tick(&mut input, &[KeyDown(Key::Right)]);
        input.push(KeyUp(Key::Right));
        for _ in 0..menu_ticks {
            input.begin_tick();
            input.consume_all();
        }
        input.begin_tick();
        assert!(!input.held(Key::Right));
        tick(&mut input, &[KeyDown(Key::Right)]);
        assert_eq!(state(&input, Key::Right), "ph");
    }
}

#[test]
fn our_own_held_set_tells_a_press_from_a_repeat() {
    let mut input = Input::new();
    tick(&mut input, &[KeyRepeat(Key::A)]);
    assert_eq!(state(&input, Key::A), "ph");
    assert_eq!(input.events(), [KeyDown(Key::A)]);

    tick(&mut input, &[KeyDown(Key::A)]);
    assert_eq!(state(&input, Key::A), "h");
    assert_eq!(input.events(), [KeyRepeat(Key::A)]);
    assert!(input.pressed_or_repeated(Key::A));

    input.begin_tick();
    assert!(!input.pressed_or_repeated(Key::A));
}

#[test]
fn unplugging_a_pad_releases_that_pad_alone() {
    let (mut input, one, two) = (Input::new(), PadId(0), PadId(1));
    let (south, stick) = (PadButton::South, PadAxis::LeftX);
    tick(
        &mut input,
        &[PadConnected(two), PadConnected(one), PadConnected(one)],
    );
    assert_eq!(input.pads(), [one, two]);
    tick(
        &mut input,
        &[
            PadDown(one, south),
            PadDown(two, south),
            PadMove(two, stick, 1.0),
        ],
    );
    tick(&mut input, &[KeyDown(Key::A), PadDisconnected(two)]);
    assert_eq!(
        input.events()[1..],
        [
            PadDisconnected(two),
            PadUp(two, south),
            PadMove(two, stick, 0.0)
        ]
    );
    assert_eq!(input.pads(), [one]);
    assert!(input.held(south) && input.held(Key::A) && input.released(stick.positive()));
}

#[test]
fn text_and_window_events_last_one_tick() {
    let mut input = Input::new();
    tick(
        &mut input,
        &[
            Text('é'),
            Text('\u{8}'),
            Text('\r'),
            Text('猫'),
            CloseRequested,
        ],
    );
    assert_eq!((input.text(), input.close_requested()), ("é猫", true));
    let sizes = [
        vec2(1.0, 2.0),
        vec2(3.0, 4.0),
        vec2(-1.0, 4.0),
        vec2(f32::NAN, 4.0),
    ];
    tick(&mut input, &sizes.map(Resized));
    assert_eq!((input.text(), input.close_requested()), ("", false));
    assert_eq!(input.resized(), Some(vec2(3.0, 4.0)));
    input.begin_tick();
    assert_eq!(input.resized(), None);
}
