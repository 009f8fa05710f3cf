//! The window's procedure. It may be called in the middle of a hook, so it only writes to the inbox.

use std::cell::Cell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;

use miniquad::KeyMods;
use stage_host::KeyLabel;
use stage_input::Key;
use winapi::shared::minwindef::{LPARAM, LRESULT, UINT, WPARAM};
use winapi::shared::windef::{HWND, RECT};
use winapi::um::shellapi::{DragFinish, DragQueryFileW, HDROP};
use winapi::um::winuser::*;

use super::super::{inbox, scancodes};
use super::{frame, input_method, pointer};

thread_local! {
    static MINIQUAD: Cell<WNDPROC> = const { Cell::new(None) };
    /// The first half of a character that takes two messages.
    static HIGH_SURROGATE: Cell<Option<u16>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub(super) struct Message {
    pub(super) window: HWND,
    pub(super) kind: UINT,
    pub(super) wparam: WPARAM,
    pub(super) lparam: LPARAM,
}

pub(super) fn take_over(window: HWND) {
    // SAFETY: both are window procedures, or the old one is null.
    unsafe {
        let old = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
        MINIQUAD.set(std::mem::transmute::<isize, WNDPROC>(old as _));
    }
}

unsafe extern "system" fn procedure(
    window: HWND,
    kind: UINT,
    wparam: WPARAM,
    lparam: LPARAM,
) -> LRESULT {
    let message = Message {
        window,
        kind,
        wparam,
        lparam,
    };
    // SAFETY: Windows gives each kind of message the arguments that it documents.
    unsafe {
        if let Some(answer) = pointer::handle(message).or_else(|| input_method::handle(message)) {
            return answer;
        }
        match kind {
            WM_KEYDOWN | WM_SYSKEYDOWN => press(message),
            WM_KEYUP | WM_SYSKEYUP => {
                place(message).inspect(|&place| inbox::with(|inbox| inbox.release_key(place)));
            }
            WM_CHAR => type_unit(wparam as u16),
            WM_SETFOCUS | WM_KILLFOCUS => inbox::with(|inbox| inbox.set_focus(kind == WM_SETFOCUS)),
            WM_DROPFILES => drop_files(wparam as HDROP),
            WM_DPICHANGED | WM_DISPLAYCHANGE if frame::is_fullscreen(window) => {
                frame::cover_display(window);
            }
            WM_DPICHANGED => frame::place(window, *(lparam as *const RECT), 0),
            WM_SYSCOMMAND
                if matches!(wparam & 0xfff0, SC_SCREENSAVE | SC_MONITORPOWER)
                    && frame::is_fullscreen(window) =>
            {
                return 0;
            }
            WM_CLOSE | WM_SYSCOMMAND | WM_ERASEBKGND | WM_TIMER | WM_ENTERSIZEMOVE
            | WM_EXITSIZEMOVE | WM_ENTERMENULOOP | WM_EXITMENULOOP => {
                return CallWindowProcW(MINIQUAD.get(), window, kind, wparam, lparam);
            }
            _ => {}
        }
        DefWindowProcW(window, kind, wparam, lparam)
    }
}

fn place(message: Message) -> Option<Key> {
    let code = (message.lparam >> 16) as u32 & 0x1ff;
    // An on-screen keyboard may send no scan code.
    // SAFETY: it takes no pointer.
    let made_up = || unsafe { MapVirtualKeyW(message.wparam as u32, MAPVK_VK_TO_VSC) };
    scancodes::place(if code & 0xff == 0 {
        code | made_up()
    } else {
        code
    })
}

fn press(message: Message) {
    // The input method has taken the key, or the message only carries a character.
    let is_a_key = !matches!(message.wparam as i32, VK_PROCESSKEY | VK_PACKET);
    if let Some(place) = place(message).filter(|_| is_a_key) {
        // The top bit marks a dead key.
        // SAFETY: it takes no pointer.
        let typed = unsafe { MapVirtualKeyW(message.wparam as u32, MAPVK_VK_TO_CHAR) } & 0xffff;
        let typed = char::from_u32(typed).filter(|character| !character.is_control());
        let label = typed.map_or(KeyLabel::Unknown, KeyLabel::Char);
        inbox::with(|inbox| inbox.press_key(place, label, label));
    }
}

fn type_unit(unit: u16) {
    if (0xd800..0xdc00).contains(&unit) {
        return HIGH_SURROGATE.set(Some(unit));
    }
    // SAFETY: it takes no pointer.
    let is_down = |key| unsafe { GetKeyState(key) } < 0;
    let mods = KeyMods {
        shift: is_down(VK_SHIFT),
        ctrl: is_down(VK_CONTROL),
        alt: is_down(VK_MENU),
        logo: is_down(VK_LWIN) || is_down(VK_RWIN),
    };
    for character in char::decode_utf16(HIGH_SURROGATE.take().into_iter().chain([unit])).flatten() {
        inbox::with(|inbox| inbox.type_char(character, mods));
    }
}

/// miniquad would read each file whole, and abort at a folder.
unsafe fn drop_files(files: HDROP) {
    // SAFETY: the caller has the handle from `WM_DROPFILES`. Each name has room for its last zero.
    unsafe {
        for index in 0..DragQueryFileW(files, u32::MAX, null_mut(), 0) {
            let mut name = vec![0; DragQueryFileW(files, index, null_mut(), 0) as usize + 1];
            let length = DragQueryFileW(files, index, name.as_mut_ptr(), name.len() as u32);
            name.truncate(length as usize);
            inbox::with(|inbox| inbox.drop_file(OsString::from_wide(&name).into()));
        }
        DragFinish(files);
    }
}
