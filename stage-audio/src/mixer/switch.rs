//! Moving a mix that began offline to a device.

use super::offline::Clock;
use super::{Mixer, Output};
use crate::SAMPLE_RATE;

impl Mixer {
    /// Turns an offline mixer into one for the default device. Its voices go on from where they are.
    ///
    /// Use it to [skip](Self::skip_to) the start of a run in silence. On a mixer for a device, it
    /// does nothing.
    pub fn switch_to_device(&mut self) {
        if self.output == Output::Device {
            return;
        }
        self.device_time = self.clock.now();
        (self.output, self.clock) = (Output::Device, Clock::new(SAMPLE_RATE));
        // With no graph nothing has played, and the first sound opens the device.
        if self.graph.is_some() {
            self.open_device();
        }
        if let Some(link) = &self.link {
            self.feeders.drain(..).for_each(|feeder| link.feed(feeder));
        }
    }
}
