//! A recording of version 1, of a game with levels, a pad menu, a pool and held clocks.

use std::path::Path;

use stage::MenuStyle;
use stage::assets::Gate;
use stage::input::PadButton;
use stage::prelude::*;
use stage::scene::{LevelHooks, LevelScene, Menu, MenuEvent, SpritePool, Widget};

use crate::probe::{log, logged, scratch};

#[derive(Default)]
struct Lobby {
    menu: Menu<u8>,
    frozen: u32,
}

impl Scene<Context> for Lobby {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        let items = [0, 1, 2, 3, 4, 5, 6].map(|room| (room, "Room", Widget::Button));
        self.menu = ctx.text_menu(None, ctx.center(), &MenuStyle::default(), &items)?;
        let sign = ctx.stage.root_add(Place::default());
        ctx.stage.tween(sign, Tween::alpha(0.0, 0.1))?;
        Ok(())
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        if let Some(MenuEvent::Chosen(room)) = self.menu.update(&mut ctx.stage, &mut ctx.input) {
            ctx.scenes.push(LevelScene::<Room, _>::new(room));
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.frozen = self.frozen.saturating_sub(1);
        if ctx.stage.clock_events().len() > 0 {
            ctx.stage.root_add(Place::default().named("dust"));
            self.frozen = if ctx.tick() == 6 { 3 } else { self.frozen };
        }
        Ok(())
    }

    fn holds_clocks(&self) -> bool {
        self.frozen > 0
    }
}

#[derive(Clone)]
struct Room {
    sparks: SpritePool,
    age: u64,
}

impl LevelHooks<Context> for Room {
    type Params = u8;

    fn gate(_: &u8, _: &mut Context) -> Result<Gate> {
        Ok(Gate::new())
    }

    fn build_world(room: &u8, ctx: &mut Context) -> Result<Self> {
        log(format!("room {room} at {}", ctx.tick()));
        let pos = ctx.rng.point_in(Rect::from_size(ctx.size()));
        let spark = Place::solid(Vec2::ONE, Color::RED).at(pos);
        ctx.stage.root_add(spark.clone());
        Ok(Self {
            sparks: SpritePool::new(None, spark),
            age: 0,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let spark = self.sparks.sprite(&mut ctx.stage, self.age / 4)?.id();
        if self.age.is_multiple_of(12) {
            ctx.stage.tween(spark, Tween::alpha(0.0, 1.0))?;
        }
        self.sparks.sweep(&mut ctx.stage);
        self.age += 1;
        if ctx.input.pressed(PadButton::North) {
            ctx.scenes.restart();
        } else if ctx.input.pressed(PadButton::East) {
            ctx.scenes.pop();
        }
        Ok(())
    }
}

fn play(app: App) -> String {
    let mut runtime = app.start_scenes(Lobby::default()).unwrap();
    runtime.step(u64::MAX).unwrap();
    runtime.abort().unwrap();
    logged()
}

fn sample() -> App {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    App::new("Arcade").replay(samples.join("version-1-levels.replay"))
}

#[test]
fn a_recording_of_version_1_with_levels_and_a_pad_menu_still_plays() {
    assert_eq!(play(sample()), "room 1 at 43, room 2 at 136");
}

#[test]
fn its_input_recorded_anew_meets_repeats_and_levels_built_on_entry() {
    assert_eq!(
        play(sample().record(scratch("arcade.replay"))),
        "room 4 at 42, room 0 at 135"
    );
}
