//! A pilot with the same four keys as a player. It tries a few tactics on copies of the world, and
//! follows whichever comes out best.

use stage::level::Terrain;
use stage::math::{atan2, shortest_turn};
use stage::prelude::*;
use stage::tree::Rng;
use stage_examples::salvage::{Event, Flight, Helm, Route, Status, World};

use super::Salvage;

const DT: f32 = 1.0 / 60.0;
const FORESIGHT: u32 = 66;

#[derive(Clone, Copy)]
enum Tactic {
    /// Follows the route at this speed, with this drift added.
    Cruise(f32, Vec2),
    Attack,
}

const TACTICS: [Tactic; 8] = [
    Tactic::Cruise(125.0, Vec2::ZERO),
    Tactic::Cruise(90.0, Vec2::ZERO),
    Tactic::Cruise(50.0, Vec2::ZERO),
    Tactic::Attack,
    Tactic::Cruise(60.0, vec2(55.0, 0.0)),
    Tactic::Cruise(60.0, vec2(-55.0, 0.0)),
    Tactic::Cruise(60.0, vec2(0.0, 55.0)),
    Tactic::Cruise(60.0, vec2(0.0, -55.0)),
];

struct Pilot<'a> {
    route: &'a Route,
    terrain: Terrain<'a>,
}

/// Flies until the flight is won or lost, for three minutes at most, and lets go of the keys.
pub(super) fn fly(game: &mut Salvage) -> Result {
    let (mut tactic, mut held) = (TACTICS[0], [false; 4]);
    for tick in 0..180 * 60 {
        let flight = game.level::<Flight>()?;
        let (world, route) = (flight.world(), flight.route());
        let pilot = Pilot {
            route,
            terrain: flight.terrain(game.stage())?,
        };
        if tick % 8 == 0 {
            tactic = TACTICS
                .into_iter()
                .max_by_key(|&tactic| pilot.score(world, tactic) as i32)
                .unwrap();
        }
        let over = matches!(world.status, Status::Docked | Status::Wrecked);
        let helm = if over {
            Helm::default()
        } else {
            pilot.helm(world, tactic)
        };
        let wanted = [helm.thrust, helm.turn < 0.0, helm.turn > 0.0, helm.fire];
        for (index, action) in ["thrust", "left", "right", "fire"].into_iter().enumerate() {
            match (held[index], wanted[index]) {
                (false, true) => _ = game.press(action)?,
                (true, false) => _ = game.release(action)?,
                _ => {}
            }
        }
        held = wanted;
        if over {
            return Ok(());
        }
        game.step(1)?;
    }
    Err(Error::new(format_args!(
        "the autopilot is lost: {:?}",
        game.level::<Flight>()?.world().ship
    )))
}

impl Pilot<'_> {
    fn score(&self, world: &World, tactic: Tactic) -> f32 {
        let (mut world, mut rng, mut score, mut arrived) = (world.clone(), Rng::new(0), 0.0, false);
        for tick in 0..FORESIGHT {
            world.step(self.helm(&world, tactic), &self.terrain, &mut rng, DT);
            let soon = 1.0 - 0.5 * tick as f32 / FORESIGHT as f32;
            if !arrived {
                score += self
                    .way(&world)
                    .normalize_or_zero()
                    .dot(world.ship.velocity)
                    * DT;
            }
            for event in &world.events {
                arrived |= matches!(event, Event::Collected(_));
                score += soon
                    * match event {
                        Event::Hurt => -2000.0,
                        Event::Bumped(_) => -40.0,
                        Event::Exploded(_) => 70.0,
                        Event::Collected(_) | Event::Ended(Status::Docked) => 300.0,
                        _ => 0.0,
                    };
            }
        }
        score
    }

    fn way(&self, world: &World) -> Vec2 {
        let ship = world.ship.pos;
        let near = world.goals().find(|goal| goal.distance(ship) < 56.0);
        near.map_or_else(|| self.route.ahead(ship, 4), |goal| goal - Vec2::Y * 10.0) - ship
    }

    fn helm(&self, world: &World, tactic: Tactic) -> Helm {
        let ship = &world.ship;
        let off = |way: Vec2| shortest_turn(ship.heading, atan2(way.x, -way.y));
        let rocks = world.rocks.iter().map(|rock| rock.pos);
        let targets = (world.turrets.iter().map(|turret| turret.pos).chain(rocks))
            .map(|pos| pos - ship.pos)
            .filter(|&gap| {
                gap.length() < 170.0 && self.terrain.ray(ship.pos, gap, gap.length()).is_none()
            })
            .map(|gap| gap - ship.velocity * 0.4 * gap.length() / 320.0);
        let fire = targets
            .clone()
            .any(|gap| off(gap).abs() < 16.0 / gap.length());
        let (way, burn) = match tactic {
            Tactic::Cruise(speed, drift) => {
                let wanted = (self.way(world) * 2.2).clamp_length_max(speed) + drift;
                let push =
                    (wanted - ship.velocity) * 2.5 + wanted * ship.model.drag - Vec2::Y * 32.0;
                (push, push.length() > ship.model.thrust * 0.45)
            }
            Tactic::Attack => (
                targets
                    .min_by_key(|gap| gap.length() as u32)
                    .unwrap_or(Vec2::NEG_Y),
                false,
            ),
        };
        let error = off(way);
        Helm {
            turn: if error.abs() > 0.07 {
                error.signum()
            } else {
                0.0
            },
            thrust: world.status == Status::Ready || (burn && error.abs() < 0.6),
            fire,
        }
    }
}
