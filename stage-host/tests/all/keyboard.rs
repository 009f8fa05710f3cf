use stage_host::KeyLabel::{self, Char, Unknown};
use stage_host::Keyboard;
use stage_input::Key::{self, *};
use stage_input::{Event, Input};

fn keys_where(is: impl Fn(Key) -> bool) -> Vec<Key> {
    Key::ALL.iter().copied().filter(|&key| is(key)).collect()
}

/// The plain keys and the labels that a game sees for a key, whose place must also be right.
fn names(by_label: bool, place: Key, first: KeyLabel, current: KeyLabel) -> [Vec<Key>; 2] {
    let (mut keyboard, mut input) = (Keyboard::with_plain_keys_by_label(by_label), Input::new());
    let held = |input: &mut Input| {
        input.begin_tick();
        [Key::into, Key::physical, Key::logical].map(|of| keys_where(|key| input.held(of(key))))
    };
    keyboard.press_in_layouts(place, first, current, |event| input.push(event));
    let [plain, places, labels] = held(&mut input);
    assert_eq!(places, [place]);
    keyboard.release(place, |event| input.push(event));
    assert_eq!(held(&mut input), [[], [], []]);
    [plain, labels]
}

#[test]
fn a_plain_key_goes_by_label_on_linux_and_by_place_elsewhere() {
    let rows: [(_, _, _, &[Key], &[Key]); 11] = [
        ("French", W, Char('z'), &[Z], &[Z]),
        ("French", Digit1, Char('&'), &[Digit1], &[Digit1]),
        (
            "French",
            Digit4,
            Char('\''),
            &[Digit4, Apostrophe],
            &[Digit4],
        ),
        ("German", Semicolon, Char('ö'), &[], &[]),
        ("German", KpDecimal, Char(','), &[KpDecimal], &[KpDecimal]),
        ("Russian", W, Char('ц'), &[W], &[W]),
        ("Turkish", I, Char('ı'), &[], &[]),
        ("Dvorak", W, Char(','), &[Comma], &[Comma]),
        ("classic Dvorak", Digit2, Char('7'), &[Digit7], &[Digit7]),
        (
            "swapped",
            CapsLock,
            KeyLabel::Key(Escape),
            &[Escape],
            &[Escape],
        ),
        ("any", F5, Unknown, &[F5], &[F5]),
    ];
    for (layout, place, label, plain, labels) in rows {
        assert_eq!(
            names(true, place, label, label),
            [plain, labels],
            "{layout} {place}"
        );
        assert_eq!(
            names(false, place, label, label),
            [&[place], labels],
            "{layout} {place}"
        );
    }
}

#[test]
fn switching_layouts_changes_a_label_and_no_plain_key() {
    assert_eq!(names(true, W, Char('w'), Char('z')), [[W], [Z]]);
    assert_eq!(names(true, W, Char('z'), Char('ц')), [[Z], [W]]);
}

#[test]
fn the_key_beside_the_left_shift_keeps_the_name_that_it_had_on_windows() {
    let plain = if cfg!(windows) { World2 } else { World1 };
    assert_eq!(
        names(false, World1, Char('<'), Char('<')),
        [[plain], [World1]]
    );
}

#[test]
fn a_held_key_repeats_under_the_name_that_it_went_down_with_until_it_is_forgotten() {
    let (mut keyboard, mut events) = (Keyboard::with_plain_keys_by_label(true), Vec::new());
    keyboard.press(W, Char('w'), |event| events.push(event));
    keyboard.press(W, Char('z'), |event| events.push(event));
    assert!(keyboard.held().eq([W]));
    keyboard.clear();
    keyboard.release(W, |event| events.push(event));
    keyboard.press(W, Char('w'), |event| events.push(event));
    assert_eq!(
        events,
        [Event::KeyDown(W), Event::KeyRepeat(W), Event::KeyDown(W)]
    );
}
