//! Any range of one stream's frames, through symphonia.

use std::io::ErrorKind;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

use super::file::{Bytes, Format};
use crate::SoundError;
use crate::samples::{MAX_FRAMES, Planes, Spec, tame};

/// A lossy packet leans on those before it, so a seek lands this many frames early.
const RUN_UP: u64 = 1 << 14;
/// Encoders' timestamps and lengths may be out by this many frames. More means lost data.
const SLACK: u64 = 2048;
/// A WAV written to a pipe claims about 2 or 4 GB, since its length was not known.
const WAV_PLACEHOLDER_BYTES: u64 = 0x7f00_0000;

pub(super) struct PartDecoder {
    file: Bytes,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    spec: Spec,
    stated_frames: Option<u64>,
    /// The timestamp of frame 0.
    origin: i64,
    /// The last packet's samples, and the frames that they are.
    packet: Vec<Vec<f32>>,
    held: Range<u64>,
    /// Just after a seek, only the next packet's timestamp can say where we are.
    adrift: bool,
}

impl PartDecoder {
    pub(super) fn open(file: &Bytes) -> Result<Self, SoundError> {
        guard(|| Self::open_unguarded(file))
    }

    fn open_unguarded(file: &Bytes) -> Result<Self, SoundError> {
        let unknown_codec = || {
            SoundError::Unsupported(match file.format {
                Format::Wav => "the samples of a WAV must be PCM or float".into(),
                Format::Ogg => "an Ogg file must hold Vorbis".into(),
                Format::Flac | Format::Mp3 => "its codec is not known".into(),
            })
        };
        let reader = file.reader()?;
        let track = reader
            .default_track(TrackType::Audio)
            .ok_or_else(unknown_codec)?;
        let params = track
            .codec_params
            .as_ref()
            .and_then(|params| params.audio());
        let params = params.ok_or_else(unknown_codec)?;
        let channels = params.channels.as_ref().map_or(0, |set| set.count());
        let spec = Spec::new(params.sample_rate.unwrap_or(0), channels)?;
        let codecs = symphonia::default::get_codecs();
        codecs
            .get_audio_decoder(params.codec)
            .ok_or_else(unknown_codec)?;
        let codec = codecs
            .make_audio_decoder(params, &Default::default())
            .map_err(explain)?;

        let mut stated_frames = track.num_frames.filter(|&frames| frames > 0);
        match file.format {
            Format::Ogg if file.last_ogg_serial().ok_or_else(cut_short)? != track.id => {
                return Err(explain(Error::ResetRequired));
            }
            Format::Wav => {
                let frame_bytes =
                    channels as u64 * u64::from(params.bits_per_sample.unwrap_or(8) / 8);
                stated_frames
                    .take_if(|frames| frames.saturating_mul(frame_bytes) >= WAV_PLACEHOLDER_BYTES);
            }
            _ => {}
        }
        let mut decoder = Self {
            file: file.clone(),
            track: track.id,
            reader,
            codec,
            spec,
            stated_frames,
            origin: 0,
            packet: Vec::new(),
            held: 0..0,
            adrift: false,
        };
        decoder.origin = decoder.decode_packet()?.ok_or(SoundError::Empty)?;
        decoder.held = 0..decoder.packet_frames();
        Ok(decoder)
    }

    pub(super) fn spec(&self) -> Spec {
        self.spec
    }

    /// The length in frames. Where the file does not state it, packets are counted, not decoded.
    pub(super) fn measure(&mut self) -> Result<u64, SoundError> {
        if let Some(frames) = self.stated_frames {
            return Ok(frames);
        }
        guard(|| {
            let mut frames = self.held.end;
            while let Some(packet) = self.next_packet()?.filter(|_| frames < MAX_FRAMES) {
                frames += match self.file.format {
                    // The last packet of a WAV of unknown length claims more than it holds.
                    Format::Wav => self.codec.decode(&packet).map_or(0, |b| b.frames() as u64),
                    _ => packet.dur.get(),
                };
            }
            self.rewind()?;
            Ok(frames)
        })
    }

    /// Adds to `out` those frames of a sound that is `length` long. After an error, the
    /// decoder is of no further use.
    pub(super) fn append(
        &mut self,
        frames: Range<u64>,
        length: u64,
        out: &mut Planes,
    ) -> Result<(), SoundError> {
        guard(|| {
            let mut at = frames.start;
            if at < self.held.start || at > self.held.end + 2 * RUN_UP {
                self.seek_before(at)?;
            }
            while at < frames.end {
                if self.held.contains(&at) {
                    let end = frames.end.min(self.held.end);
                    let part = (at - self.held.start) as usize..(end - self.held.start) as usize;
                    for (plane, packet) in out.iter_mut().zip(&self.packet) {
                        plane.extend(packet[part.clone()].iter().copied().map(tame));
                    }
                    at = end;
                } else if at < self.held.start {
                    return Err(self.missing_at(at));
                } else if !self.advance()? {
                    if self.held.end + SLACK < length {
                        return Err(cut_short());
                    }
                    for plane in &mut out[..self.spec.channels] {
                        plane.resize(plane.len() + (frames.end - at) as usize, 0.0);
                    }
                    break;
                }
            }
            Ok(())
        })
    }

    /// Keeps the codec, whose tables can take megabytes.
    fn rewind(&mut self) -> Result<(), SoundError> {
        self.reader = self.file.reader()?;
        self.codec.reset();
        (self.held, self.adrift) = (0..0, false);
        Ok(())
    }

    fn seek_before(&mut self, frame: u64) -> Result<(), SoundError> {
        let near_start = frame <= RUN_UP;
        if near_start || (self.file.format == Format::Mp3 && frame < self.held.start) {
            self.rewind()?;
        }
        if !near_start {
            let ts = Timestamp::new(self.origin.saturating_add((frame - RUN_UP) as i64));
            let to = SeekTo::Timestamp {
                ts,
                track_id: self.track,
            };
            self.reader.seek(SeekMode::Accurate, to).map_err(explain)?;
            self.codec.reset();
            (self.held, self.adrift) = (0..0, true);
        }
        Ok(())
    }

    /// Moves to the next packet, unless the file has ended.
    fn advance(&mut self) -> Result<bool, SoundError> {
        let Some(timestamp) = self.decode_packet()? else {
            self.held.start = self.held.end;
            return Ok(false);
        };
        let stated = timestamp
            .saturating_sub(self.origin)
            .clamp(0, MAX_FRAMES as i64) as u64;
        let start = if self.adrift { stated } else { self.held.end };
        // The readers pass over a page or frame whose checksum is wrong, and say nothing.
        if stated > start + SLACK {
            return Err(self.missing_at(start));
        }
        (self.held, self.adrift) = (start..start + self.packet_frames(), false);
        Ok(true)
    }

    /// Decodes the next packet that has samples, and returns the timestamp of its first.
    fn decode_packet(&mut self) -> Result<Option<i64>, SoundError> {
        while let Some(packet) = self.next_packet()? {
            let samples = match self.codec.decode(&packet) {
                Ok(samples) => samples,
                // An MP3 frame can need bytes from before the seek.
                Err(Error::DecodeError(_)) if self.adrift => continue,
                Err(error) => return Err(explain(error)),
            };
            if samples.frames() == 0 {
                continue;
            }
            if (samples.spec().rate(), samples.num_planes()) != (self.spec.rate, self.spec.channels)
            {
                return Err(changes_part_way());
            }
            samples.copy_to_vecs_planar(&mut self.packet);
            return Ok(Some(packet.pts.saturating_add(packet.trim_start).get()));
        }
        Ok(None)
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, SoundError> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                // Whether that is too soon is for the caller to judge, by the length.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                other => return other.map_err(explain),
            }
        }
    }

    fn packet_frames(&self) -> u64 {
        self.packet.first().map_or(0, Vec::len) as u64
    }

    fn missing_at(&self, frame: u64) -> SoundError {
        let seconds = frame as f64 / f64::from(self.spec.rate);
        SoundError::Corrupt(format!("data is damaged or missing at {seconds:.2} s"))
    }
}

/// A decoder's panic on a strange file must cost one sound, and not the game.
fn guard<T>(work: impl FnOnce() -> Result<T, SoundError>) -> Result<T, SoundError> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(SoundError::Corrupt(
            "the decoder could not follow it".into(),
        ))
    })
}

pub(super) fn changes_part_way() -> SoundError {
    SoundError::Unsupported("its rate or channels change part way".into())
}

pub(super) fn cut_short() -> SoundError {
    SoundError::Corrupt("the file is cut short".into())
}

pub(super) fn explain(error: Error) -> SoundError {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => cut_short(),
        Error::DecodeError(cause) => SoundError::Corrupt(cause.into()),
        Error::Unsupported(cause) | Error::LimitError(cause) => {
            SoundError::Unsupported(cause.into())
        }
        Error::ResetRequired => SoundError::Unsupported("it holds more than one stream".into()),
        other => SoundError::Corrupt(other.to_string()),
    }
}
