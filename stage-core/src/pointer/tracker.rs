//! Turns one pointer's samples into events.

use glam::{Affine2, Vec2};

use crate::tree::transform::untransform;
use crate::{
    NodeId, PointerButton, PointerEvent, PointerEventKind as Kind, PointerId, Stage, ViewId,
};

/// How far a press must move to be a drag, in logical units.
const DRAG_THRESHOLD: f32 = 4.0;

type Target = (NodeId, ViewId);

#[derive(Clone, Debug)]
pub(super) struct Tracker {
    pub(super) id: PointerId,
    screen: Vec2,
    /// It is in the window.
    present: bool,
    /// `over` is up to date for this tick, which saves picking again.
    refreshed: bool,
    pub(super) over: Option<Target>,
    /// One for each button.
    presses: [Option<Press>; 3],
}

#[derive(Clone, Copy, Debug)]
struct Press {
    target: Target,
    button: PointerButton,
    start: Vec2,
    /// The point of the world up to which drags were reported.
    reported: Vec2,
    dragging: bool,
    /// Its node has passed to another owner, so the next tick cancels it.
    revoked: bool,
}

/// The tree to ask, and where the events go.
pub(super) struct Scene<'a> {
    pub(super) stage: &'a Stage,
    pub(super) covered: &'a dyn Fn(Vec2) -> bool,
    pub(super) events: &'a mut Vec<PointerEvent>,
}

impl Tracker {
    pub(super) fn new(id: PointerId) -> Self {
        Self {
            id,
            screen: Vec2::ZERO,
            present: false,
            refreshed: false,
            over: None,
            presses: [None; 3],
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        !self.present && self.presses.iter().all(Option::is_none)
    }

    pub(super) fn pressed(&self, button: PointerButton) -> Option<NodeId> {
        self.presses[button as usize]
            .filter(|press| !press.revoked)
            .map(|press| press.target.0)
    }

    pub(super) fn is_dragging(&self, node: NodeId) -> bool {
        self.presses
            .iter()
            .flatten()
            .any(|press| press.dragging && !press.revoked && press.target.0 == node)
    }

    pub(super) fn revoke(&mut self, node: NodeId) {
        for press in self.presses.iter_mut().flatten() {
            press.revoked |= press.target.0 == node;
        }
    }

    pub(super) fn move_to(&mut self, screen: Option<Vec2>, scene: &mut Scene<'_>) {
        self.screen = screen.unwrap_or(self.screen);
        self.present = screen.is_some();
        self.refresh(scene);
    }

    pub(super) fn press(&mut self, button: PointerButton, scene: &mut Scene<'_>) {
        self.refresh_once(scene);
        if let (Some(target), None) = (self.over, self.presses[button as usize]) {
            let reported = self.world(target, scene.stage).unwrap_or(self.screen);
            self.presses[button as usize] = Some(Press {
                target,
                button,
                start: self.screen,
                reported,
                dragging: false,
                revoked: false,
            });
            self.emit(target, Kind::Press(button), scene);
        }
    }

    pub(super) fn release(&mut self, button: PointerButton, scene: &mut Scene<'_>) {
        self.refresh_once(scene);
        if let Some(press) = self.presses[button as usize].take() {
            self.end(press, Kind::Release(button), scene);
            if self.over.is_some_and(|(node, _)| node == press.target.0) {
                self.emit(press.target, Kind::Click(button), scene);
            }
            self.refresh(scene);
        }
    }

    pub(super) fn cancel(&mut self, scene: &mut Scene<'_>) {
        for press in std::mem::take(&mut self.presses).into_iter().flatten() {
            self.end(press, Kind::Cancel(press.button), scene);
        }
        self.move_to(None, scene);
    }

    pub(super) fn end_tick(&mut self, scene: &mut Scene<'_>) {
        self.refresh_once(scene);
        self.refreshed = false;
    }

    fn refresh_once(&mut self, scene: &mut Scene<'_>) {
        if !self.refreshed {
            self.refresh(scene);
        }
    }

    /// Catches up with where the pointer and the nodes are now.
    fn refresh(&mut self, scene: &mut Scene<'_>) {
        let stage = scene.stage;
        let usable = |&(node, view): &Target| {
            stage.is_enabled(node)
                && stage.world_visible(node) == Ok(true)
                && stage.view(view).is_ok()
        };
        for index in 0..self.presses.len() {
            if let Some(press) =
                self.presses[index].take_if(|press| press.revoked || !usable(&press.target))
            {
                self.end(press, Kind::Cancel(press.button), scene);
            }
        }

        let exposed = self.present && !(scene.covered)(self.screen);
        let hit = exposed.then(|| stage.screen_pick(self.screen)).flatten();
        let captor = self
            .presses
            .iter()
            .flatten()
            .next()
            .map(|press| press.target.0);
        let over =
            hit.filter(|target| usable(target) && captor.is_none_or(|captor| captor == target.0));
        let was_over = std::mem::replace(&mut self.over, over);
        self.refreshed = true;
        if was_over.map(|(node, _)| node) != over.map(|(node, _)| node) {
            was_over.inspect(|&target| self.emit(target, Kind::Leave, scene));
            over.inspect(|&target| self.emit(target, Kind::Enter, scene));
        }

        for index in 0..self.presses.len() {
            self.presses[index] = self.presses[index].map(|press| self.drag(press, scene));
        }
    }

    fn drag(&self, mut press: Press, scene: &mut Scene<'_>) -> Press {
        if !press.dragging && press.start.distance(self.screen) >= DRAG_THRESHOLD {
            press.dragging = true;
            self.emit(press.target, Kind::DragStart(press.button), scene);
        }
        let stage = scene.stage;
        if let Some(world) = self
            .world(press.target, stage)
            .filter(|&world| press.dragging && world != press.reported)
        {
            let parent = stage.parent(press.target.0).ok().flatten();
            let axes = parent
                .and_then(|parent| stage.world_transform(parent).ok())
                .unwrap_or_default()
                .matrix2;
            if let Some(stride) = untransform(&Affine2::from_mat2(axes), world - press.reported) {
                self.emit(press.target, Kind::Drag(press.button, stride), scene);
            }
            press.reported = world;
        }
        press
    }

    fn end(&self, press: Press, how: Kind, scene: &mut Scene<'_>) {
        if press.dragging {
            self.emit(press.target, Kind::DragEnd(press.button), scene);
        }
        self.emit(press.target, how, scene);
    }

    fn emit(&self, target @ (node, view): Target, kind: Kind, scene: &mut Scene<'_>) {
        if scene.stage.contains(node) {
            let world = self.world(target, scene.stage).unwrap_or(self.screen);
            scene.events.push(PointerEvent {
                node,
                kind,
                pointer: self.id,
                view,
                screen: self.screen,
                world,
            });
        }
    }

    fn world(&self, (node, view): Target, stage: &Stage) -> Option<Vec2> {
        untransform(
            &stage
                .view_transform(view, stage.world_layer(node).ok()?)
                .ok()?,
            self.screen,
        )
    }
}
