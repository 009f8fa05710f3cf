use stage_core::{PointerButton, PointerId, PointerSample};
use stage_input::{Event, MouseButton, TouchPhase};

/// Turns the events of a tick into what [`Stage::update_pointers`](stage_core::Stage::update_pointers)
/// takes.
pub fn pointer_samples(events: &[Event]) -> impl Iterator<Item = PointerSample> {
    events.iter().flat_map(samples_of).flatten()
}

fn samples_of(event: &Event) -> [Option<PointerSample>; 3] {
    use PointerSample::{Cancel, CancelAll, Down, Leave, Move, Up};

    let one = |sample| [sample, None, None];
    match *event {
        Event::MouseMove(pos) => one(Some(Move(PointerId::Mouse, pos))),
        Event::MouseDown(button) => {
            one(pointer_button(button).map(|button| Down(PointerId::Mouse, button)))
        }
        Event::MouseUp(button) => {
            one(pointer_button(button).map(|button| Up(PointerId::Mouse, button)))
        }
        Event::MouseLeave => one(Some(Leave(PointerId::Mouse))),
        Event::FocusLost => one(Some(CancelAll)),
        Event::Touch { id, phase, pos } => {
            let id = PointerId::Touch(id);
            match phase {
                TouchPhase::Started => [
                    Some(Move(id, pos)),
                    Some(Down(id, PointerButton::Primary)),
                    None,
                ],
                TouchPhase::Moved => one(Some(Move(id, pos))),
                TouchPhase::Ended => {
                    [Move(id, pos), Up(id, PointerButton::Primary), Leave(id)].map(Some)
                }
                _ => one(Some(Cancel(id))),
            }
        }
        _ => one(None),
    }
}

fn pointer_button(button: MouseButton) -> Option<PointerButton> {
    match button {
        MouseButton::Left => Some(PointerButton::Primary),
        MouseButton::Middle => Some(PointerButton::Middle),
        MouseButton::Right => Some(PointerButton::Secondary),
        _ => None,
    }
}
