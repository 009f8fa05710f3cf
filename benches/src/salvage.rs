//! The example game with no window, beside real time.

use std::{fs, process::Command};

use crate::harness::{ROUNDS, Result, cargo, check, folder, median, output, target_folder, time};
use crate::table::{Row, Target};

const TICKS_PER_MINUTE: usize = 3_600;

/// Plays the recording often enough to fill a minute. The game checks each tick against it.
pub fn run() -> Result<Vec<Row>> {
    let (examples, target) = (folder().join("../examples"), target_folder()?);
    let mut build = cargo("build --release --no-default-features --bin salvage --target-dir");
    output(build.arg(&target).current_dir(&examples))?;

    let replay = examples.join("salvage.replay");
    let ticks = fs::read_to_string(&replay)?
        .lines()
        .filter(|line| line.starts_with("Tick"))
        .count();
    check(ticks > 0, format!("{} has no ticks", replay.display()))?;
    let plays = TICKS_PER_MINUTE.div_ceil(ticks);
    let mut game = Command::new(target.join("release/salvage"));
    game.args(["--headless", "--replay"]).arg(replay);

    let minute = |_| time(|| (0..plays).try_for_each(|_| output(&mut game).map(drop)));
    let ours = median((0..ROUNDS).map(minute).collect::<Result<_>>()?);
    let real = (plays * ticks) as f64 / TICKS_PER_MINUTE as f64 * 60_000.0;
    let work = format!("{} ticks, with {plays} start-ups", plays * ticks);
    Ok(vec![Row::ms(
        work,
        ours,
        "real time",
        real,
        Target::Ahead(200.0),
    )])
}
