//! What stands in for the device in a build that has none.

use std::time::Duration;

use crate::Warning;
use crate::graph::Pump;
use crate::voice::Feeder;

pub(crate) struct Link(Option<Warning>);

impl Link {
    pub(crate) fn open(_: Pump) -> Self {
        let cause = "this build has no support for one".into();
        Self(Some(Warning::NoDevice { cause }))
    }

    pub(crate) fn is_live(&self) -> bool {
        false
    }

    pub(crate) fn feed(&self, _: Feeder) {}

    pub(crate) fn take_warning(&mut self) -> Option<Warning> {
        self.0.take()
    }

    pub(crate) fn unheard_time(&mut self, dt: Duration) -> Duration {
        dt
    }
}
