//! Turns, medians and checks.

use std::process::{Command, Stdio};
use std::{array, env, error::Error, path::Path, time::Instant};

use cpu_time::ThreadTime;

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub const ROUNDS: usize = 15;
/// The first frame of a turn only warms the caches.
const FRAMES_PER_TURN: usize = 4;
/// How many frames [`race`] asks of each contender.
pub const FRAMES: usize = ROUNDS * FRAMES_PER_TURN;

/// The median milliseconds of `frame(contender, number)`, for `N` contenders that take turns.
pub fn race<const N: usize>(mut frame: impl FnMut(usize, usize) -> Result) -> Result<[f64; N]> {
    take_turns(|contender, number| time(|| frame(contender, number)))
}

/// As [`race`], by this thread's CPU time. It is for contenders that use no other thread.
pub fn race_on_cpu<const N: usize>(
    mut frame: impl FnMut(usize, usize) -> Result,
) -> Result<[f64; N]> {
    take_turns(|contender, number| {
        let start = ThreadTime::try_now()?;
        frame(contender, number)?;
        Ok(start.try_elapsed()?.as_secs_f64() * 1e3)
    })
}

fn take_turns<const N: usize>(
    mut timed: impl FnMut(usize, usize) -> Result<f64>,
) -> Result<[f64; N]> {
    let mut samples: [Vec<f64>; N] = array::from_fn(|_| Vec::new());
    for round in 0..ROUNDS {
        for (contender, samples) in samples.iter_mut().enumerate() {
            for step in 0..FRAMES_PER_TURN {
                let ms = timed(contender, round * FRAMES_PER_TURN + step)?;
                samples.extend((step > 0).then_some(ms));
            }
        }
    }
    Ok(samples.map(median))
}

/// The milliseconds that `work` takes.
pub fn time(work: impl FnOnce() -> Result) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(ms_since(start))
}

pub fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn check(holds: bool, otherwise: impl Into<String>) -> Result {
    if holds {
        Ok(())
    } else {
        Err(otherwise.into().into())
    }
}

/// Checks that two RGBA pictures show something, and the same but for rounding and edges.
pub fn check_pictures(ours: &[u8], theirs: &[u8]) -> Result {
    check(ours.len() == theirs.len(), "the pictures differ in size")?;
    let colors = || {
        ours.iter()
            .zip(theirs)
            .enumerate()
            .filter(|(at, _)| at % 4 != 3)
    };
    let light: u64 = colors().map(|(_, (&a, _))| u64::from(a)).sum();
    let apart: u64 = colors().map(|(_, (&a, &b))| u64::from(a.abs_diff(b))).sum();
    let share = apart as f64 / light as f64;
    check(
        share < 0.02,
        format!("the pictures differ by {:.1}%", share * 100.0),
    )
}

pub fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Cargo in this workspace's folder, with `args` split at spaces.
pub fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder()).args(args.split(' '));
    command
}

/// The folder that this program was built in.
pub fn target_folder() -> Result<std::path::PathBuf> {
    let program = env::current_exe()?;
    Ok(program
        .ancestors()
        .nth(2)
        .ok_or("found no target folder")?
        .into())
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("cannot start {command:?}: {error}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    check(
        output.status.success(),
        format!("{command:?} failed ({}): {}", output.status, said.trim()),
    )?;
    Ok(output.stdout)
}
