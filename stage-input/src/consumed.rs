use crate::Binding;
use crate::buttons::{Buttons, State};

/// The devices and the single controls that read as idle for the rest of the tick.
#[derive(Debug)]
pub(crate) struct Consumed {
    pub(crate) devices: ConsumedDevices,
    bindings: Vec<Binding>,
    /// Buttons that stay hidden in later ticks, up to and including their release.
    lasting: Vec<Binding>,
}

crate::reuse::clone_reusing_memory!(Consumed: devices, bindings, lasting);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ConsumedDevices {
    pub(crate) mouse: bool,
    pub(crate) wheel: bool,
    pub(crate) touch: bool,
    pub(crate) keyboard: bool,
    pads: bool,
    /// Controls on the screen, which drive actions and axes.
    pub(crate) on_screen: bool,
}

impl ConsumedDevices {
    pub(crate) const ALL: Self = Self {
        mouse: true,
        wheel: true,
        touch: true,
        keyboard: true,
        pads: true,
        on_screen: true,
    };
}

impl Consumed {
    pub(crate) fn new() -> Self {
        Self {
            devices: ConsumedDevices::default(),
            bindings: Vec::with_capacity(32),
            lasting: Vec::new(),
        }
    }

    pub(crate) fn begin_tick(&mut self, buttons: &Buttons) {
        self.devices = ConsumedDevices::default();
        let goes_on = |it: State| (it.held || it.released) && !it.pressed;
        self.lasting.retain(|&button| buttons.any(button, goes_on));
        self.bindings.clone_from(&self.lasting);
    }

    pub(crate) fn prolong(&mut self, button: Binding) {
        if !self.lasting.contains(&button) {
            self.lasting.push(button);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.devices == ConsumedDevices::default() && self.bindings.is_empty()
    }

    pub(crate) fn add(&mut self, binding: Binding) {
        if !self.bindings.contains(&binding) {
            self.bindings.push(binding);
        }
    }

    /// Whether `button`, which is on one certain device, reads as idle.
    pub(crate) fn hides(&self, button: Binding) -> bool {
        let device = match button {
            Binding::Key(_) | Binding::Physical(_) | Binding::Logical(_) => self.devices.keyboard,
            Binding::Mouse(_) => self.devices.mouse,
            Binding::WheelUp | Binding::WheelDown => self.devices.wheel,
            Binding::Pad(..) | Binding::PadPositive(..) | Binding::PadNegative(..) => {
                self.devices.pads
            }
        };
        device || self.bindings.iter().any(|binding| binding.covers(button))
    }
}

pub(crate) fn unless<T: Default>(consumed: bool, value: T) -> T {
    if consumed { T::default() } else { value }
}
