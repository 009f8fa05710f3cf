//! Reads and writes the fields of a node that hold its effects.

#[cfg(feature = "effects")]
use super::light::{LightText, OccluderText};
use super::material::{MaterialText, MaterialUse};
use super::settings::{DepthCueText, GroupText, NormalMapText, SwayText};
use super::uniform::{Table, ValueText};
use super::{ARE_READ, lacks_feature};
use crate::Cause;
use crate::prefab::content::SpriteText;
use crate::prefab::write::Writer;
use crate::ron_text::{ColorText, Cursor};

#[derive(Clone, Default)]
pub(in crate::prefab) struct EffectsText {
    pub(super) material: Option<MaterialUse>,
    pub(super) values: Option<Table<ValueText>>,
    pub(super) overlay: Option<ColorText>,
    pub(super) normal_map: Option<NormalMapText>,
    pub(super) sway: Option<SwayText>,
    pub(super) depth_cue: Option<DepthCueText>,
    pub(super) group: Option<GroupText>,
    pub(super) posts: Option<Vec<MaterialUse>>,
    #[cfg(feature = "effects")]
    pub(super) light: Option<LightText>,
    #[cfg(feature = "effects")]
    pub(super) occluder: Option<OccluderText>,
}

impl EffectsText {
    /// Reads the value of the field of this name.
    pub(in crate::prefab) fn read(
        &mut self,
        field: &str,
        cursor: &mut Cursor<'_>,
    ) -> Result<(), Cause> {
        match field {
            _ if !ARE_READ => return Err(lacks_feature(field, cursor)),
            "material" => self.material = Some(MaterialUse::read(cursor)?),
            "values" => self.values = Some(cursor.value()?),
            "overlay" => self.overlay = Some(cursor.value()?),
            "normal_map" => self.normal_map = Some(cursor.value()?),
            "sway" => self.sway = Some(cursor.value()?),
            "depth_cue" => self.depth_cue = Some(cursor.value()?),
            "group" => self.group = Some(cursor.value()?),
            "posts" => {
                let posts = self.posts.insert(Vec::new());
                cursor.expect("[")?;
                while !cursor.take("]")? {
                    posts.push(MaterialUse::read(cursor)?);
                    cursor.end_item("]")?;
                }
            }
            #[cfg(feature = "effects")]
            "light" => self.light = Some(cursor.value()?),
            #[cfg(feature = "effects")]
            "occluder" => self.occluder = Some(cursor.value()?),
            _ => return Err(lacks_feature(field, cursor)),
        }
        Ok(())
    }

    pub(in crate::prefab) fn write(&self, writer: &mut Writer) -> Result<(), Cause> {
        let mut text = self.clone();
        text.rebase(writer)?;
        writer.optional("material", &text.material)?;
        writer.optional("values", &text.values)?;
        writer.optional("overlay", &text.overlay)?;
        writer.optional("normal_map", &text.normal_map)?;
        writer.optional("sway", &text.sway)?;
        writer.optional("depth_cue", &text.depth_cue)?;
        writer.optional("group", &text.group)?;
        writer.optional("posts", &text.posts)?;
        #[cfg(feature = "effects")]
        {
            writer.optional("light", &text.light)?;
            writer.optional("occluder", &text.occluder)?;
        }
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        #[cfg(feature = "effects")]
        if self.light.is_some() || self.occluder.is_some() {
            return false;
        }
        // Values come with a material, and posts with a group.
        self.material.is_none()
            && self.overlay.is_none()
            && self.normal_map.is_none()
            && self.sway.is_none()
            && self.depth_cue.is_none()
            && self.group.is_none()
    }

    fn rebase(&mut self, writer: &Writer) -> Result<(), Cause> {
        for material in self
            .material
            .iter_mut()
            .chain(self.posts.iter_mut().flatten())
        {
            if let MaterialUse::Inline(material) = material {
                material
                    .paths_mut()
                    .try_for_each(|path| writer.rebase(Some(path)))?;
            }
        }
        if let Some(NormalMapText { normals, art }) = &mut self.normal_map {
            writer.rebase(Some(&mut normals.image))?;
            writer.rebase(art.as_mut().map(|art| &mut art.image))?;
        }
        #[cfg(feature = "effects")]
        if let Some(texture) = self.light.as_mut().and_then(|light| light.texture.as_mut()) {
            writer.rebase(Some(&mut texture.image))?;
        }
        Ok(())
    }

    /// The materials that are spelt out here.
    pub(in crate::prefab) fn materials(&self) -> impl Iterator<Item = &MaterialText> {
        let all = self.material.iter().chain(self.posts.iter().flatten());
        all.filter_map(|material| match material {
            MaterialUse::Inline(material) => Some(material),
            MaterialUse::Named(_) => None,
        })
    }

    /// Its images, apart from those of its materials.
    pub(in crate::prefab) fn images(&self) -> impl Iterator<Item = &SpriteText> {
        let maps = self.normal_map.iter();
        let images = maps.flat_map(|map| map.art.iter().chain([&map.normals]));
        #[cfg(feature = "effects")]
        let images = images.chain(self.light.iter().flat_map(|light| &light.texture));
        images
    }

    /// About what each copy of the node costs for them, in bytes.
    pub(in crate::prefab) fn weight(&self) -> u64 {
        const EACH: usize = 32;
        let values = self.values.iter().flat_map(|values| &values.0);
        let values = values.map(|(name, value)| EACH + name.len() + 4 * value.number_count());
        let weight = EACH * (1 + self.posts.as_ref().map_or(0, Vec::len)) + values.sum::<usize>();
        #[cfg(feature = "effects")]
        let weight = weight
            + 8 * self
                .occluder
                .as_ref()
                .map_or(0, OccluderText::written_points);
        weight as u64
    }
}
