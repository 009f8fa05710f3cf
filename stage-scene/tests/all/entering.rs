//! When a level is built, and when its world is destroyed.

use stage_core::glam::vec2;
use stage_core::{Color, Place, PointerEventKind};
use stage_input::Event;
use stage_scene::{Cover, LevelHooks, LevelScene, Loading, Outcome, Scene, SceneContext};

use crate::rig::{Context, Result, Rig, log};

#[derive(Clone, Copy, Default)]
struct Plan {
    /// The hook that fails.
    fails_in: &'static str,
    /// What `world_ready` pushes.
    overlay: Option<Cover>,
}

#[derive(Clone)]
struct Hall(Plan);

impl Hall {
    fn hook(&self, ctx: &mut Context, name: &str) -> Result {
        log(ctx, name)?;
        if name == self.0.fails_in {
            Err(name.into())
        } else {
            Ok(())
        }
    }
}

impl LevelHooks<Context> for Hall {
    type Params = Plan;

    fn gate(_: &Plan, _: &mut Context) -> Result<<Context as SceneContext>::Gate> {
        Ok(Box::new(|shared| shared.loading.clone()))
    }

    fn draw_loading(_: &Plan, ctx: &mut Context, _: &Loading) -> Result {
        log(ctx, "loading screen")
    }

    fn build_world(&plan: &Plan, ctx: &mut Context) -> Result<Self> {
        ctx.stage.root_add(Place::solid(vec2(9.0, 9.0), Color::RED));
        Self(plan).hook(ctx, "build").map(|()| Self(plan))
    }

    fn world_ready(&mut self, ctx: &mut Context) -> Result {
        if let Some(cover) = self.0.overlay {
            ctx.scenes.push(Overlay(cover));
        }
        self.hook(ctx, "ready")
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let events = ctx.stage.pointer_events();
        let entered = events
            .iter()
            .any(|event| event.kind == PointerEventKind::Enter);
        self.hook(
            ctx,
            if entered {
                "update with enter"
            } else {
                "update"
            },
        )
    }

    fn uncovered(&mut self, ctx: &mut Context, _: Outcome) -> Result {
        self.hook(ctx, "uncovered")
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        self.hook(ctx, "paused")
    }

    fn world_ended(&mut self, ctx: &mut Context) -> Result {
        self.hook(ctx, "ended")
    }

    fn destroy_world(&mut self, ctx: &mut Context) -> Result {
        self.hook(ctx, "destroy")
    }
}

struct Overlay(Cover);

impl Scene<Context> for Overlay {
    fn cover(&self) -> Cover {
        self.0
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        log(ctx, "overlay")
    }
}

fn asking_for(plan: Plan) -> Rig {
    let mut rig = Rig::new();
    rig.ctx.scenes.push(LevelScene::<Hall, _>::new(plan));
    rig
}

fn paused(rig: &mut Rig) -> Result<String> {
    rig.stack.tick_paused(&mut rig.ctx).map(|()| rig.logged())
}

#[test]
fn a_level_with_nothing_to_load_shows_no_loading_screen() {
    let mut rig = asking_for(Plan::default());
    assert_eq!(rig.tick(), "build, ready");
    assert_eq!((rig.draw(0.5).len(), rig.logged().as_str()), (1, ""));
}

#[test]
fn play_starts_on_the_same_tick_whether_or_not_the_assets_were_there_on_entry() {
    let plan = Plan {
        overlay: Some(Cover::LiveOverlay),
        ..Plan::default()
    };
    for on_entry in [Loading::Ready(0), Loading::Pending(0.0)] {
        let mut rig = asking_for(plan);
        rig.ctx.data.loading = on_entry;
        let first = rig.tick_with(&[Event::MouseMove(vec2(4.0, 4.0))]);
        rig.ctx.data.loading = Loading::Ready(0);
        assert_eq!(first + &rig.tick(), "build, ready");
        assert_eq!(rig.tick(), "update with enter, overlay");
    }
}

#[test]
fn a_level_under_a_scene_is_built_as_soon_as_it_shows() {
    for (cover, logs) in [
        (Cover::PausingOverlay, ["build, ready", "overlay"]),
        (Cover::Opaque, ["", "overlay, build, ready"]),
    ] {
        let mut rig = asking_for(Plan::default());
        rig.ctx.scenes.push(Overlay(cover));
        let first = rig.tick();
        rig.ctx.scenes.pop();
        assert_eq!([first, rig.tick()], logs);
        assert_eq!([rig.tick(), rig.tick()], ["", "update"]);
    }
}

#[test]
fn a_level_loads_is_built_and_restarts_while_paused() {
    let mut rig = asking_for(Plan::default());
    rig.ctx.data.loading = Loading::Pending(0.0);
    assert_eq!([(); 2].map(|()| paused(&mut rig).unwrap()), ["", ""]);
    rig.ctx.data.loading = Loading::Ready(0);
    assert_eq!(paused(&mut rig).unwrap(), "build, ready");
    rig.ctx.scenes.restart();
    assert_eq!(paused(&mut rig).unwrap(), "paused, ended, ready");
    assert_eq!(paused(&mut rig).unwrap(), "paused");
}

#[test]
fn a_load_that_fails_while_paused_is_reported() {
    let mut rig = asking_for(Plan::default());
    rig.ctx.data.loading = Loading::Failed("hall.tmx".into());
    paused(&mut rig).unwrap();
    assert!(
        paused(&mut rig)
            .unwrap_err()
            .to_string()
            .ends_with("hall.tmx")
    );
}

#[test]
fn a_world_is_destroyed_before_a_rebuild_and_at_exit_but_not_at_a_restart() {
    let mut rig = asking_for(Plan::default());
    rig.tick();
    rig.ctx.scenes.restart();
    assert_eq!(rig.tick(), "ended, ready");
    rig.ctx.data.loading = Loading::Ready(1);
    assert_eq!(rig.tick(), "ended, destroy, build, ready");
    rig.ctx.scenes.pop();
    assert_eq!(rig.apply(), "ended, destroy");
}

#[test]
fn each_world_that_was_built_is_destroyed_once_whichever_hook_fails() {
    for fails_in in ["build", "ready", "update", "ended", "destroy"] {
        for restarts in [false, true] {
            let mut rig = asking_for(Plan {
                fails_in,
                overlay: None,
            });
            let ticks = (0..5).try_for_each(|tick| {
                match tick {
                    3 if restarts => _ = rig.ctx.scenes.restart(),
                    4 => rig.ctx.data.loading = Loading::Ready(1),
                    _ => {}
                }
                rig.stack.tick(&mut rig.ctx)
            });
            assert_eq!(ticks.unwrap_err().to_string(), fails_in);
            rig.stack.shutdown(&mut rig.ctx).ok();
            let log = rig.logged();
            let worlds = usize::from(fails_in != "build");
            assert_eq!(log.matches("destroy").count(), worlds, "{log}");
        }
    }
}
