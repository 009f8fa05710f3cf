//! Players' bindings and recordings hold these forms, so the samples never change.

use std::fmt::Debug;

use serde_json::{Value, from_str, from_value};
use stage_input::{
    Actions, Axis, Binding, Composition, DroppedFile, Event, Key, MouseButton, PadAxis, PadButton,
    PadId, TouchPhase, vec2,
};

#[test]
fn stored_actions_still_open() {
    let mut wanted = Actions::new();
    wanted
        .bind("fire", Key::Space)
        .bind("fire", MouseButton::Left)
        .bind("fire", PadButton::South)
        .bind("fire", Binding::from(PadButton::West).on_pad(PadId(1)))
        .rebind("unbound", [Key::A; 0])
        .rebind("zoom", [Binding::WheelUp, Binding::WheelDown])
        .bind("zoom", PadAxis::RightTrigger.positive())
        .bind("zoom", PadAxis::RightY.negative().on_pad(PadId(2)))
        .set_axis(
            "turn",
            Axis::new().pair(Key::Left, Key::Right).dead_zone(0.25),
        );
    let stored: Actions = from_str(include_str!("../samples/actions.json")).unwrap();
    assert_eq!(stored, wanted);
}

#[test]
fn stored_events_still_open() {
    let (pad, id, pos) = (PadId(1), 7, vec2(3.0, 4.0));
    let touch = |phase| Event::Touch { id, phase, pos };
    let stored: Vec<Event> = from_str(include_str!("../samples/events.json")).unwrap();
    assert_eq!(
        stored,
        [
            Event::KeyDown(Key::A),
            Event::KeyRepeat(Key::A),
            Event::KeyUp(Key::A),
            Event::Text('é'),
            Event::MouseMove(vec2(1.5, 2.0)),
            Event::MouseDown(MouseButton::Right),
            Event::MouseUp(MouseButton::Right),
            Event::MouseLeave,
            Event::Wheel(vec2(0.0, -1.0)),
            touch(TouchPhase::Started),
            touch(TouchPhase::Moved),
            touch(TouchPhase::Ended),
            touch(TouchPhase::Cancelled),
            Event::PadConnected(pad),
            Event::PadDown(pad, PadButton::Start),
            Event::PadUp(pad, PadButton::Start),
            Event::PadMove(pad, PadAxis::LeftY, -0.5),
            Event::PadDisconnected(pad),
            Event::Resized(vec2(640.0, 360.0)),
            Event::FocusLost,
            Event::FocusGained,
            Event::CloseRequested,
        ]
    );
}

#[test]
fn stored_events_of_the_window_and_keys_by_place_still_open() {
    let mut stored: Value = from_str(include_str!("../samples/window.json")).unwrap();
    let mut file = DroppedFile::new("a.bin", Ok(vec![0, 255]));
    file.path = Some("/a.bin".into());
    assert_eq!(
        from_value::<Vec<Event>>(stored["events"].take()).unwrap(),
        [
            Event::PhysicalKeyDown {
                physical: Key::W,
                logical: Some(Key::Z),
                key: None
            },
            Event::PhysicalKeyUp(Key::W),
            Event::MouseDown(MouseButton::Back),
            Event::MouseUp(MouseButton::Forward),
            Event::RawMotion(vec2(1.5, -2.0)),
            Event::Composition(Composition::new("にほ", 3)),
            Event::Paste("a\nb".into()),
            Event::FileDropped(file.into()),
            Event::FileDropped(DroppedFile::new("art", Err("it is a folder".into())).into()),
            Event::ScaleChanged(1.75),
            Event::FullscreenChanged(true),
        ]
    );
    assert_eq!(
        from_value::<Vec<Binding>>(stored["bindings"].take()).unwrap(),
        [Key::W.into(), Key::W.physical(), Key::Z.logical()]
    );
}

#[test]
fn every_stored_name_still_means_the_same_key_button_or_axis() {
    fn check<T: Debug>(names: Value, read: fn(Value) -> serde_json::Result<Vec<T>>) -> usize {
        let values = read(names.clone()).unwrap();
        let spelled = values.iter().map(|value| format!("{value:?}"));
        assert_eq!(Value::from_iter(spelled), names);
        values.len()
    }
    let [keys, mouse, buttons, axes] = from_str(include_str!("../samples/names.json")).unwrap();
    let counts = [
        check::<Key>(keys, from_value),
        check::<MouseButton>(mouse, from_value),
        check::<PadButton>(buttons, from_value),
        check::<PadAxis>(axes, from_value),
    ];
    assert_eq!(counts, [121, 3, 15, 6]);
}
