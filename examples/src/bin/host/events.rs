//! The few of winit's events that a simple game needs.

use stage::input::Event;
use stage::prelude::*;
use winit::event::MouseButton::{Left, Right};
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

pub(crate) fn translate(event: WindowEvent) -> Option<Event> {
    Some(match event {
        WindowEvent::CloseRequested => Event::CloseRequested,
        WindowEvent::Focused(true) => Event::FocusGained,
        WindowEvent::Focused(false) => Event::FocusLost,
        WindowEvent::Resized(size) => Event::Resized(uvec2(size.width, size.height).as_vec2()),
        WindowEvent::CursorMoved { position, .. } => {
            Event::MouseMove(vec2(position.x as f32, position.y as f32))
        }
        WindowEvent::MouseWheel { delta, .. } => match delta {
            MouseScrollDelta::LineDelta(x, y) => Event::Wheel(vec2(-x, y)),
            MouseScrollDelta::PixelDelta(_) => return None,
        },
        WindowEvent::MouseInput { state, button, .. } => match (state.is_pressed(), button) {
            (true, Left) => Event::MouseDown(MouseButton::Left),
            (false, Left) => Event::MouseUp(MouseButton::Left),
            (true, Right) => Event::MouseDown(MouseButton::Right),
            (false, Right) => Event::MouseUp(MouseButton::Right),
            _ => return None,
        },
        WindowEvent::KeyboardInput { event, .. } => match event.state.is_pressed() {
            true => Event::KeyDown(key(event.physical_key)?),
            false => Event::KeyUp(key(event.physical_key)?),
        },
        _ => return None,
    })
}

/// Letters, digits, arrows and most other keys have nearly the same names in winit.
fn key(physical: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = physical else {
        return None;
    };
    let name = format!("{code:?}").replace("Key", "").replace("Arrow", "");
    name.parse().ok()
}
