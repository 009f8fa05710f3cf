//! Clock events, single steps and input while time is held or paused.

use std::time::Duration;

use stage::assets::{Gate, Handle, Memory};
use stage::input::{Event, PadButton, PadId};
use stage::prelude::*;
use stage::scene::{Flow, LevelHooks, LevelScene};
use stage::soft::SoftRenderer;
use stage::tree::{Renderer, Sequence, Sequences};
use stage::{Controller, Runtime};

use crate::probe::{Probe, app, log, logged, scratch};

/// Starts a sequence whose only marker comes with the first advance.
fn swing(ctx: &mut Context) -> Result {
    let image = Image::filled(uvec2(4, 4), Color::RED)?;
    let art = ctx.resources.texture_add(image, Filter::Nearest);
    let set = Sequences::new([("swing", Sequence::new([art], 0.01).marker(0, "hit"))])?;
    let hero = ctx.stage.root_add(Place::sprite(art));
    ctx.stage.play(hero, &set, "swing")?;
    Ok(())
}

/// Logs the hook for each clock event that it gets, and returns whether there was any.
fn look(ctx: &Context, hook: &str) -> bool {
    ctx.stage.clock_events().for_each(|_| log(hook));
    ctx.stage.clock_events().len() > 0
}

/// Runs frames of one tick each, and draws them.
fn run(runtime: Result<Runtime<impl Controller>>) -> String {
    let (mut runtime, mut renderer) = (runtime.unwrap(), SoftRenderer::new());
    for frame in 0..30 {
        let now = Duration::from_micros(frame * 16_667);
        runtime.frame(now, &mut renderer).unwrap();
    }
    logged()
}

/// A game that is one function, which is told whether time is stopped.
struct Script<F>(F);

impl<F: FnMut(&mut Context, bool) -> Result> Game for Script<F> {
    fn ready(_: &mut Context) -> Result<Self> {
        Err(Error::new("it is made by `start_with`"))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx, false)
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx, true)
    }

    /// Reading here must take nothing from a tick.
    fn draw(&mut self, ctx: &mut Context) -> Result {
        ctx.stage.clock_events().for_each(drop);
        Ok(())
    }
}

fn run_script(app: App, script: impl FnMut(&mut Context, bool) -> Result) -> String {
    run(app.start_with(|ctx| swing(ctx).map(|()| Script(script))))
}

/// Holds its clocks for four ticks after a hit.
#[derive(Default)]
struct HitStop {
    stop: u32,
    /// It pushes a [`Dialogue`] in the tick of the marker.
    talks: bool,
}

impl Scene<Context> for HitStop {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        swing(ctx)
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        look(ctx, "input");
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if std::mem::take(&mut self.talks) {
            ctx.scenes.push(Dialogue);
        }
        self.stop = if look(ctx, "update") {
            4
        } else {
            self.stop.saturating_sub(1)
        };
        Ok(())
    }

    fn holds_clocks(&self) -> bool {
        self.stop > 0
    }
}

struct Dialogue;

impl Scene<Context> for Dialogue {
    fn cover(&self) -> Cover {
        Cover::PausingOverlay
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.tick() == 9 {
            ctx.scenes.pop();
        }
        Ok(())
    }
}

#[test]
fn a_marker_is_seen_once_while_clocks_are_held_or_after_a_scene_was_covered() {
    for talks in [false, true] {
        let scene = HitStop { stop: 0, talks };
        assert_eq!(run(app().start_scenes(scene)), "input, update");
    }
}

#[test]
fn a_marker_reaches_each_hook_of_a_level_once_across_consumed_ticks() {
    #[derive(Clone)]
    struct Duel(u32);
    impl LevelHooks<Context> for Duel {
        type Params = ();
        fn gate((): &(), _: &mut Context) -> Result<Gate> {
            Ok(Gate::new())
        }
        fn build_world((): &(), ctx: &mut Context) -> Result<Self> {
            swing(ctx).map(|()| Self(0))
        }
        fn handle_input(&mut self, ctx: &mut Context) -> Result<Flow> {
            self.0 = if look(ctx, "input") {
                4
            } else {
                self.0.saturating_sub(1)
            };
            Ok(if self.0 > 0 {
                Flow::Consumed
            } else {
                Flow::Continue
            })
        }
        fn update(&mut self, ctx: &mut Context) -> Result {
            look(ctx, "update");
            Ok(())
        }
    }
    let level = LevelScene::<Duel, _>::new(());
    assert_eq!(run(app().start_scenes(level)), "input, update");
}

#[test]
fn a_marker_from_before_a_pause_reaches_each_hook_once() {
    let mut calls = 0;
    let seen = run_script(app(), |ctx, paused| {
        look(ctx, if paused { "paused" } else { "update" });
        calls += 1;
        ctx.set_paused(calls < 9);
        Ok(())
    });
    assert_eq!(seen, "paused, update");
}

#[test]
fn a_game_that_advances_its_own_clocks_sees_a_marker_once_whenever_it_looks() {
    for first_look in [0, 1, 9] {
        let seen = run_script(app().advance_clocks(false), |ctx, _| {
            if ctx.tick() == 0 {
                ctx.advance(ctx.dt());
            }
            if ctx.tick() >= first_look {
                look(ctx, &ctx.tick().to_string());
            }
            Ok(())
        });
        assert_eq!(seen, first_look.to_string());
    }
}

/// Records a game in frames of this length, replays it, and returns how many ticks each ran.
fn record_and_replay<F>(name: &str, millis: u64, script: impl Fn() -> F) -> [u64; 2]
where
    F: FnMut(&mut Context, bool) -> Result,
{
    let path = scratch(name);
    let app = || app().assets(Memory::new().with_static("a.txt", b"a"));
    let start = |app: App| app.start_with(|_| Ok(Script(script()))).unwrap();
    let (mut recorded, mut renderer) = (start(app().record(&path)), SoftRenderer::new());
    recorded.push(Event::PadDown(PadId(0), PadButton::Down));
    for frame in 0..=1_000 / millis {
        let now = Duration::from_millis(frame * millis);
        recorded.frame(now, &mut renderer).unwrap();
        let ctx = recorded.parts_mut().1;
        ctx.assets.wait_all(&mut ctx.resources);
    }
    let ticks = recorded.ticks();
    recorded.abort().unwrap();
    let anew = scratch(&format!("{name}-anew"));
    let mut replayed = start(app().replay(&path).record(anew));
    replayed.step(u64::MAX).unwrap();
    [ticks, replayed.ticks()]
}

#[test]
fn a_single_step_asked_for_while_running_does_not_depend_on_frames() {
    let script = || {
        let mut held: Vec<Handle<String>> = Vec::new();
        move |ctx: &mut Context, paused: bool| {
            match (ctx.tick(), paused) {
                (2, false) => ctx.single_step(),
                (3, false) => {
                    ctx.set_paused(true);
                    held.push(ctx.assets.load("a.txt"));
                }
                _ => {}
            }
            Ok(())
        }
    };
    for millis in [5, 17, 34, 100] {
        assert_eq!(record_and_replay("stray-step", millis, script), [4, 4]);
    }
}

#[test]
fn a_single_step_waits_for_a_load_and_is_not_lost() {
    let script = || {
        let mut held: Option<Handle<String>> = None;
        move |ctx: &mut Context, paused: bool| {
            ctx.set_paused(true);
            if paused && held.is_none() {
                ctx.single_step();
                held = Some(ctx.assets.load("a.txt"));
            }
            Ok(())
        }
    };
    assert_eq!(record_and_replay("owed-step", 20, script), [2, 2]);
}

#[test]
fn a_pad_held_in_a_pause_repeats_by_real_time_and_replays() {
    let script = || {
        |ctx: &mut Context, paused: bool| {
            ctx.set_paused(true);
            if paused && ctx.input.pressed_or_repeated(PadButton::Down) {
                ctx.single_step();
            }
            Ok(())
        }
    };
    // The tick of the press, and a step for each repeat from 0.4 to 0.9 seconds after it.
    for millis in [4, 10, 50] {
        assert_eq!(record_and_replay("paused-pad", millis, script), [7, 7]);
    }
}

#[test]
fn consumed_input_clicks_no_node() {
    struct Wrapper(Probe, fn(&mut Context));
    impl Controller for Wrapper {
        fn tick(&mut self, ctx: &mut Context) -> Result {
            self.1(ctx);
            self.0.tick(ctx)
        }
        fn render(&mut self, ctx: &mut Context, renderer: &mut dyn Renderer) -> Result {
            self.0.render(ctx, renderer)
        }
    }
    let clicks = |take: fn(&mut Context)| {
        let make = |ctx: &mut Context| Ok(Wrapper(Probe::ready(ctx)?, take));
        let mut runtime = app().start_with(make).unwrap();
        runtime.push(Event::MouseMove(vec2(5.0, 5.0)));
        runtime.push(Event::MouseDown(MouseButton::Left));
        runtime.push(Event::MouseUp(MouseButton::Left));
        runtime.step(2).unwrap();
        logged().contains("click")
    };
    assert!(clicks(|_| {}));
    assert!(!clicks(|ctx| ctx.input.consume_all()));
    assert!(!clicks(|ctx| _ = ctx.input.consume(MouseButton::Left)));
}
