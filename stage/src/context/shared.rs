use std::any::{Any, type_name};

use crate::{Error, Result};

/// One value of each type, for what several scenes need.
///
/// ```
/// struct Score(u32);
///
/// let mut shared = stage::Shared::default();
/// shared.insert(Score(0));
/// shared.get_mut::<Score>()?.0 += 10;
/// assert_eq!(shared.get::<Score>()?.0, 10);
/// # Ok::<(), stage::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Shared(Vec<Box<dyn Any>>);

impl Shared {
    /// Keeps a value, and returns the one of its type that was there.
    pub fn insert<T: Any>(&mut self, value: T) -> Option<T> {
        let old = self.remove();
        self.0.push(Box::new(value));
        old
    }

    /// Takes the value of a type out.
    pub fn remove<T: Any>(&mut self) -> Option<T> {
        let index = self.0.iter().position(|value| value.is::<T>())?;
        self.0
            .swap_remove(index)
            .downcast()
            .ok()
            .map(|value| *value)
    }

    /// The value of a type. The error names the type.
    pub fn get<T: Any>(&self) -> Result<&T> {
        self.0
            .iter()
            .find_map(|value| value.downcast_ref())
            .ok_or_else(missing::<T>)
    }

    /// The value of a type, to change.
    pub fn get_mut<T: Any>(&mut self) -> Result<&mut T> {
        self.0
            .iter_mut()
            .find_map(|value| value.downcast_mut())
            .ok_or_else(missing::<T>)
    }
}

fn missing<T>() -> Error {
    Error::new(format_args!(
        "no {} has been inserted into `ctx.shared`",
        type_name::<T>()
    ))
}
