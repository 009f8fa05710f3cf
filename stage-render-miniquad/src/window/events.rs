//! Turns miniquad's callbacks into events that mean the same on every system.

use miniquad::{EventHandler, KeyCode, KeyMods};
use stage_input::{Event, Key, MouseButton, TouchPhase, Vec2, vec2};

/// What miniquad reports for one notch of the wheel, rightwards and away from the player.
const NOTCH: Vec2 = if cfg!(target_os = "windows") {
    vec2(120.0, 120.0)
} else if cfg!(target_os = "macos") {
    vec2(-10.0, 10.0)
} else {
    vec2(-1.0, 1.0)
};

/// Takes what a [`Translator`] makes.
pub(super) trait Sink {
    fn event(&mut self, event: Event);

    /// Fills the back buffer, which miniquad then shows.
    fn draw(&mut self);
}

pub(super) struct Translator<S> {
    sink: S,
    /// miniquad's own flag calls a press a repeat if the key last went up in another window.
    held: Vec<Key>,
    mouse: Option<Vec2>,
}

impl<S: Sink> Translator<S> {
    pub(super) fn new(sink: S) -> Self {
        Self {
            sink,
            held: Vec::with_capacity(Key::ALL.len()),
            mouse: None,
        }
    }

    fn button(
        &mut self,
        button: miniquad::MouseButton,
        x: f32,
        y: f32,
        event: fn(MouseButton) -> Event,
    ) {
        self.mouse_motion_event(x, y);
        self.sink.event(event(match button {
            miniquad::MouseButton::Left => MouseButton::Left,
            miniquad::MouseButton::Middle => MouseButton::Middle,
            miniquad::MouseButton::Right => MouseButton::Right,
            miniquad::MouseButton::Unknown => return,
        }));
    }
}

impl<S: Sink> EventHandler for Translator<S> {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.sink.draw();
    }

    fn resize_event(&mut self, width: f32, height: f32) {
        self.sink.event(Event::Resized(vec2(width, height)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let pos = vec2(x, y);
        if self.mouse.replace(pos) != Some(pos) {
            self.sink.event(Event::MouseMove(pos));
        }
    }

    fn mouse_enter_event(&mut self, _: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
    }

    fn mouse_leave_event(&mut self) {
        self.mouse = None;
        self.sink.event(Event::MouseLeave);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.sink.event(Event::Wheel(vec2(x, y) / NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.button(button, x, y, Event::MouseDown);
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.button(button, x, y, Event::MouseUp);
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _: bool) {
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        let shortcut = mods.logo || (mods.ctrl && !mods.alt);
        if !shortcut && !character.is_control() {
            self.sink.event(Event::Text(character));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        let Some(key) = key(code) else { return };
        if self.held.contains(&key) {
            self.sink.event(Event::KeyRepeat(key));
        } else {
            self.held.push(key);
            self.sink.event(Event::KeyDown(key));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        let Some(key) = key(code) else { return };
        self.held.retain(|&held| held != key);
        self.sink.event(Event::KeyUp(key));
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            miniquad::TouchPhase::Started => TouchPhase::Started,
            miniquad::TouchPhase::Moved => TouchPhase::Moved,
            miniquad::TouchPhase::Ended => TouchPhase::Ended,
            miniquad::TouchPhase::Cancelled => TouchPhase::Cancelled,
        };
        self.sink.event(Event::Touch {
            id,
            phase,
            pos: vec2(x, y),
        });
    }

    /// This is how miniquad reports a loss of focus. macOS also sends it when the window moves.
    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.sink.event(Event::FocusLost);
    }

    fn window_restored_event(&mut self) {
        self.sink.event(Event::FocusGained);
    }

    fn quit_requested_event(&mut self) {
        // The sink decides, and orders the quit itself.
        miniquad::window::cancel_quit();
        self.sink.event(Event::CloseRequested);
    }
}

fn key(code: KeyCode) -> Option<Key> {
    macro_rules! keys {
        ($($same:ident)*; $($theirs:ident: $ours:ident)*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                KeyCode::Unknown => None,
            }
        };
    }
    keys! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        Up Down Left Right Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        Apostrophe Backslash Comma Equal GraveAccent LeftBracket Minus Period RightBracket
        Semicolon Slash World1 World2
        LeftShift LeftControl LeftAlt LeftSuper RightShift RightControl RightAlt RightSuper
        CapsLock ScrollLock NumLock PrintScreen Pause Menu Back
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25
        Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9
        KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter KpEqual;
        Key0: Digit0 Key1: Digit1 Key2: Digit2 Key3: Digit3 Key4: Digit4
        Key5: Digit5 Key6: Digit6 Key7: Digit7 Key8: Digit8 Key9: Digit9
    }
}
