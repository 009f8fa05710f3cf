//! A mixer for games. It plays on a sound device, goes on in silence while there is none, or
//! renders the same samples every time with no device at all.
//!
//! ```
//! use std::time::Duration;
//! use stage_audio::{Mixer, Play, Sound};
//!
//! let hum = Sound::from_samples(&[0.0, 0.5, 0.0, -0.5], 1_000, 1)?; // or `Sound::from_bytes`
//! let mut mixer = Mixer::offline(); // or `Mixer::new()`, with `update` once a frame
//! let voice = mixer.play_with(&hum, Play { pan: -1.0, ..Play::looped() });
//!
//! let mut samples = Vec::new();
//! mixer.render_to(Duration::from_secs(1), &mut samples);
//! assert_eq!(samples.len(), 2 * 48_000);
//! assert!(samples.chunks(2).any(|frame| frame[0] > 0.5));
//! assert!(samples.chunks(2).all(|frame| frame[1] == 0.0));
//! assert!(mixer.is_playing(voice));
//! # Ok::<(), stage_audio::SoundError>(())
//! ```
//!
//! The features are `device`, `wav`, `ogg`, `flac` and `mp3`, all on by default. Only `device`
//! needs a system library: on Linux, ALSA's headers and `pkg-config`.

#![forbid(unsafe_code)]

mod decode;
#[cfg_attr(not(feature = "device"), path = "device/absent.rs")]
#[cfg_attr(
    all(feature = "device", target_arch = "wasm32"),
    path = "device/page.rs"
)]
mod device;
mod effects;
mod error;
mod graph;
mod listener;
mod mixer;
mod play;
mod ramp;
mod samples;
mod sound;
mod voice;
mod wav;

pub use error::{SoundError, Warning};
pub use mixer::{Mixer, MixerMark, MixerOptions, Output};
pub use play::{Bus, Looping, Play, Voice, VoiceState};
pub use sound::{Sound, SoundOptions, Storage};
pub use wav::{WavWriter, encode_wav};

/// Frames in a second of offline output, which is always stereo.
pub const SAMPLE_RATE: u32 = 48_000;

mod sealed {
    /// Users cannot name this, so a descriptor that holds it can gain fields.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct NonExhaustive;
}
