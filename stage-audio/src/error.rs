//! What can go wrong, at once or later.

use std::error::Error;
use std::fmt;

/// Why bytes or samples are not a sound. The message does not name the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundError {
    /// There are no bytes, or no samples in them.
    Empty,
    /// The bytes start like none of the formats.
    UnknownFormat,
    /// The format is known, and the cargo feature of this name is off.
    FormatOff(&'static str),
    /// The file may be valid, but holds something that cannot be played.
    Unsupported(String),
    /// The file is damaged or cut short.
    Corrupt(String),
    /// The sample rate is outside 1,000 to 384,000 Hz.
    SampleRate(u32),
    /// The sound is neither mono nor stereo.
    Channels(usize),
    /// Stereo was given an odd number of samples.
    PartialFrame,
    /// The samples would take more than this many bytes.
    TooLarge(usize),
}

impl fmt::Display for SoundError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the sound is empty"),
            Self::UnknownFormat => write!(f, "not a WAV, Ogg Vorbis, FLAC or MP3 file"),
            Self::FormatOff(name) => write!(f, "this build lacks the `{name}` feature"),
            Self::Unsupported(cause) => write!(f, "unsupported sound: {cause}"),
            Self::Corrupt(cause) => write!(f, "corrupt sound: {cause}"),
            Self::SampleRate(rate) => {
                write!(f, "a sample rate of {rate} Hz is outside 1000 to 384000")
            }
            Self::Channels(count) => {
                write!(f, "a sound must be mono or stereo, not {count} channels")
            }
            Self::PartialFrame => write!(f, "stereo needs an even number of samples"),
            Self::TooLarge(limit) => write!(f, "the samples would take over {limit} bytes"),
        }
    }
}

impl Error for SoundError {}

/// Something that a mixer carried on through. Take them with [`Mixer::take_warnings`].
///
/// [`Mixer::take_warnings`]: crate::Mixer::take_warnings
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// No device could be opened. Given once, however often the mixer tries again.
    #[non_exhaustive]
    NoDevice {
        /// What the system said.
        cause: String,
    },
    /// The device stopped asking for sound. Given once for each outage.
    DeviceLost,
    /// A streaming sound could not be decoded further, so its voice ended.
    #[non_exhaustive]
    StreamBroke {
        /// The sound's [name](crate::SoundOptions::name), which may be empty.
        name: String,
        /// What was wrong with it.
        error: SoundError,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDevice { cause } => {
                write!(f, "no sound device, so playing in silence: {cause}")
            }
            Self::DeviceLost => write!(f, "the sound device stopped; silent until one returns"),
            Self::StreamBroke { name, error } if name.is_empty() => {
                write!(f, "a sound ended early: {error}")
            }
            Self::StreamBroke { name, error } => write!(f, "{name} ended early: {error}"),
        }
    }
}

impl Error for Warning {}
