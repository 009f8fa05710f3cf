//! What a node has beyond its `Place`: a material, a group, a light and the like.
//!
//! A mask can be any node of its file, so effects are put on once all of that file's nodes exist.

mod build;
mod capture;
#[cfg(feature = "effects")]
mod light;
mod material;
mod settings;
mod text;
mod uniform;

use stage_core::shader::Value;
use stage_core::{Color, DepthCue, Group, Material, NodeId, NormalMap, Stage, StageError, Sway};

pub(super) use self::build::build_all;
pub(super) use self::capture::EffectCapture;
pub(super) use self::material::MaterialText;
pub(super) use self::text::EffectsText;
pub(super) use self::uniform::Table;
use crate::Cause;
use crate::ron_text::Cursor;

/// A file can name any shader, so reading effects brings the compiler along. Without the feature
/// none of this is linked, and a game with plain prefabs does not pay for it.
pub(super) const ARE_READ: bool = cfg!(feature = "effects");

const LACKS_FEATURE: &str = "needs the `effects` feature, which this build does not have";

pub(super) fn lacks_feature(field: &str, cursor: &Cursor<'_>) -> Cause {
    cursor.error(format!("`{field}` {LACKS_FEATURE}"))
}

/// The effects of one node. What it leaves out stays as an included prefab set it.
#[derive(Default)]
pub(super) struct Effects {
    /// The node's place among those of its file, as `mask` is.
    node: usize,
    material: Option<Material>,
    values: Vec<(String, Value)>,
    overlay: Option<Color>,
    normal_map: Option<NormalMap>,
    sway: Option<Sway>,
    depth_cue: Option<DepthCue>,
    /// With no mask.
    group: Option<Group>,
    mask: Option<usize>,
    posts: Vec<Material>,
    #[cfg(feature = "effects")]
    light: Option<stage_effects::Light>,
    #[cfg(feature = "effects")]
    occluder: Option<stage_effects::Occluder>,
}

/// `ids` are the nodes of one copy of a file, in the order of the file.
pub(super) fn apply_all(
    all: &[Effects],
    stage: &mut Stage,
    ids: &[NodeId],
) -> Result<(), StageError> {
    for effects in all {
        effects.apply(stage, ids[effects.node])?;
    }
    for effects in all {
        if let Some(mask) = effects.mask {
            stage.set_mask(ids[effects.node], Some(ids[mask]))?;
        }
    }
    // That took each mask off the screen, but one with a `group` of its own says where it shows.
    for effects in all {
        let mut node = stage.node_mut(ids[effects.node])?;
        if let Some((written, mut group)) = effects.group.as_ref().zip(node.group().cloned()) {
            group.on_screen = written.on_screen;
            node.set_group(group);
        }
    }
    Ok(())
}

impl Effects {
    fn apply(&self, stage: &mut Stage, id: NodeId) -> Result<(), StageError> {
        let mut node = stage.node_mut(id)?;
        if let Some(material) = &self.material {
            node.set_material(material);
        }
        for (name, value) in &self.values {
            // It fitted when the prefab was made. A reload may since have taken its uniform away.
            _ = node.set_material_value(name, value.clone());
        }
        if let Some(overlay) = self.overlay {
            node.set_overlay(overlay);
        }
        if self.normal_map.is_some() {
            node.set_normal_map(self.normal_map.clone());
        }
        if self.sway.is_some() {
            node.set_sway(self.sway.clone());
        }
        if self.depth_cue.is_some() {
            node.set_depth_cue(self.depth_cue.clone());
        }
        if self.group.is_some() {
            node.set_group(self.group.clone());
        }
        for post in &self.posts {
            stage.post_add(id, post.clone())?;
        }
        #[cfg(feature = "effects")]
        {
            use stage_effects::StageLights;
            if self.light.is_some() {
                stage.set_light(id, self.light.clone())?;
            }
            if self.occluder.is_some() {
                stage.set_occluder(id, self.occluder.clone())?;
            }
        }
        Ok(())
    }
}
