use glam::{Affine2, UVec2, Vec2};

use crate::{Image, Rect};

/// How a game's logical size meets a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// As large as fits without distortion, with black bars on two sides.
    #[default]
    Letterbox,
    /// Fills the window, distorted if need be.
    Stretch,
    /// The largest whole-number scale that fits, for pixel art. In a window smaller than the
    /// logical size it shrinks as `Letterbox` does.
    Integer,
    /// The scale of `Letterbox`, but the logical size grows to fill the bars. It stops growing at
    /// [`Image::MAX_SIDE`], so a sliver of a window keeps some of its bars.
    Expand,
}

/// A logical size fitted to a surface of pixels.
///
/// ```
/// use stage_core::glam::{uvec2, vec2};
/// use stage_core::{Fit, Screen};
///
/// let screen = Screen::new(uvec2(320, 180), uvec2(1000, 600), Fit::Integer);
/// assert_eq!(screen.scale(), vec2(3.0, 3.0));
/// assert_eq!(screen.to_logical(vec2(500.0, 300.0)), vec2(160.0, 90.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    logical: Vec2,
    pixels: UVec2,
    viewport: Rect,
}

impl Screen {
    /// Fits `logical` to a surface of `pixels`. A side of 0 counts as 1.
    pub fn new(logical: UVec2, pixels: UVec2, fit: Fit) -> Self {
        let pixels = pixels.max(UVec2::ONE);
        let (mut logical, surface) = (logical.max(UVec2::ONE).as_vec2(), pixels.as_vec2());
        let scale = (surface / logical).min_element();
        let covered = match fit {
            Fit::Stretch => surface,
            Fit::Integer if scale >= 1.0 => logical * scale.floor(),
            Fit::Letterbox | Fit::Integer => (logical * scale).round().max(Vec2::ONE),
            Fit::Expand => {
                let filling = (surface / scale).round().max(logical);
                logical = filling.min(Vec2::splat(Image::MAX_SIDE as f32).max(logical));
                let part = (logical * scale).round().max(Vec2::ONE);
                Vec2::select(logical.cmplt(filling), part, surface)
            }
        };
        let viewport = Rect::from_pos_size(((surface - covered) / 2.0).floor(), covered);
        Self {
            logical,
            pixels,
            viewport,
        }
    }

    /// One pixel for each logical unit.
    pub fn exact(size: UVec2) -> Self {
        Self::new(size, size, Fit::Stretch)
    }

    /// The same picture on a surface with no side longer than `max_side`, for a renderer that
    /// cannot draw this one. Stretch that surface over the window.
    ///
    /// ```
    /// use stage_core::glam::{uvec2, vec2};
    /// use stage_core::{Fit, Screen};
    ///
    /// let screen = Screen::new(uvec2(320, 180), uvec2(7680, 2160), Fit::Letterbox).limited_to(3840);
    /// assert_eq!((screen.pixel_size(), screen.scale()), (uvec2(3840, 1080), vec2(6.0, 6.0)));
    /// ```
    #[must_use]
    pub fn limited_to(self, max_side: u32) -> Self {
        let (max_side, longest) = (max_side.max(1), self.pixels.max_element());
        if longest <= max_side {
            return self;
        }
        let shrunk = |lengths: Vec2| (lengths * (max_side as f32 / longest as f32)).round();
        let pixels = shrunk(self.pixels.as_vec2()).as_uvec2();
        let pixels = pixels.clamp(UVec2::ONE, UVec2::splat(max_side));
        let min = shrunk(self.viewport.min).min(pixels.as_vec2() - 1.0);
        let max = shrunk(self.viewport.max).max(min + 1.0);
        Self {
            logical: self.logical,
            pixels,
            viewport: Rect {
                min,
                max: max.min(pixels.as_vec2()),
            },
        }
    }

    /// The size in the game's units, always whole. Only [`Fit::Expand`] changes it.
    pub fn logical_size(&self) -> Vec2 {
        self.logical
    }

    /// The size of the whole surface, bars included.
    pub fn pixel_size(&self) -> UVec2 {
        self.pixels
    }

    /// The pixels that the game covers. Its edges are whole numbers.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// Pixels per logical unit.
    pub fn scale(&self) -> Vec2 {
        self.viewport.size() / self.logical
    }

    /// The transform from logical units to pixels.
    pub fn transform(&self) -> Affine2 {
        Rect::from_pos_size(self.viewport.min, self.scale()).unit_transform()
    }

    /// A position on the surface in logical units. On a bar it lies outside the logical size.
    pub fn to_logical(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.viewport.min) / self.scale()
    }

    /// The pixels whose centres lie in a logical rectangle, or all of the game's for `None`.
    ///
    /// The result has whole edges, lies within the viewport, and may have no area.
    pub fn scissor(&self, logical: Option<Rect>) -> Rect {
        let Rect { min, max } = self.viewport;
        let edge = |point| {
            (self.transform().transform_point2(point) - 0.5)
                .ceil()
                .max(min)
                .min(max)
        };
        match logical {
            None => self.viewport,
            Some(rect) if rect.is_empty() => Rect { min, max: min },
            Some(rect) => {
                let rect = rect.intersection(Rect::from_size(self.logical));
                Rect {
                    min: edge(rect.min),
                    max: edge(rect.max.max(rect.min)),
                }
            }
        }
    }
}
