use std::any::{Any, type_name};

use stage_scene::AnyValue;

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
pub struct Shared {
    /// A snapshot has to copy each of these.
    pub(crate) values: Vec<AnyValue>,
    persistent: Vec<AnyValue>,
}

impl Shared {
    /// Keeps a value, and returns the one of its type that was there.
    ///
    /// Snapshots cannot copy it. A game that takes them uses one of the next two calls.
    pub fn insert<T: Any>(&mut self, value: T) -> Option<T> {
        let old = self.remove();
        self.values.push(AnyValue::new(value));
        old
    }

    /// As [`insert`](Self::insert), for a value that snapshots copy and restores put back.
    pub fn insert_cloneable<T: Any + Clone>(&mut self, value: T) -> Option<T> {
        let old = self.remove();
        self.values.push(AnyValue::cloneable(value));
        old
    }

    /// As [`insert`](Self::insert), for a value that snapshots leave out and restores leave alone,
    /// such as a connection, or how much rewinding the player has left.
    pub fn insert_persistent<T: Any>(&mut self, value: T) -> Option<T> {
        let old = self.remove();
        self.persistent.push(AnyValue::new(value));
        old
    }

    /// Takes the value of a type out.
    pub fn remove<T: Any>(&mut self) -> Option<T> {
        // A restore can bring back a value whose type has become persistent since.
        let [persistent, value] = [&mut self.persistent, &mut self.values].map(|list| {
            let index = list.iter().position(|it| it.value.is::<T>())?;
            list.swap_remove(index).value.downcast().ok()
        });
        persistent.or(value).map(|value| *value)
    }

    /// The value of a type. The error names the type.
    pub fn get<T: Any>(&self) -> Result<&T> {
        (self.persistent.iter().chain(&self.values))
            .find_map(|it| it.value.downcast_ref())
            .ok_or_else(missing::<T>)
    }

    /// The value of a type, to change.
    pub fn get_mut<T: Any>(&mut self) -> Result<&mut T> {
        (self.persistent.iter_mut().chain(&mut self.values))
            .find_map(|it| it.value.downcast_mut())
            .ok_or_else(missing::<T>)
    }
}

fn missing<T>() -> Error {
    Error::new(format_args!(
        "no {} has been inserted into `ctx.shared`",
        type_name::<T>()
    ))
}
