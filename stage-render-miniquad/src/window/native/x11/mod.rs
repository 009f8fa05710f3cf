//! X11. miniquad keeps the picture, the size and the close button. We read and ask for all the rest
//! on a connection of our own.
#![allow(
    non_snake_case,
    non_upper_case_globals,
    reason = "Xlib's names are kept"
)]

mod clipboard;
mod compose;
mod connection;
mod cursor;
mod dropping;
mod ffi;
mod frame;
mod input_method;
mod keys;
mod keysyms;
mod pointer;
mod takeover;

use std::time::Instant;

use miniquad::conf::Conf;
use miniquad::window;
use stage_core::glam::UVec2;
use stage_host::{Keyboard, Request, WindowSize};
use stage_input::Event;

use self::clipboard::Clipboard;
use self::connection::Connection;
use self::dropping::Dropping;
use self::ffi::*;
use self::frame::Frame;
use self::keys::Keys;
use self::pointer::Mouse;
use super::callbacks::Witness;
use super::desktop::{Desktop, wanted_pixels};
use super::inbox;
use crate::WindowOptions;

pub(super) struct ThisDesktop {
    /// Our connection, until it has a window.
    waiting: Option<Connection>,
    /// `None` if the window could not be taken over. It then has only what miniquad offers.
    session: Option<Session>,
    scale: f32,
    /// What miniquad was last asked, for want of a session.
    fullscreen: bool,
}

struct Session {
    server: Connection,
    frame: Frame,
    keys: Keys,
    mouse: Mouse,
    clipboard: Clipboard,
    dropping: Dropping,
    /// When another program took the keyboard, while it has that and we keep the focus.
    grabbed_at: Option<Instant>,
}

impl Desktop for ThisDesktop {
    const WITNESS: Witness = Witness::SILENT;

    fn prepare(options: &WindowOptions, conf: &mut Conf) -> Self {
        let waiting = Connection::open();
        let scale = waiting.as_ref().map_or(1.0, frame::read_scale);
        let screen = waiting.as_ref().map_or(UVec2::MAX, frame::screen_size);
        let size = wanted_pixels(options, scale, screen);
        (conf.window_width, conf.window_height) = size.as_ivec2().into();
        // miniquad's way hides the window for a moment, and has no way back.
        conf.fullscreen = false;
        Self {
            waiting,
            session: None,
            scale,
            fullscreen: false,
        }
    }

    fn attach(&mut self, options: &WindowOptions) {
        self.session = (self.waiting.take()).and_then(|server| Session::start(server, options));
        if options.fullscreen {
            self.apply(Request::Fullscreen(true));
        }
    }

    fn poll(&mut self) {
        let Some(session) = &mut self.session else {
            return;
        };
        while let Some(event) = session.server.next_event() {
            session.handle(event, &mut self.scale);
        }
        let server = &session.server;
        let is_too_long = |since: &mut Instant| since.elapsed() > Keyboard::LONGEST_GRAB;
        if session.grabbed_at.take_if(is_too_long).is_some() {
            session.keys.set_focus(server, false);
        }
        session.dropping.poll(server);
        session.clipboard.poll();
        session.mouse.update_grab(server);
        server.flush();
    }

    fn apply(&mut self, request: Request) {
        let pixels =
            |points, screen| WindowSize::Points(points).to_pixels_within(self.scale, screen);
        let Some(session) = &mut self.session else {
            match request {
                Request::Size(size) => {
                    let size = pixels(size, UVec2::MAX);
                    window::set_window_size(size.x, size.y);
                }
                Request::Fullscreen(fullscreen) => {
                    self.fullscreen = fullscreen;
                    window::set_fullscreen(fullscreen);
                }
                Request::CursorVisible(visible) => window::show_mouse(visible),
                Request::Paste => inbox::with(|inbox| inbox.push(Event::Paste(String::new()))),
                _ => {}
            }
            return;
        };
        let server = &session.server;
        match request {
            Request::Title(title) => frame::set_title(server, &title),
            Request::Size(size) => session
                .frame
                .resize(server, pixels(size, frame::screen_size(server))),
            Request::Fullscreen(fullscreen) => session.frame.set_fullscreen(server, fullscreen),
            Request::TextInput(caret) => session.keys.set_text_input(server, caret),
            Request::Copy(text) => session.clipboard.copy(server, text),
            Request::Paste => session.clipboard.paste(server),
            Request::Cursor(_) | Request::CursorVisible(_) | Request::MouseGrab(_) => {
                session.mouse.apply(server, request);
            }
            _ => {}
        }
        server.flush();
    }

    fn dpi_scale(&self) -> f32 {
        self.scale
    }

    fn is_fullscreen(&self) -> bool {
        (self.session.as_ref()).map_or(self.fullscreen, |session| session.frame.is_fullscreen())
    }
}

impl Session {
    fn start(mut server: Connection, options: &WindowOptions) -> Option<Self> {
        let (keys, mouse) = (Keys::new(&server)?, Mouse::new(&server)?);
        let theirs = takeover::take_input(&mut server)?;
        server.select(server.root, PropertyChangeMask);
        // Selections are delivered to the client that made the window which asks.
        let (create, root) = (server.more.XCreateSimpleWindow, server.root);
        // SAFETY: the display is open.
        let mailbox = unsafe { create(server.display, root, 0, 0, 1, 1, 0, 0, 0) };
        server.select(mailbox, PropertyChangeMask);
        Some(Self {
            frame: Frame::new(&server, options.resizable),
            keys,
            mouse,
            clipboard: Clipboard::new(mailbox),
            // SAFETY: that is miniquad's connection, which is open while its window is.
            dropping: unsafe { Dropping::new(&server, theirs, mailbox) },
            grabbed_at: None,
            server,
        })
    }

    fn handle(&mut self, mut event: XEvent, scale: &mut f32) {
        let server = &self.server;
        if self.keys.filter(server, &mut event) {
            return;
        }
        // SAFETY: each arm reads the member of the union that the type names.
        unsafe {
            match event.type_0 {
                KeyPress => self.keys.press(server, event.xkey),
                KeymapNotify => self.keys.release_all_but(event.xkeymap.key_vector),
                MappingNotify => drop((server.more.XRefreshKeyboardMapping)(&mut event.xmapping)),
                // A volume key or a shortcut takes the keyboard for a moment. If the focus moves
                // meanwhile, that comes as an event of its own.
                FocusIn | FocusOut if event.xfocus.mode == NotifyGrab => {
                    self.grabbed_at = (event.type_0 == FocusOut).then(Instant::now);
                }
                FocusIn | FocusOut => {
                    self.grabbed_at = None;
                    self.keys.set_focus(server, event.type_0 == FocusIn);
                }
                ButtonPress | ButtonRelease => pointer::button(&event.xbutton),
                MotionNotify => self.mouse.move_to(event.xmotion.x, event.xmotion.y),
                EnterNotify => self.mouse.move_to(event.xcrossing.x, event.xcrossing.y),
                // A window manager takes the pointer for a moment to see a click.
                LeaveNotify if event.xcrossing.mode == NotifyGrab => {}
                LeaveNotify => inbox::with(|inbox| inbox.leave()),
                GenericEvent => self.mouse.raw_event(server, &mut event.xcookie),
                SelectionRequest => self.clipboard.serve(server, &event.xselectionrequest),
                SelectionClear => self.clipboard.forget(),
                SelectionNotify => {
                    self.clipboard.receive(server, &event.xselection);
                    self.dropping.receive(server, &event.xselection);
                }
                PropertyNotify if event.xproperty.atom == XA_RESOURCE_MANAGER => {
                    *scale = frame::read_scale(server);
                }
                PropertyNotify => {
                    self.frame.property_changed(server, &event.xproperty);
                    self.clipboard.receive_part(server, &event.xproperty);
                }
                _ => {}
            }
        }
    }
}
