//! The mixer through its public API, offline.

#![cfg(test)]

mod buses;
mod clicks;
#[cfg(all(feature = "wav", feature = "ogg", feature = "flac", feature = "mp3"))]
mod damage;
#[cfg(all(feature = "wav", feature = "ogg", feature = "flac", feature = "mp3"))]
mod formats;
mod limits;
mod measure;
mod memory;
#[cfg(feature = "ogg")]
mod ogg;
mod playback;
mod reruns;
mod resampling;
mod rollback;
#[cfg(all(feature = "wav", feature = "ogg", feature = "flac", feature = "mp3"))]
mod streams;
mod time;
