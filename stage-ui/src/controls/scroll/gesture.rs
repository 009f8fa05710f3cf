//! Scrolling by dragging the content or the bar.

use stage_core::{PointerButton::Primary, PointerEventKind as Kind, PointerId};

use super::Scroll;
use crate::Result;
use crate::tree::{Cx, El, Pointer};

/// Content that is let go loses this many times its speed in a second, and stops below the slowest.
const FRICTION: f32 = 4.0;
const SLOWEST: f32 = 20.0;
/// A press on content that is faster than this only stops it.
const FAST: f32 = 150.0;
/// The speed of a drag is averaged over about this many seconds.
const MEMORY: f32 = 0.05;

#[derive(Clone, Copy, Default)]
pub(super) struct Gesture {
    hold: Option<Hold>,
    /// In units of the offset a second.
    pub(super) speed: f32,
    /// The offset at the end of the last tick.
    last_offset: f64,
}

#[derive(Clone, Copy)]
struct Hold {
    pointer: PointerId,
    /// The offset when it began.
    from: f64,
    /// Units of the offset for each that the pointer moves.
    ratio: f64,
    is_bar: bool,
}

impl Gesture {
    pub(super) fn is_at_rest(&self) -> bool {
        self.hold.is_none() && self.speed == 0.0
    }

    pub(super) fn stop(&mut self) {
        self.speed = 0.0;
    }
}

impl Scroll {
    pub(super) fn follow_pointer(
        &mut self,
        cx: &mut Cx<'_>,
        el: El,
        pointer: &Pointer,
    ) -> Result<bool> {
        let stride = cx.local(el, pointer.world) - cx.local(el, pointer.start);
        let hold = self.gesture.hold.filter(|hold| hold.pointer == pointer.id);
        let is_free = self.gesture.hold.is_none() && self.can_scroll();
        let is_along = stride[self.axis].abs() >= stride[1 - self.axis].abs();
        match (pointer.kind, hold) {
            (Kind::Drag(Primary, _), Some(hold)) => {
                self.move_to(
                    cx,
                    el,
                    hold.from + f64::from(self.along(cx, el, stride)) * hold.ratio,
                )?;
            }
            (Kind::Release(Primary), Some(_)) => self.gesture.hold = None,
            (Kind::Cancel(Primary), Some(_)) => self.gesture = Gesture::default(),
            (_, Some(_)) => {}
            (Kind::Press(Primary), None)
                if is_free && pointer.origin == cx.tree.child(el, 1)? =>
            {
                self.hold_bar(cx, el, pointer)?;
            }
            (Kind::Press(Primary), None) if is_free && self.gesture.speed.abs() > FAST => {
                self.hold_content(cx, el, pointer);
            }
            (Kind::DragStart(Primary), None) if is_free && is_along => {
                self.hold_content(cx, el, pointer)
            }
            (Kind::Press(Primary), None) => {
                self.gesture.stop();
                return Ok(false);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn hold(&mut self, pointer: PointerId, ratio: f64, is_bar: bool) {
        let from = self.offset;
        self.gesture = Gesture {
            hold: Some(Hold {
                pointer,
                from,
                ratio,
                is_bar,
            }),
            speed: 0.0,
            last_offset: from,
        };
    }

    fn hold_content(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) {
        self.hold(pointer.id, -1.0, false);
        cx.capture(pointer.id, el);
        cx.tree.wake(el);
    }

    /// A press beside the thumb brings that under the pointer.
    fn hold_bar(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result {
        let bar = pointer.origin;
        let thumb = cx.tree[cx.tree.child(bar, 0)?].place.rect;
        let length = thumb.size()[self.axis];
        let ratio = self.limit / f64::from((cx.tree[bar].size()[self.axis] - length).max(1.0));
        let beside = self.along(cx, el, cx.local(bar, pointer.world) - thumb.center());
        if beside.abs() > length / 2.0 {
            self.move_to(cx, el, self.offset + f64::from(beside) * ratio)?;
        }
        self.hold(pointer.id, ratio, true);
        Ok(())
    }

    /// Measures the speed of a drag, or goes on at that speed after it. False once it is at rest.
    pub(super) fn glide(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        let (dt, gesture) = (cx.dt, &mut self.gesture);
        if let Some(hold) = gesture.hold {
            let moved = self.offset - std::mem::replace(&mut gesture.last_offset, self.offset);
            if dt > 0.0 && !hold.is_bar {
                gesture.speed += (moved as f32 / dt - gesture.speed) * dt / (dt + MEMORY);
            }
            return Ok(!hold.is_bar);
        }
        gesture.speed /= 1.0 + FRICTION * dt;
        let speed = gesture.speed;
        let goes_on = speed.abs() > SLOWEST
            && (dt == 0.0 || self.move_to(cx, el, self.offset + f64::from(speed * dt))?);
        cx.state.requests.frame |= goes_on;
        if !goes_on {
            self.gesture.stop();
        }
        Ok(goes_on)
    }
}
