//! Turns a host's events into the input of one tick.
//!
//! A host [pushes](Input::push) [`Event`]s as they arrive and calls [`Input::begin_tick`] before
//! each tick. The game then asks about keys, buttons and its own named [`Actions`]. Each press and
//! each release reaches exactly one tick, however ticks and frames line up.
//!
//! ```
//! use stage_input::{Axis, Event, Input, Key, PadAxis, PadButton};
//!
//! let mut input = Input::new();
//! input
//!     .actions_mut()
//!     .bind("jump", Key::Space)
//!     .bind("jump", PadButton::South)
//!     .set_axis("turn", Axis::new().pair(Key::Left, Key::Right).analog(PadAxis::LeftX));
//!
//! input.push(Event::KeyDown(Key::Space));
//! input.push(Event::KeyDown(Key::Left));
//! input.begin_tick();
//! assert!(input.pressed("jump") && input.held(Key::Left));
//! assert_eq!(input.axis("turn"), -1.0);
//!
//! input.begin_tick();
//! assert!(input.held("jump") && !input.pressed("jump"));
//! ```
//!
//! The `serde` feature serialises events, bindings and actions.

#![forbid(unsafe_code)]

mod action_states;
mod actions;
mod axis;
mod binding;
mod buttons;
mod composition;
mod consumed;
mod control;
mod device;
mod devices;
mod driven;
mod dropped_file;
mod event;
mod event_list;
mod input;
mod key;
mod pad;
mod pad_repeat;
mod reuse;
mod script;
mod strokes;
mod touch;

pub use glam::{self, Vec2, vec2};

pub use actions::Actions;
pub use axis::Axis;
pub use binding::Binding;
pub use composition::Composition;
pub use control::Control;
pub use device::Device;
pub use dropped_file::DroppedFile;
pub use event::{Event, MouseButton};
pub use input::Input;
pub use key::{Key, ParseKeyError};
pub use pad::{PadAxis, PadButton, PadId};
pub use script::{KeyScript, ParseScriptError};
pub use touch::{Touch, TouchPhase};
