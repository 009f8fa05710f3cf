//! A `Stage` drawn by `GlRenderer`.

use std::{error::Error, time::Duration};

use stage_core::glam::Vec2;
use stage_core::{Filter, Frame, NodeId, Place, RenderStats, Renderer, Resources, Screen, Stage};
use stage_render_miniquad::{FrameOutcome, Handler, Window, WindowOptions};

use super::job::{ALPHA, Job, SIDE, Scene, Stopwatch};
use crate::harness::{Result, check};
use crate::sprite::{self, SCREEN};

struct Sprites {
    job: Job,
    stage: Stage,
    resources: Resources,
    steps: Vec<(NodeId, Vec2)>,
    positions: Vec<Vec2>,
    stopwatch: Stopwatch,
}

pub fn run(job: Job) -> Result {
    let (resources, texture) = sprite::texture(SIDE, Filter::Linear)?;
    let mut stage = Stage::new();
    stage.set_screen_size(SCREEN.as_vec2());
    stage.camera_mut().teleport(job.camera(0.0));
    let add = |(pos, step)| (stage.root_add(Place::sprite(texture).at(pos)), step);
    let steps = job.sprites().map(add).collect();
    open(Sprites {
        job,
        stage,
        resources,
        steps,
        positions: job.sprites().map(|(pos, _)| pos).collect(),
        stopwatch: Stopwatch::new(job),
    })
}

pub fn open(handler: impl Handler<Error = Box<dyn Error>> + 'static) -> Result {
    let options = WindowOptions {
        size: SCREEN,
        vsync: false,
        high_dpi: false,
        ..WindowOptions::default()
    };
    stage_render_miniquad::run(options, |_| Ok(handler)).map_err(|error| error.to_string().into())
}

pub fn draw(
    stage: &mut Stage,
    resources: &Resources,
    renderer: &mut dyn Renderer,
    offscreen: bool,
) -> Result<RenderStats> {
    renderer.begin_frame(&Frame {
        offscreen,
        ..Frame::new(Screen::exact(SCREEN))
    })?;
    stage.render(renderer, resources, ALPHA)?;
    Ok(renderer.end_frame()?)
}

/// Ends the turn, with a picture of its last frame.
pub fn report(
    stopwatch: &Stopwatch,
    stage: &mut Stage,
    resources: &Resources,
    window: &mut Window,
) -> Result {
    draw(stage, resources, window.renderer(), true)?;
    stopwatch.report(window.renderer().read_pixels()?.bytes())?;
    window.quit();
    Ok(())
}

impl Handler for Sprites {
    type Error = Box<dyn Error>;

    fn frame(&mut self, window: &mut Window, _: Duration) -> Result<FrameOutcome> {
        let tick = self.stopwatch.start();
        self.stage.begin_tick();
        if self.job.scene == Scene::Moving {
            let sprites = self.steps.iter().zip(&mut self.positions);
            self.stage.set_positions(sprites.map(|(&(id, step), pos)| {
                *pos += step;
                (id, *pos)
            }))?;
        } else if self.job.scene == Scene::MovingByHandle {
            for &(id, step) in &self.steps {
                self.stage.node_mut(id)?.move_by(step);
            }
        } else {
            self.stage.camera_mut().set_center(self.job.camera(tick));
        }
        let stats = draw(&mut self.stage, &self.resources, window.renderer(), false)?;
        self.stopwatch.submitted();

        if self.job.scene == Scene::Still && self.stopwatch.is_warm() {
            check(
                stats.geometry_bytes == 0,
                "still sprites were uploaded again",
            )?;
        }
        if self.stopwatch.is_done() {
            report(&self.stopwatch, &mut self.stage, &self.resources, window)?;
        }
        Ok(FrameOutcome::Drawn)
    }
}
