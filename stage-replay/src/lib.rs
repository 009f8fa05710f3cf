//! Recordings of a run: what each tick could see from outside, and hashes of the state after it.
//!
//! A [`Writer`] writes one to any stream, and a [`Reader`] gives its ticks back one at a time, so
//! a recording can be of any length. The runtime in `stage` does both for `--record` and
//! `--replay`; use this crate for a loop of your own, or for a tool that reads recordings.
//!
//! ```
//! use stage_input::{Event, Key};
//! use stage_replay::{Hashes, Header, Part, Reader, Writer};
//!
//! let hashes = |score| Hashes::new().with(Part::Random, 7).with(Part::Game, score);
//!
//! let mut writer = Writer::new(Vec::new(), &Header::new("Pong"))?;
//! writer.events(&[Event::KeyDown(Key::Up)])?;
//! writer.end_tick(&hashes(1))?;
//! let file = writer.finish()?;
//!
//! let mut reader = Reader::new(file.as_slice())?;
//! assert_eq!(reader.header().game, "Pong");
//! for tick in reader {
//!     let tick = tick?;
//!     assert_eq!(tick.events, [Event::KeyDown(Key::Up)]);
//!     // A game that scored 2 this time is told where it went astray.
//!     assert!(tick.hashes.differing(&hashes(2)).eq([Part::Game]));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod error;
mod format;
mod hashes;
mod header;
mod lines;
mod reader;
mod writer;

pub use error::ReadError;
pub use hashes::{Hashes, Part};
pub use header::Header;
pub use reader::{Reader, RecordedTick};
pub use writer::Writer;
