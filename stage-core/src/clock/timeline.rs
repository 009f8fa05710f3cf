//! A tween as a function of its elapsed time, so that no delta is too large and no time is lost.
//!
//! Its parts lie in the order that they play, each group after its members. A pass from the back
//! gives every part its own time, and a pass from the front turns those times into values.

use glam::{Vec3, Vec4};

use super::additive::{self, Subject};
use super::hash::halves;
use super::property::Property;
use super::time::{self, NEVER, Time};
use crate::{Ease, StateHasher};

/// One change, a wait, or a group of the parts before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Part {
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
pub(super) enum Plays {
    #[default]
    Once,
    Times(u32),
    ForEver,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Change {
    property: Property,
    /// An offset from `from` if `relative`.
    target: Vec4,
    relative: bool,
    pub(super) ease: Ease,
    /// Read as it first begins.
    from: Option<Vec4>,
    /// The share of its time that the node was last given.
    progress: Option<f32>,
}

impl Change {
    pub(super) fn new(property: Property, target: Vec4, relative: bool) -> Self {
        Self {
            property,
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
        if let Some(by) = additive::value_in(by, self.property) {
            self.from = self.from.map(|from| from + by);
            if !self.relative {
                self.target += by;
            }
        }
    }

    fn value(&self, from: Vec4, progress: f32) -> Vec4 {
        let to = if self.relative {
            from + self.target
        } else {
            self.target
        };
        if progress >= 1.0 {
            to
        } else {
            from + (to - from) * self.ease.apply(progress)
        }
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
            hasher.add(&(
                change.property.bit(),
                change.target.to_array(),
                change.relative,
                curve,
            ));
        }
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

/// The properties that `parts` have yet to finish with, as bits.
pub(super) fn claimed(parts: &[Part]) -> u8 {
    let changes = parts
        .iter()
        .filter(|part| !part.spent)
        .filter_map(|part| part.change.as_ref());
    changes.fold(0, |bits, change| bits | change.property.bit())
}

/// Gives `subject` the values that `parts` have after `elapsed`.
pub(super) fn show(parts: &mut [Part], elapsed: Time, mut subject: Subject<'_, '_>) {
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

    // Only what moved is written, so the game can have a property back once its link is over.
    let (mut values, mut moved) = ([None; Property::ALL.len()], 0);
    for part in parts {
        let progress = part.progress();
        let Some(change) = &mut part.change else {
            continue;
        };
        let property = change.property;
        let value = &mut values[property as usize];
        match progress {
            Some(progress) => {
                let handed_on = value.filter(|_| moved & property.bit() != 0);
                let from = *change
                    .from
                    .get_or_insert_with(|| handed_on.unwrap_or_else(|| subject.read(property)));
                *value = Some(change.value(from, progress));
            }
            None => *value = value.or(change.from),
        }
        if std::mem::replace(&mut change.progress, progress) != progress {
            moved |= property.bit();
            jumped |= part.length == 0 && Property::POSE.contains(&property);
        }
    }

    for (property, value) in Property::ALL.into_iter().zip(values) {
        if let Some(value) = value.filter(|_| moved & property.bit() != 0) {
            jumped |= !wrapped && property.outruns_frames(subject.read(property), value);
            subject.write(property, value);
        }
    }
    if jumped {
        subject.node.snap();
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
                .filter(|change| change.property == property)?;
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
