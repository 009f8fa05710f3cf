//! A world of colliders.

mod broad_phase;
mod collider;
mod motion;
mod nodes;
mod pairs;
mod queries;
mod sensors;
mod strips;

use stage_core::glam::{Affine2, Vec2};
use stage_core::{Rect, StateHash, StateHasher};

use broad_phase::BroadPhase;
pub use collider::{Collider, ColliderId, ColliderInfo};
use nodes::Link;
pub use pairs::ContactPair;
pub(crate) use pairs::pair;
pub(crate) use queries::Piece;
pub use queries::QueryFilter;
pub use sensors::{SensorEvent, SensorEventKind};

use crate::error::check_points;
use crate::{CollideError, PlacedShape};

/// Holds colliders, finds those that meet a shape or each other, and keeps them with their nodes.
///
/// It is a plain value that the game owns. It needs no tree, and a clone plays on as the original does.
///
/// ```
/// use stage_collide::{Collider, CollisionShape, CollisionWorld, QueryFilter, SensorEventKind};
/// use stage_core::glam::{Vec2, vec2};
/// use stage_core::{Color, Place, Stage};
///
/// let mut stage = Stage::new();
/// let mut world = CollisionWorld::new();
/// let hero = stage.root_add(Place::solid(vec2(8.0, 8.0), Color::RED).centered());
/// world.collider_add(Collider::around_node(&stage, hero)?)?;
/// let disc = CollisionShape::circle(Vec2::ZERO, 5.0)?;
/// world.collider_add(Collider::new(disc).at(vec2(50.0, 0.0)).sensor())?;
///
/// stage.node_mut(hero)?.set_pos(vec2(45.0, 0.0));
/// world.update(&mut stage)?;
///
/// let event = world.sensor_events()[0];
/// assert_eq!((event.kind, event.other.node), (SensorEventKind::Enter, Some(hero)));
/// let (_, hit) = world.ray(Vec2::ZERO, Vec2::X, 100.0, QueryFilter::new()).unwrap();
/// assert_eq!(hit.distance, 41.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CollisionWorld {
    slots: Vec<Slot>,
    free: Vec<u32>,
    count: usize,
    broad_phase: BroadPhase,
    sensors: sensors::Sensors,
    pairs: pairs::Pairs,
    motion: motion::Motion,
}

#[derive(Clone, Debug)]
struct Slot {
    generation: u32,
    body: Option<Body>,
}

/// A collider in a world.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) collider: Collider,
    /// [`Rect::NOTHING`] while it is out of play.
    pub(crate) bounds: Rect,
    /// Its transform at the last `step`, or since then where it was added or teleported to.
    pub(crate) previous: Affine2,
    /// How often it has jumped. A character does not ride along on a jump.
    pub(crate) teleports: u32,
    /// The world's count of steps when a character last moved it.
    walked: Option<u64>,
    link: Link,
}

impl Body {
    #[inline]
    pub(crate) fn placed(&self) -> PlacedShape<'_> {
        PlacedShape {
            shape: &self.collider.shape,
            transform: self.collider.transform,
            bounds: self.bounds,
            one_way: self.collider.one_way,
            skips_one_way: false,
        }
    }

    #[inline]
    pub(crate) fn info(&self, id: ColliderId) -> ColliderInfo {
        let Collider {
            node, layers, tag, ..
        } = self.collider;
        ColliderInfo {
            id,
            node,
            layers,
            tag,
        }
    }

    /// Must follow each change to the collider.
    #[inline]
    fn refresh(&mut self, slot: u32, broad_phase: &mut BroadPhase) {
        let in_play = self.collider.enabled && !self.link.is_suspended;
        self.bounds = if in_play {
            self.collider.placed().bounds
        } else {
            Rect::NOTHING
        };
        broad_phase.set(slot, self.bounds);
    }
}

impl CollisionWorld {
    /// A world with no colliders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a collider. Queries find it at once, unless it follows a node and was given no place of
    /// its own: then it waits for the next [`sync`](Self::sync). A grid never waits.
    ///
    /// It fails if its transform is not finite or leaves it no area.
    pub fn collider_add(&mut self, collider: Collider) -> Result<ColliderId, CollideError> {
        collider.check("a collider")?;
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot {
                generation: 0,
                body: None,
            });
            self.slots.len() as u32 - 1
        });
        let Slot { generation, body } = &mut self.slots[slot as usize];
        let body = body.insert(Body {
            bounds: Rect::NOTHING,
            previous: collider.transform,
            teleports: 0,
            walked: None,
            link: Link::new(&collider),
            collider,
        });
        body.refresh(slot, &mut self.broad_phase);
        self.sensors.note(slot, body.collider.sensor);
        self.count += 1;
        Ok(ColliderId {
            slot,
            generation: *generation,
        })
    }

    /// Removes a collider, and returns it. At the next [`step`](Self::step) it exits each sensor that it was in.
    pub fn collider_remove(&mut self, id: ColliderId) -> Result<Collider, CollideError> {
        let slot = self
            .slots
            .get_mut(id.slot as usize)
            .filter(|slot| slot.generation == id.generation);
        let stale = CollideError::StaleCollider(id);
        let Some((body, slot)) = slot.and_then(|slot| Some((slot.body.take()?, slot))) else {
            return Err(stale);
        };
        // A slot that has run out of generations retires, so that no handle comes back to life.
        if let Some(generation) = slot.generation.checked_add(1) {
            slot.generation = generation;
            self.free.push(id.slot);
        }
        self.broad_phase.remove(id.slot);
        self.sensors.note(id.slot, false);
        self.count -= 1;
        Ok(body.collider)
    }

    /// A collider as it is now.
    #[inline]
    pub fn collider(&self, id: ColliderId) -> Result<&Collider, CollideError> {
        Ok(&self.body(id)?.collider)
    }

    /// Changes anything about a collider. If the result is not valid, the collider stays as it was.
    pub fn collider_edit(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut Collider),
    ) -> Result<(), CollideError> {
        let mut collider = self.collider(id)?.clone();
        edit(&mut collider);
        collider.check(id)?;
        self.sensors.note(id.slot, collider.sensor);
        self.change(id, |body| {
            if collider.node != body.collider.node {
                body.link = Link::new(&collider);
            } else if collider.pos() != body.collider.pos() {
                body.link.leads = true;
            }
            body.collider = collider;
        })
    }

    /// Whether a collider is still there.
    pub fn contains(&self, id: ColliderId) -> bool {
        self.body(id).is_ok()
    }

    /// How many colliders there are.
    pub fn collider_count(&self) -> usize {
        self.count
    }

    /// Every collider, in the order of their handles.
    pub fn colliders(&self) -> impl Iterator<Item = (ColliderId, &Collider)> {
        self.bodies().map(|(id, body)| (id, &body.collider))
    }

    /// Moves a collider, whatever is in the way. Its node follows at the next [`sync`](Self::sync).
    ///
    /// To characters this is motion, which carries and pushes them.
    #[inline]
    pub fn set_pos(&mut self, id: ColliderId, pos: Vec2) -> Result<(), CollideError> {
        check_points(id, &[pos])?;
        self.change(id, |body| {
            body.link.leads |= pos != body.collider.pos();
            body.collider.transform.translation = pos;
        })
    }

    /// As [`set_pos`](Self::set_pos), but it is a jump: nothing on the way is pushed, and its node is
    /// not drawn in between.
    pub fn teleport(&mut self, id: ColliderId, pos: Vec2) -> Result<(), CollideError> {
        self.set_pos(id, pos)?;
        self.change(id, |body| {
            body.previous = body.collider.transform;
            body.teleports = body.teleports.wrapping_add(1);
            (body.link.leads, body.link.jumps) = (true, true);
        })
    }

    /// Ends a tick: works out the [`sensor_events`](Self::sensor_events), and notes where each collider
    /// is, from which characters know how platforms move.
    ///
    /// A game whose colliders follow nodes calls [`update`](Self::update) instead.
    pub fn step(&mut self) {
        self.step_sensors();
        self.forget_motion();
    }

    #[inline]
    pub(crate) fn body(&self, id: ColliderId) -> Result<&Body, CollideError> {
        match self.body_in(id.slot) {
            Some((found, body)) if found == id => Ok(body),
            _ => Err(CollideError::StaleCollider(id)),
        }
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = (ColliderId, &Body)> {
        (0..self.slots.len() as u32).filter_map(|slot| self.body_in(slot))
    }

    #[inline]
    fn body_in(&self, slot: u32) -> Option<(ColliderId, &Body)> {
        let Slot { generation, body } = self.slots.get(slot as usize)?;
        Some((
            ColliderId {
                slot,
                generation: *generation,
            },
            body.as_ref()?,
        ))
    }

    #[inline]
    fn change(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(&mut Body),
    ) -> Result<(), CollideError> {
        let slot = self
            .slots
            .get_mut(id.slot as usize)
            .filter(|slot| slot.generation == id.generation);
        let Some(body) = slot.and_then(|slot| slot.body.as_mut()) else {
            return Err(CollideError::StaleCollider(id));
        };
        change(body);
        body.refresh(id.slot, &mut self.broad_phase);
        self.motion.note(body);
        Ok(())
    }
}

impl StateHash for CollisionWorld {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.count, &self.free));
        for (id, body) in self.bodies() {
            hasher.add(&(
                id,
                &body.collider,
                body.previous.to_cols_array(),
                (body.teleports, body.walked),
                &body.link,
            ));
        }
        hasher.add(&(&self.sensors, &self.motion));
    }
}
