//! Entering and leaving levels, through the runtime.

use stage::assets::{Assets, Gate, Memory};
use stage::input::Event;
use stage::prelude::*;
use stage::scene::{LevelHooks, LevelScene};
use stage::{LabelPool, Runtime, Scenes};

use crate::probe::{app, started};

/// Fills the screen with a texture of its own. P pauses and resumes.
#[derive(Clone)]
struct Field(Texture);

type FieldScene = LevelScene<Field, Context>;

impl LevelHooks<Context> for Field {
    type Params = &'static [&'static str];

    fn gate(paths: &Self::Params, ctx: &mut Context) -> Result<Gate> {
        let load = |gate: Gate, path: &&str| gate.with(&ctx.assets.load::<String>(path));
        let gate = paths.iter().fold(Gate::new(), load);
        // Waiting for one file takes in any other that happens to be done.
        ctx.load::<String>("kept.txt").map(|_| gate)
    }

    fn build_world(_: &Self::Params, ctx: &mut Context) -> Result<Self> {
        let image = Image::filled(ctx.size().as_uvec2(), Color::GREEN)?;
        let grass = ctx.resources.texture_add(image, Filter::Nearest);
        ctx.stage.root_add(Place::sprite(grass));
        Ok(Self(grass))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.set_paused(ctx.input.pressed(Key::P));
        Ok(())
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        ctx.set_paused(!ctx.input.pressed(Key::P));
        Ok(())
    }

    fn destroy_world(&mut self, ctx: &mut Context) -> Result {
        Ok(ctx.resources.texture_remove(self.0)?)
    }
}

fn start(paths: &'static [&'static str]) -> (Runtime<Scenes>, Memory) {
    let files = Memory::new().with_static("kept.txt", b"k");
    files.insert("a.txt", b"a".to_vec());
    let app = app().assets(files.clone()).reloading(true);
    (app.start_scenes(FieldScene::new(paths)).unwrap(), files)
}

fn push(runtime: &mut Runtime<Scenes>, paths: &'static [&'static str]) {
    runtime.parts_mut().1.scenes.push(FieldScene::new(paths));
    runtime.step(1).unwrap();
}

fn tap(runtime: &mut Runtime<Scenes>, key: Key) {
    runtime.push(Event::KeyDown(key));
    runtime.push(Event::KeyUp(key));
    runtime.step(3).unwrap();
}

fn shows_field(runtime: &mut Runtime<Scenes>) -> bool {
    runtime.screenshot().unwrap().pixel(5, 5) == Some(Color::GREEN.to_bytes())
}

#[test]
fn a_level_with_nothing_left_to_load_shows_no_loading_screen() {
    for paths in [&[][..], &["kept.txt"]] {
        let (mut runtime, _) = start(paths);
        let first_frame = runtime.screenshot().unwrap();
        assert!(
            first_frame
                .pixels()
                .iter()
                .all(|&pixel| pixel == Color::BLACK.to_bytes())
        );
        runtime.step(1).unwrap();
        assert!(shows_field(&mut runtime));
        push(&mut runtime, paths);
        assert!(shows_field(&mut runtime) && runtime.game().len() == 2);
    }

    let (mut runtime, _) = start(&["a.txt"]);
    runtime.step(3).unwrap();
    push(&mut runtime, &["a.txt"]);
    assert!(shows_field(&mut runtime) && runtime.game().len() == 2);
}

#[test]
fn a_load_that_only_happens_to_be_done_does_not_build_a_level_on_entry() {
    let (mut runtime, files) = start(&[]);
    // With no thread, every load is as quick as a load can be.
    runtime.parts_mut().1.assets = Assets::without_thread(files);
    push(&mut runtime, &["a.txt"]);
    assert_eq!(runtime.context().assets.pending_count(), 0);
    assert!(!shows_field(&mut runtime));
    runtime.step(1).unwrap();
    assert!(shows_field(&mut runtime));
}

#[test]
fn a_level_entered_while_paused_can_be_resumed() {
    for paths in [&[][..], &["a.txt"], &["lost.txt"]] {
        let (mut runtime, _) = start(&[]);
        runtime.step(3).unwrap();
        tap(&mut runtime, Key::P);
        push(&mut runtime, paths);
        tap(&mut runtime, Key::Escape);
        assert_eq!(
            runtime.game().len(),
            if paths == ["lost.txt"] { 1 } else { 2 }
        );
        assert!(runtime.context().is_paused() && shows_field(&mut runtime));
        tap(&mut runtime, Key::P);
        assert!(!runtime.context().is_paused(), "{paths:?}");
    }
}

#[test]
fn textures_return_to_their_count_after_restarts_rebuilds_and_exits() {
    let (mut runtime, files) = start(&[]);
    let count = |runtime: &Runtime<Scenes>| runtime.context().resources.texture_count();
    let texture = |runtime: &Runtime<Scenes>| {
        let scene = runtime.game().current::<FieldScene>().unwrap();
        scene.level().unwrap().0
    };
    runtime.step(1).unwrap();
    let before = count(&runtime);
    push(&mut runtime, &["a.txt"]);
    runtime.step(3).unwrap();
    let first = texture(&runtime);
    runtime.parts_mut().1.scenes.restart();
    runtime.step(3).unwrap();
    assert!(shows_field(&mut runtime) && texture(&runtime) == first);

    files.insert("a.txt", b"changed".to_vec());
    runtime.step(120).unwrap();
    assert!(texture(&runtime) != first && count(&runtime) == before + 1);
    runtime.parts_mut().1.scenes.pop();
    runtime.step(1).unwrap();
    assert_eq!(count(&runtime), before);
}

#[test]
fn a_pooled_label_does_not_bring_its_last_owners_tween() {
    let mut runtime = started(app());
    let (ctx, mut pool) = (
        runtime.parts_mut().1,
        LabelPool::new(None, TextStyle::default()),
    );
    let first = pool.label(ctx, 1, "-5").unwrap().id();
    ctx.stage.tween(first, Tween::alpha(0.0, 0.5)).unwrap();
    pool.sweep(ctx);
    pool.sweep(ctx);
    assert_eq!(pool.label(ctx, 2, "-7").unwrap().id(), first);
    assert!(!ctx.stage.is_tweening(first));
}
