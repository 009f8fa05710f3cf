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

const CONTENDERS: [&str; 2] = ["wgpu", "gl"];
const ROUNDS: usize = 7;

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
    let [ours, theirs] = CONTENDERS.map(|contender| turn(contender, moving(100_000, 1), true));
    check_pictures(&ours?.1, &theirs?.1)?;

    println!("{}", table::HEAD);
    for (work, job) in [
        ("100,000 moving", moving(100_000, 30)),
        ("1,000,000 moving", moving(1_000_000, 8)),
    ] {
        let mut samples = CONTENDERS.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for (contender, samples) in CONTENDERS.iter().zip(&mut samples) {
                samples.push(turn(contender, job, false)?.0);
            }
        }
        let [wgpu, gl] = samples.map(median);
        println!(
            "| `wgpu` {}",
            Row::ms(work, wgpu, "our OpenGL renderer", gl, Target::Within(1.0))
        );
    }
    Ok(())
}

/// The milliseconds of a frame, and the last picture.
fn turn(contender: &str, job: Job, draws: bool) -> Result<(f64, Vec<u8>)> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(contender).args(job.to_args());
    if !draws {
        // Mesa then accepts every call and draws nothing, for Vulkan as for OpenGL.
        command.envs([("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]);
    }
    let report = output(&mut command)?;
    let (ms, picture) = report
        .split_first_chunk()
        .ok_or("a turn reported nothing")?;
    Ok((f64::from_le_bytes(*ms), picture.into()))
}
