//! Joins and leaves consoles. Windows changes the standard handles when it does either, and Rust
//! asks for them anew at each write.

#![expect(unsafe_code, reason = "the console is reached only through Win32")]

use std::io::{IsTerminal, stderr, stdin, stdout};
use std::ptr::null_mut;
use std::sync::Once;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleProcessList, GetConsoleWindow,
    GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{GA_PARENT, GetAncestor, GetDesktopWindow};

const STREAMS: [STD_HANDLE; 3] = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];

/// A process that has left its own console must not join its parent's later.
static ATTACH: Once = Once::new();

pub(super) fn attach() {
    ATTACH.call_once(|| {
        let redirected = STREAMS.map(open_handle);
        // SAFETY: it takes no pointer. It fails if there is a console already, or none to join.
        if unsafe { AttachConsole(ATTACH_PARENT_PROCESS) } == 0 {
            return;
        }
        // What `cmd` has redirected would now go to the console.
        for (stream, handle) in STREAMS.into_iter().zip(redirected) {
            if let Some(handle) = handle {
                // SAFETY: the handle was this stream's a moment ago, and nothing has closed it.
                unsafe { SetStdHandle(stream, handle) };
            }
        }
    });
}

pub(super) fn close_own() {
    attach();
    if !owns_console_window() {
        return;
    }
    let on_console = [
        stdin().is_terminal(),
        stdout().is_terminal(),
        stderr().is_terminal(),
    ];
    // The numbers of these handles are about to be free, and a save could be given one of them.
    for (stream, _) in STREAMS.into_iter().zip(on_console).filter(|&(_, on)| on) {
        // SAFETY: null means that there is no such stream, and Rust then discards what is written.
        unsafe { SetStdHandle(stream, null_mut()) };
    }
    // SAFETY: no standard stream refers to the console any longer.
    unsafe { FreeConsole() };
}

/// Whether what is written to stderr can be read after this process has ended.
pub(crate) fn stderr_outlives_process() -> bool {
    open_handle(STD_ERROR_HANDLE).is_some() && !(stderr().is_terminal() && owns_console_window())
}

/// A console with no window on the desktop is one that a script has hidden, or a Unix terminal under Wine.
fn owns_console_window() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many ids as the call is told. A null window has no ancestor.
    unsafe {
        GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1
            && GetAncestor(GetConsoleWindow(), GA_PARENT) == GetDesktopWindow()
    }
}

/// A stream's handle, if it leads anywhere. Explorer leaves null there, or a monitor's handle.
fn open_handle(stream: STD_HANDLE) -> Option<HANDLE> {
    // SAFETY: neither call takes a pointer, and `GetFileType` only fails on what is not a file.
    unsafe {
        let handle = GetStdHandle(stream);
        (GetFileType(handle) != FILE_TYPE_UNKNOWN).then_some(handle)
    }
}
