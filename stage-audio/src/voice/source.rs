//! A sound's frames around a playhead, at the rate of the output.

use std::sync::Arc;

use kira::Frame;

use super::playhead::{Playhead, Run};
use super::resample::{Filters, MAX_TAPS, ONE};
use super::stream::{Cache, Miss};
use crate::Sound;
use crate::sound::Data;

/// The most source frames that one read may span.
const WINDOW: usize = 1024;

pub(super) struct Source {
    pub(super) sound: Sound,
    pub(super) cache: Option<Arc<Cache>>,
    pub(super) filters: Arc<Filters>,
}

impl Source {
    /// The most frames that one [`read`](Self::read) can make.
    pub(super) fn most_frames(step: u64) -> u64 {
        (WINDOW - MAX_TAPS - 1) as u64 * ONE / step
    }

    pub(super) fn read(
        &self,
        playhead: &Playhead,
        step: u64,
        out: &mut [Frame],
    ) -> Result<(), Miss> {
        let (filter, fraction) = (self.filters.for_step(step), playhead.fraction());
        let span = filter.span(fraction, step, out.len());
        let runs = || playhead.runs(filter.behind(), span);

        if let Data::Memory(planes) = self.sound.data()
            && let Some(Run {
                start: Some(start),
                frames,
            }) = runs().next()
            && frames == span
        {
            let range = start as usize..start as usize + span;
            let right = planes[1].get(range.clone()).unwrap_or_default();
            filter.run([&planes[0][range], right], fraction, step, out);
            return Ok(());
        }

        let channels = self.sound.channels();
        let mut window = [[0.0; WINDOW]; 2];
        let mut at = 0;
        for Run { start, frames } in runs() {
            if let Some(start) = start {
                for (channel, plane) in window[..channels].iter_mut().enumerate() {
                    self.copy(channel, start, &mut plane[at..at + frames])?;
                }
            }
            at += frames;
        }
        let right = if channels == 2 {
            &window[1][..span]
        } else {
            &[]
        };
        filter.run([&window[0][..span], right], fraction, step, out);
        Ok(())
    }

    fn copy(&self, channel: usize, start: u64, out: &mut [f32]) -> Result<(), Miss> {
        match self.sound.data() {
            Data::Memory(planes) => {
                out.copy_from_slice(&planes[channel][start as usize..][..out.len()]);
                Ok(())
            }
            Data::Stream(_) => self
                .cache
                .as_ref()
                .ok_or(Miss::Broken)?
                .read(channel, start, out),
        }
    }
}
