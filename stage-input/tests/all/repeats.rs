//! Held gamepad controls repeat.

use stage_input::Event::{FocusLost, KeyDown, PadDisconnected, PadDown, PadMove, PadUp};
use stage_input::{Control, Input, Key, PadAxis, PadButton, PadId};

use crate::tick;

const PAD: PadId = PadId(0);

/// Those of the next second's ticks, counted from 1, in which `control` repeats.
fn repeats(input: &mut Input, control: impl Control + Copy, rate: u16) -> Vec<u16> {
    let repeated = |_: &u16| {
        input.begin_tick_lasting(1.0 / f32::from(rate));
        assert!(!input.pressed(control) && input.events().is_empty());
        input.pressed_or_repeated(control)
    };
    (1..=rate).filter(repeated).collect()
}

#[test]
fn a_button_a_stick_and_their_action_repeat_at_the_same_times_at_any_tick_rate() {
    for rate in [30, 50, 60, 120, 240] {
        let want: Vec<_> = (4..=10).map(|tenths| tenths * rate / 10).collect();
        for (event, control) in [
            (PadDown(PAD, PadButton::Down), PadButton::Down.into()),
            (PadMove(PAD, PadAxis::LeftY, 0.8), PadAxis::LeftY.positive()),
        ] {
            let mut input = Input::new();
            input.actions_mut().bind("next", control);
            tick(&mut input, &[event]);
            assert_eq!(repeats(&mut input.clone(), "next", rate), want);
            assert_eq!(repeats(&mut input, control, rate), want);
        }
    }
}

#[test]
fn a_repeat_ends_with_its_hold_or_with_another_press_on_the_same_pad() {
    for (event, goes_on) in [
        (PadUp(PAD, PadButton::Down), false),
        (FocusLost, false),
        (PadDisconnected(PAD), false),
        (PadDown(PAD, PadButton::Start), false),
        (PadDown(PadId(1), PadButton::Start), true),
        (KeyDown(Key::A), true),
    ] {
        let mut input = Input::new();
        tick(&mut input, &[PadDown(PAD, PadButton::Down)]);
        tick(&mut input, std::slice::from_ref(&event));
        let repeated = !repeats(&mut input, PadButton::Down, 60).is_empty();
        assert_eq!(repeated, goes_on, "{event:?}");
        assert!(repeats(&mut input, Key::A, 60).is_empty());
    }
}

#[test]
fn senseless_lengths_neither_panic_nor_bank_repeats() {
    let mut input = Input::new();
    tick(&mut input, &[PadDown(PAD, PadButton::Down)]);
    let repeated = [f32::NAN, 0.0, -0.4, f32::INFINITY, 0.0].map(|seconds| {
        input.begin_tick_lasting(seconds);
        input.pressed_or_repeated(PadButton::Down)
    });
    assert_eq!(repeated, [false, false, true, true, false]);
}
