//! The same game in macroquad.
//!
//! `draw_rectangle` between sprites would end a batch twice for each enemy. The bars are drawn from
//! a white square in the enemies' own sheet instead, so the whole crowd is one run of one texture.

use macroquad::prelude::*;

use super::{BAR_COLOR, BAR_HEIGHT, FONT_SIZE, RISE, SIDE, TICK, WALK_FRAMES, WALK_RATE, number};
use crate::gl::job::{ALPHA, Job, Stopwatch};
use crate::gl::peer::{conf, convert, report};
use crate::harness::Result;

/// From the top of a line to its baseline.
const ASCENT: f32 = 10.0;

struct Enemy {
    before: Vec2,
    pos: Vec2,
    step: Vec2,
    /// How many frames of its walk it has played, and how many more each tick adds.
    walked: f32,
    pace: f32,
    bar_width: f32,
}

struct Label {
    before: Vec2,
    pos: Vec2,
    text: String,
}

pub fn run(job: Job, large_batches: bool) -> Result {
    macroquad::Window::from_config(conf(large_batches), async move {
        play(job).await.unwrap();
    });
    Ok(())
}

async fn play(job: Job) -> Result {
    let image = super::sheet()?;
    let sheet = Texture2D::from_rgba8(image.size().x as u16, image.size().y as u16, image.bytes());
    sheet.set_filter(FilterMode::Nearest);
    let font = load_ttf_font_from_bytes(dejavu::sans::regular())?;
    let enemy = |enemy: super::Enemy| Enemy {
        before: convert(enemy.pos),
        pos: convert(enemy.pos),
        step: convert(enemy.step),
        walked: 0.0,
        pace: enemy.speed * WALK_RATE * TICK,
        bar_width: enemy.bar_width,
    };
    let label = |(index, pos)| Label {
        before: convert(pos),
        pos: convert(pos),
        text: number(index, 0).to_string(),
    };
    let mut enemies: Vec<_> = super::enemies(job).map(enemy).collect();
    let mut labels: Vec<_> = super::labels(job).enumerate().map(label).collect();
    let (mut order, mut stopwatch) = (Vec::new(), Stopwatch::new(job));
    loop {
        let tick = stopwatch.start() as usize;
        order.clear();
        for (index, enemy) in enemies.iter_mut().enumerate() {
            (enemy.before, enemy.pos) = (enemy.pos, enemy.pos + enemy.step);
            enemy.walked += enemy.pace;
            // Positive numbers sort as their bits do, and packed keys sort fastest.
            order.push(u64::from(enemy.pos.y.to_bits()) << 32 | index as u64);
        }
        order.sort_unstable();
        for (index, label) in labels.iter_mut().enumerate() {
            (label.before, label.pos) = (label.pos, label.pos + convert(RISE));
            if number(index, tick) != number(index, tick - 1) {
                label.text = number(index, tick).to_string();
            }
        }

        for &key in &order {
            draw_enemy(&enemies[key as u32 as usize], &sheet);
        }
        for label in &labels {
            let pos = label.before.lerp(label.pos, ALPHA);
            let params = TextParams {
                font: Some(&font),
                font_size: FONT_SIZE,
                ..TextParams::default()
            };
            draw_text_ex(&label.text, pos.x, pos.y + ASCENT, params);
        }
        // A change of camera submits what has been batched.
        set_default_camera();
        stopwatch.submitted();

        if stopwatch.is_done() {
            return report(&stopwatch);
        }
        next_frame().await;
    }
}

fn draw_enemy(enemy: &Enemy, sheet: &Texture2D) {
    let (pos, side) = (enemy.before.lerp(enemy.pos, ALPHA), SIDE as f32);
    let frame = enemy.walked as u32 % WALK_FRAMES;
    let body = DrawTextureParams {
        source: Some(Rect::new(frame as f32 * side, 0.0, side, side)),
        ..DrawTextureParams::default()
    };
    draw_texture_ex(sheet, pos.x, pos.y, WHITE, body);
    let bar = DrawTextureParams {
        source: Some(Rect::new(WALK_FRAMES as f32 * side + 4.0, 4.0, 1.0, 1.0)),
        dest_size: Some(vec2(enemy.bar_width, BAR_HEIGHT)),
        ..DrawTextureParams::default()
    };
    let color = Color::new(BAR_COLOR.r, BAR_COLOR.g, BAR_COLOR.b, 1.0);
    draw_texture_ex(sheet, pos.x, pos.y, color, bar);
}
