//! The devices and the window, as the player gets them.

use std::iter::from_fn;
use std::path::{Path, PathBuf};

use stage::host::{Guest, Request, WindowSize};
use stage::input::{Event, PadAxis, PadButton, PadId, TouchPhase};
use stage::prelude::*;

use super::{recorded, resumed, start};
use crate::probe::{Probe, app, logged, scratch};

/// Records the probe in a window of 200x100 pixels, with a tick after each event.
fn played(name: &str, events: &[Event]) -> PathBuf {
    let path = scratch(&format!("resume-{name}.replay"));
    let mut runtime = app().isolated().record(&path).start::<Probe>().unwrap();
    runtime.opened(uvec2(200, 100));
    runtime.step(1).unwrap();
    for event in events {
        runtime.push(event.clone());
        runtime.step(1).unwrap();
    }
    runtime.abort().unwrap();
    path
}

fn in_a_window(path: &Path) -> App {
    resumed(path).headless(false).fit(Fit::Expand)
}

#[test]
fn all_that_was_held_is_released_with_no_click_and_no_loss_of_focus() {
    let (pad, pos) = (PadId(0), vec2(5.0, 5.0));
    let touch = |phase| Event::Touch {
        id: 1,
        phase,
        pos: vec2(90.0, 40.0),
    };
    let held = [
        Event::KeyDown(Key::Up),
        Event::MouseMove(pos),
        Event::MouseDown(MouseButton::Left),
        Event::PadDown(pad, PadButton::South),
        Event::PadMove(pad, PadAxis::LeftX, 0.9),
        touch(TouchPhase::Started).map_pos(|pos| pos * 2.0),
    ];
    let mut runtime = resumed(&played("held", &held)).start::<Probe>().unwrap();
    assert!(runtime.context().input.held(Key::Up));
    logged();
    runtime.step(1).unwrap();
    assert_eq!(logged(), "update 7");
    let events = runtime.context().input.events();
    let expected = [
        Event::KeyUp(Key::Up),
        Event::MouseLeave,
        Event::MouseUp(MouseButton::Left),
        Event::PadUp(pad, PadButton::South),
        Event::PadMove(pad, PadAxis::LeftX, 0.0),
        touch(TouchPhase::Cancelled),
    ];
    assert_eq!(events.len(), expected.len(), "{events:?}");
    assert!(expected.iter().all(|it| events.contains(it)), "{events:?}");
}

#[test]
fn the_new_window_has_the_focus_and_a_scale_of_its_own() {
    let path = played("away", &[Event::ScaleChanged(2.0), Event::FocusLost]);
    let mut runtime = in_a_window(&path).start::<Probe>().unwrap();
    runtime.step(1).unwrap();
    let ctx = runtime.context();
    assert!(ctx.input.focused());
    assert_eq!(ctx.window.dpi_scale(), 1.0);
}

#[test]
fn the_window_opens_as_the_player_left_it_and_the_game_hears_if_it_does_not() {
    let resized = Event::Resized(vec2(300.0, 100.0));
    let (own, full) = (
        WindowSize::Points(uvec2(100, 50)),
        Event::FullscreenChanged(true),
    );
    for (events, size, fullscreen) in [
        (vec![], own, false),
        (
            vec![resized.clone()],
            WindowSize::Pixels(uvec2(300, 100)),
            false,
        ),
        (vec![full, resized.clone()], own, true),
    ] {
        let runtime = in_a_window(&played("window", &events)).start::<Probe>();
        let settings = runtime.unwrap().window_settings();
        assert_eq!((settings.size, settings.fullscreen), (size, fullscreen));
    }

    let path = played("window", &[resized]);
    for (pixels, told) in [(300, None), (400, Some(vec2(200.0, 50.0)))] {
        let mut runtime = in_a_window(&path).start::<Probe>().unwrap();
        assert_eq!(runtime.context().size(), vec2(150.0, 50.0));
        runtime.opened(uvec2(pixels, 100));
        runtime.step(1).unwrap();
        assert_eq!(runtime.context().input.resized(), told);
    }
}

#[test]
fn the_window_gets_the_state_that_the_game_wants_and_none_of_its_passing_requests() {
    let runtime = start(resumed(&recorded("requests", "", 2)), |ctx| {
        assert!(ctx.is_replaying());
        ctx.window.set_mouse_grab(true);
        ctx.window.request_paste();
        Ok(ctx.window.copy("an old score")?)
    });
    let mut runtime = runtime.unwrap();
    assert!(!runtime.context().is_replaying());
    let requests: Vec<_> = from_fn(|| runtime.next_request()).collect();
    assert_eq!(requests, [Request::MouseGrab(true)]);
}

#[test]
fn assets_reload_afterwards_unless_the_run_is_recorded() {
    let path = recorded("reloading", "", 2);
    let app = |reloading| resumed(&path).reloading(reloading);
    let recording = app(true).record(scratch("resume-reloading-2.replay"));
    for (app, reloads) in [(app(true), true), (app(false), false), (recording, false)] {
        let runtime = start(app, |ctx| {
            assert!(!(ctx.is_replaying() && ctx.assets.is_reloading()));
            Ok(())
        });
        let mut runtime = runtime.unwrap();
        runtime.step(2).unwrap();
        assert_eq!(runtime.context().assets.is_reloading(), reloads);
    }
}
