//! Times stage beside its peers, and prints a Markdown table. See `docs/performance.md`.

mod allocator;
mod build;
mod crowd;
mod draw_calls;
mod gl;
mod harness;
#[cfg(feature = "bevy")]
mod heap;
mod lights;
mod loads;
mod materials;
mod pick;
mod salvage;
mod scale;
mod shape;
mod sleep;
mod soft;
mod sprite;
mod table;
mod tiles;
#[cfg(feature = "bevy")]
mod tree;
mod ui;
mod y_sort;

use std::{env, process::ExitCode};

use harness::Result;
use table::Row;

type Benchmark = (&'static str, fn() -> Result<Vec<Row>>);

const USUAL: &[Benchmark] = &[
    #[cfg(feature = "bevy")]
    ("tree", tree::propagate),
    #[cfg(feature = "bevy")]
    ("edit", tree::edit),
    #[cfg(feature = "bevy")]
    ("heap", heap::run),
    ("sprites", gl::submit),
    ("frames", gl::whole_frames),
    ("game", gl::game),
    ("draw-calls", draw_calls::run),
    ("sleep", sleep::run),
    ("y-sort", y_sort::run),
    ("pick", pick::run),
    ("tiles", tiles::run),
    ("crowd", crowd::run),
    ("soft", soft::run),
    ("materials", materials::run),
    ("lights", lights::run),
    ("ui", ui::run),
    ("salvage", salvage::run),
    ("scale", scale::run),
    ("loads", loads::run),
];
const ONLY_WHEN_NAMED: &[Benchmark] = &[("gpu", gl::on_gpu), ("build", build::run)];

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let outcome = match args.split_first() {
        Some((first, job)) if first == gl::CHILD_FLAG => gl::child(job),
        Some((first, [window])) if first == sleep::CHILD_FLAG => sleep::child(window),
        Some((first, [nodes])) if first == scale::CHILD_FLAG => scale::child(nodes),
        _ => select(&args).and_then(|benchmarks| run(&benchmarks)),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn select(names: &[String]) -> Result<Vec<Benchmark>> {
    if names.is_empty() {
        return Ok(USUAL.to_vec());
    }
    let all = || USUAL.iter().chain(ONLY_WHEN_NAMED).copied();
    let find = |name: &String| {
        all().find(|(known, _)| known == name).ok_or_else(|| {
            let known = all().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
            format!("no benchmark is named {name:?}; the benchmarks are {known}").into()
        })
    };
    names.iter().map(find).collect()
}

/// A missed target is only shown, as timings vary. Results that differ are an error.
fn run(benchmarks: &[Benchmark]) -> Result {
    println!("{}", table::HEAD);
    let mut failed = Vec::new();
    for &(name, benchmark) in benchmarks {
        match benchmark() {
            Ok(rows) => rows.iter().for_each(|row| println!("| `{name}` {row}")),
            Err(error) => {
                eprintln!("{name}: {error}");
                failed.push(name);
            }
        }
    }
    harness::check(failed.is_empty(), format!("{} failed", failed.join(", ")))
}
