//! An asset's life: claimed, run, settled and released.

use std::sync::Arc;

use stage_core::{Image, Region, Resources};

use super::entry::{Entry, EntryId, Key, Value};
use super::message::{Ask, Link, Message, RunId};
use super::worker::{Job, Loading, Worker};
use crate::handle::Claim;
use crate::path::file_name;
use crate::{Assets, Cause, Load};

/// A loader at work.
pub(super) struct Run {
    pub(super) entry: EntryId,
    /// `None` while the worker has it.
    job: Option<Job>,
    woken: bool,
    /// The textures that it has asked for, in order; `None` for one that failed.
    pub(super) regions: Vec<Option<Region>>,
    /// The assets that it has asked for, except only for their pixels.
    pub(super) inputs: Vec<EntryId>,
    pub(super) needs_met: usize,
}

impl Assets {
    pub(crate) fn claim(&mut self, key: Key, depth: u64) -> Arc<Claim> {
        let known = self.by_key.get(&key).copied();
        let id = known.unwrap_or_else(|| {
            self.last_id += 1;
            self.by_key.insert(key.clone(), self.last_id);
            self.last_id
        });
        let entry = self.entries.entry(id);
        let entry = entry.or_insert_with(|| Entry::new(key, depth));
        let claim = entry.claim.upgrade().unwrap_or_else(|| {
            let (path, post) = (entry.key.path.clone(), self.post.clone());
            Arc::new(Claim { id, path, post })
        });
        entry.claim = Arc::downgrade(&claim);
        if known.is_none() {
            self.start(id);
        }
        claim
    }

    /// Runs an asset's loader, in place of any run under way.
    pub(super) fn start(&mut self, id: EntryId) {
        let Some(entry) = self.entries.get_mut(&id) else {
            return;
        };
        self.last_id += 1;
        let run = self.last_id;
        if let Some(replaced) = entry.run.replace(run) {
            self.runs.remove(&replaced);
        }
        entry.files.clear();
        entry.needs.clear();

        let post = self.post.clone();
        let link = Arc::new(Link { run, post });
        let load = Load {
            key: entry.key.clone(),
            limits: self.limits.clone(),
            source: Arc::clone(&self.source),
            link: Arc::clone(&link),
        };
        let loading: Loading = match (self.loaders.get(&entry.key.kind), entry.key.loader.0) {
            (Some(loader), _) => loader(load),
            (None, Some(loader)) => loader(load),
            (None, None) => {
                let message = format!("no loader is registered for `{}`", entry.key.kind_name);
                Box::pin(async { Err(Cause::Invalid(message)) })
            }
        };
        let state = Run {
            entry: id,
            job: Some(Job { link, loading }),
            woken: false,
            regions: Vec::new(),
            inputs: Vec::new(),
            needs_met: 0,
        };
        self.runs.insert(run, state);
        if self.worker.ensure_thread() {
            self.wake(run);
        } else {
            self.post.send(Message::Woken(run));
        }
    }

    /// Handles every message there is, and waits for more for as long as `blocked` says so.
    pub(super) fn receive_while(
        &mut self,
        resources: &mut Resources,
        blocked: impl Fn(&Self) -> bool,
    ) {
        while let Some(message) = self.inbox.try_recv().ok().or_else(|| {
            let waits = matches!(self.worker, Worker::Thread(_)) && blocked(self);
            waits.then(|| self.inbox.recv().ok())?
        }) {
            match message {
                Message::Unclaimed(id) => self.release(id, resources),
                Message::Asked(run, ask) => _ = self.answer(run, ask, resources),
                Message::Woken(run) => self.wake(run),
                Message::Waiting(job) => self.park(job),
                Message::Ended(run, result) => _ = self.settle(run, result),
            }
        }
    }

    fn wake(&mut self, run: RunId) {
        if let Some(run) = self.runs.get_mut(&run) {
            run.woken = run.job.is_none();
            if let Some(job) = run.job.take() {
                self.worker.step(job);
            }
        }
    }

    fn park(&mut self, job: Job) {
        let id = job.link.run;
        if let Some(run) = self.runs.get_mut(&id) {
            run.job = Some(job);
            if run.woken {
                self.wake(id);
            }
        }
    }

    /// `None` if the run was cancelled.
    fn answer(&mut self, run: RunId, ask: Ask, resources: &mut Resources) -> Option<()> {
        let id = self.runs.get(&run)?.entry;
        match ask {
            Ask::Watch(path, stamp) => self.entries.get_mut(&id)?.files.push((path, stamp)),
            Ask::Warn(message) => self.warn(id, message)?,
            Ask::Asset(key, purpose, reply) => self.need(run, key, purpose, reply)?,
            Ask::Texture(image, reply) => reply.send(self.place(run, image, resources)?),
        }
        Some(())
    }

    fn place(
        &mut self,
        run: RunId,
        image: Image,
        resources: &mut Resources,
    ) -> Option<Result<Region, Cause>> {
        let run = self.runs.get_mut(&run)?;
        let entry = self.entries.get_mut(&run.entry)?;
        if run.regions.len() == entry.textures.len() {
            entry.textures.push(Default::default());
        }
        let placement = entry.textures.get_mut(run.regions.len())?;
        let region = placement.put(image, &entry.key.options, &mut self.pages, resources);
        // Not its whole path, as a recording should play from a folder that was moved.
        let name = file_name(&entry.key.path);
        let region = region.map(|region| region.named(name));
        run.regions.push(region.as_ref().ok().cloned());
        Some(region.map_err(Cause::from))
    }

    fn settle(&mut self, run: RunId, result: Result<Value, Cause>) -> Option<()> {
        let run = self.runs.remove(&run)?;
        let id = run.entry;
        let inputs = result.as_ref().ok().map(|value| self.inputs_of(run, value));
        let entry = self.entries.get_mut(&id)?;
        entry.run = None;
        let place = self.source.locate(&entry.key.path);
        let result = result.map_err(|cause| cause.at(&place));
        let is_reload = entry.outcome.is_some();
        if let Some(old) = &entry.outcome {
            self.reloading.note(&place, old, &result);
        }
        if result.is_ok() {
            entry.revision += u64::from(is_reload);
            entry.build_revision += u64::from(is_reload && entry.inputs != inputs);
            entry.inputs = inputs;
            entry.made_from.clone_from(&entry.needs);
        }
        let changed = result.is_ok() || !matches!(entry.outcome, Some(Ok(_)));
        if changed {
            entry.outcome = Some(result);
        }
        if changed && is_reload {
            self.restart_dependents(id);
        }
        self.answer_waiters(id)
    }

    fn release(&mut self, id: EntryId, resources: &mut Resources) {
        // It may have been claimed again since the message was sent.
        let unclaimed = |_: &EntryId, entry: &mut Entry| entry.claim.strong_count() == 0;
        for (_, entry) in self.entries.extract_if(id..=id, unclaimed) {
            self.by_key.remove(&entry.key);
            if let Some(run) = entry.run {
                self.runs.remove(&run);
            }
            for placement in entry.textures {
                placement.release(&mut self.pages, resources);
            }
        }
    }
}
