use crate::{Binding, Key, MouseButton, PadButton};

/// What [`Input`](crate::Input) can be asked about: an action by its name, or a key, a button or
/// any other [`Binding`].
pub trait Control: sealed::Sealed {}

pub(crate) mod sealed {
    #[derive(Clone, Copy, Debug)]
    pub enum Target<'a> {
        Action(&'a str),
        Binding(crate::Binding),
    }

    pub trait Sealed {
        fn target(&self) -> Target<'_>;
    }
}

macro_rules! controls {
    ($($kind:ty),* => |$control:ident| $target:expr) => {$(
        impl Control for $kind {}

        impl sealed::Sealed for $kind {
            fn target(&self) -> sealed::Target<'_> {
                let $control = *self;
                $target
            }
        }
    )*};
}

controls!(&str, &String => |name| sealed::Target::Action(name));
controls!(Key, MouseButton, PadButton => |it| sealed::Target::Binding(Binding::from(it)));
controls!(Binding => |binding| sealed::Target::Binding(binding));
