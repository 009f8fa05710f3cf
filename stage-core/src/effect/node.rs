//! Reads and sets the effects of one node.

use stage_shader::{Shader, Value};

use super::table::Effects;
use super::value::{NamedValues, write_value};
use crate::composite::entry::CompositorEntry;
use crate::tree::look::Flag;
use crate::{
    Color, DepthCue, Group, IntoValue, Material, NodeMut, NodeRef, NormalMap, StageError, Sway,
};

macro_rules! getters {
    ($life:lifetime) => {
        /// Its own [material](NodeMut::set_material), not one that it inherits.
        pub fn material(&self) -> Option<&$life Material> {
            self.nodes.effects_at(self.row)?.material.as_ref()
        }

        /// The numbers that it draws a uniform of its own material with: its own value, or else the
        /// shared one.
        pub fn material_value(&self, name: &str) -> Option<&$life [f32]> {
            let effects = self.nodes.effects_at(self.row)?;
            let shared = self.nodes.effects.shared.current(effects.material.as_ref()?).value(name)?;
            // A colour may have been given for a `vec3`.
            let own = effects.values.get(name).map(Value::as_slice);
            Some(own.map_or(shared, |own| &own[..own.len().min(shared.len())]))
        }

        /// The [values of its own](NodeMut::set_material_value), by name.
        pub fn material_values(&self) -> impl Iterator<Item = (&$life str, &$life Value)> {
            (self.nodes.effects_at(self.row).into_iter()).flat_map(|effects| effects.values.iter())
        }

        /// Its own [colour overlay](NodeMut::set_overlay); clear if it has none.
        pub fn overlay(&self) -> Color {
            let effects = self.nodes.effects_at(self.row);
            effects.and_then(|effects| effects.overlay).unwrap_or(Color::CLEAR)
        }

        /// Its own [`NormalMap`].
        pub fn normal_map(&self) -> Option<&$life NormalMap> {
            self.nodes.effects_at(self.row)?.normal_map.as_ref()
        }

        /// Its own [`Sway`].
        pub fn sway(&self) -> Option<&$life Sway> {
            self.nodes.effects_at(self.row)?.sway.as_ref()
        }

        /// Its own [`DepthCue`].
        pub fn depth_cue(&self) -> Option<&$life DepthCue> {
            self.nodes.effects_at(self.row)?.depth_cue.as_ref()
        }

        /// Its settings as a [`Group`], if it is one.
        pub fn group(&self) -> Option<&$life Group> {
            self.nodes.group_at(self.row)
        }
    };
}

impl<'a> NodeRef<'a> {
    getters!('a);
}

impl NodeMut<'_> {
    getters!('_);

    /// Draws it and its subtree with a material, or with none. A descendant's own material goes first.
    ///
    /// Each sprite, glyph or tile is shaded by itself. On a [`Group`], the material shades the
    /// picture of the whole subtree instead. A change of material drops the node's own values.
    pub fn set_material<'m>(&mut self, material: impl Into<Option<&'m Material>>) -> &mut Self {
        let material = material.into();
        let shared = &self.nodes.effects.shared;
        let latest = |material| shared.latest(material);
        if self.material().map(latest) != material.map(latest) {
            material.inspect(|material| self.nodes.effects.shared.adopt(material));
            self.edit_effects(|effects| {
                (effects.material, effects.values) = (material.cloned(), NamedValues::default());
            });
        }
        self
    }

    /// Sets a uniform of its material for this node and its subtree alone.
    ///
    /// Nodes with values of their own still share draw calls.
    pub fn set_material_value(
        &mut self,
        name: &str,
        value: impl IntoValue,
    ) -> Result<&mut Self, StageError> {
        let value = value.into_value();
        write_value(self.shader()?, name, &value, &mut [])?;
        if !self.material_values().any(|own| own == (name, &value)) {
            self.edit_effects(|effects| effects.values.set(name, value));
        }
        Ok(self)
    }

    /// Goes back to the shared value of a uniform.
    pub fn material_value_remove(&mut self, name: &str) -> &mut Self {
        self.edit_effects(|effects| effects.values.remove(name))
    }

    /// Moves every colour of it and its subtree toward `color`, by that colour's alpha. Their own
    /// alpha stays, so opaque white gives a white silhouette. It applies after any material.
    pub fn set_overlay(&mut self, color: Color) -> &mut Self {
        if self.overlay() == color {
            return self;
        }
        self.edit_effects(|effects| effects.overlay = (color.a > 0.0).then_some(color))
    }

    /// Gives it and its subtree a normal map for lights, or none.
    pub fn set_normal_map(&mut self, map: impl Into<Option<NormalMap>>) -> &mut Self {
        self.edit_effects(|effects| effects.normal_map = map.into())
    }

    /// Makes the picture of it and its subtree sway, or stand still.
    pub fn set_sway(&mut self, sway: impl Into<Option<Sway>>) -> &mut Self {
        self.edit_effects(|effects| effects.sway = sway.into())
    }

    /// Makes it a [`Group`], or a plain node again, which drops its post effects.
    pub fn set_group(&mut self, group: impl Into<Option<Group>>) -> &mut Self {
        let group = group.into();
        if self.group() == group.as_ref() {
            return self;
        }
        self.nodes.effects.compositor = Some(CompositorEntry::LINKED);
        self.edit_effects(|effects| {
            if group.is_none() {
                effects.posts.clear();
            }
            effects.group = group;
        })
    }

    /// The shader of its own material, as this tree has it.
    pub(crate) fn shader(&self) -> Result<&Shader, StageError> {
        let material = self.material().ok_or(StageError::NoMaterial(self.id))?;
        Ok(self.nodes.effects.shared.current(material).shader())
    }

    /// Every change of a node's effects goes through here, which tells the caches.
    pub(crate) fn edit_effects(&mut self, edit: impl FnOnce(&mut Effects)) -> &mut Self {
        let (nodes, row) = (&mut *self.nodes, self.row);
        let was_group = nodes.group_at(row).is_some();
        let has_any = nodes.effects.edit(self.id, edit);
        nodes.looks[row].flags = nodes.looks[row].flags.with(Flag::Effects, has_any);
        nodes.look_versions.touch(row);
        nodes.dirty.look_changed_since_draw.set(row);
        nodes.mark_inherited(row);
        if nodes.group_at(row).is_some() != was_group {
            nodes.mark_order(row);
        }
        self
    }
}
