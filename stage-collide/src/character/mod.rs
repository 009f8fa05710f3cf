//! A collider that walks: it slides along what it meets, and rides what it stands on.

mod air;
mod body;
mod debug;
mod ground;
mod hull;
mod mover;
mod platforms;
mod probe;
mod recovery;
mod surface;
mod tick;

use std::f32::consts::FRAC_PI_4;

use stage_core::glam::Vec2;
use stage_core::{StateHash, StateHasher};

pub(crate) use self::body::Body;
use self::platforms::Anchor;
pub use self::surface::Surface;
use self::surface::Touched;
use crate::{CollideError, ColliderId, CollisionWorld};

/// Moves a collider by a velocity, and slides it along whatever is in the way.
///
/// The collider holds the position and the shape, which is a box, a circle, a capsule or a convex
/// polygon. Solid colliders in its mask stop it, at any speed. The game owns the velocity: it adds
/// gravity and jumps, and each move takes away what led into a surface.
///
/// ```
/// use stage_collide::{Character, Collider, CollisionShape, CollisionWorld};
/// use stage_core::{Rect, glam::vec2};
///
/// let mut world = CollisionWorld::new();
/// world.collider_add(Collider::new(CollisionShape::rect(Rect::new(0.0, 100.0, 400.0, 20.0))?))?;
/// let shape = CollisionShape::rect(Rect::new(-6.0, -24.0, 12.0, 24.0))?;
/// let mut hero = Character::side_on(world.collider_add(Collider::new(shape).at(vec2(20.0, 0.0)))?);
///
/// let dt = 1.0 / 60.0;
/// for _ in 0..60 {
///     hero.velocity.x = 120.0;
///     hero.velocity.y += 900.0 * dt;
///     hero.move_and_slide(&mut world, dt)?;
///     world.step();
/// }
/// assert!(hero.is_on_floor());
/// assert_eq!(hero.pos(&world)?.round(), vec2(140.0, 100.0));
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// In units a second. On a floor, the part across `up` is the speed along the ground, whatever
    /// its slope, and any part along `up` is a jump. The floor's own motion is not in it.
    pub velocity: Vec2,
    /// The direction against gravity, which tells floors from walls and ceilings. If it is zero, the
    /// view is from above and every surface is a wall.
    pub up: Vec2,
    /// The steepest floor, in radians. The character slides down what is steeper, and cannot climb
    /// it. It starts at 45 degrees.
    pub max_slope: f32,
    /// The highest step that the character walks up, or down without leaving the floor. It starts at 0.
    pub step_height: f32,
    /// Whether the character keeps a moving floor's velocity when it leaves it, so that a jump on a
    /// train lands where it began. It starts as `true`.
    pub keeps_momentum: bool,
    /// In a [`Crowd`](crate::Crowd), the lighter of two gives way more. It starts at 1.
    pub weight: f32,
    collider: ColliderId,
    touched: Touched,
    travel: Vec2,
    floor_velocity: Vec2,
    is_dropping: bool,
    last: Option<LastMove>,
}

/// What a move leaves for the next. It no longer holds once the game puts the collider elsewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
struct LastMove {
    pos: Vec2,
    /// The world's count of steps.
    step: u64,
    anchor: Option<Anchor>,
    /// The velocity across `up` that is left from the last floor.
    drift: Vec2,
}

impl Character {
    /// A character for a platformer, with the top of the screen for its `up`.
    pub fn side_on(collider: ColliderId) -> Self {
        Self {
            up: Vec2::NEG_Y,
            ..Self::top_down(collider)
        }
    }

    /// A character that is seen from above, and so has no floor.
    pub fn top_down(collider: ColliderId) -> Self {
        Self {
            velocity: Vec2::ZERO,
            up: Vec2::ZERO,
            max_slope: FRAC_PI_4,
            step_height: 0.0,
            keeps_momentum: true,
            weight: 1.0,
            collider,
            touched: Touched::default(),
            travel: Vec2::ZERO,
            floor_velocity: Vec2::ZERO,
            is_dropping: false,
            last: None,
        }
    }

    /// Sets [`max_slope`](Self::max_slope), in radians.
    #[must_use]
    pub fn with_max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// Sets [`step_height`](Self::step_height).
    #[must_use]
    pub fn with_step_height(self, step_height: f32) -> Self {
        Self {
            step_height,
            ..self
        }
    }

    /// Sets [`weight`](Self::weight).
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Moves on by `dt` seconds. Call it on every tick, after the platforms have moved, and also
    /// while the character stands still.
    ///
    /// The character is first carried by its floor, pushed by other colliders that moved, and freed
    /// from what it overlaps. Then it moves by its velocity.
    ///
    /// # Errors
    ///
    /// If the collider is gone or its shape is not convex, or if `dt` or a field is out of range.
    /// Nothing is changed then.
    pub fn move_and_slide(
        &mut self,
        world: &mut CollisionWorld,
        dt: f32,
    ) -> Result<(), CollideError> {
        match self.body(world, dt)? {
            Some(body) => self.move_body(world, body, (self.velocity * dt, dt), &|_| false),
            None => Ok(()),
        }
    }

    /// Makes the next move pass through one-way colliders. One call drops the character through the
    /// platform that it stands on, and a call on every tick through all below it too.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// The collider that the character moves. Use it to change the shape or to place the character.
    pub fn collider(&self) -> ColliderId {
        self.collider
    }

    /// Where the collider is.
    ///
    /// # Errors
    ///
    /// If the collider is gone.
    pub fn pos(&self, world: &CollisionWorld) -> Result<Vec2, CollideError> {
        Ok(world.collider(self.collider)?.pos())
    }

    /// How far the last move really took the character, with all carrying and pushing.
    pub fn travel(&self) -> Vec2 {
        self.travel
    }

    /// What the character stands on, as of its last move.
    pub fn floor(&self) -> Option<Surface> {
        self.touched.floor
    }

    /// The wall or steep slope that the last move ran into, or was pushed by.
    pub fn wall(&self) -> Option<Surface> {
        self.touched.wall
    }

    /// The ceiling that the last move ran into, or was pushed by.
    pub fn ceiling(&self) -> Option<Surface> {
        self.touched.ceiling
    }

    /// What the character is caught in, because there was no room to get out of its way. The
    /// character stays where it is, and what that means is up to the game.
    pub fn crushed_by(&self) -> Option<Surface> {
        self.touched.crusher
    }

    /// Whether there is a [`floor`](Self::floor), and so whether the character can jump.
    pub fn is_on_floor(&self) -> bool {
        self.floor().is_some()
    }

    /// Whether it is [crushed by](Self::crushed_by) something.
    pub fn is_crushed(&self) -> bool {
        self.crushed_by().is_some()
    }

    /// The floor, the wall, the ceiling and the crusher, as far as there are any.
    pub fn surfaces(&self) -> impl Iterator<Item = Surface> + use<> {
        self.touched.all().into_iter().flatten()
    }

    /// How fast the floor carried the character in the last move. It is zero in the air.
    pub fn floor_velocity(&self) -> Vec2 {
        self.floor_velocity
    }
}

/// So that a [`Crowd`](crate::Crowd) takes plain characters as well as a game's own types.
impl AsMut<Self> for Character {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl StateHash for Character {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Self {
            velocity,
            up,
            max_slope,
            step_height,
            keeps_momentum,
            weight,
            collider,
            touched,
            travel,
            floor_velocity,
            is_dropping,
            last,
        } = self;
        let last = last.map(
            |LastMove {
                 pos,
                 step,
                 anchor,
                 drift,
             }| (pos, step, anchor, drift),
        );
        hasher
            .add(&(velocity, up, max_slope, step_height, keeps_momentum, weight))
            .add(&(
                collider,
                touched.all(),
                travel,
                floor_velocity,
                is_dropping,
                last,
            ));
    }
}
