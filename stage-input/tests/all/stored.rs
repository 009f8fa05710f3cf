use stage_input::{Actions, Axis, Event, Key, PadAxis, PadId, TouchPhase, vec2};

#[test]
fn actions_and_events_survive_being_stored() {
    let mut actions = Actions::new();
    actions.bind("one", Key::Digit1).set_axis(
        "x",
        Axis::new()
            .analog(PadAxis::LeftX)
            .on_pad(PadId(2))
            .dead_zone(0.3),
    );
    let touch = Event::Touch {
        id: 3,
        phase: TouchPhase::Ended,
        pos: vec2(0.1, 2.0),
    };
    let value = (
        actions,
        vec![touch, Event::KeyDown(Key::Up), Event::Text('"')],
    );
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(
        serde_json::from_str::<(Actions, Vec<Event>)>(&text).unwrap(),
        value
    );
}

#[test]
fn stored_actions_may_leave_fields_out_but_not_misspell_them() {
    let actions: Actions = serde_json::from_str(r#"{"axes": {"x": {}}}"#).unwrap();
    assert_eq!(actions.axis("x"), Some(&Axis::new()));
    let error = serde_json::from_str::<Actions>(r#"{"axes": {"x": {"deadzone": 0}}}"#).unwrap_err();
    assert!(error.to_string().contains("deadzone"));
}
