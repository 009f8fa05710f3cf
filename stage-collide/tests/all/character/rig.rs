//! A character in a world. A test is written in pixels, with y down, and the rig maps it to other
//! units, places and directions of gravity.

use stage_collide::{Character, Collider, ColliderId, CollisionShape, CollisionWorld};
use stage_core::Rect;
use stage_core::glam::{Affine2, Vec2, vec2};
use stage_core::math::{direction, sin_cos};

pub(super) const DT: f32 = 1.0 / 60.0;
pub(super) const GRAVITY: f32 = 900.0;
pub(super) const HALF_WIDTH: f32 = 6.0;

/// Each is 12 wide, and has its feet at zero. The circle is 12 high, and the others 24.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Box,
    Capsule,
    Circle,
    Chamfered,
}

pub(super) const FORMS: [Form; 4] = [Form::Box, Form::Capsule, Form::Circle, Form::Chamfered];

impl Form {
    pub(super) fn height(self) -> f32 {
        if self == Self::Circle { 12.0 } else { 24.0 }
    }

    fn shape(self) -> CollisionShape {
        let chamfered = [(-6, -24), (6, -24), (6, -4), (3, 0), (-3, 0), (-6, -4)];
        match self {
            Self::Box => CollisionShape::rect(Rect::new(-6.0, -24.0, 12.0, 24.0)),
            Self::Capsule => CollisionShape::capsule(vec2(0.0, -18.0), vec2(0.0, -6.0), 6.0),
            Self::Circle => CollisionShape::circle(vec2(0.0, -6.0), 6.0),
            Self::Chamfered => {
                CollisionShape::polygon(chamfered.map(|(x, y)| vec2(x as f32, y as f32)))
            }
        }
        .unwrap()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    scale: f32,
    angle: f32,
    origin: Vec2,
    /// How exact a position is, in pixels.
    slack: f32,
}

const PIXELS: Frame = Frame {
    scale: 1.0,
    angle: 0.0,
    origin: Vec2::ZERO,
    slack: 0.05,
};
const FAR: Vec2 = vec2(30_000.0, -29_000.0);
pub(super) const FRAMES: [Frame; 5] = [
    PIXELS,
    Frame {
        scale: 1.0 / 20.0,
        ..PIXELS
    },
    Frame {
        origin: FAR,
        ..PIXELS
    },
    Frame {
        angle: 2.2,
        ..PIXELS
    },
    Frame {
        scale: 1.0 / 12.0,
        origin: FAR,
        slack: 0.4,
        ..PIXELS
    },
];

/// Runs a test with every shape in every frame. The last line printed names the one that failed.
pub(super) fn each_rig(test: impl Fn(Rig)) {
    for frame in FRAMES {
        for form in FORMS {
            println!("{form:?} in {frame:?}");
            test(Rig::new(form, frame));
        }
    }
}

#[derive(Clone)]
pub(super) struct Rig {
    pub(super) world: CollisionWorld,
    pub(super) hero: Character,
    pub(super) form: Form,
    pub(super) slack: f32,
    scale: f32,
    to_world: Affine2,
}

impl Rig {
    pub(super) fn new(form: Form, frame: Frame) -> Self {
        let Frame {
            scale,
            angle,
            origin,
            slack,
        } = frame;
        let axis = direction(angle) * scale;
        let to_world = Affine2::from_cols(axis, axis.perp(), origin);
        let mut world = CollisionWorld::new();
        let body = Collider {
            transform: to_world,
            ..Collider::new(form.shape())
        };
        let mut hero = Character::side_on(world.collider_add(body).unwrap());
        hero.up = -axis.perp();
        Self {
            world,
            hero,
            form,
            slack,
            scale,
            to_world,
        }
    }

    pub(super) fn top_down(&mut self) -> &mut Self {
        self.hero.up = Vec2::ZERO;
        self
    }

    pub(super) fn set_step_height(&mut self, height: f32) {
        self.hero.step_height = height * self.scale;
    }

    pub(super) fn add(&mut self, shape: CollisionShape) -> ColliderId {
        let collider = Collider {
            transform: self.to_world,
            ..Collider::new(shape)
        };
        self.world.collider_add(collider).unwrap()
    }

    pub(super) fn block(&mut self, x: f32, y: f32, width: f32, height: f32) -> ColliderId {
        self.add(CollisionShape::rect(Rect::new(x, y, width, height)).unwrap())
    }

    /// A wide floor whose top is at zero.
    pub(super) fn ground(&mut self) -> ColliderId {
        self.block(-2_000.0, 0.0, 4_000.0, 10.0)
    }

    pub(super) fn polygon(&mut self, points: &[(f32, f32)]) -> ColliderId {
        self.add(CollisionShape::polygon(points.iter().map(|&point| point.into())).unwrap())
    }

    pub(super) fn line(&mut self, points: &[(f32, f32)]) -> ColliderId {
        self.add(CollisionShape::chain(points.iter().map(|&point| point.into())).unwrap())
    }

    /// A slope that rises to the right from `(x, 0)`, and is 400 long.
    pub(super) fn ramp(&mut self, x: f32, degrees: f32) -> ColliderId {
        let (sin, cos) = sin_cos(degrees.to_radians());
        let end = x + 400.0 * cos;
        self.polygon(&[(x, 0.0), (end, -400.0 * sin), (end, 0.0)])
    }

    pub(super) fn make_one_way(&mut self, id: ColliderId) -> ColliderId {
        self.world
            .collider_edit(id, |collider| collider.one_way = Some(Vec2::NEG_Y))
            .unwrap();
        id
    }

    /// Moves a collider to an offset from where it was made, and turns it about zero.
    pub(super) fn pose(&mut self, id: ColliderId, offset: Vec2, angle: f32) {
        let axis = direction(angle);
        let transform = self.to_world * Affine2::from_cols(axis, axis.perp(), offset);
        self.world
            .collider_edit(id, |collider| collider.transform = transform)
            .unwrap();
    }

    pub(super) fn shift(&mut self, id: ColliderId, x: f32, y: f32) {
        self.world
            .set_pos(id, self.to_world.transform_point2(vec2(x, y)))
            .unwrap();
    }

    pub(super) fn teleport(&mut self, id: ColliderId, x: f32, y: f32) {
        self.world
            .teleport(id, self.to_world.transform_point2(vec2(x, y)))
            .unwrap();
    }

    pub(super) fn place(&mut self, x: f32, y: f32) -> &mut Self {
        self.teleport(self.hero.collider(), x, y);
        self
    }

    /// Drops the hero from a place until it stands.
    pub(super) fn stand(&mut self, x: f32, y: f32) -> &mut Self {
        self.place(x, y)
            .set_velocity(0.0, 0.0)
            .run(0.0, 1)
            .run_until(0.0, 200, Self::is_on_floor)
    }

    pub(super) fn local(&self, vector: Vec2) -> Vec2 {
        self.to_world.matrix2.inverse() * vector
    }

    pub(super) fn pos(&self) -> Vec2 {
        self.local(self.hero.pos(&self.world).unwrap() - self.to_world.translation)
    }

    pub(super) fn travel(&self) -> Vec2 {
        self.local(self.hero.travel())
    }

    pub(super) fn velocity(&self) -> Vec2 {
        self.local(self.hero.velocity)
    }

    pub(super) fn set_velocity(&mut self, x: f32, y: f32) -> &mut Self {
        self.hero.velocity = self.to_world.transform_vector2(vec2(x, y));
        self
    }

    pub(super) fn is_on_floor(&self) -> bool {
        self.hero.is_on_floor()
    }

    pub(super) fn jump(&mut self, speed: f32) -> &mut Self {
        self.set_velocity(0.0, -speed)
    }

    /// One tick at a velocity.
    pub(super) fn go(&mut self, x: f32, y: f32) -> &mut Self {
        self.set_velocity(x, y);
        self.hero.move_and_slide(&mut self.world, DT).unwrap();
        self.world.step();
        self
    }

    /// Ticks as a platformer does: with a speed across, and gravity.
    pub(super) fn run(&mut self, speed: f32, ticks: usize) -> &mut Self {
        for _ in 0..ticks {
            self.go(speed, self.velocity().y + GRAVITY * DT);
        }
        self
    }

    #[track_caller]
    pub(super) fn run_until(
        &mut self,
        speed: f32,
        ticks: usize,
        is_done: impl Fn(&Self) -> bool,
    ) -> &mut Self {
        let is_done = is_done(self) || (0..ticks).any(|_| is_done(self.run(speed, 1)));
        assert!(is_done, "it got no further than {}", self.pos());
        self
    }

    /// Runs to a place, and checks that the hero is on a floor, and never slowed, all the way.
    #[track_caller]
    pub(super) fn walk_to(&mut self, x: f32, speed: f32) -> &mut Self {
        let speed = speed.copysign(x - self.pos().x);
        while (x - self.pos().x) * speed > 0.0 {
            self.run(speed, 1);
            assert!(
                self.is_on_floor(),
                "in the air at {}, at {speed}",
                self.pos()
            );
            let is_free = self.hero.wall().is_none() && self.travel().x / speed > 0.5 * DT;
            assert!(
                is_free,
                "caught at {}, at {speed}: {:?}",
                self.pos(),
                self.hero
            );
        }
        self
    }

    #[track_caller]
    pub(super) fn assert_at(&self, x: f32, y: f32) {
        let pos = self.pos();
        assert!(
            pos.distance(vec2(x, y)) <= self.slack,
            "at {pos}, and not [{x}, {y}]"
        );
    }

    #[track_caller]
    pub(super) fn assert_near(&self, found: f32, expected: f32) {
        assert!(
            (found - expected).abs() <= self.slack,
            "{found} is not {expected}, at {}",
            self.pos()
        );
    }

    /// Checks that a kind of tick no longer moves the hero by a single bit.
    #[track_caller]
    pub(super) fn assert_rests(&mut self, tick: impl Fn(&mut Self) -> &mut Self) {
        for _ in 0..30 {
            assert_eq!(tick(self).hero.travel(), Vec2::ZERO, "at {}", self.pos());
        }
    }

    /// How deep the hero is in the solid that it is deepest in, in pixels.
    pub(super) fn depth(&self) -> f32 {
        let hero = self.world.collider(self.hero.collider()).unwrap();
        let filter = stage_collide::QueryFilter::new()
            .ignoring(self.hero.collider())
            .without_one_way();
        let overlaps = self.world.overlaps(hero.placed(), filter);
        overlaps
            .iter()
            .map(|(_, contact)| contact.depth / self.scale)
            .fold(0.0, f32::max)
    }
}
