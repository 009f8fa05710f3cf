//! One whole frame of a game: animated, y-sorted enemies with health bars, under rising labels.
//!
//! This file is what both contenders play.

pub mod ours;
pub mod peer;

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Color, Image, Rect, Rng};

use super::job::Job;
use crate::harness::Result;
use crate::sprite::SCREEN;

const TICK: f32 = 1.0 / 60.0;
const SIDE: u32 = 16;
const WALK_FRAMES: u32 = 4;
const WALK_RATE: f32 = 10.0;
const BAR_HEIGHT: f32 = 2.0;
const BAR_COLOR: Color = Color::rgb(1.0, 0.0, 0.0);
/// At this size a digit of DejaVu Sans is seven pixels wide, so glyphs fall on whole pixels for
/// both contenders, and their pictures can be compared.
const FONT_SIZE: u16 = 11;
/// How far a label moves in a tick. Halfway between two ticks it is on whole pixels again.
const RISE: Vec2 = vec2(0.0, -2.0);
const ENEMIES_TO_A_LABEL: usize = 20;

struct Enemy {
    pos: Vec2,
    step: Vec2,
    /// How fast its walk plays.
    speed: f32,
    bar_width: f32,
}

fn enemies(job: Job) -> impl Iterator<Item = Enemy> {
    let mut rng = Rng::new(2);
    job.sprites().map(move |(pos, step)| Enemy {
        pos,
        step,
        speed: rng.range(0.5..4.0),
        bar_width: rng.range(4.0..SIDE as f32),
    })
}

/// The top left corner of each label. None leaves the screen.
fn labels(job: Job) -> impl Iterator<Item = Vec2> {
    let (mut rng, area) = (Rng::new(3), Rect::from_size(SCREEN.as_vec2()).grown(-80.0));
    (0..job.sprites / ENEMIES_TO_A_LABEL).map(move |_| rng.point_in(area).round())
}

/// Whether the labels cover so much of the screen that how glyphs are drawn decides its picture.
pub fn is_mostly_text(job: Job) -> bool {
    job.sprites / ENEMIES_TO_A_LABEL > 1_000
}

/// What a label says at a tick. Each changes once a second, and they take turns.
fn number(label: usize, tick: usize) -> usize {
    (label * 37 + (tick + label) / 60 * 101) % 1_000
}

/// The frames of the walk side by side, each of its own colour, and then a white square.
fn sheet() -> Result<Image> {
    let size = uvec2(WALK_FRAMES + 1, 1) * SIDE;
    Ok(Image::from_fn(size, |texel| {
        let (frame, at) = (texel.x / SIDE, (texel % SIDE).as_vec2() / SIDE as f32);
        let is_body = at.distance(Vec2::splat(0.5)) < 0.5;
        match frame {
            WALK_FRAMES => Color::WHITE,
            _ if is_body => Color::rgb(at.x, at.y, frame as f32 / 3.0),
            _ => Color::CLEAR,
        }
    })?)
}
