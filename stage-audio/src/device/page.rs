//! The game's end of a page's sound. With no threads, the page mixes and decodes between frames.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use stage_web::sound::{self, Source};

use crate::Warning;
use crate::graph::{BLOCK_FRAMES, Pump};
use crate::voice::Feeder;

pub(crate) struct Link(Arc<Mix>);

struct Mix {
    pump: Pump,
    feeders: Mutex<Vec<Feeder>>,
}

impl Link {
    pub(crate) fn open(pump: Pump) -> Self {
        let feeders = Mutex::default();
        let mix = Arc::new(Mix { pump, feeders });
        sound::play(Arc::<Mix>::downgrade(&mix));
        Self(mix)
    }

    pub(crate) fn is_live(&self) -> bool {
        sound::is_taken()
    }

    pub(crate) fn feed(&self, feeder: Feeder) {
        self.0.feeders().push(feeder);
    }

    /// Silence before the first gesture is no fault.
    pub(crate) fn take_warning(&mut self) -> Option<Warning> {
        None
    }

    pub(crate) fn unheard_time(&mut self, dt: Duration) -> Duration {
        if self.is_live() { Duration::ZERO } else { dt }
    }
}

impl Mix {
    /// Those that still have a voice.
    fn feeders(&self) -> MutexGuard<'_, Vec<Feeder>> {
        let mut feeders = self.feeders.lock().unwrap_or_else(PoisonError::into_inner);
        feeders.retain(|feeder| !feeder.is_done());
        feeders
    }
}

impl Source for Mix {
    fn fill(&self, out: &mut [f32], rate: u32) {
        for block in out.chunks_mut(2 * BLOCK_FRAMES) {
            self.pump.mix(block, 2, rate, || {
                for feeder in self.feeders().iter_mut() {
                    feeder.feed(Feeder::ONE_MIX);
                }
            });
        }
    }
}
