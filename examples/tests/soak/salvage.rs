//! A monkey plays salvage, while somebody edits its files.

use stage::Scenes;
use stage::prelude::*;
use stage_examples::salvage::{self, CAVERNS, FlightScene, MODELS, Mission, Title};
use stage_test::Harness;

use crate::driver::{Driver, with_copied_assets};

const EDITED: &[&str] = &[
    "font.ttf",
    "sprites.json",
    "sprites.png",
    "dart.png",
    "caverns/title.tmx",
    "caverns/moss.tmx",
    "caverns/glass-rock.png",
    "caverns/ember-decor.png",
    "sounds/engine.wav",
    "sounds/blast.wav",
];

/// Changes the stack at once, so that no scene has a request of its own under way.
fn change(driver: &mut Driver<Scenes>, ask: impl FnOnce(&mut Context)) -> Result {
    while driver.game.game().is_fading() {
        driver.frame()?;
    }
    let (stack, ctx) = driver.game.runtime_mut().parts_mut();
    ask(ctx);
    stack.apply(ctx)
}

fn fly(driver: &mut Driver<Scenes>) -> Result {
    let mission = Mission {
        cavern: driver.rng.choose(&CAVERNS).unwrap(),
        model: driver.rng.choose(&MODELS).unwrap(),
    };
    change(driver, |ctx| {
        _ = ctx.scenes.reset(FlightScene::new(mission))
    })
}

/// The game keeps each of these from its first use on, and a monkey may be slow to need one.
fn load_what_is_kept(ctx: &mut Context) -> Result {
    for name in "blast bolt bump cargo choose docked engine hurt shot tick".split(' ') {
        ctx.load::<stage::audio::Sound>(&format!("sounds/{name}.wav"))?;
    }
    for name in ["gun.png", "pointer.png"] {
        ctx.load::<stage::tree::Region>(name)?;
    }
    for cavern in ["moss", "glass", "ember"] {
        ctx.load::<Texture>(&format!("caverns/{cavern}-chart.png"))?;
    }
    Ok(())
}

fn start(seed: u64) -> Result<Driver<Scenes>> {
    let (app, folder) = with_copied_assets(salvage::app());
    let mut driver = Driver::new(Harness::start_scenes(app, Title::default())?, folder, seed);
    load_what_is_kept(driver.ctx())?;
    Ok(driver)
}

fn act(driver: &mut Driver<Scenes>) -> Result {
    // The main menu is left at once, or the monkey would find its way out of the game.
    if driver.game.widget("Quit").is_ok() {
        return fly(driver);
    }
    driver.send_random_event();
    match driver.rng.below(100) {
        0 => fly(driver)?,
        1 | 2 if driver.game.is_in::<FlightScene>() => {
            driver.ctx().scenes.restart();
            driver.tally.restarts += 1;
        }
        3..6 => {
            let path = driver.rng.choose(EDITED).unwrap();
            driver.edit(path, &driver.read(path));
        }
        _ => {}
    }
    Ok(())
}

#[test]
#[ignore = "takes a while; run it with `cargo xtask ci soak`"]
fn salvage_stays_flat() -> Result {
    crate::soak(start, act, |driver| {
        driver.idle(1)?;
        change(driver, |ctx| _ = ctx.scenes.reset(Title::default()))?;
        driver.idle(3)
    })
}
