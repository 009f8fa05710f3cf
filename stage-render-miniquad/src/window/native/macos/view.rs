//! Methods of ours that stand in for those of miniquad's view and delegate.

use std::cell::Cell;
use std::ffi::{c_char, c_void};

use miniquad::native::apple::frameworks::{
    BOOL, Class, NO, NSPoint, NSRect, ObjcId, Object, Sel, YES, class, msg_send, nil, sel, sel_impl,
};
use miniquad::window;
use stage_input::{MouseButton, vec2};

use super::super::inbox;
use super::{cursor, string};

type Method = Option<extern "C" fn(&Object, Sel)>;

unsafe extern "C" {
    fn class_replaceMethod(
        class: *const Class,
        name: Sel,
        method: *const c_void,
        types: *const c_char,
    ) -> Method;
}

thread_local! {
    static MINIQUADS_CURSOR_RECTS: Cell<Method> = const { Cell::new(None) };
}

pub(super) fn take_over() {
    // SAFETY: miniquad has declared both classes and each of these methods, so the types are not
    // read. Each function has the signature of the method that it replaces.
    unsafe {
        let replace =
            |class: &Class, name, method| class_replaceMethod(class, name, method, c"".as_ptr());
        let view = class!(RenderViewClass);
        replace(
            view,
            sel!(otherMouseDown:),
            other_mouse_down as *const c_void,
        );
        replace(view, sel!(otherMouseUp:), other_mouse_up as _);
        replace(view, sel!(performDragOperation:), drop_files as _);
        MINIQUADS_CURSOR_RECTS.set(replace(
            view,
            sel!(resetCursorRects),
            reset_cursor_rects as _,
        ));
        // miniquad's loop ends by itself when the window closes, and `run` then returns.
        let ends_the_process = sel!(applicationShouldTerminateAfterLastWindowClosed:);
        replace(class!(NSAppDelegate), ends_the_process, no as _);
    }
}

extern "C" fn no(_: &Object, _: Sel, _: ObjcId) -> BOOL {
    NO
}

extern "C" fn other_mouse_down(_: &Object, _: Sel, event: ObjcId) {
    other_button(event, true);
}

extern "C" fn other_mouse_up(_: &Object, _: Sel, event: ObjcId) {
    other_button(event, false);
}

/// miniquad takes every further button for the middle one.
fn other_button(event: ObjcId, down: bool) {
    // SAFETY: a mouse's event has both.
    let (number, at): (isize, NSPoint) = unsafe {
        (
            msg_send![event, buttonNumber],
            msg_send![event, locationInWindow],
        )
    };
    let button = match number {
        2 => MouseButton::Middle,
        3 => MouseButton::Back,
        4 => MouseButton::Forward,
        _ => return,
    };
    // AppKit counts points from the bottom. This is the pixel that miniquad makes of a move.
    let at = vec2(at.x as f32, at.y as f32) * window::dpi_scale();
    let at = vec2(at.x, window::screen_size().1 - at.y - 1.0);
    inbox::with(|inbox| {
        inbox.move_mouse(at);
        inbox.set_button(button, down);
    });
}

/// miniquad would read each file whole, and leave out a folder.
extern "C" fn drop_files(_: &Object, _: Sel, drag: ObjcId) -> BOOL {
    let mut taken = NO;
    // SAFETY: the pasteboard gives an array of URLs, or nil, whose count is 0.
    unsafe {
        let pasteboard: ObjcId = msg_send![drag, draggingPasteboard];
        let classes: ObjcId = msg_send![class!(NSArray), arrayWithObject: class!(NSURL)];
        let urls: ObjcId = msg_send![pasteboard, readObjectsForClasses: classes options: nil];
        let count: usize = msg_send![urls, count];
        for index in 0..count {
            let url: ObjcId = msg_send![urls, objectAtIndex: index];
            let is_file: BOOL = msg_send![url, isFileURL];
            if is_file != NO {
                let path = string(msg_send![url, path]);
                inbox::with(|inbox| inbox.drop_file(path.into()));
                taken = YES;
            }
        }
    }
    taken
}

extern "C" fn reset_cursor_rects(view: &Object, name: Sel) {
    if let Some(picture) = cursor::picture() {
        // SAFETY: these are the methods of a view, and the cursor is live.
        unsafe {
            let bounds: NSRect = msg_send![view, bounds];
            let () = msg_send![view, addCursorRect: bounds cursor: picture];
        }
    } else if let Some(miniquads) = MINIQUADS_CURSOR_RECTS.get() {
        miniquads(view, name);
    }
}
