//! One tree that lives for the whole run, as no scene of salvage does.

use std::collections::VecDeque;

use stage::assets::{Handle, Prefab, TextureOptions, encode_png};
use stage::audio::{Play, Sound};
use stage::paint::Emitter;
use stage::prelude::*;
use stage::tree::{Image, Region};
use stage_test::Harness;

use crate::driver::{Driver, with_copied_assets};

const CROWD: usize = 60;
const PREFAB: &str = r#"(version: 1, root: (content: Sheet(file: "sprites.json", play: "cargo"),
    children: [(content: Sprite(image: "gun.png", mask: 128))]))"#;
/// These are packed on one page, and edits change their sizes.
const PACKED: [&str; 3] = ["dart.png", "mule.png", "pointer.png"];

struct Churn {
    prefab: Handle<Prefab>,
    /// Oldest first, each with the asset that only it may be keeping alive.
    things: VecDeque<(NodeId, Option<Handle<Region>>)>,
    resting: bool,
}

impl Churn {
    fn add(&mut self, ctx: &mut Context) -> Result {
        let pos = ctx.rng.point_in(Rect::new(0.0, 0.0, 320.0, 180.0));
        let parent = self.things.back().map(|thing| thing.0);
        let parent = parent.filter(|&node| ctx.stage.contains(node) && ctx.rng.chance(0.2));
        let mut picture = None;
        let node = match ctx.rng.below(5) {
            0 => ctx
                .asset(&self.prefab)?
                .instantiate(&mut ctx.stage, parent)?,
            1 => {
                let style = TextStyle::sized(ctx.rng.range(6.0..60.0));
                let text = ctx.rng.next_u64() as u16;
                ctx.label_add(parent, pos, text, &style)?
            }
            2 => {
                let disc = Shape::circle(Vec2::ZERO, ctx.rng.range(2.0..20.0));
                ctx.stage.shape_add(parent, pos, disc.fill(Color::RED))?
            }
            3 => ctx.stage.emitter_add(
                parent,
                pos,
                Emitter {
                    rate: 30.0,
                    ..Emitter::default()
                },
            )?,
            _ => {
                let options = TextureOptions {
                    pack: true,
                    ..TextureOptions::default()
                };
                let handle = ctx
                    .assets
                    .load_with(ctx.rng.choose(&PACKED).unwrap(), &options);
                let region: &Region = ctx.assets.wait(&handle, &mut ctx.resources)?;
                let place = Place::sprite(region).at(pos);
                picture = Some(handle);
                ctx.stage.node_add(parent, place)?
            }
        };
        let drift = Tween::move_by(ctx.rng.direction() * 40.0, 1.0);
        ctx.stage.tween(node, drift.yoyo().forever())?;
        self.things.push_back((node, picture));
        Ok(())
    }

    fn trim(&mut self, ctx: &mut Context, most: usize) {
        for (node, _) in self.things.drain(..self.things.len().saturating_sub(most)) {
            // It may have gone with its parent.
            ctx.stage.node_remove(node).ok();
        }
    }
}

impl Game for Churn {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let prefab = ctx.assets.load_str("thing.ron", PREFAB);
        ctx.assets.wait(&prefab, &mut ctx.resources)?;
        Ok(Self {
            prefab,
            things: VecDeque::new(),
            resting: false,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.resting {
            self.trim(ctx, 0);
            return Ok(());
        }
        self.add(ctx)?;
        self.trim(ctx, CROWD);
        if ctx.input.held(Key::Space) || ctx.rng.chance(0.05) {
            let sound = ctx.load::<Sound>("sounds/shot.wav")?;
            let voice = ctx.audio.play_with(&sound, Play::looped());
            ctx.audio.fade_out(voice, ctx.rng.range(0.0..1.0));
        }
        Ok(())
    }
}

fn start(seed: u64) -> Result<Driver<Churn>> {
    let (app, folder) = with_copied_assets(App::new("Churn").size(320, 180).seed(seed));
    Ok(Driver::new(Harness::start(app)?, folder, seed))
}

fn act(driver: &mut Driver<Churn>) -> Result {
    driver.game.runtime_mut().parts_mut().0.resting = false;
    driver.send_random_event();
    match driver.rng.below(100) {
        0 => {
            let (game, ctx) = driver.game.runtime_mut().parts_mut();
            game.trim(ctx, 0);
            driver.tally.restarts += 1;
        }
        1..6 => {
            let [width, height] = [(); 2].map(|()| 1 + driver.rng.below(64) as u32);
            let png = encode_png(&Image::filled(uvec2(width, height), Color::GREEN)?)?;
            let path = driver
                .rng
                .choose(&[PACKED[0], PACKED[1], "gun.png"])
                .unwrap();
            driver.edit(path, &png);
        }
        6 => driver.edit("sprites.json", &driver.read("sprites.json")),
        _ => {}
    }
    Ok(())
}

#[test]
#[ignore = "takes a while; run it with `cargo xtask ci soak`"]
fn a_tree_that_is_never_thrown_away_stays_flat() -> Result {
    crate::soak(start, act, |driver| {
        driver.game.runtime_mut().parts_mut().0.resting = true;
        driver.idle(2)
    })
}
