//! The whole game, played through its menus and keys.

mod autopilot;
mod rules;
mod samples;

use stage::Scenes;
use stage::audio::Bus;
use stage::effects::StageLights;
use stage::input::{Event, PadAxis, PadButton, PadId, TouchPhase};
use stage::prelude::*;
use stage::ui::Command;
use stage_examples::salvage::{
    self, CAVERNS, Flight, FlightScene, MODELS, Mission, Records, Settings, Status, Title, World,
};
use stage_test::Harness;

type Salvage = Harness<Scenes>;

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/salvage.replay");
/// Ticks enough for any fade.
const FADE: u64 = 40;

fn start(app: App) -> Result<Salvage> {
    Harness::start_scenes(app, Title::default())
}

/// Quits, and starts again with what was saved.
fn relaunch(game: Salvage) -> Result<Salvage> {
    let saved = game.context().saves.snapshot()?;
    game.finish()?;
    start(salvage::app().save_data(saved))
}

fn choose(game: &mut Salvage, captions: &[&str]) -> Result {
    for caption in captions {
        game.click_text(caption)?.step(FADE)?;
    }
    Ok(())
}

fn launched(model: &str, cavern: &str) -> Result<Salvage> {
    let mut game = start(salvage::app())?;
    choose(&mut game, &["Play", model, cavern])?;
    Ok(game)
}

fn world(game: &Salvage) -> &World {
    game.level::<Flight>().unwrap().world()
}

fn shows(game: &Salvage, text: &str) -> bool {
    game.outline().contains(text)
}

fn best(game: &mut Salvage, model: usize) -> Option<f32> {
    let records: Records = game
        .runtime_mut()
        .parts_mut()
        .1
        .saves
        .load_or_default(Records::SLOT);
    records.best(Mission {
        cavern: &CAVERNS[0],
        model: &MODELS[model],
    })
}

/// Wins every cavern in turn.
fn campaign(model: &str) -> Result {
    let mut game = launched(model, CAVERNS[0].name)?;
    for (cavern, onward) in CAVERNS.iter().zip(["Next cavern", "Next cavern", "Leave"]) {
        autopilot::fly(&mut game)?;
        let end = world(&game);
        println!(
            "{} in the {model}: {:.1} s, hull {}",
            cavern.name, end.seconds, end.ship.hull
        );
        assert_eq!(
            (end.status, end.cargo_left(), end.ship.model.name),
            (Status::Docked, 0, model)
        );
        game.step_until(120, |game| shows(game, "Docked!"))?;
        assert!(shows(game.check_ui()?, cavern.name));
        choose(&mut game, &[onward])?;
    }
    assert_eq!(
        game.outline().matches("Best 0:").count() + game.outline().matches("Best 1:").count(),
        3
    );
    Ok(())
}

#[test]
fn the_dart_can_win_every_cavern() -> Result {
    campaign("dart")
}

#[test]
fn the_mule_can_win_every_cavern() -> Result {
    campaign("mule")
}

#[test]
fn the_dart_outclimbs_and_outturns_the_mule() -> Result {
    let trial = |model| {
        let mut game = launched(model, "Moss Hollow")?;
        game.hold("thrust", 30)?.hold("right", 10)?;
        Ok::<_, Error>(world(&game).ship.clone())
    };
    let (dart, mule) = (trial("dart")?, trial("mule")?);
    assert!(dart.velocity.y < mule.velocity.y * 1.4 && mule.velocity.y < 0.0);
    assert!(dart.heading > mule.heading * 1.4 && mule.heading > 0.0);
    Ok(())
}

#[test]
fn crashing_again_and_again_loses_and_sets_no_time() -> Result {
    let mut game = launched("dart", "Moss Hollow")?;
    // Up into the roof, about, and down into the floor.
    while world(&game).status != Status::Wrecked && game.ticks() < 10_000 {
        game.hold("thrust", 100)?.hold("right", 42)?;
    }
    game.step_until(120, |game| shows(game, "Wrecked"))?;
    assert_eq!((world(&game).ship.hull, best(&mut game, 0)), (0, None));
    assert!(!shows(&game, "Next cavern"));

    choose(&mut game, &["Fly again"])?;
    assert_eq!(
        (world(&game).status, world(&game).ship.hull),
        (Status::Ready, MODELS[0].hull)
    );
    Ok(())
}

#[test]
fn a_pause_freezes_the_world_and_a_restart_puts_it_back() -> Result {
    let mut game = launched("mule", "Glass Deep")?;
    let state = |game: &Salvage| format!("{:?}", world(game));
    let fresh = state(&game);
    game.hold("thrust", 30)?.hold("fire", 5)?.tap("pause")?;
    // The mouse rests on a button, which lights up in the menu's first tick.
    game.step(1)?;
    let (paused, picture) = (state(&game), game.picture()?);
    assert!(paused != fresh && shows(&game, "Paused"));
    game.step(60)?;
    assert!(game.picture()? == picture);
    choose(&mut game, &["Options", "Back"])?;
    assert_eq!(state(&game), paused);

    game.tap("pause")?.step(1)?;
    assert!(state(&game) != paused && !shows(&game, "Paused"));
    game.tap("pause")?;
    choose(&mut game, &["Restart"])?;
    assert_eq!(state(&game), fresh);
    Ok(())
}

#[test]
fn a_loading_screen_names_the_cavern_until_it_is_built() -> Result {
    let loading = |cavern| {
        let scene = FlightScene::new(Mission {
            cavern,
            model: &MODELS[0],
        });
        let mut game = Harness::start_scenes(salvage::app(), scene)?;
        let picture = game.picture()?;
        assert!(game.level::<Flight>().is_err());
        assert_eq!(world(game.step(1)?).status, Status::Ready);
        Ok::<_, Error>(picture)
    };
    assert!(loading(&CAVERNS[0])? != loading(&CAVERNS[1])?);
    Ok(())
}

#[test]
fn losing_the_focus_pauses() -> Result {
    let mut game = launched("dart", "Moss Hollow")?;
    game.send(Event::FocusLost).step(2)?;
    assert!(shows(&game, "Paused"));
    Ok(())
}

#[test]
fn options_take_effect_and_survive() -> Result {
    let mut game = start(salvage::app())?;
    choose(&mut game, &["Options"])?;
    game.tap(Key::Left)?.step(1)?.tap(Key::Left)?;
    choose(&mut game, &["Fullscreen", "Turn left"])?;
    game.tap(Key::Escape)?;
    // Space is taken, so firing gets the key that thrust had.
    choose(&mut game, &["Thrust"])?;
    game.tap(Key::Space)?;
    assert!(
        shows(&game, "Space / Pad South")
            && shows(&game, "Up / Pad West")
            && shows(&game, "Left / Pad Left")
    );
    choose(&mut game, &["Back"])?;

    let mut game = relaunch(game)?;
    assert_eq!(game.context().audio.bus_volume(Bus::MUSIC), 0.25);
    assert!(game.context().is_fullscreen());
    choose(&mut game, &["Play", "dart", "Moss Hollow"])?;
    game.hold(Key::Up, 5)?;
    assert_eq!(world(&game).status, Status::Ready);
    game.hold(Key::Space, 5)?.tap(Key::Up)?;
    assert_eq!(
        (world(&game).status, world(&game).shots.len()),
        (Status::Flying, 1)
    );

    game.tap("pause")?;
    choose(&mut game, &["Options", "Reset controls", "Back"])?;
    assert_eq!(
        relaunch(game)?.context().input.actions(),
        &Settings::default().actions
    );
    Ok(())
}

#[test]
fn a_pad_reaches_everything_on_each_screen_and_no_text_overflows() -> Result {
    let mut game = start(salvage::app())?;
    for caption in ["Options", "Back", "Play", "mule", "Ember Core"] {
        choose(game.check_ui()?, &[caption])?;
    }
    choose(game.tap("pause")?.check_ui()?, &["Options"])?;
    game.check_ui().map(drop)
}

#[test]
fn a_pad_alone_rebinds_and_gets_out_of_rebinding() -> Result {
    let mut game = start(salvage::app())?;
    game.focus_text("Options")?.give(Command::Confirm)?;
    game.focus_text("Fire")?.give(Command::Confirm)?;
    assert!(shows(&game, "Press a key or button"));
    assert!(shows(
        game.tap(PadButton::Start)?.step(1)?,
        "Space / Pad West"
    ));
    // East would otherwise leave the options.
    game.give(Command::Confirm)?.tap(PadButton::East)?.step(1)?;
    assert!(shows(&game, "Space / Pad East"));
    Ok(())
}

#[test]
fn the_options_follow_a_player_who_leaves_fullscreen_with_the_systems_key() -> Result {
    let mut game = start(salvage::app())?;
    choose(&mut game, &["Options", "Fullscreen"])?;
    game.send(stage::input::Event::FullscreenChanged(false))
        .step(1)?;
    choose(&mut game, &["Reset controls"])?;
    assert!(!game.context().is_fullscreen());
    choose(&mut game, &["Fullscreen"])?;
    assert!(game.context().is_fullscreen());
    Ok(())
}

#[test]
fn the_engine_is_heard_only_while_it_burns() -> Result {
    let mut game = start(salvage::app())?;
    assert!(game.listen(90)?.peak() > 0.02);
    choose(&mut game, &["Options"])?;
    for _ in 0..7 {
        game.tap(Key::Left)?.step(1)?;
    }
    choose(&mut game, &["Back", "Play", "dart", "Moss Hollow"])?;
    assert!(game.listen(10)?.is_silent());
    assert!(game.press("thrust")?.listen(20)?.peak() > 0.05);
    assert!(game.tap("pause")?.step(15)?.listen(10)?.is_silent());
    Ok(())
}

#[test]
fn a_cavern_has_its_tune_and_is_dark_beyond_the_ships_lamp() -> Result {
    let mut game = launched("dart", "Moss Hollow")?;
    assert!(game.step(90)?.listen(30)?.peak() > 0.02);
    let (ship, stage) = (world(&game).ship.pos, game.stage());
    let red = |offset| stage.light_at(ship + offset, &game.context().resources).r;
    // Above it is open air, and below it the rock under the dock.
    assert!(red(vec2(0.0, -50.0)) > 1.5);
    assert_eq!(red(vec2(0.0, 50.0)), 0.46);
    Ok(())
}

#[test]
fn it_plays_with_a_pad_alone() -> Result {
    let mut game = start(salvage::app())?;
    let stick = |x| Event::PadMove(PadId(0), PadAxis::LeftX, x);
    game.tap(PadButton::South)?
        .send(stick(1.0))
        .step(1)?
        .send(stick(0.0));
    game.tap(PadButton::South)?
        .step(1)?
        .tap(PadButton::South)?
        .step(FADE)?;
    game.send(stick(-1.0))
        .hold(PadButton::South, 10)?
        .tap(PadButton::West)?;
    let World { ship, shots, .. } = world(&game);
    assert!(ship.heading < 0.0 && ship.velocity.y < 0.0);
    assert_eq!((ship.model.name, shots.len()), ("mule", 3));
    assert!(shows(game.tap(PadButton::Start)?, "Paused"));
    Ok(())
}

#[test]
fn two_thumbs_fly_and_pause() -> Result {
    let mut game = launched("dart", "Moss Hollow")?;
    let press = |id, x, y| Event::Touch {
        id,
        phase: TouchPhase::Started,
        pos: vec2(x, y),
    };
    // One is beside the picture, as on a wide phone.
    game.send(press(0, 500.0, 230.0)).step(20)?;
    game.send(press(1, 30.0, 200.0)).step(5)?;
    let World { ship, shots, .. } = world(&game);
    assert!(ship.heading < 0.0 && ship.velocity.y < 0.0 && shots.is_empty());
    assert!(!shows(game.send(press(2, 240.0, 100.0)).step(1)?, "Paused"));
    assert!(game.widget("Thrust").is_ok());
    assert!(shows(game.send(press(3, 444.0, 108.0)).step(1)?, "Paused"));
    assert!(game.widget("Thrust").is_err() && !game.step(2)?.context().input.held("thrust"));
    Ok(())
}

#[test]
fn a_best_time_survives_and_a_slower_one_leaves_it() -> Result {
    let mut game = launched("dart", "Moss Hollow")?;
    autopilot::fly(&mut game)?;
    game.step_until(120, |game| shows(game, "A new best time!"))?;
    let first = world(&game).seconds;

    let mut game = relaunch(game)?;
    assert_eq!(
        [best(&mut game, 0), best(&mut game, 1)],
        [Some(first), None]
    );
    choose(&mut game, &["Play", "dart", "Moss Hollow"])?;
    game.tap("thrust")?.step(30 * 60)?;
    autopilot::fly(&mut game)?;
    game.step_until(120, |game| shows(game, "Your best is"))?;
    assert_eq!(
        (world(&game).status, best(&mut game, 0)),
        (Status::Docked, Some(first))
    );
    Ok(())
}

#[test]
fn the_committed_replay_still_wins() -> Result {
    let mut game = start(salvage::app().replay(REPLAY))?;
    game.step_until(10_000, |game| game.is_over())?;
    assert!(shows(&game, "Docked!"));
    game.finish()
}

#[test]
fn the_committed_replay_passes_the_check_of_rewinding() -> Result {
    let mut game = start(salvage::app().replay(REPLAY).check_rewind(true))?;
    game.step_until(10_000, |game| game.is_over())?;
    assert!(shows(&game, "Docked!"));
    game.finish()
}

#[test]
fn a_flight_that_has_ended_can_be_restored_and_flown_again() -> Result {
    let mut game = launched("dart", "Moss Hollow")?;
    let snapshot = game.runtime_mut().snapshot()?;
    let fly = |game: &mut Salvage| -> Result<_> {
        game.hold("thrust", 90)?;
        Ok((game.runtime_mut().state_hashes(), game.picture()?))
    };
    let first = fly(&mut game)?;
    game.runtime_mut()
        .parts_mut()
        .1
        .scenes
        .reset(Title::default());
    assert!(game.step(FADE)?.scene::<FlightScene>().is_err());
    game.runtime_mut().restore(&snapshot)?;
    assert!(fly(&mut game)? == first);
    Ok(())
}

/// After a change to the game, this makes the replay again, and then the README's GIF:
///
/// ```sh
/// cargo test -p stage-examples --test all record_the_replay -- --ignored
/// cargo run -p stage-examples --bin salvage -- --headless --replay examples/salvage.replay \
///     --ticks 450 --clip docs/images/salvage.gif --fps 12
/// ```
#[test]
#[ignore = "writes salvage.replay"]
fn record_the_replay() -> Result {
    let mut game = start(salvage::app().record(REPLAY))?;
    game.step(66)?.tap(Key::Enter)?.step(36)?.tap(Key::Enter)?;
    game.step(14)?
        .tap(Key::Right)?
        .step(18)?
        .tap(Key::Enter)?
        .step(50)?;
    autopilot::fly(&mut game)?;
    game.step_until(120, |game| shows(game, "Docked!"))?
        .step(90)?;
    game.finish()
}
