use stage_core::glam::Vec2;
use stage_core::{NodeId, PointerId};
use stage_input::{Event, Input, Touch};

/// A finger, or the mouse, that a group of touch controls has taken. Its points are on the screen.
#[derive(Clone, Debug)]
pub(super) struct Finger {
    id: PointerId,
    /// It came down beside a control, so no pointer event tells of its end.
    is_beside: bool,
    pub(super) on: Option<NodeId>,
    pub(super) start: Vec2,
    pub(super) pos: Vec2,
    /// It came down in this tick.
    pub(super) is_new: bool,
    pub(super) is_down: bool,
}

impl Finger {
    pub(super) fn on(id: PointerId, start: Vec2, control: NodeId) -> Self {
        Self {
            id,
            is_beside: false,
            on: Some(control),
            start,
            pos: start,
            is_new: true,
            is_down: true,
        }
    }

    pub(super) fn beside(touch: &Touch, control: NodeId) -> Self {
        Self {
            is_beside: true,
            ..Self::on(PointerId::Touch(touch.id), touch.start, control)
        }
    }

    /// Catches up with the input. False if it was cancelled, or went while no tick ran.
    fn follow(&mut self, input: &Input) -> bool {
        match self.id {
            PointerId::Touch(id) if self.is_beside => {
                let mut touches = input.touches().iter();
                let own = touches.find(|it| it.id == id && it.pressed == self.is_new);
                let Some(own) = own.filter(|it| !it.cancelled) else {
                    return false;
                };
                (self.pos, self.is_down) = (own.pos, !own.released);
            }
            // Drags start only after a few units, so the place comes from the events.
            PointerId::Touch(own) => {
                let moves = input.events().iter();
                let moves = moves.filter(|it| matches!(it, Event::Touch { id, .. } if *id == own));
                self.pos = moves.filter_map(Event::pos).next_back().unwrap_or(self.pos);
            }
            _ => self.pos = input.mouse_pos().unwrap_or(self.pos),
        }
        true
    }
}

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Fingers(Vec<Finger>);

impl Fingers {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Finger> + Clone {
        self.0.iter()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Finger> {
        self.0.iter_mut()
    }

    pub(super) fn push(&mut self, finger: Finger) {
        self.cancel(finger.id);
        self.0.push(finger);
    }

    pub(super) fn lift(&mut self, id: PointerId) {
        for finger in self.iter_mut().filter(|it| it.id == id) {
            finger.is_down = false;
        }
    }

    pub(super) fn cancel(&mut self, id: PointerId) {
        self.0.retain(|it| it.id != id || !it.is_down);
    }

    /// Moves them, drops those that have gone, and hides them all from the game.
    pub(super) fn follow(&mut self, input: &mut Input) {
        self.0.retain_mut(|finger| finger.follow(input));
        for finger in &self.0 {
            if let PointerId::Touch(id) = finger.id {
                input.consume_touch(id);
            }
        }
        // A tap counts for its one tick.
        self.0.retain(|finger| finger.is_down || finger.is_new);
    }

    pub(super) fn end_tick(&mut self) {
        self.0.retain_mut(|finger| {
            finger.is_new = false;
            finger.is_down
        });
    }
}
