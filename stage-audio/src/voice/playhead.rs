//! Where a voice is in its sound, and which frames lie around it once loops are unrolled.

use std::ops::Range;

use super::resample::ONE;

#[derive(Clone, Debug)]
pub(super) struct Playhead {
    length: u64,
    /// Never empty.
    looped: Option<Range<u64>>,
    /// In 32.32 fixed point, which never drifts. Before the end of the loop, if there is one.
    position: u64,
    /// Whether what came before the loop's start was the loop's end.
    wrapped: bool,
}

/// Frames that follow each other.
#[derive(Debug, PartialEq)]
pub(super) struct Run {
    /// The first in the sound, or `None` for the silence around it.
    pub(super) start: Option<u64>,
    pub(super) frames: usize,
}

impl Playhead {
    pub(super) fn new(length: u64, looped: Option<Range<u64>>) -> Self {
        Self {
            length,
            looped,
            position: 0,
            wrapped: false,
        }
    }

    pub(super) fn frame(&self) -> u64 {
        self.position / ONE
    }

    pub(super) fn fraction(&self) -> u64 {
        self.position % ONE
    }

    pub(super) fn is_at_start(&self) -> bool {
        self.position == 0 && !self.wrapped
    }

    /// How many steps reach the end.
    pub(super) fn steps_left(&self, step: u64) -> u64 {
        match self.looped {
            Some(_) => u64::MAX,
            None => (self.length * ONE - self.position).div_ceil(step),
        }
    }

    pub(super) fn seek(&mut self, frame: u64) {
        self.wrapped = false;
        self.settle(u128::from(frame) * u128::from(ONE));
    }

    pub(super) fn advance(&mut self, step: u64, steps: u64) {
        self.settle(u128::from(self.position) + u128::from(step) * u128::from(steps));
    }

    fn settle(&mut self, position: u128) {
        let fixed = |frame: u64| u128::from(frame * ONE);
        self.position = match &self.looped {
            Some(looped) if position >= fixed(looped.end) => {
                self.wrapped = true;
                fixed(looped.start)
                    + (position - fixed(looped.start)) % fixed(looped.end - looped.start)
            }
            _ => position.min(fixed(self.length)),
        } as u64;
    }

    /// The whole frame and the wrap in one word, for another thread to [`unpack`](Self::unpack).
    pub(super) fn pack(&self) -> u64 {
        self.frame() | (u64::from(self.wrapped) * ONE)
    }

    pub(super) fn unpack(&mut self, word: u64) {
        (self.position, self.wrapped) = (word % ONE * ONE, word >= ONE);
    }

    /// The `frames` frames that begin `behind` the playhead, as they are heard.
    pub(super) fn runs(&self, behind: usize, frames: usize) -> impl Iterator<Item = Run> {
        let mut at = self.frame() as i64 - behind as i64;
        let end = at + frames as i64;
        std::iter::from_fn(move || {
            let (start, available) = self.locate(at);
            let frames = available.min(end - at);
            at += frames;
            (frames > 0).then_some(Run {
                start,
                frames: frames as usize,
            })
        })
    }

    /// The frame that is heard at `at`, and how many follow without a jump.
    fn locate(&self, at: i64) -> (Option<u64>, i64) {
        let (start, end) = match &self.looped {
            Some(looped) => (looped.start as i64, looped.end as i64),
            None if at >= self.length as i64 => return (None, i64::MAX),
            None => (0, self.length as i64),
        };
        if at >= end || self.wrapped {
            let frame = start + (at - start).rem_euclid(end - start);
            (Some(frame as u64), end - frame)
        } else if at < 0 {
            (None, -at)
        } else {
            (Some(at as u64), end - at)
        }
    }
}
