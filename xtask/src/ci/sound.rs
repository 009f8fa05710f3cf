//! Plays a tone through cpal while a sound server comes, goes and comes again.
#![expect(
    clippy::disallowed_methods,
    reason = "a measurement need not match to the last bit"
)]

use std::f64::consts::TAU;
use std::process::Stdio;

use super::features::Features;
use super::pulse::{RECORDING_RATE, Room, Server, wait_for};
use crate::process::{self, Running};
use crate::workspace::Workspace;

/// What stage-audio's `tone` example plays.
const HERTZ: f64 = 440.0;
const AMPLITUDE: f64 = 0.25;
/// The warnings that it must give, and all that it may print.
const NO_DEVICE: &str = "warning: no sound device";
const LOST: &str = "warning: the sound device stopped";

/// A fifth of a second: short enough to fall between the dropouts of a busy machine.
const WINDOW: usize = RECORDING_RATE / 5;

pub(super) fn check(features: &Features) -> Result<(), String> {
    process::run(&mut process::cargo(&format!(
        "build {} --example tone",
        features.everything()
    )))?;
    let tone = Workspace::load()?.target_dir.join("debug/examples/tone");

    let room = Room::new()?;
    let log = room.create("tone.log")?;
    let mut player = Running::start(room.command(tone).stdin(Stdio::piped()).stderr(log))?;
    let said = |warning: &str| {
        let log = room.text("tone.log");
        let found = log.lines().any(|line| line.starts_with(warning));
        found
            .then_some(())
            .ok_or_else(|| format!("expected {warning:?}, but it said {log:?}"))
    };

    wait_for(|| said(NO_DEVICE))?;
    let server = Server::start(&room, 48_000)?;
    listen(&server, "once a server has started")?;
    drop(server);
    wait_for(|| said(LOST))?;
    let server = Server::start(&room, 44_100)?;
    listen(&server, "after a restart at another rate")?;

    player.0.stdin = None;
    let status = wait_for(|| {
        let status = player.0.try_wait().map_err(|error| error.to_string())?;
        status.ok_or_else(|| "the player does not quit".into())
    })?;
    // A starved machine may lose the device more than once, but there is only one first time.
    let log = room.text("tone.log");
    if !status.success() || !log.lines().skip(1).all(|line| line.starts_with(LOST)) {
        return Err(format!("the player ended ({status}) having said:\n{log}"));
    }
    Ok(())
}

fn listen(server: &Server, when: &str) -> Result<(), String> {
    let heard = wait_for(|| find_tone(&server.recording()));
    eprintln!(
        "Heard {} {when}.",
        heard.map_err(|why| format!("no tone {when}: {why}"))?
    );
    Ok(())
}

/// Describes a stretch in which both channels hold the tone, or else the last stretch.
fn find_tone(frames: &[[f32; 2]]) -> Result<String, String> {
    let mut last = "nothing was recorded".into();
    for window in frames.rchunks_exact(WINDOW).take(10).rev() {
        let sides = [0, 1].map(|side| measure(window.iter().map(|frame| frame[side].into())));
        let [left, right] =
            sides.map(|(db, share)| format!("{db:+.2} dB, {:.1}% pure", share * 100.0));
        last = format!("{HERTZ} Hz (left {left}; right {right})");
        // Half a hertz off leaves under 97% of the power at the right pitch.
        if sides
            .iter()
            .all(|&(db, share)| db.abs() < 0.25 && share > 0.99)
        {
            return Ok(last);
        }
    }
    Err(last)
}

/// The level of the tone in decibels above the right one, and its share of all the power.
fn measure(samples: impl Iterator<Item = f64>) -> (f64, f64) {
    let (mut sin, mut cos, mut energy) = (0.0, 0.0, 0.0);
    for (n, sample) in samples.enumerate() {
        let angle = n as f64 * HERTZ * TAU / RECORDING_RATE as f64;
        sin += sample * angle.sin();
        cos += sample * angle.cos();
        energy += sample * sample;
    }
    let amplitude = 2.0 * sin.hypot(cos) / WINDOW as f64;
    let share = amplitude * amplitude / 2.0 * WINDOW as f64 / energy.max(f64::MIN_POSITIVE);
    (20.0 * (amplitude / AMPLITUDE).log10(), share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_right_pitch_at_the_right_level_on_both_sides_is_the_tone() {
        for (hertz, gains, offset, found) in [
            (440.0, [0.25, 0.25], 0.0, true),
            (440.5, [0.25, 0.25], 0.0, false),
            (440.0, [0.23, 0.23], 0.0, false),
            (440.0, [0.25, 0.0], 0.0, false),
            (440.0, [0.25, 0.25], 0.05, false),
            (440.0, [0.0, 0.0], 0.0, false),
        ] {
            let wave = |n| (n as f64 * hertz * TAU / RECORDING_RATE as f64).sin() as f32;
            let tone = (0..2 * WINDOW).map(|n| gains.map(|gain| gain * wave(n) + offset));
            let frames: Vec<_> = [[0.0; 2]; 777].into_iter().chain(tone).collect();
            assert_eq!(
                find_tone(&frames).is_ok(),
                found,
                "{hertz} {gains:?} {offset}"
            );
        }
        assert!(find_tone(&[]).is_err());
    }
}
