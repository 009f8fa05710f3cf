//! The stored forms of scripts and runners. Users' saves hold them.
//!
//! A runner is stored with its whole script, so it ends as it began even if the game has changed
//! that script since.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use stage_core::NodeId;
use stage_core::manual_clock::{self, NEVER, StoredTime};

use crate::plan::{Plan, ROOT};
use crate::state::{Clock, Phase, Slot, State};
use crate::step::Op;
use crate::{Actor, Script, ScriptRunner};

pub(crate) fn refuse_handle<S: Serializer>(node: &NodeId, _: S) -> Result<S::Ok, S::Error> {
    Err(ser::Error::custom(format_args!(
        "a script holds the handle of {node:?}; give that node a name, and use the name in its steps"
    )))
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Script", deny_unknown_fields)]
struct StoredScript<Steps> {
    steps: Steps,
}

impl<E: Serialize> Serialize for Script<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredScript { steps: &self.0.ops }.serialize(serializer)
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Script<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredScript::<Vec<Op<E>>> { steps } = StoredScript::deserialize(deserializer)?;
        check_steps(&steps).map_err(de::Error::custom)?;
        Ok(Self(Arc::new(Plan::new(steps).map_err(de::Error::custom)?)))
    }
}

/// Checks what the calls that make steps would have seen to.
fn check_steps<E>(ops: &[Op<E>]) -> Result<(), String> {
    let mut missing = 1_usize;
    for (step, op) in ops.iter().enumerate() {
        if missing == 0 {
            return Err(format!("step {step} of a script is in no group"));
        }
        if matches!(op, Op::Wait(seconds) if !(0.0..f32::INFINITY).contains(seconds)) {
            return Err(format!(
                "step {step} of a script must wait a finite time, of zero or more"
            ));
        }
        missing = (missing - 1).saturating_add(op.members());
    }
    match missing {
        0 => Ok(()),
        _ => Err(format!(
            "a script ends {missing} steps short of what its groups hold"
        )),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ScriptRunner", deny_unknown_fields)]
struct StoredRunner<'a, E> {
    script: Script<E>,
    /// Each step that has a slot, in the order of the script.
    progress: Vec<StoredSlot>,
    signals: Vec<Cow<'a, str>>,
    found: Vec<Cow<'a, Actor>>,
    pending: StoredTime,
    rounds: u32,
    started: bool,
    paused: bool,
    skipping: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Progress", deny_unknown_fields)]
struct StoredSlot {
    step: usize,
    phase: Phase,
    rounds: u32,
    elapsed: StoredTime,
    length: StoredTime,
    /// What each change of a tween or a move started from, once it has.
    from: Vec<Option<[f32; 4]>>,
}

impl<E: Serialize> Serialize for ScriptRunner<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (plan, state, clock) = (&*self.script.0, &self.state, self.state.clock);
        let store = |slot: &Slot| {
            let parts = match plan.ops[slot.step].members() {
                0 => &state.parts[plan.layouts[slot.step].parts.clone()],
                _ => &[],
            };
            StoredSlot {
                step: slot.step,
                phase: slot.phase,
                rounds: slot.rounds,
                elapsed: StoredTime(slot.elapsed),
                length: StoredTime(slot.length),
                from: manual_clock::start_values(parts).collect(),
            }
        };
        let used = state
            .slots
            .iter()
            .filter(|slot| slot.phase != Phase::Unused);
        let stored = StoredRunner {
            script: self.script.clone(),
            progress: used.map(store).collect(),
            signals: flagged(&plan.signals, &state.signals)
                .map(Cow::from)
                .collect(),
            found: flagged(&plan.actors, &state.found)
                .map(Cow::Borrowed)
                .collect(),
            pending: StoredTime(clock.pending),
            rounds: clock.rounds,
            started: clock.started,
            paused: clock.paused,
            skipping: clock.skipping,
        };
        stored.serialize(serializer)
    }
}

fn flagged<'a, T>(items: &'a [T], flags: &[bool]) -> impl Iterator<Item = &'a T> {
    (items.iter().zip(flags)).filter_map(|(item, flag)| flag.then_some(item))
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for ScriptRunner<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredRunner::deserialize(deserializer)?;
        let state = stored.state().map_err(de::Error::custom)?;
        let script = stored.script;
        Ok(Self { script, state })
    }
}

impl<E> StoredRunner<'_, E> {
    fn state(&self) -> Result<State, String> {
        let plan = &*self.script.0;
        let mut state = State::new(plan);
        for stored in &self.progress {
            (stored.load(plan, &mut state))
                .map_err(|fault| format!("step {} of a running script {fault}", stored.step))?;
        }
        for name in &self.signals {
            let unknown = || format!("no step of a running script waits for its signal {name:?}");
            state.signals[plan.signal(name).ok_or_else(unknown)?] = true;
        }
        for actor in &self.found {
            let unknown = |_| format!("no step of a running script acts on {actor}");
            state.found[plan.actors.binary_search(actor).map_err(unknown)?] = true;
        }
        state.clock = Clock {
            pending: self.pending.0,
            rounds: self.rounds,
            started: self.started,
            paused: self.paused,
            skipping: self.skipping,
        };
        Ok(state)
    }
}

impl StoredSlot {
    fn load<E>(&self, plan: &Plan<E>, state: &mut State) -> Result<(), &'static str> {
        let (step, elapsed, length) = (self.step, self.elapsed.0, self.length.0);
        let op = plan.ops.get(step).ok_or("is not in that script")?;
        if !self.fits(plan, state) {
            return Err("cannot be on together with the steps before it");
        }
        match (self.phase, op) {
            (Phase::Ended, _) => {
                state.end(plan, step);
                return Ok(());
            }
            (Phase::Running, _) | (Phase::Held | Phase::LastRound, Op::Forever) => {}
            _ => return Err("is in a phase that it cannot have"),
        }
        if plan.length(step).is_some_and(|own| own != length) {
            return Err("has another length than the script gives it");
        }
        if elapsed == NEVER || (op.members() == 0 && elapsed > length) {
            return Err("is past its end");
        }
        let most_rounds = if let Op::Repeat(count) = *op {
            count
        } else {
            1
        };
        if self.rounds >= most_rounds {
            return Err("is past its last round");
        }
        let parts = plan.start_parts(step, length, &mut state.parts);
        if manual_clock::start_values(parts).count() != self.from.len() {
            return Err("needs one value in `from` for each change that it makes");
        }
        if !(self.from.iter().flatten().flatten()).all(|number| number.is_finite()) {
            return Err("starts from a value that is not finite");
        }
        manual_clock::resume(parts, &self.from, elapsed);
        state.slots[plan.slot(step)] = Slot {
            step,
            phase: self.phase,
            rounds: self.rounds,
            elapsed,
            length,
        };
        Ok(())
    }

    /// Whether its slot is free, and the group that holds it is at a point where it can be on.
    fn fits<E>(&self, plan: &Plan<E>, state: &State) -> bool {
        let (before, own) = state.slots.split_at(plan.slot(self.step));
        let around = |slot: &&Slot| {
            slot.is_under_way() && (slot.step..plan.layouts[slot.step].next).contains(&self.step)
        };
        let is_its_group = |group: &Slot| {
            plan.members(group.step).any(|member| member == self.step)
                && (group.phase != Phase::Held || self.phase == Phase::Ended)
        };
        own[0].phase == Phase::Unused
            && (self.step == ROOT || before.iter().rfind(around).is_some_and(is_its_group))
    }
}
