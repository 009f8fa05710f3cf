//! Keeps the levels near a place built, and lets go of the rest.

use std::collections::BTreeSet;

use stage_assets::{Assets, Cause, Gate, Handle};
use stage_core::{NodeId, Place, Rect, Resources, Stage};

use crate::build::holder;
use crate::{BuildOptions, BuiltLevel, Level, LevelError, WorldLevel, WorldMap};

impl WorldLevel {
    /// Starts to load it. It stays loaded for as long as the handle lives.
    pub fn load(&self, assets: &mut Assets) -> Handle<Level> {
        match &self.part {
            Some(part) => assets.load_part(&self.path, part),
            None => assets.load(&self.path),
        }
    }
}

/// Builds the levels of a world as the player comes near them, and removes them afterwards.
///
/// The levels that reach into an area are built at their places in the world. Their neighbours
/// load in the background, and stay built if they were. All others are removed and released.
/// What is built depends only on the areas given, and not on how long loads take, so a run replays.
#[derive(Clone, Debug)]
pub struct WorldStream {
    /// How each level is built. Its place in the world is added to `offset`. After a change,
    /// the next update builds every level again.
    pub options: BuildOptions,
    /// Only the levels at this depth are built. Zero by default.
    pub depth: i32,
    world: Handle<WorldMap>,
    /// The node that it made for [`actors`](Self::actors).
    holder: Option<NodeId>,
    /// The options and the actors of the latest update.
    applied: Option<(BuildOptions, NodeId)>,
    /// The world's revision and the indices of the levels in the area, when `near` was chosen.
    chosen_for: Option<(u64, Vec<usize>)>,
    near: Vec<Near>,
}

/// A level that a [`WorldStream`] has built.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StreamedLevel<'a> {
    /// Its name and its place.
    pub info: &'a WorldLevel,
    /// Its nodes. What the game puts under its `actors` is removed with it.
    pub built: &'a BuiltLevel,
    /// Its data, which is loaded.
    pub handle: &'a Handle<Level>,
    /// The latest update built it, so now is the time to spawn what lives in it.
    pub is_new: bool,
}

#[derive(Clone, Debug)]
struct Near {
    info: WorldLevel,
    handle: Handle<Level>,
    gate: Gate,
    is_in_area: bool,
    /// With the gate's build revision at the time, or `None` once the options have changed.
    built: Option<(BuiltLevel, Option<u64>)>,
    is_new: bool,
}

impl WorldStream {
    /// A stream that has built nothing yet.
    pub fn new(world: Handle<WorldMap>, options: BuildOptions) -> Self {
        Self {
            options,
            depth: 0,
            world,
            holder: None,
            applied: None,
            chosen_for: None,
            near: Vec::new(),
        }
    }

    /// The node for the game's own actors, such as the hero. Its space is the world's.
    ///
    /// Its children stay as levels come and go. They are in front of every level's ground, and sort
    /// with the `y_sort` layers and the actors of them all. It is [`BuildOptions::actors`] if that
    /// is set, and otherwise a node that the stream makes when it is first needed.
    pub fn actors(&mut self, stage: &mut Stage) -> Result<NodeId, LevelError> {
        let own = self.holder.filter(|&node| stage.contains(node));
        if let Some(node) = self.options.actors.or(own) {
            return Ok(node);
        }
        let place = Place {
            layer: self.options.layer,
            ..holder("actors")
        };
        Ok(*self
            .holder
            .insert(stage.node_add(self.options.parent, place)?))
    }

    /// Call it each tick, with what the player can see and a margin.
    ///
    /// It waits for a level that is in `area` and has not loaded yet. Where it cannot wait, as for
    /// a page's lazy files, a later call builds that level. One whose files changed is built again.
    /// A level that fails does not stop the others, and the first error is returned.
    pub fn update(
        &mut self,
        area: Rect,
        stage: &mut Stage,
        assets: &mut Assets,
        resources: &mut Resources,
    ) -> Result<(), LevelError> {
        self.near.iter_mut().for_each(|near| near.is_new = false);
        if wait(assets, &self.world, resources)?.is_none() {
            return Ok(());
        }
        let actors = Some(self.apply_options(stage)?);
        self.choose(area, stage, assets);
        let options = || BuildOptions {
            actors,
            ..self.options.clone()
        };
        let mut outcome = Ok(());
        for near in &mut self.near {
            outcome = outcome.and(near.update(options, stage, assets, resources));
        }
        outcome
    }

    /// The levels that are built, in the order of the world.
    pub fn levels(&self) -> impl Iterator<Item = StreamedLevel<'_>> {
        self.near.iter().filter_map(|near| {
            Some(StreamedLevel {
                info: &near.info,
                built: &near.built.as_ref()?.0,
                handle: &near.handle,
                is_new: near.is_new,
            })
        })
    }

    /// Removes and releases every level. The node that it made for [`actors`](Self::actors) goes
    /// too, unless the game still has nodes there.
    pub fn clear(&mut self, stage: &mut Stage) {
        self.near.drain(..).for_each(|mut near| near.remove(stage));
        self.chosen_for = None;
        let is_empty = |node: &mut NodeId| {
            stage
                .children(*node)
                .is_ok_and(|mut it| it.next().is_none())
        };
        if let Some(node) = self.holder.take_if(is_empty) {
            _ = stage.node_remove(node);
        }
    }

    /// Outdates the levels if the options have changed, and returns the node for actors.
    fn apply_options(&mut self, stage: &mut Stage) -> Result<NodeId, LevelError> {
        let (actors, options) = (self.actors(stage)?, &self.options);
        if (self.applied.as_ref()).is_some_and(|(old, node)| old == options && *node == actors) {
            return Ok(actors);
        }
        if options.actors.is_none() {
            if stage.parent(actors)? != options.parent {
                stage.node_reparent(actors, options.parent)?;
            }
            stage.node_mut(actors)?.set_layer(options.layer);
        }
        for (_, revision) in self.near.iter_mut().flat_map(|near| &mut near.built) {
            *revision = None;
        }
        self.applied = Some((options.clone(), actors));
        Ok(actors)
    }

    /// Brings `near` up to date. While the same levels are in the area, it allocates nothing.
    fn choose(&mut self, area: Rect, stage: &mut Stage, assets: &mut Assets) {
        let (Some(world), revision) = (assets.get(&self.world), assets.revision(&self.world))
        else {
            return;
        };
        let (area, depth) = (area.translated(-self.options.offset), self.depth);
        let inside = (0..world.levels.len()).filter(|&index| {
            let level = &world.levels[index];
            level.depth == depth && level.rect.overlaps(area)
        });
        if let Some((old_revision, old)) = &self.chosen_for
            && *old_revision == revision
            && inside.clone().eq(old.iter().copied())
        {
            return;
        }
        let inside: Vec<_> = inside.collect();
        let mut wanted = BTreeSet::from_iter(inside.iter().copied());
        for &index in &inside {
            let sides = world
                .levels
                .iter()
                .map(|other| world.levels[index].side_of(other));
            wanted.extend(
                sides
                    .enumerate()
                    .filter_map(|(other, side)| side.and(Some(other))),
            );
        }
        let wanted: Vec<_> = (wanted.into_iter())
            .map(|index| {
                (
                    world.levels[index].clone(),
                    inside.binary_search(&index).is_ok(),
                )
            })
            .collect();

        let mut old = std::mem::take(&mut self.near);
        for (info, is_in_area) in wanted {
            let handle = info.load(assets);
            let same =
                (old.iter_mut()).find(|near| near.handle == handle && near.info.rect == info.rect);
            let same = same.filter(|_| info.depth == depth);
            self.near.push(Near {
                built: same.and_then(|near| near.built.take()),
                gate: Gate::new().with(&handle),
                info,
                handle,
                is_in_area,
                is_new: false,
            });
        }
        old.iter_mut().for_each(|near| near.remove(stage));
        self.chosen_for = Some((revision, inside));
    }
}

impl Near {
    /// Builds it if it is wanted and missing, or out of date.
    fn update(
        &mut self,
        options: impl FnOnce() -> BuildOptions,
        stage: &mut Stage,
        assets: &mut Assets,
        resources: &mut Resources,
    ) -> Result<(), LevelError> {
        let revision = Some(self.gate.build_revision(assets));
        let is_wanted = match &self.built {
            Some((_, built_at)) => *built_at != revision,
            None => self.is_in_area,
        };
        if is_wanted && let Some(level) = wait(assets, &self.handle, resources)? {
            let mut options = options();
            options.offset += self.info.rect.min;
            let built = level.build(stage, &options)?;
            self.remove(stage);
            (self.built, self.is_new) = (Some((built, revision)), true);
        }
        Ok(())
    }

    fn remove(&mut self, stage: &mut Stage) {
        if let Some((built, _)) = self.built.take() {
            // The game may have removed it already, with its parent.
            _ = stage.node_remove(built.root);
        }
    }
}

/// `None` if the asset cannot be waited for here.
fn wait<'a, T: 'static>(
    assets: &'a mut Assets,
    handle: &Handle<T>,
    resources: &mut Resources,
) -> Result<Option<&'a T>, LevelError> {
    match assets.wait(handle, resources) {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.cause == Cause::NotReady => Ok(None),
        Err(error) => Err(LevelError::Load(error.into())),
    }
}
