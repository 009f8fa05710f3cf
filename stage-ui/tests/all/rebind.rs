//! The control for rebinding a key.

use stage_core::glam::vec2;
use stage_input::Event::{self, FocusLost, KeyDown, KeyRepeat, KeyUp, PadDown, PadMove};
use stage_input::{
    Actions, Axis, Binding, Key, MouseButton, PadAxis, PadButton, PadId, TouchPhase,
};
use stage_ui::UiEvent::{BindingConflict, RebindCancelled, Rebound};
use stage_ui::{Conflict, Rebind, Ui, button, panel, rebind};

use crate::rig::Rig;

const ID: &str = "control";

fn usual() -> Actions {
    let mut actions = Actions::new();
    actions
        .rebind("jump", [Key::Space, Key::J])
        .bind("jump", PadButton::South)
        .bind("fire", Key::F)
        .bind("fire", PadButton::West)
        .bind("pause", PadButton::Start)
        .bind("menu_grab", Key::G)
        .set_axis(
            "walk",
            Axis::new().pair(Key::A, Key::D).analog(PadAxis::LeftX),
        );
    actions
}

fn screen(settings: Rebind) -> Rig {
    Rig::with(|ctx| {
        *ctx.input.actions_mut() = usual();
        Ui::new(
            ctx,
            panel([rebind(ID, "Jump", settings), button("done", "Done")]),
        )
        .unwrap()
    })
}

fn listening(settings: Rebind) -> Rig {
    let mut rig = screen(settings);
    assert_eq!(rig.key(Key::Enter), []);
    rig
}

fn jump() -> Rebind {
    Rebind::action("jump")
}

fn says(rig: &Rig) -> &str {
    let part = rig.part("rebind_value").or(rig.part("rebind_prompt"));
    part.unwrap().text().unwrap()
}

fn bindings<'a>(rig: &'a Rig, action: &str) -> &'a [Binding] {
    rig.ctx.input.actions().bindings(action)
}

#[test]
fn it_shows_the_binding_of_its_device_and_follows_the_game() {
    assert_eq!(says(&screen(jump())), "Space");
    assert_eq!(says(&screen(jump().slot(1))), "J");
    assert_eq!(says(&screen(jump().slot(2).unbound("None"))), "None");
    assert_eq!(says(&screen(jump().for_pad())), "Pad South");
    assert_eq!(
        says(&screen(jump().names(|it| format!("[{it}]").into()))),
        "[Space]"
    );

    let mut rig = screen(jump().with_pad());
    assert_eq!(says(&rig), "Space / Pad South");
    rig.ctx.input.actions_mut().rebind("jump", [Key::K]);
    rig.wait(1);
    assert_eq!(says(&rig), "K / -");
}

#[test]
fn a_key_replaces_the_keys_and_leaves_the_pad() {
    let mut rig = listening(jump().prompt("Taste?"));
    assert_eq!(says(&rig), "Taste?");
    assert_eq!(rig.key(Key::K), [Rebound(ID, Key::K.physical())]);
    assert_eq!(
        bindings(&rig, "jump"),
        [Key::K.physical(), PadButton::South.into()]
    );
    assert_eq!(says(&rig), "K");
}

#[test]
fn a_key_is_bound_by_its_place_and_shown_by_its_label() {
    let mut rig = listening(jump());
    let (physical, label) = (Key::Q, Some(Key::A));
    let french_a = Event::PhysicalKeyDown {
        physical,
        logical: label,
        key: label,
    };
    let events = rig.tick([french_a, KeyDown(Key::A)]);
    assert_eq!(
        events,
        [
            BindingConflict(ID, "walk".into()),
            Rebound(ID, Key::Q.physical())
        ]
    );
    assert_eq!(says(&rig), "A");
}

#[test]
fn the_press_reaches_neither_the_interface_nor_the_game_until_it_is_released() {
    for key in [Key::Down, Key::Tab, Key::Enter, Key::F, Key::Escape] {
        let mut rig = listening(jump());
        for (index, event) in [KeyDown, KeyRepeat, KeyRepeat, KeyUp]
            .into_iter()
            .enumerate()
        {
            for events in [vec![event(key)], vec![]] {
                assert!(rig.tick(events).is_empty() || index == 0);
                let input = &rig.ctx.input;
                assert!(!input.held(key) && !input.released(key) && !input.held("jump"));
                assert_eq!(
                    (rig.focus(), rig.part("rebind_prompt").is_none()),
                    (Some(ID), true)
                );
            }
        }
    }
    let mut rig = listening(jump());
    rig.tick([KeyDown(Key::K)]);
    rig.tick([KeyUp(Key::K), KeyDown(Key::K)]);
    assert!(rig.ctx.input.held("jump"));
}

#[test]
fn a_click_can_be_bound_and_presses_no_button() {
    let mut rig = listening(jump());
    assert_eq!(rig.click("done"), [Rebound(ID, MouseButton::Left.into())]);
    assert_eq!(
        listening(jump().without_mouse()).click("done"),
        [RebindCancelled(ID)]
    );
}

#[test]
fn a_pad_binds_buttons_and_sticks_for_any_pad_or_for_one() {
    let mut rig = listening(jump().for_pad());
    assert_eq!(
        rig.pad(PadButton::East),
        [Rebound(ID, PadButton::East.into())]
    );
    rig.pad(PadButton::South);
    assert_eq!(rig.tick([PadMove(PadId(0), PadAxis::RightY, -0.3)]), []);
    let events = rig.tick([PadMove(PadId(0), PadAxis::RightY, -0.9)]);
    assert_eq!(events, [Rebound(ID, PadAxis::RightY.negative())]);

    let mut rig = listening(jump().on_pad(PadId(1)));
    assert_eq!(rig.pad(PadButton::North), []);
    let north = Binding::Pad(Some(PadId(1)), PadButton::North);
    assert_eq!(
        rig.tick([PadDown(PadId(1), PadButton::North)]),
        [Rebound(ID, north)]
    );
    assert_eq!(says(&rig), "Pad North");
}

#[test]
fn every_player_has_a_way_to_cancel() {
    let finger = Event::Touch {
        id: 0,
        phase: TouchPhase::Started,
        pos: vec2(1.0, 1.0),
    };
    for (settings, event) in [
        (jump(), KeyDown(Key::Escape)),
        (jump(), PadDown(PadId(0), PadButton::East)),
        (jump(), finger),
        (jump(), FocusLost),
        (
            jump().for_pad().cancel_with("pause"),
            PadDown(PadId(0), PadButton::Start),
        ),
    ] {
        let mut rig = listening(settings);
        assert_eq!(rig.tick([event]), [RebindCancelled(ID)]);
        assert_eq!(rig.ctx.input.actions(), &usual());
    }
    let mut rig = listening(jump().for_pad().timeout(0.49));
    assert_eq!((rig.wait(29), says(&rig)), (vec![], "Press a button"));
    assert_eq!(
        (rig.wait(1), says(&rig)),
        (vec![RebindCancelled(ID)], "Pad South")
    );

    let mut rig = listening(jump());
    rig.ui.set_enabled(&mut rig.ctx, ID, false).unwrap();
    assert_eq!(
        (rig.wait(1), says(&rig)),
        (vec![RebindCancelled(ID)], "Space")
    );
}

#[test]
fn a_binding_of_another_action_is_swapped_refused_or_shared() {
    let (space, f) = (Key::Space.into(), Key::F.physical());
    for (conflict, outcome, of_jump, of_fire) in [
        (Conflict::Swap, Rebound(ID, f), f, space),
        (Conflict::Refuse, RebindCancelled(ID), space, Key::F.into()),
        (Conflict::Share, Rebound(ID, f), f, Key::F.into()),
    ] {
        let mut rig = listening(jump().on_conflict(conflict));
        assert_eq!(
            rig.key(Key::F),
            [BindingConflict(ID, "fire".into()), outcome]
        );
        assert_eq!(bindings(&rig, "jump")[0], of_jump);
        assert_eq!(bindings(&rig, "fire"), [of_fire, PadButton::West.into()]);
    }
}

#[test]
fn conflicts_are_only_with_actions_that_compete() {
    assert_eq!(listening(jump()).key(Key::G).len(), 1);
    assert_eq!(listening(jump().among(["walk"])).key(Key::F).len(), 1);
    assert_eq!(listening(jump().among(["menu_grab"])).key(Key::G).len(), 2);
}

#[test]
fn the_sides_of_an_axis_and_the_slots_of_an_action_change_places() {
    let mut rig = listening(Rebind::axis_negative("walk"));
    rig.key(Key::D);
    let walk = Axis::new()
        .pair(Key::D.physical(), Key::A)
        .analog(PadAxis::LeftX);
    assert_eq!(rig.ctx.input.actions().axis("walk"), Some(&walk));

    let mut rig = listening(jump().slot(1));
    assert_eq!(rig.key(Key::Space), [Rebound(ID, Key::Space.physical())]);
    assert_eq!(
        bindings(&rig, "jump")[..2],
        [Key::J.into(), Key::Space.physical()]
    );
}

#[test]
fn in_a_hud_it_has_the_keys_only_while_it_listens() {
    let mut rig = Rig::hud(rebind(ID, "Jump", jump()));
    rig.click(ID);
    assert_eq!(
        rig.tick([KeyDown(Key::Down)]),
        [Rebound(ID, Key::Down.physical())]
    );
    rig.wait(2);
    assert!(rig.focus().is_none() && !rig.ctx.input.held("jump"));
    rig.tick([KeyUp(Key::Down)]);
    rig.tick([KeyDown(Key::Down)]);
    assert!(rig.ctx.input.pressed("jump"));
}

#[test]
fn a_timeout_that_is_not_positive_is_refused() {
    let mut rig = screen(jump().timeout(f32::INFINITY));
    for seconds in [0.0, -1.0, f32::NAN] {
        let error = rig
            .ui
            .show(&mut rig.ctx, rebind("bad", "", jump().timeout(seconds)));
        assert!(
            error
                .unwrap_err()
                .to_string()
                .starts_with("the timeout for a new binding")
        );
    }
}

#[cfg(feature = "fluent")]
#[test]
fn its_prompt_and_its_names_follow_the_language() {
    use stage_ui::Message;

    let names = |_| Message::new("space").into();
    let mut rig = screen(jump().prompt(Message::new("prompt")).names(names));
    rig.ctx.ui.languages = crate::languages::languages_of(&[
        ("en", "prompt = Press\nspace = Space bar"),
        ("de", "prompt = Drücken\nspace = Leertaste"),
    ]);
    rig.ctx.ui.languages.set_current("de").unwrap();
    rig.wait(1);
    assert_eq!(says(&rig), "Leertaste");
    rig.key(Key::Enter);
    assert_eq!(says(&rig), "Drücken");
}

#[test]
fn the_press_stays_hidden_when_the_control_goes_away() {
    let mut rig = listening(jump());
    rig.tick([KeyDown(Key::K)]);
    rig.ui.remove(&mut rig.ctx, ID).unwrap();
    rig.wait(1);
    assert!(!rig.ctx.input.held("jump"));
}

#[test]
fn a_command_of_menus_starts_from_its_usual_bindings() {
    let mut rig = screen(Rebind::action("menu_confirm"));
    assert_eq!(says(&rig), "Enter");
    rig.key(Key::Enter);
    assert_eq!(
        rig.key(Key::Home)[0],
        BindingConflict(ID, "menu_first".into())
    );
    assert_eq!(
        bindings(&rig, "menu_confirm"),
        [Key::Home.physical(), PadButton::South.into()]
    );
    assert_eq!(bindings(&rig, "menu_first"), [Key::Enter.into()]);
}

#[test]
fn an_empty_slot_takes_a_spare_key_but_not_an_only_one() {
    let mut rig = listening(jump().slot(2));
    assert_eq!(
        rig.key(Key::F),
        [BindingConflict(ID, "fire".into()), RebindCancelled(ID)]
    );
    assert_eq!(rig.ctx.input.actions(), &usual());

    let mut rig = listening(Rebind::action("fire").slot(1));
    assert_eq!(rig.key(Key::J)[1], Rebound(ID, Key::J.physical()));
    assert_eq!(
        bindings(&rig, "jump"),
        [Binding::from(Key::Space), PadButton::South.into()]
    );
}
