//! Makes a script smaller for as long as it still fails in the same way.
//!
//! Each edit takes something away or makes it plainer, and none undoes another, so this ends.

use std::ops::Range;

use stage::prelude::*;

use super::failure::Failure;
use super::gesture::{Entry, Gesture, Kind, Pointer};
use super::script::Script;
use crate::typing::keys_for;

/// Plays a script, and returns how it failed and after how many ticks.
type Run<'a> = &'a mut dyn FnMut(&Script) -> Option<(Failure, u64)>;

pub(super) struct Shrunk {
    pub(super) script: Script,
    pub(super) failure: Failure,
    pub(super) runs: u32,
    /// An edit was left untried.
    pub(super) is_cut_short: bool,
}

pub(super) fn shrink(script: Script, failure: Failure, most_runs: u32, run: Run<'_>) -> Shrunk {
    let best = Shrunk {
        script,
        failure,
        runs: 0,
        is_cut_short: false,
    };
    let mut shrinker = Shrinker {
        best,
        most_runs,
        run,
    };
    loop {
        let before = shrinker.best.script.clone();
        shrinker.remove_gestures();
        shrinker.join_gestures();
        shrinker.simplify_gestures();
        shrinker.remove_ticks();
        if shrinker.best.script == before || shrinker.best.is_cut_short {
            return shrinker.best;
        }
    }
}

struct Shrinker<'a> {
    best: Shrunk,
    most_runs: u32,
    run: Run<'a>,
}

impl Shrinker<'_> {
    fn script(&self) -> &Script {
        &self.best.script
    }

    /// `None` also once the runs are used up, which ends each pass.
    fn gesture(&self, index: usize) -> Option<Gesture> {
        let gesture = self.script().gestures.get(index);
        gesture.filter(|_| !self.best.is_cut_short).cloned()
    }

    /// Keeps a candidate if it fails as the first script did.
    fn offer(&mut self, candidate: Script) -> bool {
        if candidate == self.best.script || !candidate.is_playable() {
            return false;
        }
        if self.best.runs == self.most_runs {
            self.best.is_cut_short = true;
            return false;
        }
        self.best.runs += 1;
        let failed = (self.run)(&candidate).filter(|(it, _)| it.is_like(&self.best.failure));
        let Some((failure, ticks)) = failed else {
            return false;
        };
        self.best.script = Script::new(candidate.gestures, ticks);
        self.best.failure = failure;
        true
    }

    /// Tries all of them at once, then halves, and so on down to each one.
    fn remove_gestures(&mut self) {
        let mut count = self.script().gestures.len();
        while count > 0 {
            let mut first = 0;
            while self.gesture(first).is_some() {
                let end = (first + count).min(self.script().gestures.len());
                if !self.remove(first..end) {
                    // Two that undo each other, as by opening and closing a menu, can lie anywhere.
                    first += if count == 2 { 1 } else { count };
                }
            }
            count = if count == 3 { 2 } else { count / 2 };
        }
    }

    /// Their time goes with them if it can, as every later run is then shorter.
    fn remove(&mut self, indices: Range<usize>) -> bool {
        let Script { gestures, ticks } = self.script();
        let next = gestures.get(indices.end).map_or(*ticks, |it| it.start);
        let time = gestures[indices.start].start..next;
        let without = self.script().without_gestures(indices);
        let has_time = !time.is_empty() && next < *ticks;
        (has_time && self.offer(without.without_ticks(time))) || self.offer(without)
    }

    /// Makes one long press of two, or one text of two.
    fn join_gestures(&mut self) {
        let mut index = 0;
        while let Some(first) = self.gesture(index) {
            let mut later = self.script().gestures.iter().enumerate().skip(index + 1);
            let candidate = later.find_map(|(other, second)| {
                let kind = joined(&first.kind, &second.kind)?;
                let both = Gesture::new(first.start, first.ticks + second.ticks, kind);
                let script = self.script().with_gesture(index, both);
                Some(script.without_gestures(other..other + 1))
            });
            if !candidate.is_some_and(|it| self.offer(it)) {
                index += 1;
            }
        }
    }

    fn simplify_gestures(&mut self) {
        let mut index = 0;
        while let Some(Gesture { start, ticks, kind }) = self.gesture(index) {
            let script = self.script().clone();
            let with = |ticks, kind| script.with_gesture(index, Gesture::new(start, ticks, kind));
            if !(simpler(&kind).into_iter()).any(|kind| self.offer(with(ticks, kind))) {
                self.take_most(ticks - 1, |less| with(ticks - less, kind.clone()));
                index += 1;
            }
        }
    }

    /// Shortens each stretch in which nothing begins or ends.
    fn remove_ticks(&mut self) {
        let mut from = 0;
        while from < self.script().ticks && !self.best.is_cut_short {
            let script = self.script().clone();
            let length = script.next_change(from) - from;
            let taken = self.take_most(length, |less| script.without_ticks(from..from + less));
            from += length - taken;
        }
    }

    /// Finds by bisection how much, up to `most`, an edit can take away, and returns that.
    fn take_most(&mut self, most: u64, edit: impl Fn(u64) -> Script) -> u64 {
        if most == 0 || self.offer(edit(most)) {
            return most;
        }
        // Steps that are powers of two keep in time with what happens on every other tick.
        let mut taken = 0;
        for step in (0..=most.ilog2()).rev().map(|power| 1 << power) {
            if taken + step < most && self.offer(edit(taken + step)) {
                taken += step;
            }
        }
        taken
    }
}

fn joined(first: &Kind, second: &Kind) -> Option<Kind> {
    match (first, second) {
        (Kind::Hold(..), _) if first == second => Some(first.clone()),
        (Kind::Text(entry, start), Kind::Text(other, end)) if entry == other => {
            Some(Kind::Text(*entry, format!("{start}{end}")))
        }
        _ => None,
    }
}

/// What might do the same with less, the plainest first.
fn simpler(kind: &Kind) -> Vec<Kind> {
    const LEFT: Pointer = Pointer::Mouse(MouseButton::Left);
    let mut kinds = match *kind {
        Kind::Hold(ref controls, _) if controls.len() > 1 => (0..controls.len())
            .map(|index| Kind::Hold([&controls[..index], &controls[index + 1..]].concat(), 1.0))
            .collect(),
        Kind::Hold(ref controls, _) => vec![Kind::Hold(controls.clone(), 1.0)],
        Kind::Press(pointer, from, to) => {
            let mut kinds = vec![
                Kind::Press(pointer, from, from),
                Kind::Press(pointer, to, to),
            ];
            if pointer == Pointer::Finger {
                kinds.push(Kind::Press(LEFT, from, to));
            }
            kinds
        }
        Kind::Text(entry, ref text) => {
            let texts = simpler_texts(text).map(|text| Kind::Text(entry, text));
            let keys = text.parse().map(keys_for).unwrap_or_default();
            let tap = (!keys.is_empty())
                .then(|| Kind::Hold(keys.into_iter().map(Into::into).collect(), 1.0));
            let typed = Kind::Text(Entry::Keys, text.clone());
            tap.into_iter().chain(texts).chain([typed]).collect()
        }
        _ => Vec::new(),
    };
    kinds.retain(|it| it != kind);
    kinds
}

/// The text less each half, each quarter and so on, and then as so many of the letter `a`.
fn simpler_texts(text: &str) -> impl Iterator<Item = String> {
    let characters: Vec<_> = text.chars().collect();
    let length = characters.len();
    let counts = std::iter::successors(Some(length / 2), |count| Some(count / 2));
    let cuts = counts
        .take_while(|&count| count > 0)
        .flat_map(move |count| {
            let firsts = (0..length).step_by(count);
            firsts.map(move |first| first..(first + count).min(length))
        });
    let mut texts: Vec<String> = cuts
        .map(|cut| (characters[..cut.start].iter().chain(&characters[cut.end..])).collect())
        .collect();
    texts.dedup();
    texts.into_iter().chain(["a".repeat(length)])
}
