//! Short ways to write the looks and classes that recur.

use stage_core::Color;
use stage_core::glam::vec2;

use crate::{Class, Figure, Look, Palette};

pub(super) const RADIUS: f32 = 6.0;
pub(super) const ROUND: f32 = 100.0;
pub(super) const ROW: f32 = 32.0;

pub(super) fn fill(fill: Color, radius: f32) -> Look {
    Look {
        fill,
        radius,
        ..Look::default()
    }
}

pub(super) fn bare() -> Class {
    Class::default()
}

pub(super) fn plain(normal: Look) -> Class {
    Class { normal, ..bare() }
}

pub(super) fn card(color: Color, colors: &Palette) -> Class {
    plain(fill(color, RADIUS).lined(1.0, colors.border))
}

/// Something that the player can point at and focus.
pub(super) fn control(rest: Color, lit: Color, colors: &Palette) -> Class {
    let class = Class {
        hovered: Some(fill(lit, RADIUS)),
        focused: Some(fill(lit, RADIUS).lined(2.0, colors.accent)),
        pressed: Some(fill(colors.sunken, RADIUS).lined(2.0, colors.accent.with_alpha(0.6))),
        disabled: Some(fill(rest.with_alpha(rest.a * 0.4), RADIUS).inked(colors.disabled)),
        ..plain(fill(rest, RADIUS))
    };
    class.padded(10.0, 4.0).spaced(10.0).sized(0.0, ROW)
}

/// A control that has no background at rest.
pub(super) fn row(colors: &Palette) -> Class {
    control(Color::CLEAR, colors.control.with_alpha(0.7), colors)
}

pub(super) fn arrow(figure: Figure, colors: &Palette) -> Class {
    let look = |fill| Look {
        figure,
        fill,
        border_width: 2.0,
        ..Look::default()
    };
    let class = Class {
        hovered: Some(look(colors.text)),
        focused: Some(look(colors.accent)),
        pressed: Some(look(colors.accent)),
        disabled: Some(look(colors.disabled)),
        ..plain(look(colors.muted))
    };
    class.sized(22.0, 22.0)
}

pub(super) fn text(color: Option<Color>, text_size: Option<f32>, colors: &Palette) -> Class {
    Class {
        disabled: Some(Look::default().inked(colors.disabled)),
        text_size,
        ..plain(Look {
            text: color,
            ..Look::default()
        })
    }
}

impl Look {
    pub(super) fn lined(mut self, width: f32, color: Color) -> Self {
        (self.border_width, self.border) = (width, color);
        self
    }

    pub(super) fn inked(mut self, text: Color) -> Self {
        self.text = Some(text);
        self
    }
}

impl Class {
    pub(super) fn padded(mut self, across: f32, down: f32) -> Self {
        self.padding = vec2(across, down).into();
        self
    }

    pub(super) fn spaced(mut self, gap: f32) -> Self {
        self.gap = gap;
        self
    }

    pub(super) fn sized(mut self, width: f32, height: f32) -> Self {
        self.min_size = vec2(width, height);
        self
    }
}
