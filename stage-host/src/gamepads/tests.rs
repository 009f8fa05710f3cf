use gilrs::EventType::{Connected, Disconnected};
use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType};
use stage_input::Event::{PadConnected, PadDisconnected, PadDown, PadMove, PadUp};
use stage_input::{Event, Input, Key, PadAxis, PadButton, PadId};

use super::{Gamepads, Players};

const DEVICE: usize = 7;
const PAD: PadId = PadId(0);

/// The translation does not look at the system's codes.
fn code() -> Code {
    Button::South.to_nec().unwrap()
}

fn press(button: Button) -> EventType {
    EventType::ButtonPressed(button, code())
}

fn lean(axis: Axis, value: f32) -> EventType {
    EventType::AxisChanged(axis, value, code())
}

fn send(players: &mut Players, device: usize, reports: &[EventType]) -> Vec<Event> {
    let mut events = Vec::new();
    for &report in reports {
        players.translate(device, report, &mut |event| events.push(event));
    }
    events
}

fn one_player() -> Players {
    let mut players = Players::default();
    assert_eq!(
        send(&mut players, DEVICE, &[Connected]),
        [PadConnected(PAD)]
    );
    players
}

fn translated(reports: &[EventType]) -> Vec<Event> {
    send(&mut one_player(), DEVICE, reports)
}

#[test]
fn a_button_goes_down_and_up_once() {
    for (theirs, ours) in [
        (Button::South, PadButton::South),
        (Button::DPadLeft, PadButton::Left),
        (Button::LeftTrigger, PadButton::LeftBumper),
        (Button::RightThumb, PadButton::RightStick),
        (Button::Mode, PadButton::Home),
    ] {
        let reports = [
            press(theirs),
            EventType::ButtonChanged(theirs, 1.0, code()),
            EventType::ButtonReleased(theirs, code()),
            EventType::ButtonChanged(theirs, 0.0, code()),
        ];
        assert_eq!(translated(&reports), [PadDown(PAD, ours), PadUp(PAD, ours)]);
    }
}

#[test]
fn sticks_have_y_down_and_no_dead_zone_and_triggers_start_at_zero() {
    let pull = |button, value| EventType::ButtonChanged(button, value, code());
    for (report, axis, value) in [
        (lean(Axis::LeftStickX, 0.01), PadAxis::LeftX, 0.01),
        (lean(Axis::LeftStickY, 1.0), PadAxis::LeftY, -1.0),
        (lean(Axis::RightStickX, -1.0), PadAxis::RightX, -1.0),
        (lean(Axis::RightStickY, -0.5), PadAxis::RightY, 0.5),
        (pull(Button::LeftTrigger2, 0.25), PadAxis::LeftTrigger, 0.25),
        (pull(Button::RightTrigger2, 1.0), PadAxis::RightTrigger, 1.0),
        (lean(Axis::LeftZ, -0.5), PadAxis::LeftTrigger, 0.25),
        (lean(Axis::RightZ, 1.0), PadAxis::RightTrigger, 1.0),
    ] {
        assert_eq!(translated(&[report, report]), [PadMove(PAD, axis, value)]);
    }
}

#[test]
fn what_means_nothing_is_dropped() {
    let reports = [
        Connected,
        press(Button::Unknown),
        press(Button::LeftTrigger2),
        lean(Axis::Unknown, 1.0),
        lean(Axis::LeftStickX, f32::NAN),
        lean(Axis::DPadX, f32::NAN),
    ];
    assert_eq!(translated(&reports), []);
    let strays = [press(Button::South), Disconnected];
    assert_eq!(send(&mut one_player(), DEVICE + 1, &strays), []);
}

#[test]
fn a_d_pad_of_two_axes_gives_buttons_even_when_it_skips_the_middle() {
    use PadButton::{Left, Right, Up};
    let (x, y) = (|v| lean(Axis::DPadX, v), |v| lean(Axis::DPadY, v));
    assert_eq!(
        translated(&[x(-1.0), x(-0.9), y(1.0), x(1.0), x(0.1), y(0.0)]),
        [
            PadDown(PAD, Left),
            PadDown(PAD, Up),
            PadUp(PAD, Left),
            PadDown(PAD, Right),
            PadUp(PAD, Right),
            PadUp(PAD, Up),
        ]
    );
}

#[test]
fn a_pad_gets_its_number_back_or_else_the_lowest_free_one() {
    let mut players = Players::default();
    for (device, report, event) in [
        (10, Connected, PadConnected(PadId(0))),
        (11, Connected, PadConnected(PadId(1))),
        (10, Disconnected, PadDisconnected(PadId(0))),
        (11, Disconnected, PadDisconnected(PadId(1))),
        (11, Connected, PadConnected(PadId(1))),
        (12, Connected, PadConnected(PadId(0))),
        (10, Connected, PadConnected(PadId(2))),
        (10, press(Button::East), PadDown(PadId(2), PadButton::East)),
    ] {
        assert_eq!(send(&mut players, device, &[report]), [event]);
    }
    let crowd = (100..400).flat_map(|device| send(&mut players, device, &[Connected]));
    assert_eq!(crowd.count(), 256 - 3);
}

#[test]
fn an_unplug_leaves_nothing_held_and_the_pad_returns_at_rest() {
    let (mut players, mut input) = (one_player(), Input::new());
    let grip = [
        press(Button::South),
        lean(Axis::DPadY, -1.0),
        lean(Axis::LeftStickX, 1.0),
    ];
    let bindings = [
        PadButton::South.into(),
        PadButton::Down.into(),
        PadAxis::LeftX.positive(),
    ];
    for (reports, held) in [
        (&grip[..], true),
        (&[Disconnected], false),
        (&[Connected], false),
        (&grip, true),
    ] {
        for event in send(&mut players, DEVICE, reports) {
            input.push(event);
        }
        input.begin_tick();
        assert_eq!(bindings.map(|binding| input.held(binding)), [held; 3]);
    }
}

#[test]
fn without_focus_only_plugging_counts_and_sticks_resume_with_it() {
    for regain in [Event::FocusGained, Event::KeyDown(Key::A)] {
        let (mut players, mut events) = (one_player(), Vec::new());
        players.follow_focus(Event::FocusLost, &mut |event| events.push(event));
        let reports = [press(Button::South), lean(Axis::LeftStickX, 1.0)];
        assert_eq!(send(&mut players, DEVICE, &reports), []);
        assert_eq!(
            send(&mut players, 0, &[Connected]),
            [PadConnected(PadId(1))]
        );

        for _ in 0..2 {
            players.follow_focus(regain.clone(), &mut |event| events.push(event));
        }
        assert_eq!(events, [PadMove(PAD, PadAxis::LeftX, 1.0)]);
    }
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
    let (mut pads, mut pushed) = (Gamepads::default(), 0);
    pads.players.translate(DEVICE, Connected, &mut |_| {});
    let allocations = allocation_counter::measure(|| {
        for value in [1.0, -1.0] {
            for axis in [Axis::LeftStickY, Axis::DPadX] {
                pads.players
                    .translate(DEVICE, lean(axis, value), &mut |_| pushed += 1);
            }
            pads.before_frame(|_| {});
        }
    });
    assert_eq!((allocations.count_total, pushed), (0, 5));
}
