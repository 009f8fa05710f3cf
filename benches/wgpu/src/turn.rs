//! One contender's turn. Both run the same code on a `dyn Renderer`.

use std::error::Error;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use stage_core::{Filter, Frame, Place, Renderer, Screen, Stage};
use stage_render_miniquad::{FrameOutcome, Handler, Window, WindowOptions};
use stage_render_wgpu::{WgpuRenderer, wgpu};

use crate::driver;
use crate::harness::{Result, median, ms_since};
use crate::job::{ALPHA, Job, Report, SIDE};
use crate::sprite::{self, SCREEN};

/// The wgpu renderer makes its buffers over the first few frames.
const WARM_UP: usize = 6;

pub fn take(contender: &str, job: Job) -> Result {
    match contender {
        "wgpu" => {
            let mut renderer = WgpuRenderer::headless()?;
            let (name, device) = (renderer.device_name().into(), renderer.device().clone());
            play(job, &mut renderer, name, &|| {
                device.poll(wgpu::PollType::wait_indefinitely())?;
                Ok(())
            })
        }
        "gl" => stage_render_miniquad::run(WindowOptions::default(), move |_| Ok(InWindow(job)))
            .map_err(|error| error.to_string().into()),
        _ => Err(format!("no contender is named {contender:?}").into()),
    }
}

struct InWindow(Job);

impl Handler for InWindow {
    type Error = Box<dyn Error>;

    fn frame(&mut self, window: &mut Window, _: Duration) -> Result<FrameOutcome> {
        play(self.0, window.renderer(), driver::name(), &|| {
            driver::finish();
            Ok(())
        })?;
        window.quit();
        Ok(FrameOutcome::Drawn)
    }
}

/// Reports this thread's CPU time from moving the sprites to `end_frame`, and the clock's time of
/// the whole frame. `finish` waits for the device.
fn play(
    job: Job,
    renderer: &mut dyn Renderer,
    device: String,
    finish: &dyn Fn() -> Result,
) -> Result {
    let (resources, texture) = sprite::texture(SIDE, Filter::Linear)?;
    let mut stage = Stage::new();
    stage.set_screen_size(SCREEN.as_vec2());
    let add = |(pos, step)| (stage.root_add(Place::sprite(texture).at(pos)), pos, step);
    let mut sprites = Vec::from_iter(job.sprites().map(add));
    let frame = Frame {
        offscreen: true,
        ..Frame::new(Screen::exact(SCREEN))
    };
    let (mut submits, mut frames) = (Vec::new(), Vec::new());
    for _ in 0..WARM_UP + job.frames {
        let (clock, start) = (Instant::now(), ThreadTime::try_now()?);
        stage.begin_tick();
        stage.set_positions(sprites.iter_mut().map(|(id, pos, step)| {
            *pos += *step;
            (*id, *pos)
        }))?;
        renderer.begin_frame(&frame)?;
        stage.render(renderer, &resources, ALPHA)?;
        renderer.end_frame()?;
        submits.push(start.try_elapsed()?.as_secs_f64() * 1e3);
        if job.waits {
            finish()?;
        }
        frames.push(ms_since(clock));
    }
    let report = Report {
        device,
        submit_ms: median(submits.split_off(WARM_UP)),
        frame_ms: median(frames.split_off(WARM_UP)),
        picture: renderer.read_pixels()?.bytes().into(),
    };
    report.write()
}
