//! A tween as a function of its elapsed time, so that no delta is too large and no time is lost.
//!
//! Its parts lie in the order that they play, each group after its members. A pass from the back
//! gives every part its own time, and a pass from the front turns those times into values.

use glam::{Vec3, Vec4};

use super::additive::{self, Subject};
use super::hash::halves;
use super::property::Property;
use super::time::{self, NEVER, Time};
use super::uniform::TweenedUniform;
use crate::collections::bits::ones;
use crate::snapshot::difference::{Compared, compare, compare_fields};
use crate::{Ease, NodeMut, StateHasher};

/// One change, a wait, or a group of the parts before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Part {
    /// In the time of its group.
    pub(super) start: Time,
    /// One way, once.
    pub(super) length: Time,
    pub(super) change: Option<Change>,
    /// How far on its group lies; 0 if it is in none.
    pub(super) group: usize,
    /// How many of the parts before it lie within it.
    pub(super) members: usize,
    pub(super) plays: Plays,
    pub(super) yoyo: bool,
    /// Its own time, from 0 to `length`, if it has `begun`.
    at: Time,
    /// Which play it is in; only ever compared with the one before.
    play: u32,
    begun: bool,
    /// It will not play again.
    spent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Plays {
    #[default]
    Once,
    Times(u32),
    #[cfg_attr(feature = "serde", serde(rename = "Forever"))]
    ForEver,
}

/// What a change is made to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Track {
    Property(Property),
    /// An index among the tween's uniforms.
    Uniform(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Change {
    pub(super) track: Track,
    /// An offset from `from` if `relative`.
    pub(super) target: Vec4,
    pub(super) relative: bool,
    pub(super) ease: Ease,
    /// Read as it first begins.
    pub(super) from: Option<Vec4>,
    /// The share of its time that the node was last given.
    progress: Option<f32>,
}

impl Change {
    pub(super) fn new(track: Track, target: Vec4, relative: bool) -> Self {
        Self {
            track,
            target,
            relative,
            ease: Ease::Linear,
            from: None,
            progress: None,
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        self.target.is_finite()
    }

    pub(super) fn has_begun(&self) -> bool {
        self.from.is_some()
    }

    /// Moves its whole path by a position and an angle.
    pub(super) fn shift(&mut self, by: Vec3) {
        if let Track::Property(property) = self.track
            && let Some(by) = additive::value_in(by, property)
        {
            self.from = self.from.map(|from| from + by);
            if !self.relative {
                self.target += by;
            }
        }
    }

    /// Goes to `progress`, and returns whether that is new. `value` is what the changes of its track
    /// before it came to, and `moved` is whether any of those is new.
    #[inline]
    fn follow(
        &mut self,
        progress: Option<f32>,
        (value, moved): (&mut Option<Vec4>, bool),
        read: impl FnOnce() -> Vec4,
    ) -> bool {
        match progress {
            Some(progress) => {
                let handed_on = value.filter(|_| moved);
                let from = *self
                    .from
                    .get_or_insert_with(|| handed_on.unwrap_or_else(read));
                *value = Some(self.value(from, progress));
            }
            None => *value = value.or(self.from),
        }
        std::mem::replace(&mut self.progress, progress) != progress
    }

    fn value(&self, from: Vec4, progress: f32) -> Vec4 {
        let to = if self.relative {
            from + self.target
        } else {
            self.target
        };
        if progress >= 1.0 {
            return to;
        }
        let (from, to) = match self.track {
            Track::Property(property) => property.path(from, to),
            Track::Uniform(_) => (from, to),
        };
        from + (to - from) * self.ease.apply(progress)
    }
}

impl Part {
    pub(super) fn new(length: Time, change: Option<Change>) -> Self {
        Self {
            length,
            change,
            ..Self::default()
        }
    }

    /// When it is over, in the time of its group.
    pub(super) fn end(&self) -> Time {
        match self.plays {
            Plays::Once => self.start.saturating_add(self.period()),
            Plays::Times(count) => self
                .start
                .saturating_add(self.period().saturating_mul(count.into())),
            Plays::ForEver => NEVER,
        }
    }

    /// Adds what it was told to do. How far it has come follows from the tween's time.
    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        let times = [self.start, self.length, self.end()].map(halves);
        hasher.add(&(times, self.members, self.yoyo));
        if let Some(change) = &self.change {
            // An ease goes by two points of its curve, so that new ones can join the list anywhere.
            let curve = [0.2, 0.7].map(|time| change.ease.apply(time));
            let track = match change.track {
                Track::Property(property) => property.bit().into(),
                Track::Uniform(index) => !u64::from(index),
            };
            hasher.add(&(track, change.target.to_array(), change.relative, curve));
        }
    }

    pub(super) fn compare(&self, other: &Self) -> Compared {
        let times = |part: &Self| [part.start, part.length].map(time::seconds);
        compare("the start and length of a part", times(self), times(other))?;
        if let Some((a, b)) = self.change.zip(other.change) {
            compare_fields!(&a, b, Change { track, target, relative, ease, from, progress } but {});
        }
        compare_fields!(self, other, Self {
            start, length, change, group, members, plays, yoyo, at, play, begun, spent
        } but {});
        Ok(())
    }

    fn period(&self) -> Time {
        if self.yoyo {
            self.length.saturating_mul(2)
        } else {
            self.length
        }
    }

    /// Follows its group's time. Returns whether it went from its end straight to its start.
    fn seek(&mut self, outer: Option<Time>) -> bool {
        let since = outer.and_then(|outer| outer.checked_sub(self.start));
        self.begun = since.is_some();
        let (since, period) = (since.unwrap_or(0), self.period());
        let (play, into) = if since < period {
            (0, since)
        } else {
            match self.plays {
                Plays::Once => (0, period),
                Plays::Times(count) if outer >= Some(self.end()) => (count - 1, period),
                _ if period == 0 => (0, 0),
                _ => ((since / period) as u32, since % period),
            }
        };
        self.at = if into > self.length {
            period - into
        } else {
            into
        };
        std::mem::replace(&mut self.play, play) != play && !self.yoyo
    }

    fn progress(&self) -> Option<f32> {
        let home = self.yoyo && self.at == 0;
        self.begun.then(|| {
            if home {
                0.0
            } else {
                time::share(self.at, self.length)
            }
        })
    }
}

/// The tracks that `parts` have yet to finish with.
pub(super) fn claimed(parts: &[Part]) -> impl Iterator<Item = Track> {
    let unspent = parts.iter().filter(|part| !part.spent);
    unspent.filter_map(|part| Some(part.change.as_ref()?.track))
}

/// Gives each part its own time. Returns whether one began again, and whether the pose jumped then.
#[inline(always)]
fn seek_all(parts: &mut [Part], elapsed: Time) -> (bool, bool) {
    let (mut wrapped, mut jumped) = (false, false);
    for index in (0..parts.len()).rev() {
        let part = &parts[index];
        let (outer, spent) = match part.group {
            0 => (Some(elapsed), elapsed >= part.end()),
            offset => {
                let group = &parts[index + offset];
                let last_pass = group.plays == Plays::Once && !group.yoyo && group.group == 0;
                let over = last_pass && group.begun && group.at >= part.end();
                (group.begun.then_some(group.at), group.spent || over)
            }
        };
        let first = index - part.members;
        parts[index].spent = spent;
        if parts[index].seek(outer) {
            wrapped = true;
            jumped |= !ends_as_it_starts(&parts[first..=index]);
        }
    }
    (wrapped, jumped)
}

/// Leaves `parts` as [`show`] would after `elapsed`, with no node to read or to change.
pub(super) fn pass_unseen(parts: &mut [Part], elapsed: Time) {
    seek_all(parts, elapsed);
    for part in parts {
        let progress = part.progress();
        if let Some(change) = &mut part.change {
            change.progress = progress;
        }
    }
}

/// Gives `subject` the properties that `parts` have after `elapsed`. Returns whether any change begins
/// for the first time, which [`pass_unseen`] could not repeat.
pub(super) fn show(parts: &mut [Part], elapsed: Time, mut subject: Subject<'_, '_>) -> bool {
    let ((wrapped, mut jumped), mut begins) = (seek_all(parts, elapsed), false);

    // Only what moved is written, so the game can have a property back once its link is over.
    let (mut values, mut moved) = ([None; Property::ALL.len()], 0_u16);
    for part in parts {
        let progress = part.progress();
        let Some(change) = &mut part.change else {
            continue;
        };
        begins |= progress.is_some() && !change.has_begun();
        let Track::Property(property) = change.track else {
            continue;
        };
        let so_far = (&mut values[property as usize], moved & property.bit() != 0);
        if change.follow(progress, so_far, || subject.read(property)) {
            moved |= property.bit();
            jumped |= part.length == 0 && Property::POSE.contains(&property);
        }
    }

    for index in ones(moved.into()) {
        let (property, Some(value)) = (Property::ALL[index], values[index]) else {
            continue;
        };
        jumped |= !wrapped && property.outruns_frames(|| subject.read(property), value);
        subject.write(property, value);
    }
    if jumped {
        subject.node.snap();
    }
    begins
}

/// Gives `node` the uniforms that `parts` have, after `show` has found their times.
pub(super) fn show_uniforms(
    parts: &mut [Part],
    uniforms: &[TweenedUniform],
    node: &mut NodeMut<'_>,
) {
    for (index, uniform) in (0..).zip(uniforms) {
        let (mut value, mut moved) = (None, false);
        for part in &mut *parts {
            let progress = part.progress();
            if let Some(change) = &mut part.change
                && change.track == Track::Uniform(index)
            {
                moved |= change.follow(progress, (&mut value, moved), || uniform.read(node));
            }
        }
        if let Some(value) = value.filter(|_| moved) {
            uniform.write(node, value);
        }
    }
}

/// Whether a part, given last after its members, surely leaves the pose as it found it. A spinner
/// or a closed path then wraps without a snap, which would show as a stutter.
fn ends_as_it_starts(parts: &[Part]) -> bool {
    let plain = !parts.iter().any(|part| part.yoyo && part.members > 0);
    Property::POSE.into_iter().all(|property| {
        let mut links = parts.iter().filter_map(|part| {
            let change = part
                .change
                .as_ref()
                .filter(|change| change.track == Track::Property(property))?;
            Some((change, if part.yoyo { 0.0 } else { 1.0 }))
        });
        let Some(first) = links.next() else {
            return true;
        };
        let (last, progress) = links.next_back().unwrap_or(first);
        let ends = first.0.from.zip(last.from);
        plain && ends.is_some_and(|(start, from)| property.alike(start, last.value(from, progress)))
    })
}
