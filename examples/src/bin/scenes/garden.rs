use stage::assets::{AsepriteSheet, Assets, Gate, Handle, Prefab};
use stage::input::Axis;
use stage::level::{BuildOptions, Level, TileLayer, TileRules};
use stage::prelude::*;
use stage::scene::{Flow, LevelHooks, LevelScene};
use stage::tree::{Follow, Sequences};
use stage_examples::look::NIGHT;

use super::Settings;
use super::overlays::{Notice, Pause};

pub(crate) type GardenScene = LevelScene<Garden, Context>;

/// What the level hands back when it is won.
pub(crate) struct Finished {
    pub(crate) seconds: f32,
}

pub(crate) struct Files {
    map: Handle<Level>,
    walker: Handle<AsepriteSheet>,
    coin: Handle<Prefab>,
}

#[derive(Clone)]
pub(crate) struct Garden {
    /// The walker's feet, which are what collides.
    feet: Rect,
    heading: Vec2,
    coins: Vec<(NodeId, Vec2)>,
    seconds: f32,
    walker: NodeId,
    gaits: Sequences,
    obstacles: TileLayer,
    rules: TileRules,
}

impl Garden {
    pub(crate) fn files(assets: &mut Assets) -> Files {
        Files {
            map: assets.load("garden/garden.tmx"),
            walker: assets.load("walker.json"),
            coin: assets.load("garden/coin.ron"),
        }
    }
}

impl LevelHooks<Context> for Garden {
    type Params = Files;

    fn gate(files: &Files, _: &mut Context) -> Result<Gate> {
        Ok(Gate::new()
            .with(&files.map)
            .with(&files.walker)
            .with(&files.coin))
    }

    fn build_world(files: &Files, ctx: &mut Context) -> Result<Self> {
        let options = BuildOptions {
            y_sort: vec!["plants".into()],
            ..BuildOptions::default()
        };
        let world = ctx.asset(&files.map)?.build(&mut ctx.stage, &options)?;
        let mut coins = Vec::new();
        for mark in world.objects_of("coin") {
            let coin = ctx
                .asset(&files.coin)?
                .instantiate(&mut ctx.stage, Some(world.actors))?;
            ctx.stage.node_mut(coin)?.set_pos(mark.pos);
            coins.push((coin, mark.pos));
        }
        let gaits = ctx.asset(&files.walker)?.sequences().clone();
        let sprite = Place {
            origin: vec2(12.0, 29.0),
            ..Place::sprite(gaits.first_frame("stand")?)
        };
        let walker = ctx.stage.node_add(Some(world.actors), sprite)?;
        ctx.stage.set_pixel_snap(true);
        ctx.stage
            .camera_mut()
            .set_zoom(3.0)
            .set_bounds(world.bounds)
            .set_follow(Follow {
                smoothing: 0.1,
                ..Follow::new(walker)
            });

        let (x, y) = (
            Axis::new().pair(Key::Left, Key::Right),
            Axis::new().pair(Key::Up, Key::Down),
        );
        ctx.input.actions_mut().set_axis("x", x).set_axis("y", y);
        Ok(Self {
            feet: Rect::from_center_size(world.object("start")?.pos, vec2(10.0, 6.0)),
            heading: Vec2::ZERO,
            coins,
            seconds: 0.0,
            walker,
            gaits,
            obstacles: world.tiles("obstacles")?,
            rules: TileRules::all_solid(),
        })
    }

    fn world_ready(&mut self, ctx: &mut Context) -> Result {
        if ctx.shared.get::<Settings>()?.hints {
            ctx.scenes
                .remove::<Notice>()
                .push(Notice("Collect every coin. Escape pauses."));
        }
        Ok(())
    }

    fn handle_input(&mut self, ctx: &mut Context) -> Result<Flow> {
        self.heading = ctx.input.vector("x", "y");
        if ctx.input.consume(Key::Escape) {
            ctx.scenes.push(Pause::default());
            return Ok(Flow::Consumed);
        }
        Ok(Flow::Continue)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.seconds += ctx.dt();
        let stride = self.heading * (50.0 + 100.0 * ctx.shared.get::<Settings>()?.pace) * ctx.dt();
        self.feet = self
            .obstacles
            .terrain(&ctx.stage, &self.rules)?
            .slide(self.feet, stride)
            .rect;
        for (coin, _) in self
            .coins
            .extract_if(.., |(_, pos)| self.feet.grown(7.0).contains(*pos))
        {
            ctx.stage
                .tween(coin, Tween::move_by(vec2(0.0, -24.0), 0.3))?;
            ctx.stage.tween(coin, Tween::alpha(0.0, 0.3))?;
        }
        if self.coins.is_empty() {
            ctx.scenes
                .fade(0.8)
                .pop_to::<GardenScene>()
                .pop_with(Finished {
                    seconds: self.seconds,
                });
        }
        Ok(())
    }

    fn sync_sprites(&mut self, ctx: &mut Context) -> Result {
        let mut walker = ctx.stage.node_mut(self.walker)?;
        walker.set_pos(self.feet.center());
        if self.heading.x != 0.0 {
            walker.set_flip_x(self.heading.x < 0.0);
        }
        ctx.stage.play(
            self.walker,
            &self.gaits,
            if self.heading == Vec2::ZERO {
                "stand"
            } else {
                "walk"
            },
        )?;
        Ok(())
    }

    fn hud(&mut self, ctx: &mut Context) -> Result {
        let mut hud = ctx.screen_canvas()?;
        hud.rounded_rect(
            Rect::new(14.0, 14.0, 210.0, 38.0),
            10.0,
            NIGHT.with_alpha(0.85),
        );
        hud.text(
            vec2(28.0, 22.0),
            format_args!("{} to go    {:.1} s", self.coins.len(), self.seconds),
            &TextStyle::sized(19.0),
        )
    }
}
