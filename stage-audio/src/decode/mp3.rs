//! Finding the MP3s that were joined end to end in one file.
//!
//! Each has its own header, which states its length and its padding, and may have its own tags.
//! A decoder that is given the whole file stops where the first one ends.

use std::ops::Range;

use super::file::skip_tags;

/// Tags hold pictures, in which a few bytes can pass for a frame, but not for this many in a row.
const CONVINCING_FRAMES: usize = 3;

/// Where each MP3 lies. A file with only one is left whole, with whatever surrounds it.
pub(super) fn split(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut parts: Vec<Range<usize>> = Vec::new();
    // How many more frames the last part has, if it says.
    let mut owed: Option<u32> = None;
    let (mut at, mut after_tag) = (0, false);
    while at < bytes.len() {
        let tags = bytes.len() - at - skip_tags(&bytes[at..]).len();
        let follows = parts.last().is_some_and(|part| part.end == at);
        let frame = Frame::at(bytes, at).filter(|_| follows || starts_run(bytes, at));
        let Some(frame) = frame else {
            after_tag |= bytes[at..at + tags].iter().any(|&byte| byte != 0);
            at += tags.max(1);
            continue;
        };
        let end = at + frame.length;
        let header = frame.stated_frames(&bytes[at..end]);
        let is_new = header.is_some() || after_tag || owed == Some(0);
        match parts.last_mut() {
            Some(part) if !(is_new && starts_run(bytes, at)) => {
                part.end = end;
                owed = owed.map(|frames| frames.saturating_sub(1));
            }
            _ => {
                parts.push(at..end);
                owed = header.flatten();
            }
        }
        (at, after_tag) = (end, false);
    }
    if parts.len() < 2 {
        parts.clear();
        parts.push(0..bytes.len());
    }
    parts
}

/// Whether frames of sound follow each other from here. Only the first may be a header.
fn starts_run(bytes: &[u8], mut at: usize) -> bool {
    (0..CONVINCING_FRAMES).all(|index| {
        Frame::at(bytes, at).is_some_and(|frame| {
            let own = &bytes[at..at + frame.length];
            at += frame.length;
            index == 0 || frame.stated_frames(own).is_none()
        })
    })
}

struct Frame {
    length: usize,
    /// Where the side information ends, and a Xing header would begin.
    data: usize,
}

impl Frame {
    /// The frame of layer III that starts at `at`, if it is whole.
    fn at(bytes: &[u8], at: usize) -> Option<Self> {
        const KILOBITS: [[u16; 14]; 2] = [
            [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
            [
                32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
            ],
        ];
        let &[0xff, kind, rates, mode] = bytes.get(at..)?.first_chunk()? else {
            return None;
        };
        let halvings = match kind & 0xfe {
            0xfa => 0,
            0xf2 => 1,
            0xe2 => 2,
            _ => return None,
        };
        let is_mpeg_1 = halvings == 0;
        let index = usize::from(rates >> 4).checked_sub(1)?;
        let kilobits = usize::from(*KILOBITS[usize::from(is_mpeg_1)].get(index)?);
        let hertz = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
        let scale = if is_mpeg_1 { 144_000 } else { 72_000 };
        let length = scale * kilobits / hertz + usize::from(rates >> 1 & 1);
        let side_information = match (is_mpeg_1, mode >> 6 == 3) {
            (true, false) => 32,
            (true, true) | (false, false) => 17,
            (false, true) => 9,
        };
        (length <= bytes.len() - at).then_some(Self {
            length,
            data: 4 + side_information,
        })
    }

    /// `Some` if it is a header and not sound, with the count of the frames after it if it has one.
    fn stated_frames(&self, own: &[u8]) -> Option<Option<u32>> {
        let number = |at: usize| Some(u32::from_be_bytes(*own.get(at..)?.first_chunk()?));
        match (own.get(self.data..self.data + 4)?, own.get(36..40)) {
            (b"Xing" | b"Info", _) => {
                let has_count = number(self.data + 4)? & 1 == 1;
                Some(number(self.data + 8).filter(|_| has_count))
            }
            (_, Some(b"VBRI")) => Some(number(50)),
            _ => None,
        }
    }
}
