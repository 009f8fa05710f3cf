//! The game as a `Stage` with labels, drawn by `GlRenderer`.

use std::{error::Error, time::Duration};

use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Filter, NodeId, Place, Region, Resources, Sequence, Sequences, Stage};
use stage_render_miniquad::{FrameOutcome, Handler, Window};
use stage_text::{Fonts, TextStyle};

use super::{BAR_COLOR, BAR_HEIGHT, FONT_SIZE, RISE, SIDE, TICK, WALK_FRAMES, WALK_RATE, number};
use crate::gl::job::{Job, Stopwatch};
use crate::gl::ours::{draw, open, report};
use crate::harness::{Result, check};
use crate::sprite::SCREEN;

/// For each 10,000 enemies.
const MOST_DRAW_CALLS: usize = 300;

struct Game {
    stage: Stage,
    resources: Resources,
    fonts: Fonts,
    steps: Vec<(NodeId, Vec2)>,
    labels: Vec<NodeId>,
    stopwatch: Stopwatch,
}

pub fn run(job: Job) -> Result {
    let (mut stage, mut resources, mut fonts) = (Stage::new(), Resources::new(), Fonts::new());
    stage.set_screen_size(SCREEN.as_vec2());
    let sheet = resources.texture_add(super::sheet()?, Filter::Nearest);
    let mut frames = Vec::new();
    for frame in 0..WALK_FRAMES {
        frames.push(Region::new(
            sheet,
            uvec2(frame * SIDE, 0),
            UVec2::splat(SIDE),
        )?);
    }
    let standing = Place::sprite(frames[0].clone());
    let walk = Sequences::new([("walk", Sequence::new(frames, WALK_RATE))])?;

    let world = stage.root_add(Place {
        y_sort: true,
        ..Place::default()
    });
    let mut steps = Vec::new();
    for enemy in super::enemies(job) {
        let id = stage.node_add(Some(world), standing.clone().at(enemy.pos))?;
        stage.play(id, &walk, "walk")?.set_speed(enemy.speed);
        let bar = Place::solid(vec2(enemy.bar_width, BAR_HEIGHT), BAR_COLOR);
        stage.node_add(Some(id), bar)?;
        steps.push((id, enemy.step));
    }
    let (mut labels, style) = (Vec::new(), TextStyle::sized(FONT_SIZE.into()));
    for (index, pos) in super::labels(job).enumerate() {
        labels.push(fonts.label_add(&mut stage, None, pos, number(index, 0), &style)?);
    }
    open(Game {
        stage,
        resources,
        fonts,
        steps,
        labels,
        stopwatch: Stopwatch::new(job),
    })
}

impl Handler for Game {
    type Error = Box<dyn Error>;

    fn frame(&mut self, window: &mut Window, _: Duration) -> Result<FrameOutcome> {
        let (tick, stage) = (self.stopwatch.start() as usize, &mut self.stage);
        stage.begin_tick();
        for &(id, step) in &self.steps {
            stage.node_mut(id)?.move_by(step);
        }
        for (index, &label) in self.labels.iter().enumerate() {
            stage.node_mut(label)?.move_by(RISE);
            if number(index, tick) != number(index, tick - 1) {
                self.fonts.set_text(stage, label, number(index, tick))?;
            }
        }
        stage.advance(TICK);
        self.fonts.begin_frame(Vec2::ONE);
        self.fonts.prepare(stage, &mut self.resources)?;
        let stats = draw(stage, &self.resources, window.renderer(), false)?;
        self.stopwatch.submitted();

        let most = MOST_DRAW_CALLS * self.steps.len().div_ceil(10_000);
        check(stats.draw_calls <= most, "too many draw calls")?;
        if self.stopwatch.is_done() {
            report(&self.stopwatch, stage, &self.resources, window)?;
        }
        Ok(FrameOutcome::Drawn)
    }
}
