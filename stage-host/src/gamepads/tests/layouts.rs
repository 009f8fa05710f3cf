//! Layouts, on a made-up device whose axes have the codes 0 to 63, and its buttons 100 to 199.

use stage_input::PadAxis::{LeftTrigger, LeftX, LeftY, RightTrigger, RightX};
use stage_input::PadButton::{Down, Left, Right, South, Up, West};

use crate::gamepads::controls::Change::{self, Axis, Button};
use crate::gamepads::controls::{Controls, Rule, Target, position};
use crate::gamepads::layout::{self, Inputs};

const HAT_X: u8 = 70;
const HAT_Y: u8 = 71;

fn rules(line: &str) -> Vec<Rule<u8>> {
    let inputs = Inputs {
        buttons: &Vec::from_iter(100..200),
        axes: &Vec::from_iter(0..64),
        hat: [HAT_X, HAT_Y],
        hat_buttons: [196, 197, 198, 199],
    };
    layout::parse(line, &inputs)
}

fn play<C: Copy + Eq>(rules: Vec<Rule<C>>, moves: &[(C, f32)]) -> Vec<Change> {
    let (mut controls, mut changes) = (Controls::new(rules), Vec::new());
    for &(code, position) in moves {
        controls.set(code, position, |change| changes.push(change));
    }
    changes
}

#[track_caller]
fn check(fields: &str, moves: &[(u8, f32)], wanted: &[Change]) {
    assert_eq!(play(rules(&format!("0,Pad,{fields}")), moves), wanted);
}

#[test]
fn a_d_pad_on_half_axes_or_a_hat_has_four_sides_even_when_it_skips_the_middle() {
    for (fields, x, y) in [
        ("dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1", 0, 1),
        (
            "dpdown:h0.4,dpleft:h0.8,dpright:h0.2,dpup:h0.1",
            HAT_X,
            HAT_Y,
        ),
    ] {
        let tap = |side| [Button(side, true), Button(side, false)];
        let moves = [(y, -1.0), (y, 1.0), (y, 0.0), (x, 1.0), (x, -1.0), (x, 0.0)];
        check(fields, &moves, &[Up, Down, Right, Left].map(tap).concat());
    }
}

#[test]
fn an_inverted_axis_runs_the_other_way() {
    let wanted = [Axis(LeftX, 0.5), Axis(LeftY, -0.5)];
    check("leftx:a0,lefty:a1~", &[(0, 0.5), (1, 0.5)], &wanted);
    let wanted = [Axis(LeftTrigger, 1.0), Axis(LeftTrigger, 0.0)];
    check("lefttrigger:a2~", &[(2, 1.0), (2, -1.0), (2, 1.0)], &wanted);
}

#[test]
fn two_triggers_can_share_an_axis() {
    let [left, right] = [LeftTrigger, RightTrigger];
    check(
        "lefttrigger:+a2,righttrigger:-a2",
        &[(2, 0.0), (2, 0.5), (2, -1.0)],
        &[Axis(left, 0.5), Axis(left, 0.0), Axis(right, 1.0)],
    );
}

#[test]
fn each_half_of_a_stick_can_have_its_own_input() {
    let wanted = [-1.0, 0.0, 1.0].map(|value| Axis(RightX, value));
    let moves = [(102, 1.0), (101, 1.0), (102, 0.0)];
    check("+rightx:b1,-rightx:b2", &moves, &wanted);
    check(
        "+rightx:h0.2,-rightx:h0.8",
        &[(HAT_X, -1.0), (HAT_X, 1.0)],
        &wanted,
    );
    check(
        "+rightx:+a4,-rightx:-a3",
        &[(3, -1.0), (3, 1.0), (4, 1.0)],
        &wanted,
    );
}

#[test]
fn an_axis_that_trembles_presses_its_button_once() {
    let moves = [0.7, 0.8, 0.7, 0.8, 0.6].map(|position| (0, position));
    check(
        "a:+a0",
        &moves,
        &[Button(South, true), Button(South, false)],
    );
}

#[test]
fn a_hat_may_come_as_buttons_that_the_line_has_no_other_use_for() {
    let moves = [(196, 1.0), (198, 1.0)];
    let wanted = [Button(Up, true), Button(West, true)];
    check("dpup:h0.1,dpdown:h0.4,x:b98", &moves, &wanted);
}

#[test]
fn a_bad_field_spoils_no_other() {
    let fields = "b:,x,:,y:b999,leftx:é,lefty:a~,é:b1,start:h0.3,back:-,crc:12ab,a:b0";
    assert_eq!(rules(&format!("0,Pad,{fields}")).len(), 1);
    check(fields, &[(100, 1.0)], &[Button(South, true)]);
}

#[test]
fn the_last_line_for_the_device_and_the_platform_wins() {
    let guid = "AB".repeat(16);
    let lines = format!("{guid},Old,\r\n{guid},New,\r\n{guid},Other,platform:Windows,\nab,Short,");
    let name = |platform| {
        layout::find(&lines, [0xab; 16], platform)?
            .split(',')
            .nth(1)
    };
    assert_eq!(
        [name("Linux"), name("Windows")],
        [Some("New"), Some("Other")]
    );
    assert_eq!(layout::find(&lines, [0; 16], "Linux"), None);
}

/// Moves what each field names to its far end, and expects that field's target there too.
#[test]
fn every_field_of_every_known_layout_works() {
    let files = [
        include_str!("../../../layouts/linux.txt"),
        include_str!("../../../layouts/macos.txt"),
        include_str!("../../../layouts/windows.txt"),
    ];
    let mut checked = 0;
    for line in files.into_iter().flat_map(str::lines) {
        let mut controls = Controls::new(rules(line));
        for (name, from) in line.split(',').skip(2).filter_map(|f| f.split_once(':')) {
            let wanted = match layout::target(name) {
                Some(Target::Button(button)) => Button(button, true),
                Some(Target::Axis(axis, [_, end])) => Axis(axis, end),
                None => continue,
            };
            let number = from
                .trim_matches(|c: char| !c.is_ascii_digit())
                .parse::<u8>();
            let (code, end) = match (from, number) {
                ("h0.1", _) => (HAT_Y, -1.0),
                ("h0.2", _) => (HAT_X, 1.0),
                ("h0.4", _) => (HAT_Y, 1.0),
                ("h0.8", _) => (HAT_X, -1.0),
                (_, Ok(number @ ..100)) if from.starts_with('b') => (100 + number, 1.0),
                (_, Ok(number @ ..64)) if from.contains(['-', '~']) => (number, -1.0),
                (_, Ok(number @ ..64)) => (number, 1.0),
                _ => continue,
            };
            let mut changes = Vec::new();
            controls.set(code, end, |change| changes.push(change));
            controls.set(code, 0.0, |_| {});
            assert!(changes.contains(&wanted), "{name}:{from} in {line}");
            checked += 1;
        }
    }
    assert!(checked > 30_000, "{checked}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_line_the_z_axes_are_triggers_only_beside_a_right_stick() {
    use gilrs_core::native_ev_codes::{
        AXIS_DPADY, AXIS_LEFTZ, AXIS_LSTICKY, AXIS_RSTICKY, BTN_LT2,
    };
    let pull = [(AXIS_LEFTZ, -0.5), (BTN_LT2, 1.0)];
    let with = |axes| play(layout::of_driver(&[BTN_LT2], axes), &pull);
    assert_eq!(with(&[AXIS_LEFTZ, AXIS_RSTICKY]), [Axis(LeftTrigger, 0.25)]);
    assert_eq!(with(&[AXIS_LEFTZ]), [Axis(LeftTrigger, 1.0)]);

    let rules = layout::of_driver(&[], &[AXIS_LSTICKY, AXIS_DPADY]);
    let up = [(AXIS_LSTICKY, -1.0), (AXIS_DPADY, -1.0)];
    assert_eq!(play(rules, &up), [Axis(LeftY, -1.0), Button(Up, true)]);
}

#[test]
fn any_range_has_exact_ends_and_an_exact_middle() {
    for (min, max, middles) in [
        (0, 255, &[127, 128][..]),
        (-1, 1, &[0]),
        (0, 1, &[]),
        (i32::MIN, i32::MAX, &[-1, 0]),
    ] {
        let ends = [i32::MIN, min, max, i32::MAX].map(|reading| position(reading, min, max));
        assert_eq!(ends, [-1.0, -1.0, 1.0, 1.0].map(Some));
        assert!((middles.iter()).all(|&reading| position(reading, min, max) == Some(0.0)));
    }
    assert_eq!(position(25, 0, 100), Some(-0.5));
    assert_eq!([position(3, 3, 3), position(3, 5, 1)], [None; 2]);
}
