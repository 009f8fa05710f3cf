//! Keys by their place and by their label.

use stage_input::Event::{FocusLost, KeyDown, KeyRepeat, KeyUp, PhysicalKeyUp};
use stage_input::{Binding, Event, Input, Key};

use crate::{state, tick};

fn mapped(physical: Key, logical: Option<Key>, key: Option<Key>) -> Event {
    Event::PhysicalKeyDown {
        physical,
        logical,
        key,
    }
}

/// The key in the place of W on a French keyboard, as Linux reports it.
fn french_z() -> [Event; 2] {
    [mapped(Key::W, Some(Key::Z), Some(Key::Z)), KeyDown(Key::Z)]
}

fn states(input: &Input, key: Key) -> [String; 3] {
    [key.into(), key.physical(), key.logical()].map(|binding| state(input, binding))
}

#[test]
fn a_bare_key_is_where_a_us_keyboard_has_it() {
    let mut input = Input::new();
    tick(&mut input, &[KeyDown(Key::W)]);
    assert_eq!(states(&input, Key::W), ["ph"; 3]);
    assert_eq!(input.events(), [KeyDown(Key::W)]);
    assert!(input.presses().eq([Binding::Key(Key::W)]));
    tick(&mut input, &[KeyRepeat(Key::W)]);
    assert!(input.pressed_or_repeated(Key::W.physical()) && !input.pressed(Key::W.physical()));
    tick(&mut input, &[KeyUp(Key::W)]);
    assert_eq!(states(&input, Key::W), ["r"; 3]);
}

#[test]
fn a_remapped_key_has_its_own_place_and_label() {
    let mut input = Input::new();
    tick(&mut input, &french_z());
    assert_eq!(
        [states(&input, Key::W), states(&input, Key::Z)],
        [["", "ph", ""], ["ph", "", "ph"]]
    );
    assert!(input.presses().eq([Binding::Key(Key::Z)]));
    assert!(input.physical_presses().eq([Key::W.physical()]));
    tick(&mut input, &[PhysicalKeyUp(Key::W), KeyUp(Key::Z)]);
    assert_eq!(
        [states(&input, Key::W), states(&input, Key::Z)],
        [["", "r", ""], ["r", "", "r"]]
    );
}

#[test]
fn a_key_whose_label_has_no_name_can_be_bound_by_place_and_hides_no_other() {
    let mut input = Input::new();
    tick(
        &mut input,
        &[mapped(Key::Minus, None, None), KeyDown(Key::A)],
    );
    assert!(
        input
            .physical_presses()
            .eq([Key::Minus.physical(), Key::A.physical()])
    );
    assert_eq!(states(&input, Key::Minus), ["", "ph", ""]);
}

#[test]
fn a_label_that_two_keys_share_is_held_until_both_are_up() {
    let mut input = Input::new();
    tick(
        &mut input,
        &[
            KeyDown(Key::Escape),
            mapped(Key::CapsLock, Some(Key::Escape), None),
        ],
    );
    tick(&mut input, &[KeyUp(Key::Escape)]);
    assert_eq!(state(&input, Key::Escape.logical()), "h");
    tick(&mut input, &[PhysicalKeyUp(Key::CapsLock)]);
    assert_eq!(state(&input, Key::Escape.logical()), "r");
}

#[test]
fn consuming_a_key_hides_it_under_every_name() {
    for name in [Key::Z.into(), Key::W.physical(), Key::Z.logical()] {
        let mut input = Input::new();
        input
            .actions_mut()
            .bind("up", Key::W.physical())
            .bind("undo", Key::Z.logical());
        tick(
            &mut input,
            &[&french_z()[..], &[PhysicalKeyUp(Key::W), KeyUp(Key::Z)]].concat(),
        );
        assert!(input.pressed("up") && input.pressed("undo") && input.consume(name));
        assert!(!input.pressed("up") && !input.pressed("undo") && !input.pressed(Key::Z));
    }
}

#[test]
fn the_events_of_a_tick_give_the_same_state_again() {
    let keys = [Key::W, Key::Z, Key::Digit4];
    let mut pool = vec![FocusLost];
    for a in keys {
        pool.extend([
            KeyDown(a),
            KeyRepeat(a),
            KeyUp(a),
            PhysicalKeyUp(a),
            mapped(a, None, None),
        ]);
        pool.extend(keys.map(|b| mapped(a, Some(b), Some(b))));
    }
    let mut seed = 7_u64;
    let mut pick = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        pool[(seed >> 33) as usize % pool.len()].clone()
    };
    let (mut input, mut copy) = (Input::new(), Input::new());
    for _ in 0..5000 {
        let events = [pick(), pick(), pick()];
        tick(&mut input, &events);
        tick(&mut copy, input.events());
        for key in keys {
            assert_eq!(states(&input, key), states(&copy, key), "{events:?}");
            let repeats = |input: &Input| input.pressed_or_repeated(key.logical());
            assert_eq!(repeats(&input), repeats(&copy), "{events:?}");
            if events[2] == FocusLost {
                assert!(!states(&input, key).concat().contains('h'), "{events:?}");
            }
        }
    }
}

#[test]
fn a_place_prints_with_the_label_that_it_last_had() {
    let mut input = Input::new();
    let label = |input: &Input| input.as_labeled(Key::W.physical()).to_string();
    assert_eq!(label(&input), "W");
    tick(&mut input, &french_z());
    tick(&mut input, &[PhysicalKeyUp(Key::W), KeyUp(Key::Z)]);
    assert_eq!(label(&input), "Z");
    tick(&mut input, &[KeyDown(Key::W)]);
    assert_eq!(label(&input), "W");
}

#[test]
fn a_press_works_each_name_of_its_key_and_no_other() {
    let mut input = Input::new();
    tick(&mut input, &french_z());
    let works = |key: Key| {
        [key.into(), key.physical(), key.logical()]
            .map(|binding| input.press_works(Key::W.physical(), binding))
    };
    assert_eq!(works(Key::W), [false, true, false]);
    assert_eq!(works(Key::Z), [true, false, true]);
}
