//! Numbering and focus, from made-up reports of a pad that has its driver's layout.

mod layouts;

use gilrs_core::EventType::{self, ButtonPressed, ButtonReleased, Connected, Disconnected};
use gilrs_core::native_ev_codes::{BTN_EAST, BTN_LT2, BTN_MODE, BTN_SOUTH};
use stage_input::Event::{PadConnected, PadDisconnected, PadDown, PadMove, PadUp};
use stage_input::{Event, Input, Key, PadAxis, PadButton, PadId};

use super::{Controls, Gamepads, layout};

const DEVICE: usize = 7;
const PAD: PadId = PadId(0);
/// The pad's left trigger is a button, which gives an axis with no device to ask for its range.
const GRIP: [EventType; 2] = [ButtonPressed(BTN_SOUTH), ButtonPressed(BTN_LT2)];

fn send(pads: &mut Gamepads, device: usize, reports: &[EventType]) -> Vec<Event> {
    let mut events = Vec::new();
    for &report in reports {
        if report == Connected {
            let rules = layout::of_driver(&[BTN_SOUTH, BTN_EAST, BTN_LT2], &[]);
            pads.controls.entry(device).or_insert(Controls::new(rules));
        }
        pads.take(device, report, &mut |event| events.push(event));
    }
    events
}

fn one_player() -> Gamepads {
    let mut pads = Gamepads::default();
    assert_eq!(send(&mut pads, DEVICE, &[Connected]), [PadConnected(PAD)]);
    pads
}

#[test]
fn a_button_goes_down_and_up_once() {
    let [press, release] = [ButtonPressed(BTN_SOUTH), ButtonReleased(BTN_SOUTH)];
    assert_eq!(
        send(&mut one_player(), DEVICE, &[press, press, release, release]),
        [PadDown(PAD, PadButton::South), PadUp(PAD, PadButton::South)]
    );
}

#[test]
fn what_means_nothing_is_dropped() {
    let reports = [Connected, ButtonPressed(BTN_MODE)];
    assert_eq!(send(&mut one_player(), DEVICE, &reports), []);
    let strays = [ButtonPressed(BTN_SOUTH), Disconnected];
    assert_eq!(send(&mut one_player(), DEVICE + 1, &strays), []);
}

#[test]
fn a_pad_gets_its_number_back_or_else_the_lowest_free_one() {
    let mut pads = Gamepads::default();
    for (device, report, event) in [
        (10, Connected, PadConnected(PadId(0))),
        (11, Connected, PadConnected(PadId(1))),
        (10, Disconnected, PadDisconnected(PadId(0))),
        (11, Disconnected, PadDisconnected(PadId(1))),
        (11, Connected, PadConnected(PadId(1))),
        (12, Connected, PadConnected(PadId(0))),
        (10, Connected, PadConnected(PadId(2))),
        (
            10,
            ButtonPressed(BTN_EAST),
            PadDown(PadId(2), PadButton::East),
        ),
    ] {
        assert_eq!(send(&mut pads, device, &[report]), [event]);
    }
    let crowd = (100..400).flat_map(|device| send(&mut pads, device, &[Connected]));
    assert_eq!(crowd.count(), 256 - 3);
}

#[test]
fn an_unplug_leaves_nothing_held_and_the_pad_returns_at_rest() {
    let (mut pads, mut input) = (one_player(), Input::new());
    let bindings = [PadButton::South.into(), PadAxis::LeftTrigger.positive()];
    for (reports, held) in [
        (&GRIP[..], true),
        (&[Disconnected], false),
        (&[Connected], false),
        (&GRIP, true),
    ] {
        for event in send(&mut pads, DEVICE, reports) {
            input.push(event);
        }
        input.begin_tick();
        assert_eq!(bindings.map(|binding| input.held(binding)), [held; 2]);
    }
}

#[test]
fn without_focus_only_plugging_counts_and_axes_resume_with_it() {
    for regain in [Event::FocusGained, Event::KeyDown(Key::A)] {
        let (mut pads, mut events) = (one_player(), Vec::new());
        pads.notice(Event::FocusLost, |event| events.push(event));
        assert_eq!(send(&mut pads, DEVICE, &GRIP), []);
        assert_eq!(send(&mut pads, 0, &[Connected]), [PadConnected(PadId(1))]);
        for _ in 0..2 {
            pads.notice(regain.clone(), |event| events.push(event));
        }
        assert_eq!(events, [PadMove(PAD, PadAxis::LeftTrigger, 1.0)]);
    }
}

#[test]
fn a_rumble_goes_only_to_a_pad_that_is_plugged_in_while_there_is_focus() {
    let mut pads = one_player();
    assert_eq!(pads.players.playing_device(PAD), Some(DEVICE));
    assert_eq!(pads.players.playing_device(PadId(1)), None);
    pads.notice(Event::FocusLost, |_| {});
    assert_eq!(pads.players.playing_device(PAD), None);
    pads.notice(Event::FocusGained, |_| {});
    send(&mut pads, DEVICE, &[Disconnected]);
    assert_eq!(pads.players.playing_device(PAD), None);
}

#[test]
fn a_pad_present_at_the_start_is_announced_once_and_plays_while_there_is_focus() {
    let mut pads = Gamepads {
        present_at_start: [DEVICE].into(),
        ..Gamepads::default()
    };
    let mut pushed = 0;
    assert!(!pads.can_play());
    for _ in 0..2 {
        pads.before_frame(|_| pushed += 1);
    }
    assert!(pushed == 1 && pads.can_play());
    pads.notice(Event::FocusLost, |_| {});
    assert!(!pads.can_play());
}

#[test]
fn reading_a_pad_allocates_nothing() {
    let (mut pads, mut pushed) = (one_player(), 0);
    let allocations = allocation_counter::measure(|| {
        for report in GRIP {
            pads.take(DEVICE, report, &mut |_| pushed += 1);
            pads.before_frame(|_| {});
        }
    });
    assert_eq!((allocations.count_total, pushed), (0, 2));
}
