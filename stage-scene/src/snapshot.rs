//! Copies of a whole stack, and going back to one.

use std::collections::VecDeque;
use std::fmt;

use stage_core::StageSnapshot;
use stage_core::glam::Vec2;

use crate::entry::{AnyScene, Entry};
use crate::fade::FadeState;
use crate::requests::Request;
use crate::{Outcome, SceneContext, SceneError, SceneRequests, SceneStack};

/// A stack at one moment: its scenes with their trees, its fade, and the requests that wait.
///
/// ```
/// use stage_scene::{BasicContext, BoxError, Cloner, Scene, SceneStack, StackSnapshot};
///
/// #[derive(Clone)]
/// struct Title;
///
/// impl Scene<BasicContext> for Title {
///     fn cloner() -> Option<Cloner<Self>> {
///         Some(Cloner::new())
///     }
/// }
///
/// let (mut stack, mut ctx) = (SceneStack::new(), BasicContext::new(()));
/// ctx.scenes.push(Title);
/// stack.apply(&mut ctx)?;
///
/// let mut snapshot = StackSnapshot::default();
/// stack.snapshot_into(&ctx.scenes, &mut snapshot)?;
/// ctx.scenes.pop();
/// stack.apply(&mut ctx)?;
/// stack.restore(&mut ctx.scenes, &snapshot)?;
/// assert!(stack.current::<Title>().is_some());
/// # Ok::<(), BoxError>(())
/// ```
pub struct StackSnapshot<C: SceneContext> {
    entries: Vec<SavedEntry<C>>,
    fade: Option<FadeState>,
    fade_stage: StageSnapshot,
    mouse: Option<Vec2>,
    requests: VecDeque<Request<C>>,
}

struct SavedEntry<C: SceneContext> {
    scene: AnyScene<C>,
    stage: StageSnapshot,
    ticked: bool,
    missed_input: bool,
}

/// Snapshots.
impl<C: SceneContext> SceneStack<C> {
    /// Copies the stack and its context's `requests` into `snapshot`, whose memory is reused. Call it
    /// between ticks.
    ///
    /// It is an error if a scene has no [`cloner`](crate::Scene::cloner). The snapshot is then empty.
    pub fn snapshot_into(
        &self,
        requests: &SceneRequests<C>,
        snapshot: &mut StackSnapshot<C>,
    ) -> Result<(), SceneError> {
        let copied = copy_list(&mut snapshot.entries, &self.entries, |entry, spare| {
            let (scene, stage) = spare.map(|spare| (spare.scene, spare.stage)).unzip();
            let (scene, mut stage) = (entry.scene.try_clone(scene)?, stage.unwrap_or_default());
            entry.stage.snapshot_into(&mut stage);
            Ok(SavedEntry {
                scene,
                stage,
                ticked: entry.ticked,
                missed_input: entry.missed_input,
            })
        });
        (copied.and_then(|()| copy_requests(&mut snapshot.requests, &requests.queue)))
            .inspect_err(|_| *snapshot = StackSnapshot::default())?;
        self.fade.stage.snapshot_into(&mut snapshot.fade_stage);
        (snapshot.fade, snapshot.mouse) = (Some(self.fade.state), self.mouse);
        Ok(())
    }

    /// Puts the stack and its context's `requests` back as they were. No hook is called.
    pub fn restore(
        &mut self,
        requests: &mut SceneRequests<C>,
        snapshot: &StackSnapshot<C>,
    ) -> Result<(), SceneError> {
        copy_list(&mut self.entries, &snapshot.entries, |saved, spare| {
            let (scene, stage) = spare.map(|spare| (spare.scene, spare.stage)).unzip();
            let (scene, mut stage) = (saved.scene.try_clone(scene)?, stage.unwrap_or_default());
            stage.restore(&saved.stage);
            Ok(Entry {
                scene,
                stage,
                ticked: saved.ticked,
                missed_input: saved.missed_input,
            })
        })?;
        if let Some(state) = snapshot.fade {
            self.fade.state = state;
            self.fade.stage.restore(&snapshot.fade_stage);
        }
        (self.mouse, requests.depth) = (snapshot.mouse, self.entries.len());
        copy_requests(&mut requests.queue, &snapshot.requests)
    }

    /// After a restore that kept the player's input: in its next tick, each tree lets go of what was
    /// pressed then, and learns where the mouse is now.
    #[doc(hidden)]
    pub fn forget_pointers(&mut self, mouse: Option<Vec2>) {
        self.mouse = mouse;
        (self.entries.iter_mut()).for_each(|entry| entry.missed_input = true);
    }
}

/// Makes `list` a copy of `source`. Each item is offered the old one of its place, for its memory.
#[doc(hidden)]
pub fn copy_list<T, S, E>(
    list: &mut Vec<T>,
    source: impl IntoIterator<Item = S>,
    mut copy: impl FnMut(S, Option<T>) -> Result<T, E>,
) -> Result<(), E> {
    let mut length = 0;
    for item in source {
        // Swapping the old item out and the new one in shifts no other.
        let spare = (length < list.len()).then(|| list.swap_remove(length));
        list.push(copy(item, spare)?);
        let last = list.len() - 1;
        list.swap(length, last);
        length += 1;
    }
    list.truncate(length);
    Ok(())
}

/// A scene that waits to enter has an empty tree, so only the scene is copied.
fn copy_requests<C: SceneContext>(
    queue: &mut VecDeque<Request<C>>,
    source: &VecDeque<Request<C>>,
) -> Result<(), SceneError> {
    let copy = |entry: &Entry<C>| Ok(Box::new(Entry::new(entry.scene.try_clone(None)?)));
    queue.clear();
    for request in source {
        queue.push_back(match request {
            Request::Push(entry) => Request::Push(copy(entry)?),
            Request::Replace(entry) => Request::Replace(copy(entry)?),
            Request::Reset(entry) => Request::Reset(copy(entry)?),
            Request::Pop(Outcome(None)) => Request::Pop(Outcome(None)),
            Request::Pop(Outcome(Some(result))) => {
                let copy = result.try_clone(None);
                Request::Pop(Outcome(Some(
                    copy.ok_or(SceneError::UncopiedResult(result.name))?,
                )))
            }
            &Request::PopTo(kind) => Request::PopTo(kind),
            &Request::Remove(kind) => Request::Remove(kind),
            Request::Restart => Request::Restart,
            Request::Fade(seconds, color, wipe) => Request::Fade(*seconds, *color, wipe.clone()),
        });
    }
    Ok(())
}

impl<C: SceneContext> Default for StackSnapshot<C> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            fade: None,
            fade_stage: StageSnapshot::default(),
            mouse: None,
            requests: VecDeque::new(),
        }
    }
}

impl<C: SceneContext> fmt::Debug for StackSnapshot<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.entries.iter().map(|entry| entry.scene.name);
        f.debug_list().entries(names).finish()
    }
}
