use stage_core::glam::vec2;
use stage_core::{Color, Follow, NodeId, Place, Tween};
use stage_input::Key;
use stage_scene::{Flow, LevelHooks, LevelScene, Loading, SceneContext};

use crate::rig::{Context, Result, Rig, log};

#[derive(Clone)]
struct Cave {
    hero: NodeId,
    x: f32,
}

type CaveScene = LevelScene<Cave, Context>;

impl LevelHooks<Context> for Cave {
    type Params = f32;

    fn gate(_: &f32, ctx: &mut Context) -> Result<<Context as SceneContext>::Gate> {
        log(ctx, "gate")?;
        Ok(Box::new(|shared| shared.loading.clone()))
    }

    fn draw_loading(_: &f32, ctx: &mut Context, loading: &Loading) -> Result {
        log(ctx, format!("{loading:?}"))
    }

    fn build_world(&x: &f32, ctx: &mut Context) -> Result<Self> {
        let hero = ctx
            .stage
            .root_add(Place::solid(vec2(5.0, 5.0), Color::WHITE));
        ctx.stage.camera_mut().set_follow(Follow {
            smoothing: 1.0,
            ..Follow::new(hero)
        });
        log(ctx, "build").map(|()| Self { hero, x })
    }

    fn world_ready(&mut self, ctx: &mut Context) -> Result {
        log(ctx, "ready")
    }

    fn handle_input(&mut self, ctx: &mut Context) -> Result<Flow> {
        if ctx.input.pressed(Key::T) {
            ctx.stage.tween(self.hero, Tween::alpha(0.0, 1.0))?;
            ctx.stage.root_add(Place::default());
        }
        log(ctx, "input").map(|()| {
            if ctx.input.pressed(Key::C) {
                Flow::Consumed
            } else {
                Flow::Continue
            }
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.x += 10.0;
        log(ctx, "update")
    }

    fn camera(&mut self, ctx: &mut Context) -> Result {
        log(ctx, "camera")
    }

    fn sync_sprites(&mut self, ctx: &mut Context) -> Result {
        ctx.stage.node_mut(self.hero)?.set_pos(vec2(self.x, 0.0));
        log(ctx, "sync")
    }

    fn hud(&mut self, ctx: &mut Context) -> Result {
        log(ctx, "hud")
    }

    fn world_ended(&mut self, ctx: &mut Context) -> Result {
        log(ctx, "ended")
    }
}

fn entered(loading: Loading) -> Rig {
    let mut rig = Rig::new();
    rig.ctx.data.loading = loading;
    rig.ctx.scenes.push(CaveScene::new(500.0));
    assert_eq!(rig.apply(), "gate");
    rig
}

fn playing() -> Rig {
    let mut rig = entered(Loading::Ready(0));
    rig.tick();
    rig
}

#[test]
fn a_level_waits_builds_once_and_then_runs_its_hooks_in_order() {
    let mut rig = entered(Loading::Pending(0.5));
    assert_eq!(rig.tick(), "");
    rig.draw(1.0);
    assert_eq!(rig.logged(), "Pending(0.5)");
    rig.ctx.data.loading = Loading::Ready(0);
    assert_eq!(rig.tick(), "build, ready, camera, sync");
    assert_eq!(rig.draw(0.3), [(100.0, 255)]);
    assert_eq!(rig.tick(), "hud, input, update, camera, sync");
    rig.stack.shutdown(&mut rig.ctx).unwrap();
    assert_eq!(rig.logged(), "ended");
}

#[test]
fn a_consumed_tick_skips_the_rest_and_the_clocks_and_still_draws() {
    let mut rig = playing();
    rig.tap(Key::T);
    let before = rig.draw(1.0);
    assert_eq!(rig.tap(Key::C), "hud, input");
    assert_eq!([rig.draw(0.2), rig.draw(0.8)], [before.clone(), before]);
}

#[test]
fn a_level_removed_while_pending_is_never_built() {
    let mut rig = entered(Loading::Pending(0.0));
    rig.ctx.scenes.restart().pop();
    rig.apply();
    rig.ctx.data.loading = Loading::Ready(0);
    assert_eq!(rig.tick(), "");
}

#[test]
fn a_failed_gate_is_an_error_that_gives_the_cause() {
    let mut rig = entered(Loading::Failed("cave.tmx: no such file".into()));
    assert_eq!(
        rig.stack.tick(&mut rig.ctx).unwrap_err().to_string(),
        "a level could not load: cave.tmx: no such file"
    );
}

#[test]
fn a_restart_puts_the_world_back_with_clocks_ended_and_the_camera_snapped() {
    let mut rig = playing();
    rig.tap(Key::T);
    (0..6).for_each(|_| _ = rig.tick());
    let moved = rig.draw(1.0)[0];
    assert!(moved.0 > 150.0 && moved.1 < 240);
    rig.logged();

    rig.ctx.scenes.restart();
    assert_eq!(rig.apply(), "ended, ready, camera, sync");
    let (scene, stage) = rig.stack.find::<CaveScene>().unwrap();
    assert_eq!((scene.level().unwrap().x, stage.node_count()), (500.0, 1));
    assert_eq!(rig.draw(0.0), [(100.0, 255)]);
    rig.tick();
    assert_eq!(rig.draw(0.0), [(100.0, 255)]);
}

#[test]
fn a_reloaded_asset_builds_the_level_anew_and_a_broken_one_does_not() {
    let mut rig = playing();
    rig.ctx.data.loading = Loading::Failed("half written".into());
    assert_eq!(rig.tick(), "input, update, camera, sync");
    rig.ctx.data.loading = Loading::Ready(1);
    assert_eq!(rig.tick(), "ended, build, ready, camera, sync");
    assert_eq!(rig.stack.current_stage().unwrap().node_count(), 1);
}

#[test]
fn a_level_knows_of_a_mouse_that_came_to_rest_while_it_loaded() {
    let mut rig = entered(Loading::Pending(0.0));
    rig.tick_with(&[stage_input::Event::MouseMove(vec2(102.0, 52.0))]);
    rig.ctx.data.loading = Loading::Ready(0);
    rig.tick();
    rig.tap(Key::C);
    let (scene, stage) = rig.stack.find::<CaveScene>().unwrap();
    assert_eq!(
        stage.hovered(stage_core::PointerId::Mouse),
        Some(scene.level().unwrap().hero)
    );
}
