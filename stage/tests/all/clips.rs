//! Clips and WAV files.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use stage::Runtime;
use stage::assets::{GifWriter, Limits, read_image};
use stage::audio::Sound;
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::time::{LoopOptions, Step};
use stage::tree::Image;

use crate::probe::{Probe, app, logged, scratch};

/// The square moves 600 units a second, across a screen that holds its whole run.
pub(crate) fn moving(ticks: u64) -> App {
    app()
        .size(700, 12)
        .headless(true)
        .ticks(ticks)
        .keys("Right:0-999".parse().unwrap())
}

fn run(app: App) {
    app.start::<Probe>().and_then(Runtime::run).unwrap();
}

fn square_x(pixels: &[[u8; 4]]) -> usize {
    pixels.iter().position(|pixel| pixel[0] > 200).unwrap()
}

pub(crate) fn frames_in(folder: &Path) -> Vec<usize> {
    let frames = (0..).map_while(|frame| {
        read_image(
            folder.join(format!("frame-{frame:06}.png")),
            &Limits::default(),
        )
        .ok()
    });
    frames.map(|image| square_x(image.pixels())).collect()
}

/// Each frame as it is shown, with its delay.
pub(crate) fn decode_gif(bytes: impl std::io::Read) -> Vec<(Vec<[u8; 4]>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut canvas = vec![[0; 4]; width * usize::from(decoder.height())];
    let show = |frame: Result<gif::Frame<'_>, _>| {
        let frame = frame.unwrap();
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &pixel) in frame
            .buffer
            .as_chunks::<4>()
            .0
            .iter()
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 0)
        {
            canvas[(top + index / across) * width + left + index % across] = pixel;
        }
        (canvas.clone(), frame.delay)
    };
    decoder.into_iter().map(show).collect()
}

#[test]
fn a_second_has_exactly_its_frames_each_at_its_own_moment_and_no_other_is_drawn() {
    let folder = scratch("clip-frames");
    for fps in [100, 60, 25, 1] {
        run(moving(60).clip(&folder).clip_fps(fps));
        assert_eq!(
            frames_in(&folder),
            (0..fps as usize)
                .map(|frame| frame * 600 / fps as usize)
                .collect::<Vec<_>>()
        );
        // One more is the last picture of every headless run.
        assert_eq!(logged().matches("draw").count(), fps as usize + 1);
    }
}

#[test]
fn a_clip_is_the_same_however_the_hosts_frames_fall() {
    let folder = scratch("clip-uneven");
    let mut runtime = moving(60)
        .headless(false)
        .clip(&folder)
        .clip_fps(20)
        .start::<Probe>()
        .unwrap();
    for millis in [0, 3, 4, 200, 207, 450, 451, 700, 900, 1_100] {
        runtime
            .frame(Duration::from_millis(millis), &mut SoftRenderer::new())
            .unwrap();
    }
    runtime.abort().unwrap();
    assert_eq!(
        frames_in(&folder),
        (0..20).map(|frame| frame * 30).collect::<Vec<_>>()
    );
}

#[test]
fn a_gif_lasts_exactly_as_long_as_its_ticks() {
    let path = scratch("clip.GIF");
    run(moving(60).clip(&path));
    let frames = decode_gif(File::open(path).unwrap());
    assert_eq!(frames.iter().map(|(_, delay)| delay).sum::<u16>(), 100);
    assert_eq!(
        frames
            .iter()
            .map(|(pixels, _)| square_x(pixels))
            .collect::<Vec<_>>(),
        (0..30).map(|frame| frame * 20).collect::<Vec<_>>()
    );
}

#[test]
fn a_gif_keeps_a_lone_spark_among_thousands_of_colours() {
    let mut image = Image::from_fn(uvec2(128, 128), |at| {
        Color::rgb(at.x as f32 / 255.0, at.y as f32 / 255.0, 0.2)
    })
    .unwrap();
    image.pixels_mut()[500] = [255; 4];
    let mut gif = GifWriter::new(Vec::new(), image.size(), 10).unwrap();
    (0..2).for_each(|_| gif.write(&image).unwrap());
    for (pixels, _) in decode_gif(gif.finish().unwrap().as_slice()) {
        assert!(
            pixels
                .as_flattened()
                .iter()
                .zip(image.bytes())
                .all(|(got, want)| got.abs_diff(*want) <= 8)
        );
    }
}

#[test]
fn a_wav_has_the_samples_of_its_ticks_and_a_sound_starts_with_its_tick() {
    for (rate, ticks) in [(60.0, 61), (144.0, 1_000), (7.0, 14)] {
        let path = scratch("ticks.wav");
        let time = LoopOptions {
            step: Step::Fixed { rate },
            ..LoopOptions::default()
        };
        let mut runtime = app()
            .headless(true)
            .time(time)
            .ticks(ticks)
            .wav(&path)
            .start::<Probe>()
            .unwrap();
        runtime.step(7).unwrap();
        runtime
            .parts_mut()
            .1
            .audio
            .play(&Sound::from_samples(&[0.5; 480], 48_000, 1).unwrap());
        runtime.run().unwrap();

        let bytes = std::fs::read(path).unwrap();
        let frames = bytes[44..].as_chunks::<4>().0;
        let at = |tick: u64| (tick as f64 * 48_000.0 / rate).round() as usize;
        assert_eq!(
            (
                frames.len(),
                frames.iter().position(|frame| *frame != [0; 4])
            ),
            (at(ticks), Some(at(7)))
        );
    }
}

#[test]
fn outputs_that_cannot_work_are_refused_before_the_run() {
    let error = |line: &str| {
        app()
            .flags(Flags::standard())
            .command_line(line.split(' '))
            .start::<Probe>()
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error("--clip a.gif --fps 101"),
        "--fps cannot be 101: this clip takes 1 to 100"
    );
    assert!(error("--clip frames --fps 0").starts_with("--fps cannot be 0"));
    assert!(error("--fps 10").contains("needs --clip"));
    assert!(error("--wav nowhere/a.wav").contains("there is no folder nowhere"));
    assert!(error("--record a --replay ./a").contains("named for two purposes"));
    assert!(error("--wav a --record src/../a").contains("named for two purposes"));
    assert!(error("--replay a --seed 1").contains("--seed cannot go with --replay"));
}
