use crate::pad::{PRESS_AT, RELEASE_BELOW};
use crate::{Event, TouchPhase};

/// Events in order, with each run of movement merged, so that the list grows with what the player
/// does and not with how often a device reports.
#[derive(Debug)]
pub(crate) struct EventList(Vec<Event>);

crate::reuse::clone_reusing_memory!(EventList: 0);

impl EventList {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(64))
    }

    pub(crate) fn all(&self) -> &[Event] {
        &self.0
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn push(&mut self, event: Event) {
        // Never merge across a press or a release: it happened where the pointer then was.
        let run = self.0.iter_mut().rev();
        let mut run = run.take_while(|earlier| stream(earlier).is_some());
        if let Some(own) = stream(&event)
            && let Some(earlier) = run.find(|earlier| stream(earlier) == Some(own))
            && let Some(both) = merged(earlier, &event)
        {
            *earlier = both;
        } else {
            self.0.push(event);
        }
    }
}

/// A source of events that can flood.
#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Mouse,
    RawMotion,
    Wheel,
    Size,
    Finger(u64),
    Pad(crate::PadId, crate::PadAxis),
}

fn stream(event: &Event) -> Option<Stream> {
    match *event {
        Event::MouseMove(_) | Event::MouseLeave => Some(Stream::Mouse),
        Event::RawMotion(_) => Some(Stream::RawMotion),
        Event::Wheel(_) => Some(Stream::Wheel),
        Event::Resized(_) => Some(Stream::Size),
        Event::Touch {
            id,
            phase: TouchPhase::Moved,
            ..
        } => Some(Stream::Finger(id)),
        Event::PadMove(pad, axis, _) => Some(Stream::Pad(pad, axis)),
        _ => None,
    }
}

/// One event that stands for two of the same stream, unless that would lose an edge.
fn merged(earlier: &Event, later: &Event) -> Option<Event> {
    match (earlier, later) {
        (Event::MouseMove(_), Event::MouseLeave) | (Event::MouseLeave, Event::MouseMove(_)) => None,
        (&Event::RawMotion(a), &Event::RawMotion(b)) => {
            (a + b).is_finite().then_some(Event::RawMotion(a + b))
        }
        (&Event::Wheel(a), &Event::Wheel(b)) => {
            let same_way = a.y.partial_cmp(&0.0) == b.y.partial_cmp(&0.0);
            (same_way && (a + b).is_finite()).then_some(Event::Wheel(a + b))
        }
        (&Event::PadMove(.., a), &Event::PadMove(.., b)) => {
            (zone(a) == zone(b)).then(|| later.clone())
        }
        _ => Some(later.clone()),
    }
}

/// Values in one zone press and release the same things.
fn zone(value: f32) -> [bool; 4] {
    [
        value >= PRESS_AT,
        value >= RELEASE_BELOW,
        -value >= RELEASE_BELOW,
        -value >= PRESS_AT,
    ]
}
