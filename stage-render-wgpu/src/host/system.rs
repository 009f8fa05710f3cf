//! What has to be asked of each system in its own way.

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::window::WindowAttributes;

pub(super) fn event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // A test does not run on the main thread. The call for X11 holds for Wayland too.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    // The menu's Quit would end the process without asking the game. Cmd-Q is taken as a key instead.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

/// Sets `WM_CLASS` on X11, and the app id on Wayland.
#[cfg(target_os = "linux")]
pub(super) fn named(attributes: WindowAttributes, app_id: &str) -> WindowAttributes {
    winit::platform::x11::WindowAttributesExtX11::with_name(attributes, app_id, app_id)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn named(attributes: WindowAttributes, _: &str) -> WindowAttributes {
    attributes
}
