//! The uniforms of a node's material, as tweens change them.

use glam::Vec4;
use stage_shader::Value;

use crate::effect::value::write_value;
use crate::{NodeMut, StageError};

/// A uniform that a tween changes, by its name.
#[derive(Debug, PartialEq)]
pub(super) struct TweenedUniform {
    pub(super) name: String,
    /// How many lanes of the target count. 0 for a list, which no tween can hold.
    pub(super) lanes: usize,
}

crate::clone_by_field!(TweenedUniform { name, lanes });

impl TweenedUniform {
    /// Also gives `target` as the lanes of a vector.
    pub(super) fn new(name: &str, target: &Value) -> (Self, Vec4) {
        let numbers = match target {
            Value::List(_) => &[],
            _ => target.as_slice(),
        };
        let uniform = Self {
            name: name.into(),
            lanes: numbers.len(),
        };
        (uniform, lanes_of(numbers))
    }

    /// Whether the node's material has a uniform of this name and type.
    pub(super) fn check(&self, node: &NodeMut<'_>) -> Result<(), StageError> {
        let value = self.value(Vec4::ZERO);
        let value = value.ok_or(StageError::TweenOfList(node.id))?;
        Ok(write_value(node.shader()?, &self.name, &value, &mut [])?)
    }

    pub(super) fn read(&self, node: &NodeMut<'_>) -> Vec4 {
        lanes_of(node.material_value(&self.name).unwrap_or_default())
    }

    pub(super) fn write(&self, node: &mut NodeMut<'_>, lanes: Vec4) {
        if let Some(value) = self.value(lanes) {
            // The node may have been given another material since the tween was started.
            _ = node.set_material_value(&self.name, value);
        }
    }

    fn value(&self, lanes: Vec4) -> Option<Value> {
        let [x, y, z, w] = lanes.to_array();
        match self.lanes {
            1 => Some(Value::Scalar(x)),
            2 => Some(Value::Vec2([x, y])),
            3 => Some(Value::Vec3([x, y, z])),
            4 => Some(Value::Vec4([x, y, z, w])),
            _ => None,
        }
    }
}

fn lanes_of(numbers: &[f32]) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|lane| {
        numbers.get(lane).copied().unwrap_or(0.0)
    }))
}
