//! The rules. Lengths are in pixels; a heading of 0 is up, and grows clockwise.

mod hazards;
mod route;
mod ship;

use stage::level::{BuiltLevel, Properties, Terrain};
use stage::math::{atan2, direction};
use stage::prelude::*;
use stage::tree::Rng;

pub use hazards::{Rock, Shot, Turret};
pub use route::Route;
pub use ship::{Helm, Ship};

use super::Model;

/// Everything that can change in a cavern.
#[derive(Clone, Debug)]
pub struct World {
    /// The player's.
    pub ship: Ship,
    /// Where each crate is, until it is aboard.
    pub cargo: Vec<Option<Vec2>>,
    /// Those still standing.
    pub turrets: Vec<Turret>,
    /// Those still adrift.
    pub rocks: Vec<Rock>,
    /// The player's and the turrets'.
    pub shots: Vec<Shot>,
    /// Where the ship rests on its pad.
    pub berth: Vec2,
    /// How the flight stands.
    pub status: Status,
    /// The time flown.
    pub seconds: f32,
    /// What happened in the latest step.
    pub events: Vec<Event>,
    gravity: f32,
    turret_reload: f32,
    ids: Ids,
}

/// How a flight stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The clock waits for the engine.
    Ready,
    /// Under way.
    Flying,
    /// Won.
    Docked,
    /// Lost.
    Wrecked,
}

/// Something to show and to sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The ship fired.
    Fired,
    /// A turret fired from here.
    TurretFired(Vec2),
    /// A shot ended here.
    Sparked(Vec2),
    /// The ship knocked against something here.
    Bumped(Vec2),
    /// The ship lost some hull.
    Hurt,
    /// A rock or a turret was destroyed here.
    Exploded(Vec2),
    /// A crate came aboard here.
    Collected(Vec2),
    /// The status changed to this.
    Ended(Status),
}

/// Numbers that stay with a thing, so that it keeps its sprite.
#[derive(Clone, Debug, Default)]
struct Ids(u64);

impl Ids {
    fn next(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

impl World {
    pub(super) fn new(
        model: &'static Model,
        map: &BuiltLevel,
        properties: &Properties,
        rng: &mut Rng,
    ) -> Result<Self> {
        let berth = map.object("dock")?.pos - Vec2::Y * model.radius;
        let mut ids = Ids::default();
        Ok(Self {
            ship: Ship::new(model, berth),
            cargo: map.objects_of("cargo").map(|mark| Some(mark.pos)).collect(),
            turrets: map
                .objects_of("turret")
                .map(|mark| Turret::new(ids.next(), mark.pos, mark.rotation))
                .collect(),
            rocks: map
                .objects_of("rock")
                .map(|mark| Rock::boulder(ids.next(), mark.pos, rng))
                .collect(),
            shots: Vec::new(),
            berth,
            status: Status::Ready,
            seconds: 0.0,
            events: Vec::new(),
            gravity: properties.float("gravity").unwrap_or(30.0),
            turret_reload: properties.float("reload").unwrap_or(2.0),
            ids,
        })
    }

    /// How many crates are still out there.
    pub fn cargo_left(&self) -> usize {
        self.cargo.iter().flatten().count()
    }

    /// Where to go: to any crate, or with all aboard to the dock.
    pub fn goals(&self) -> impl Iterator<Item = Vec2> {
        let home = (self.cargo_left() == 0).then_some(self.berth);
        self.cargo.iter().flatten().copied().chain(home)
    }

    /// Moves everything on by `dt` seconds.
    pub fn step(&mut self, helm: Helm, terrain: &Terrain, rng: &mut Rng, dt: f32) {
        self.events.clear();
        if self.status == Status::Ready && helm.thrust {
            self.status = Status::Flying;
        }
        match self.status {
            // Until it lifts off, the ship may only look about.
            Status::Ready => self.ship.steer(helm, dt),
            Status::Flying => {
                self.seconds += dt;
                self.ship.steer(helm, dt);
                self.fly(terrain, dt);
                self.fire(helm.fire, dt);
                self.collect(dt);
            }
            Status::Docked => self.ship.settle(self.berth, dt),
            Status::Wrecked => {}
        }
        if self.status != Status::Ready {
            self.move_rocks(terrain, dt);
            self.work_turrets(terrain, dt);
            self.move_shots(terrain, dt);
            self.clear_wreckage(rng);
        }
        self.judge();
    }

    fn collect(&mut self, dt: f32) {
        const PULL: f32 = 190.0;
        let Ship {
            pos: ship, model, ..
        } = self.ship;
        for slot in &mut self.cargo {
            match *slot {
                Some(pos) if pos.distance(ship) < model.radius + 7.0 => {
                    self.events.push(Event::Collected(pos));
                    *slot = None;
                }
                Some(pos) if pos.distance(ship) < model.magnet => {
                    *slot = Some(pos.move_towards(ship, PULL * dt));
                }
                _ => {}
            }
        }
    }

    fn judge(&mut self) {
        let over_pad = Rect::from_center_size(self.berth, vec2(52.0, 32.0)).contains(self.ship.pos);
        let gentle = self.ship.velocity.length() < self.ship.model.safe_speed;
        self.status = match self.status {
            Status::Flying if self.ship.hull == 0 => Status::Wrecked,
            Status::Flying if over_pad && gentle && self.cargo_left() == 0 => Status::Docked,
            _ => return,
        };
        self.ship.burning = false;
        self.ship.grace = 0.0;
        self.events.push(Event::Ended(self.status));
    }
}

pub(super) fn ahead(heading: f32) -> Vec2 {
    -direction(heading).perp()
}

pub(super) fn heading_of(vector: Vec2) -> f32 {
    atan2(vector.x, -vector.y)
}

fn square(center: Vec2, radius: f32) -> Rect {
    Rect::from_center_size(center, Vec2::splat(radius * 2.0))
}
