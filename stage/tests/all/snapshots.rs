//! Saving and restoring a running game. Each test compares with a run that was never copied.

use std::time::Duration;

use stage::assets::Gate;
use stage::input::Event;
use stage::prelude::*;
use stage::save::Saves;
use stage::scene::{LevelHooks, LevelScene, Outcome};
use stage::soft::SoftRenderer;
use stage::{Cloner, Controller, Runtime, Scenes, Snapshot};

use crate::brawl::{Brawl, Punches, Score, events, play_to, saved_punches};
use crate::probe::scratch;
use crate::rig::Still;
use crate::sandbox::app;

fn brawl() -> Result<Runtime<Brawl>> {
    app().start()
}

#[test]
fn a_game_that_jumps_about_in_time_plays_as_one_that_never_did() -> Result {
    let mut straight = brawl()?;
    let (hashes, _) = play_to(&mut straight, 200)?;

    let (mut runtime, mut rng) = (brawl()?, Rng::new(5));
    let mut snapshots = vec![runtime.snapshot()?];
    for _ in 0..60 {
        runtime.restore(&snapshots[rng.below(snapshots.len())])?;
        let from = runtime.ticks();
        if from > 0 {
            assert_eq!(runtime.state_hashes(), hashes[from as usize - 1]);
            assert_eq!(runtime.context().tick(), from - 1);
        }
        let to = (from + 1 + rng.below(40) as u64).min(200);
        assert_eq!(
            play_to(&mut runtime, to)?.0,
            hashes[from as usize..to as usize]
        );
        runtime.screenshot()?;
        snapshots.push(runtime.snapshot()?);
    }
    play_to(&mut runtime, 200)?;
    assert_eq!(runtime.screenshot()?, straight.screenshot()?);
    assert_eq!(runtime.context().shared.get::<Score>()?.0, 28);
    Ok(())
}

#[test]
fn nodes_that_are_made_again_get_the_same_handles() -> Result {
    let mut runtime = brawl()?;
    play_to(&mut runtime, 20)?;
    let snapshot = runtime.snapshot()?;
    play_to(&mut runtime, 90)?;
    let first = runtime.game().sparks.clone();
    runtime.restore(&snapshot)?;
    assert!(
        first
            .iter()
            .all(|&spark| !runtime.context().stage.contains(spark))
    );
    play_to(&mut runtime, 90)?;
    assert_eq!((first.len(), &first), (3, &runtime.game().sparks));
    Ok(())
}

#[test]
fn rolling_back_at_every_tick_sounds_and_saves_each_punch_once() -> Result {
    let (hashes, sound) = play_to(&mut brawl()?, 480)?;
    assert_eq!(
        sound.chunk_by(|a, b| (*a > 0.0) == (*b > 0.0)).count(),
        2 * 48 + 1
    );

    let (mut runtime, mut heard) = (brawl()?, Vec::new());
    let mut ring: [Snapshot<Brawl>; 4] = Default::default();
    for tick in 0..480 {
        runtime.snapshot_into(&mut ring[tick as usize % 4])?;
        heard.extend(play_to(&mut runtime, tick + 1)?.1);
        runtime.roll_back(&ring[tick.saturating_sub(3) as usize % 4])?;
        assert!(runtime.context().is_rerun());
        assert!(play_to(&mut runtime, tick + 1)?.1.is_empty());
        assert!(!runtime.context().is_rerun());
        assert_eq!(runtime.state_hashes(), hashes[tick as usize]);
    }
    assert!(heard == sound);
    assert_eq!(saved_punches(&mut runtime), 48);
    Ok(())
}

#[test]
fn a_punch_that_a_rollback_takes_back_is_not_saved() -> Result {
    let mut runtime = brawl()?;
    let snapshot = runtime.snapshot()?;
    play_to(&mut runtime, 3)?;
    assert_eq!(saved_punches(&mut runtime), 1);
    runtime.roll_back(&snapshot)?;
    runtime.step(3)?;
    assert_eq!(
        (saved_punches(&mut runtime), runtime.game().sparks.len()),
        (0, 0)
    );
    Ok(())
}

#[test]
fn a_rollback_that_is_given_up_loses_no_save() -> Result {
    let folder = scratch("rolled-back-saves");
    let mut runtime = brawl()?;
    runtime.parts_mut().1.saves = Saves::in_folder(&folder);
    let snapshot = runtime.snapshot()?;
    play_to(&mut runtime, 8)?;
    runtime.roll_back(&snapshot)?;
    runtime.restore(&snapshot)?;
    assert_eq!(saved_punches(&mut runtime), 1);

    let snapshot = runtime.snapshot()?;
    play_to(&mut runtime, 8)?;
    runtime.roll_back(&snapshot)?;
    runtime.abort()?;
    assert_eq!(Saves::in_folder(&folder).load("punches")?, Some(Punches(2)));
    Ok(())
}

#[test]
fn a_rerun_that_pauses_can_be_ended_and_sound_goes_on() -> Result {
    let mut runtime = brawl()?;
    let snapshot = runtime.snapshot()?;
    play_to(&mut runtime, 8)?;
    runtime.roll_back(&snapshot)?;
    runtime.push(Event::KeyDown(Key::P));
    runtime.step(8)?;
    assert!(runtime.context().is_rerun());
    runtime.end_rerun()?;
    assert_eq!(
        (runtime.context().is_rerun(), saved_punches(&mut runtime)),
        (false, 0)
    );
    runtime.parts_mut().1.set_paused(false);
    assert_eq!(runtime.step_with_sound(1)?.len(), 2 * 800);
    Ok(())
}

#[test]
fn after_a_restore_ticks_are_heard_anew_and_saves_stay() -> Result {
    let mut runtime = brawl()?;
    let snapshot = runtime.snapshot()?;
    let first = play_to(&mut runtime, 30)?.1;
    runtime.restore(&snapshot)?;
    assert_eq!(saved_punches(&mut runtime), 3);
    assert!(first.iter().any(|&sample| sample > 0.0));
    assert!(play_to(&mut runtime, 30)?.1 == first);
    Ok(())
}

#[test]
fn a_loop_of_its_own_catches_up_within_one_frame() -> Result {
    let (hashes, _) = play_to(&mut brawl()?, 9)?;
    let (mut runtime, mut window) = (brawl()?, SoftRenderer::new());
    let at = |frame: u64| Duration::from_nanos(frame * 16_666_667);
    let snapshot = runtime.snapshot()?;
    for frame in 0..=8 {
        runtime.frame(at(frame), &mut window)?;
    }
    runtime.roll_back(&snapshot)?;
    for tick in 0..8 {
        events(tick)
            .into_iter()
            .for_each(|event| runtime.push(event));
        runtime.tick_now()?;
    }
    events(8).into_iter().for_each(|event| runtime.push(event));
    assert_eq!(runtime.frame(at(9), &mut window)?.ticks, 1);
    assert_eq!(runtime.state_hashes(), hashes[8]);
    Ok(())
}

/// A level that makes a texture, and ends when Enter is pressed.
#[derive(Clone)]
struct Cave(Texture);

impl LevelHooks<Context> for Cave {
    type Params = Box<dyn Fn() -> Color>;

    fn gate(_: &Self::Params, _: &mut Context) -> Result<Gate> {
        Ok(Gate::new())
    }

    fn build_world(color: &Self::Params, ctx: &mut Context) -> Result<Self> {
        let image = Image::filled(uvec2(9, 9), color())?;
        let texture = ctx.resources.texture_add(image, Filter::Nearest);
        let bat = ctx.stage.root_add(Place::sprite(texture));
        ctx.stage.tween(bat, Tween::move_by(vec2(90.0, 0.0), 1.0))?;
        Ok(Self(texture))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Enter) {
            ctx.scenes.fade(0.2).pop_with_cloneable(7_u8);
        }
        Ok(())
    }

    fn destroy_world(&mut self, ctx: &mut Context) -> Result {
        Ok(ctx.resources.texture_remove(self.0)?)
    }
}

#[derive(Clone, Default)]
struct Camp(u8);

impl Scene<Context> for Camp {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Enter) {
            let cave = LevelScene::<Cave, _>::new(Box::new(|| Color::BLUE));
            ctx.scenes.fade(0.2).push(cave);
        }
        ctx.hash_state(&self.0);
        Ok(())
    }

    fn uncovered(&mut self, _: &mut Context, outcome: Outcome) -> Result {
        self.0 += outcome.take().unwrap_or(0);
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}

fn camp(app: App) -> Result<Runtime<Scenes>> {
    let keys = "Enter:2-3,Enter:25-26,Enter:45-46".parse()?;
    app.keys(keys).start_scenes(Camp::default())
}

#[test]
fn a_stack_comes_back_from_any_tick_with_its_fades_requests_and_textures() -> Result {
    let look = |runtime: &mut Runtime<Scenes>| -> Result<_> {
        runtime.step(1)?;
        let textures = runtime.context().resources.texture_count();
        Ok((runtime.state_hashes(), runtime.screenshot()?, textures))
    };
    let mut straight = camp(app())?;
    let expected: Vec<_> = (0..70)
        .map(|_| look(&mut straight))
        .collect::<Result<_>>()?;
    assert_eq!(
        (
            straight.game().len(),
            straight.game().find::<Camp>().unwrap().0.0
        ),
        (2, 7)
    );

    let (mut runtime, mut snapshots) = (camp(app())?, Vec::new());
    for _ in 0..60 {
        snapshots.push(runtime.snapshot()?);
        runtime.step(1)?;
    }
    for from in (0..60).map(|index| index * 23 % 60) {
        runtime.restore(&snapshots[from])?;
        for (tick, expected) in expected.iter().enumerate().skip(from).take(10) {
            assert!(look(&mut runtime)? == *expected, "tick {tick}, from {from}");
        }
    }
    camp(app().check_rewind(true))?.step(70)
}

fn refusal<G: Controller>(runtime: Result<Runtime<G>>, ticks: u64) -> String {
    let mut runtime = runtime.unwrap();
    runtime.step(ticks).unwrap();
    runtime.snapshot().unwrap_err().to_string()
}

#[test]
fn what_cannot_be_copied_is_named() -> Result {
    struct Plain;
    impl Scene<Context> for Plain {}

    let says = |message: String, words: &str| assert!(message.contains(words), "{message}");
    says(
        refusal(app().start::<Still>(), 0),
        "the game all::rig::Still",
    );
    says(refusal(app().start_scenes(Plain), 0), "named::Plain");

    let after = |change: fn(&mut Context)| {
        let mut runtime = camp(app())?;
        change(runtime.parts_mut().1);
        Ok(runtime)
    };
    says(
        refusal(after(|ctx| _ = ctx.scenes.fade(1.0).push(Plain)), 1),
        "named::Plain",
    );
    says(
        refusal(after(|ctx| _ = ctx.scenes.fade(1.0).pop_with(1_i64)), 1),
        "the result i64",
    );
    says(
        refusal(after(|ctx| _ = ctx.shared.insert(Score(1))), 0),
        "value all::brawl::Score",
    );
    Ok(())
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused_and_changes_nothing() -> Result {
    let (mut runtime, mut other) = (brawl()?, brawl()?);
    let (start, mut spoilt) = (runtime.snapshot()?, runtime.snapshot()?);
    play_to(&mut runtime, 9)?;
    let later = runtime.snapshot()?;
    runtime.parts_mut().1.shared.insert("not cloneable");
    assert!(runtime.snapshot_into(&mut spoilt).is_err());
    runtime.restore(&start)?;

    let before = runtime.state_hashes();
    let mut recorded = app().record(scratch("restored.replay")).start::<Brawl>()?;
    let own = recorded.snapshot()?;
    for (refused, words) in [
        (runtime.restore(&spoilt), "is empty"),
        (runtime.restore(&other.snapshot()?), "of another run"),
        (runtime.roll_back(&later), "only 0 have run"),
        (recorded.restore(&own), "recorded or replayed"),
    ] {
        assert!(refused.unwrap_err().to_string().contains(words), "{words}");
    }
    assert_eq!(runtime.state_hashes(), before);
    Ok(())
}

#[test]
fn persistent_values_stay_and_the_settings_of_the_context_go_back() -> Result {
    let mut runtime = brawl()?;
    runtime.push(Event::KeyDown(Key::A));
    let snapshot = runtime.snapshot()?;
    runtime.step(1)?;
    let ctx = runtime.parts_mut().1;
    ctx.shared.insert_persistent(3_u8);
    ctx.shared.insert_cloneable(4_u16);
    ctx.input.actions_mut().bind("kick", Key::K);
    ctx.window.set_title("Round two");
    ctx.set_size(uvec2(50, 40))?;
    ctx.set_time_scale(0.5)?;
    ctx.quit();

    runtime.restore(&snapshot)?;
    runtime.step(1)?;
    let ctx = runtime.context();
    assert_eq!(
        (ctx.shared.get::<u8>().ok(), ctx.shared.get::<u16>().ok()),
        (Some(&3), None)
    );
    assert_eq!(
        (ctx.window.title(), ctx.size()),
        ("Sandbox", vec2(160.0, 90.0))
    );
    assert_eq!((runtime.ticks(), ctx.time_scale()), (1, 1.0));
    assert!(ctx.input.actions().bindings("kick").is_empty() && ctx.input.pressed(Key::A));
    Ok(())
}

#[test]
fn a_font_that_is_added_again_keeps_its_handle() -> Result {
    let mut runtime = brawl()?;
    let snapshot = runtime.snapshot()?;
    let add = |runtime: &mut Runtime<Brawl>| -> Result<_> {
        let font = stage::text::Font::from_bytes(dejavu::serif::regular())?;
        Ok(runtime.parts_mut().1.fonts.font_add(font))
    };
    let first = add(&mut runtime)?;
    runtime.restore(&snapshot)?;
    assert_eq!(add(&mut runtime)?, first);
    assert_ne!(add(&mut runtime)?, first);
    Ok(())
}

#[derive(Clone)]
struct Swarm;

impl Scene<Context> for Swarm {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.input.actions_mut().bind("swat", Key::Space);
        ctx.shared.insert_cloneable(Score(0));
        for _ in 0..200 {
            let bee = ctx.stage.root_add(Place::solid(Vec2::ONE, Color::RED));
            ctx.stage
                .tween(bee, Tween::move_by(vec2(90.0, 9.0), 60.0))?;
        }
        Ok(())
    }

    fn cloner() -> Option<Cloner<Self>> {
        Some(Cloner::new())
    }
}

#[test]
fn a_warm_rollback_allocates_nothing() -> Result {
    let mut runtime = app().start_scenes(Swarm)?;
    let mut ring: [Snapshot<Scenes>; 8] = Default::default();
    let mut round = |runtime: &mut Runtime<Scenes>| -> Result {
        for again in [false, true] {
            if again {
                runtime.roll_back(&ring[0])?;
            }
            for (tick, snapshot) in ring.iter_mut().enumerate() {
                runtime.snapshot_into(snapshot)?;
                runtime.push([Event::KeyDown, Event::KeyUp][tick % 2](Key::Space));
                runtime.tick_now()?;
            }
        }
        Ok(())
    };
    (0..4).try_for_each(|_| round(&mut runtime))?;
    let counted = allocation_counter::measure(|| round(&mut runtime).unwrap());
    assert_eq!((counted.count_total, runtime.ticks()), (0, 40));
    Ok(())
}
