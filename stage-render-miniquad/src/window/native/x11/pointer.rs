//! The mouse: its buttons, its motion and its grab.

use stage_core::glam::{Vec2, ivec2, vec2};
use stage_host::Request;
use stage_input::{Event, MouseButton};

use super::super::desktop::MouseWishes;
use super::super::inbox;
use super::connection::Connection;
use super::cursor::Cursors;
use super::ffi::*;

const ALL_MASTER_DEVICES: c_int = 1;
const RAW_MOTION: c_int = 17;
const VALUATOR_CLASS: c_int = 2;
const MODE_ABSOLUTE: c_int = 1;

pub(super) struct Mouse {
    xi: &'static Xi,
    cursors: Cursors,
    wishes: MouseWishes,
    grabbed: bool,
    /// The device that moved last, and whether it tells positions, as a tablet or a virtual
    /// machine's mouse does. Its motion is then that of the pointer, which stops at the window's edge.
    device: Option<(c_int, bool)>,
    position: Vec2,
}

impl Mouse {
    pub(super) fn new(server: &Connection) -> Option<Self> {
        let xi = keep(Xi::try_load())?;
        // Before 2.1, raw events stop during a grab.
        // SAFETY: the display is open.
        unsafe { (xi.XIQueryVersion)(server.display, &mut 2, &mut 1) };
        Some(Self {
            xi,
            cursors: Cursors::default(),
            wishes: MouseWishes::default(),
            grabbed: false,
            device: None,
            position: Vec2::ZERO,
        })
    }

    pub(super) fn apply(&mut self, server: &Connection, request: Request) {
        self.wishes.note(request);
        self.cursors.show(server, &self.wishes);
        self.update_grab(server);
    }

    /// Grabs or lets go, as the focus allows. While another program has the pointer, we try at each frame.
    pub(super) fn update_grab(&mut self, server: &Connection) {
        let wanted = self.wishes.grab && inbox::with(|inbox| inbox.has_focus());
        if wanted == self.grabbed {
            return;
        }
        let (display, window) = (server.display, server.window);
        let events = (ButtonPressMask | ButtonReleaseMask | PointerMotionMask) as c_uint;
        let bits = (u32::from(wanted) << RAW_MOTION).to_le_bytes();
        let raw_events = XIEventMask {
            deviceid: ALL_MASTER_DEVICES,
            mask_len: 4,
            mask: bits.as_ptr(),
        };
        // SAFETY: the display is open, and the mask has the length that it says.
        unsafe {
            if wanted {
                let (grab, mode, blank) = (
                    server.x.XGrabPointer,
                    GrabModeAsync,
                    self.cursors.blank(server),
                );
                // With the third argument true, each raw event would come twice.
                if grab(display, window, 0, events, mode, mode, window, blank, 0) != Success {
                    return;
                }
            } else {
                // The cursor comes back where the game last saw it.
                if let Some(at) = inbox::with(|inbox| inbox.mouse()) {
                    (server.more.XWarpPointer)(
                        display, 0, window, 0, 0, 0, 0, at.x as _, at.y as _,
                    );
                }
                (server.x.XUngrabPointer)(display, 0);
            }
            (self.xi.XISelectEvents)(display, server.root, &raw_events, 1);
        }
        server.sync();
        (self.grabbed, self.device) = (wanted, None);
        inbox::with(|inbox| inbox.grabbed = wanted);
    }

    pub(super) fn move_to(&mut self, x: c_int, y: c_int) {
        let to = ivec2(x, y).as_vec2();
        let from = std::mem::replace(&mut self.position, to);
        inbox::with(|inbox| match self.device {
            Some((_, true)) => inbox.move_grabbed_mouse(to - from),
            _ => inbox.move_mouse(to),
        });
    }

    /// Raw motion is the only generic event that we ask for.
    pub(super) fn raw_event(&mut self, server: &Connection, cookie: &mut XGenericEventCookie) {
        // SAFETY: the data of this cookie is a raw event until it is freed. It has a value for each
        // bit of its mask, in order, and Xlib does not align those.
        unsafe {
            if cookie.evtype != RAW_MOTION
                || (server.more.XGetEventData)(server.display, cookie) == 0
            {
                return;
            }
            let event = &*cookie.data.cast::<XIRawEvent>();
            let axes = if event.valuators.mask_len > 0 {
                *event.valuators.mask
            } else {
                0
            };
            let (mut motion, mut value) = (Vec2::ZERO, event.raw_values);
            // Further axes are wheels.
            for axis in (0..2).filter(|axis| axes >> axis & 1 == 1) {
                motion[axis] = value.read_unaligned() as f32;
                value = value.add(1);
            }
            let source = event.sourceid;
            (server.more.XFreeEventData)(server.display, cookie);
            if self.grabbed && self.device.is_none_or(|device| device.0 != source) {
                self.device = Some((source, self.tells_positions(server, source)));
            }
            if self.device == Some((source, false)) {
                inbox::with(|inbox| inbox.move_grabbed_mouse(motion));
            }
        }
    }

    fn tells_positions(&self, server: &Connection, device: c_int) -> bool {
        // SAFETY: the answer is null or one device, whose classes each begin with their type.
        unsafe {
            let info = (self.xi.XIQueryDevice)(server.display, device, &mut 0);
            if info.is_null() {
                return false;
            }
            let found = (0..(*info).num_classes as usize)
                .map(|index| *(*info).classes.add(index))
                .filter(|class| **class == VALUATOR_CLASS)
                .map(|class| class.cast::<XIValuatorClassInfo>().read_unaligned())
                .any(|axis| axis.number == 0 && axis.mode == MODE_ABSOLUTE);
            (self.xi.XIFreeDeviceInfo)(info);
            found
        }
    }
}

pub(super) fn button(event: &XButtonEvent) {
    let down = event.type_0 == ButtonPress;
    let button = match event.button {
        1 => MouseButton::Left,
        2 => MouseButton::Middle,
        3 => MouseButton::Right,
        8 => MouseButton::Back,
        9 => MouseButton::Forward,
        // X takes each notch of a wheel for a click.
        wheel @ 4..=7 if down => {
            let notch = [Vec2::Y, Vec2::NEG_Y, Vec2::NEG_X, Vec2::X][wheel as usize - 4];
            return inbox::with(|inbox| inbox.push(Event::Wheel(notch)));
        }
        _ => return,
    };
    inbox::with(|inbox| {
        inbox.move_mouse(vec2(event.x as f32, event.y as f32));
        inbox.set_button(button, down);
    });
}
