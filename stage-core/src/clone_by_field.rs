/// Implements `Clone` for a struct, with a `clone_from` that keeps the memory of each field. A derived
/// one does not, so each snapshot would allocate. It fails to compile unless every field is listed.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_by_field {
    ($type:ident $(<$parameter:ident>)? { $($field:tt),+ $(,)? }) => {
        impl$(<$parameter: Clone>)? Clone for $type$(<$parameter>)? {
            #[inline]
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)+
            }
        }
    };
}
