use stage::prelude::*;
use stage_test::Harness;

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../src/bin/slopes.rs"]
pub(crate) mod game;

use game::Slopes;

type Test = Harness<Slopes>;

fn feet(test: &Test) -> Vec2 {
    test.game().hero.pos(&test.game().world).unwrap()
}

fn platform(test: &Test, index: usize) -> Vec2 {
    let game = test.game();
    game.world.collider(game.platforms[index]).unwrap().pos()
}

fn is_on_floor(test: &Test) -> bool {
    test.game().hero.is_on_floor()
}

/// Runs to a place, and checks that the hero never leaves the ground.
fn run_to(test: &mut Test, x: f32) -> Result {
    let way = (x - feet(test).x).signum();
    let key = if way > 0.0 { Key::Right } else { Key::Left };
    test.press(key)?.step(1)?.step_until(300, |test| {
        (feet(test).x - x) * way >= 0.0 || !is_on_floor(test)
    })?;
    assert!(
        is_on_floor(test.release(key)?),
        "in the air at {}",
        feet(test)
    );
    Ok(())
}

#[test]
fn the_hero_runs_over_the_hill_and_the_stairs_and_rides_both_platforms() -> Result {
    let test = &mut Test::start(game::app())?;
    run_to(test, 112.0)?;
    assert_eq!(feet(test).y.round(), 192.0);
    run_to(test, 205.0)?;
    test.step_until(200, |test| platform(test, 2).y < 121.0)?;
    run_to(test, 348.0)?;
    assert_eq!((feet(test).y.round(), test.game().coins), (224.0, 2));

    // The lift comes up out of the ground, and meets the ferry at the top.
    test.step_until(600, |test| feet(test).y < 96.5)?;
    run_to(test, 300.0)?;
    for _ in 0..90 {
        let offset = feet(test) - platform(test, 1);
        assert!((feet(test.step(1)?) - platform(test, 1)).distance(offset) < 0.01);
    }
    assert_eq!(test.game().coins, 3);
    test.tap("drop")?.step(10)?;
    assert!(feet(test).y > 105.0);
    Ok(())
}

#[test]
fn the_steep_slope_cannot_be_climbed() -> Result {
    let test = &mut Test::start(game::app())?;
    let (game, _) = test.runtime_mut().parts_mut();
    game.world
        .teleport(game.hero.collider(), vec2(400.0, 150.0))?;
    test.press(Key::Right)?.step_until(90, is_on_floor)?;
    assert_eq!(feet(test).y.round(), 224.0);
    assert_eq!(feet(test.tap("jump")?.step(60)?).y.round(), 224.0);
    Ok(())
}

#[test]
fn the_press_sends_the_hero_back_to_the_start() -> Result {
    let test = &mut Test::start(game::app())?;
    run_to(test, 205.0)?;
    test.step_until(200, |test| platform(test, 2).y < 121.0)?;
    run_to(test, 240.0)?;
    test.step_until(200, |test| test.game().hero.is_crushed())?;
    assert!((148.0..150.0).contains(&platform(test, 2).y));
    assert_eq!(feet(test), vec2(24.0, 224.0));
    Ok(())
}

#[test]
fn a_key_shows_the_shapes_and_hides_them_again() -> Result {
    let [mut plain, mut shown] = [Test::start(game::app())?, Test::start(game::app())?];
    for is_same in [false, true] {
        let pictures = [
            plain.tap(Key::X)?.picture()?,
            shown.tap("shapes")?.picture()?,
        ];
        assert_eq!(pictures[0] == pictures[1], is_same);
    }
    Ok(())
}

#[test]
fn a_run_is_recorded_and_replays() -> Result {
    let recording = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("slopes.replay");
    let app = || game::app().headless(true);
    let played = app().ticks(200).keys("Right:0-190,Space:30-31".parse()?);
    played.record(&recording).start::<Slopes>()?.run()?;
    let mut replay = app().replay(&recording).start::<Slopes>()?;
    replay.step(200)?;
    assert!(replay.game().hero.pos(&replay.game().world)?.x > 200.0);
    Ok(())
}
