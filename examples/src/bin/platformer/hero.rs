//! How the hero moves. It knows the input and the tiles, and nothing of the tree.

use stage::input::{Axis, Input, PadAxis, PadButton};
use stage::level::Terrain;
use stage::prelude::*;

const SIZE: Vec2 = vec2(12.0, 26.0);
const TOP_SPEED: f32 = 140.0;
const ACCELERATION: f32 = 1_200.0;
const GRAVITY: f32 = 1_100.0;
const FASTEST_FALL: f32 = 420.0;
const JUMP_SPEED: f32 = 370.0;
/// Letting go of the button cuts the rise to this speed, so a tap is a hop.
const HOP_SPEED: f32 = 130.0;
/// A jump still works for this many ticks after running off an edge.
const COYOTE_TICKS: u8 = 6;
/// A jump pressed up to this many ticks before landing is kept for the landing.
const BUFFER_TICKS: u8 = 6;

pub(super) fn bind_controls(input: &mut Input) {
    let run = Axis::new()
        .pair(Key::Left, Key::Right)
        .pair(Key::A, Key::D)
        .pair(PadButton::Left, PadButton::Right)
        .analog(PadAxis::LeftX);
    input
        .actions_mut()
        .set_axis("run", run)
        .bind("jump", Key::Space)
        .bind("jump", Key::Up)
        .bind("jump", Key::W)
        .bind("jump", PadButton::South)
        .bind("drop", Key::Down)
        .bind("drop", Key::S)
        .bind("drop", PadButton::Down)
        .bind("drop", PadAxis::LeftY.positive())
        .bind("restart", Key::R)
        .bind("restart", PadButton::Start);
}

#[derive(Clone, Debug)]
pub(crate) struct Hero {
    pub(crate) body: Rect,
    pub(crate) velocity: Vec2,
    pub(crate) grounded: bool,
    coyote: u8,
    buffer: u8,
}

/// What a tick did that is worth a sound or some dust.
pub(super) enum Feat {
    Jumped,
    Landed,
}

impl Hero {
    pub(super) fn standing_at(feet: Vec2) -> Self {
        Self {
            body: Rect::from_pos_size(feet - SIZE * vec2(0.5, 1.0), SIZE),
            velocity: Vec2::ZERO,
            grounded: true,
            coyote: 0,
            buffer: 0,
        }
    }

    pub(crate) fn feet(&self) -> Vec2 {
        super::world::foot(self.body)
    }

    pub(super) fn step(&mut self, input: &Input, terrain: Terrain<'_>, dt: f32) -> Option<Feat> {
        let lacking = input.axis("run") * TOP_SPEED - self.velocity.x;
        self.velocity.x += lacking.clamp(-ACCELERATION * dt, ACCELERATION * dt);
        self.velocity.y = (self.velocity.y + GRAVITY * dt).min(FASTEST_FALL);
        let jumped = self.jump(input);

        let slide = terrain
            .dropping(input.held("drop"))
            .slide(self.body, self.velocity * dt);
        let landed = !self.grounded && slide.floor.is_some();
        self.body = slide.rect;
        self.grounded = slide.floor.is_some();
        self.velocity = Vec2::select(slide.blocked, Vec2::ZERO, self.velocity);
        jumped
            .then_some(Feat::Jumped)
            .or(landed.then_some(Feat::Landed))
    }

    fn jump(&mut self, input: &Input) -> bool {
        let count_down = |ticks: u8, refill, full| {
            if refill {
                full
            } else {
                ticks.saturating_sub(1)
            }
        };
        self.coyote = count_down(self.coyote, self.grounded, COYOTE_TICKS);
        self.buffer = count_down(self.buffer, input.pressed("jump"), BUFFER_TICKS);
        let jumps = self.coyote > 0 && self.buffer > 0;
        if jumps {
            (self.velocity.y, self.coyote, self.buffer) = (-JUMP_SPEED, 0, 0);
        }
        if !input.held("jump") {
            self.velocity.y = self.velocity.y.max(-HOP_SPEED);
        }
        jumps
    }
}
