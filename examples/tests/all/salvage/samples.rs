//! Players have saves like these, so the samples never change.

use stage::input::{Actions, PadAxis, PadButton, PadId};
use stage::prelude::*;
use stage::save::{Save, Saves};
use stage_examples::salvage::{CAVERNS, MODELS, Mission, Records, Settings};

fn open<T: Save>(text: &str) -> T {
    let mut saves = Saves::from_snapshot([("slot".into(), text.into())].into());
    saves.load("slot").unwrap().unwrap()
}

#[test]
fn settings_of_version_1_still_open_with_their_bindings() {
    let settings: Settings = open(include_str!("../../samples/settings-1.ron"));
    let mut actions = Actions::new();
    actions
        .bind("fire", MouseButton::Left)
        .bind("fire", PadButton::West)
        .bind("thrust", Key::W)
        .bind("thrust", PadAxis::RightTrigger.positive().on_pad(PadId(1)));
    assert_eq!((settings.music, settings.effects), (0.5, 0.25));
    assert!(settings.fullscreen);
    assert_eq!(settings.actions, actions);
}

#[test]
fn records_of_version_1_still_open() {
    let records: Records = open(include_str!("../../samples/records-1.ron"));
    let cavern = &CAVERNS[0];
    let best = |model| records.best(Mission { cavern, model });
    assert_eq!((best(&MODELS[0]), best(&MODELS[1])), (Some(41.5), None));
}
