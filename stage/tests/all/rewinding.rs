//! A game that runs time backwards with its history.

use std::time::Duration;

use stage::assets::{Memory, encode_png};
use stage::input::Event;
use stage::prelude::*;
use stage::replay::Part;
use stage::soft::SoftRenderer;
use stage::tree::PointerState;
use stage::{Cloner, History, Runtime};

use crate::brawl::{Brawl, Score, play_to};
use crate::probe::scratch;
use crate::sandbox::app;

fn brawl(app: App, length: usize) -> Result<Runtime<Brawl>> {
    app.start_with(|ctx| {
        ctx.history.set_length(length)?;
        Brawl::ready(ctx)
    })
}

fn tap(runtime: &mut Runtime<Brawl>, key: Key) -> Result {
    runtime.push(Event::KeyDown(key));
    runtime.push(Event::KeyUp(key));
    runtime.step(1)
}

#[test]
fn holding_the_key_shows_each_earlier_tick_until_the_history_ends() -> Result {
    let (mut straight, mut seen) = (app().start::<Brawl>()?, Vec::new());
    for ticks in 1..=60 {
        play_to(&mut straight, ticks)?;
        seen.push((straight.state_hashes(), straight.screenshot()?));
    }

    let mut runtime = brawl(app(), 40)?;
    play_to(&mut runtime, 60)?;
    assert!(!runtime.context().history.is_rewinding());
    runtime.push(Event::KeyDown(Key::R));
    for back in 1..=50 {
        runtime.step(1)?;
        let tick = 59 - back.min(40);
        assert!(
            (runtime.state_hashes(), runtime.screenshot()?) == seen[tick],
            "tick {tick}"
        );
        let ctx = runtime.context();
        assert_eq!(
            (ctx.tick(), ctx.history.available()),
            (tick as u64, tick - 19)
        );
        assert!(ctx.history.is_rewinding());
    }

    runtime.push(Event::KeyUp(Key::R));
    runtime.step(5)?;
    assert_eq!((runtime.context().tick(), runtime.ticks()), (24, 115));
    assert_eq!(runtime.context().time(), 24.0 / 60.0);
    Ok(())
}

#[test]
fn what_the_player_has_let_go_stays_let_go() -> Result {
    let mut runtime = brawl(app(), 40)?;
    play_to(&mut runtime, 7)?;
    runtime.push(Event::KeyDown(Key::R));
    // After three ticks, the key and the mouse button were both down.
    runtime.step(4)?;
    let button = runtime.game().button;
    assert_eq!(
        runtime.context().stage.pointer_state(button),
        PointerState::Down
    );
    runtime.push(Event::KeyUp(Key::R));
    runtime.step(1)?;
    let ctx = runtime.context();
    assert!(!ctx.input.held("punch"));
    assert_eq!(ctx.stage.pointer_state(button), PointerState::Over);
    assert_eq!(ctx.shared.get::<Score>()?.0, 0);
    Ok(())
}

#[test]
fn a_paused_game_steps_back_and_stays_paused() -> Result {
    let mut runtime = brawl(app(), 40)?;
    let (hashes, _) = play_to(&mut runtime, 20)?;
    tap(&mut runtime, Key::P)?;
    for _ in 0..3 {
        tap(&mut runtime, Key::R)?;
        assert!(runtime.context().is_paused());
    }
    tap(&mut runtime, Key::P)?;
    assert_eq!(
        runtime.state_hashes().get(Part::Particles),
        hashes[17].get(Part::Particles)
    );
    runtime.step(1)?;
    assert_eq!(runtime.context().tick(), 18);
    Ok(())
}

#[test]
fn a_run_that_rewinds_replays_and_passes_the_check() -> Result {
    let path = scratch("rewound.replay");
    let keys = "Space:3-5,Space:20-22,R:30-45,Space:50-51,R:60-120".parse()?;
    let mut recorded = brawl(app().record(&path).keys(keys), 30)?;
    recorded.step(140)?;
    let last = recorded.state_hashes();
    recorded.abort()?;

    let mut replayed = brawl(app().replay(&path).check_rewind(true), 30)?;
    replayed.step(u64::MAX)?;
    assert_eq!((replayed.ticks(), replayed.state_hashes()), (140, last));
    Ok(())
}

#[test]
fn a_cleared_history_ends_where_it_was_cleared() -> Result {
    let mut runtime = brawl(app(), 40)?;
    runtime.step(10)?;
    runtime.parts_mut().1.history.clear();
    runtime.step(5)?;
    runtime.push(Event::KeyDown(Key::R));
    runtime.step(20)?;
    assert_eq!(runtime.context().tick(), 9);
    Ok(())
}

#[test]
fn a_picture_that_reloads_clears_the_history() -> Result {
    let (files, png) = (Memory::new(), |side| {
        encode_png(&Image::filled(uvec2(side, side), Color::RED).unwrap()).unwrap()
    });
    files.insert("art.png", png(4));
    let mut runtime = app()
        .assets(files.clone())
        .reloading(true)
        .start::<Runner>()?;
    runtime.parts_mut().1.load::<Region>("art.png")?;
    runtime.step(30)?;
    assert_eq!(runtime.context().history.available(), 30);
    files.insert("art.png", png(8));
    runtime.step(10)?;
    assert!(runtime.context().history.available() <= 10);
    Ok(())
}

#[test]
fn a_history_that_is_missing_or_too_long_is_an_error() -> Result {
    let mut runtime = brawl(app().keys("R:0-1".parse()?), 0)?;
    assert!(
        runtime
            .step(1)
            .unwrap_err()
            .to_string()
            .contains("set_length")
    );
    let refused = brawl(app(), History::MAX_LENGTH + 1).unwrap_err();
    assert!(refused.to_string().contains("216001 ticks"), "{refused}");
    Ok(())
}

/// Ten pixels for each tick.
#[derive(Clone)]
struct Runner(NodeId);

impl Game for Runner {
    fn ready(ctx: &mut Context) -> Result<Self> {
        ctx.history.set_length(60)?;
        Ok(Self(
            ctx.stage.root_add(Place::solid(vec2(4.0, 4.0), Color::RED)),
        ))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.stage.node_mut(self.0)?.move_by(vec2(10.0, 0.0));
        if ctx.input.held(Key::R) {
            ctx.history.rewind(1);
        }
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}

#[test]
fn frames_between_ticks_move_smoothly_backwards() -> Result {
    let mut runtime = app().keys("R:10-20".parse()?).start::<Runner>()?;
    let (mut window, mut lefts) = (SoftRenderer::new(), Vec::new());
    for frame in 0..75 {
        runtime.frame(Duration::from_nanos(frame * 3_333_334), &mut window)?;
        let row = window.premultiplied_bytes().chunks(4);
        lefts.push(row.take_while(|pixel| pixel[0] == 0).count());
    }
    assert_eq!(
        lefts[55..],
        (0..20).map(|frame| 90 - 2 * frame).collect::<Vec<_>>()
    );
    Ok(())
}
