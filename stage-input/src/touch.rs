use glam::Vec2;

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum TouchPhase {
    /// It came down.
    Started,
    /// It moved.
    Moved,
    /// It lifted.
    Ended,
    /// The system took it away, or the window lost focus. This is not a tap.
    Cancelled,
}

/// A finger that is down, or that was at some time since the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as the finger is down. A later finger may reuse it.
    pub id: u64,
    /// Where the finger is, or last was.
    pub pos: Vec2,
    /// Where it came down.
    pub start: Vec2,
    /// It came down in this tick.
    pub pressed: bool,
    /// It is gone as of this tick.
    pub released: bool,
    /// It is gone without having lifted: see [`TouchPhase::Cancelled`].
    pub cancelled: bool,
}

#[derive(Debug)]
pub(crate) struct Touches {
    all: Vec<Touch>,
    /// Those that have not been consumed in this tick.
    visible: Vec<Touch>,
}

crate::reuse::clone_reusing_memory!(Touches: all, visible);

impl Touches {
    pub(crate) fn new() -> Self {
        Self {
            all: Vec::with_capacity(10),
            visible: Vec::with_capacity(10),
        }
    }

    pub(crate) fn all(&self) -> &[Touch] {
        &self.all
    }

    pub(crate) fn visible(&self) -> &[Touch] {
        &self.visible
    }

    pub(crate) fn show_all(&mut self) {
        self.visible.clone_from(&self.all);
    }

    pub(crate) fn hide(&mut self, id: u64) {
        self.visible.retain(|touch| touch.id != id);
    }

    pub(crate) fn begin_tick(&mut self) {
        self.all.retain_mut(|touch| {
            touch.pressed = false;
            !touch.released
        });
    }

    /// Returns what the event came to, so that every touch has one start and one end.
    pub(crate) fn apply(
        &mut self,
        id: u64,
        phase: TouchPhase,
        pos: Vec2,
    ) -> Option<(TouchPhase, Vec2)> {
        let Some(touch) = self.all.iter_mut().find(|t| t.id == id && !t.released) else {
            return (phase == TouchPhase::Started).then(|| {
                self.all.push(Touch {
                    id,
                    pos,
                    start: pos,
                    pressed: true,
                    released: false,
                    cancelled: false,
                });
                (phase, pos)
            });
        };
        if pos.is_finite() {
            touch.pos = pos;
        }
        touch.released = matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled);
        touch.cancelled = phase == TouchPhase::Cancelled;
        let phase = if touch.released {
            phase
        } else {
            TouchPhase::Moved
        };
        Some((phase, touch.pos))
    }
}
