//! winit's input, as our events.

use stage_core::glam::vec2;
use stage_host::{KeyLabel, Keyboard};
use stage_input::{Composition, Event, MouseButton, TouchPhase};
use winit::event::{self, DeviceEvent, ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::focus::Focus;
use super::keys;
use super::window::Window;
use super::x11::X11;

/// How far a touchpad scrolls, in points, for what counts as a notch of a wheel.
const NOTCH: f32 = 10.0;

#[derive(Default)]
pub(super) struct Events {
    keyboard: Keyboard,
    focus: Focus,
    modifiers: ModifiersState,
    /// A wheel that X11 reports as buttons has just let one go. winit takes that for another notch.
    is_wheel_released: bool,
    /// The motion that is about to come again. X11 sends each to the grab, and also to the root window.
    echo: Option<(f64, f64)>,
}

impl Events {
    pub(super) fn has_focus(&self) -> bool {
        self.focus.is_held()
    }

    pub(super) fn window_event(
        &mut self,
        window: &mut Window,
        event: WindowEvent,
        mut push: impl FnMut(Event),
    ) {
        match event {
            WindowEvent::CloseRequested => push(Event::CloseRequested),
            WindowEvent::Focused(is_focused) => {
                self.focus.change(is_focused, &self.keyboard, &mut push);
                self.check_focus(window, push);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.key(window, &event, push),
            // These tell of the keys that are down as the focus comes or goes, which nobody has pressed.
            WindowEvent::KeyboardInput { event, .. } => {
                if let Some(key) = place(&event).filter(|_| event.state.is_pressed()) {
                    self.focus.confirm(key);
                }
            }
            WindowEvent::Ime(Ime::Preedit(text, selection)) => {
                let caret = selection.map_or(text.len(), |(_, end)| end);
                window.compose(Composition::new(text, caret), push);
            }
            WindowEvent::Ime(Ime::Commit(text)) => type_text(&text, push),
            WindowEvent::Ime(Ime::Disabled) => window.compose(Composition::default(), push),
            WindowEvent::CursorMoved { position, .. }
                if !window.mouse.is_grabbed() && window.mouse.position != Some(position) =>
            {
                window.mouse.position = Some(position);
                push(Event::MouseMove(window.to_game(position)));
            }
            WindowEvent::CursorLeft { .. } if !window.mouse.is_grabbed() => {
                window.mouse.position = None;
                push(Event::MouseLeave);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let event = if state.is_pressed() {
                    Event::MouseDown
                } else {
                    Event::MouseUp
                };
                mouse_button(button).map(event).map(push);
            }
            WindowEvent::MouseWheel { delta, .. } if !self.is_wheel_released => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                    MouseScrollDelta::PixelDelta(pixels) => window.to_points(pixels) / NOTCH,
                };
                // winit's x is the way that the content moves. Subtracting keeps 0 from becoming -0.
                push(Event::Wheel(vec2(0.0 - notches.x, notches.y)));
            }
            WindowEvent::Touch(touch) => push(Event::Touch {
                id: touch.id,
                phase: touch_phase(touch.phase),
                pos: window.to_game(touch.location),
            }),
            _ => {}
        }
    }

    pub(super) fn device_event(
        &mut self,
        window: &Window,
        event: &DeviceEvent,
        mut push: impl FnMut(Event),
    ) {
        self.is_wheel_released = window.x11.is_some()
            && matches!(
                event,
                DeviceEvent::Button {
                    button: 4..=7,
                    state: ElementState::Released
                }
            );
        if let &DeviceEvent::MouseMotion { delta: (x, y) } = event
            && window.mouse.is_grabbed()
            && self.echo.take() != Some((x, y))
        {
            self.echo = window.x11.as_ref().map(|_| (x, y));
            push(Event::RawMotion(vec2(x as f32, y as f32)));
        }
    }

    /// Call it when all of the waiting events are in.
    pub(super) fn settle(&mut self, window: &Window, mut push: impl FnMut(Event)) {
        self.focus.release_missed(&mut self.keyboard, &mut push);
        self.check_focus(window, push);
    }

    fn check_focus(&mut self, window: &Window, push: impl FnMut(Event)) {
        let is_only_grabbed = || window.x11.as_ref().and_then(X11::has_focus) == Some(true);
        self.focus.check(&mut self.keyboard, is_only_grabbed, push);
    }

    fn key(&mut self, window: &Window, event: &KeyEvent, mut push: impl FnMut(Event)) {
        if !event.state.is_pressed() {
            if let Some(key) = place(event) {
                self.keyboard.release(key, push);
            }
            return;
        }
        let label = keys::label(&event.key_without_modifiers(), event.location);
        if cfg!(target_os = "macos")
            && self.modifiers == ModifiersState::SUPER
            && label == KeyLabel::Char('q')
        {
            return push(Event::CloseRequested);
        }
        if let Some(key) = place(event) {
            self.focus.confirm(key);
            let first = (window.x11.as_ref())
                .filter(|_| matches!(label, KeyLabel::Char(_)) && !event.repeat)
                .and_then(|x11| x11.in_first_layout(event.physical_key))
                .map_or(label, |first| keys::label(&first, event.location));
            self.keyboard.press_in_layouts(key, first, label, &mut push);
        }
        // A shortcut types nothing. On Windows, Ctrl with Alt stands for AltGr, which does.
        let is_shortcut = self.modifiers.super_key()
            || (self.modifiers.control_key() && !self.modifiers.alt_key());
        if let Some(text) = event.text_with_all_modifiers().filter(|_| !is_shortcut) {
            type_text(text, push);
        }
    }
}

fn place(event: &KeyEvent) -> Option<stage_input::Key> {
    match event.physical_key {
        PhysicalKey::Code(code) => keys::place(code),
        PhysicalKey::Unidentified(_) => None,
    }
}

fn type_text(text: &str, push: impl FnMut(Event)) {
    let typed = text.chars().filter(|&c| keys::is_text(c));
    typed.map(Event::Text).for_each(push);
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}

fn touch_phase(phase: event::TouchPhase) -> TouchPhase {
    match phase {
        event::TouchPhase::Started => TouchPhase::Started,
        event::TouchPhase::Moved => TouchPhase::Moved,
        event::TouchPhase::Ended => TouchPhase::Ended,
        event::TouchPhase::Cancelled => TouchPhase::Cancelled,
    }
}
