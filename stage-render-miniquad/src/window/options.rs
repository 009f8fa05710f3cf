use miniquad::conf::{Conf, Icon, Platform};
use stage_core::Image;
use stage_core::glam::{UVec2, uvec2};
use stage_host::WindowSize;

use crate::WindowError;

/// Describes a window. Write the fields that you need, and end with `..WindowOptions::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowOptions {
    /// The text of its title bar. Control characters become spaces.
    pub title: String,
    /// Its `WM_CLASS` on X11. `stage` by default.
    pub app_id: String,
    /// Its size in points, which a dense display draws with several pixels each. 800x600 by default.
    pub size: UVec2,
    /// [`size`](Self::size) is in the display's own pixels.
    pub size_in_pixels: bool,
    /// Draws no faster than the display, sleeping if the driver does not wait. True by default.
    pub vsync: bool,
    /// Covers the whole display.
    pub fullscreen: bool,
    /// Uses every pixel of a dense display, and not a stretched picture. True by default.
    pub high_dpi: bool,
    /// The player can change its size. True by default.
    pub resizable: bool,
    /// Draws only at the start, after a resize and after
    /// [`Window::request_frame`](crate::Window::request_frame).
    pub draw_on_demand: bool,
    /// Its icon, best at 64x64.
    pub icon: Option<Image>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Users cannot name it, so their literals must end in `..WindowOptions::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct NonExhaustive;

impl Default for WindowOptions {
    fn default() -> Self {
        Self {
            title: String::new(),
            app_id: "stage".into(),
            size: uvec2(800, 600),
            size_in_pixels: false,
            vsync: true,
            fullscreen: false,
            high_dpi: true,
            resizable: true,
            draw_on_demand: false,
            icon: None,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl WindowOptions {
    pub(super) fn to_conf(&self) -> Result<Conf, WindowError> {
        check_size(self.size)?;
        Ok(Conf {
            window_title: self.title.replace(char::is_control, " "),
            window_width: self.size.x as i32,
            window_height: self.size.y as i32,
            high_dpi: self.high_dpi,
            fullscreen: self.fullscreen,
            window_resizable: self.resizable,
            icon: self.icon.as_ref().map(|icon| Icon {
                small: shrink(icon),
                medium: shrink(icon),
                big: shrink(icon),
            }),
            platform: Platform {
                swap_interval: Some(self.vsync.into()),
                // A process opens one window, so this leaks once.
                linux_wm_class: self.app_id.replace(char::is_control, " ").leak(),
                ..Platform::default()
            },
            ..Conf::default()
        })
    }
}

pub(super) fn check_size(size: UVec2) -> Result<(), WindowError> {
    let checked = WindowSize::Points(size).check();
    checked.map_err(|_| WindowError::BadSize(size))
}

/// The nearest pixels of `image`, as a square of `BYTES` bytes.
fn shrink<const BYTES: usize>(image: &Image) -> [u8; BYTES] {
    let side = (BYTES as u32 / 4).isqrt();
    std::array::from_fn(|byte| {
        let pixel = byte as u32 / 4;
        let source = (uvec2(pixel % side, pixel / side) * 2 + 1) * image.size() / (side * 2);
        image.pixel(source.x, source.y).unwrap_or_default()[byte % 4]
    })
}
