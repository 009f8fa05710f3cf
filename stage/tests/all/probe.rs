//! A game that writes down what happens to it, and does what keys tell it to.

use std::cell::RefCell;
use std::time::Duration;

use stage::Runtime;
use stage::prelude::*;
use stage::soft::SoftRenderer;

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn log(line: impl Into<String>) {
    LOG.with_borrow_mut(|log| log.push(line.into()));
}

/// What was logged since the last call.
pub(crate) fn logged() -> String {
    LOG.take().join(", ")
}

pub(crate) struct Probe {
    pub(crate) square: NodeId,
    pub(crate) real_time: Duration,
}

impl Game for Probe {
    fn ready(ctx: &mut Context) -> Result<Self> {
        log("ready");
        let square = ctx
            .stage
            .root_add(Place::solid(vec2(10.0, 10.0), Color::RED));
        Ok(Self {
            square,
            real_time: Duration::ZERO,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        log(format!("update {}", ctx.tick()));
        self.real_time += ctx.real_dt();
        if ctx.input.held(Key::Right) {
            ctx.stage.node_mut(self.square)?.move_by(vec2(10.0, 0.0));
        }
        if ctx.stage.clicked(self.square) {
            log("click");
        }
        let first_press = ctx.input.presses().next();
        match first_press {
            Some(key) if key == Key::P.into() => ctx.set_paused(true),
            Some(key) if key == Key::Z.into() => ctx.set_time_scale(0.0)?,
            Some(key) if key == Key::Q.into() => ctx.quit(),
            Some(key) if key == Key::E.into() => return Err(Error::new("it broke")),
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut Context) -> Result {
        log("draw");
        Ok(())
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        self.real_time += ctx.real_dt();
        if ctx.input.pressed(Key::P) {
            ctx.set_paused(false);
            ctx.set_time_scale(1.0)?;
        }
        if ctx.input.pressed(Key::N) {
            ctx.single_step();
        }
        Ok(())
    }

    fn shutdown(&mut self, _: &mut Context) -> Result {
        log("shutdown");
        Ok(())
    }
}

pub(crate) fn app() -> App {
    App::new("Probe").size(100, 50)
}

pub(crate) fn started(app: App) -> Runtime<Probe> {
    let runtime = app.start().unwrap();
    logged();
    runtime
}

/// Runs a frame at a time in milliseconds, and returns what the game logged.
pub(crate) fn frame(runtime: &mut Runtime<Probe>, millis: u64) -> String {
    runtime
        .frame(Duration::from_millis(millis), &mut SoftRenderer::new())
        .unwrap();
    logged()
}

/// A path of one test's own, with nothing at it.
pub(crate) fn scratch(name: &str) -> std::path::PathBuf {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::remove_file(&path)
        .or_else(|_| std::fs::remove_dir_all(&path))
        .ok();
    path
}
