//! Lights and occluders, as they are written.

use serde::{Deserialize, Serialize};
use stage_core::glam::Vec2;
use stage_core::{Color, Rect, Region};
use stage_effects::{Falloff, Light, Occluder, Shadows};

use super::settings::settings;
use crate::prefab::content::SpriteText;
use crate::prefab::values::{Pair, Written};
use crate::ron_text::Finite;

settings!(LightText, "Light", Light {
    color: Color, power: f32, radius: f32, falloff: Falloff, angle: f32, cone_softness: f32,
    shadows: Shadows, height: f32
} and texture: SpriteText);

/// What a light's fields are written over.
pub(super) fn default_light(texture: Option<Region>) -> Light {
    texture.map_or_else(Light::default, Light::textured)
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename = "Falloff")]
pub(in crate::prefab) enum FalloffText {
    None,
    Linear,
    Smooth,
    Quadratic,
}

impl Written for Falloff {
    type Text = FalloffText;

    fn from_text(text: FalloffText) -> Self {
        match text {
            FalloffText::None => Self::None,
            FalloffText::Linear => Self::Linear,
            FalloffText::Smooth => Self::Smooth,
            FalloffText::Quadratic => Self::Quadratic,
        }
    }

    fn to_text(&self) -> Option<FalloffText> {
        match self {
            Self::None => Some(FalloffText::None),
            Self::Linear => Some(FalloffText::Linear),
            Self::Smooth => Some(FalloffText::Smooth),
            Self::Quadratic => Some(FalloffText::Quadratic),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename = "Shadows")]
pub(in crate::prefab) enum ShadowsText {
    None,
    Hard,
    Soft(Finite),
}

impl Written for Shadows {
    type Text = ShadowsText;

    fn from_text(text: ShadowsText) -> Self {
        match text {
            ShadowsText::None => Self::None,
            ShadowsText::Hard => Self::Hard,
            ShadowsText::Soft(width) => Self::Soft(width.0),
        }
    }

    fn to_text(&self) -> Option<ShadowsText> {
        match self {
            Self::None => Some(ShadowsText::None),
            Self::Hard => Some(ShadowsText::Hard),
            Self::Soft(width) => width.to_text().map(ShadowsText::Soft),
            _ => None,
        }
    }
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename = "Occluder", deny_unknown_fields)]
pub(super) enum OccluderText {
    Polygon {
        points: Vec<Pair>,
        #[serde(skip_serializing_if = "Option::is_none")]
        lit: Option<bool>,
    },
    Chain {
        points: Vec<Pair>,
    },
    Rect {
        #[serde(default)]
        pos: Pair,
        size: Pair,
        #[serde(skip_serializing_if = "Option::is_none")]
        lit: Option<bool>,
    },
    Circle {
        #[serde(default)]
        center: Pair,
        radius: Finite,
        #[serde(skip_serializing_if = "Option::is_none")]
        lit: Option<bool>,
    },
}

impl OccluderText {
    pub(super) fn of(occluder: &Occluder) -> Self {
        // An occluder holds no point that is not finite.
        let points = occluder.points().iter().filter_map(Vec2::to_text).collect();
        if !occluder.is_closed() {
            return Self::Chain { points };
        }
        let lit = (!occluder.is_lit()).then_some(false);
        Self::Polygon { points, lit }
    }

    pub(super) fn build(&self) -> Occluder {
        let point = |pair: &Pair| Vec2::from_text(*pair);
        let (occluder, lit) = match self {
            Self::Polygon { points, lit } => (Occluder::polygon(points.iter().map(point)), *lit),
            Self::Chain { points } => (Occluder::chain(points.iter().map(point)), None),
            Self::Rect { pos, size, lit } => (
                Occluder::rect(Rect::from_pos_size(point(pos), point(size))),
                *lit,
            ),
            Self::Circle {
                center,
                radius,
                lit,
            } => (Occluder::circle(point(center), radius.0), *lit),
        };
        match lit {
            Some(false) => occluder.unlit(),
            _ => occluder,
        }
    }

    pub(super) fn written_points(&self) -> usize {
        match self {
            Self::Polygon { points, .. } | Self::Chain { points } => points.len(),
            Self::Rect { .. } | Self::Circle { .. } => 1,
        }
    }
}
