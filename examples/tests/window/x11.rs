//! Does what a window manager's close button does. Debian's xdotool can only destroy a window.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;

const INTERN_ATOM: u8 = 16;
const SEND_EVENT: u8 = 25;
const CLIENT_MESSAGE: u8 = 33;

/// The server must be a local one that asks for no cookie, as a private Xvfb is.
pub(crate) fn ask_to_close(window: u32) {
    let display = std::env::var("DISPLAY").unwrap();
    let mut server = UnixStream::connect(display.replace(':', "/tmp/.X11-unix/X")).unwrap();
    // Little-endian, protocol 11.0.
    server.write_all(b"l\0\x0b\0\0\0\0\0\0\0\0\0").unwrap();
    let head = receive(&mut server, 8);
    assert_eq!(head[0], 1, "the X server refused us");
    let words = u16::from_le_bytes([head[6], head[7]]);
    receive(&mut server, usize::from(words) * 4);

    let protocols = atom(&mut server, "WM_PROTOCOLS");
    let delete = atom(&mut server, "WM_DELETE_WINDOW");
    let kind = u32::from_le_bytes([CLIENT_MESSAGE, 32, 0, 0]);
    let body = [window, 0, kind, window, protocols, delete, 0, 0, 0, 0];
    send(
        &mut server,
        SEND_EVENT,
        &body.map(u32::to_le_bytes).concat(),
    );
    // A reply shows that the server has acted, and that hanging up loses nothing.
    atom(&mut server, "WM_PROTOCOLS");
}

fn atom(server: &mut UnixStream, name: &str) -> u32 {
    let body = [&(name.len() as u32).to_le_bytes(), name.as_bytes()].concat();
    send(server, INTERN_ATOM, &body);
    let reply = receive(server, 32);
    assert_eq!(reply[0], 1, "the X server reported an error: {reply:?}");
    u32::from_le_bytes(reply[8..12].try_into().unwrap())
}

/// `body` is a whole number of four-byte words.
fn send(server: &mut UnixStream, opcode: u8, body: &[u8]) {
    let head = [opcode, 0, 1 + body.len() as u8 / 4, 0];
    server.write_all(&[&head, body].concat()).unwrap();
}

fn receive(server: &mut UnixStream, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    server.read_exact(&mut bytes).unwrap();
    bytes
}
