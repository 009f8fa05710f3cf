//! Turns a tick's events into what they ask of a field, in their order.
//!
//! The shortcuts of every system work on all of them, so that a recording replays anywhere.

use stage_input::{Composition, Event, Input, Key, MouseButton, TouchPhase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    LineLeft,
    LineRight,
    LineStart,
    LineEnd,
    Up,
    Down,
    PageUp,
    PageDown,
    TextStart,
    TextEnd,
}

/// How much Backspace or Delete removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Grapheme,
    Word,
    Line,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Move(Motion),
    /// Moves the caret and leaves the anchor.
    Extend(Motion),
    Backspace(Reach),
    Delete(Reach),
    /// A Backspace that text follows at once, which is how a phone's keyboard corrects itself.
    TakeBack,
    Type(String),
    Compose(Composition),
    SelectAll,
    Copy,
    Cut,
    AskPaste,
    /// The answer to `AskPaste`.
    Paste(String),
    Undo,
    Redo,
    /// A held Enter adds lines, but submits only once.
    Enter {
        repeats: bool,
    },
    Submit,
    Leave,
    Tab {
        backward: bool,
    },
    /// The left button or a finger came down. What came before it is for the field that had the focus.
    Press,
}

/// The commands of this tick, but for keys that fail a test. With none, it allocates nothing.
pub(super) fn read(input: &Input, counts: impl Fn(Key) -> bool) -> Vec<Command> {
    let (mut commands, mut held) = (Vec::new(), Modifiers::before_tick(input));
    for (stroke, event) in strokes(input.events()) {
        let command = match (stroke, event) {
            (Some((key, edge)), _) => {
                held.set(key, edge != Edge::Up);
                let is_given = edge != Edge::Up && counts(key);
                is_given
                    .then(|| command_of(key, held, edge == Edge::Repeat))
                    .flatten()
            }
            (_, &Event::Text(character)) => {
                if let Some(Command::Type(text)) = commands.last_mut() {
                    // An emoji of several characters is let in, or refused, as a whole.
                    text.push(character);
                    continue;
                }
                Some(Command::Type(character.into()))
            }
            (_, Event::Composition(composition)) => Some(Command::Compose(composition.clone())),
            (_, Event::Paste(text)) => Some(Command::Paste(text.clone())),
            (
                _,
                Event::MouseDown(MouseButton::Left)
                | Event::Touch {
                    phase: TouchPhase::Started,
                    ..
                },
            ) => Some(Command::Press),
            _ => None,
        };
        if let Some(Command::Type(_) | Command::Compose(_)) = command {
            let is_backspace = |it: &&mut Command| **it == Command::Backspace(Reach::Grapheme);
            let run = commands.iter_mut().rev().take_while(is_backspace);
            run.for_each(|it| *it = Command::TakeBack);
        }
        commands.extend(command);
    }
    commands
}

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Down,
    Repeat,
    Up,
}

/// Each event, with the label of any key that it presses, repeats or lets go.
fn strokes(events: &[Event]) -> impl Iterator<Item = (Option<(Key, Edge)>, &Event)> {
    events.iter().enumerate().map(|(index, event)| {
        // A key whose label is not a US keyboard's comes as two events, and only the first has that.
        let is_second = |plain| match events[..index].last() {
            Some(&Event::PhysicalKeyDown { key, .. }) => key == Some(plain),
            _ => false,
        };
        let stroke = match *event {
            Event::PhysicalKeyDown { logical, key, .. } => {
                let repeats =
                    key.is_some_and(|key| events.get(index + 1) == Some(&Event::KeyRepeat(key)));
                logical.map(|label| (label, if repeats { Edge::Repeat } else { Edge::Down }))
            }
            Event::KeyDown(key) if !is_second(key) => Some((key, Edge::Down)),
            Event::KeyRepeat(key) if !is_second(key) => Some((key, Edge::Repeat)),
            Event::KeyUp(key) | Event::PhysicalKeyUp(key) => Some((key, Edge::Up)),
            _ => None,
        };
        (stroke, event)
    })
}

const MODIFIER_KEYS: [Key; 8] = {
    use Key::*;
    [
        LeftShift,
        RightShift,
        LeftControl,
        RightControl,
        LeftAlt,
        RightAlt,
        LeftSuper,
        RightSuper,
    ]
};

/// Which of [`MODIFIER_KEYS`] are down.
#[derive(Clone, Copy)]
struct Modifiers([bool; 8]);

impl Modifiers {
    /// `Input` tells how a tick ends, and a quick Ctrl+Z can be over by then.
    fn before_tick(input: &Input) -> Self {
        Self(MODIFIER_KEYS.map(|key| {
            let label = key.logical();
            let first = strokes(input.events()).find_map(|(it, _)| it.filter(|it| it.0 == key));
            match first {
                Some((_, Edge::Down)) => false,
                _ => input.held(label) || input.released(label),
            }
        }))
    }

    fn set(&mut self, key: Key, down: bool) {
        if let Some(index) = MODIFIER_KEYS.iter().position(|&it| it == key) {
            self.0[index] = down;
        }
    }
}

fn command_of(key: Key, Modifiers(held): Modifiers, repeats: bool) -> Option<Command> {
    let [shift, control, alt, command] = [0, 2, 4, 6].map(|left| held[left] || held[left + 1]);
    // Windows reports AltGr, which types characters, as Ctrl with Alt.
    let shortcut = (control || command) && !alt;
    let reach = match (command, control || alt) {
        (true, _) => Reach::Line,
        (false, true) => Reach::Word,
        (false, false) => Reach::Grapheme,
    };
    let motion = match (key, reach) {
        (Key::Left, Reach::Grapheme) => Motion::Left,
        (Key::Left, Reach::Word) => Motion::WordLeft,
        (Key::Left, Reach::Line) => Motion::LineLeft,
        (Key::Right, Reach::Grapheme) => Motion::Right,
        (Key::Right, Reach::Word) => Motion::WordRight,
        (Key::Right, Reach::Line) => Motion::LineRight,
        (Key::Up, Reach::Line) | (Key::Home, Reach::Word | Reach::Line) => Motion::TextStart,
        (Key::Down, Reach::Line) | (Key::End, Reach::Word | Reach::Line) => Motion::TextEnd,
        (Key::Up, _) => Motion::Up,
        (Key::Down, _) => Motion::Down,
        (Key::Home, _) => Motion::LineStart,
        (Key::End, _) => Motion::LineEnd,
        (Key::PageUp, _) => Motion::PageUp,
        (Key::PageDown, _) => Motion::PageDown,
        _ => {
            return Some(match key {
                Key::Backspace => Command::Backspace(reach),
                Key::Delete if shift && reach == Reach::Grapheme => Command::Cut,
                Key::Delete => Command::Delete(reach),
                Key::A if shortcut => Command::SelectAll,
                Key::C | Key::Insert if shortcut => Command::Copy,
                Key::X if shortcut => Command::Cut,
                Key::V if shortcut => Command::AskPaste,
                Key::Insert if shift => Command::AskPaste,
                Key::Z if shortcut && !shift => Command::Undo,
                Key::Z | Key::Y if shortcut => Command::Redo,
                Key::Enter | Key::KpEnter if shortcut && !repeats => Command::Submit,
                Key::Enter | Key::KpEnter if reach == Reach::Grapheme => Command::Enter { repeats },
                Key::Escape if !repeats => Command::Leave,
                Key::Tab if !alt => Command::Tab { backward: shift },
                _ => return None,
            });
        }
    };
    Some(if shift {
        Command::Extend(motion)
    } else {
        Command::Move(motion)
    })
}
