//! Files that are dropped on the window, by the XDND protocol.
//!
//! Its messages go to the client that made the window. miniquad would take only bare paths, which
//! file managers do not send, and would read each file whole. So we take them off its connection.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, Sender};

use super::super::inbox;
use super::connection::Connection;
use super::ffi::*;

/// The type of a client message, and its data.
type Message = (Atom, [c_ulong; 5]);

/// A driver's thread may be the one that reads miniquad's connection.
struct Interceptor {
    decode: WireToEvent,
    kinds: [Atom; 3],
    messages: Sender<Message>,
}

static INTERCEPTOR: OnceLock<Interceptor> = OnceLock::new();

pub(super) struct Dropping {
    mailbox: Window,
    messages: Receiver<Message>,
    /// The window that the drag comes from, if it offers files.
    source: Option<Window>,
}

fn kinds(server: &Connection) -> [Atom; 3] {
    [c"XdndEnter", c"XdndPosition", c"XdndDrop"].map(|name| server.atom(name))
}

/// Turns a client message from the wire into an event, or returns 0 to have Xlib drop it.
unsafe extern "C" fn intercept(display: *mut Display, event: *mut XEvent, wire: Pointer) -> c_int {
    let Some(Interceptor {
        decode: Some(decode),
        kinds,
        messages,
    }) = INTERCEPTOR.get()
    else {
        return 0;
    };
    // SAFETY: Xlib's own decoder gets what Xlib would have given it, and fills in a client message.
    unsafe {
        let kept = decode(display, event, wire);
        let message = (*event).xclient;
        if kept == 0 || !kinds.contains(&message.message_type) {
            return kept;
        }
        // Nobody listens once the window is closing.
        let data = message.data.l.map(|word| c_ulong::from(word as u32));
        messages.send((message.message_type, data)).ok();
    }
    0
}

impl Dropping {
    /// # Safety
    ///
    /// `theirs` is miniquad's open connection.
    pub(super) unsafe fn new(server: &Connection, theirs: *mut Display, mailbox: Window) -> Self {
        let (sender, messages) = mpsc::channel();
        INTERCEPTOR.get_or_init(|| Interceptor {
            kinds: kinds(server),
            messages: sender,
            // SAFETY: the caller vouches for the connection, and the hook has Xlib's signature.
            decode: unsafe {
                (server.more.XESetWireToEvent)(theirs, ClientMessage, Some(intercept))
            },
        });
        Self {
            mailbox,
            messages,
            source: None,
        }
    }

    pub(super) fn poll(&mut self, server: &Connection) {
        while let Ok((kind, [from, flags, third, fourth, fifth])) = self.messages.try_recv() {
            let ([enter, position, _], files) = (kinds(server), server.atom(c"text/uri-list"));
            if kind == enter {
                // Three formats fit in the message, and the lowest flag says that there are more.
                let mut formats = vec![third, fourth, fifth];
                if flags & 1 == 1 {
                    formats = server.property(from, server.atom(c"XdndTypeList")).atoms;
                }
                self.source = formats.contains(&files).then_some(from);
            } else if kind == position {
                let (accepted, action) = verdict(server, self.source == Some(from));
                let data = [server.window, accepted, 0, 0, action];
                server.send(from, NoEventMask, server.message(from, c"XdndStatus", data));
            } else if self.source == Some(from) {
                server.convert(server.atom(c"XdndSelection"), files, self.mailbox, third);
            } else {
                finish(server, from, false);
            }
        }
    }

    pub(super) fn receive(&mut self, server: &Connection, answer: &XSelectionEvent) {
        let is_a_drop = answer.selection == server.atom(c"XdndSelection");
        if let Some(source) = self.source.take_if(|_| is_a_drop) {
            let paths = paths_in(&server.take_property(self.mailbox, answer.selection).bytes);
            finish(server, source, !paths.is_empty());
            inbox::with(|inbox| paths.into_iter().for_each(|path| inbox.drop_file(path)));
        }
    }
}

fn verdict(server: &Connection, accepted: bool) -> (c_ulong, Atom) {
    if accepted {
        (1, server.atom(c"XdndActionCopy"))
    } else {
        (0, 0)
    }
}

fn finish(server: &Connection, source: Window, accepted: bool) {
    let (accepted, action) = verdict(server, accepted);
    let data = [server.window, accepted, action, 0, 0];
    server.send(
        source,
        NoEventMask,
        server.message(source, c"XdndFinished", data),
    );
}

/// The files in a list of URIs, one to a line.
fn paths_in(list: &[u8]) -> Vec<PathBuf> {
    let path = |line: &[u8]| {
        let mut rest = line.strip_prefix(b"file:")?;
        if let Some(with_host) = rest.strip_prefix(b"//") {
            rest = &with_host[with_host.iter().position(|&byte| byte == b'/')?..];
        }
        let bytes = percent_encoding::percent_decode(rest).collect();
        Some(OsString::from_vec(bytes).into())
    };
    list.split(|byte| b"\r\n\0".contains(byte))
        .filter_map(path)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_files_of_a_list_are_paths() {
        let list =
            b"# two\r\nfile:///a%20b/%C3%A9%\r\nhttps://a/b\r\nfile://\nfile://here/c\nfile:/d\0";
        assert_eq!(paths_in(list), ["/a b/é%", "/c", "/d"].map(PathBuf::from));
    }
}
