#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../src/bin/physics/main.rs"]
pub(crate) mod toy;

use stage::collide::CollisionShape;
use stage::physics::{Body, StagePhysics};
use stage::prelude::*;
use stage::replay::Part;
use stage::tree::{Follow, ViewId};
use stage_test::Harness;
use toy::{Toy, app};

use crate::support::{difference, example, folder, outcome, screenshot};

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/physics.replay");

/// How many bodies are in the rectangle.
fn count(game: &Harness<Toy>, area: Rect) -> usize {
    let is_there = |&node: &NodeId| area.contains(game.stage().world_origin(node).unwrap());
    game.stage().physics().bodies().filter(is_there).count()
}

/// Fires at the pyramid and the tower, throws a crate, and digs.
fn play(game: &mut Harness<Toy>) -> Result {
    game.step(45)?;
    let (pyramid_top, tower) = (
        Rect::new(470.0, 280.0, 120.0, 50.0),
        Rect::new(600.0, 80.0, 24.0, 95.0),
    );
    assert_eq!((count(game, pyramid_top), count(game, tower)), (3, 4));
    for aim in [0, 2, 20, 4] {
        game.hold(Key::Up, aim)?.tap(Key::Space)?.step(24)?;
    }
    game.step(30)?;
    assert!(count(game, pyramid_top) < 3 && count(game, tower) < 4);

    game.point_at(vec2(478.0, 388.0))?
        .press(MouseButton::Left)?
        .step(1)?;
    game.point_at(vec2(300.0, 300.0))?
        .step(25)?
        .release(MouseButton::Left)?
        .step(40)?;
    assert!(
        count(game, Rect::new(200.0, 330.0, 225.0, 100.0)) > 10,
        "a crate lies on the bridge"
    );

    for column in 21..24 {
        game.click(vec2(column as f32 * 25.0 + 12.0, 418.0))?;
        assert_eq!(
            game.game().ground.get(game.stage(), ivec2(column, 16)),
            None
        );
    }
    game.step(60)?;
    assert!(
        count(game, Rect::new(525.0, 402.0, 75.0, 25.0)) > 0,
        "a crate fell into the hole"
    );
    Ok(())
}

#[test]
fn a_game_that_is_played_replays_and_ends_as_on_every_platform() -> Result {
    let path = folder("physics-played").join("run.replay");
    let mut game = Harness::<Toy>::start(app().record(&path))?;
    play(&mut game)?;
    let hashes = game.runtime_mut().state_hashes();
    assert_eq!(hashes.get(Part::Physics), Some(1_304_629_047));
    game.finish()?;

    let mut again = Harness::<Toy>::start(app().replay(&path))?;
    assert_eq!(again.step(u64::MAX)?.runtime_mut().state_hashes(), hashes);
    Ok(())
}

/// The browser tests play the same file.
#[test]
fn the_stored_recording_plays() {
    assert_eq!(
        outcome(example("physics", "--headless --replay").arg(REPLAY)),
        (0, String::new())
    );
}

#[test]
fn a_key_shows_the_outlines() {
    let after = |key| {
        screenshot(
            &format!("physics-{key}"),
            "physics",
            &format!("--headless --ticks 3 --keys {key}:1-2"),
        )
    };
    assert!(difference(&after("D"), &after("X")) > 0.01);
}

/// After a change to the example or to rapier's version:
///
/// ```sh
/// cargo test -p stage-examples --features physics --test all record_the_physics -- --ignored
/// ```
#[test]
#[ignore = "writes physics.replay"]
fn record_the_physics_replay() -> Result {
    let mut game = Harness::<Toy>::start(app().record(REPLAY))?;
    play(&mut game)?;
    game.finish()
}

/// A crate on a lift that a tween moves, with the camera on the crate.
struct Ride {
    lift: NodeId,
    rider: NodeId,
}

impl Game for Ride {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let block = CollisionShape::rect(Rect::new(-8.0, -8.0, 16.0, 16.0))?;
        let [lift, rider] =
            [16.0, 0.0].map(|y| ctx.stage.root_add(Place::default().at(vec2(0.0, y))));
        ctx.stage.body_add(lift, Body::kinematic(block.clone()))?;
        ctx.stage.body_add(rider, Body::dynamic(block))?;
        ctx.stage
            .tween(lift, Tween::move_by(vec2(0.0, -1200.0), 10.0))?;
        ctx.stage.camera_mut().set_follow(Follow::new(rider));
        Ok(Self { lift, rider })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.set_paused(ctx.input.pressed(Key::P));
        Ok(())
    }
}

#[test]
fn a_body_keeps_up_with_a_tween_and_a_camera_with_the_body_and_a_pause_stops_them() -> Result {
    let mut game = Harness::<Ride>::start(App::new("Ride"))?;
    let (lift, rider) = (game.game().lift, game.game().rider);
    let stage = game.step(30)?.stage();
    let pos = stage.world_origin(rider)?;
    // The lift rises by two units in a tick.
    assert!((stage.world_origin(lift)?.y - pos.y - 16.0).abs() < 0.3);
    assert!(
        stage
            .world_to_screen(ViewId::MAIN, pos)?
            .distance(vec2(400.0, 300.0))
            < 0.6
    );

    let paused = game.tap(Key::P)?.stage().world_origin(rider)?;
    assert_eq!(game.step(10)?.stage().world_origin(rider)?, paused);
    Ok(())
}

#[test]
fn a_game_with_no_bodies_records_no_part_for_them() -> Result {
    struct Empty;

    impl Game for Empty {
        fn ready(_: &mut Context) -> Result<Self> {
            Ok(Self)
        }
    }

    let mut game = Harness::<Empty>::start(App::new("Empty"))?;
    assert_eq!(
        game.step(2)?
            .runtime_mut()
            .state_hashes()
            .get(Part::Physics),
        None
    );
    Ok(())
}
