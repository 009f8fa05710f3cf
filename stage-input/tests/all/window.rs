//! What a window sends when a game has asked for it, and consuming one device at a time.

use stage_input::{Axis, Composition, DroppedFile, Event, Input, Key, MouseButton, vec2};

use crate::{state, tick};

#[test]
fn a_grabbed_mouse_moves_and_keeps_its_position() {
    let mut input = Input::new();
    tick(&mut input, &[Event::MouseMove(vec2(5.0, 5.0))]);
    let motions = [vec2(3.0, -1.0), vec2(f32::NAN, 0.0), vec2(900.0, 0.5)];
    tick(&mut input, &motions.map(Event::RawMotion));
    assert_eq!(input.events(), [Event::RawMotion(vec2(903.0, -0.5))]);
    assert_eq!(
        (input.mouse_motion(), input.mouse_pos()),
        (vec2(903.0, -0.5), Some(vec2(5.0, 5.0)))
    );
}

#[test]
fn a_composition_lasts_until_it_is_ended_or_the_focus_goes() {
    for end in [Event::Composition(Composition::default()), Event::FocusLost] {
        let mut input = Input::new();
        tick(
            &mut input,
            &[Event::Composition(Composition::new("にほ", 4))],
        );
        tick(&mut input, &[]);
        assert_eq!(input.composition(), Some(&Composition::new("にほ", 3)));
        assert_eq!(input.text(), "");
        tick(&mut input, &[end]);
        assert_eq!(input.composition(), None);
    }
}

#[test]
fn a_paste_and_a_file_reach_one_tick_within_their_limits() {
    let mut large = DroppedFile::new("large", Ok(Vec::new()));
    large.contents = Ok(vec![0; DroppedFile::MAX_BYTES + 1]);
    let mut input = Input::new();
    let too_long = "x".repeat(Event::MAX_TEXT_BYTES + 1);
    tick(
        &mut input,
        &[
            Event::Paste(too_long),
            Event::Paste("a\nb".into()),
            Event::FileDropped(large.into()),
        ],
    );
    assert_eq!(input.pasted(), Some("a\nb"));
    assert!(input.dropped_files().eq([&DroppedFile::too_large("large")]));
    tick(&mut input, &[]);
    assert_eq!((input.pasted(), input.dropped_files().count()), (None, 0));
}

#[test]
fn consuming_one_device_leaves_the_other() {
    let mut input = Input::new();
    let actions = input.actions_mut();
    actions
        .bind("fire", MouseButton::Back)
        .bind("jump", Key::Space.physical());
    actions
        .bind("either", MouseButton::Back)
        .bind("either", Key::Space);
    actions.set_axis("x", Axis::new().pair(MouseButton::Back, Key::Space));
    let (click, wheel) = (
        Event::MouseDown(MouseButton::Back),
        Event::Wheel(vec2(0.0, 1.0)),
    );
    tick(
        &mut input,
        &[click, wheel, Event::KeyDown(Key::Space), Event::Text(' ')],
    );
    let read = |consume: fn(&mut Input)| {
        let mut input = input.clone();
        consume(&mut input);
        let actions = ["fire", "jump", "either"]
            .map(|name| state(&input, name))
            .join(",");
        (
            actions,
            input.axis("x"),
            input.wheel().y,
            input.text().len(),
        )
    };
    assert_eq!(read(|_| {}), ("ph,ph,ph".into(), 0.0, 1.0, 1));
    assert_eq!(read(Input::consume_pointer), (",ph,ph".into(), 1.0, 0.0, 1));
    assert_eq!(
        read(Input::consume_keyboard),
        ("ph,,ph".into(), -1.0, 1.0, 0)
    );
    assert_eq!(read(Input::consume_all), (",,".into(), 0.0, 0.0, 0));
}
