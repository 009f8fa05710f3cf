//! Layout, widgets and focus, as nodes of a [`Stage`](stage_core::Stage).
//!
//! Describe widgets with functions such as [`column()`] and [`button`], and hand them to [`Ui::new`].
//! On each tick, [`Ui::update`] reads the input and returns what the player did, as values.
//!
//! ```
//! use stage_core::glam::vec2;
//! use stage_input::{Event, Key};
//! use stage_ui::{Standalone, Ui, UiEvent, button, label, panel, toggle};
//!
//! #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
//! enum Id { Music, Play }
//!
//! // In a game made with `stage`, its `Context` takes the place of this.
//! let ctx = &mut Standalone::new(vec2(640.0, 360.0));
//! let menu = panel([label("Options"), toggle(Id::Music, "Music", true), button(Id::Play, "Play")]);
//! let mut ui = Ui::new(ctx, menu)?;
//!
//! ctx.input.push(Event::KeyDown(Key::Enter));
//! ctx.input.begin_tick();
//! assert_eq!(ui.update(ctx)?, [UiEvent::Toggled(Id::Music, false)]);
//! # Ok::<(), stage_ui::UiError>(())
//! ```

#![forbid(unsafe_code)]

mod check;
mod context;
mod controls;
mod error;
mod event;
mod field;
mod input;
mod language;
mod layout;
mod state;
mod text;
mod theme;
mod tree;
mod ui;
mod widget;

#[doc(hidden)]
pub use check::route_to;
pub use check::{Problem, check_interfaces};
pub use context::{Standalone, UiContext, UiParts};
pub use controls::button::{button, toggle};
pub use controls::choice::choice;
pub use controls::containers::{column, grid, panel, row, spacer, stack, table};
pub use controls::dropdown::dropdown;
pub use controls::image::image;
pub use controls::label::{label, paragraph};
pub use controls::list::{grid_list, list};
pub use controls::modal::modal;
pub use controls::radio::radio_group;
pub use controls::rebind::{Conflict, Rebind, rebind};
pub use controls::scroll::{scroll, scroll_row};
pub use controls::slider::{progress_bar, slider};
pub use controls::tabs::tabs;
pub use controls::touch::{
    TouchGroup, TouchStick, touch_axis_button, touch_button, touch_controls, touch_stick,
};
pub use error::UiError;
pub use event::UiEvent;
pub use field::{text_area, text_field};
pub use input::command::Command;
#[cfg(feature = "fluent")]
pub use language::LanguageFile;
pub use language::{
    Argument, LanguageError, Languages, Message, MissingCause, MissingMessage,
    refresh_label_messages, set_label_message,
};
pub use state::{Cue, PointerShape, UiRequests, UiState, UiStats};
pub use text::Text;
#[cfg(feature = "ron")]
pub use theme::ThemeFile;
pub use theme::{Class, CueSound, Figure, Look, Palette, Theme};
pub use tree::{hash_interfaces, refresh_interfaces};
pub use ui::read::{WidgetRef, widgets};
pub use ui::{Ui, WidgetId};
pub use widget::Widget;
pub use widget::style::{Align, Anchor, Edges, Length, Track};

use sealed::NonExhaustive;

/// It is not exported, as it would clash with a game's own under a glob import.
type Result<T = (), E = UiError> = std::result::Result<T, E>;

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;
}
