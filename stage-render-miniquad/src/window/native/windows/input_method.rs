//! The input method. The window has one only while text input is on, or WASD would open its box.

use std::cell::Cell;
use std::ptr::null_mut;

use stage_core::Rect;
use winapi::shared::minwindef::{BOOL, LRESULT};
use winapi::shared::windef::{HWND, POINT, RECT};
use winapi::um::imm::{
    CFS_EXCLUDE, CFS_POINT, COMPOSITIONFORM, HIMC, ImmGetContext, ImmReleaseContext,
    ImmSetCompositionWindow,
};
use winapi::um::winuser::*;

use super::super::inbox;
use super::messages::Message;

const IACE_DEFAULT: u32 = 0x10;
const GCS_COMPSTR: u32 = 0x8;
const GCS_CURSORPOS: u32 = 0x80;
const GCS_RESULTSTR: u32 = 0x800;
const NI_COMPOSITIONSTR: u32 = 0x15;
const CPS_CANCEL: u32 = 4;
const ISC_SHOWUICOMPOSITIONWINDOW: isize = 0x8000_0000_u32 as isize;

#[repr(C)]
struct CandidateForm {
    index: u32,
    style: u32,
    position: POINT,
    area: RECT,
}

// winapi lacks these.
#[link(name = "imm32")]
unsafe extern "system" {
    fn ImmAssociateContextEx(window: HWND, context: HIMC, flags: u32) -> BOOL;
    fn ImmGetCompositionStringW(context: HIMC, what: u32, text: *mut u16, bytes: u32) -> i32;
    fn ImmNotifyIME(context: HIMC, action: u32, index: u32, value: u32) -> BOOL;
    fn ImmSetCandidateWindow(context: HIMC, form: *const CandidateForm) -> BOOL;
}

thread_local! {
    /// Where the caret is, while text input is on.
    static CARET: Cell<Option<Rect>> = const { Cell::new(None) };
}

pub(super) fn set_caret(window: HWND, caret: Option<Rect>) {
    let was_on = CARET.replace(caret).is_some();
    // SAFETY: the context is live, or is null where that is allowed.
    unsafe {
        if caret.is_none() {
            with_context(window, |context| {
                ImmNotifyIME(context, NI_COMPOSITIONSTR, CPS_CANCEL, 0)
            });
            ImmAssociateContextEx(window, null_mut(), 0);
            inbox::with(|inbox| inbox.compose("", 0));
        } else if !was_on {
            ImmAssociateContextEx(window, null_mut(), IACE_DEFAULT);
        }
    }
    place_candidates(window);
}

/// Answers a message from the input method. `None` leaves it to Windows.
pub(super) fn handle(
    Message {
        window,
        kind,
        wparam,
        lparam,
    }: Message,
) -> Option<LRESULT> {
    match kind {
        // The game draws the composition, and the input method only its candidates.
        WM_IME_SETCONTEXT => {
            // SAFETY: this is the message as it came, less one flag.
            return Some(unsafe {
                DefWindowProcW(window, kind, wparam, lparam & !ISC_SHOWUICOMPOSITIONWINDOW)
            });
        }
        WM_IME_STARTCOMPOSITION => place_candidates(window),
        WM_IME_COMPOSITION => drop(with_context(window, |context| read(context, lparam as u32))),
        WM_IME_ENDCOMPOSITION => inbox::with(|inbox| inbox.compose("", 0)),
        _ => return None,
    }
    Some(0)
}

/// One message can settle some text and begin the next.
fn read(context: HIMC, changed: u32) {
    // SAFETY: with no room Windows gives a number, and otherwise it writes at most that many bytes.
    let number = |what| unsafe { ImmGetCompositionStringW(context, what, null_mut(), 0) }.max(0);
    let text = |what| {
        let mut units = vec![0; number(what) as usize / 2];
        // SAFETY: as above.
        unsafe {
            ImmGetCompositionStringW(context, what, units.as_mut_ptr(), 2 * units.len() as u32)
        };
        units
    };
    if changed & GCS_RESULTSTR != 0 {
        let settled = String::from_utf16_lossy(&text(GCS_RESULTSTR));
        inbox::with(|inbox| inbox.commit(&settled));
    }
    if changed & (GCS_COMPSTR | GCS_CURSORPOS) != 0 || changed == 0 {
        let units = text(GCS_COMPSTR);
        let before = &units[..units.len().min(number(GCS_CURSORPOS) as usize)];
        let [whole, before] = [&units, before].map(String::from_utf16_lossy);
        inbox::with(|inbox| inbox.compose(&whole, before.len()));
    }
}

/// Input methods differ in which of the two forms they read.
fn place_candidates(window: HWND) {
    let Some(caret) = CARET.get() else { return };
    let ([left, top], [right, bottom]) = (caret.min.as_ivec2().into(), caret.max.as_ivec2().into());
    let (position, area) = (
        POINT { x: left, y: top },
        RECT {
            left,
            top,
            right,
            bottom,
        },
    );
    let mut composition = COMPOSITIONFORM {
        dwStyle: CFS_POINT,
        ptCurrentPos: position,
        rcArea: area,
    };
    let candidates = CandidateForm {
        index: 0,
        style: CFS_EXCLUDE,
        position,
        area,
    };
    // SAFETY: the context is live, and Windows copies both forms.
    with_context(window, |context| unsafe {
        ImmSetCompositionWindow(context, &mut composition);
        ImmSetCandidateWindow(context, &candidates);
    });
}

fn with_context<T>(window: HWND, act: impl FnOnce(HIMC) -> T) -> Option<T> {
    // SAFETY: a context that is not null is released once, after its last use.
    unsafe {
        let context = Some(ImmGetContext(window)).filter(|context| !context.is_null())?;
        let result = act(context);
        ImmReleaseContext(window, context);
        Some(result)
    }
}
