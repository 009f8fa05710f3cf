//! The CPU time of moving sprites through wgpu, beside OpenGL. See `docs/performance.md`.
//!
//! miniquad starts once in a process, so each turn is a child process.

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
use job::{Job, Scene};
use table::{Row, Target};

/// A renderer, and what its driver is told.
type Contender = (&'static str, &'static [(&'static str, &'static str)]);

/// Mesa's software drivers then do all but fill pixels.
const NO_PIXELS: &[(&str, &str)] = &[("LP_NO_RAST", "1")];
const CONTENDERS: [Contender; 3] = [
    ("wgpu", NO_PIXELS),
    ("gl", NO_PIXELS),
    // This driver does not even copy the vertices. Mesa's Vulkan crashes with it.
    ("gl", &[("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]),
];
const ROUNDS: usize = 5;

fn main() -> ExitCode {
    let args = Vec::from_iter(env::args().skip(1));
    let outcome = match args.split_first() {
        Some((contender, job)) => Job::from_args(job).and_then(|job| turn::take(contender, job)),
        None => run(),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run() -> Result {
    let moving = |sprites, frames| Job {
        sprites,
        scene: Scene::Moving,
        frames,
    };
    let [ours, theirs] = ["wgpu", "gl"].map(|name| turn((name, &[]), moving(100_000, 1)));
    check_pictures(&ours?.1, &theirs?.1)?;

    println!("{}", table::HEAD);
    for (work, job) in [
        ("100,000 moving", moving(100_000, 20)),
        ("1,000,000 moving", moving(1_000_000, 5)),
    ] {
        let mut samples = CONTENDERS.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for (&contender, samples) in CONTENDERS.iter().zip(&mut samples) {
                samples.push(turn(contender, job)?.0);
            }
        }
        let [wgpu, gl, bare_gl] = samples.map(median);
        for (peer, theirs) in [
            ("our GL, on llvmpipe", gl),
            ("our GL, on a driver that does nothing", bare_gl),
        ] {
            println!(
                "| `wgpu` {}",
                Row::ms(work, wgpu, peer, theirs, Target::Within(1.0))
            );
        }
    }
    Ok(())
}

/// The milliseconds of a frame, and the last picture.
fn turn((name, variables): Contender, job: Job) -> Result<(f64, Vec<u8>)> {
    let mut command = Command::new(env::current_exe()?);
    let report = output(
        command
            .arg(name)
            .args(job.to_args())
            .envs(variables.iter().copied()),
    )?;
    let (ms, picture) = report
        .split_first_chunk()
        .ok_or("a turn reported nothing")?;
    Ok((f64::from_le_bytes(*ms), picture.into()))
}
