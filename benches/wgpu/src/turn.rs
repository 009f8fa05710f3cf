//! One contender's turn. Both run the same code on a `dyn Renderer`.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use cpu_time::ThreadTime;
use stage_core::{Filter, Frame, Place, Renderer, Screen, Stage};
use stage_render_miniquad::{FrameOutcome, Handler, Window, WindowOptions};
use stage_render_wgpu::WgpuRenderer;

use crate::harness::{Result, median};
use crate::job::{ALPHA, Job, SIDE};
use crate::sprite::{self, SCREEN};

/// The wgpu renderer makes its buffers over the first few frames.
const WARM_UP: usize = 6;

pub fn take(contender: &str, job: Job) -> Result {
    match contender {
        "wgpu" => play(job, &mut WgpuRenderer::headless()?),
        "gl" => stage_render_miniquad::run(WindowOptions::default(), move |_| Ok(InWindow(job)))
            .map_err(|error| error.to_string().into()),
        _ => Err(format!("no contender is named {contender:?}").into()),
    }
}

struct InWindow(Job);

impl Handler for InWindow {
    type Error = Box<dyn Error>;

    fn frame(&mut self, window: &mut Window, _: Duration) -> Result<FrameOutcome> {
        play(self.0, window.renderer())?;
        window.quit();
        Ok(FrameOutcome::Drawn)
    }
}

/// Writes the median time of this thread from moving the sprites to `end_frame`, and the last picture.
fn play(job: Job, renderer: &mut dyn Renderer) -> Result {
    let (resources, texture) = sprite::texture(SIDE, Filter::Linear)?;
    let mut stage = Stage::new();
    stage.set_screen_size(SCREEN.as_vec2());
    let add = |(pos, step)| (stage.root_add(Place::sprite(texture).at(pos)), pos, step);
    let mut sprites = Vec::from_iter(job.sprites().map(add));
    let frame = Frame {
        offscreen: true,
        ..Frame::new(Screen::exact(SCREEN))
    };
    let mut samples = Vec::new();
    for _ in 0..WARM_UP + job.frames {
        let start = ThreadTime::try_now()?;
        stage.begin_tick();
        stage.set_positions(sprites.iter_mut().map(|(id, pos, step)| {
            *pos += *step;
            (*id, *pos)
        }))?;
        renderer.begin_frame(&frame)?;
        stage.render(renderer, &resources, ALPHA)?;
        renderer.end_frame()?;
        samples.push(start.try_elapsed()?.as_secs_f64() * 1e3);
    }
    let mut out = io::stdout().lock();
    out.write_all(&median(samples.split_off(WARM_UP)).to_le_bytes())?;
    out.write_all(renderer.read_pixels()?.bytes())?;
    Ok(out.flush()?)
}
