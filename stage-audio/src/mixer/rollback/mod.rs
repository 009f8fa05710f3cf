//! Sound while ticks run again.
//!
//! A [`Timeline`] is what the game has asked of the mixer, as plain data, and a mark is a copy of
//! one. A rerun changes only a timeline. Settling compares that with the one that was heard and
//! sends the mix the difference, so a rerun that asks for the same things sends nothing at all.

mod journal;
mod marks;
mod record;
mod settle;
mod timed;
mod timeline;

use std::any::Any;

use super::{Mixer, Output};
use journal::Journal;
pub use marks::MixerMark;
pub(super) use timeline::Timeline;

/// Rollback: running ticks again without playing their sounds twice.
///
/// ```
/// use stage_audio::{Mixer, Sound};
///
/// let punch = Sound::from_samples(&[0.5; 800], 8_000, 1)?;
/// let mut mixer = Mixer::offline();
/// let mark = mixer.mark();
/// mixer.set_tick(1);
/// let voice = mixer.play(&punch);
///
/// // The other player's input arrives late, and the punch lands a tick later.
/// mixer.roll_back(&mark);
/// mixer.set_tick(1);
/// mixer.set_tick(2);
/// assert_eq!(mixer.play(&punch), voice);
/// mixer.settle();
/// assert_eq!(mixer.voice_count(), 1);
/// # Ok::<(), stage_audio::SoundError>(())
/// ```
impl Mixer {
    /// Says which tick the calls that follow belong to. Call it before each tick, in a rerun too.
    pub fn set_tick(&mut self, tick: u64) {
        self.tick = tick;
        if let Some(journal) = &mut self.journal {
            let time = match self.output {
                Output::Device => self.device_time,
                Output::Offline => self.clock.now(),
            };
            journal.note_tick(tick, time);
        }
    }

    /// Marks this moment, to [roll back](Self::roll_back) to. It copies the settings of the voices
    /// and buses into memory that dropped marks have left, so once warm it allocates nothing.
    ///
    /// While a mark is alive, the mixer remembers the voices that have ended since the oldest one,
    /// up to the last 4,096. A rerun takes the play of a forgotten voice for a new one.
    pub fn mark(&mut self) -> MixerMark {
        let mut journal = self.take_journal().unwrap_or_default();
        let mark = journal.mark(self);
        self.journal = Some(journal);
        mark
    }

    /// Says that the calls since a mark are about to be made again. Until [`settle`](Self::settle),
    /// calls change nothing that is heard, and handles and answers are those of a run that went on
    /// from the mark.
    ///
    /// A play of a sound that was heard within 6 ticks of then, on the same bus and with the same
    /// start and loop, takes over that voice.
    ///
    /// It may be called again before settling, with any mark. A mark of another mixer is ignored.
    pub fn roll_back(&mut self, mark: &MixerMark) {
        if let Some(mut journal) = self.take_journal() {
            self.tick = journal.roll_back(mark).unwrap_or(self.tick);
            self.journal = Some(journal);
        }
    }

    /// Ends a rerun, and makes the sound agree with it. Outside a rerun, it does nothing.
    ///
    /// New voices start, and those that were not asked for again fade out in 50 ms. A voice that
    /// only the dropped ticks stopped plays on under its handle, and volumes, pauses and the other
    /// settings go back. To restore a mark with no rerun, roll back and settle at once.
    pub fn settle(&mut self) {
        if let Some(mut journal) = self.take_journal() {
            journal.settle(self);
            self.journal = Some(journal);
        }
    }

    /// While the journal is out, the mixer carries out its calls and notes none.
    fn take_journal(&mut self) -> Option<Box<Journal>> {
        let journal: Box<dyn Any> = self.journal.take()?;
        journal.downcast().ok()
    }
}
