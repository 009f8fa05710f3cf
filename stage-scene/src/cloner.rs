use std::any::{Any, type_name};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Proof that a type is `Clone`, with which a scene or a game opts in to snapshots.
///
/// ```
/// use stage_scene::{BasicContext, Cloner, Scene};
///
/// #[derive(Clone)]
/// struct Title;
///
/// impl Scene<BasicContext> for Title {
///     fn cloner() -> Option<Cloner<Self>> {
///         Some(Cloner::new())
///     }
/// }
/// ```
pub struct Cloner<T> {
    clone: fn(&T) -> T,
    clone_from: fn(&mut T, &T),
}

impl<T: Clone> Cloner<T> {
    /// Copies by `Clone`. Snapshots that are reused call `clone_from`, so a type that implements it
    /// can keep its memory.
    pub fn new() -> Self {
        Self {
            clone: T::clone,
            clone_from: T::clone_from,
        }
    }
}

impl<T> Cloner<T> {
    #[doc(hidden)]
    pub fn cloned(&self, value: &T) -> T {
        (self.clone)(value)
    }

    #[doc(hidden)]
    pub fn clone_over(&self, target: &mut T, value: &T) {
        (self.clone_from)(target, value);
    }
}

impl<T: Clone> Default for Cloner<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for Cloner<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cloner<{}>", type_name::<T>())
    }
}

/// A value that never changes, and that snapshots share. The lock only keeps it `Send` where the value
/// is not `Sync`.
pub(crate) struct Frozen<T>(Arc<Mutex<T>>);

impl<T> Frozen<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    pub(crate) fn get(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Clone for Frozen<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

/// Clones a value, into the box that is given if that holds the same type.
type CloneBoxed = fn(&dyn Any, Option<Box<dyn Any>>) -> Option<Box<dyn Any>>;

/// A value of any type, which may know how to clone itself.
#[doc(hidden)]
#[derive(Debug)]
pub struct AnyValue {
    pub value: Box<dyn Any>,
    pub name: &'static str,
    clone: Option<CloneBoxed>,
}

impl AnyValue {
    pub fn new<T: Any>(value: T) -> Self {
        Self {
            value: Box::new(value),
            name: type_name::<T>(),
            clone: None,
        }
    }

    pub fn cloneable<T: Any + Clone>(value: T) -> Self {
        let clone: CloneBoxed = |value, spare| {
            let value = value.downcast_ref::<T>()?;
            Some(match spare.and_then(|spare| spare.downcast::<T>().ok()) {
                Some(mut spare) => {
                    T::clone_from(&mut spare, value);
                    spare
                }
                None => Box::new(value.clone()),
            })
        };
        Self {
            clone: Some(clone),
            ..Self::new(value)
        }
    }

    /// A clone, in the memory of `spare` if that has the same type.
    pub fn try_clone(&self, spare: Option<Self>) -> Option<Self> {
        let value = self.clone?(&*self.value, spare.map(|spare| spare.value))?;
        Some(Self { value, ..*self })
    }
}
