use crate::Binding;
use crate::buttons::Edge;

/// Microseconds from a press to its first repeat, and between later ones.
const DELAY: u32 = 400_000;
const INTERVAL: u32 = 100_000;

/// Repeats the controls of gamepads, as the system repeats keys: on each pad, the one that was
/// pressed last, for as long as it is held.
#[derive(Debug)]
pub(crate) struct PadRepeats(Vec<Held>);

crate::reuse::clone_reusing_memory!(PadRepeats: 0);

#[derive(Clone, Debug)]
struct Held {
    control: Binding,
    /// Microseconds until it repeats; `None` in the tick of its press.
    wait: Option<u32>,
}

impl PadRepeats {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(4))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn follow(&mut self, control: Binding, edge: Edge) {
        match edge {
            Edge::Press if control.pad().is_some() => {
                self.0.retain(|held| held.control.pad() != control.pad());
                self.0.push(Held {
                    control,
                    wait: None,
                });
            }
            Edge::Release => self.0.retain(|held| held.control != control),
            Edge::Press | Edge::Repeat => {}
        }
    }

    /// Lets a tick pass for one of them, and returns its control if that repeats.
    pub(crate) fn advance(&mut self, index: usize, seconds: f32) -> Option<Binding> {
        // Rounded up, so that a whole number of ticks never falls a hair short.
        let passed = (f64::from(seconds.abs()) * 1e6).ceil() as u32;
        let held = &mut self.0[index];
        let (wait, repeats) = match held.wait {
            None => (DELAY, false),
            Some(wait) if passed < wait => (wait - passed, false),
            Some(wait) => (INTERVAL - (passed - wait) % INTERVAL, true),
        };
        held.wait = Some(wait);
        repeats.then_some(held.control)
    }
}
