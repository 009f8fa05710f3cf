use std::time::Duration;

use stage::Runtime;
use stage::assets::{Limits, read_image};
use stage::input::{Event, TouchPhase};
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::time::LoopOptions;

use crate::probe::{Probe, app, frame, logged, started};

const RED: Option<[u8; 4]> = Some([255, 0, 0, 255]);

fn headless(keys: &str) -> App {
    app().headless(true).keys(keys.parse().unwrap())
}

fn tap(runtime: &mut Runtime<Probe>, key: Key) {
    runtime.push(Event::KeyDown(key));
    runtime.push(Event::KeyUp(key));
}

#[test]
fn a_headless_run_has_exactly_its_ticks_and_draws_once() {
    app()
        .headless(true)
        .ticks(3)
        .start::<Probe>()
        .and_then(Runtime::run)
        .unwrap();
    assert_eq!(
        logged(),
        "ready, update 0, update 1, update 2, draw, shutdown"
    );
    app()
        .headless(true)
        .ticks(0)
        .start::<Probe>()
        .and_then(Runtime::run)
        .unwrap();
    assert_eq!(logged(), "ready, draw, shutdown");
}

#[test]
fn the_tick_limit_holds_in_the_middle_of_a_long_frame() {
    let mut runtime = started(app().ticks(2));
    frame(&mut runtime, 0);
    assert_eq!(frame(&mut runtime, 200), "update 0, update 1, draw");
    assert!(runtime.is_over());
}

#[test]
fn quitting_ends_the_run_after_that_tick() {
    headless("Q:1-2")
        .start::<Probe>()
        .and_then(Runtime::run)
        .unwrap();
    assert_eq!(logged(), "ready, update 0, update 1, draw, shutdown");
}

#[test]
fn an_error_ends_the_run_and_shutdown_still_comes() {
    let error = headless("E:1-2")
        .start::<Probe>()
        .and_then(Runtime::run)
        .unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), error.exit_code()),
        ("it broke", 1)
    );
    assert_eq!(logged(), "ready, update 0, update 1, shutdown");
}

#[test]
fn a_headless_run_that_pauses_for_good_is_an_error_and_no_hang() {
    let error = headless("P:0-1")
        .ticks(5)
        .start::<Probe>()
        .and_then(Runtime::run)
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "the game paused after 1 ticks, and nothing in a headless run resumed it"
    );
}

#[test]
fn the_screenshot_is_the_state_after_the_last_tick_at_the_logical_size() {
    let path = format!("{}/probe.png", env!("CARGO_TARGET_TMPDIR"));
    headless("Right:1-4")
        .ticks(4)
        .screenshot(&path)
        .start::<Probe>()
        .and_then(Runtime::run)
        .unwrap();
    let image = read_image(&path, &Limits::default()).unwrap();
    assert_eq!(image.size(), uvec2(100, 50));
    assert_eq!(
        [29, 30, 39, 40].map(|x| image.pixel(x, 0) == RED),
        [false, true, true, false]
    );
}

#[test]
fn bad_settings_are_refused_before_the_game_is_made() {
    let message = |app: App| {
        app.headless(true)
            .ticks(1)
            .start::<Probe>()
            .and_then(Runtime::run)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        message(app().screenshot("nowhere/out.png")),
        "cannot write nowhere/out.png: there is no folder nowhere"
    );
    assert!(message(app().size(0, 5)).starts_with("the logical size cannot be 0x5"));
    assert!(
        message(app().time(LoopOptions {
            max_frame_rate: Some(0.0),
            ..LoopOptions::default()
        }))
        .contains("rate")
    );
    assert_eq!(logged(), "");
}

#[test]
fn frames_between_ticks_are_interpolated() {
    let (mut runtime, mut renderer) = (started(app()), SoftRenderer::new());
    runtime.push(Event::KeyDown(Key::Right));
    for millis in [0, 25] {
        runtime
            .frame(Duration::from_millis(millis), &mut renderer)
            .unwrap();
    }
    assert_eq!(
        renderer
            .premultiplied_bytes()
            .chunks(4)
            .position(|pixel| pixel[0] == 255),
        Some(5)
    );
}

#[test]
fn a_stopped_game_gets_input_steps_once_and_resumes_with_no_burst() {
    for stop in [Key::P, Key::Z] {
        let mut runtime = started(app());
        frame(&mut runtime, 0);
        tap(&mut runtime, stop);
        assert_eq!(frame(&mut runtime, 100), "update 0, draw");
        assert_eq!(frame(&mut runtime, 200), "draw");
        tap(&mut runtime, Key::N);
        assert_eq!(frame(&mut runtime, 300), "update 1, draw");
        tap(&mut runtime, Key::P);
        assert_eq!(frame(&mut runtime, 400), "draw");
        assert_eq!(frame(&mut runtime, 417), "update 2, draw");
        assert_eq!(runtime.game().real_time, Duration::from_millis(417));
    }
}

#[test]
fn a_frame_that_the_cap_skips_leaves_input_queued() {
    let mut runtime = started(app().time(LoopOptions {
        max_frame_rate: Some(10.0),
        ..LoopOptions::default()
    }));
    frame(&mut runtime, 0);
    tap(&mut runtime, Key::Q);
    assert_eq!(frame(&mut runtime, 20), "");
    assert_eq!(runtime.context().telemetry().frames, 1);
    assert_eq!(frame(&mut runtime, 100), "update 0, draw");
    assert!(runtime.is_over());
}

#[test]
fn drawing_on_demand_runs_one_tick_a_frame_however_long_the_wait() {
    let mut runtime = started(app().draw_on_demand(true));
    assert_eq!(frame(&mut runtime, 0), "update 0, draw");
    assert_eq!(frame(&mut runtime, 60_000), "update 1, draw");
    let mut runtime = started(app().draw_on_demand(true));
    runtime.step(2).unwrap();
    assert_eq!(runtime.ticks(), 2);
}

#[test]
fn stepping_runs_one_tick_a_frame_however_it_is_cut() {
    let mut runtime = started(app());
    for (frames, total) in [(0, 0), (1, 1), (0, 1), (59, 60), (3_540, 3_600)] {
        runtime.step(frames).unwrap();
        assert_eq!(runtime.ticks(), total);
    }
}

#[test]
fn the_pointer_arrives_in_logical_units_and_clicks_nodes() {
    let mut runtime = started(app().fit(Fit::Integer));
    runtime.push(Event::Resized(vec2(340.0, 170.0)));
    for event in [
        Event::MouseMove(vec2(35.0, 25.0)),
        Event::MouseDown(MouseButton::Left),
        Event::MouseUp(MouseButton::Left),
    ] {
        runtime.push(event);
    }
    runtime.step(1).unwrap();
    assert_eq!(runtime.context().input.mouse_pos(), Some(vec2(5.0, 5.0)));
    assert_eq!(logged(), "update 0, click");

    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        runtime.push(Event::Touch {
            id: 3,
            phase,
            pos: vec2(35.0, 25.0),
        });
    }
    runtime.step(1).unwrap();
    assert_eq!(logged(), "update 1, click");

    runtime.push(Event::MouseDown(MouseButton::Left));
    runtime.push(Event::FocusLost);
    runtime.step(1).unwrap();
    assert_eq!(logged(), "update 2");
}

#[test]
fn an_expanding_screen_tells_the_game_its_new_size() {
    let mut runtime = started(app().fit(Fit::Expand));
    runtime.push(Event::Resized(vec2(400.0, 100.0)));
    runtime.step(1).unwrap();
    let ctx = runtime.context();
    assert_eq!(
        [
            ctx.size(),
            ctx.stage.screen_size(),
            ctx.input.resized().unwrap()
        ],
        [vec2(200.0, 50.0); 3]
    );
    assert_eq!(runtime.screenshot().unwrap().size(), uvec2(200, 50));
}

#[test]
fn telemetry_counts_the_latest_frame() {
    let mut runtime = started(app());
    for millis in [0, 50, 100] {
        frame(&mut runtime, millis);
    }
    let telemetry = runtime.context().telemetry();
    assert_eq!(
        (
            telemetry.frames,
            telemetry.ticks,
            telemetry.nodes,
            telemetry.batches
        ),
        (3, 3, 1, 1)
    );
    assert_eq!(
        (
            telemetry.frame_times().len(),
            telemetry.frame_rate().round()
        ),
        (2, 20.0)
    );
    assert!(telemetry.update_time >= telemetry.tick_time);
}

#[test]
fn telemetry_has_the_draw_calls_that_the_renderer_made() {
    let mut runtime = started(app());
    let glow = Place {
        blend: stage::tree::Blend::Add,
        ..Place::solid(vec2(9.0, 9.0), Color::BLUE)
    };
    runtime.parts_mut().1.stage.root_add(glow);
    frame(&mut runtime, 0);
    assert_eq!(runtime.context().telemetry().draw_calls, 0);
    let mut renderer = stage_gpu::CountingRenderer::new();
    runtime
        .frame(Duration::from_millis(50), &mut renderer)
        .unwrap();
    assert_eq!(runtime.context().telemetry().draw_calls, 2);
}

#[test]
fn a_bad_time_scale_or_texture_is_an_error_at_the_call() {
    let mut runtime = started(app());
    let (_, ctx) = runtime.parts_mut();
    assert!(ctx.set_time_scale(f32::NAN).is_err() && ctx.time_scale() == 1.0);
    assert_eq!(
        ctx.load::<Texture>("none.png")
            .unwrap_err()
            .to_string()
            .rsplit("assets")
            .next(),
        Some("/none.png: no such file")
    );
    assert!(
        ctx.texture_from_bytes(b"text", Filter::Linear)
            .unwrap_err()
            .to_string()
            .contains("not a PNG")
    );
}

#[test]
fn stepping_takes_no_notice_of_the_rate_cap() {
    let mut runtime = started(app().time(LoopOptions {
        max_frame_rate: Some(20.0),
        ..LoopOptions::default()
    }));
    for total in 1..9 {
        runtime.step(1).unwrap();
        assert_eq!(runtime.ticks(), total);
    }
}

#[test]
fn easing_the_time_scale_loses_no_tick() {
    struct Easing;
    impl Game for Easing {
        fn ready(ctx: &mut Context) -> Result<Self> {
            ctx.set_time_scale(4.0).map(|()| Self)
        }

        fn update(&mut self, ctx: &mut Context) -> Result {
            ctx.set_time_scale(ctx.time_scale() + 0.0001)
        }
    }
    let mut runtime = app().start::<Easing>().unwrap();
    runtime.step(10).unwrap();
    assert_eq!(runtime.ticks(), 40);
}
