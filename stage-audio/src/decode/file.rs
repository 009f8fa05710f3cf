//! A sound file's bytes, and which format they are in.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSource, MediaSourceStream};

use super::part::{cut_short, explain};
use crate::SoundError;
use crate::samples::Spec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Wav,
    Ogg,
    Flac,
    Mp3,
}

#[derive(Clone)]
pub(super) struct Bytes {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Where the sound is, between any tags.
    body: Range<usize>,
    pub(super) format: Format,
}

impl Bytes {
    pub(super) fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self, SoundError> {
        let all = (*bytes).as_ref();
        let body = skip_tags(all);
        let is_tagged = all[..all.len() - body.len()].iter().any(|&byte| byte != 0);
        let format = match body {
            [] if all.is_empty() => return Err(SoundError::Empty),
            [] if is_tagged => return Err(cut_short()),
            [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'W',
                b'A',
                b'V',
                b'E',
                ..,
            ] => Format::Wav,
            [b'O', b'g', b'g', b'S', ..] => Format::Ogg,
            [b'f', b'L', b'a', b'C', ..] => Format::Flac,
            // Eleven bits of sync, any version, layer III.
            [0xff, second, ..] if second & 0xe6 == 0xe2 => Format::Mp3,
            // Whatever follows a tag is searched for MP3 frames, as players do.
            _ if is_tagged => Format::Mp3,
            _ => return Err(SoundError::UnknownFormat),
        };
        // symphonia's arithmetic overflows on a wild count of channels.
        if format == Format::Wav
            && let Some((rate, channels)) = wav_rate_and_channels(body)
        {
            Spec::new(rate, channels.into())?;
        }
        // An ID3v1 tag would be taken for part of a FLAC's last frame, and spoil it.
        let tagged = body
            .last_chunk::<128>()
            .is_some_and(|tail| tail.starts_with(b"TAG"));
        let tail = if tagged && format == Format::Flac {
            128
        } else {
            0
        };
        let body = all.len() - body.len()..all.len() - tail;
        Ok(Self {
            bytes,
            body,
            format,
        })
    }

    /// The streams that it holds, one after another.
    pub(super) fn split(self) -> Vec<Self> {
        if !cfg!(feature = "mp3") || self.format != Format::Mp3 {
            return vec![self];
        }
        let part = |range: Range<usize>| Self {
            body: self.body.start + range.start..self.body.start + range.end,
            ..self.clone()
        };
        super::mp3::split(self.as_ref())
            .into_iter()
            .map(part)
            .collect()
    }

    pub(super) fn reader(&self) -> Result<Box<dyn FormatReader>, SoundError> {
        type Opened = symphonia::core::errors::Result<Box<dyn FormatReader>>;
        type Open = fn(MediaSourceStream<'static>) -> Opened;
        macro_rules! reader {
            ($feature:literal, $reader:ident) => {{
                #[cfg(feature = $feature)]
                let open: Result<Open, _> = Ok(|source| {
                    use symphonia::default::formats::$reader;
                    Ok(Box::new($reader::try_new(source, Default::default())?))
                });
                #[cfg(not(feature = $feature))]
                let open: Result<Open, _> = Err(SoundError::FormatOff($feature));
                open
            }};
        }
        let open: Result<Open, SoundError> = match self.format {
            Format::Wav => reader!("wav", WavReader),
            Format::Ogg => reader!("ogg", OggReader),
            Format::Flac => reader!("flac", FlacReader),
            Format::Mp3 => reader!("mp3", MpaReader),
        };
        let source = Box::new(Source(Cursor::new(self.clone())));
        open?(MediaSourceStream::new(source, Default::default())).map_err(explain)
    }

    /// The stream that the last Ogg page belongs to, or `None` if that page is not whole.
    pub(super) fn last_ogg_serial(&self) -> Option<u32> {
        let bytes = self.as_ref();
        let page = &bytes[bytes.windows(5).rposition(|window| window == b"OggS\0")?..];
        let (header, rest) = page.split_at_checked(27)?;
        let (lengths, body) = rest.split_at_checked(header[26].into())?;
        let length: usize = lengths.iter().copied().map(usize::from).sum();
        let serial = u32::from_le_bytes(*header[14..].first_chunk()?);
        (length <= body.len()).then_some(serial)
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        (*self.bytes)
            .as_ref()
            .get(self.body.clone())
            .unwrap_or_default()
    }
}

/// What follows any ID3v2 tags, and the zeros that taggers leave around or in place of them.
pub(super) fn skip_tags(mut bytes: &[u8]) -> &[u8] {
    loop {
        bytes = match bytes {
            [0, rest @ ..] => rest,
            [b'I', b'D', b'3', _, _, flags, a, b, c, d, rest @ ..] => {
                let size = [a, b, c, d]
                    .iter()
                    .fold(0, |size, &&byte| size << 7 | usize::from(byte & 0x7f));
                let footer = if flags & 0x10 == 0 { 0 } else { 10 };
                rest.get(size + footer..).unwrap_or_default()
            }
            _ => return bytes,
        };
    }
}

fn wav_rate_and_channels(file: &[u8]) -> Option<(u32, u16)> {
    let mut chunk = file.get(12..)?;
    while !chunk.starts_with(b"fmt ") {
        let size = u32::from_le_bytes(*chunk.get(4..)?.first_chunk()?) as usize;
        chunk = chunk.get(8 + size % 2..)?.get(size..)?;
    }
    let channels = u16::from_le_bytes(*chunk.get(10..)?.first_chunk()?);
    Some((
        u32::from_le_bytes(*chunk.get(12..)?.first_chunk()?),
        channels,
    ))
}

struct Source(Cursor<Bytes>);

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl MediaSource for Source {
    /// Where symphonia can seek in an MP3 that states no length, it guesses one from the first
    /// frames and cuts the sound there. It still seeks forwards without this.
    fn is_seekable(&self) -> bool {
        self.0.get_ref().format != Format::Mp3
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.0.get_ref().as_ref().len() as u64)
    }
}
