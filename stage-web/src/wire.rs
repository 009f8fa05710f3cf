//! The imports, which `page/imports.js` supplies.
//!
//! Text goes out as a pointer and a length. To send bytes back, an import leaves them as its reply.

#[link(wasm_import_module = "stage")]
unsafe extern "C" {
    safe fn reply_length() -> usize;
    fn reply_copy(to: *mut u8);

    pub(crate) safe fn page_now() -> f64;
    pub(crate) safe fn page_query();
    pub(crate) fn page_warn(text: *const u8, length: usize);
    pub(crate) fn page_fail(text: *const u8, length: usize);
    pub(crate) fn page_end(text: *const u8, length: usize);

    pub(crate) fn canvas_title(text: *const u8, length: usize);
    pub(crate) safe fn canvas_time() -> f64;
    pub(crate) safe fn canvas_density() -> f32;
    pub(crate) safe fn canvas_event() -> bool;
    pub(crate) safe fn canvas_attachment();

    pub(crate) safe fn ask_fullscreen(fullscreen: bool);
    pub(crate) fn ask_cursor_shape(name: *const u8, length: usize);
    pub(crate) fn ask_cursor_image(rgba: *const u8, length: usize, width: u32, x: u32, y: u32);
    pub(crate) safe fn ask_cursor_visible(visible: bool);
    pub(crate) safe fn ask_mouse_grab(grab: bool);
    pub(crate) safe fn ask_text_start(left: f32, top: f32, height: f32);
    pub(crate) safe fn ask_text_stop();
    pub(crate) fn ask_copy(text: *const u8, length: usize);
    pub(crate) safe fn ask_paste();
    pub(crate) safe fn ask_rumble(pad: u32, strong: f32, weak: f32, seconds: f32);
    pub(crate) safe fn ask_files(accept: bool, largest: usize);
    pub(crate) safe fn ask_before_leaving(ask: bool);

    pub(crate) safe fn file_names();
    pub(crate) fn file_read(path: *const u8, length: usize) -> u32;
    pub(crate) fn file_fetch(path: *const u8, length: usize, ticket: u32);

    pub(crate) safe fn storage_keys() -> u32;
    pub(crate) fn storage_get(key: *const u8, length: usize) -> u32;
    pub(crate) fn storage_set(key: *const u8, length: usize, text: *const u8, count: usize) -> u32;
    pub(crate) fn storage_remove(key: *const u8, length: usize) -> u32;

    pub(crate) safe fn sound_is_taken() -> bool;
}

// How an import went. `page/wire.js` has the same numbers.
pub(crate) const DONE: u32 = 0;
pub(crate) const ABSENT: u32 = 1;
pub(crate) const NOT_YET: u32 = 2;

/// Calls an import that takes one string.
pub(crate) fn send<T>(import: unsafe extern "C" fn(*const u8, usize) -> T, text: &str) -> T {
    // SAFETY: each import of this shape reads that many bytes, and keeps no pointer.
    unsafe { import(text.as_ptr(), text.len()) }
}

/// What the last import left.
pub(crate) fn reply() -> Vec<u8> {
    let mut bytes = vec![0; reply_length()];
    // SAFETY: it writes as many bytes as it has just said.
    unsafe { reply_copy(bytes.as_mut_ptr()) };
    bytes
}

pub(crate) fn reply_text() -> String {
    String::from_utf8(reply()).unwrap_or_default()
}

/// Each string of a list ends in the byte 0xff, which UTF-8 never has.
pub(crate) fn reply_list() -> Vec<String> {
    let bytes = reply();
    let mut items: Vec<String> = bytes
        .split(|&byte| byte == 0xff)
        .map(|item| String::from_utf8_lossy(item).into())
        .collect();
    items.pop();
    items
}
