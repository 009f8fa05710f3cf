//! Holds what the system has reported until the driver delivers it.
//!
//! Systems report through callbacks that carry no context, and that may come in the middle of a hook.
//! A process has one window, so they all write to one inbox on that window's thread.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;

use miniquad::KeyMods;
use stage_core::glam::UVec2;
use stage_host::{KeyLabel, Keyboard};
use stage_input::{Composition, Event, Key, MouseButton, Vec2};

#[derive(Debug, PartialEq)]
pub(super) enum Report {
    Event(Event),
    Dropped(PathBuf),
}

/// Systems repeat themselves, so it remembers what it has said, and queues only changes.
#[derive(Default)]
pub(super) struct Inbox {
    reports: VecDeque<Report>,
    keyboard: Keyboard,
    buttons: Vec<MouseButton>,
    mouse: Option<Vec2>,
    size: UVec2,
    /// `None` until the system has said.
    focused: Option<bool>,
    /// The system has the mouse grabbed at this moment, so it has motion and no position.
    pub(super) grabbed: bool,
    composing: bool,
}

thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
}

/// `act` must not call the system, which could call back.
pub(super) fn with<T>(act: impl FnOnce(&mut Inbox) -> T) -> T {
    INBOX.with_borrow_mut(act)
}

impl Inbox {
    pub(super) fn next(&mut self) -> Option<Report> {
        self.reports.pop_front()
    }

    pub(super) fn push(&mut self, event: Event) {
        self.reports.push_back(Report::Event(event));
    }

    pub(super) fn drop_file(&mut self, path: PathBuf) {
        self.reports.push_back(Report::Dropped(path));
    }

    pub(super) fn open(&mut self, size: UVec2) {
        self.size = size;
    }

    pub(super) fn resize(&mut self, size: UVec2) {
        if std::mem::replace(&mut self.size, size) != size {
            self.push(Event::Resized(size.as_vec2()));
        }
    }

    pub(super) fn set_focus(&mut self, focused: bool) {
        if self.focused.replace(focused) == Some(focused) {
            return;
        }
        if focused {
            self.push(Event::FocusGained);
        } else {
            // This event releases everything in the game.
            self.keyboard.clear();
            self.buttons.clear();
            self.composing = false;
            self.push(Event::FocusLost);
        }
    }
}

/// The keyboard.
impl Inbox {
    /// The labels are the key's in the first of the player's layouts, and in the one in use.
    pub(super) fn press_key(&mut self, place: Key, first: KeyLabel, current: KeyLabel) {
        let push = |event| self.reports.push_back(Report::Event(event));
        self.keyboard.press_in_layouts(place, first, current, push);
    }

    pub(super) fn release_key(&mut self, place: Key) {
        let push = |event| self.reports.push_back(Report::Event(event));
        self.keyboard.release(place, push);
    }

    /// Types a character, unless it is part of a shortcut or stands for a key that types nothing.
    pub(super) fn type_char(&mut self, character: char, mods: KeyMods) {
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        let shortcut = mods.logo || (mods.ctrl && !mods.alt);
        if !shortcut && is_text(character) {
            self.push(Event::Text(character));
        }
    }

    /// What an input method holds now. Empty text ends the composition.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    pub(super) fn compose(&mut self, text: &str, caret: usize) {
        if std::mem::replace(&mut self.composing, !text.is_empty()) || self.composing {
            self.push(Event::Composition(Composition::new(text, caret)));
        }
    }

    /// What an input method has settled on.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    pub(super) fn commit(&mut self, text: &str) {
        self.compose("", 0);
        (text.chars()).for_each(|character| self.type_char(character, KeyMods::default()));
    }
}

/// The mouse.
impl Inbox {
    pub(super) fn move_mouse(&mut self, pos: Vec2) {
        if !self.grabbed && self.mouse.replace(pos) != Some(pos) {
            self.push(Event::MouseMove(pos));
        }
    }

    pub(super) fn move_grabbed_mouse(&mut self, by: Vec2) {
        if self.grabbed && by != Vec2::ZERO {
            self.push(Event::RawMotion(by));
        }
    }

    pub(super) fn leave(&mut self) {
        if !self.grabbed && self.mouse.take().is_some() {
            self.push(Event::MouseLeave);
        }
    }

    pub(super) fn set_button(&mut self, button: MouseButton, down: bool) {
        self.buttons.retain(|&held| held != button);
        if down {
            self.buttons.push(button);
            self.push(Event::MouseDown(button));
        } else {
            self.push(Event::MouseUp(button));
        }
    }

    /// Where the game believes the mouse to be, if it is in the window.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    pub(super) fn mouse(&self) -> Option<Vec2> {
        self.mouse
    }

    #[cfg(target_os = "windows")]
    pub(super) fn held_button(&self) -> Option<MouseButton> {
        self.buttons.last().copied()
    }

    #[cfg(target_os = "linux")]
    pub(super) fn has_focus(&self) -> bool {
        self.focused == Some(true)
    }
}

/// macOS gives arrows and function keys the private characters from U+F700. The last of that block,
/// U+F8FF, is the Apple logo, which a player can really type.
pub(super) fn is_text(character: char) -> bool {
    !character.is_control() && !('\u{f700}'..'\u{f8ff}').contains(&character)
}
