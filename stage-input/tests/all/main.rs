//! The behaviour of `stage-input`, through its public API.

#![cfg(test)]

mod actions;
mod axes;
mod consuming;
mod driving;
mod edges;
mod layouts;
mod names;
mod pointers;
mod random;
mod repeats;
#[cfg(feature = "serde")]
mod samples;
#[cfg(feature = "serde")]
mod stored;
mod window;

use stage_input::{Control, Event, Input};

fn tick(input: &mut Input, events: &[Event]) {
    events.iter().cloned().for_each(|event| input.push(event));
    input.begin_tick();
}

/// The initials of those among pressed, held and released that are true.
fn state(input: &Input, control: impl Control + Copy) -> String {
    [
        (input.pressed(control), 'p'),
        (input.held(control), 'h'),
        (input.released(control), 'r'),
    ]
    .into_iter()
    .filter_map(|(on, letter)| on.then_some(letter))
    .collect()
}
