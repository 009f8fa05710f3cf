//! Turns a tick's input into egui's.

use egui::{Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, ViewportId};
use stage::input::{Event, Input};
use stage::prelude::*;

const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

#[derive(Default)]
pub(crate) struct Reader {
    /// In this tick the mouse is egui's, and the game must not see it.
    pub(crate) takes_pointer: bool,
    /// What egui's side panels left free in the last tick.
    pub(crate) between_panels: Option<egui::Rect>,
    mouse: Pos2,
    /// While a button is down, whether it went down on egui. A drag stays with whoever it began on.
    drag: Option<bool>,
    seconds: f64,
}

impl Reader {
    pub(crate) fn read(&mut self, ctx: &mut Context, egui: &egui::Context) -> RawInput {
        self.seconds += ctx.real_dt().as_secs_f64();
        let mut raw = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Pos2::ZERO,
                ctx.size().to_array().into(),
            )),
            time: Some(self.seconds),
            modifiers: modifiers(&ctx.input),
            focused: ctx.input.focused(),
            ..RawInput::default()
        };
        // With one of egui's points for each logical unit, its glyphs are made for the window's own
        // pixels. That is what keeps them sharp.
        let viewport = raw.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(ctx.pixel_scale().max_element().clamp(0.25, 16.0));

        for event in ctx.input.events() {
            if matches!(event, Event::MouseDown(_)) {
                self.drag = self.drag.or(Some(self.is_over(egui)));
            }
            raw.events.extend(self.translate(event, raw.modifiers));
        }
        self.takes_pointer = self.drag.unwrap_or(self.is_over(egui));
        if !BUTTONS.iter().any(|&(button, _)| ctx.input.held(button)) {
            self.drag = None;
        }

        let is_typing = egui.wants_keyboard_input();
        let shortcut =
            |key: Key| is_typing && raw.modifiers.command && ctx.input.pressed(key.logical());
        let edits = [(Key::C, egui::Event::Copy), (Key::X, egui::Event::Cut)];
        let edits = edits.map(|(key, event)| shortcut(key).then_some(event));
        if shortcut(Key::V) {
            ctx.window.request_paste();
        }
        raw.events.extend(edits.into_iter().flatten());
        raw
    }

    /// Whether the mouse is on what egui showed in the last tick, which is what the player saw.
    fn is_over(&self, egui: &egui::Context) -> bool {
        let layer = egui.layer_id_at(self.mouse);
        layer.is_some_and(|layer| layer.order != egui::Order::Background)
            || self
                .between_panels
                .is_some_and(|free| !free.contains(self.mouse))
    }

    fn translate(&mut self, event: &Event, modifiers: Modifiers) -> Option<egui::Event> {
        Some(match *event {
            Event::MouseMove(pos) => {
                self.mouse = pos.to_array().into();
                egui::Event::PointerMoved(self.mouse)
            }
            Event::MouseDown(button) | Event::MouseUp(button) => egui::Event::PointerButton {
                pos: self.mouse,
                button: BUTTONS.iter().find(|pair| pair.0 == button)?.1,
                pressed: matches!(event, Event::MouseDown(_)),
                modifiers,
            },
            Event::MouseLeave => egui::Event::PointerGone,
            Event::Wheel(notches) => egui::Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: egui::vec2(-notches.x, notches.y),
                modifiers,
            },
            Event::KeyDown(key) | Event::KeyRepeat(key) | Event::KeyUp(key) => egui::Event::Key {
                key: egui::Key::from_name(key.name())?,
                physical_key: None,
                pressed: !matches!(event, Event::KeyUp(_)),
                repeat: matches!(event, Event::KeyRepeat(_)),
                modifiers,
            },
            Event::Text(c) => egui::Event::Text(c.into()),
            Event::Paste(ref text) => egui::Event::Paste(text.clone()),
            _ => return None,
        })
    }
}

fn modifiers(input: &Input) -> Modifiers {
    // A quick shortcut can go down and up within one tick.
    let down = |keys: [Key; 2]| {
        keys.iter()
            .any(|&key| input.held(key) || input.released(key))
    };
    let (ctrl, logo) = (
        down([Key::LeftControl, Key::RightControl]),
        down([Key::LeftSuper, Key::RightSuper]),
    );
    Modifiers {
        alt: down([Key::LeftAlt, Key::RightAlt]),
        ctrl,
        shift: down([Key::LeftShift, Key::RightShift]),
        mac_cmd: logo,
        command: ctrl || logo,
    }
}
