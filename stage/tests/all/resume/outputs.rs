//! Sound and clips begin where the fast-forward ends.

use std::fs;

use stage::audio::{Play, Sound};
use stage::prelude::*;

use super::{recorded, resumed, start};
use crate::probe::{Probe, app, scratch};

/// Starts a sweep of a second that loops, and a blip that is soon over.
fn music(ctx: &mut Context) -> Result {
    if ctx.tick() == 0 {
        let sweep: Vec<_> = (0..8_000).map(|at| at as f32 / 16_000.0).collect();
        let sweep = Sound::from_samples(&sweep, 8_000, 1)?;
        ctx.audio.play_with(&sweep, Play::looped());
        ctx.audio.play(&Sound::from_samples(&[0.3; 800], 8_000, 1)?);
    }
    Ok(())
}

#[test]
fn music_goes_on_from_where_it_would_be_and_old_effects_are_over() {
    let mut straight = start(app().isolated(), music).unwrap();
    straight.step(90).unwrap();
    let expected = straight.step_with_sound(6).unwrap();
    assert!((0.1..0.3).contains(&expected[4_000]));

    let wav = scratch("resume.wav");
    let app = resumed(&recorded("music", "", 90)).wav(&wav);
    let mut runtime = start(app, music).unwrap();
    assert_eq!(runtime.context().audio.voice_count(), 1);
    assert_eq!(runtime.step_with_sound(6).unwrap(), expected);
    runtime.abort().unwrap();
    let written = Sound::from_bytes(fs::read(wav).unwrap()).unwrap();
    assert_eq!(written.frame_count(), 6 * 800);
}

#[test]
fn a_clip_starts_at_the_tick_that_was_sought() {
    let path = recorded("clip", "Right:0-9", 10);
    let frames = |name, tick| {
        let folder = scratch(name);
        let app = app().isolated().replay(&path).seek(tick).clip(&folder);
        let mut runtime = app.start::<Probe>().unwrap();
        runtime.step(u64::MAX).unwrap();
        let frame = |number| fs::read(folder.join(format!("frame-{number:06}.png"))).ok();
        (0..).map_while(frame).collect::<Vec<_>>()
    };
    let whole = frames("seek-whole", 0);
    assert_eq!(whole.len(), 5);
    assert!(frames("seek-part", 4) == whole[2..]);
}
