//! One attempt at the level: coins, spikes, the flag, and what the player sees and hears of them.

use stage::assets::{AsepriteSheet, Gate, Handle};
use stage::audio::Sound;
use stage::level::{BuiltLevel, TileRules};
use stage::paint::Emitter;
use stage::prelude::*;
use stage::scene::{Flow, LevelHooks};
use stage::tree::{Follow, Region, Sequence, Sequences, Shake, Sheet};

use super::hero::{Feat, Hero, bind_controls};
use super::world::{self, foot, standing};

const INK: Color = Color::hex(0x141726);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum State {
    Playing,
    Lost,
    Won,
}

#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) hero: Hero,
    pub(crate) state: State,
    /// Those still to be collected.
    pub(crate) coins: Vec<(Rect, NodeId)>,
    pub(crate) level: BuiltLevel,
    pub(crate) rules: TileRules,
    seconds: f32,
    walker: Sequences,
    sprite: NodeId,
    dust: NodeId,
}

impl LevelHooks<Context> for Run {
    type Params = &'static str;

    fn gate(path: &Self::Params, ctx: &mut Context) -> Result<Gate> {
        // The level is built anew when a file in its gate is reloaded.
        let rows: Handle<String> = ctx.assets.load(path);
        Ok(Gate::new().with(&rows))
    }

    fn build_world(path: &Self::Params, ctx: &mut Context) -> Result<Self> {
        bind_controls(&mut ctx.input);
        let rows: String = ctx.load(path)?;
        let (level, rules) = world::build(ctx, &rows)?;
        let actors = Some(level.actors);

        let flag = Sheet::grid(ctx.load::<Region>("platformer/flag.png")?, uvec2(48, 64))?;
        let pole = ctx.stage.node_add(
            actors,
            standing(flag.frame(0), foot(level.object("flag")?.bounds())),
        )?;
        ctx.stage.play(
            pole,
            &Sequences::new([("wave", Sequence::new(flag.frames(), 10.0))])?,
            "wave",
        )?;

        let coin: AsepriteSheet = ctx.load("coin.json")?;
        let mut coins = Vec::new();
        for area in level.objects_of("coin").map(|mark| mark.bounds()) {
            let place = Place::sprite(coin.frames()[0].clone()).centered();
            let node = ctx.stage.node_add(actors, place.at(area.center()))?;
            ctx.stage.play(node, coin.sequences(), "spin")?;
            coins.push((area, node));
        }

        let hero = Hero::standing_at(foot(level.object("start")?.bounds()));
        let walker: AsepriteSheet = ctx.load("walker.json")?;
        let sprite = ctx.stage.node_add(
            actors,
            standing(&walker.frames()[0], hero.feet()).named("hero"),
        )?;
        let puffs = Emitter {
            life: 0.2..0.4,
            direction: -3.1..0.0,
            speed: 15.0..50.0,
            size: 2.0..4.0,
            ..Emitter::default()
        };
        let dust = ctx.stage.emitter_add(actors, Vec2::ZERO, puffs)?;

        ctx.stage.set_pixel_snap(true);
        ctx.stage
            .camera_mut()
            .set_bounds(level.bounds)
            .set_follow(Follow {
                offset: vec2(30.0, 0.0),
                dead_zone: vec2(32.0, 64.0),
                smoothing: 0.08,
                ..Follow::new(sprite)
            });
        let walker = walker.sequences().clone();
        Ok(Self {
            hero,
            state: State::Playing,
            coins,
            seconds: 0.0,
            level,
            rules,
            walker,
            sprite,
            dust,
        })
    }

    fn handle_input(&mut self, ctx: &mut Context) -> Result<Flow> {
        if ctx.input.pressed("restart") {
            ctx.scenes.restart();
        }
        Ok(Flow::Continue)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.state != State::Playing {
            return Ok(());
        }
        self.seconds += ctx.dt();
        let terrain = self
            .level
            .tiles("ground")?
            .terrain(&ctx.stage, &self.rules)?;
        if let Some(feat) = self.hero.step(&ctx.input, terrain, ctx.dt()) {
            self.puff(ctx, 6);
            if matches!(feat, Feat::Jumped) {
                play(ctx, "jump")?;
            }
        }
        self.collect_coins(ctx)?;
        self.check_the_end(ctx)
    }

    fn sync_sprites(&mut self, ctx: &mut Context) -> Result {
        let speed = self.hero.velocity.x;
        let mut sprite = ctx.stage.node_mut(self.sprite)?;
        sprite
            .set_pos(self.hero.feet())
            .set_visible(self.state != State::Lost);
        if speed != 0.0 {
            sprite.set_flip_x(speed < 0.0);
        }
        let walking = self.hero.grounded && speed != 0.0 && self.state == State::Playing;
        let tag = if walking { "walk" } else { "stand" };
        ctx.stage
            .play(self.sprite, &self.walker, tag)?
            .set_speed(1.5);
        Ok(())
    }

    fn hud(&mut self, ctx: &mut Context) -> Result {
        let all = self.level.objects_of("coin").count();
        let found = all - self.coins.len();
        let (center, style) = (ctx.center(), TextStyle::sized(12.0).colored(INK));
        let mut canvas = ctx.screen_canvas()?;
        canvas.text(
            vec2(8.0, 5.0),
            format_args!("Coins {found} / {all}"),
            &style,
        )?;
        let message = match self.state {
            State::Won => &format!("You made it in {:.1} s. R plays again", self.seconds),
            State::Playing if self.seconds < 4.0 => {
                "Arrows run, Space jumps, Down drops, R restarts"
            }
            _ => return Ok(()),
        };
        let banner = Rect::from_center_size(vec2(center.x, 44.0), vec2(320.0, 24.0));
        canvas.rounded_rect(banner, 6.0, INK.with_alpha(0.8));
        canvas.text(
            banner.center(),
            message,
            &style.colored(Color::WHITE).centered(),
        )
    }
}

impl Run {
    fn collect_coins(&mut self, ctx: &mut Context) -> Result {
        let body = self.hero.body;
        for (_, node) in self.coins.extract_if(.., |(area, _)| area.overlaps(body)) {
            ctx.stage
                .tween(node, Tween::move_by(vec2(0.0, -24.0), 0.25))?;
            ctx.stage
                .tween(node, Tween::alpha(0.0, 0.25).then_remove())?;
            play(ctx, "coin")?;
        }
        Ok(())
    }

    fn check_the_end(&mut self, ctx: &mut Context) -> Result {
        let body = self.hero.body;
        // Spikes are kinder than they look.
        let spiked = self
            .level
            .objects_of("spikes")
            .any(|mark| mark.bounds().grown(-5.0).overlaps(body));
        let flag = self.level.object("flag")?.bounds();
        if spiked || body.min.y > self.level.bounds.max.y {
            self.state = State::Lost;
            self.puff(ctx, 40);
            ctx.stage.camera_mut().shake(Shake {
                strength: 4.0,
                ..Shake::default()
            });
            ctx.scenes.fade(1.0).restart();
            play(ctx, "hurt")?;
        } else if self.hero.grounded && body.max.x > flag.min.x {
            self.state = State::Won;
            self.puff(ctx, 40);
            play(ctx, "goal")?;
        }
        Ok(())
    }

    fn puff(&self, ctx: &mut Context, count: usize) {
        if let Some(dust) = ctx.stage.particles_mut(self.dust) {
            dust.burst_at(self.hero.feet(), count);
        }
    }
}

fn play(ctx: &mut Context, name: &str) -> Result {
    let sound: Sound = ctx.load(&format!("platformer/{name}.wav"))?;
    ctx.audio.play(&sound);
    Ok(())
}
