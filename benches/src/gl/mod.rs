//! Sprites and a whole game frame through OpenGL, beside macroquad.
//!
//! miniquad starts once in a process, so each turn is a child process.

mod driver;
mod game;
mod job;
mod ours;
mod peer;

use std::{env, process::Command};

use crate::harness::{Result, check_pictures, median, output};
use crate::sprite::SCREEN;
use crate::table::{Row, Target};
use job::{Job, Report, Scene};

pub const CHILD_FLAG: &str = "--gl-turn";
const CONTENDERS: [&str; 3] = ["stage", "macroquad", "macroquad-large-batches"];

/// Our side of the driver alone.
pub fn submit() -> Result<Vec<Row>> {
    let rows = [
        ("100,000 moving", Scene::Moving, 4.0),
        ("100,000 moving, by handle", Scene::MovingByHandle, 2.5),
        ("100,000 still, the camera moving", Scene::Still, 50.0),
    ];
    let row = |(work, scene, target)| {
        let job = Job::new(100_000, scene, 30);
        compare_pictures(job)?;
        let [ours, theirs] = race(job, false, 7, |report| report.submit_ms)?;
        Ok(Row::ms(
            work,
            ours,
            "macroquad",
            theirs,
            Target::Ahead(target),
        ))
    };
    rows.into_iter().map(row).collect()
}

pub fn whole_frames() -> Result<Vec<Row>> {
    let rows = [
        ("10,000 moving, drawn", 10_000, 8),
        ("100,000 moving, drawn", 100_000, 3),
    ];
    let row = |(work, sprites, frames)| {
        let job = Job::new(sprites, Scene::Moving, frames);
        compare_pictures(job)?;
        let [ours, theirs] = race(job, true, 7, |report| report.frame_ms)?;
        Ok(Row::ms(
            work,
            ours,
            "macroquad",
            theirs,
            Target::Within(1.1),
        ))
    };
    rows.into_iter().map(row).collect()
}

/// Each size through the driver, and then with the driver's drawing taken out.
pub fn game() -> Result<Vec<Row>> {
    let sizes = [
        ("10,000 enemies and 500 labels", 10_000, 8),
        ("100,000 enemies and 5,000 labels", 100_000, 3),
    ];
    let mut rows = Vec::new();
    for (work, sprites, frames) in sizes {
        let job = Job::new(sprites, Scene::Game, frames);
        compare_pictures(job)?;
        let [ours, theirs] = race(job, true, 7, |report| report.frame_ms)?;
        let drawn = format!("{work}, drawn");
        rows.push(Row::ms(
            drawn,
            ours,
            "macroquad",
            theirs,
            Target::Within(1.1),
        ));
        let [ours, theirs] = race(Job { frames: 30, ..job }, false, 7, |report| {
            report.submit_ms
        })?;
        rows.push(Row::ms(work, ours, "macroquad", theirs, Target::None));
    }
    Ok(rows)
}

/// On the display's own driver: the CPU's side of a frame, and then all of it until it is drawn.
pub fn on_gpu() -> Result<Vec<Row>> {
    let scenes = [
        ("100,000 moving", 100_000, Scene::Moving),
        ("100,000 moving, by handle", 100_000, Scene::MovingByHandle),
        ("100,000 still, the camera moving", 100_000, Scene::Still),
        ("10,000 enemies and 500 labels", 10_000, Scene::Game),
    ];
    let device = turn(CONTENDERS[0], Job::new(1, Scene::Moving, 1), true)?.device;
    eprintln!("OpenGL draws on {device}");
    let mut rows = Vec::new();
    for (work, sprites, scene) in scenes {
        let job = Job::new(sprites, scene, 30);
        compare_pictures(job)?;
        for (waits, until) in [(false, "submitted"), (true, "drawn")] {
            let [ours, theirs] = race(Job { waits, ..job }, true, 5, |report| report.submit_ms)?;
            let work = format!("{work}, until {until}");
            rows.push(Row::ms(work, ours, "macroquad", theirs, Target::None));
        }
    }
    Ok(rows)
}

/// Takes one turn, in the child process.
pub fn child(args: &[String]) -> Result {
    let (contender, job) = args.split_first().ok_or("a turn needs a contender")?;
    let job = Job::from_args(job)?;
    match CONTENDERS.iter().position(|name| name == contender) {
        Some(0) if job.scene == Scene::Game => game::ours::run(job),
        Some(0) => ours::run(job),
        Some(setting) if job.scene == Scene::Game => game::peer::run(job, setting == 2),
        Some(setting) => peer::run(job, setting == 2),
        None => Err(format!("no contender is named {contender:?}").into()),
    }
}

/// Our median, and that of macroquad's better setting.
fn race(job: Job, draws: bool, rounds: usize, figure: fn(Report) -> f64) -> Result<[f64; 2]> {
    let mut samples = CONTENDERS.map(|_| Vec::new());
    for _ in 0..rounds {
        for (contender, samples) in CONTENDERS.iter().zip(&mut samples) {
            samples.push(figure(turn(contender, job, draws)?));
        }
    }
    let [ours, usual, large] = samples.map(median);
    Ok([ours, usual.min(large)])
}

fn compare_pictures(job: Job) -> Result {
    let picture = |contender| -> Result<_> {
        let picture = turn(contender, Job { frames: 1, ..job }, true)?.picture;
        Ok(if job.scene == Scene::Game && game::is_mostly_text(job) {
            shrunk(&picture)
        } else {
            picture
        })
    };
    let [ours, theirs @ ..] = CONTENDERS.map(picture);
    let ours = ours?;
    theirs
        .into_iter()
        .try_for_each(|theirs| check_pictures(&ours, &theirs?))
}

/// The mean of each 4 by 4 pixels. Only one contender hints its glyphs, which moves ink by a part
/// of a pixel.
fn shrunk(picture: &[u8]) -> Vec<u8> {
    let row = SCREEN.x as usize * 4;
    let mut means = Vec::new();
    for band in picture.chunks_exact(4 * row) {
        for first in (0..row).filter(|at| at % 16 < 4) {
            let block = (0..16).map(|pixel| band[first + pixel / 4 * row + pixel % 4 * 4]);
            means.push((block.map(u32::from).sum::<u32>() / 16) as u8);
        }
    }
    means
}

fn turn(contender: &str, job: Job, draws: bool) -> Result<Report> {
    let mut command = Command::new(env::current_exe()?);
    command.args([CHILD_FLAG, contender]).args(job.to_args());
    if !draws {
        without_drawing(&mut command);
    }
    Report::read(&output(&mut command)?)
}

/// Tells Mesa to accept every call and draw nothing.
pub fn without_drawing(command: &mut Command) -> &mut Command {
    // Mesa crashes if its driver that does nothing runs on a thread.
    command.env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0")
}
