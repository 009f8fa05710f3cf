use std::cell::Cell;

use stage_core::glam::Vec2;
use stage_core::{PointerButton, PointerId, PointerSample, Stage};
use stage_input::{Event, Input, MouseButton, TouchPhase};

/// Turns the events of a tick into what [`Stage::update_pointers`](stage_core::Stage::update_pointers)
/// takes.
pub fn pointer_samples(events: &[Event]) -> impl Iterator<Item = PointerSample> {
    events.iter().flat_map(samples_of).flatten()
}

/// Gives a tree `catch_up`, and then what the pointers did in this tick. Consumed input presses and
/// clicks no node, and none is hit at a point of the screen that is `covered`.
#[doc(hidden)]
pub fn feed_pointers(
    stage: &mut Stage,
    input: &Input,
    catch_up: impl IntoIterator<Item = PointerSample>,
    covered: impl Fn(Vec2) -> bool,
) {
    let samples = input
        .events()
        .iter()
        .filter(|event| !matches!(event, Event::MouseDown(button) if !input.pressed(*button)))
        .flat_map(samples_of)
        .flatten();
    // A mouse that is still needs a sample too, to leave the node that it is over.
    let resting = input
        .mouse_pos()
        .filter(|_| input.is_mouse_consumed() && !input.is_pointer_consumed());
    let resting = resting.map(|pos| PointerSample::Move(PointerId::Mouse, pos));
    let mut samples = catch_up.into_iter().chain(samples).chain(resting);

    // The tree asks what is covered while it takes each sample, so the answer can follow its pointer.
    let is_hidden = Cell::new(false);
    let samples = std::iter::from_fn(|| {
        let sample = samples.next();
        is_hidden.set(sample.is_some_and(|sample| is_consumed(sample, input)));
        sample
    });
    stage.update_pointers_under(samples, &|point| {
        input.is_pointer_consumed() || is_hidden.get() || covered(point)
    });
}

fn is_consumed(sample: PointerSample, input: &Input) -> bool {
    use PointerSample::{Down, Move, Up};

    match sample {
        Move(pointer, _) | Down(pointer, _) | Up(pointer, _) => match pointer {
            PointerId::Touch(id) => input.touches().iter().all(|touch| touch.id != id),
            _ => input.is_mouse_consumed(),
        },
        _ => false,
    }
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
