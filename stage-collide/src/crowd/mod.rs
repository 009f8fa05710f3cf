//! Characters that make room for each other.

mod neighbors;
mod separation;
mod walls;

use stage_core::glam::Vec2;

use self::neighbors::Pair;
use self::separation::Disc;
use self::walls::Wall;
use crate::character::Body;
use crate::{Character, CollideError, ColliderId, CollisionWorld};

/// Moves many characters at once, and keeps them apart.
///
/// To each other the members are soft discs. Those that overlap push each other away, the lighter
/// one more, and one that runs into another's back slows down. So a crowd that presses on a goal
/// comes to rest, and still flows through a door. To everything else each member is an ordinary
/// [`Character`], so no push takes it through a wall.
///
/// A `Crowd` holds only memory to work in. No result depends on it, nor on the order of the members.
///
/// ```
/// use stage_collide::{Character, Collider, CollisionShape, CollisionWorld, Crowd};
/// use stage_core::glam::Vec2;
///
/// let (mut world, mut crowd) = (CollisionWorld::new(), Crowd::new());
/// let disc = Collider::new(CollisionShape::circle(Vec2::ZERO, 5.0)?);
/// let mut twins = [
///     Character::top_down(world.collider_add(disc.clone())?),
///     Character::top_down(world.collider_add(disc)?),
/// ];
/// for _ in 0..10 {
///     crowd.move_and_slide(&mut world, &mut twins, 1.0 / 60.0)?;
///     world.step();
/// }
/// assert!(twins[0].pos(&world)?.distance(twins[1].pos(&world)?) > 9.8);
/// # Ok::<(), stage_collide::CollideError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    discs: Vec<Disc>,
    pairs: Vec<Pair>,
    walls: Vec<Wall>,
    /// Sorted.
    colliders: Vec<ColliderId>,
}

impl Crowd {
    /// It takes memory as it is used, and keeps it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the place of each member's own [`move_and_slide`](Character::move_and_slide).
    ///
    /// The members are characters, or values of a type of the game's that is `AsMut<Character>`.
    /// They never block each other as walls do, whatever their masks. Only walls change a member's
    /// velocity; [`Character::travel`] says how far it got.
    ///
    /// # Errors
    ///
    /// As for one character. No member has moved then.
    pub fn move_and_slide(
        &mut self,
        world: &mut CollisionWorld,
        members: &mut [impl AsMut<Character>],
        dt: f32,
    ) -> Result<(), CollideError> {
        self.discs.clear();
        self.colliders.clear();
        for (index, member) in members.iter_mut().enumerate() {
            let member = member.as_mut();
            self.discs.extend(
                member
                    .body(world, dt)?
                    .map(|body| disc(index, member, &body, dt)),
            );
            self.colliders.push(member.collider());
        }
        self.colliders.sort_unstable();
        let is_member = |collider| self.colliders.binary_search(&collider).is_ok();
        if dt > 0.0 {
            neighbors::find(&mut self.discs, &mut self.pairs);
            self.walls.reserve(32);
            for disc in &mut self.discs {
                disc.walls = walls::near(world, disc, &is_member, &mut self.walls);
            }
            separation::solve(&mut self.discs, &self.pairs);
        }

        for disc in &self.discs {
            let member = members[disc.member].as_mut();
            let Some(body) = member.body(world, dt)? else {
                continue;
            };
            let vertical = body.up * (member.velocity.dot(body.up) * dt);
            member.move_body(world, body, (disc.motion + vertical, dt), &is_member)?;
        }
        Ok(())
    }
}

fn disc(index: usize, member: &Character, body: &Body, dt: f32) -> Disc {
    let bounds = body.hull.bounds();
    let width = if body.up == Vec2::ZERO {
        bounds.size().max_element()
    } else {
        body.hull.width(body.up.perp())
    };
    let wanted = (member.velocity - body.up * member.velocity.dot(body.up)) * dt;
    Disc {
        member: index,
        collider: member.collider(),
        center: body.pos + bounds.center(),
        radius: width / 2.0,
        weight: member.weight,
        up: body.up,
        wanted,
        pace: wanted.length(),
        heading: wanted.normalize_or_zero(),
        mask: body.mask,
        is_enabled: body.is_enabled,
        walls: [None; 2],
        leaning: Vec2::ZERO,
        row: 0,
        motion: Vec2::ZERO,
        push: Vec2::ZERO,
        hindrance: 0.0,
        is_touched: false,
    }
}
