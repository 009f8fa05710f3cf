use std::time::Duration;

use stage_input::{Event, Key};

/// What the player's layout calls a key, with no modifier held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyLabel {
    /// It types this character, in either case. A dead key gives its accent.
    Char(char),
    /// It is this key, as when the layout makes Caps Lock a second Escape.
    Key(Key),
    /// The system does not say, so it counts as it does on a US keyboard.
    Unknown,
}

/// Turns keys, as a system reports them, into events that mean the same on every host.
///
/// A host says where a key is and what the layout calls it. This works out its plain [`Key`], its
/// [place](stage_input::Binding::Physical) and its [label](stage_input::Binding::Logical), and tells
/// a press from a repeat.
///
/// ```
/// use stage_host::{KeyLabel, Keyboard};
/// use stage_input::{Input, Key};
///
/// // On a French keyboard, the key in the place of W is labelled Z.
/// let mut input = Input::new();
/// Keyboard::new().press(Key::W, KeyLabel::Char('z'), |event| input.push(event));
/// input.begin_tick();
/// assert!(input.held(Key::W.physical()) && input.held(Key::Z.logical()));
/// ```
#[derive(Clone, Debug)]
pub struct Keyboard {
    by_label: bool,
    /// As they were named when they went down, since the layout may change before they go up.
    held: Vec<Names>,
}

#[derive(Clone, Copy, Debug)]
struct Names {
    physical: Key,
    logical: Option<Key>,
    key: Option<Key>,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self::new()
    }
}

impl Keyboard {
    /// On X11, how long another program may grab the keyboard before that counts as lost focus. A volume
    /// key takes it for a moment, and a screen locker keeps it.
    pub const LONGEST_GRAB: Duration = Duration::from_secs(3);

    /// A keyboard whose plain keys mean what players' saved bindings mean on this system: labels on
    /// Linux, and places elsewhere.
    pub fn new() -> Self {
        Self::with_plain_keys_by_label(cfg!(target_os = "linux"))
    }

    /// As [`new`](Self::new), with that choice made by hand, as in a test.
    pub fn with_plain_keys_by_label(by_label: bool) -> Self {
        Self {
            by_label,
            held: Vec::with_capacity(Key::ALL.len()),
        }
    }

    /// The key in the place `physical` went down, or repeated.
    pub fn press(&mut self, physical: Key, label: KeyLabel, push: impl FnMut(Event)) {
        self.press_in_layouts(physical, label, label, push);
    }

    /// As [`press`](Self::press), on a system that lists several layouts for the player to switch
    /// between. The label is that of the `current` one. A plain key that goes by label follows the
    /// `first`, so that switching moves no saved binding.
    pub fn press_in_layouts(
        &mut self,
        physical: Key,
        first: KeyLabel,
        current: KeyLabel,
        mut push: impl FnMut(Event),
    ) {
        let held = self.held.iter().find(|names| names.physical == physical);
        let (names, event): (_, fn(Key) -> Event) = match held {
            Some(&names) => (names, Event::KeyRepeat),
            None => {
                let names = self.name(physical, first, current);
                self.held.push(names);
                (names, Event::KeyDown)
            }
        };
        if names.is_its_own_key() {
            push(event(physical));
        }
        if names.is_remapped() {
            push(Event::PhysicalKeyDown {
                physical,
                logical: names.logical,
                key: names.key,
            });
            names.key.map(event).map(push);
        }
    }

    /// The key in the place `physical` went up. One that was not down is ignored.
    pub fn release(&mut self, physical: Key, mut push: impl FnMut(Event)) {
        let Some(index) = self.held.iter().position(|it| it.physical == physical) else {
            return;
        };
        let names = self.held.remove(index);
        if names.is_its_own_key() {
            push(Event::KeyUp(physical));
        }
        if names.is_remapped() {
            push(Event::PhysicalKeyUp(physical));
            names.key.map(Event::KeyUp).map(push);
        }
    }

    /// The places of the keys that are down, oldest first.
    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.held.iter().map(|names| names.physical)
    }

    /// Forgets every key. Call it with [`Event::FocusLost`], which releases them in the game.
    pub fn clear(&mut self) {
        self.held.clear();
    }

    fn name(&self, physical: Key, first: KeyLabel, current: KeyLabel) -> Names {
        let logical = labelled(physical, current);
        // The row of digits keeps them where they need Shift, unless the layout has put others there.
        let keeps_digit = is_digit(physical) && !logical.is_some_and(is_digit);
        Names {
            physical,
            logical: if keeps_digit { Some(physical) } else { logical },
            key: match physical {
                _ if self.by_label => labelled(physical, first),
                // The key beside the left Shift has always been the second extra key there.
                Key::World1 if cfg!(target_os = "windows") => Some(Key::World2),
                _ => Some(physical),
            },
        }
    }
}

fn labelled(physical: Key, label: KeyLabel) -> Option<Key> {
    match label {
        KeyLabel::Key(key) => Some(key),
        KeyLabel::Unknown => Some(physical),
        KeyLabel::Char(_) if is_keypad(physical) => Some(physical),
        KeyLabel::Char(c) if is_letter(physical) && is_of_another_script(c) => Some(physical),
        KeyLabel::Char(c) => key_of(c).or(is_digit(physical).then_some(physical)),
    }
}

impl Names {
    fn is_remapped(self) -> bool {
        (self.logical, self.key) != (Some(self.physical), Some(self.physical))
    }

    /// A French 4 is labelled with an apostrophe, which a player may have bound. It counts as both.
    fn is_its_own_key(self) -> bool {
        !self.is_remapped() || (is_digit(self.physical) && !self.key.is_some_and(is_digit))
    }
}

fn is_letter(key: Key) -> bool {
    (Key::A..=Key::Z).contains(&key)
}

fn is_digit(key: Key) -> bool {
    (Key::Digit0..=Key::Digit9).contains(&key)
}

fn is_keypad(key: Key) -> bool {
    (Key::Kp0..=Key::KpEqual).contains(&key)
}

/// Greek and all that follows it, but for the further Latin letters and the symbols among them.
fn is_of_another_script(c: char) -> bool {
    matches!(c, '\u{370}'..'\u{1e00}' | '\u{2c00}'..)
}

fn key_of(c: char) -> Option<Key> {
    Some(match c {
        ' ' => Key::Space,
        '\'' => Key::Apostrophe,
        '\\' => Key::Backslash,
        ',' => Key::Comma,
        '=' => Key::Equal,
        '`' => Key::GraveAccent,
        '[' => Key::LeftBracket,
        '-' => Key::Minus,
        '.' => Key::Period,
        ']' => Key::RightBracket,
        ';' => Key::Semicolon,
        '/' => Key::Slash,
        '<' => Key::World1,
        _ if c.is_ascii_alphanumeric() => c.encode_utf8(&mut [0; 4]).parse().ok()?,
        _ => return None,
    })
}
