//! Any range of a file's frames, exactly. A file is one part, unless it is MP3s that were joined.

mod file;
mod mp3;
mod part;

use std::ops::Range;
use std::sync::Arc;

use crate::SoundError;
use crate::samples::{Planes, Spec};
use file::Bytes;
use part::{PartDecoder, changes_part_way};

/// A sound file that has been opened and measured.
#[derive(Clone)]
pub(crate) struct File {
    /// Never empty. Each has the frames of the whole that it holds.
    parts: Arc<[(Bytes, Range<u64>)]>,
    pub(crate) spec: Spec,
    pub(crate) frames: u64,
}

impl File {
    /// The bytes of each part.
    pub(crate) fn bytes(&self) -> impl Iterator<Item = &[u8]> {
        self.parts.iter().map(|(bytes, _)| bytes.as_ref())
    }
}

pub(crate) struct Decoder {
    file: File,
    /// The index of the part that `part` decodes.
    index: usize,
    part: PartDecoder,
}

impl Decoder {
    /// Opens and measures a file. It has no frames decoded yet.
    pub(crate) fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self, SoundError> {
        let (mut parts, mut frames) = (Vec::new(), 0_u64);
        let mut first: Option<PartDecoder> = None;
        for bytes in Bytes::new(bytes)?.split() {
            let mut part = PartDecoder::open(&bytes)?;
            let (spec, start) = (part.spec(), frames);
            frames = frames.saturating_add(part.measure()?);
            if first.get_or_insert(part).spec() != spec {
                return Err(changes_part_way());
            }
            parts.push((bytes, start..frames));
        }
        let part = first.ok_or(SoundError::Empty)?;
        let file = File {
            parts: parts.into(),
            spec: part.spec(),
            frames,
        };
        Ok(Self {
            file,
            index: 0,
            part,
        })
    }

    /// The decoder in `slot`, which is opened first if need be.
    pub(crate) fn cached<'a>(
        slot: &'a mut Option<Self>,
        file: &File,
    ) -> Result<&'a mut Self, SoundError> {
        match slot {
            Some(decoder) => Ok(decoder),
            None => {
                let part = PartDecoder::open(&file.parts[0].0)?;
                Ok(slot.insert(Self {
                    file: file.clone(),
                    index: 0,
                    part,
                }))
            }
        }
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Replaces `out` with those frames. After an error, the decoder is of no further use.
    pub(crate) fn read(&mut self, frames: Range<u64>, out: &mut Planes) -> Result<(), SoundError> {
        out.iter_mut().for_each(Vec::clear);
        let (parts, mut at) = (&self.file.parts, frames.start);
        while at < frames.end {
            let last = parts.len() - 1;
            let index = parts[..last].partition_point(|(_, held)| held.end <= at);
            let (bytes, held) = &parts[index];
            if index != self.index {
                (self.index, self.part) = (index, PartDecoder::open(bytes)?);
            }
            let end = frames
                .end
                .min(if index == last { u64::MAX } else { held.end });
            let (wanted, length) = (at - held.start..end - held.start, held.end - held.start);
            self.part.append(wanted, length, out)?;
            at = end;
        }
        Ok(())
    }
}
