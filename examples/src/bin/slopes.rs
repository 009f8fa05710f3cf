//! A character on slopes, stairs and moving platforms. The tiles' shapes are in `assets/slopes/level.tmx`.

use std::f32::consts::TAU;

use stage::assets::AsepriteSheet;
use stage::collide::{
    Character, Collider, ColliderId, CollisionShape, CollisionWorld, SensorEventKind,
};
use stage::input::Axis;
use stage::level::{BuildOptions, Level, TileShapes};
use stage::prelude::*;
use stage::tree::{Sequences, Shake};
use stage_examples::look::{self, NIGHT};

const SPEED: f32 = 110.0;
const GRAVITY: f32 = 1_000.0;
const JUMP_SPEED: f32 = 330.0;
const PLAYER: u32 = 1 << 1;

/// The picture of each platform, the two ends of its way, and its seconds there and back.
const PLATFORMS: [(&str, Vec2, Vec2, f32); 3] = [
    (
        "slopes/plank.png",
        vec2(324.0, 226.0),
        vec2(324.0, 96.0),
        6.0,
    ),
    (
        "slopes/plank.png",
        vec2(132.0, 96.0),
        vec2(272.0, 96.0),
        6.0,
    ),
    (
        "slopes/press.png",
        vec2(224.0, 120.0),
        vec2(224.0, 176.0),
        3.0,
    ),
];

pub(crate) struct Slopes {
    pub(crate) world: CollisionWorld,
    pub(crate) hero: Character,
    pub(crate) platforms: Vec<ColliderId>,
    pub(crate) coins: u32,
    start: Vec2,
    sprite: NodeId,
    walker: Sequences,
    shows_shapes: bool,
}

impl Game for Slopes {
    fn ready(ctx: &mut Context) -> Result<Self> {
        ctx.input
            .actions_mut()
            .set_axis("run", Axis::new().pair(Key::Left, Key::Right))
            .bind("jump", Key::Space)
            .bind("drop", Key::Down)
            .bind("shapes", Key::Tab);
        ctx.stage.set_pixel_snap(true);

        let mut world = CollisionWorld::new();
        let level: Level = ctx.load("slopes/level.tmx")?;
        let level = level.build(&mut ctx.stage, &BuildOptions::default())?;
        let shapes = TileShapes::drawn().one_way("plank");
        world.collider_add(level.tiles("ground")?.collider(&mut ctx.stage, &shapes)?)?;
        for x in [level.bounds.min.x, level.bounds.max.x] {
            let side = CollisionShape::segment(vec2(x, -100.0), vec2(x, level.bounds.max.y))?;
            world.collider_add(Collider::new(side))?;
        }

        let (actors, mut platforms) = (Some(level.actors), Vec::new());
        for (picture, from, ..) in PLATFORMS {
            let place = Place::sprite(ctx.load::<Region>(picture)?).at(from);
            let node = ctx.stage.node_add(actors, place)?;
            let mut platform = Collider::around_node(&ctx.stage, node)?;
            platform.one_way = picture.contains("plank").then_some(Vec2::NEG_Y);
            platforms.push(world.collider_add(platform)?);
        }

        let coin: AsepriteSheet = ctx.load("coin.json")?;
        let pickup = Collider::new(CollisionShape::circle(Vec2::ZERO, 6.0)?)
            .sensor()
            .with_mask(PLAYER);
        for mark in level.objects_of("coin") {
            let place = Place::sprite(coin.frames()[0].clone()).centered();
            let node = ctx
                .stage
                .node_add(actors, place.at(mark.bounds().center()))?;
            ctx.stage.play(node, coin.sequences(), "spin")?;
            world.collider_add(pickup.clone().following(node))?;
        }

        // The hero's position is its feet.
        let start = level.object("start")?.bounds().center();
        let walker: AsepriteSheet = ctx.load("walker.json")?;
        let place = Place::sprite(walker.frames()[0].clone()).at(start);
        let sprite = ctx.stage.node_add(
            actors,
            Place {
                origin: vec2(12.0, 32.0),
                ..place
            },
        )?;
        let body = CollisionShape::capsule(vec2(0.0, -22.0), vec2(0.0, -6.0), 6.0)?;
        let body = world.collider_add(Collider::new(body).following(sprite).with_layers(PLAYER))?;
        world.sync(&mut ctx.stage)?;
        Ok(Self {
            world,
            hero: Character::side_on(body).with_step_height(5.0),
            platforms,
            coins: 0,
            start,
            sprite,
            walker: walker.sequences().clone(),
            shows_shapes: false,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        // Platforms move first, so that the hero rides them in the same tick.
        for (&platform, (_, from, to, seconds)) in self.platforms.iter().zip(PLATFORMS) {
            let phase = (ctx.stage.time() / f64::from(seconds)).fract() as f32;
            let share = 0.5 - 0.5 * stage::math::cos(phase * TAU);
            self.world.set_pos(platform, from.lerp(to, share))?;
        }

        let hero = &mut self.hero;
        hero.velocity.x = ctx.input.axis("run") * SPEED;
        hero.velocity.y += GRAVITY * ctx.dt();
        if hero.is_on_floor() && ctx.input.pressed("jump") {
            hero.velocity.y = -JUMP_SPEED;
        }
        if ctx.input.pressed("drop") {
            hero.drop_through();
        }
        hero.move_and_slide(&mut self.world, ctx.dt())?;
        if hero.is_crushed() {
            self.world.teleport(hero.collider(), self.start)?;
            ctx.stage.camera_mut().shake(Shake {
                strength: 2.0,
                ..Shake::default()
            });
        }

        self.world.update(&mut ctx.stage)?;
        for event in self.world.sensor_events() {
            if let (SensorEventKind::Enter, Some(coin)) = (event.kind, event.sensor.node) {
                ctx.stage.node_remove(coin)?;
                self.coins += 1;
            }
        }
        self.shows_shapes ^= ctx.input.pressed("shapes");
        ctx.hash_state(&(&self.world, &self.hero));
        self.animate(ctx)
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        if self.shows_shapes {
            ctx.debug_draw(&(&self.world, &self.hero))?;
        }
        let keys = "Arrows run, Space jumps, Down drops, Tab shows the shapes";
        let (text, style) = (
            format_args!("Coins {}     {keys}", self.coins),
            TextStyle::sized(12.0),
        );
        ctx.screen_canvas()?
            .text(vec2(8.0, 5.0), text, &style.colored(NIGHT))
    }
}

impl Slopes {
    fn animate(&self, ctx: &mut Context) -> Result {
        let speed = self.hero.velocity.x;
        if speed != 0.0 {
            ctx.stage.node_mut(self.sprite)?.set_flip_x(speed < 0.0);
        }
        let is_walking = speed != 0.0 && self.hero.is_on_floor();
        ctx.stage.play(
            self.sprite,
            &self.walker,
            if is_walking { "walk" } else { "stand" },
        )?;
        Ok(())
    }
}

pub(crate) fn app() -> App {
    look::app("Slopes")
        .size(480, 270)
        .window_size(1440, 810)
        .fit(Fit::Integer)
        .background(Color::hex(0x7cc0ee))
}

fn main() -> ExitCode {
    app().run::<Slopes>()
}
