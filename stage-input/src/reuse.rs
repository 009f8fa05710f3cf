//! Clones that reuse the memory of their target, so that a snapshot of the input allocates nothing.

/// Implements `Clone` for a struct with exactly these fields. A derived `clone_from` would drop the
/// old value and allocate a new one.
macro_rules! clone_reusing_memory {
    ($name:ident: $($field:tt),+) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}

pub(crate) use clone_reusing_memory;
