//! The CPU time of moving sprites through wgpu, beside OpenGL. See `docs/performance.md`.
//!
//! miniquad starts once in a process, so each turn is a child process.

#[path = "../../src/gl/driver.rs"]
mod driver;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/harness.rs"]
mod harness;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/gl/job.rs"]
mod job;
#[path = "../../src/sprite.rs"]
mod sprite;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../src/table.rs"]
mod table;
mod turn;

use std::env;
use std::process::{Command, ExitCode};

use harness::{Result, check_pictures, median, output};
use job::{Job, Report, Scene};
use table::{Row, Target};

/// A renderer, and what its driver is told.
type Contender = (&'static str, &'static [(&'static str, &'static str)]);

/// Mesa's software drivers then do all but fill pixels.
const NO_PIXELS: &[(&str, &str)] = &[("LP_NO_RAST", "1")];
const IN_SOFTWARE: [Contender; 3] = [
    ("wgpu", NO_PIXELS),
    ("gl", NO_PIXELS),
    // This driver does not even copy the vertices. Mesa's Vulkan crashes with it.
    ("gl", &[("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]),
];
const AS_INSTALLED: [Contender; 2] = [("wgpu", &[]), ("gl", &[])];
const ROUNDS: usize = 5;

fn main() -> ExitCode {
    let args = Vec::from_iter(env::args().skip(1));
    let outcome = match args.split_first() {
        Some((name, [])) if name == "gpu-wgpu" => on_gpu(),
        Some((contender, job)) => Job::from_args(job).and_then(|job| turn::take(contender, job)),
        None => in_software(),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

/// The milliseconds of the game's thread, on Mesa's software drivers.
fn in_software() -> Result {
    compare_pictures()?;
    println!("{}", table::HEAD);
    for (work, sprites, frames) in [("100,000", 100_000, 20), ("1,000,000", 1_000_000, 5)] {
        let [wgpu, gl, bare_gl] = race(IN_SOFTWARE, Job::new(sprites, Scene::Moving, frames))?;
        for (peer, theirs) in [
            ("our GL, on llvmpipe", gl),
            ("our GL, on a driver that does nothing", bare_gl),
        ] {
            let row = Row::ms(
                format!("{work} moving"),
                wgpu,
                peer,
                theirs,
                Target::Within(1.0),
            );
            println!("| `wgpu` {row}");
        }
    }
    Ok(())
}

/// On the machine's own drivers: the CPU's side of a frame, and then all of it until it is drawn.
fn on_gpu() -> Result {
    compare_pictures()?;
    println!("{}", table::HEAD);
    for (work, sprites) in [("100,000", 100_000), ("1,000,000", 1_000_000)] {
        for (waits, until) in [(false, "submitted"), (true, "drawn")] {
            let [wgpu, gl] = race(
                AS_INSTALLED,
                Job {
                    waits,
                    ..Job::new(sprites, Scene::Moving, 30)
                },
            )?;
            let work = format!("{work} moving, until {until}");
            let row = Row::ms(work, wgpu, "our GL", gl, Target::Within(1.0));
            println!("| `gpu-wgpu` {row}");
        }
    }
    Ok(())
}

/// It also tells which devices draw.
fn compare_pictures() -> Result {
    let [ours, theirs] =
        AS_INSTALLED.map(|contender| turn(contender, Job::new(100_000, Scene::Moving, 1)));
    let (ours, theirs) = (ours?, theirs?);
    eprintln!(
        "wgpu draws on {}, and OpenGL on {}",
        ours.device, theirs.device
    );
    check_pictures(&ours.picture, &theirs.picture)
}

/// Each contender's median. A job that waits is timed by the clock, and any other by the CPU time
/// of the game's thread.
fn race<const N: usize>(contenders: [Contender; N], job: Job) -> Result<[f64; N]> {
    let mut samples = contenders.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (&contender, samples) in contenders.iter().zip(&mut samples) {
            let report = turn(contender, job)?;
            samples.push(if job.waits {
                report.frame_ms
            } else {
                report.submit_ms
            });
        }
    }
    Ok(samples.map(median))
}

fn turn((name, variables): Contender, job: Job) -> Result<Report> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(name).args(job.to_args());
    Report::read(&output(command.envs(variables.iter().copied()))?)
}
