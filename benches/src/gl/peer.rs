//! The same sprites through macroquad's `draw_texture`.

use macroquad::conf::Conf;
use macroquad::prelude::*;

use super::job::{ALPHA, Job, SIDE, Scene, Stopwatch};
use crate::harness::Result;
use crate::sprite::{self, SCREEN};

/// About as many as 16-bit indices allow.
const LARGE_BATCH_QUADS: usize = 16_000;

struct Sprite {
    before: Vec2,
    pos: Vec2,
    step: Vec2,
}

pub fn conf(large_batches: bool) -> Conf {
    let mut conf = Conf::default();
    conf.miniquad_conf.window_width = SCREEN.x as i32;
    conf.miniquad_conf.window_height = SCREEN.y as i32;
    conf.miniquad_conf.sample_count = 0;
    conf.miniquad_conf.platform.swap_interval = Some(0);
    if large_batches {
        conf.draw_call_vertex_capacity = LARGE_BATCH_QUADS * 4;
        conf.draw_call_index_capacity = LARGE_BATCH_QUADS * 6;
    }
    conf
}

pub fn convert(ours: stage_core::glam::Vec2) -> Vec2 {
    vec2(ours.x, ours.y)
}

/// Ends the turn, with a picture of its last frame.
pub fn report(stopwatch: &Stopwatch) -> Result {
    let from_the_bottom = get_screen_data().bytes;
    let rows: Vec<_> = from_the_bottom.rchunks(SCREEN.x as usize * 4).collect();
    stopwatch.report(&rows.concat())
}

pub fn run(job: Job, large_batches: bool) -> Result {
    let image = sprite::image(SIDE)?;
    macroquad::Window::from_config(conf(large_batches), async move {
        play(job, image.bytes()).await.unwrap();
    });
    Ok(())
}

async fn play(job: Job, texels: &[u8]) -> Result {
    let texture = Texture2D::from_rgba8(SIDE as u16, SIDE as u16, texels);
    let sprite = |(pos, step)| Sprite {
        before: convert(pos),
        pos: convert(pos),
        step: convert(step),
    };
    let mut sprites: Vec<_> = job.sprites().map(sprite).collect();
    let mut stopwatch = Stopwatch::new(job);
    loop {
        let tick = stopwatch.start();
        set_camera(&Camera2D {
            target: convert(job.camera(tick - 1.0 + ALPHA)),
            zoom: 2.0 / convert(SCREEN.as_vec2()),
            ..Camera2D::default()
        });
        for sprite in &mut sprites {
            let mut pos = sprite.pos;
            if job.scene != Scene::Still {
                (sprite.before, sprite.pos) = (pos, pos + sprite.step);
                pos = sprite.before.lerp(sprite.pos, ALPHA);
            }
            draw_texture(&texture, pos.x, pos.y, WHITE);
        }
        // A change of camera submits what has been batched. macroquad clears each frame unasked.
        set_default_camera();
        stopwatch.submitted();

        if stopwatch.is_done() {
            return report(&stopwatch);
        }
        next_frame().await;
    }
}
