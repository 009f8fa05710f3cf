//! The clipboard. On X11 the program that copied keeps the text, and serves it to whoever pastes.
//!
//! miniquad's paste blocks until the owner answers, and throws away the events that come meanwhile.

use std::time::{Duration, Instant};

use stage_input::Event;

use super::super::inbox;
use super::connection::Connection;
use super::ffi::*;

/// An owner that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct Clipboard {
    mailbox: Window,
    /// What we serve, while the clipboard is ours.
    copied: Option<String>,
    paste: Option<Paste>,
}

struct Paste {
    deadline: Instant,
    /// What has come so far of a long text, which is sent in parts.
    parts: Option<Vec<u8>>,
}

impl Clipboard {
    pub(super) fn new(mailbox: Window) -> Self {
        Self {
            mailbox,
            copied: None,
            paste: None,
        }
    }

    pub(super) fn copy(&mut self, server: &Connection, text: String) {
        self.copied = Some(text);
        let clipboard = server.atom(c"CLIPBOARD");
        // SAFETY: the display is open.
        unsafe { (server.x.XSetSelectionOwner)(server.display, clipboard, self.mailbox, 0) };
    }

    /// Another program has copied.
    pub(super) fn forget(&mut self) {
        self.copied = None;
    }

    pub(super) fn serve(&self, server: &Connection, request: &XSelectionRequestEvent) {
        let (to, kind) = (request.requestor, request.target);
        // The oldest programs name no property.
        let mut property = if request.property == 0 {
            kind
        } else {
            request.property
        };
        let [targets, utf8, plain] =
            [c"TARGETS", c"UTF8_STRING", c"text/plain;charset=utf-8"].map(|name| server.atom(name));
        match &self.copied {
            Some(_) if kind == targets => {
                server.set_property(to, property, XA_ATOM, &[targets, utf8, plain, XA_STRING]);
            }
            Some(text) if kind == utf8 || kind == plain => {
                server.set_property(to, property, kind, text.as_bytes());
            }
            Some(text) if kind == XA_STRING => {
                let latin1: Vec<u8> = text
                    .chars()
                    .map(|it| it.try_into().unwrap_or(b'?'))
                    .collect();
                server.set_property(to, property, kind, &latin1);
            }
            _ => property = 0,
        }
        let mut answer = blank_event();
        answer.xselection.type_0 = SelectionNotify;
        answer.xselection.requestor = to;
        answer.xselection.selection = request.selection;
        answer.xselection.target = kind;
        answer.xselection.property = property;
        answer.xselection.time = request.time;
        server.send(to, NoEventMask, answer);
    }

    /// A paste that is under way answers this one too.
    pub(super) fn paste(&mut self, server: &Connection) {
        if self.paste.is_none() {
            let deadline = Instant::now() + PATIENCE;
            self.paste = Some(Paste {
                deadline,
                parts: None,
            });
            server.convert(
                server.atom(c"CLIPBOARD"),
                server.atom(c"UTF8_STRING"),
                self.mailbox,
                0,
            );
        }
    }

    pub(super) fn receive(&mut self, server: &Connection, answer: &XSelectionEvent) {
        let clipboard = server.atom(c"CLIPBOARD");
        let Some(paste) = self
            .paste
            .as_mut()
            .filter(|_| answer.selection == clipboard)
        else {
            return;
        };
        if answer.property == 0 {
            return self.finish(&[]);
        }
        let value = server.take_property(self.mailbox, answer.property);
        if value.kind == server.atom(c"INCR") {
            paste.parts = Some(Vec::new());
        } else {
            self.finish(&value.bytes);
        }
    }

    pub(super) fn receive_part(&mut self, server: &Connection, change: &XPropertyEvent) {
        let Some(Paste {
            deadline,
            parts: Some(parts),
        }) = &mut self.paste
        else {
            return;
        };
        let expected = (self.mailbox, server.atom(c"CLIPBOARD"), PropertyNewValue);
        if (change.window, change.atom, change.state) != expected {
            return;
        }
        let part = server.take_property(self.mailbox, change.atom).bytes;
        *deadline = Instant::now() + PATIENCE;
        if part.is_empty() {
            let whole = std::mem::take(parts);
            self.finish(&whole);
        } else if parts.len() <= Event::MAX_TEXT_BYTES {
            // Past that it is too long already. We read on, as the owner serves nobody until we have.
            parts.extend(part);
        }
    }

    pub(super) fn poll(&mut self) {
        if (self.paste.as_ref()).is_some_and(|paste| Instant::now() > paste.deadline) {
            self.finish(&[]);
        }
    }

    fn finish(&mut self, bytes: &[u8]) {
        self.paste = None;
        let text = String::from_utf8_lossy(bytes).into_owned();
        inbox::with(|inbox| inbox.push(Event::Paste(text)));
    }
}
