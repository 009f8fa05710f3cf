//! What one tree has changed of its materials: shared values, and shaders that were reloaded.

use std::sync::{Arc, Weak};

use stage_shader::Shader;

use super::material::{Material, MaterialData};
use crate::{IntoValue, MaterialError, Region, Stage};

#[derive(Clone, Debug, Default)]
pub(crate) struct SharedValues {
    /// Each material that differs in this tree, and what it is here. They are sorted by address,
    /// which the weak handle keeps from being used again.
    changed: Vec<(Weak<MaterialData>, Material)>,
    /// Every shader that was replaced, and what stands for it now.
    replaced: Vec<(Shader, Shader)>,
    /// Every material whose file was loaded again, and the latest one from that file.
    successors: Vec<(Weak<MaterialData>, Material)>,
    /// Grows with each change. Chunks do not hold these values, so none is rebuilt.
    pub(crate) revision: u64,
}

impl SharedValues {
    /// What a material is in this tree.
    pub(crate) fn current<'a>(&'a self, material: &'a Material) -> &'a Material {
        let material = self.latest(material);
        self.find(material)
            .map_or(material, |index| &self.changed[index].1)
    }

    /// As `current`, for a material that no node holds, and that `adopt` has therefore not seen.
    pub(crate) fn reloaded(&self, material: &Material) -> Material {
        let current = self.current(material);
        self.replacement(current)
            .map_or_else(|| current.clone(), |shader| current.on_shader(shader))
    }

    /// Moves a material to the shader that replaced its own, if one did.
    pub(crate) fn adopt(&mut self, material: &Material) {
        if self.replacement(self.current(material)).is_some() {
            self.edit(material);
        }
    }

    /// The material that has taken this one's place, or else itself.
    pub(super) fn latest<'a>(&'a self, material: &'a Material) -> &'a Material {
        let mut successors = self.successors.iter();
        let known = successors.find(|(old, _)| old.as_ptr() == Arc::as_ptr(&material.0));
        known.map_or(material, |(_, new)| new)
    }

    /// Returns false if the replacement was known already.
    pub(super) fn replace_shader(&mut self, old: &Shader, new: &Shader) -> bool {
        let is_known = |(from, to): &(Shader, Shader)| is_same(from, old) && is_same(to, new);
        if is_same(old, new) || self.replaced.iter().any(is_known) {
            return false;
        }
        (self.replaced).retain(|(from, _)| !is_same(from, old) && !is_same(from, new));
        for (_, to) in self.replaced.iter_mut().filter(|(_, to)| is_same(to, old)) {
            *to = new.clone();
        }
        self.replaced.push((old.clone(), new.clone()));
        self.revision += 1;
        true
    }

    /// From now on the two have one set of shared values.
    pub(super) fn replace_material(&mut self, old: &Material, new: &Material) {
        let old = self.latest(old).clone();
        if old == *self.latest(new) {
            return;
        }
        if let Ok(index) = self.find(&old) {
            let (_, settings) = self.changed.remove(index);
            if self.find(new).is_err() {
                *self.edit(new) = settings.on_shader(new.shader());
            }
        }
        for (_, latest) in self.successors.iter_mut().filter(|(_, to)| *to == old) {
            *latest = new.clone();
        }
        self.successors
            .retain(|(known, _)| known.strong_count() > 0);
        self.successors.push((Arc::downgrade(&old.0), new.clone()));
        self.revision += 1;
    }

    /// Whether the same files were loaded again in both.
    pub(super) fn has_shaders_of(&self, other: &Self) -> bool {
        let mut pairs = self.replaced.iter().zip(&other.replaced);
        self.replaced.len() == other.replaced.len()
            && pairs.all(|(a, b)| is_same(&a.0, &b.0) && is_same(&a.1, &b.1))
            && are_same(&self.successors, &other.successors)
    }

    /// The revision only ever grows, since a renderer may still hold the picture of an earlier one.
    pub(super) fn copy_from(&mut self, source: &Self) {
        let Self {
            changed,
            replaced,
            successors,
            revision: _,
        } = source;
        if !(self.has_shaders_of(source) && are_same(&self.changed, changed)) {
            self.changed.clone_from(changed);
            self.replaced.clone_from(replaced);
            self.successors.clone_from(successors);
            self.revision += 1;
        }
    }

    /// The materials that differ in this tree, whether or not a node has them.
    pub(super) fn materials(&self) -> impl Iterator<Item = Material> {
        (self.changed.iter()).filter_map(|(known, _)| known.upgrade().map(Material))
    }

    fn replacement(&self, material: &Material) -> Option<&Shader> {
        let mut replaced = self.replaced.iter();
        replaced.find_map(|(old, new)| is_same(old, material.shader()).then_some(new))
    }

    fn find(&self, material: &Material) -> Result<usize, usize> {
        (self.changed).binary_search_by_key(&Arc::as_ptr(&material.0), |(known, _)| known.as_ptr())
    }

    fn edit(&mut self, material: &Material) -> &mut Material {
        let material = &self.latest(material).clone();
        self.revision += 1;
        // Sweeping only before the list would grow takes constant time for each addition.
        if self.changed.len() == self.changed.capacity() {
            self.changed.retain(|(known, _)| known.strong_count() > 0);
        }
        let index = self.find(material).unwrap_or_else(|index| {
            // A copy, since a second handle would keep the entry alive.
            let copy = Material(Arc::new(MaterialData::clone(&material.0)));
            (self.changed).insert(index, (Arc::downgrade(&material.0), copy));
            index
        });
        if self.replacement(&self.changed[index].1).is_some() {
            self.changed[index].1 = self.reloaded(material);
        }
        &mut self.changed[index].1
    }
}

/// A material that two lists share never changes, so its address tells.
fn are_same(a: &[(Weak<MaterialData>, Material)], b: &[(Weak<MaterialData>, Material)]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0.ptr_eq(&b.0) && a.1 == b.1)
}

/// The name counts, since a copy of a file must not change when the original does.
fn is_same(a: &Shader, b: &Shader) -> bool {
    a.id() == b.id() && a.name() == b.name()
}

impl Stage {
    /// Sets a uniform for everything in this tree that has `material`, except nodes with
    /// [a value of their own](crate::NodeMut::set_material_value). No geometry is rebuilt.
    pub fn set_shared_value(
        &mut self,
        material: &Material,
        name: &str,
        value: impl IntoValue,
    ) -> Result<(), MaterialError> {
        (self.nodes.effects.shared.edit(material)).set(name, value.into_value())
    }

    /// Sets a `sampler2D` for everything in this tree that has `material`.
    pub fn set_shared_texture(
        &mut self,
        material: &Material,
        name: &str,
        texture: impl Into<Region>,
    ) -> Result<(), MaterialError> {
        (self.nodes.effects.shared.edit(material)).set_texture(name, texture.into())
    }

    /// A material as this tree draws it: with its shared values, and its latest shader.
    pub fn material_in_use(&self, material: &Material) -> Material {
        self.nodes.effects.shared.reloaded(material)
    }
}
