use crate::Binding;

/// The devices that read as idle for the rest of the tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Consumed {
    pub(crate) pointer: bool,
    pub(crate) keyboard: bool,
    pads: bool,
}

impl Consumed {
    pub(crate) const ALL: Self = Self {
        pointer: true,
        keyboard: true,
        pads: true,
    };

    pub(crate) fn hides(self, binding: Binding) -> bool {
        match binding {
            Binding::Key(_) | Binding::Physical(_) | Binding::Logical(_) => self.keyboard,
            Binding::Mouse(_) | Binding::WheelUp | Binding::WheelDown => self.pointer,
            Binding::Pad(..) | Binding::PadPositive(..) | Binding::PadNegative(..) => self.pads,
        }
    }
}

pub(crate) fn unless<T: Default>(consumed: bool, value: T) -> T {
    if consumed { T::default() } else { value }
}
