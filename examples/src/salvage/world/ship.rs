use stage::level::Terrain;
use stage::math::shortest_turn;
use stage::prelude::*;

use super::{Event, Model, Shot, Status, World, ahead, square};

/// What the pilot asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Helm {
    /// From -1, left, to 1.
    pub turn: f32,
    /// Whether to burn the engine.
    pub thrust: bool,
    /// Whether to shoot.
    pub fire: bool,
}

/// The player's ship.
#[derive(Clone, Debug)]
pub struct Ship {
    /// Its kind.
    pub model: &'static Model,
    /// Its middle.
    pub pos: Vec2,
    /// Pixels in a second.
    pub velocity: Vec2,
    /// Where its nose points.
    pub heading: f32,
    /// How many more hits wreck it.
    pub hull: u32,
    /// Whether its engine is on.
    pub burning: bool,
    /// The seconds for which nothing can hurt it.
    pub grace: f32,
    reloading: f32,
}

impl Ship {
    pub(super) fn new(model: &'static Model, pos: Vec2) -> Self {
        Self {
            model,
            pos,
            velocity: Vec2::ZERO,
            heading: 0.0,
            hull: model.hull,
            burning: false,
            grace: 0.0,
            reloading: 0.0,
        }
    }

    pub(super) fn steer(&mut self, helm: Helm, dt: f32) {
        self.heading += helm.turn * self.model.turn * dt;
        self.burning = helm.thrust;
    }

    /// The dock draws it in and stands it upright.
    pub(super) fn settle(&mut self, berth: Vec2, dt: f32) {
        self.velocity = Vec2::ZERO;
        self.pos = self.pos.lerp(berth, 6.0 * dt);
        self.heading += shortest_turn(self.heading, 0.0) * 8.0 * dt;
    }
}

impl World {
    pub(super) fn fly(&mut self, terrain: &Terrain, dt: f32) {
        const BOUNCE: f32 = 0.4;
        /// A softer touch is a landing or a graze.
        const KNOCK: f32 = 20.0;
        let ship = &mut self.ship;
        let push = ahead(ship.heading) * ship.model.thrust * f32::from(ship.burning);
        ship.velocity += (push + Vec2::Y * self.gravity - ship.velocity * ship.model.drag) * dt;
        ship.grace = (ship.grace - dt).max(0.0);

        let slide = terrain.slide(square(ship.pos, ship.model.radius), ship.velocity * dt);
        ship.pos = slide.rect.center();
        let impact = Vec2::select(slide.blocked, ship.velocity, Vec2::ZERO);
        if let Some(side) = way_round(terrain, slide.rect, impact) {
            ship.pos = terrain.slide(slide.rect, side * 90.0 * dt).rect.center();
            return;
        }
        ship.velocity -= impact;
        if slide.floor.is_some() && !ship.burning {
            ship.velocity.x *= 1.0 - 6.0 * dt;
        }
        if impact.length() > KNOCK {
            ship.velocity -= impact * BOUNCE;
            self.events.push(Event::Bumped(
                ship.pos + impact.normalize() * ship.model.radius,
            ));
        }
        if impact.length() > ship.model.safe_speed {
            self.hurt();
        }
    }

    pub(super) fn fire(&mut self, trigger: bool, dt: f32) {
        let ship = &mut self.ship;
        ship.reloading = (ship.reloading - dt).max(0.0);
        if !trigger || ship.reloading > 0.0 {
            return;
        }
        ship.reloading = ship.model.reload;
        self.events.push(Event::Fired);
        for gun in ship.model.guns {
            let aim = ahead(ship.heading + gun);
            self.shots.push(Shot {
                id: self.ids.next(),
                pos: ship.pos + aim * ship.model.radius,
                velocity: aim * 320.0 + ship.velocity * 0.4,
                hostile: false,
                life: 0.7,
            });
        }
    }

    pub(super) fn hurt(&mut self) {
        if self.status == Status::Flying && self.ship.grace == 0.0 {
            self.ship.hull -= 1;
            self.ship.grace = 1.5;
            self.events.push(Event::Hurt);
        }
    }
}

/// The rock is drawn with its corners rounded off, so a box that only clips one slips aside.
fn way_round(terrain: &Terrain, body: Rect, impact: Vec2) -> Option<Vec2> {
    const ROUNDING: f32 = 7.0;
    let onward = impact.try_normalize()?;
    let clear = |side: &Vec2| {
        terrain
            .overlap(body.translated(side * ROUNDING + onward))
            .is_none()
    };
    [onward.perp(), -onward.perp()].into_iter().find(clear)
}
