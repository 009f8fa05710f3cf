use stage::prelude::*;

use crate::synth::{Track, noise, pluck, sine};

/// A rumble that loops.
pub(crate) fn engine() -> Result<Vec<u8>> {
    let mut track = Track::silence(1.0, 16_000);
    track.fill(noise(1)).muffle(420.0).muffle(900.0);
    track
        .fill(|time| {
            (0.07 * sine(58.0 * time) + 0.04 * sine(116.0 * time)) * (1.0 + 0.4 * sine(13.0 * time))
        })
        .to_wav(0.6)
}

pub(crate) fn chime() -> Result<Vec<u8>> {
    Track::silence(0.8, 22_050)
        .add(0.0, 0.7, pluck(83, 0.8, 9.0))
        .add(0.08, 0.7, pluck(88, 1.0, 8.0))
        .to_wav(0.5)
}

/// Four bars that loop, each an arpeggio over its root.
fn tune(chords: [[i32; 3]; 4], beat: f32) -> Result<Vec<u8>> {
    let mut track = Track::silence(beat * 32.0, 11_025);
    for (bar, [root, third, fifth]) in chords.into_iter().enumerate() {
        let start = bar as f32 * 8.0 * beat;
        track.add(start, beat * 12.0, pluck(root - 12, 0.9, 1.8));
        for (step, note) in [
            root,
            fifth,
            root + 12,
            third + 12,
            fifth + 12,
            third + 12,
            root + 12,
            fifth,
        ]
        .into_iter()
        .enumerate()
        {
            track.add(start + step as f32 * beat, 1.0, pluck(note, 0.4, 5.0));
        }
    }
    track.to_wav(0.5)
}

pub(crate) fn day() -> Result<Vec<u8>> {
    tune(
        [[60, 64, 67], [53, 57, 60], [57, 60, 64], [55, 59, 62]],
        0.16,
    )
}

pub(crate) fn night() -> Result<Vec<u8>> {
    tune(
        [[50, 53, 57], [46, 50, 53], [48, 51, 55], [45, 49, 52]],
        0.22,
    )
}
