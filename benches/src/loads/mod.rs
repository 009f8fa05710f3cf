//! Heavy games, each beside itself at a tenth of the size, and some beside one another.

mod bullets;
mod crowds;
mod edits;
mod paint;
mod player;
mod queries;
mod sprites;
mod text;
mod tiles;

use stage::Context;

use crate::harness::{Result, time};
use crate::table::{Row, Target};
use player::{Player, Script};

/// A game that can be built at any size.
#[derive(Clone, Copy)]
struct Load {
    name: &'static str,
    /// What a large but ordinary game has.
    size: usize,
    build: fn(&mut Context, usize) -> stage::Result<Script>,
    recorded: bool,
    /// At their usual sizes, it may cost this many times another.
    limit: Option<(f64, &'static Load)>,
}

impl Load {
    const fn new(
        name: &'static str,
        size: usize,
        build: fn(&mut Context, usize) -> stage::Result<Script>,
    ) -> Self {
        Self {
            name,
            size,
            build,
            recorded: false,
            limit: None,
        }
    }

    const fn recorded(mut self) -> Self {
        self.recorded = true;
        self
    }

    const fn at_most(mut self, times: f64, other: &'static Self) -> Self {
        self.limit = Some((times, other));
        self
    }
}

const SUBJECTS: &[&[Load]] = &[
    bullets::LOADS,
    crowds::LOADS,
    paint::LOADS,
    text::LOADS,
    tiles::LOADS,
    edits::LOADS,
    queries::LOADS,
];

/// Ten times the work outgrows the caches, and a very short frame is mostly noise.
const GROWTH: Target = Target::WithinOrUnder(20.0, 2.0);

const WARM_UP_FRAMES: usize = 3;
const FRAMES: std::ops::Range<usize> = 3..120;
/// Once its frames have taken this long, a game plays only the fewest.
const PATIENCE_MS: f64 = 800.0;

pub fn run() -> Result<Vec<Row>> {
    let (mut growths, mut limits) = (Vec::new(), Vec::new());
    for load in SUBJECTS.iter().copied().flatten() {
        let work = |size| format!("{}: {}", load.name, with_commas(size));
        let usual = frame_ms(load, load.size)?;
        if let Some((times, other)) = load.limit {
            let (theirs, target) = (frame_ms(other, other.size)?, Target::Within(times));
            limits.push(Row::ms(work(load.size), usual, other.name, theirs, target));
        }
        let (work, large) = (work(load.size * 10), frame_ms(load, load.size * 10)?);
        growths.push(Row::ms(work, large, "a tenth of that", usual, GROWTH));
    }
    growths.append(&mut limits);
    Ok(growths)
}

/// The mean, as a median would leave out work that comes only every few frames.
fn frame_ms(load: &Load, size: usize) -> Result<f64> {
    let mut player = Player::start(load, size)?;
    (0..WARM_UP_FRAMES).try_for_each(|_| player.frame())?;
    let (mut frames, mut spent) = (0, 0.0);
    while frames < FRAMES.start || (frames < FRAMES.end && spent < PATIENCE_MS) {
        spent += time(|| player.frame())?;
        frames += 1;
    }
    player.finish()?;
    Ok(spent / frames as f64)
}

fn with_commas(number: usize) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1_000), number % 1_000),
    }
}
