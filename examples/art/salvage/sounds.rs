use stage::math::exp;
use stage::prelude::*;

use crate::synth::{Track, hertz, noise, pluck, sine};

const RATE: u32 = 22_050;
/// The tunes are soft and long, so they make do with less.
const MUSIC_RATE: u32 = 11_025;
/// The noise is at -77 dB, and a page has a quarter less sound to download.
const BITS: u32 = 12;
/// The tunes are most of that download. Their noise is at -71 dB.
const MUSIC_BITS: u32 = 11;

pub(super) fn all() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let effects = [
        ("shot", sweep(0.13, 1500.0, 18.0), 0.22),
        ("bolt", sweep(0.25, 520.0, 7.0), 0.35),
        ("bump", rumble(0.16, 500.0, 150.0), 0.45),
        ("hurt", rumble(0.4, 3000.0, 330.0), 0.6),
        ("blast", rumble(0.9, 900.0, 110.0), 0.7),
        ("tick", chime(&[81], 0.0, 45.0), 0.2),
        ("choose", chime(&[76, 83], 0.06, 22.0), 0.3),
        ("cargo", chime(&[69, 76, 81, 88], 0.055, 10.0), 0.45),
        (
            "docked",
            chime(&[57, 64, 69, 73, 76, 81, 85], 0.09, 4.5),
            0.55,
        ),
        ("engine", engine(), 0.3),
    ];
    let tunes = [("harbour", harbour(), 0.55), ("descent", descent(), 0.55)];
    let effects = effects.into_iter().map(|effect| (effect, BITS));
    (effects.chain(tunes.into_iter().map(|tune| (tune, MUSIC_BITS))))
        .map(|((name, track, peak), bits)| Ok((name, track.to_wav_of(peak, bits)?)))
        .collect()
}

/// A tone whose pitch falls away from `pitch`.
fn falling(pitch: f32, fall: f32, decay: f32) -> impl Fn(f32) -> f32 {
    move |time| {
        let cycles = pitch * (1.0 - exp(-time * fall)) / fall;
        sine(cycles + 0.12 * sine(cycles)) * exp(-time * decay)
    }
}

fn sweep(seconds: f32, pitch: f32, fall: f32) -> Track {
    let mut track = Track::silence(seconds, RATE);
    track.add(0.0, seconds, falling(pitch, fall, 3.5 / seconds));
    track
}

fn rumble(seconds: f32, brightness: f32, thump: f32) -> Track {
    let (mut track, mut hiss) = (Track::silence(seconds, RATE), noise(1));
    track
        .add(0.0, seconds, |time| {
            3.0 * hiss(time) * exp(-time * 5.0 / seconds)
        })
        .muffle(brightness)
        .add(0.0, seconds, falling(thump, 6.0, 6.0 / seconds));
    track
}

fn chime(notes: &[i32], gap: f32, decay: f32) -> Track {
    let ring = 4.5 / decay;
    let mut track = Track::silence(gap * notes.len() as f32 + ring, RATE);
    for (index, &note) in notes.iter().enumerate() {
        track.add(gap * index as f32, ring, pluck(note, 1.0, decay));
    }
    track
}

fn engine() -> Track {
    let mut track = Track::silence(1.0, RATE);
    track
        .fill(noise(2))
        .muffle(700.0)
        .muffle(500.0)
        .fill(|time| 0.04 * sine(time * 55.0));
    track
}

/// Adds a note with two echoes.
fn ring(track: &mut Track, start: f32, note: i32, volume: f32, echo: f32) {
    for (delay, share) in [(0.0, 1.0), (echo, 0.35), (echo * 2.0, 0.12)] {
        track.add(start + delay, 1.4, pluck(note, volume * share, 3.5));
    }
}

/// Adds a chord that swells and sinks.
fn pad(track: &mut Track, start: f32, seconds: f32, chord: [i32; 4], volume: f32) {
    for pitch in chord.map(hertz) {
        track.add(start, seconds, |time| {
            volume * sine(time / seconds / 2.0) * (sine(pitch * time) + sine(pitch * 1.004 * time))
        });
    }
}

/// The menus' tune: four slow bars in A minor.
fn harbour() -> Track {
    const BEAT: f32 = 0.5;
    let bars = [
        ([45, 57, 60, 64], [76, 0, 72, 71, 0, 69, 0, 0]),
        ([41, 57, 60, 65], [72, 0, 69, 0, 76, 0, 77, 0]),
        ([48, 55, 60, 64], [79, 0, 76, 74, 0, 72, 0, 0]),
        ([43, 55, 59, 62], [74, 0, 0, 71, 0, 67, 71, 0]),
    ];
    let mut track = Track::silence(32.0 * BEAT, MUSIC_RATE);
    for (bar, (chord, tune)) in bars.into_iter().enumerate() {
        let start = bar as f32 * 8.0 * BEAT;
        pad(&mut track, start, 10.0 * BEAT, chord, 0.07);
        for (beat, note) in tune.into_iter().enumerate().filter(|&(_, note)| note > 0) {
            ring(
                &mut track,
                start + beat as f32 * BEAT,
                note,
                0.3,
                0.75 * BEAT,
            );
        }
    }
    track
}

/// The caverns' tune: eight bars over a pulse.
fn descent() -> Track {
    const STEP: f32 = 0.15;
    let (a, f, d, e) = (
        [45, 57, 60, 64],
        [41, 57, 60, 65],
        [38, 57, 62, 65],
        [40, 56, 59, 64],
    );
    let bars = [
        (a, [69, 0, 72, 76]),
        (a, [0, 74, 72, 0]),
        (f, [69, 0, 72, 77]),
        (f, [0, 76, 72, 0]),
        (d, [74, 0, 77, 81]),
        (d, [0, 79, 77, 74]),
        (e, [76, 0, 71, 0]),
        (e, [68, 0, 71, 0]),
    ];
    let (mut track, mut hiss) = (Track::silence(128.0 * STEP, MUSIC_RATE), noise(3));
    for (bar, (chord, tune)) in bars.into_iter().enumerate() {
        let at = |step: usize| (bar * 16 + step) as f32 * STEP;
        pad(&mut track, at(0), 20.0 * STEP, chord, 0.04);
        for (step, octave) in [(0, 0), (3, 0), (6, 12), (8, 0), (11, 0), (14, 12)] {
            track.add(at(step), 0.5, pluck(chord[0] + octave, 0.45, 7.0));
        }
        for (beat, note) in tune.into_iter().enumerate() {
            track.add(at(beat * 4), 0.2, |time| {
                0.4 * falling(150.0, 14.0, 20.0)(time)
            });
            track.add(at(beat * 4 + 2), 0.08, |time| {
                0.12 * hiss(time) * exp(-time * 50.0)
            });
            if note > 0 {
                ring(&mut track, at(beat * 4), note, 0.22, 3.0 * STEP);
            }
        }
    }
    track
}
