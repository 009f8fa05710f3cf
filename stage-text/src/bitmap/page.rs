//! An image of glyphs, and what its pixels mean.

use std::sync::Arc;

use stage_core::Image;
use stage_core::glam::UVec2;

/// How a page tells ink from background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "bmfont"), allow(dead_code))]
pub(super) enum Ink {
    /// By alpha, and the ink has the page's colours.
    Alpha,
    /// This colour is the background, and any other is ink.
    Unlike([u8; 3]),
    /// One channel, of red, green, blue and alpha, says how much white there is.
    Channel(usize),
    /// The lower half of a channel's range is a black outline, and the upper the glyph upon it.
    Outlined(usize),
}

impl Ink {
    /// Goes by the pixels, because many exporters write the same channel settings for any page.
    pub(super) fn of(image: &Image) -> Self {
        let pixels = image.pixels();
        if pixels.iter().any(|pixel| pixel[3] < 255) {
            Self::Alpha
        } else if pixels.iter().all(|&[r, g, b, _]| r == g && g == b) {
            Self::Channel(0)
        } else {
            Self::Unlike([0; 3])
        }
    }
}

#[derive(Clone)]
pub(super) struct Page {
    pub(super) image: Arc<Image>,
    pub(super) ink: Ink,
}

impl Page {
    /// A pixel with straight alpha.
    pub(super) fn pixel(&self, at: UVec2) -> [u8; 4] {
        let pixel = self.image.pixel(at.x, at.y).unwrap_or_default();
        match self.ink {
            Ink::Unlike(background) if pixel[..3] == background => [0; 4],
            Ink::Alpha | Ink::Unlike(_) => pixel,
            Ink::Channel(channel) => [255, 255, 255, pixel[channel]],
            Ink::Outlined(channel) => {
                let value = pixel[channel];
                let grey = (2 * u16::from(value)).saturating_sub(255) as u8;
                let alpha = (u16::from(value) * 255 / 127).min(255) as u8;
                [grey, grey, grey, alpha]
            }
        }
    }
}
