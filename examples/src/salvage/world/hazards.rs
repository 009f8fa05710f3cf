use stage::level::Terrain;
use stage::math::shortest_turn;
use stage::prelude::*;
use stage::tree::Rng;

use super::{Event, Status, World, ahead, heading_of, square};

/// A gun on the rock, which fires at a ship that it has kept in sight.
#[derive(Clone, Debug)]
pub struct Turret {
    pub(crate) id: u64,
    /// Its pivot.
    pub pos: Vec2,
    /// The heading that points away from its rock.
    pub mount: f32,
    /// The heading of its barrel.
    pub aim: f32,
    /// It fires when this reaches 1.
    pub charge: f32,
    /// How many more hits destroy it.
    pub health: u32,
}

impl Turret {
    const RADIUS: f32 = 9.0;
    /// About half the height of the screen, so that none fires unseen.
    const RANGE: f32 = 140.0;

    pub(super) fn new(id: u64, pos: Vec2, mount: f32) -> Self {
        Self {
            id,
            pos,
            mount,
            aim: mount,
            charge: 0.0,
            health: 3,
        }
    }
}

/// A rock adrift. A boulder breaks into pebbles.
#[derive(Clone, Debug)]
pub struct Rock {
    pub(crate) id: u64,
    /// Its middle.
    pub pos: Vec2,
    /// Pixels in a second.
    pub velocity: Vec2,
    /// Its size.
    pub radius: f32,
    /// How many more hits break it.
    pub health: u32,
}

impl Rock {
    pub(super) fn boulder(id: u64, pos: Vec2, rng: &mut Rng) -> Self {
        Self {
            id,
            pos,
            velocity: rng.direction() * rng.range(12.0..22.0),
            radius: 10.0,
            health: 2,
        }
    }

    pub(crate) fn is_boulder(&self) -> bool {
        self.radius > 8.0
    }
}

/// A shot in flight.
#[derive(Clone, Debug)]
pub struct Shot {
    pub(crate) id: u64,
    /// Where it is.
    pub pos: Vec2,
    /// Pixels in a second.
    pub velocity: Vec2,
    /// Whether a turret fired it.
    pub hostile: bool,
    /// The seconds that it has left.
    pub life: f32,
}

impl World {
    /// Whether the ship touches a disc. Its wings do not count.
    fn ship_touches(&self, pos: Vec2, radius: f32) -> bool {
        self.status == Status::Flying
            && self.ship.pos.distance(pos) < radius + self.ship.model.radius * 0.8
    }

    pub(super) fn move_rocks(&mut self, terrain: &Terrain, dt: f32) {
        for rock in &mut self.rocks {
            let slide = terrain.slide(square(rock.pos, rock.radius), rock.velocity * dt);
            rock.pos = slide.rect.center();
            rock.velocity = Vec2::select(slide.blocked, -rock.velocity, rock.velocity);
        }
        let Some(index) = self
            .rocks
            .iter()
            .position(|rock| self.ship_touches(rock.pos, rock.radius))
        else {
            return;
        };
        let rock = &mut self.rocks[index];
        let away = (self.ship.pos - rock.pos).normalize_or(Vec2::NEG_Y);
        self.ship.velocity = self.ship.velocity * 0.3 + away * 50.0;
        rock.health = 0;
        self.hurt();
    }

    pub(super) fn work_turrets(&mut self, terrain: &Terrain, dt: f32) {
        const SWING: f32 = 2.5;
        for turret in &mut self.turrets {
            let gap = self.ship.pos - turret.pos;
            let sees = self.status == Status::Flying
                && gap.length() < Turret::RANGE
                && terrain.ray(turret.pos, gap, gap.length()).is_none();
            let wanted = if sees { heading_of(gap) } else { turret.mount };
            turret.aim += shortest_turn(turret.aim, wanted).clamp(-SWING * dt, SWING * dt);
            // It is quick to its first shot, and slow to the next.
            let idle = 1.0 - 0.8 / self.turret_reload;
            turret.charge = match turret.charge + dt / self.turret_reload {
                charge if sees => charge,
                _ => idle,
            };
            if turret.charge >= 1.0 {
                turret.charge = 0.0;
                let (id, aim) = (self.ids.next(), ahead(turret.aim));
                let pos = turret.pos + aim * 12.0;
                self.shots.push(Shot {
                    id,
                    pos,
                    velocity: aim * 95.0,
                    hostile: true,
                    life: 3.0,
                });
                self.events.push(Event::TurretFired(pos));
            }
        }
    }

    pub(super) fn move_shots(&mut self, terrain: &Terrain, dt: f32) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            shot.pos += shot.velocity * dt;
            shot.life -= dt;
            let ended = self.strike(shot) || terrain.overlap(square(shot.pos, 0.5)).is_some();
            if ended {
                self.events.push(Event::Sparked(shot.pos));
            }
            !ended && shot.life > 0.0
        });
        self.shots = shots;
    }

    /// Harms whatever the shot has reached, and says whether there was anything.
    fn strike(&mut self, shot: &Shot) -> bool {
        if shot.hostile {
            let hit = self.ship_touches(shot.pos, 2.0);
            if hit {
                self.hurt();
            }
            return hit;
        }
        let rocks = self
            .rocks
            .iter_mut()
            .map(|rock| (rock.pos, rock.radius, &mut rock.health));
        let turrets = self
            .turrets
            .iter_mut()
            .map(|turret| (turret.pos, Turret::RADIUS, &mut turret.health));
        let target = rocks
            .chain(turrets)
            .find(|(pos, radius, _)| pos.distance(shot.pos) < radius + 3.0);
        target
            .map(|(_, _, health)| *health = health.saturating_sub(1))
            .is_some()
    }

    pub(super) fn clear_wreckage(&mut self, rng: &mut Rng) {
        for turret in self.turrets.extract_if(.., |turret| turret.health == 0) {
            self.events.push(Event::Exploded(turret.pos));
        }
        let broken: Vec<_> = self.rocks.extract_if(.., |rock| rock.health == 0).collect();
        for rock in broken {
            self.events.push(Event::Exploded(rock.pos));
            if rock.is_boulder() {
                // The pieces fly to the sides, and not at whoever broke it.
                let aside = (rock.pos - self.ship.pos).normalize_or(Vec2::Y).perp();
                self.rocks.extend([aside, -aside].map(|way| Rock {
                    id: self.ids.next(),
                    pos: rock.pos + way * 4.0,
                    velocity: way * rng.range(24.0..36.0),
                    radius: 5.0,
                    health: 1,
                }));
            }
        }
    }
}
