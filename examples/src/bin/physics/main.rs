//! Rigid bodies: fire balls at the crates, drag things about, and dig the ground from under them.

mod yard;

use std::collections::VecDeque;

use stage::collide::CollisionShape;
use stage::level::TileLayer;
use stage::math;
use stage::physics::{Body, BodyFilter, BodyKind, ContactPhase, Joint, JointId, StagePhysics};
use stage::prelude::*;
use stage::tree::ViewId;
use stage_examples::look::{self, ACCENTS, MIST, PAPER};

const CANNON: Vec2 = vec2(70.0, 338.0);
const MOST_BALLS: usize = 12;

pub(crate) struct Toy {
    pub(crate) ground: TileLayer,
    barrel: NodeId,
    balls: VecDeque<NodeId>,
    /// The spring between the pointer and what it holds.
    grip: Option<JointId>,
    shows_outlines: bool,
}

impl Toy {
    fn fire(&mut self, stage: &mut Stage) -> Result {
        let aim = math::direction(stage.node(self.barrel)?.rotation());
        let picture = Shape::circle(Vec2::ZERO, 9.0).fill(ACCENTS[4]);
        let ball = stage.shape_add(None, CANNON + aim * 40.0, picture)?;
        let body = Body {
            velocity: aim * 900.0,
            density: 6.0,
            bounce: 0.35,
            angular_damping: 1.0,
            ccd: true,
            ..Body::dynamic(CollisionShape::circle(Vec2::ZERO, 9.0)?)
        };
        stage.body_add(ball, body)?;
        self.balls.push_back(ball);
        if self.balls.len() > MOST_BALLS
            && let Some(oldest) = self.balls.pop_front()
        {
            stage.node_remove(oldest)?;
        }
        Ok(())
    }

    /// Takes hold of the body under the pointer, or digs out the tile there.
    fn press(&mut self, stage: &mut Stage, point: Vec2) -> Result {
        let Some((node, found)) = stage.physics().nearest(point, 6.0, BodyFilter::new()) else {
            return Ok(());
        };
        if let Some(cell) = found.cell {
            self.ground.set(stage, cell, None)?;
        } else if stage.body(node)?.kind() == BodyKind::Dynamic {
            let spring = Joint::spring(found.point, found.point, 6.0, 1.0);
            self.grip = Some(stage.joint_add(node, None, spring)?);
        }
        Ok(())
    }

    fn use_mouse(&mut self, ctx: &mut Context, point: Vec2) -> Result {
        if ctx.input.pressed(MouseButton::Left) && self.grip.is_none() {
            self.press(&mut ctx.stage, point)?;
        }
        // A joint goes with its body, as when the ball that it held was the oldest.
        self.grip.take_if(|grip| ctx.stage.joint(*grip).is_err());
        if let Some(grip) = self.grip.take_if(|_| !ctx.input.held(MouseButton::Left)) {
            ctx.stage.joint_remove(grip)?;
        } else if let Some(grip) = self.grip {
            ctx.stage.joint_mut(grip)?.set_base_point(point)?;
        }
        Ok(())
    }
}

/// A ring spreads from each hard hit.
fn show_hits(stage: &mut Stage) -> Result {
    for event in stage.physics().events().to_vec() {
        if event.phase == ContactPhase::Enter && event.contact.impulse > 120.0 {
            let ring = Shape::circle(Vec2::ZERO, 6.0).stroke(1.0, PAPER);
            let ring = stage.shape_add(None, event.contact.point, ring)?;
            stage.tween(ring, Tween::scale(Vec2::splat(3.0), 0.25))?;
            stage.tween(ring, Tween::alpha(0.0, 0.25).then_remove())?;
        }
    }
    Ok(())
}

impl Game for Toy {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let ground = yard::build(ctx)?;
        let barrel = Shape::rounded_rect(Rect::new(-8.0, -10.0, 46.0, 20.0), 5.0).fill(PAPER);
        let barrel = ctx.stage.shape_add(None, CANNON, barrel)?;
        ctx.stage.node_mut(barrel)?.set_rotation(-0.25);
        ctx.stage
            .shape_add(None, CANNON, Shape::circle(Vec2::ZERO, 14.0).fill(MIST))?;
        let help =
            "Up and Down aim, and Space fires. Drag a body, or click a tile. D shows the outlines.";
        look::caption(ctx, vec2(400.0, 578.0), help)?;
        Ok(Self {
            ground,
            barrel,
            balls: VecDeque::new(),
            grip: None,
            shows_outlines: false,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let turn = f32::from(ctx.input.held(Key::Down)) - f32::from(ctx.input.held(Key::Up));
        let angle = ctx.stage.node(self.barrel)?.rotation() + turn * ctx.dt();
        ctx.stage
            .node_mut(self.barrel)?
            .set_rotation(angle.clamp(-1.5, 0.1));
        if ctx.input.pressed(Key::Space) {
            self.fire(&mut ctx.stage)?;
        }
        if let Some(point) = ctx.input.mouse_pos() {
            self.use_mouse(ctx, ctx.stage.screen_to_world(ViewId::MAIN, point)?)?;
        }
        self.shows_outlines ^= ctx.input.pressed(Key::D);
        show_hits(&mut ctx.stage)
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        if self.shows_outlines {
            ctx.debug_draw_physics()?;
        }
        Ok(())
    }
}

pub(crate) fn app() -> App {
    look::app("Physics")
}

pub(crate) fn main() -> ExitCode {
    app().run::<Toy>()
}
