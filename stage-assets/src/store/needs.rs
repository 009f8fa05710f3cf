//! Assets that need assets.

use std::collections::{HashMap, HashSet};

use super::entry::{EntryId, Key};
use super::message::{AssetReply, Purpose, RunId};
use crate::{Assets, Cause};

impl Assets {
    pub(super) fn need(
        &mut self,
        run: RunId,
        key: Key,
        purpose: Purpose,
        reply: AssetReply,
    ) -> Option<()> {
        let id = self.runs.get(&run)?.entry;
        let depth = self.entries.get(&id)?.depth + 1;
        let allowed = match self.by_key.get(&key) {
            Some(&known) => self.check_cycle(id, known),
            None => self.limits.check_nesting(depth),
        };
        if let Err(cause) = allowed {
            reply.send(Err(cause.at(self.source.locate(&key.path))));
            return Some(());
        }
        let claim = self.claim(key, depth);
        let needed = claim.id;
        if purpose == Purpose::Any {
            self.runs.get_mut(&run)?.inputs.push(needed);
        }
        self.entries.get_mut(&id)?.needs.push(claim);
        self.entries.get_mut(&needed)?.waiters.push((run, reply));
        self.answer_waiters(needed)
    }

    /// Gives an asset to the runs that wait for it, unless it is still loading.
    pub(super) fn answer_waiters(&mut self, id: EntryId) -> Option<()> {
        let entry = self.entries.get_mut(&id)?;
        let outcome = entry.outcome.clone().filter(|_| entry.run.is_none())?;
        for (run, reply) in std::mem::take(&mut entry.waiters) {
            reply.send(outcome.clone());
            if let Some(run) = self.runs.get_mut(&run)
                && let Some(waiter) = self.entries.get_mut(&run.entry)
            {
                run.needs_met += 1;
                let share = run.needs_met as f32 / (waiter.needs.len() + 1) as f32;
                waiter.progress = waiter.progress.max(share);
            }
        }
        Some(())
    }

    /// Runs again what was made from an asset that has changed.
    pub(super) fn restart_dependents(&mut self, id: EntryId) {
        // Those that wait for it are about to get the new value.
        let waiters = self
            .entries
            .get(&id)
            .into_iter()
            .flat_map(|entry| &entry.waiters);
        let waiting: HashSet<_> = waiters.map(|&(run, _)| Some(run)).collect();
        let stale = self.entries.iter().filter(|(_, entry)| {
            !waiting.contains(&entry.run) && entry.needs.iter().any(|need| need.id == id)
        });
        for id in stale.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.start(id);
        }
    }

    fn check_cycle(&mut self, asker: EntryId, wanted: EntryId) -> Result<(), Cause> {
        let Some(route) = self.route(wanted, asker) else {
            return Ok(());
        };
        let entries = route.iter().filter_map(|id| self.entries.get(id));
        let mut paths: Vec<_> = entries.map(|entry| entry.key.path.clone()).collect();
        // No edge is kept, so the asker must see for itself when any of these files is mended.
        if let Some(asker) = self.entries.get_mut(&asker) {
            let stamped = paths
                .iter()
                .map(|path| (path.clone(), self.source.stamp(path)));
            asker.files.extend(stamped);
        }
        paths.extend(paths.first().cloned());
        Err(Cause::Cycle(paths))
    }

    /// The assets through which `from` needs `to`, with both ends.
    fn route(&self, from: EntryId, to: EntryId) -> Option<Vec<EntryId>> {
        let mut reached_from = HashMap::from([(from, None)]);
        let mut open = vec![from];
        while !reached_from.contains_key(&to) {
            let id = open.pop()?;
            for need in &self.entries.get(&id)?.needs {
                reached_from.entry(need.id).or_insert_with(|| {
                    open.push(need.id);
                    Some(id)
                });
            }
        }
        let back = std::iter::successors(Some(to), |id| *reached_from.get(id)?);
        let mut route: Vec<_> = back.collect();
        route.reverse();
        Some(route)
    }
}
