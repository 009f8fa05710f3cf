//! Asks the X server what winit does not tell.

use winit::keyboard::{Key, NativeKey, PhysicalKey};
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};
use x11rb::rust_connection::RustConnection;

pub(super) struct X11 {
    connection: RustConnection,
    window: u32,
}

impl X11 {
    /// `None` unless the window is on an X server.
    pub(super) fn of(window: &winit::window::Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        Some(Self {
            connection: x11rb::connect(None).ok()?.0,
            window: handle.window as u32,
        })
    }

    /// It stays true while another program grabs the keyboard, which winit reports as lost focus.
    pub(super) fn has_focus(&self) -> Option<bool> {
        Some(self.connection.get_input_focus().ok()?.reply().ok()?.focus == self.window)
    }

    /// What a key types in the first of the player's layouts. winit knows only the current one.
    pub(super) fn in_first_layout(&self, key: PhysicalKey) -> Option<Key> {
        // X numbers a key as Linux does, plus 8.
        let keycode = (key.to_scancode()? + 8).try_into().ok()?;
        let reply = self
            .connection
            .get_keyboard_mapping(keycode, 1)
            .ok()?
            .reply();
        let keysym = *reply.ok()?.keysyms.first()?;
        Some(match xkeysym::Keysym::new(keysym).key_char() {
            Some(typed) => Key::Character(typed.to_string().into()),
            None => NativeKey::Xkb(keysym).into(),
        })
    }

    /// What the window manager says. winit knows only what it last asked for.
    pub(super) fn is_fullscreen(&self) -> Option<bool> {
        let (states, fullscreen) = (
            self.atom("_NET_WM_STATE")?,
            self.atom("_NET_WM_STATE_FULLSCREEN")?,
        );
        let request =
            (self.connection).get_property(false, self.window, states, AtomEnum::ATOM, 0, 64);
        let reply = request.ok()?.reply().ok()?;
        Some(
            reply
                .value32()
                .into_iter()
                .flatten()
                .any(|state| state == fullscreen),
        )
    }

    fn atom(&self, name: &str) -> Option<u32> {
        let request = self.connection.intern_atom(false, name.as_bytes());
        Some(request.ok()?.reply().ok()?.atom)
    }
}
