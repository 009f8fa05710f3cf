//! How single values are written.

use serde::{Deserialize, Serialize};
use stage_core::glam::{Vec2, vec2};
use stage_core::{Blend, Color, Filter};

use crate::ron_text::{ColorText, Finite};

/// A value of the tree, and its form in a file.
pub(super) trait Written: Sized {
    type Text;

    fn from_text(text: Self::Text) -> Self;

    /// `None` if the format cannot hold it.
    fn to_text(&self) -> Option<Self::Text>;
}

pub(super) type Pair = (Finite, Finite);

macro_rules! written_as_is {
    ($($type:ty),*) => {$(
        impl Written for $type {
            type Text = Self;

            fn from_text(text: Self) -> Self {
                text
            }

            fn to_text(&self) -> Option<Self> {
                Some(self.to_owned())
            }
        }
    )*};
}

written_as_is!(bool, i32, String);

macro_rules! written_by_name {
    ($type:ident as $text:ident, $label:literal: $($variant:ident),*) => {
        #[derive(Clone, Copy, Deserialize, Serialize)]
        #[serde(rename = $label)]
        pub(super) enum $text {
            $($variant),*
        }

        impl Written for $type {
            type Text = $text;

            fn from_text(text: $text) -> Self {
                match text {
                    $($text::$variant => Self::$variant),*
                }
            }

            fn to_text(&self) -> Option<$text> {
                match self {
                    $(Self::$variant => Some($text::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

written_by_name!(Blend as BlendText, "Blend": Normal, Add, Multiply, Screen, Subtract, Erase, Mask, Atop, Light, Replace);
written_by_name!(Filter as FilterText, "Filter": Linear, Nearest);

impl Written for f32 {
    type Text = Finite;

    fn from_text(text: Finite) -> Self {
        text.0
    }

    fn to_text(&self) -> Option<Finite> {
        self.is_finite().then_some(Finite(*self))
    }
}

impl Written for Vec2 {
    type Text = Pair;

    fn from_text((x, y): Pair) -> Self {
        vec2(x.0, y.0)
    }

    fn to_text(&self) -> Option<Pair> {
        self.x.to_text().zip(self.y.to_text())
    }
}

impl Written for Color {
    type Text = ColorText;

    fn from_text(text: ColorText) -> Self {
        text.0
    }

    fn to_text(&self) -> Option<ColorText> {
        let finite = [self.r, self.g, self.b, self.a]
            .into_iter()
            .all(f32::is_finite);
        finite.then_some(ColorText(*self))
    }
}
