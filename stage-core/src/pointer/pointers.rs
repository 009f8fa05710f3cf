//! Every pointer of one tree, and what a game asks about them.

use glam::Vec2;

use super::tracker::{Scene, Tracker};
use crate::tree::look::Flag;
use crate::{
    NodeId, PointerButton, PointerEvent, PointerEventKind, PointerId, PointerSample, PointerState,
    Stage,
};

/// So that the first few events of a game do not allocate in an otherwise steady frame.
const USUAL_EVENTS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pointers {
    trackers: Vec<Tracker>,
    events: Vec<PointerEvent>,
    /// How many of them `next_pointer_event` has given out.
    read: usize,
}

impl Pointers {
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let Self {
            trackers,
            events,
            read,
        } = source;
        self.trackers.clone_from(trackers);
        self.events.clone_from(events);
        self.events
            .reserve(USUAL_EVENTS.saturating_sub(events.len()));
        self.read = *read;
    }

    /// Takes back the presses on a node, with this tick's events that would start or act on one.
    /// The events that end something still come, since a game may be waiting for them.
    pub(crate) fn revoke(&mut self, node: NodeId) {
        use PointerEventKind::{Click, Drag, DragStart, Press};

        for tracker in &mut self.trackers {
            tracker.revoke(node);
        }
        let kept = |event: &PointerEvent| {
            event.node != node
                || !matches!(event.kind, Press(_) | Click(_) | DragStart(_) | Drag(..))
        };
        self.read = self.events[..self.read].iter().filter(|e| kept(e)).count();
        self.events.retain(kept);
    }
}

impl Stage {
    /// Starts a tick's [`pointer_events`](Self::pointer_events) from what the pointers did.
    ///
    /// Call it once a tick before anything moves, also with no samples: nodes can come under a
    /// pointer that is still. The runtime in `stage` does.
    ///
    /// ```
    /// use stage_core::PointerSample::{Down, Move, Up};
    /// use stage_core::{Color, Place, PointerButton::Primary, PointerId::Mouse, Stage, glam::vec2};
    ///
    /// let mut stage = Stage::new();
    /// let button = stage.root_add(Place::solid(vec2(80.0, 20.0), Color::BLUE));
    /// stage.update_pointers([Move(Mouse, vec2(5.0, 5.0)), Down(Mouse, Primary), Up(Mouse, Primary)]);
    /// assert!(stage.clicked(button));
    /// ```
    pub fn update_pointers(&mut self, samples: impl IntoIterator<Item = PointerSample>) {
        self.update_pointers_under(samples, &|_| false);
    }

    /// As [`update_pointers`](Self::update_pointers), for a tree that lies under others. No node is
    /// hit at a point of the screen for which `covered` is true, though a drag goes on there.
    #[doc(hidden)]
    pub fn update_pointers_under(
        &mut self,
        samples: impl IntoIterator<Item = PointerSample>,
        covered: &dyn Fn(Vec2) -> bool,
    ) {
        self.compose();
        let Pointers {
            mut trackers,
            mut events,
            ..
        } = std::mem::take(&mut self.pointers);
        events.clear();
        events.reserve(USUAL_EVENTS);
        let scene = &mut Scene {
            stage: self,
            covered,
            events: &mut events,
        };
        for sample in samples {
            match sample {
                PointerSample::Move(id, pos) => tracker(&mut trackers, id)
                    .move_to(Some(pos).filter(|pos| pos.is_finite()), scene),
                PointerSample::Down(id, button) => tracker(&mut trackers, id).press(button, scene),
                PointerSample::Up(id, button) => tracker(&mut trackers, id).release(button, scene),
                PointerSample::Leave(id) => tracker(&mut trackers, id).move_to(None, scene),
                PointerSample::Cancel(id) => tracker(&mut trackers, id).cancel(scene),
                PointerSample::CancelAll => trackers
                    .iter_mut()
                    .for_each(|tracker| tracker.cancel(scene)),
            }
        }
        trackers
            .iter_mut()
            .for_each(|tracker| tracker.end_tick(scene));
        trackers.retain(|tracker| !tracker.is_idle());
        self.pointers = Pointers {
            trackers,
            events,
            read: 0,
        };
    }

    /// What the pointers did to nodes in this tick, in order.
    pub fn pointer_events(&self) -> &[PointerEvent] {
        &self.pointers.events
    }

    /// The [`pointer_events`](Self::pointer_events) of a node and its descendants: what it would hear
    /// if events passed up to parents.
    pub fn pointer_events_under(&self, node: NodeId) -> impl Iterator<Item = &PointerEvent> {
        self.pointer_events().iter().filter(move |event| {
            let mut above = self.ancestors(event.node).into_iter().flatten();
            event.node == node || above.any(|ancestor| ancestor == node)
        })
    }

    /// Gives out the [`pointer_events`](Self::pointer_events) one by one, for a loop that changes
    /// the tree. It passes over those of nodes that have since been removed.
    ///
    /// ```
    /// # use stage_core::{PointerEventKind, Stage};
    /// # let mut stage = Stage::new();
    /// while let Some(event) = stage.next_pointer_event() {
    ///     if let PointerEventKind::Drag(_, stride) = event.kind {
    ///         stage.node_mut(event.node)?.move_by(stride);
    ///     }
    /// }
    /// # Ok::<(), stage_core::StageError>(())
    /// ```
    pub fn next_pointer_event(&mut self) -> Option<PointerEvent> {
        loop {
            let event = *self.pointers.events.get(self.pointers.read)?;
            self.pointers.read += 1;
            if self.contains(event.node) {
                return Some(event);
            }
        }
    }

    /// Whether a node got a click of the primary button in this tick.
    pub fn clicked(&self, node: NodeId) -> bool {
        let click = PointerEventKind::Click(PointerButton::Primary);
        self.pointer_events()
            .iter()
            .any(|event| event.node == node && event.kind == click)
    }

    /// Whether a pointer is dragging a node.
    pub fn is_dragged(&self, node: NodeId) -> bool {
        self.pointers
            .trackers
            .iter()
            .any(|tracker| tracker.is_dragging(node))
    }

    /// Whether the tree knows where a pointer is.
    #[doc(hidden)]
    pub fn has_pointer(&self, pointer: PointerId) -> bool {
        self.pointers
            .trackers
            .iter()
            .any(|tracker| tracker.id == pointer)
    }

    /// The node that a pointer is on.
    pub fn hovered(&self, pointer: PointerId) -> Option<NodeId> {
        let tracker = self
            .pointers
            .trackers
            .iter()
            .find(|tracker| tracker.id == pointer)?;
        tracker
            .over
            .map(|(node, _)| node)
            .filter(|&node| self.contains(node))
    }

    /// How a node should look as a button. One that is gone counts as disabled.
    pub fn pointer_state(&self, node: NodeId) -> PointerState {
        let on_it = || {
            self.pointers
                .trackers
                .iter()
                .filter(|tracker| tracker.over.is_some_and(|(over, _)| over == node))
        };
        if !self.is_enabled(node) {
            PointerState::Disabled
        } else if on_it().any(|tracker| tracker.pressed(PointerButton::Primary) == Some(node)) {
            PointerState::Down
        } else if on_it().next().is_some() {
            PointerState::Over
        } else {
            PointerState::Normal
        }
    }

    pub(super) fn is_enabled(&self, node: NodeId) -> bool {
        let links = &self.nodes.links;
        self.contains(node)
            && links
                .lineage(node.slot)
                .all(|slot| self.nodes.looks[links.row(slot) as usize].has(Flag::Enabled))
    }
}

fn tracker(trackers: &mut Vec<Tracker>, id: PointerId) -> &mut Tracker {
    let index = trackers
        .iter()
        .position(|tracker| tracker.id == id)
        .unwrap_or_else(|| {
            trackers.push(Tracker::new(id));
            trackers.len() - 1
        });
    &mut trackers[index]
}
