//! A stick and buttons on the screen.

use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, Place};
use stage_input::TouchPhase::{Cancelled, Ended, Moved, Started};
use stage_input::{Event, Key, MouseButton};
use stage_ui::{
    Anchor, TouchGroup, TouchStick, Ui, UiError, UiEvent, button, label, modal, row,
    touch_axis_button, touch_button, touch_controls, touch_stick,
};

use crate::rig::{Rig, SCREEN};

/// That of the default theme.
const RADIUS: f32 = 56.0;

fn hud(group: TouchGroup, stick: TouchStick) -> Rig {
    let buttons = [
        touch_button("jump", "Jump").id("jump"),
        touch_button("fire", "Fire").id("fire"),
        touch_axis_button("zoom", -0.5, "Out").id("out"),
    ];
    let controls = [
        (touch_stick(stick).id("stick").size(200.0, 200.0)).anchor(Anchor::BOTTOM_LEFT),
        row(buttons).anchor(Anchor::BOTTOM_RIGHT),
        button("map", "Map").anchor(Anchor::TOP_RIGHT),
    ];
    Rig::hud(touch_controls(group, controls).id("controls"))
}

fn with_stick(stick: TouchStick) -> Rig {
    hud(TouchGroup::always_shown(), stick)
}

fn usual() -> Rig {
    with_stick(TouchStick::axes("x", "y").dead_zone(0.5))
}

fn middle(rig: &Rig, id: &'static str) -> Vec2 {
    rig.rect(id).center()
}

/// The initials of those among pressed, held and released that are true.
fn state(rig: &Rig, action: &str) -> String {
    let input = &rig.ctx.input;
    let edges = [
        input.pressed(action),
        input.held(action),
        input.released(action),
    ];
    (edges.into_iter().zip("phr".chars()))
        .filter_map(|(is_so, letter)| is_so.then_some(letter))
        .collect()
}

fn tilt(rig: &Rig) -> Vec2 {
    rig.ctx.input.vector("x", "y")
}

#[test]
fn a_button_holds_its_action_in_the_ticks_of_the_finger_and_hides_that() {
    let mut rig = usual();
    let on = middle(&rig, "jump");
    // The second is beside the button, within its reach.
    for at in [on, on - vec2(42.0, 0.0)] {
        for (phase, expected) in [(Started, "ph"), (Moved, "h"), (Ended, "r"), (Moved, "")] {
            assert_eq!(rig.touch(3, phase, at), []);
            assert_eq!(state(&rig, "jump"), expected);
            assert_eq!((rig.ctx.input.touches(), rig.focus()), (&[][..], None));
        }
    }
}

#[test]
fn no_quick_tap_is_lost_and_a_cancelled_one_does_nothing() {
    let mut rig = usual();
    let on = middle(&rig, "jump");
    for pos in [on, on - vec2(42.0, 0.0)] {
        for (phases, expected) in [
            (&[Started, Ended][..], "pr"),
            (&[Started, Cancelled], ""),
            (&[Started], "ph"),
            (&[Ended, Started], "phr"),
            (&[Cancelled], "r"),
        ] {
            rig.tick(
                phases
                    .iter()
                    .map(|&phase| Event::Touch { id: 0, phase, pos }),
            );
            assert_eq!(state(&rig, "jump"), expected, "after {phases:?} at {pos}");
        }
    }
}

#[test]
fn several_fingers_work_at_once_and_one_elsewhere_is_the_games() {
    let mut rig = usual();
    rig.touch(0, Started, middle(&rig, "stick") + Vec2::X * RADIUS);
    rig.touch(1, Started, middle(&rig, "jump"));
    rig.touch(2, Started, middle(&rig, "out"));
    rig.touch(3, Started, vec2(320.0, 60.0));
    rig.touch(3, Moved, middle(&rig, "fire"));
    assert_eq!([state(&rig, "jump"), state(&rig, "fire")], ["h", ""]);
    assert_eq!((tilt(&rig), rig.ctx.input.axis("zoom")), (Vec2::X, -0.5));
    assert!(rig.ctx.input.touches().iter().map(|it| it.id).eq([3]));
}

#[test]
fn a_finger_slides_between_buttons_but_stays_with_a_stick() {
    let mut rig = usual();
    rig.touch(0, Started, middle(&rig, "jump"));
    rig.touch(0, Moved, middle(&rig, "fire"));
    assert_eq!([state(&rig, "jump"), state(&rig, "fire")], ["r", "ph"]);
    rig.touch(0, Moved, middle(&rig, "stick") + Vec2::X * RADIUS);
    assert_eq!(
        (state(&rig, "fire").as_str(), tilt(&rig)),
        ("r", Vec2::ZERO)
    );

    rig.touch(1, Started, middle(&rig, "stick"));
    rig.touch(1, Moved, middle(&rig, "jump"));
    assert!(state(&rig, "jump").is_empty() && tilt(&rig).x > 0.9);
}

#[test]
fn a_stick_rises_from_its_dead_zone_and_its_knob_follows() {
    let mut rig = usual();
    let center = middle(&rig, "stick");
    let knob = |rig: &Rig| rig.part("stick_knob").unwrap().rect().center() - center;
    let layouts = rig.ctx.ui.stats().layouts;
    rig.touch(0, Started, center);
    for (share, expected) in [(0.5, 0.0), (0.75, 0.5), (1.0, 1.0), (3.0, 1.0)] {
        rig.touch(0, Moved, center - Vec2::Y * RADIUS * share);
        assert_eq!(tilt(&rig), Vec2::NEG_Y * expected);
        assert_eq!(knob(&rig), Vec2::NEG_Y * RADIUS * f32::min(share, 1.0));
    }
    rig.touch(0, Ended, center + Vec2::ONE * 99.0);
    assert_eq!((tilt(&rig), knob(&rig)), (Vec2::ZERO, Vec2::ZERO));
    assert_eq!(rig.ctx.ui.stats().layouts, layouts);
}

#[test]
fn a_floating_stick_is_centred_where_the_finger_lands() {
    let mut rig = with_stick(TouchStick::axes("x", "y").floating());
    let base = |rig: &Rig| rig.part("stick_base").unwrap().rect().center();
    let (rest, start) = (base(&rig), base(&rig) + vec2(-80.0, 70.0));
    rig.touch(0, Started, start);
    assert_eq!((tilt(&rig), base(&rig)), (Vec2::ZERO, start));
    rig.touch(0, Moved, start + Vec2::X * RADIUS);
    assert_eq!(tilt(&rig), Vec2::X);
    rig.touch(0, Ended, start);
    assert_eq!(base(&rig), rest);
}

#[test]
fn a_stick_holds_actions_in_eight_directions_with_no_flicker_between_them() {
    let mut rig = with_stick(TouchStick::actions("left", "right", "up", "down"));
    let center = middle(&rig, "stick");
    rig.touch(0, Started, center);
    for (to, expected) in [
        (vec2(50.0, -21.0), ["", "ph", "", ""]),
        (vec2(50.0, -30.0), ["", "h", "ph", ""]),
        (vec2(50.0, -21.0), ["", "h", "h", ""]),
        (vec2(-40.0, 40.0), ["ph", "r", "r", "ph"]),
        (vec2(-3.0, 3.0), ["r", "", "", "r"]),
    ] {
        rig.touch(0, Moved, center + to);
        assert_eq!(
            ["left", "right", "up", "down"].map(|it| state(&rig, it)),
            expected
        );
    }
}

#[test]
fn the_mouse_works_them_too() {
    let mut rig = usual();
    rig.press(middle(&rig, "jump"));
    assert!(state(&rig, "jump") == "ph" && !rig.ctx.input.held(MouseButton::Left));
    rig.release();
    assert_eq!(state(&rig, "jump"), "r");
    rig.press(middle(&rig, "stick"));
    rig.point(middle(&rig, "stick") + Vec2::X * 300.0);
    assert_eq!(tilt(&rig), Vec2::X);
    rig.tick([Event::FocusLost]);
    assert_eq!(tilt(&rig), Vec2::ZERO);
}

#[test]
fn no_node_under_a_control_is_clicked() {
    let mut rig = usual();
    let ground = rig.ctx.stage.root_add(Place::solid(SCREEN, Color::BLACK));
    let clicks = [middle(&rig, "jump"), vec2(320.0, 60.0)].map(|at| {
        rig.touch(0, Started, at);
        rig.touch(0, Ended, at);
        rig.ctx.stage.clicked(ground)
    });
    assert_eq!(clicks, [false, true]);
}

#[test]
fn a_control_that_goes_away_lets_go() {
    type Change = fn(&mut Rig) -> Result<(), stage_ui::UiError>;
    let changes: [Change; 5] = [
        |rig| rig.ui.remove(&mut rig.ctx, "jump"),
        |rig| rig.ui.remove(&mut rig.ctx, "controls"),
        |rig| rig.ui.set_enabled(&mut rig.ctx, "controls", false),
        |rig| rig.ui.set_visible(&mut rig.ctx, "controls", false),
        |rig| (rig.ui.show(&mut rig.ctx, modal("wait", label("Wait")))).map(drop),
    ];
    for change in changes {
        let mut rig = usual();
        rig.touch(0, Started, middle(&rig, "jump"));
        change(&mut rig).unwrap();
        rig.wait(2);
        assert!(!rig.ctx.input.held("jump"));
    }
}

#[test]
fn a_finger_that_lifted_while_its_scene_was_covered_holds_nothing() {
    let mut rig = usual();
    let on = middle(&rig, "jump");
    for pos in [on, on - vec2(42.0, 0.0)] {
        rig.touch(0, Started, pos);
        rig.ctx.input.push(Event::Touch {
            id: 0,
            phase: Ended,
            pos,
        });
        (0..3).for_each(|_| rig.ctx.input.begin_tick());
        rig.wait(1);
        assert_eq!(state(&rig, "jump"), "");
    }
}

#[test]
fn they_can_wait_for_a_touch_which_works_them_at_once() {
    let mut rig = hud(TouchGroup::shown_on_touch(), TouchStick::axes("x", "y"));
    let at = middle(&rig, "jump");
    rig.ui.set_visible(&mut rig.ctx, "controls", false).unwrap();
    rig.ui.set_visible(&mut rig.ctx, "controls", true).unwrap();
    rig.press(at);
    assert!(!rig.get("jump").is_visible() && state(&rig, "jump").is_empty());
    assert!(rig.ctx.input.pressed(MouseButton::Left));

    rig.touch(0, Started, at);
    rig.key(Key::A);
    assert!(rig.get("jump").is_visible() && state(&rig, "jump") == "h");
    rig.touch(0, Ended, at);
    rig.wait(1);
    assert!(!rig.get("jump").is_visible());
}

#[test]
fn a_right_to_left_language_moves_none_of_them() {
    let mut rig = usual();
    let places = |rig: &Rig| ["stick", "jump", "fire"].map(|id| rig.rect(id));
    let before = places(&rig);
    rig.ctx.ui.set_right_to_left(Some(true));
    rig.touch(0, Started, before[0].center() + Vec2::X * RADIUS);
    assert_eq!((places(&rig), tilt(&rig)), (before, Vec2::X));
}

#[test]
fn bad_numbers_and_a_control_outside_a_group_are_refused() {
    let mut rig = usual();
    let stray = rig.ui.show(&mut rig.ctx, touch_button("jump", ""));
    assert_eq!(stray, Err(UiError::OutsideTouchControls));
    let group = |child| touch_controls(TouchGroup::always_shown(), [child]);
    for bad in [
        touch_controls(TouchGroup::always_shown().reach(-1.0), []),
        group(touch_stick(TouchStick::axes("x", "y").dead_zone(1.0))),
        group(touch_stick(TouchStick::axes("x", "y").dead_zone(f32::NAN))),
        group(touch_axis_button("x", f32::NAN, "")),
    ] {
        let added = rig.ui.show(&mut rig.ctx, bad);
        assert!(matches!(added, Err(UiError::BadNumber { .. })));
    }
}

#[test]
fn a_finger_on_another_interfaces_button_is_left_to_that() {
    let mut rig = hud(
        TouchGroup::always_shown().reach(1_000.0),
        TouchStick::axes("x", "y"),
    );
    let mut other = Ui::hud(&mut rig.ctx, button("bag", "Bag")).unwrap();
    let events = [Started, Ended].map(|phase| {
        rig.touch(0, phase, SCREEN / 2.0);
        assert_eq!((state(&rig, "jump").as_str(), tilt(&rig)), ("", Vec2::ZERO));
        other.update(&mut rig.ctx).unwrap()
    });
    assert!(events[1].contains(&UiEvent::Pressed("bag")));
}
