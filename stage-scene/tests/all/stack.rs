use stage_core::glam::vec2;
use stage_core::{Color, NodeId, Place, PointerState, Rng};
use stage_input::{Event, Key, MouseButton};
use stage_scene::{Cover, Outcome, Scene};

use crate::rig::{Context, Result, Rig, log};

/// Logs its hooks, shows a square that moves right, and runs a script in every hook.
struct Actor {
    name: &'static str,
    cover: Cover,
    square: Option<NodeId>,
    script: fn(&str, &mut Context) -> Result,
}

fn actor(name: &'static str, cover: Cover) -> Actor {
    Actor {
        name,
        cover,
        square: None,
        script: |_, _| Ok(()),
    }
}

fn opaque(name: &'static str) -> Actor {
    actor(name, Cover::Opaque)
}

impl Actor {
    fn with(self, script: fn(&str, &mut Context) -> Result) -> Self {
        Self { script, ..self }
    }

    fn hook(&self, hook: &str, ctx: &mut Context) -> Result {
        log(ctx, format!("{} {hook}", self.name))?;
        (self.script)(hook, ctx)
    }
}

impl Scene<Context> for Actor {
    fn cover(&self) -> Cover {
        self.cover
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        assert_eq!(
            (ctx.stage.node_count(), ctx.stage.screen_size()),
            (0, vec2(200.0, 100.0))
        );
        self.square = Some(
            ctx.stage
                .root_add(Place::solid(vec2(50.0, 50.0), Color::WHITE)),
        );
        self.hook("enter", ctx)
    }

    fn exit(&mut self, ctx: &mut Context) -> Result {
        self.hook("exit", ctx)
    }

    fn covered(&mut self, ctx: &mut Context) -> Result {
        self.hook("covered", ctx)
    }

    fn uncovered(&mut self, ctx: &mut Context, outcome: Outcome) -> Result {
        assert_eq!(outcome.get::<String>(), None);
        self.hook(&format!("uncovered {:?}", outcome.take::<u8>()), ctx)
    }

    fn input(&mut self, ctx: &mut Context) -> Result {
        let clicked = ctx.stage.clicked(self.square.unwrap());
        self.hook(
            if clicked {
                "click"
            } else if ctx.input.pressed(Key::X) {
                "X"
            } else {
                "input"
            },
            ctx,
        )
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.stage
            .node_mut(self.square.unwrap())?
            .move_by(vec2(2.0, 0.0));
        self.hook("update", ctx)
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        self.hook("draw", ctx)
    }

    fn paused(&mut self, ctx: &mut Context) -> Result {
        self.hook("paused", ctx)
    }
}

fn stacked(actors: impl IntoIterator<Item = Actor>) -> Rig {
    let mut rig = Rig::new();
    actors
        .into_iter()
        .for_each(|actor| _ = rig.ctx.scenes.push(actor));
    rig.apply();
    rig
}

#[test]
fn each_request_calls_its_hooks_in_order() {
    let mut rig = Rig::new();
    rig.ctx
        .scenes
        .pop()
        .push(opaque("a"))
        .push(opaque("b"))
        .replace(opaque("c"));
    assert_eq!(rig.apply(), "a enter, a covered, b enter, b exit, c enter");
    assert_eq!(
        (
            rig.stack.current::<Actor>().unwrap().name,
            rig.ctx.scenes.scene_count()
        ),
        ("c", 2)
    );
    rig.ctx
        .scenes
        .pop_with(7_u8)
        .restart()
        .push(opaque("d"))
        .pop();
    assert_eq!(
        rig.apply(),
        "c exit, a uncovered Some(7), a exit, a enter, a covered, d enter, d exit, a uncovered None"
    );
    rig.ctx.scenes.push(opaque("e")).reset(opaque("f"));
    assert_eq!(rig.apply(), "a covered, e enter, e exit, a exit, f enter");
}

#[test]
fn a_scene_replaced_in_its_update_exits_once_and_never_updates_again() {
    let mut rig = stacked([opaque("a").with(|hook, ctx| {
        if hook == "update" {
            ctx.scenes.replace(opaque("b"));
        }
        Ok(())
    })]);
    assert_eq!(rig.tick(), "a input, a update, a exit, b enter");
    assert_eq!(rig.tick(), "b input, b update");
}

#[test]
fn a_scene_that_pushes_a_pausing_overlay_as_it_enters_waits_for_the_pop() {
    let mut rig = stacked([opaque("level").with(|hook, ctx| {
        if hook == "enter" {
            ctx.scenes.push(actor("intro", Cover::PausingOverlay));
        }
        Ok(())
    })]);
    assert_eq!(rig.tick(), "intro input, intro update");
    rig.ctx.scenes.pop();
    rig.apply();
    assert_eq!(rig.tick(), "level input, level update");
}

#[test]
fn covers_decide_who_updates_and_who_draws() {
    let mut rig = stacked([
        opaque("a"),
        opaque("b"),
        actor("c", Cover::PausingOverlay),
        actor("d", Cover::LiveOverlay),
    ]);
    assert_eq!(rig.tick(), "d input, c input, c update, d update");
    rig.draw(1.0);
    assert_eq!(rig.logged(), "b draw, c draw, d draw");
    rig.stack.tick_paused(&mut rig.ctx).unwrap();
    assert_eq!(rig.logged(), "d paused");
}

#[test]
fn a_world_under_a_pausing_overlay_is_the_same_at_every_alpha() {
    let mut rig = stacked([opaque("world")]);
    rig.tick();
    assert_eq!(rig.draw(0.5), [(1.0, 255)]);
    rig.ctx.scenes.push(actor("pause", Cover::PausingOverlay));
    rig.apply();
    for alpha in [0.1, 0.9, 0.4] {
        assert_eq!(rig.draw(alpha)[0], (2.0, 255));
        rig.tick();
    }
    rig.ctx.scenes.pop();
    rig.apply();
    assert_eq!(rig.draw(0.2), [(2.0, 255)]);
}

#[test]
fn input_that_an_overlay_consumes_goes_no_lower() {
    let greedy = actor("hud", Cover::LiveOverlay).with(|_, ctx| {
        ctx.input.consume(Key::X);
        Ok(())
    });
    let mut rig = stacked([opaque("world"), greedy, actor("toast", Cover::LiveOverlay)]);
    assert!(rig.tap(Key::X).starts_with("toast X, hud X, world input"));
}

#[test]
fn the_press_that_opened_an_overlay_does_not_close_it() {
    let mut rig = stacked([opaque("world").with(|hook, ctx| {
        if hook == "X" {
            ctx.scenes
                .push(actor("pause", Cover::PausingOverlay).with(|_, ctx| {
                    if ctx.input.consume(Key::X) {
                        ctx.scenes.pop();
                    }
                    Ok(())
                }));
        }
        Ok(())
    })]);
    rig.tick_with(&[Event::KeyDown(Key::X)]);
    rig.tick_with(&[Event::KeyRepeat(Key::X)]);
    rig.tick_with(&[Event::KeyUp(Key::X)]);
    assert_eq!(rig.stack.len(), 2);
    rig.tap(Key::X);
    rig.tick();
    assert_eq!(rig.stack.len(), 1);
}

#[test]
fn a_click_goes_to_the_topmost_scene_with_a_node_there() {
    let mut rig = stacked([opaque("world")]);
    (0..10).for_each(|_| _ = rig.tick());
    rig.ctx.scenes.push(actor("hud", Cover::LiveOverlay));
    rig.apply();
    let click = |x| {
        [
            Event::MouseMove(vec2(x, 5.0)),
            Event::MouseDown(MouseButton::Left),
            Event::MouseUp(MouseButton::Left),
        ]
    };
    assert!(
        rig.tick_with(&click(30.0))
            .starts_with("hud click, world input")
    );
    assert!(
        rig.tick_with(&click(60.0))
            .starts_with("hud input, world click")
    );
}

#[test]
fn a_scene_that_starts_or_resumes_knows_where_the_mouse_is_and_holds_no_old_press() {
    let state = |rig: &Rig| {
        let (actor, stage) = rig.stack.find::<Actor>().unwrap();
        stage.pointer_state(actor.square.unwrap())
    };
    let mut rig = stacked([opaque("a")]);
    rig.tick_with(&[
        Event::MouseMove(vec2(30.0, 5.0)),
        Event::MouseDown(MouseButton::Left),
    ]);
    assert_eq!(state(&rig), PointerState::Down);
    rig.ctx.scenes.push(opaque("b"));
    rig.apply();
    assert_eq!(
        rig.tick_with(&[Event::MouseUp(MouseButton::Left)]),
        "b input, b update"
    );
    assert_eq!(state(&rig), PointerState::Over);
    rig.ctx.scenes.pop();
    rig.apply();
    rig.tick();
    assert_eq!(state(&rig), PointerState::Over);
}

#[test]
fn a_fade_freezes_the_old_scene_and_changes_behind_a_shut_veil() {
    let mut rig = stacked([opaque("a")]);
    rig.ctx.scenes.fade(8.0 / 60.0).replace(opaque("b"));
    rig.apply();
    let mut frames = Vec::new();
    for _ in 0..9 {
        frames.push((rig.tick(), rig.draw(1.0).get(1).map(|veil| veil.1)));
        rig.logged();
    }
    let b = "b input, b update";
    let want = [
        ("", Some(64)),
        ("", Some(128)),
        ("", Some(191)),
        ("a exit, b enter", Some(255)),
        (b, Some(191)),
        (b, Some(128)),
        (b, Some(64)),
        (b, None),
        (b, None),
    ];
    for (got, want) in frames.iter().zip(want) {
        assert!(
            got.0 == want.0 && got.1.unwrap_or(0).abs_diff(want.1.unwrap_or(0)) <= 1,
            "{frames:?}"
        );
    }
    assert!(!rig.stack.is_fading());
}

#[test]
fn a_fade_of_no_usable_length_changes_at_once() {
    for seconds in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut rig = stacked([opaque("a")]);
        rig.ctx.scenes.fade(seconds).pop();
        assert_eq!(rig.apply(), "a exit");
    }
}

#[test]
fn scenes_that_replace_each_other_for_ever_are_an_error_and_no_hang() {
    fn again(hook: &str, ctx: &mut Context) -> Result {
        if hook == "enter" {
            ctx.scenes.replace(opaque("a").with(again));
        }
        Ok(())
    }
    let mut rig = Rig::new();
    rig.ctx.scenes.push(opaque("a").with(again));
    assert!(
        rig.stack
            .apply(&mut rig.ctx)
            .unwrap_err()
            .to_string()
            .ends_with("stack::Actor")
    );
}

#[test]
fn whatever_is_asked_and_whatever_fails_every_enter_has_one_exit() {
    let names = (0..200)
        .map(|number| &*format!("s{number}").leak())
        .collect::<Vec<_>>();
    for seed in 0..50 {
        let (mut rig, mut rng, mut lines) = (Rig::new(), Rng::new(seed), Vec::new());
        for name in &names {
            let scripts: [fn(&str, &mut Context) -> Result; 2] = [
                |hook, _| {
                    if hook == "enter" {
                        Err("no".into())
                    } else {
                        Ok(())
                    }
                },
                |hook, _| {
                    if hook == "exit" {
                        Err("no".into())
                    } else {
                        Ok(())
                    }
                },
            ];
            let scene = actor(
                name,
                *rng.choose(&[Cover::Opaque, Cover::PausingOverlay, Cover::LiveOverlay])
                    .unwrap(),
            );
            let scene = if rng.chance(0.05) {
                scene.with(scripts[rng.below(2)])
            } else {
                scene
            };
            let scenes = &mut rig.ctx.scenes;
            match rng.below(12) {
                0..5 => scenes.push(scene),
                5 | 6 => scenes.pop(),
                7 | 8 => scenes.replace(scene),
                9 => scenes.reset(scene),
                10 => scenes.restart(),
                _ => scenes.fade(0.05),
            };
            if rng.chance(0.6) {
                rig.stack.tick(&mut rig.ctx).ok();
            }
        }
        rig.stack.shutdown(&mut rig.ctx).ok();
        lines.append(&mut rig.ctx.data.log);
        let mut entered = Vec::new();
        for (name, hook) in lines.iter().map(|line| line.split_once(' ').unwrap()) {
            assert_eq!(entered.contains(&name), hook != "enter", "{name} {hook}");
            match hook {
                "enter" => entered.push(name),
                "exit" => assert_eq!(entered.pop(), Some(name)),
                _ => {}
            }
        }
        assert!(entered.is_empty() && rig.stack.is_empty());
    }
}

#[test]
fn a_request_can_name_its_scene_whatever_lies_on_it() {
    struct Marker;
    impl Scene<Context> for Marker {
        fn exit(&mut self, ctx: &mut Context) -> Result {
            log(ctx, "marker exit")
        }
    }
    let mut rig = stacked([opaque("a")]);
    rig.ctx
        .scenes
        .pop_to::<Marker>()
        .remove::<Marker>()
        .push(Marker)
        .push(opaque("b"))
        .push(opaque("c"))
        .pop_to::<Marker>();
    assert_eq!(
        rig.apply(),
        "a covered, b enter, b covered, c enter, c exit, b uncovered None, b exit"
    );
    rig.ctx
        .scenes
        .push(opaque("d"))
        .remove::<Marker>()
        .remove::<Actor>();
    assert_eq!(
        rig.apply(),
        "d enter, marker exit, d exit, a uncovered None"
    );
}

#[test]
fn a_scene_that_sits_out_takes_a_new_size_without_being_drawn() {
    let mut rig = stacked([opaque("world"), actor("pause", Cover::PausingOverlay)]);
    rig.ctx.stage.set_screen_size(vec2(300.0, 100.0));
    rig.tick();
    assert!(
        rig.stack
            .stages()
            .all(|(_, stage)| stage.screen_size().x == 300.0)
    );
}

#[test]
fn a_fade_goes_through_while_the_loop_is_paused() {
    let mut rig = stacked([opaque("a")]);
    rig.ctx.scenes.fade(4.0 / 60.0).replace(opaque("b"));
    rig.apply();
    (0..3).for_each(|_| rig.stack.tick_paused(&mut rig.ctx).unwrap());
    assert_eq!(rig.logged(), "a exit, b enter, b paused");
}

#[test]
fn a_mouse_button_that_an_overlay_consumes_clicks_nothing_under_it() {
    let overlay = actor("tip", Cover::LiveOverlay).with(|_, ctx| {
        ctx.input.consume(MouseButton::Left);
        ctx.stage.camera_mut().teleport(vec2(900.0, 0.0));
        Ok(())
    });
    let mut rig = stacked([opaque("world"), overlay]);
    let click = [
        Event::MouseMove(vec2(30.0, 5.0)),
        Event::MouseDown(MouseButton::Left),
        Event::MouseUp(MouseButton::Left),
    ];
    assert!(rig.tick_with(&click).starts_with("tip input, world input"));
}
