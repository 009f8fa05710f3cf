use stage_input::Event::{self, *};
use stage_input::TouchPhase::{self, *};
use stage_input::{Input, MouseButton, PadAxis, PadId, Vec2, vec2};

use crate::tick;

fn finger(id: u64, phase: TouchPhase, x: f32) -> Event {
    Touch {
        id,
        phase,
        pos: vec2(x, 0.0),
    }
}

#[test]
fn the_mouse_has_no_position_outside_and_does_not_jump_on_return() {
    let mut input = Input::new();
    assert_eq!(input.mouse_pos(), None);
    tick(&mut input, &[MouseMove(vec2(10.0, 10.0))]);
    assert_eq!(input.mouse_motion(), Vec2::ZERO);
    tick(
        &mut input,
        &[MouseMove(vec2(13.0, 9.0)), MouseMove(Vec2::NAN), MouseLeave],
    );
    assert_eq!(
        (input.mouse_pos(), input.mouse_motion()),
        (None, vec2(3.0, -1.0))
    );
    tick(&mut input, &[MouseMove(vec2(500.0, 0.0))]);
    assert_eq!(
        (input.mouse_pos(), input.mouse_motion()),
        (Some(vec2(500.0, 0.0)), Vec2::ZERO)
    );
}

#[test]
fn a_flood_of_movement_is_merged_and_a_click_keeps_its_place() {
    let mut input = Input::new();
    tick(&mut input, &[finger(1, Started, 0.0)]);
    let movement = |x, notches| {
        let stick = PadMove(PadId(0), PadAxis::LeftX, x / 1e6);
        [
            MouseMove(vec2(x, 0.0)),
            finger(1, Moved, x),
            stick,
            Wheel(vec2(0.0, notches)),
        ]
    };
    for step in 1..=100_000 {
        movement(step as f32, 1.0)
            .into_iter()
            .for_each(|event| input.push(event));
        if step == 40_000 {
            input.push(MouseDown(MouseButton::Left));
        }
    }
    input.begin_tick();
    let expected = [
        &movement(4e4, 4e4)[..],
        &[MouseDown(MouseButton::Left)],
        &movement(1e5, 6e4),
    ];
    assert_eq!(input.events(), expected.concat());
    assert_eq!(input.wheel(), vec2(0.0, 1e5));
}

#[test]
fn a_finger_is_listed_from_its_start_to_the_tick_of_its_end() {
    let mut input = Input::new();
    let seen = |input: &Input| -> Vec<_> {
        input
            .touches()
            .iter()
            .map(|t| (t.id, t.start.x, t.pos.x, t.pressed, t.released))
            .collect()
    };
    tick(
        &mut input,
        &[
            finger(7, Started, 1.0),
            finger(9, Moved, 5.0),
            finger(9, Ended, 5.0),
        ],
    );
    assert_eq!(seen(&input), [(7, 1.0, 1.0, true, false)]);
    tick(
        &mut input,
        &[
            finger(7, Moved, 2.0),
            finger(7, Ended, f32::NAN),
            finger(7, Started, 3.0),
        ],
    );
    assert_eq!(
        seen(&input),
        [(7, 1.0, 2.0, false, true), (7, 3.0, 3.0, true, false)]
    );
    tick(&mut input, &[FocusLost]);
    assert_eq!(input.events(), [FocusLost, finger(7, Cancelled, 3.0)]);
    assert!(input.touches()[0].cancelled);
    input.begin_tick();
    assert_eq!(seen(&input), []);
}

#[test]
fn mapping_moves_positions_and_nothing_else() {
    let double = |event: Event| event.map_pos(|pos| pos * 2.0);
    assert_eq!(double(finger(1, Ended, 4.0)).pos(), Some(vec2(8.0, 0.0)));
    for event in [Wheel(Vec2::ONE), Resized(Vec2::ONE)] {
        assert_eq!((double(event.clone()), event.pos()), (event, None));
    }
}
