//! Layouts, dead keys and grabs. xdotool takes a number over 9 for a keycode, which names a place.

use stage_core::Rect;
use stage_input::Composition;
use stage_render_miniquad::Event::{self, FocusLost, KeyDown, KeyUp, Text};
use stage_render_miniquad::Key::{self, *};
use stage_render_miniquad::{Input, Request};

use crate::desktop::{Afterwards, run};
use crate::harness::{Remote, in_child, with_remote};
use crate::xlib::Client;

const US_AGAIN: Afterwards = Afterwards("setxkbmap us -option");

fn use_layout(remote: &Remote, layout: &str) {
    run(&format!("setxkbmap -option -layout {layout}"));
    remote.caused_by("key F3");
}

/// The plain keys, the place and the label that a game sees for a keycode.
fn names(remote: &Remote, keycode: u32) -> [Vec<Key>; 3] {
    let mut input = Input::new();
    let events = remote.caused_by(&format!("key {keycode:02}"));
    events.into_iter().for_each(|event| input.push(event));
    input.begin_tick();
    [Key::into, Key::physical, Key::logical].map(|binding| {
        let keys = Key::ALL.iter().copied();
        assert!(keys.clone().all(|key| !input.held(binding(key))));
        keys.filter(|&key| input.pressed(binding(key))).collect()
    })
}

#[test]
#[ignore = "needs a display"]
fn a_key_has_its_place_its_label_and_the_name_that_players_have_saved() {
    let _undo = US_AGAIN;
    in_child(&[], || {
        with_remote(|remote| {
            type Row = (u32, &'static [Key], Key, &'static [Key]);
            let layouts: [(&str, &[Row]); 6] = [
                (
                    "us",
                    &[
                        (25, &[W], W, &[W]),
                        (87, &[Kp1], Kp1, &[Kp1]),
                        (94, &[World1], World1, &[World1]),
                    ],
                ),
                (
                    "fr",
                    &[
                        (25, &[Z], W, &[Z]),
                        (58, &[Comma], M, &[Comma]),
                        (10, &[Digit1], Digit1, &[Digit1]),
                        (13, &[Digit4, Apostrophe], Digit4, &[Digit4]),
                        (108, &[RightAlt], RightAlt, &[RightAlt]),
                    ],
                ),
                (
                    "de",
                    &[
                        (29, &[Z], Y, &[Z]),
                        (61, &[Minus], Slash, &[Minus]),
                        (47, &[], Semicolon, &[]),
                    ],
                ),
                (
                    "ru",
                    &[(25, &[W], W, &[W]), (61, &[Period], Slash, &[Period])],
                ),
                (
                    "us -variant dvorak",
                    &[(25, &[Comma], W, &[Comma]), (39, &[O], S, &[O])],
                ),
                (
                    "us -option caps:escape",
                    &[(66, &[Escape], CapsLock, &[Escape])],
                ),
            ];
            for (layout, rows) in layouts {
                use_layout(remote, layout);
                for &(keycode, plain, place, label) in rows {
                    assert_eq!(
                        names(remote, keycode),
                        [plain, &[place], label],
                        "{layout}: {keycode}"
                    );
                }
            }
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn dead_keys_and_compose_type_one_character_and_show_as_a_composition() {
    let _undo = US_AGAIN;
    in_child(&[("LC_ALL", "C")], || {
        with_remote(|remote| {
            let of_text = |commands| {
                let mut events = remote.caused_by(commands);
                events.retain(|event| matches!(event, Text(_) | Event::Composition(_)));
                events
            };
            let composing = |text: &str| Event::Composition(Composition::new(text, text.len()));

            use_layout(remote, "ru");
            assert_eq!(remote.typed_by("key 25"), "ц");
            use_layout(remote, "fr -option compose:menu");
            assert_eq!(of_text("key 34 26"), [Text('ê')]);
            assert_eq!(
                remote.typed_by("key 34 keydown 50 key 26 keyup 50 key 26"),
                "Êe"
            );

            remote.apply(Request::TextInput(Some(Rect::default())));
            assert_eq!(
                of_text("key 34 26"),
                [composing("^"), composing(""), Text('ê')]
            );
            let ligature = [composing("·"), composing("·o"), composing(""), Text('œ')];
            assert_eq!(of_text("key 135 32 26"), ligature);

            remote.xdotool("key 34");
            remote.events_until(composing("^"));
            remote.ask(|window| window.apply(Request::TextInput(None)));
            remote.events_until(composing(""));
            assert_eq!(of_text("key 26"), [Text('e')]);
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_grab_of_the_keyboard_takes_no_focus_and_leaves_no_key_stuck() {
    in_child(&[], || {
        with_remote(|remote| {
            assert_eq!(
                remote.caused_by("keydown Up keydown Left"),
                [KeyDown(Up), KeyDown(Left)]
            );
            let desktop = Client::connect();
            desktop.grab_keyboard();
            remote.xdotool("keyup Left");
            drop(desktop);
            assert!(!remote.events_until(KeyUp(Left)).contains(&FocusLost));
            assert_eq!(remote.caused_by("keyup Up"), [KeyUp(Up)]);

            // Alt-Tab moves the focus during its grab.
            let desktop = Client::connect();
            desktop.grab_keyboard();
            remote.unfocus();
            remote.events_until(FocusLost);
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_grab_that_lasts_is_a_loss_of_focus_until_it_ends() {
    in_child(&[], || {
        with_remote(|remote| {
            let locker = Client::connect();
            locker.grab_keyboard();
            remote.events_until(FocusLost);
            drop(locker);
            remote.events_until(Event::FocusGained);
        });
    });
}
