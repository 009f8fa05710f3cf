//! How much of a core a window takes while it waits, with the driver's drawing taken out.

use std::process::{Child, Command};
use std::{env, fs, thread, time::Duration};

use stage::prelude::*;
use stage::time::LoopOptions;

use crate::gl::without_drawing;
use crate::harness::{Result, check};
use crate::table::{Row, Target};

pub const CHILD_FLAG: &str = "--sleep-turn";
const WINDOWS: [&str; 3] = ["at 60 Hz", "capped at 144 Hz", "idle, drawing on demand"];
const SETTLE: Duration = Duration::from_secs(2);
const WATCH: Duration = Duration::from_secs(3);

pub fn run() -> Result<Vec<Row>> {
    let row = |window| {
        let mut command = Command::new(env::current_exe()?);
        let mut child = without_drawing(command.args([CHILD_FLAG, window])).spawn()?;
        let busy = watch(&mut child);
        child.kill()?;
        child.wait()?;
        let (work, real) = (
            format!("1,000 sprites, {window}"),
            WATCH.as_secs_f64() * 1e3,
        );
        Ok(Row::ms(work, busy?, "real time", real, Target::Within(0.1)))
    };
    WINDOWS.into_iter().map(row).collect()
}

/// The milliseconds that the child's threads spend on a core.
fn watch(child: &mut Child) -> Result<f64> {
    let threads = format!("/proc/{}/task", child.id());
    let busy_after = |wait| -> Result<f64> {
        thread::sleep(wait);
        let mut nanoseconds = 0.0;
        for thread in fs::read_dir(&threads).map_err(|_| "this benchmark needs Linux")? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += figures.split(' ').next().unwrap_or("").parse::<f64>()?;
        }
        Ok(nanoseconds / 1e6)
    };
    let (before, after) = (busy_after(SETTLE)?, busy_after(WATCH)?);
    check(child.try_wait()?.is_none(), "the window closed")?;
    Ok(after - before)
}

/// Keeps a window open, in the child process.
pub fn child(window: &str) -> Result {
    let app = App::new("Sleep");
    let app = match WINDOWS.iter().position(|&name| name == window) {
        Some(0) => app,
        Some(1) => app.vsync(false).time(LoopOptions {
            max_frame_rate: Some(144.0),
            ..LoopOptions::default()
        }),
        _ => app.draw_on_demand(true),
    };
    let ended = app.start::<Spinners>().and_then(|runtime| runtime.run());
    ended.map_err(|error| error.to_string().into())
}

struct Spinners(Vec<NodeId>);

impl Game for Spinners {
    fn ready(ctx: &mut Context) -> stage::Result<Self> {
        let screen = Rect::from_size(ctx.size());
        let square = Place::solid(Vec2::splat(8.0), Color::RED);
        let add = |_| {
            ctx.stage
                .root_add(square.clone().at(ctx.rng.point_in(screen)))
        };
        Ok(Self((0..1_000).map(add).collect()))
    }

    fn update(&mut self, ctx: &mut Context) -> stage::Result {
        for &node in &self.0 {
            ctx.stage.node_mut(node)?.turn_by(0.05);
        }
        Ok(())
    }
}
