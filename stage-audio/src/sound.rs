//! A sound, ready to be played.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::SoundError;
use crate::decode::{Decoder, File};
use crate::samples::{MAX_FRAMES, Planes, Spec, tame};
use crate::sealed::NonExhaustive;

/// About 22 seconds of stereo at 48 kHz.
const STREAM_ABOVE_BYTES: usize = 8 << 20;
const MAX_PEAKS: usize = 1 << 20;

/// Samples in memory, or a file that is decoded as it plays. Clones share the data.
///
/// ```
/// # use stage_audio::Sound;
/// let square: Vec<f32> = (0..8_000).map(|n| if n % 20 < 10 { 0.2 } else { -0.2 }).collect();
/// let beep = Sound::from_samples(&square, 8_000, 1)?;
/// assert_eq!(beep.duration().as_secs(), 1);
/// # Ok::<(), stage_audio::SoundError>(())
/// ```
#[derive(Clone)]
pub struct Sound(Arc<Inner>);

struct Inner {
    name: String,
    spec: Spec,
    frames: u64,
    data: Data,
}

pub(crate) enum Data {
    Memory(Planes),
    Stream(File),
}

/// Where a sound's samples are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// Streams what would decode to over 8 MiB, or over the limit if that is less.
    #[default]
    Auto,
    /// Decodes all of it now.
    Memory,
    /// Keeps the file's bytes, and decodes just ahead of each voice.
    Stream,
}

/// How to load a sound. End a literal with `..Default::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundOptions {
    /// What a [`Warning`](crate::Warning) calls it: usually its path.
    pub name: String,
    /// Whether it streams.
    pub storage: Storage,
    /// The most memory that its samples may take, at four bytes each. 256 MiB by default.
    pub max_decoded_bytes: usize,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for SoundOptions {
    fn default() -> Self {
        Self {
            name: String::new(),
            storage: Storage::Auto,
            max_decoded_bytes: 256 << 20,
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl Sound {
    /// Reads a WAV, Ogg Vorbis, FLAC or MP3 file. A long one streams from `bytes`, with no copy.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, SoundError> {
        Self::from_bytes_with(bytes, SoundOptions::default())
    }

    /// As [`from_bytes`](Self::from_bytes), with a name, a limit or a choice of storage.
    pub fn from_bytes_with(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        options: SoundOptions,
    ) -> Result<Self, SoundError> {
        let mut decoder = Decoder::new(Arc::new(bytes))?;
        let File { spec, frames, .. } = *decoder.file();
        if frames >= MAX_FRAMES {
            let cause = format!("it has {frames} frames, and the limit is {MAX_FRAMES}");
            return Err(SoundError::Unsupported(cause));
        }
        let (size, limit) = (spec.decoded_bytes(frames), options.max_decoded_bytes);
        let streams = match options.storage {
            Storage::Auto => size > limit.min(STREAM_ABOVE_BYTES) as u64,
            Storage::Memory => false,
            Storage::Stream => true,
        };
        if streams {
            return Self::new(
                options.name,
                spec,
                frames,
                Data::Stream(decoder.file().clone()),
            );
        }
        if size > limit as u64 {
            return Err(SoundError::TooLarge(limit));
        }
        let mut planes = Planes::default();
        decoder.read(0..frames, &mut planes)?;
        planes.iter_mut().for_each(Vec::shrink_to_fit);
        Self::new(options.name, spec, frames, Data::Memory(planes))
    }

    /// Copies samples from -1 to 1. In stereo they alternate, left first. NaN becomes silence.
    pub fn from_samples(samples: &[f32], rate: u32, channels: usize) -> Result<Self, SoundError> {
        let spec = Spec::new(rate, channels)?;
        if !samples.len().is_multiple_of(channels) {
            return Err(SoundError::PartialFrame);
        }
        let frames = (samples.len() / channels) as u64;
        if frames >= MAX_FRAMES {
            return Err(SoundError::TooLarge(spec.decoded_bytes(MAX_FRAMES) as usize));
        }
        let mut planes = Planes::default();
        for (channel, plane) in planes[..channels].iter_mut().enumerate() {
            let own = samples.iter().skip(channel).step_by(channels);
            plane.extend(own.copied().map(tame));
        }
        Self::new(String::new(), spec, frames, Data::Memory(planes))
    }

    fn new(name: String, spec: Spec, frames: u64, data: Data) -> Result<Self, SoundError> {
        if frames == 0 {
            return Err(SoundError::Empty);
        }
        Ok(Self(Arc::new(Inner {
            name,
            spec,
            frames,
            data,
        })))
    }

    /// How long it plays at its own pitch.
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.frame_count()) / self.sample_rate()
    }

    /// Its length in samples of one channel. Never zero.
    pub fn frame_count(&self) -> u64 {
        self.0.frames
    }

    /// Frames in a second.
    pub fn sample_rate(&self) -> u32 {
        self.0.spec.rate
    }

    /// 1 or 2.
    pub fn channels(&self) -> usize {
        self.0.spec.channels
    }

    /// Whether it is decoded as it plays.
    pub fn is_streamed(&self) -> bool {
        matches!(self.0.data, Data::Stream(_))
    }

    /// The lowest and highest sample of any channel in each of `columns` equal slices, for drawing.
    ///
    /// A stream is decoded from end to end for this, in little memory, so do it once. Where there
    /// are more columns than frames, frames repeat. Gives at most 1,048,576 columns.
    pub fn peaks(&self, columns: usize) -> Result<Vec<[f32; 2]>, SoundError> {
        const PIECE: u64 = 1 << 14;
        let (columns, frames) = (columns.min(MAX_PEAKS) as u64, self.frame_count());
        let (mut decoder, mut piece) = (None, Planes::default());
        let mut peaks: Vec<[f32; 2]> = Vec::new();
        let mut last_start = None;
        for column in 0..columns {
            let start = column * frames / columns;
            let end = ((column + 1) * frames / columns).max(start + 1);
            // A repeated frame is not read again, since a stream would have to seek back for it.
            let repeated = peaks.last().filter(|_| last_start == Some(start));
            let mut peak = repeated.copied().unwrap_or([f32::MAX, f32::MIN]);
            let first = start + u64::from(repeated.is_some());
            for from in (first..end).step_by(PIECE as usize) {
                let to = end.min(from + PIECE);
                let (planes, range) = match self.data() {
                    Data::Memory(planes) => (planes, from as usize..to as usize),
                    Data::Stream(file) => {
                        Decoder::cached(&mut decoder, file)?.read(from..to, &mut piece)?;
                        (&piece, 0..(to - from) as usize)
                    }
                };
                for &sample in planes.iter().filter_map(|p| p.get(range.clone())).flatten() {
                    peak = [peak[0].min(sample), peak[1].max(sample)];
                }
            }
            peaks.push(peak);
            last_start = Some(start);
        }
        Ok(peaks)
    }

    pub(crate) fn seconds_at(&self, frame: u64) -> f32 {
        (frame as f64 / f64::from(self.sample_rate())) as f32
    }

    /// Whether they sound the same, as when a tick that makes a sound runs twice.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let has_same_data = || match (self.data(), other.data()) {
            (Data::Memory(own), Data::Memory(other)) => own == other,
            (Data::Stream(own), Data::Stream(other)) => own.bytes().eq(other.bytes()),
            _ => false,
        };
        Arc::ptr_eq(&self.0, &other.0) || (self.0.spec == other.0.spec && has_same_data())
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn data(&self) -> &Data {
        &self.0.data
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound")
            .field("name", &self.0.name)
            .field("frames", &self.frame_count())
            .field("sample_rate", &self.sample_rate())
            .field("channels", &self.channels())
            .field("streamed", &self.is_streamed())
            .finish()
    }
}
