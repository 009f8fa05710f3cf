//! The level.

pub(super) mod effects;
mod hud;
pub(super) mod lights;
pub(super) mod scenery;
mod sprites;
mod thumbs;

use std::rc::Rc;

use stage::assets::Gate;
use stage::audio::Sound;
use stage::level::{Level, Terrain, TileLayer, TileRules};
use stage::prelude::*;
use stage::scene::{Flow, LevelHooks, LevelScene, Loading};
use stage::tree::Follow;
use stage::ui::Ui;

use super::kit::{self, Kit, Tune};
use super::menus::{Debrief, Pause};
use super::{Event, Helm, Mission, Records, Route, Status, World, controls, profile};
use effects::Effects;
use sprites::Sprites;

/// The scene of a [`Mission`].
pub type FlightScene = LevelScene<Flight, Context>;

/// A mission under way.
#[derive(Clone, Debug)]
pub struct Flight {
    mission: Mission,
    world: World,
    helm: Helm,
    route: Route,
    walls: TileLayer,
    rules: TileRules,
    bounds: Rect,
    new_record: bool,
    /// The seconds since it was won or lost.
    aftermath: f32,
    kit: Rc<Kit>,
    sprites: Sprites,
    effects: Effects,
    thumbs: Ui<()>,
    /// What the camera follows: a point ahead of the ship.
    focus: NodeId,
}

impl Flight {
    /// Its state.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The way to the next goal.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Its walls, which are kept in its tree.
    pub fn terrain<'a>(&'a self, stage: &'a Stage) -> Result<Terrain<'a>> {
        Ok(self.walls.terrain(stage, &self.rules)?)
    }

    fn keep_time(&mut self, ctx: &mut Context) {
        let mut records: Records = ctx.saves.load_or_default(Records::SLOT);
        self.new_record = records.offer(self.mission, self.world.seconds);
        profile::store(ctx, Records::SLOT, &records);
    }
}

fn map_path(mission: &Mission) -> String {
    format!("{}.tmx", mission.cavern.stem)
}

impl LevelHooks<Context> for Flight {
    type Params = Mission;

    fn gate(mission: &Mission, ctx: &mut Context) -> Result<Gate> {
        Ok(Gate::new()
            .with(&ctx.assets.load::<Level>(&map_path(mission)))
            .with(&ctx.assets.load::<Sound>("sounds/engine.wav")))
    }

    fn draw_loading(mission: &Mission, ctx: &mut Context, loading: &Loading) -> Result {
        match *loading {
            Loading::Pending(progress) => hud::loading(ctx, mission, progress),
            Loading::Ready(_) => hud::loading(ctx, mission, 1.0),
            _ => ctx.draw_loading_screen(loading),
        }
    }

    fn build_world(&mission: &Mission, ctx: &mut Context) -> Result<Self> {
        let kit = Kit::of(ctx)?;
        let level = ctx.assets.load::<Level>(&map_path(&mission));
        let level = ctx.asset(&level)?;
        let map = scenery::build(ctx, &kit, &level)?;
        let world = World::new(mission.model, &map, &level.properties, &mut ctx.rng)?;
        let (walls, rules) = (map.tiles("walls")?, TileRules::all_solid());

        let focus = ctx.stage.root_add(Place::default());
        ctx.stage.camera_mut().set_follow(Follow {
            smoothing: 0.16,
            ..Follow::new(focus)
        });
        let sprites = Sprites::new(ctx, &kit, &map, &world)?;
        Ok(Self {
            mission,
            helm: Helm::default(),
            route: Route::new(
                &walls.terrain(&ctx.stage, &rules)?,
                map.bounds,
                world.goals(),
            ),
            walls,
            rules,
            bounds: map.bounds,
            new_record: false,
            aftermath: 0.0,
            effects: Effects::new(ctx, map.actors, sprites.nozzle)?,
            thumbs: thumbs::add(ctx)?,
            sprites,
            kit,
            world,
            focus,
        })
    }

    fn world_ready(&mut self, ctx: &mut Context) -> Result {
        kit::music(ctx, Tune::Descent)?;
        self.effects.start_engine(ctx)
    }

    fn handle_input(&mut self, ctx: &mut Context) -> Result<Flow> {
        self.thumbs.set_visible(ctx, (), true)?;
        self.thumbs.update(ctx)?;
        self.helm = controls::helm(&ctx.input);
        // A hidden tab runs no tick until it has the focus again.
        let lost_focus = stage::input::Event::FocusLost;
        let was_away = !ctx.input.focused() || ctx.input.events().contains(&lost_focus);
        let wants_pause = ctx.input.consume("pause") || was_away;
        if wants_pause && self.aftermath == 0.0 {
            ctx.scenes.push(Pause::new(self.mission));
            return Ok(Flow::Consumed);
        }
        Ok(Flow::Continue)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let dt = ctx.dt();
        let terrain = self.walls.terrain(&ctx.stage, &self.rules)?;
        self.world.step(self.helm, &terrain, &mut ctx.rng, dt);
        if self
            .world
            .events
            .iter()
            .any(|event| matches!(event, Event::Collected(_)))
        {
            self.route = Route::new(&terrain, self.bounds, self.world.goals());
        }
        if self.world.events.contains(&Event::Ended(Status::Docked)) {
            self.keep_time(ctx);
        }
        self.effects.show(ctx, &self.kit, &self.world)?;
        // The tree, which a replay checks by itself, shows the rest.
        ctx.hash_state(&self.world.ship.velocity);
        ctx.hash_state(&self.world.ship.hull);

        if matches!(self.world.status, Status::Docked | Status::Wrecked) {
            self.aftermath += dt;
            if self.aftermath > 1.2 {
                let won = self.world.status == Status::Docked;
                ctx.scenes.push(Debrief::new(
                    self.mission,
                    won.then_some(self.world.seconds),
                    self.new_record,
                ));
            }
        }
        Ok(())
    }

    fn camera(&mut self, ctx: &mut Context) -> Result {
        let ship = &self.world.ship;
        let lead = match self.world.status {
            Status::Ready | Status::Docked => Vec2::NEG_Y * 48.0,
            Status::Flying => ship.velocity * 0.55 - Vec2::Y * 12.0,
            Status::Wrecked => Vec2::ZERO,
        };
        ctx.stage.node_mut(self.focus)?.set_pos(ship.pos + lead);
        Ok(())
    }

    fn sync_sprites(&mut self, ctx: &mut Context) -> Result {
        self.sprites
            .sync(&mut ctx.stage, &self.kit, &self.world, &self.route)
    }

    fn hud(&mut self, ctx: &mut Context) -> Result {
        hud::draw(ctx, &self.kit, self.mission, &self.world)
    }

    fn covered(&mut self, ctx: &mut Context) -> Result {
        self.effects.set_engine(ctx, false);
        Ok(self.thumbs.set_visible(ctx, (), false)?)
    }

    fn world_ended(&mut self, ctx: &mut Context) -> Result {
        self.effects.stop_engine(ctx);
        Ok(())
    }
}
