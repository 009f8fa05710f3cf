//! Random input breaks no example. `egui`, `tutorial` and `ui` have this among their own tests. `host`
//! and `svg` play the game of `ship`, and `bare` takes no input.
//!
//! `PLAY_TIMES` makes each test so many times as long, and `PLAY_SEED` gives other input.
#![expect(dead_code, reason = "the examples' `main`s are not called")]

#[path = "../../src/bin/animation.rs"]
mod animation;
#[path = "../../src/bin/atmosphere/main.rs"]
mod atmosphere;
#[path = "../../src/bin/bunnies.rs"]
mod bunnies;
#[path = "../../src/bin/cameras.rs"]
mod cameras;
#[path = "../../src/bin/hello.rs"]
mod hello;
#[path = "../../src/bin/lights/main.rs"]
mod lights;
#[path = "../../src/bin/materials/main.rs"]
mod materials;
#[path = "../../src/bin/paint.rs"]
mod paint;
#[path = "../../src/bin/picking.rs"]
mod picking;
#[path = "../../src/bin/scenes/main.rs"]
mod scenes;
#[path = "../../src/bin/sound.rs"]
mod sound;
#[path = "../../src/bin/text.rs"]
mod text;
#[path = "../../src/bin/view/main.rs"]
mod view;

use std::path::Path;

use stage::Controller;
use stage::collide::{CollisionShape, PathGrid, QueryFilter};
use stage::prelude::*;
use stage_examples::salvage::{self, CAVERNS, FlightScene, MODELS, Status};
use stage_examples::{look, ship::Ship};
use stage_test::{Harness, RandomPlay};

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

fn is_finite<G: Controller>(test: &Harness<G>) -> bool {
    test.game().trees(test.context()).all(|stage| {
        let mut transforms = stage.nodes().map(|node| stage.world_transform(node));
        stage.camera().center().is_finite() && transforms.all(|it| it.unwrap().is_finite())
    })
}

fn run<G: Controller>(play: RandomPlay<'_, G>, ticks: u64) -> Result {
    let played = play
        .invariant("every node and camera is somewhere", is_finite)
        .seed(setting("PLAY_SEED", 0))
        .ticks(ticks * setting("PLAY_TIMES", 1))
        .folder(Path::new(env!("CARGO_TARGET_TMPDIR")).join("random-play"))
        .run()?;
    println!("{played:?}");
    Ok(())
}

fn plain<G: Game>(app: impl Fn() -> App + 'static) -> RandomPlay<'static, G> {
    RandomPlay::new(app, |app| Harness::start(app))
}

/// A test of each game that needs no more than its app, for so many ticks.
macro_rules! plain_games {
    ($($name:ident: $game:ty, $app:expr, $ticks:expr;)*) => {$(
        #[test]
        fn $name() -> Result {
            run(plain::<$game>(|| $app), $ticks)
        }
    )*};
}

plain_games! {
    animation: animation::Animation, look::app("Animation"), 300;
    atmosphere: atmosphere::Atmosphere, atmosphere::app(), 100;
    bunnies: bunnies::Bunnies, bunnies::app().command_line(["--count", "20"]), 300;
    cameras: cameras::Cameras, look::app("Cameras"), 300;
    dialogue: crate::dialogue::game::Dialogue, crate::dialogue::game::app(), 600;
    grids: crate::grids::game::Grids, look::app("Grids"), 300;
    hello: hello::Hello, App::new("Hello"), 100;
    lights: lights::Lights, lights::app(), 100;
    materials: materials::Materials, materials::app(), 50;
    paint: paint::Paint, look::app("Paint"), 200;
    picking: picking::Picking, look::app("Picking"), 600;
    ship: Ship, App::new("Ship").flags(Ship::flags()), 300;
    sound: sound::Desk, look::app("Sound"), 300;
    text: text::Text, look::app("Text"), 100;
}

#[test]
fn crowd() -> Result {
    use crate::crowd::game::{Chase, app};

    let play = plain::<Chase>(|| app().command_line(["--count", "30"]));
    let play = play.invariant("nobody is in a wall", |test| {
        let Chase { world, grid, .. } = test.game();
        let mut places = test.game().walkers.iter().map(|it| it.body.pos(world));
        places.all(|pos| grid.cost(grid.cell_at(pos.unwrap())) != PathGrid::WALL)
    });
    run(play, 300)
}

#[cfg(feature = "physics")]
#[test]
fn physics() -> Result {
    use crate::physics::toy::{Toy, app};

    run(plain::<Toy>(app), 150)
}

#[test]
fn platformer() -> Result {
    use crate::platformer::game::{app, first_scene, run::Run};

    let start = |app| Harness::start_scenes(app, first_scene());
    let play = RandomPlay::new(app, start).invariant("the hero is not in the ground", |test| {
        test.level::<Run>().ok().is_none_or(|run| {
            let ground = run.level.tiles("ground").unwrap();
            let terrain = ground.terrain(test.stage(), &run.rules).unwrap();
            terrain.overlap(run.hero.body).is_none()
        })
    });
    run(play, 600)
}

#[test]
fn slopes() -> Result {
    use crate::slopes::game::{Slopes, app};

    // A little slimmer than the hero.
    let core = CollisionShape::capsule(vec2(0.0, -22.0), vec2(0.0, -6.0), 5.5)?;
    let play = plain::<Slopes>(app).invariant("the hero is in the open", move |test| {
        let Slopes { world, hero, .. } = test.game();
        let feet = hero.pos(world).unwrap();
        let solids = QueryFilter::new()
            .without_one_way()
            .ignoring(hero.collider());
        world.overlaps(core.at(feet), solids).is_empty() && feet.y < test.context().size().y
    });
    run(play, 600)
}

#[test]
fn scenes() -> Result {
    let start = |app| Harness::start_scenes(app, scenes::title::Title::default());
    run(RandomPlay::new(|| look::app("Scenes"), start), 600)
}

fn salvage() -> RandomPlay<'static, stage::Scenes> {
    let start = |app| Harness::start_scenes(app, salvage::Title::default());
    RandomPlay::new(salvage::app, start).invariant("a ship that flies is whole and free", |test| {
        let scene = test.game().find::<FlightScene>();
        let flight = scene.and_then(|(scene, stage)| Some((scene.level()?, stage)));
        let flying = flight.filter(|(flight, _)| flight.world().status == Status::Flying);
        flying.is_none_or(|(flight, stage)| {
            let ship = &flight.world().ship;
            let body = Rect::from_center_size(ship.pos, Vec2::splat(2.0 * ship.model.radius - 0.1));
            (1..=ship.model.hull).contains(&ship.hull)
                && flight.terrain(stage).unwrap().overlap(body).is_none()
        })
    })
}

#[test]
fn salvage_from_its_title() -> Result {
    run(salvage(), 600)
}

#[test]
fn salvage_in_flight() -> Result {
    let play = salvage().setup(|test| {
        for caption in ["Play", MODELS[0].name, CAVERNS[0].name] {
            test.click_text(caption)?.step(40)?;
        }
        Ok(())
    });
    run(play, 600)
}

#[test]
fn view() -> Result {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let files = "star.png walker.json garden/coin.ron garden/garden.tmx sounds/chime.wav";
    files.split(' ').try_for_each(|file| {
        let app = || view::app().command_line([assets.join(file)]);
        let start = |app| Harness::start_with(app, |ctx| view::viewer::Viewer::open(ctx, true));
        let keys = [Key::Equal, Key::Minus, Key::Digit0, Key::Digit1, Key::O];
        let play = keys
            .into_iter()
            .fold(RandomPlay::new(app, start), RandomPlay::favor);
        run(play.avoid(Key::Escape), 60)
    })
}
