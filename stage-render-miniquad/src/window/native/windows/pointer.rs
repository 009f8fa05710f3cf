//! The mouse: its buttons, its motion and its grab.

use std::cell::Cell;
use std::mem::zeroed;
use std::ptr::{null, null_mut};

use stage_core::glam::{Vec2, ivec2, vec2};
use stage_host::Request;
use stage_input::{Event, MouseButton};
use winapi::shared::minwindef::LRESULT;
use winapi::shared::windef::{HWND, POINT, RECT};
use winapi::shared::windowsx::{GET_X_LPARAM, GET_Y_LPARAM};
use winapi::um::winuser::*;

use super::super::desktop::MouseWishes;
use super::super::inbox;
use super::messages::Message;
use super::{cursor, frame, sized};

thread_local! {
    /// Where a device that tells positions last was, as a remote desktop's mouse does.
    static LAST_POSITION: Cell<Option<Vec2>> = const { Cell::new(None) };
}

#[derive(Default)]
pub(super) struct Mouse {
    wishes: MouseWishes,
    grabbed: bool,
}

impl Mouse {
    pub(super) fn apply(&mut self, window: HWND, request: Request) {
        self.wishes.note(request);
        self.update_grab(window);
        cursor::show(&self.wishes, self.grabbed);
    }

    /// Grabs or lets go, as the focus allows. Windows drops the clip at many a change, so each frame
    /// sees to it.
    pub(super) fn update_grab(&mut self, window: HWND) {
        if !self.wishes.grab && !self.grabbed {
            return;
        }
        let (at, held) = inbox::with(|inbox| (inbox.mouse(), inbox.held_button()));
        // SAFETY: the only pointers are to plain numbers. A rectangle is laid out as two points.
        unsafe {
            // The click that brought the focus may be on the title bar, and has to end there.
            let is_busy = !self.grabbed && held.is_none() && GetAsyncKeyState(VK_LBUTTON) < 0;
            let wanted = self.wishes.grab && GetForegroundWindow() == window && !is_busy;
            if wanted {
                let [mut inner, mut clip]: [RECT; 2] = zeroed();
                GetClientRect(window, &mut inner);
                MapWindowPoints(window, null_mut(), (&raw mut inner).cast(), 2);
                if GetClipCursor(&mut clip) == 0 || EqualRect(&clip, &inner) == 0 || !self.grabbed {
                    ClipCursor(&inner);
                }
            } else if self.grabbed {
                // The cursor comes back where the game last saw it, unless it has work elsewhere.
                if let Some(at) = at.filter(|_| !self.wishes.grab) {
                    let mut at = POINT {
                        x: at.x as _,
                        y: at.y as _,
                    };
                    ClientToScreen(window, &mut at);
                    SetCursorPos(at.x, at.y);
                }
                ClipCursor(null());
            }
            if std::mem::replace(&mut self.grabbed, wanted) != wanted {
                LAST_POSITION.set(None);
                inbox::with(|inbox| inbox.grabbed = wanted);
                cursor::show(&self.wishes, wanted);
            }
        }
    }
}

impl Drop for Mouse {
    /// The clip belongs to the desktop, and would outlive the window.
    fn drop(&mut self) {
        if self.grabbed {
            // SAFETY: null lifts the clip.
            unsafe { ClipCursor(null()) };
        }
    }
}

/// Answers a message about the mouse. `None` leaves it to Windows.
pub(super) fn handle(message: Message) -> Option<LRESULT> {
    let Message { wparam, lparam, .. } = message;
    let notches = f32::from(GET_WHEEL_DELTA_WPARAM(wparam)) / f32::from(WHEEL_DELTA);
    let side = match GET_XBUTTON_WPARAM(wparam) {
        XBUTTON1 => MouseButton::Back,
        _ => MouseButton::Forward,
    };
    match message.kind {
        WM_MOUSEMOVE => move_mouse(message),
        // A drag goes on outside the window, and the mouse leaves when that ends.
        WM_MOUSELEAVE => inbox::with(|inbox| {
            if inbox.held_button().is_none() {
                inbox.leave();
            }
        }),
        WM_LBUTTONDOWN | WM_LBUTTONUP => button(message, MouseButton::Left, WM_LBUTTONDOWN),
        WM_MBUTTONDOWN | WM_MBUTTONUP => button(message, MouseButton::Middle, WM_MBUTTONDOWN),
        WM_RBUTTONDOWN | WM_RBUTTONUP => button(message, MouseButton::Right, WM_RBUTTONDOWN),
        WM_XBUTTONDOWN | WM_XBUTTONUP => {
            button(message, side, WM_XBUTTONDOWN);
            return Some(1);
        }
        // Whoever has taken the mouse gets the releases.
        WM_CAPTURECHANGED if lparam as HWND != message.window => inbox::with(|inbox| {
            while let Some(button) = inbox.held_button() {
                inbox.set_button(button, false);
            }
        }),
        WM_MOUSEWHEEL => inbox::with(|inbox| inbox.push(Event::Wheel(vec2(0.0, notches)))),
        WM_MOUSEHWHEEL => inbox::with(|inbox| inbox.push(Event::Wheel(vec2(notches, 0.0)))),
        WM_SETCURSOR if lparam & 0xffff == HTCLIENT => return cursor::restore().then_some(1),
        WM_INPUT => {
            raw_motion(lparam as HRAWINPUT);
            return None;
        }
        _ => return None,
    }
    Some(0)
}

fn move_mouse(Message { window, lparam, .. }: Message) {
    // SAFETY: the request begins with its size.
    unsafe {
        // Each request is good for one `WM_MOUSELEAVE`.
        let mut request: TRACKMOUSEEVENT = sized();
        (request.dwFlags, request.hwndTrack) = (TME_LEAVE, window);
        TrackMouseEvent(&mut request);
    }
    let at = ivec2(GET_X_LPARAM(lparam), GET_Y_LPARAM(lparam)).as_vec2();
    inbox::with(|inbox| inbox.move_mouse(at));
}

/// While any button is down the mouse is captured, so that a release outside the window is seen.
fn button(message: Message, button: MouseButton, press: u32) {
    move_mouse(message);
    let size = frame::inner_size(message.window).as_vec2();
    let is_outside = |at: Vec2| at.min_element() < 0.0 || at.cmpge(size).any();
    let is_any_down = inbox::with(|inbox| {
        inbox.set_button(button, message.kind == press);
        let is_any_down = inbox.held_button().is_some();
        if !is_any_down && inbox.mouse().is_some_and(is_outside) {
            inbox.leave();
        }
        is_any_down
    });
    // SAFETY: neither takes a pointer.
    unsafe {
        if is_any_down {
            SetCapture(message.window);
        } else {
            ReleaseCapture();
        }
    }
}

fn raw_motion(handle: HRAWINPUT) {
    let (mut room, header) = (
        size_of::<RAWINPUT>() as u32,
        size_of::<RAWINPUTHEADER>() as u32,
    );
    // SAFETY: Windows writes at most `room` bytes of plain numbers, and the header says what they are.
    let (mouse, display) = unsafe {
        let mut input: RAWINPUT = zeroed();
        let read = GetRawInputData(
            handle,
            RID_INPUT,
            (&raw mut input).cast(),
            &mut room,
            header,
        );
        if read == u32::MAX || input.header.dwType != RIM_TYPEMOUSE {
            return;
        }
        let display = ivec2(GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN));
        (*input.data.mouse(), display)
    };
    let mut motion = ivec2(mouse.lLastX, mouse.lLastY).as_vec2();
    if mouse.usFlags & MOUSE_MOVE_ABSOLUTE != 0 {
        let position = motion / 65535.0 * display.as_vec2();
        motion = position - LAST_POSITION.replace(Some(position)).unwrap_or(position);
    }
    inbox::with(|inbox| inbox.move_grabbed_mouse(motion));
}
