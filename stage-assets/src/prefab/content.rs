//! What a node shows, as it is written.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stage_core::Filter;
use stage_core::glam::{UVec2, uvec2};

use super::aseprite::AsepriteText;
use super::atlas::AtlasText;
use super::values::{FilterText, Pair, Written};
use crate::ron_text::{ColorText, Finite};
use crate::texture::cut::Cut;
use crate::{AsepriteOptions, TextureOptions};

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename = "Content")]
pub(super) enum ContentText {
    Solid,
    Nothing,
    Sprite(SpriteText),
    Sheet(SheetText),
    Mesh(Vec<PartText>),
    SharedMesh(String),
    Prefab(String),
    Atlas(AtlasText),
}

type Rectangle = (u32, u32, u32, u32);

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename = "Sprite", deny_unknown_fields)]
pub(super) struct SpriteText {
    pub(super) image: String,
    /// With this, `image` is an atlas.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) frame: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) suffix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rect: Option<Rectangle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) trim: Option<Rectangle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) filter: Option<FilterText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pack: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mask: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) aseprite: Option<Box<AsepriteText>>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(rename = "Sheet", deny_unknown_fields)]
pub(super) struct SheetText {
    pub(super) file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) frame: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) play: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) speed: Option<Finite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) paused: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) filter: Option<FilterText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pack: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mask: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) aseprite: Option<Box<AsepriteText>>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename = "Part", deny_unknown_fields)]
pub(super) enum PartText {
    Rect {
        #[serde(default)]
        pos: Pair,
        size: Pair,
        #[serde(default, skip_serializing_if = "is_default")]
        color: ColorText,
        #[serde(skip_serializing_if = "Option::is_none")]
        sprite: Option<SpriteText>,
    },
    Quad {
        #[serde(default)]
        pos: Pair,
        x_axis: Pair,
        y_axis: Pair,
        #[serde(default, skip_serializing_if = "is_default")]
        color: ColorText,
        #[serde(skip_serializing_if = "Option::is_none")]
        sprite: Option<SpriteText>,
    },
    Triangles {
        #[serde(skip_serializing_if = "Option::is_none")]
        image: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        filter: Option<FilterText>,
        vertices: Vec<VertexText>,
        indices: Option<Vec<u32>>,
    },
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename = "Vertex", deny_unknown_fields)]
pub(super) struct VertexText {
    pub(super) pos: Pair,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) texel: Pair,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) color: ColorText,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A path, how its images become textures, and what is chosen of a `.aseprite` file.
pub(super) type Reference<'a> = (&'a str, TextureOptions, Option<Arc<AsepriteOptions>>);

pub(super) fn options(
    inherited: &TextureOptions,
    filter: Option<FilterText>,
    pack: Option<bool>,
    mask: Option<u8>,
) -> TextureOptions {
    TextureOptions {
        filter: filter.map(Filter::from_text).or(inherited.filter),
        pack: pack.unwrap_or(inherited.pack),
        mask: mask.or(inherited.mask),
        ..inherited.clone()
    }
}

impl SpriteText {
    pub(super) fn reference(&self, inherited: &TextureOptions) -> Reference<'_> {
        (
            &self.image,
            options(inherited, self.filter, self.pack, self.mask),
            self.aseprite.as_ref().and_then(|text| text.options()),
        )
    }

    pub(super) fn cut(&self) -> Cut {
        let split = |(x, y, width, height)| (uvec2(x, y), uvec2(width, height));
        Cut {
            rect: self.rect.map(split),
            trim: self.trim.map(split),
        }
    }
}

pub(super) fn rectangle((pos, size): (UVec2, UVec2)) -> Rectangle {
    (pos.x, pos.y, size.x, size.y)
}

impl SheetText {
    pub(super) fn reference(&self, inherited: &TextureOptions) -> Reference<'_> {
        (
            &self.file,
            options(inherited, self.filter, self.pack, self.mask),
            self.aseprite.as_ref().and_then(|text| text.options()),
        )
    }
}

impl PartText {
    pub(super) fn reference(&self, inherited: &TextureOptions) -> Option<Reference<'_>> {
        match self {
            Self::Rect { sprite, .. } | Self::Quad { sprite, .. } => {
                Some(sprite.as_ref()?.reference(inherited))
            }
            // Never packed, as vertices count texels from the corner of the texture.
            Self::Triangles { image, filter, .. } => Some((
                image.as_ref()?,
                options(inherited, *filter, Some(false), None),
                None,
            )),
        }
    }

    pub(super) fn sprite(&self) -> Option<&SpriteText> {
        match self {
            Self::Rect { sprite, .. } | Self::Quad { sprite, .. } => sprite.as_ref(),
            Self::Triangles { .. } => None,
        }
    }

    pub(super) fn path_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Rect { sprite, .. } | Self::Quad { sprite, .. } => {
                Some(&mut sprite.as_mut()?.image)
            }
            Self::Triangles { image, .. } => image.as_mut(),
        }
    }
}

impl ContentText {
    pub(super) fn path_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Sprite(SpriteText { image: path, .. })
            | Self::Sheet(SheetText { file: path, .. })
            | Self::Atlas(AtlasText { file: path, .. })
            | Self::Prefab(path) => Some(path),
            _ => None,
        }
    }
}
