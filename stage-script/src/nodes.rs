//! Runners that are node data.

use std::marker::PhantomData;

use stage_core::manual_clock::node_with_data;
use stage_core::{NodeData, NodeId, Stage};

use crate::run::Run;
use crate::sealed::Sealed;
use crate::{ScriptError, ScriptRunner, state};

/// Runs the scripts that nodes carry.
///
/// Give a node its runner with `data_insert`, and reach it with `data_mut` to signal, pause or skip
/// it. That node is the script's [`Actor::Owner`](crate::Actor::Owner), and takes the script with
/// it when it is removed.
///
/// ```
/// use stage_core::{Place, Stage};
/// use stage_script::{Script, StageScripts, Step};
///
/// #[derive(Clone)]
/// struct Fire;
///
/// let mut stage = Stage::new();
/// let script = Script::new([Step::wait(0.5).then(Step::event(Fire)).forever()])?;
/// let turret = stage.root_add(Place::default());
/// stage.data_insert(turret, script.start())?;
///
/// let mut events = stage.scripts_update::<Fire>(1.0)?;
/// while let Some((turret, Fire)) = events.next_event(&mut stage)? {
///     stage.node_add(Some(turret), Place::default())?;
/// }
/// assert_eq!(stage.children(turret)?.count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait StageScripts: Sealed {
    /// [Updates](ScriptRunner::update) every `ScriptRunner<E>` that is node data. Take all of the
    /// events that it returns, as each script stands still at its event until then.
    ///
    /// # Errors
    ///
    /// The first of a step that could not begin. Every script is updated all the same, and their
    /// events come with the next call.
    fn scripts_update<E: NodeData>(&mut self, dt: f32) -> Result<ScriptEvents<E>, ScriptError>;
}

impl StageScripts for Stage {
    fn scripts_update<E: NodeData>(&mut self, dt: f32) -> Result<ScriptEvents<E>, ScriptError> {
        let time = state::time_of(dt);
        self.data_update(|_, runner: &mut ScriptRunner<E>| {
            runner.state.add_time(&runner.script.0, time);
        });
        let (mut walk, mut any_event, mut first_error) = (Walk::default(), false, None);
        while let Some(node) = walk.node::<E>(self) {
            match walk.run::<E>(self, node) {
                Ok(event) => any_event |= event.is_some(),
                Err(error) => _ = first_error.get_or_insert(error),
            }
            walk.index += 1;
        }
        let events = ScriptEvents {
            walk: any_event.then(Walk::default),
            event: PhantomData,
        };
        first_error.map_or(Ok(events), Err)
    }
}

/// The events of one [`scripts_update`](StageScripts::scripts_update). It does not borrow the tree,
/// so a game can add and remove nodes as it takes them.
#[derive(Debug)]
pub struct ScriptEvents<E> {
    /// `None` once no script has an event left.
    walk: Option<Walk>,
    event: PhantomData<fn() -> E>,
}

impl<E: NodeData> ScriptEvents<E> {
    /// The next event, with the node whose script gave it.
    ///
    /// The events of one script come in order. The order of the scripts depends only on the calls
    /// made to the tree.
    ///
    /// # Errors
    ///
    /// If a step cannot begin. That step is left out, and the next call goes on after it.
    pub fn next_event(&mut self, stage: &mut Stage) -> Result<Option<(NodeId, E)>, ScriptError> {
        while let Some(walk) = &mut self.walk
            && let Some(node) = walk.node::<E>(stage)
        {
            if let Some(step) = walk.run::<E>(stage, node)?
                && let Some(runner) = stage.data_mut::<ScriptRunner<E>>(node)
                && let Some(event) = runner.take_event(step)
            {
                // The game may remove any node before it calls again.
                walk.may_have_missed = true;
                return Ok(Some((node, event)));
            }
            walk.index += 1;
        }
        self.walk = None;
        Ok(None)
    }
}

/// A way through the runners of a tree that reaches each at least once, though some are removed.
///
/// A removal moves another runner into the gap, which may lie behind. So the walk then goes round
/// again; a runner that has used up its time does nothing on a second visit.
#[derive(Debug, Default)]
struct Walk {
    index: usize,
    may_have_missed: bool,
}

impl Walk {
    fn node<E: NodeData>(&mut self, stage: &Stage) -> Option<NodeId> {
        if self.may_have_missed && self.index >= stage.data_count::<ScriptRunner<E>>() {
            *self = Self::default();
        }
        node_with_data::<ScriptRunner<E>>(stage, self.index)
    }

    /// Runs a node's script up to its next event. Its state is out of the tree meanwhile.
    fn run<E: NodeData>(
        &mut self,
        stage: &mut Stage,
        node: NodeId,
    ) -> Result<Option<usize>, ScriptError> {
        let nodes = stage.node_count();
        let Some(runner) = stage.data_mut::<ScriptRunner<E>>(node) else {
            return Ok(None);
        };
        let (script, mut state) = (runner.script.clone(), std::mem::take(&mut runner.state));
        let mut run = Run {
            plan: &script.0,
            state: &mut state,
            stage,
            owner: Some(node),
        };
        let outcome = run.until_event();
        if let Some(runner) = stage.data_mut::<ScriptRunner<E>>(node) {
            runner.state = state;
        }
        self.may_have_missed |= stage.node_count() != nodes;
        outcome
    }
}
