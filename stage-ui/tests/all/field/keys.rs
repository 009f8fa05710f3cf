//! Shortcuts, the focus, and what the game sees of the keyboard.

use stage_input::{MouseButton, PadButton};
use stage_ui::{Widget, button, check_interfaces, column, modal, text_area, text_field};

use super::*;

fn form() -> Widget<&'static str> {
    column([
        text_field(IT, "old"),
        text_field("second", ""),
        button("ok", "OK"),
    ])
}

#[test]
fn typing_fires_no_action_and_no_command() {
    let mut rig = Rig::new(form());
    let actions = rig.ctx.input.actions_mut();
    actions
        .bind("jump", Key::Space)
        .bind("jump", PadButton::North)
        .bind("menu_down", Key::S);
    let keys = [
        Event::KeyDown(Key::Space),
        Event::Text(' '),
        Event::KeyDown(Key::S),
        Event::Text('s'),
    ];
    assert_eq!(rig.tick_all(keys), [UiEvent::Edited(IT, "old s".into())]);
    let input = &rig.ctx.input;
    assert!(!input.pressed("jump") && !input.held(Key::S) && input.text().is_empty());
    rig.pad(PadButton::North);
    assert!(rig.ctx.input.pressed("jump"));
}

#[test]
fn a_pad_leaves_either_kind_of_field_and_submits_it() {
    let mut rig = Rig::new(column([
        text_area(IT, "a\nb", 2),
        text_field("second", "x"),
        button("ok", "OK"),
    ]));
    assert_eq!(check_interfaces(&mut rig.ctx).unwrap(), []);
    rig.pad(PadButton::Down);
    assert_eq!(
        rig.pad(PadButton::South),
        [UiEvent::Submitted("second", "x".into())]
    );
    rig.pad(PadButton::Down);
    rig.tick([]);
    assert_eq!((rig.focus(), rig.asked().caret), (Some("ok"), None));
}

#[test]
fn keys_and_text_of_one_tick_apply_in_their_order() {
    let mut rig = Rig::new(text_field(IT, ""));
    let events = [
        typed("ac"),
        chord(&[Key::Left]),
        typed("b"),
        chord(&[SHIFT, Key::End]),
        chord(&[CTRL, Key::X]),
        chord(&[Key::Home]),
        chord(&[Key::Enter]),
        typed(">"),
    ];
    let expected = [
        UiEvent::Edited(IT, "ab".into()),
        UiEvent::Submitted(IT, "ab".into()),
        UiEvent::Edited(IT, ">ab".into()),
    ];
    assert_eq!(rig.tick(events.concat()), expected);
    assert_eq!(rig.asked().copy.as_deref(), Some("c"));
}

#[test]
fn text_on_each_side_of_a_move_of_the_focus_goes_to_its_own_field() {
    for way in 0..3 {
        let mut rig = Rig::new(form());
        let click = vec![
            Event::MouseMove(rig.rect("second").center()),
            Event::MouseDown(MouseButton::Left),
        ];
        let moves = [chord(&[Key::Tab]), chord(&[Key::Down]), click];
        rig.tick([typed("er"), moves[way].clone(), typed("new")].concat());
        rig.tick(typed("er"));
        assert_eq!(
            (rig.written(), rig.get("second").text()),
            ("older", Some("newer"))
        );
    }
}

#[test]
fn tab_selects_the_line_that_it_comes_to() {
    let mut rig = Rig::new(form());
    rig.key(Key::Tab);
    rig.keys(&[SHIFT, Key::Tab]);
    assert_eq!((rig.focus(), rig.selected()), (Some(IT), 0..3));
}

#[test]
fn keys_after_a_paste_wait_for_the_clipboard_but_not_for_ever() {
    let mut rig = Rig::new(text_field(IT, ""));
    rig.tick(
        [
            chord(&[SHIFT, Key::Insert]),
            typed("!"),
            chord(&[Key::Enter]),
        ]
        .concat(),
    );
    assert_eq!(rig.wait(3), []);
    let events = rig.tick([Event::Paste("hi".into())]);
    assert_eq!(events.last(), Some(&UiEvent::Submitted(IT, "hi!".into())));

    rig.tick([chord(&[CTRL, Key::V]), typed("?")].concat());
    assert_eq!(rig.wait(40), [UiEvent::Edited(IT, "hi!?".into())]);
}

#[test]
fn shortcuts_go_by_label_with_ctrl_or_command_and_never_with_alt_gr() {
    // On a French keyboard, A is in the place of Q. Its plain key differs from system to system.
    let press = |physical, logical, key| {
        let down = Event::PhysicalKeyDown {
            physical,
            logical: Some(logical),
            key: Some(key),
        };
        vec![
            down,
            Event::KeyDown(key),
            Event::PhysicalKeyUp(physical),
            Event::KeyUp(key),
        ]
    };
    for (held, keys, selects) in [
        (&[CTRL][..], press(Key::Q, Key::A, Key::Q), true),
        (&[Key::RightSuper], press(Key::Q, Key::A, Key::A), true),
        (&[CTRL], press(Key::A, Key::Q, Key::A), false),
        (&[CTRL, Key::RightAlt], chord(&[Key::A]), false),
        (&[], [chord(&[CTRL]), chord(&[Key::A])].concat(), false),
        (
            &[],
            [chord(&[Key::A]), vec![Event::KeyDown(CTRL)]].concat(),
            false,
        ),
        (
            &[CTRL],
            [chord(&[Key::A]), vec![Event::KeyUp(CTRL)]].concat(),
            true,
        ),
    ] {
        let mut rig = Rig::new(text_field(IT, "abc"));
        rig.tick(held.iter().map(|&key| Event::KeyDown(key)));
        rig.tick(keys.clone());
        assert_eq!(rig.selected() == (0..3), selects, "{held:?} and {keys:?}");
    }
}

#[test]
fn a_held_enter_submits_once_but_goes_on_adding_lines() {
    let held = [
        Event::KeyDown(Key::Enter),
        Event::KeyRepeat(Key::Enter),
        Event::KeyUp(Key::Enter),
    ];
    let mut line = Rig::new(text_field(IT, "a"));
    assert_eq!(
        line.tick(held.clone()),
        [UiEvent::Submitted(IT, "a".into())]
    );
    let mut area = Rig::new(text_area(IT, "a", 2));
    area.tick(held);
    assert_eq!(
        area.keys(&[CTRL, Key::Enter]),
        [UiEvent::Submitted(IT, "a\n\n".into())]
    );
}

#[test]
fn escape_leaves_a_field_before_it_closes_a_dialog() {
    let mut rig = Rig::new(modal("dialog", form()));
    assert_eq!(rig.key(Key::Escape), []);
    assert_eq!(rig.tick(typed("x")), []);
    assert!(!rig.get(IT).is_editing() && rig.asked().caret.is_none());
    assert_eq!(rig.tick([chord(&[Key::Space]), typed(" ")].concat()), []);
    assert!(rig.get(IT).is_editing());
    rig.key(Key::Escape);
    assert_eq!(rig.key(Key::Escape), [UiEvent::Closed("dialog")]);
}

#[test]
fn a_chat_box_takes_the_keys_from_the_game_and_gives_them_back() {
    let mut rig = Rig::hud(text_field(IT, ""));
    rig.tick([Event::KeyDown(Key::T), Event::Text('t')]);
    assert!(rig.ctx.input.pressed(Key::T));
    rig.ui.focus(&mut rig.ctx, IT).unwrap();
    assert_eq!(rig.ui.update(&mut rig.ctx).unwrap(), [UiEvent::Focused(IT)]);

    rig.tick(typed("hi"));
    assert_eq!(rig.key(Key::Escape), [UiEvent::Back]);
    assert!(!rig.ctx.input.pressed(Key::Escape));
    rig.tick([Event::KeyDown(Key::W), Event::Text('w')]);
    assert!(rig.ctx.input.pressed(Key::W));
    assert_eq!((rig.written(), rig.focus()), ("hi", None));
}

#[test]
fn a_composition_takes_the_keys_and_stands_in_for_the_selection() {
    let mut rig = Rig::new(text_field(IT, "abc").max_length(3));
    rig.select(1..2);
    let keys = [
        composing("nihon"),
        chord(&[Key::Backspace]),
        chord(&[Key::Enter]),
    ];
    assert_eq!(rig.tick(keys.concat()), []);
    rig.tick(composing(""));
    assert_eq!((rig.written(), rig.selected()), ("abc", 1..2));
    rig.tick(composing("^"));
    rig.tick([composing(""), typed("ê")].concat());
    assert_eq!(rig.written(), "aêc");
}

#[test]
fn a_click_elsewhere_keeps_a_composition_and_turns_the_input_method_off_until_it_has_let_go() {
    let mut rig = Rig::new(form());
    rig.tick(composing("er"));
    assert_eq!(rig.click("second"), [UiEvent::Edited(IT, "older".into())]);
    assert_eq!(rig.asked().caret, None);
    rig.tick(composing(""));
    assert!(
        rig.asked()
            .caret
            .is_some_and(|caret| rig.rect("second").contains(caret.center()))
    );
}

#[test]
fn a_letter_that_is_bound_to_the_next_control_only_types() {
    let mut rig = Rig::new(form());
    let actions = rig.ctx.input.actions_mut();
    actions
        .bind("menu_next", Key::E)
        .bind("menu_next", PadButton::North);
    rig.tick([chord(&[Key::E]), typed("e")].concat());
    assert_eq!((rig.written(), rig.focus()), ("olde", Some(IT)));
    rig.pad(PadButton::North);
    rig.key(Key::Tab);
    assert_eq!(rig.focus(), Some("ok"));
}

#[test]
fn the_key_that_ends_a_field_stays_hidden_until_it_is_up() {
    for key in [Key::Enter, Key::KpEnter, Key::Escape] {
        let mut rig = Rig::hud(text_field(IT, ""));
        rig.ui.focus(&mut rig.ctx, IT).unwrap();
        rig.tick([Event::KeyDown(key)]);
        rig.ui.unfocus(&mut rig.ctx).unwrap();
        for event in [Event::KeyRepeat(key), Event::KeyUp(key)] {
            rig.tick([event]);
            let input = &rig.ctx.input;
            assert!(!input.held(key) && !input.pressed_or_repeated(key) && !input.released(key));
        }
        rig.tick([Event::KeyDown(key)]);
        assert!(rig.ctx.input.pressed(key));
    }
}
