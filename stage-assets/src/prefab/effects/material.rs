//! Materials, as they are written.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use stage_core::{Material, Region};

use super::uniform::{Table, ValueText, check};
use crate::Cause;
use crate::prefab::content::SpriteText;
use crate::prefab::origins::Origins;
use crate::ron_text::{Cursor, Finite};

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename = "Material", deny_unknown_fields)]
pub(in crate::prefab) struct MaterialText {
    /// A path, or with a `source` only a name.
    pub(super) shader: String,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    values: Table<ValueText>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    textures: Table<SpriteText>,
    #[serde(skip_serializing_if = "Option::is_none")]
    padding: Option<Finite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) source: Option<String>,
    /// Where a material that is spelt out on a node lies in its file.
    #[serde(skip)]
    pub(super) span: Range<usize>,
}

/// A material where a node has it.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum MaterialUse {
    /// One of the file's `materials`.
    Named(String),
    Inline(MaterialText),
}

impl MaterialUse {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Self, Cause> {
        if cursor.is_at_string() {
            return cursor.value().map(Self::Named);
        }
        let start = cursor.offset();
        let mut material: MaterialText = cursor.value()?;
        material.span = start..cursor.offset();
        Ok(Self::Inline(material))
    }
}

impl MaterialText {
    /// A shader that came from no file is written out.
    pub(super) fn of(material: &Material, origins: &mut Origins<'_>) -> Result<Self, Cause> {
        let shader = material.shader();
        let mut textures = Table::default();
        for (sampler, texture) in shader.samplers().iter().zip(material.textures()) {
            if let Some(texture) = texture {
                let within =
                    |cause| Cause::Invalid(format!("the sampler `{}`: {cause}", sampler.name));
                (textures.0).insert(
                    sampler.name.clone(),
                    origins.image(texture).map_err(within)?,
                );
            }
        }
        // A material remembers the values of uniforms that a reload took away.
        let values =
            (material.named_values()).filter(|(name, value)| check(material, name, value).is_ok());
        let values = values.map(|(name, value)| (name.into(), ValueText::of(value)));
        let path = origins.shader(shader);
        Ok(Self {
            source: path.is_none().then(|| shader.source().into()),
            shader: path.unwrap_or(shader.name()).into(),
            values: Table(values.collect()),
            textures,
            span: 0..0,
            padding: (material.padding() > 0.0).then_some(Finite(material.padding())),
        })
    }

    /// Its settings on `material`, which has its shader. With none, it is that very material.
    pub(super) fn over(
        &self,
        mut material: Material,
        image: impl Fn(&SpriteText) -> Result<Region, Cause>,
    ) -> Result<Material, Cause> {
        let invalid = |error: stage_core::MaterialError| Cause::Invalid(error.to_string());
        for (name, text) in &self.values.0 {
            let value = text.build(&material, name)?;
            material = material.with(name, value).map_err(invalid)?;
        }
        for (name, texture) in &self.textures.0 {
            material = material
                .with_texture(name, image(texture)?)
                .map_err(invalid)?;
        }
        let most = Material::MAX_PADDING;
        match self.padding {
            None => Ok(material),
            Some(Finite(padding)) if (0.0..=most).contains(&padding) => {
                Ok(material.with_padding(padding))
            }
            Some(Finite(padding)) => Err(Cause::Invalid(format!(
                "`padding` cannot be {padding}: it must be from 0 to {most}"
            ))),
        }
    }

    pub(in crate::prefab) fn shader_path(&self) -> Option<&str> {
        self.source.is_none().then_some(&self.shader)
    }

    pub(in crate::prefab) fn images(&self) -> impl Iterator<Item = &SpriteText> {
        self.textures.0.values()
    }

    pub(in crate::prefab) fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let images = self.textures.0.values_mut().map(|sprite| &mut sprite.image);
        images.chain(self.source.is_none().then_some(&mut self.shader))
    }
}
