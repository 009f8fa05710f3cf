use stage_core::Image;
use stage_core::glam::{UVec2, uvec2};

use crate::RequestError;

/// The window that a game wants. Write the fields that you need, and end with
/// `..WindowSettings::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowSettings {
    /// The text of its title bar. A host gets it with no control characters.
    pub title: String,
    /// The name by which a Linux desktop matches it to a launcher and an icon: `WM_CLASS` on X11, and
    /// the app id on Wayland. A host gets it with no control characters. `stage` by default.
    pub app_id: String,
    /// The size of its inside. 800x600 points by default.
    pub size: WindowSize,
    /// It draws no faster than the display. True by default.
    pub vsync: bool,
    /// It covers the whole display.
    pub fullscreen: bool,
    /// It uses every pixel of a dense display, and not a stretched picture. True by default.
    pub high_dpi: bool,
    /// The player can change its size. True by default.
    pub resizable: bool,
    /// Its icon, best at 64x64.
    pub icon: Option<Image>,
    /// A frame comes only after input, or when the game asks. The [`Driver`](crate::Driver) sees to
    /// this, so a host need not read it.
    pub draw_on_demand: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Users cannot name it, so their literals must end in `..WindowSettings::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct NonExhaustive;

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            title: String::new(),
            app_id: "stage".into(),
            size: WindowSize::Points(uvec2(800, 600)),
            vsync: true,
            fullscreen: false,
            high_dpi: true,
            resizable: true,
            icon: None,
            draw_on_demand: false,
            _non_exhaustive: NonExhaustive,
        }
    }
}

/// How large a window is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowSize {
    /// In units that look the same on every display: at 200%, a point is two pixels across.
    Points(UVec2),
    /// In the display's own pixels.
    Pixels(UVec2),
}

impl WindowSize {
    /// The size in pixels, on a display that has `scale` pixels for each point.
    ///
    /// ```
    /// # use stage_core::glam::uvec2;
    /// # use stage_host::WindowSize;
    /// assert_eq!(WindowSize::Points(uvec2(960, 540)).to_pixels(1.75), uvec2(1680, 945));
    /// assert_eq!(WindowSize::Pixels(uvec2(960, 540)).to_pixels(1.75), uvec2(960, 540));
    /// ```
    pub fn to_pixels(self, scale: f32) -> UVec2 {
        let pixels = match self {
            Self::Points(size) => (size.as_vec2() * scale).round().as_uvec2(),
            Self::Pixels(size) => size,
        };
        pixels.clamp(UVec2::ONE, UVec2::splat(Image::MAX_SIDE))
    }

    /// As [`to_pixels`](Self::to_pixels), for a window that has to fit on a display of this many pixels.
    ///
    /// Points are scaled only as far as leaves a tenth of the display for a title bar and a task bar.
    /// A point never gets less than one pixel that way.
    ///
    /// ```
    /// # use stage_core::glam::uvec2;
    /// # use stage_host::WindowSize;
    /// let on_a_laptop = |x, y| WindowSize::Points(uvec2(x, y)).to_pixels_within(1.5, uvec2(1920, 1080));
    /// assert_eq!(on_a_laptop(640, 360), uvec2(960, 540));
    /// assert_eq!(on_a_laptop(1440, 810), uvec2(1728, 972));
    /// assert_eq!(on_a_laptop(1920, 1080), uvec2(1920, 1080));
    /// ```
    pub fn to_pixels_within(self, scale: f32, display: UVec2) -> UVec2 {
        let fitting = (display.as_vec2() * 0.9 / self.to_pixels(1.0).as_vec2()).min_element();
        self.to_pixels(scale.min(fitting.max(1.0)))
    }

    /// Refuses a side that is 0 or longer than [`Image::MAX_SIDE`]. X ends a process that asks for one.
    pub fn check(self) -> Result<(), RequestError> {
        let (Self::Points(size) | Self::Pixels(size)) = self;
        if size.min_element() == 0 || size.max_element() > Image::MAX_SIDE {
            return Err(RequestError::BadSize(size));
        }
        Ok(())
    }
}

/// Systems take a title as a C string, or cut it at a line's end.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
