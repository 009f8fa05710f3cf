//! Random play, on games with planted faults.

mod faults;
mod files;
mod input;
#[cfg(feature = "ui")]
mod widgets;

use std::path::{Path, PathBuf};

use stage::input::{Axis, PadAxis, PadButton};
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage_test::{Fault, Harness, RandomPlay};

const LONG: u64 = 200_000;

type Hook = fn(&mut i32, &mut Context) -> Result;

const NOTHING: Hook = |_, _| Ok(());

/// A game of one number, whose hooks a test plants its fault in.
#[derive(Clone, Copy)]
struct Toy {
    count: i32,
    ready: Hook,
    update: Hook,
    paused: Hook,
    draw: Hook,
    shutdown: Hook,
}

const TOY: Toy = Toy {
    count: 0,
    ready: NOTHING,
    update: NOTHING,
    paused: NOTHING,
    draw: NOTHING,
    shutdown: NOTHING,
};

impl Game for Toy {
    fn ready(_: &mut Context) -> Result<Self> {
        Ok(TOY)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        (self.update)(&mut self.count, ctx)
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        (self.paused)(&mut self.count, ctx)
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        (self.draw)(&mut self.count, ctx)
    }

    fn shutdown(&mut self, ctx: &mut Context) -> Result {
        (self.shutdown)(&mut self.count, ctx)
    }
}

fn app() -> App {
    App::new("A Toy!").size(320, 240)
}

impl Toy {
    fn updating(update: Hook) -> Self {
        Self { update, ..TOY }
    }

    fn start(mut self, app: App) -> Result<Harness<Self>> {
        Harness::start_with(app, |ctx| {
            (ctx.input.actions_mut())
                .bind("jump", Key::J)
                .bind("fire", Key::F)
                .bind("duck", Key::K.physical())
                .bind("map", PadButton::North)
                .set_axis("walk", Axis::new().pair(Key::Left, Key::Right))
                .set_axis("aim", Axis::new().analog(PadAxis::RightX));
            (self.ready)(&mut self.count, ctx).map(|()| self)
        })
    }

    /// With its recordings in an empty folder of this name, and time enough to find any planted fault.
    fn play(self, name: &str) -> RandomPlay<'static, Self> {
        let play = RandomPlay::new(app, move |app| self.start(app));
        play.folder(folder(name)).ticks(LONG)
    }

    /// Does what `--headless --replay` does, and returns the last count.
    fn replay(self, fault: &Fault) -> Result<i32> {
        let mut test = self.start(app().replay(recording(fault)))?;
        let count = test.step(u64::MAX)?.game().count;
        test.runtime_mut().draw_at_rest(&mut SoftRenderer::new())?;
        test.finish().map(|()| count)
    }
}

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random-play");
    std::fs::remove_dir_all(folder.join(name)).ok();
    folder.join(name)
}

fn fault_of<G: stage::Controller>(play: RandomPlay<'_, G>) -> Fault {
    let error = play.run().expect_err("the fault was not found");
    let fault = error.downcast_ref::<Fault>();
    fault.unwrap_or_else(|| panic!("{error}")).clone()
}

fn recording(fault: &Fault) -> &Path {
    let path = fault.recording.as_deref();
    path.unwrap_or_else(|| panic!("{fault}"))
}

fn fail_if(condition: bool, message: &str) -> Result {
    match condition {
        true => Err(Error::new(message)),
        false => Ok(()),
    }
}

/// Counts the presses of an action.
fn count_presses(count: &mut i32, ctx: &Context, action: &str) -> i32 {
    *count += i32::from(ctx.input.pressed(action));
    *count
}
