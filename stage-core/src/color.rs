use glam::Vec4;

/// An sRGB colour with straight alpha. Each channel runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// Opaque white, which leaves a texture as it is.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// Nothing at all.
    pub const CLEAR: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);
    /// Pure red.
    pub const RED: Self = Self::rgb(1.0, 0.0, 0.0);
    /// Pure green.
    pub const GREEN: Self = Self::rgb(0.0, 1.0, 0.0);
    /// Pure blue.
    pub const BLUE: Self = Self::rgb(0.0, 0.0, 1.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// A colour with an opacity.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_bytes([r, g, b, 255])
    }

    /// From red, green, blue and straight alpha, each from 0 to 255.
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self::rgba(
            r as f32 / 255.0,
            g as f32 / 255.0,
            b as f32 / 255.0,
            a as f32 / 255.0,
        )
    }

    /// The same colour at another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The colour a share `t` of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let [r, g, b, a] = (self.to_vec4() * (1.0 - t) + other.to_vec4() * t).to_array();
        Self { r, g, b, a }
    }

    /// Red, green, blue and straight alpha, clamped to 0..=255. A NaN counts as 0.
    pub fn to_bytes(self) -> [u8; 4] {
        quantise(self.clamped())
    }

    /// As [`to_bytes`](Self::to_bytes), with red, green and blue multiplied by alpha.
    #[inline]
    pub fn to_premultiplied(self) -> [u8; 4] {
        let color = self.clamped();
        quantise(color * Vec4::new(color.w, color.w, color.w, 1.0))
    }

    #[inline]
    fn to_vec4(self) -> Vec4 {
        Vec4::new(self.r, self.g, self.b, self.a)
    }

    #[inline]
    fn clamped(self) -> Vec4 {
        let color = self.to_vec4();
        Vec4::select(color.cmpgt(Vec4::ZERO), color, Vec4::ZERO).min(Vec4::ONE)
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

/// Rounds by adding 2^23, which costs less than four saturating casts.
#[inline]
fn quantise(unit: Vec4) -> [u8; 4] {
    (unit * 255.0 + (1 << 23) as f32)
        .to_array()
        .map(|channel| channel.to_bits() as u8)
}

/// `a * b / 255`, rounded.
#[inline]
pub(crate) fn scale_byte(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}
