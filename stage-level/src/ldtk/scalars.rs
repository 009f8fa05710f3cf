//! Values that are checked as they are parsed, so that an error has their line.

use std::ops::Deref;

use crate::error::quoted;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use stage_core::Color;
use stage_core::glam::Vec2;

/// A length, a place or a share. LDtk reads `null` as zero.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Option<f64>")]
pub(super) struct Number(pub(super) f32);

impl TryFrom<Option<f64>> for Number {
    type Error = String;

    fn try_from(number: Option<f64>) -> Result<Self, String> {
        match number.unwrap_or(0.0) {
            number if number.abs() <= f64::from(i32::MAX) => Ok(Self(number as f32)),
            number => Err(format!("the number {number:e} is too large")),
        }
    }
}

pub(super) fn pair([x, y]: [Number; 2]) -> Vec2 {
    Vec2::new(x.0, y.0)
}

/// An integer. Scripts often write it with a point.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Whole<T>(pub(super) T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let fault = |what| Error::custom(format_args!("the number {number:?} is {what}"));
        let whole = whole(number).ok_or_else(|| fault("not an integer"))?;
        T::try_from(whole)
            .map(Self)
            .map_err(|_| fault("out of range"))
    }
}

/// A tool that rewrites a file may turn 3 into 3.0.
pub(super) fn whole(number: f64) -> Option<i64> {
    Some(number as i64).filter(|&whole| whole as f64 == number)
}

/// The side of a cell or of a tile.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Whole<i64>")]
pub(super) struct GridSize(pub(super) u32);

impl TryFrom<Whole<i64>> for GridSize {
    type Error = String;

    fn try_from(Whole(size): Whole<i64>) -> Result<Self, String> {
        match u16::try_from(size) {
            Ok(size @ 1..) => Ok(Self(size.into())),
            _ => Err(format!("a grid size must be from 1 to 65535, not {size}")),
        }
    }
}

impl Default for GridSize {
    fn default() -> Self {
        Self(16)
    }
}

impl GridSize {
    pub(super) fn size(self) -> Vec2 {
        Vec2::splat(self.0 as f32)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct HexColor(pub(super) Color);

impl TryFrom<String> for HexColor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#');
        let digits = digits.filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(rgb) => Ok(Self(Color::hex(rgb))),
            None => Err(format!(
                "{} is not a colour like \"#ff8000\"",
                quoted(&text)
            )),
        }
    }
}

/// A value whose default stands for `null`.
#[derive(Default)]
pub(super) struct OrDefault<T>(T);

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for OrDefault<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Option::deserialize(deserializer)?.unwrap_or_default()))
    }
}

impl<T> Deref for OrDefault<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> OrDefault<T> {
    pub(super) fn take(&mut self) -> T
    where
        T: Default,
    {
        std::mem::take(&mut self.0)
    }
}
