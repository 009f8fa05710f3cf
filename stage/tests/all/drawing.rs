//! Canvases, labels, clocks and the overlay, through the runtime.

use std::time::Duration;

use stage::input::Event;
use stage::paint::Emitter;
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::tree::{Image, View, ViewId};
use stage::{LabelPool, Runtime};

use crate::probe::app;

/// A game that is only a `draw`.
struct Sketch(fn(&mut Context) -> Result);

impl Game for Sketch {
    fn ready(_: &mut Context) -> Result<Self> {
        Ok(Self(|_| Ok(())))
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx)
    }
}

fn sketch(app: App, draw: fn(&mut Context) -> Result) -> Runtime<Sketch> {
    app.start_with(|_| Ok(Sketch(draw))).unwrap()
}

/// The box around the pixels whose channel is lit.
fn lit(image: &Image, channel: usize) -> Rect {
    let width = image.size().x;
    let pixels = (0..)
        .zip(image.pixels())
        .filter(|(_, pixel)| pixel[channel] > 127);
    Rect::around(
        pixels
            .map(|(index, _)| uvec2(index % width, index / width).as_vec2())
            .flat_map(|at| [at, at + 1.0]),
    )
}

#[test]
fn the_world_canvas_follows_each_camera_and_the_screen_canvas_none() {
    let mut runtime = sketch(app(), |ctx| {
        ctx.world_canvas()?
            .rect(Rect::new(0.0, 0.0, 2.0, 2.0), Color::RED);
        ctx.screen_canvas()?
            .rect(Rect::new(0.0, 0.0, 2.0, 2.0), Color::BLUE);
        Ok(())
    });
    runtime
        .parts_mut()
        .1
        .stage
        .camera_mut()
        .set_center(Vec2::ZERO)
        .set_zoom(3.0);
    let image = runtime.screenshot().unwrap();
    assert_eq!(
        (lit(&image, 0), lit(&image, 2)),
        (
            Rect::new(50.0, 25.0, 6.0, 6.0),
            Rect::new(0.0, 0.0, 2.0, 2.0)
        )
    );

    let stage = &mut runtime.parts_mut().1.stage;
    stage
        .view_set(
            ViewId::MAIN,
            View {
                visible: false,
                ..View::default()
            },
        )
        .unwrap();
    stage.view_add(View {
        rect: Some(Rect::new(70.0, 10.0, 1.0, 9.0)),
        ..View::default()
    });
    assert_eq!(
        lit(&runtime.screenshot().unwrap(), 0),
        Rect::new(70.0, 10.0, 1.0, 2.0)
    );
}

#[test]
fn immediate_drawing_lasts_one_frame_and_needs_one() {
    let mut runtime = sketch(app(), |ctx| {
        ctx.screen_canvas()?
            .text(vec2(5.0, 5.0), "Hi", &TextStyle::default())
    });
    assert!(!lit(&runtime.screenshot().unwrap(), 1).is_empty());
    let (game, ctx) = runtime.parts_mut();
    game.0 = |_| Ok(());
    assert!(
        ctx.world_canvas()
            .unwrap_err()
            .to_string()
            .contains("use the `draw` or `hud` hook")
    );
    assert!(lit(&runtime.screenshot().unwrap(), 1).is_empty());
}

#[test]
fn clocks_follow_each_update_unless_the_game_keeps_them_to_itself() {
    for (advance_clocks, x, live) in [(true, 30.0, 5), (false, 0.0, 0)] {
        let mut runtime = sketch(app().advance_clocks(advance_clocks), |_| Ok(()));
        let stage = &mut runtime.parts_mut().1.stage;
        let node = stage
            .emitter_add(
                None,
                Vec2::ZERO,
                Emitter {
                    rate: 10.0,
                    ..Emitter::default()
                },
            )
            .unwrap();
        stage.tween(node, Tween::pos(vec2(60.0, 0.0), 1.0)).unwrap();
        runtime.step(30).unwrap();
        let stage = &runtime.context().stage;
        assert_eq!(
            (
                stage.node(node).unwrap().pos().x,
                stage.particles(node).unwrap().count()
            ),
            (x, live)
        );
    }
}

#[test]
fn pooled_labels_are_reused() {
    let mut runtime = sketch(app(), |_| Ok(()));
    let (mut pool, ctx) = (
        LabelPool::new(None, TextStyle::default()),
        runtime.parts_mut().1,
    );
    for key in 0..20 {
        pool.label(ctx, key, key * 100)
            .unwrap()
            .set_pos(vec2(40.0, 0.0));
        pool.sweep(ctx);
    }
    assert_eq!(ctx.stage.node_count(), 2);
    let ink = lit(&runtime.screenshot().unwrap(), 0);
    assert!(
        ink.min.x >= 40.0 && (35.0..42.0).contains(&ink.size().x),
        "{ink:?}"
    );
}

#[test]
fn f3_shows_and_hides_the_figures_the_graph_and_node_bounds() {
    let mut runtime = sketch(App::new("Stats"), |_| Ok(()));
    runtime
        .parts_mut()
        .1
        .stage
        .root_add(Place::solid(vec2(50.0, 50.0), Color::BLUE).at(vec2(400.0, 300.0)));
    let plain = runtime.screenshot().unwrap();
    let mut frames = 0;
    let mut toggle = || {
        runtime.push(Event::KeyDown(Key::F3));
        runtime.push(Event::KeyUp(Key::F3));
        for _ in 0..3 {
            runtime
                .frame(Duration::from_millis(frames * 17), &mut SoftRenderer::new())
                .unwrap();
            frames += 1;
        }
        runtime.screenshot().unwrap()
    };
    let shown = toggle();
    assert!(
        shown.pixel(400, 320).unwrap()[1] > 100 && shown.pixel(401, 320) == plain.pixel(401, 320)
    );
    assert_eq!(shown.pixel(251, 123), Some(Color::hex(0x94d16a).to_bytes()));
    assert!(lit(&shown, 0).min.y < 20.0);
    assert!(toggle() == plain);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut runtime = sketch(app(), |ctx| {
        let sway = stage::math::sin(ctx.time() as f32 * 9.0);
        ctx.world_canvas()?
            .circle(vec2(20.0 + sway, 20.0), 8.0, Color::GREEN);
        ctx.screen_canvas()?.text(
            Vec2::ZERO,
            format_args!("Lives {}", 3),
            &TextStyle::default(),
        )
    });
    let ctx = runtime.parts_mut().1;
    ctx.input.actions_mut().bind("jump", Key::Space);
    ctx.label_add(None, vec2(5.0, 30.0), "Score", &TextStyle::default())
        .unwrap();
    ctx.stage
        .emitter_add(
            None,
            Vec2::ZERO,
            Emitter {
                rate: 50.0,
                ..Emitter::default()
            },
        )
        .unwrap();
    let world = ctx.stage.root_add(Place {
        y_sort: true,
        clips: true,
        ..Place::solid(vec2(90.0, 40.0), Color::BLUE)
    });
    let mut last = world;
    for index in 0..1_500 {
        last = ctx
            .stage
            .node_add(
                Some(world),
                Place::solid(vec2(3.0, 3.0), Color::RED).at(ctx.rng.direction() * 30.0),
            )
            .unwrap();
        ctx.stage
            .tween(
                last,
                Tween::move_by(vec2(5.0, (index % 40) as f32), 0.5)
                    .yoyo()
                    .forever(),
            )
            .unwrap();
    }
    ctx.stage
        .camera_mut()
        .set_follow(stage::tree::Follow::new(last));

    let mut renderer = SoftRenderer::new();
    let mut run = |frames: std::ops::Range<u64>| {
        for frame in frames {
            runtime.push(Event::MouseMove(vec2((frame % 90) as f32, 20.0)));
            runtime.push(
                [
                    Event::KeyDown(Key::Space),
                    Event::MouseDown(MouseButton::Left),
                    Event::KeyUp(Key::Space),
                    Event::MouseUp(MouseButton::Left),
                ][frame as usize % 4]
                    .clone(),
            );
            runtime
                .frame(Duration::from_millis(frame * 10), &mut renderer)
                .unwrap();
            let stage = &mut runtime.parts_mut().1.stage;
            stage.node_mut(last).unwrap().turn_by(0.1);
            std::hint::black_box((stage.world_origin(last).unwrap(), stage.pick(Vec2::ONE)));
        }
    };
    run(0..300);
    assert_eq!(allocation_counter::measure(|| run(300..500)).count_total, 0);
}

#[test]
fn an_emitter_gets_no_mesh_until_a_camera_comes_to_it() {
    let (mut runtime, far) = (sketch(app(), |_| Ok(())), vec2(5_000.0, 0.0));
    let emitter = Emitter {
        burst: 20,
        color_over_life: vec![Color::RED],
        ..Emitter::default()
    };
    let stage = &mut runtime.parts_mut().1.stage;
    let node = stage.emitter_add(None, far, emitter).unwrap();
    runtime.step(2).unwrap();
    runtime.screenshot().unwrap();

    let stage = &mut runtime.parts_mut().1.stage;
    let content = stage.node(node).unwrap().content();
    assert!(matches!(content, stage::tree::Content::Mesh(mesh) if mesh.is_empty()));
    stage.camera_mut().teleport(far);
    assert!(!lit(&runtime.screenshot().unwrap(), 0).is_empty());
}
