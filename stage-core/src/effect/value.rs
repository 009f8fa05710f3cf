//! Values for uniforms, from the types that a game has.

use glam::{IVec2, Mat2, Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use stage_shader::{Shader, Value};

use crate::{Color, MaterialError};

/// What a uniform can be set to: a number, a `bool`, a vector, a matrix, a [`Color`], or a slice
/// of numbers, vectors or colours for an array.
pub trait IntoValue {
    /// The same numbers, as a shader takes them.
    fn into_value(self) -> Value;
}

macro_rules! into_value {
    ($($($type:ty),+ => |$value:ident| $convert:expr;)+) => {$($(
        impl IntoValue for $type {
            fn into_value(self) -> Value {
                let $value = self;
                $convert
            }
        }
    )+)+};
}

into_value! {
    Value => |value| value;
    f32, f64, i32, u32, bool, [f32; 2], [f32; 3], [f32; 4], Vec<f32>, &[f32] => |value| value.into();
    Vec2, Vec3, Vec4 => |vector| vector.to_array().into();
    IVec2, UVec2 => |vector| vector.as_vec2().into_value();
    Mat2, Mat3, Mat4 => |matrix| Value::List(matrix.to_cols_array().into());
    Color => |color| channels(&color).into();
    &[Vec2], &[Vec3], &[Vec4] => |list| Value::List(list.iter().flat_map(|item| item.to_array()).collect());
    &[Color] => |list| Value::List(list.iter().flat_map(channels).collect());
}

fn channels(color: &Color) -> [f32; 4] {
    [color.r, color.g, color.b, color.a]
}

/// Values by the names of their uniforms, so that they outlive a reload that moves the uniforms.
#[derive(Debug, Default)]
pub(crate) struct NamedValues(Vec<NamedValue>);

#[derive(Debug)]
struct NamedValue(String, Value);

crate::clone_by_field!(NamedValues { 0 });
crate::clone_by_field!(NamedValue { 0, 1 });

impl NamedValues {
    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        (self.iter()).find_map(|(known, value)| (known == name).then_some(value))
    }

    /// It allocates only for a new name.
    pub(crate) fn set(&mut self, name: &str, value: Value) {
        match self.0.iter_mut().find(|known| known.0 == name) {
            Some(known) => known.1 = value,
            None => self.0.push(NamedValue(name.into(), value)),
        }
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.0.retain(|known| known.0 != name);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|known| (known.0.as_str(), &known.1))
    }
}

/// Writes the value of one uniform among the flat `values` of a shader. With no `values`, it only checks.
pub(crate) fn write_value(
    shader: &Shader,
    name: &str,
    value: &Value,
    values: &mut [f32],
) -> Result<(), MaterialError> {
    let uniform = shader.uniform(name).ok_or_else(|| {
        let known = shader.uniforms().iter().map(|uniform| &uniform.name);
        MaterialError::unknown(shader, name, known)
    })?;
    let slots = values.get_mut(uniform.slots.clone()).unwrap_or_default();
    uniform
        .write(value, slots)
        .map_err(|cause| MaterialError::BadValue {
            shader: shader.name().into(),
            cause,
        })
}

/// The index of a sampler that a game can give a texture.
pub(crate) fn sampler_index(shader: &Shader, name: &str) -> Result<usize, MaterialError> {
    let samplers = shader.samplers();
    (samplers.iter())
        .position(|sampler| sampler.name == name && !sampler.is_screen)
        .ok_or_else(|| {
            let settable = samplers.iter().filter(|sampler| !sampler.is_screen);
            MaterialError::unknown(shader, name, settable.map(|sampler| &sampler.name))
        })
}
