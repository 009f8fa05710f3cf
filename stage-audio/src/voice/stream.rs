//! Streaming: a feeder decodes blocks ahead of a voice, into a cache that the voice reads.
//!
//! The feeder runs on whichever thread calls it, so streams work offline and on the web, which
//! kira's do not. Blocks are found by their place in the sound, so a seek, a loop and skipped time
//! need no messages: the feeder just looks where the voice is.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};
use std::sync::{Arc, Mutex};

use super::Status;
use super::playhead::Playhead;
use super::resample::{MAX_STEP, MAX_TAPS, ONE};
use crate::decode::{Decoder, File};
use crate::graph::BLOCK_FRAMES;
use crate::samples::Planes;
use crate::{Sound, SoundError};

const BLOCK: u64 = 4096;
const SLOTS: usize = 20;
const NO_BLOCK: u64 = u64::MAX;

/// Why frames could not be read.
#[derive(Debug)]
pub(super) enum Miss {
    Late,
    Broken,
}

/// Samples are atomics, so neither side ever waits for the other.
pub(super) struct Cache {
    slots: Box<[Slot]>,
    broken_block: AtomicU64,
    /// What broke it. The voice never looks here.
    pub(super) error: Mutex<Option<SoundError>>,
}

struct Slot {
    block: AtomicU64,
    /// One channel after the other.
    samples: Box<[AtomicU32]>,
}

impl Cache {
    pub(super) fn new(sound: &Sound) -> Self {
        let slot = |_| Slot {
            block: NO_BLOCK.into(),
            samples: (0..BLOCK as usize * sound.channels())
                .map(|_| 0.into())
                .collect(),
        };
        Self {
            slots: (0..sound.frame_count().div_ceil(BLOCK))
                .take(SLOTS)
                .map(slot)
                .collect(),
            broken_block: NO_BLOCK.into(),
            error: Mutex::new(None),
        }
    }

    fn find(&self, block: u64) -> Option<&Slot> {
        self.slots
            .iter()
            .find(|slot| slot.block.load(Acquire) == block)
    }

    pub(super) fn read(
        &self,
        channel: usize,
        mut frame: u64,
        mut out: &mut [f32],
    ) -> Result<(), Miss> {
        while !out.is_empty() {
            let (block, offset) = (frame / BLOCK, (frame % BLOCK) as usize);
            let Some(slot) = self.find(block) else {
                let broken = self.broken_block.load(Acquire) == block;
                return Err(if broken { Miss::Broken } else { Miss::Late });
            };
            let (part, rest) = out.split_at_mut(out.len().min(BLOCK as usize - offset));
            for (out, sample) in part
                .iter_mut()
                .zip(&slot.samples[channel * BLOCK as usize + offset..])
            {
                *out = f32::from_bits(sample.load(Relaxed));
            }
            // Just after a seek, the feeder may have taken the slot while we read it.
            fence(Acquire);
            if slot.block.load(Relaxed) != block {
                return Err(Miss::Late);
            }
            frame += part.len() as u64;
            out = rest;
        }
        Ok(())
    }
}

impl Slot {
    fn write(&self, block: u64, planes: &Planes) {
        self.block.store(NO_BLOCK, Relaxed);
        fence(Release);
        for (channel, plane) in self.samples.chunks(BLOCK as usize).zip(planes) {
            for (cell, sample) in channel.iter().zip(plane) {
                cell.store(sample.to_bits(), Relaxed);
            }
        }
        self.block.store(block, Release);
    }
}

/// Decodes for one voice.
pub(crate) struct Feeder {
    file: File,
    length: u64,
    status: Arc<Status>,
    cache: Arc<Cache>,
    playhead: Playhead,
    decoder: Option<Decoder>,
    planes: Planes,
    wanted: Vec<u64>,
}

impl Feeder {
    /// The most that a voice can read in one block of the mix.
    pub(crate) const ONE_MIX: usize = BLOCK_FRAMES * (MAX_STEP / ONE) as usize;

    pub(super) fn new(
        file: File,
        length: u64,
        status: Arc<Status>,
        cache: Arc<Cache>,
        playhead: Playhead,
    ) -> Self {
        let (decoder, planes, wanted) = Default::default();
        Self {
            file,
            length,
            status,
            cache,
            playhead,
            decoder,
            planes,
            wanted,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.status.has_ended()
    }

    /// Decodes what the cache lacks of the next `frames`, as far as it has room.
    pub(crate) fn feed(&mut self, frames: usize) {
        self.list_wanted(frames);
        for index in 0..self.wanted.len() {
            let block = self.wanted[index];
            if self.cache.find(block).is_some() {
                continue;
            }
            if self.cache.broken_block.load(Relaxed) == block {
                return;
            }
            if let Err(error) = self.decode(block) {
                self.decoder = None;
                if let Ok(mut slot) = self.cache.error.lock() {
                    *slot = Some(error);
                }
                self.cache.broken_block.store(block, Release);
                return;
            }
        }
    }

    fn list_wanted(&mut self, frames: usize) {
        self.playhead.unpack(self.status.playhead.load(Relaxed));
        self.wanted.clear();
        // Past the first few, runs only repeat a short loop.
        for run in self
            .playhead
            .runs(MAX_TAPS / 2, frames + 2 * MAX_TAPS)
            .take(4)
        {
            let Some(start) = run.start else { continue };
            for block in start / BLOCK..(start + run.frames as u64).div_ceil(BLOCK) {
                if self.wanted.len() < self.cache.slots.len() && !self.wanted.contains(&block) {
                    self.wanted.push(block);
                }
            }
        }
    }

    fn decode(&mut self, block: u64) -> Result<(), SoundError> {
        let frames = block * BLOCK..self.length.min((block + 1) * BLOCK);
        Decoder::cached(&mut self.decoder, &self.file)?.read(frames, &mut self.planes)?;
        let spare = |slot: &&Slot| !self.wanted.contains(&slot.block.load(Relaxed));
        if let Some(slot) = self.cache.slots.iter().find(spare) {
            slot.write(block, &self.planes);
        }
        Ok(())
    }
}
