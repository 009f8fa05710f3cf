use std::time::Duration;

use stage_core::glam::{UVec2, uvec2};
use stage_core::{Color, Fit, Image, Rect, Screen};
use stage_host::{
    CursorImage, CursorShape, Request, RequestError, Rumble, WindowControl, WindowSettings,
    WindowSize,
};
use stage_input::{Event, PadId};

fn requests_on(window: &mut WindowControl, pixels: UVec2) -> Vec<Request> {
    let screen = Screen::new(uvec2(100, 100), pixels, Fit::Letterbox);
    std::iter::from_fn(|| window.next_request(&screen)).collect()
}

fn requests(window: &mut WindowControl) -> Vec<Request> {
    requests_on(window, uvec2(100, 100))
}

fn set_everything(window: &mut WindowControl) {
    window.set_title("Level\t2");
    window.set_fullscreen(true);
    window.set_cursor(CursorShape::Hand);
    window.set_cursor_visible(false);
    window.set_mouse_grab(true);
    window.start_text_input(Rect::new(1.0, 2.0, 3.0, 4.0));
    window.set_accept_files(true);
    window.set_ask_before_closing(true);
}

#[test]
fn a_host_hears_of_each_change_once() {
    let mut window = WindowControl::default();
    assert_eq!(requests(&mut window), []);
    set_everything(&mut window);
    let expected = [
        Request::Title("Level 2".into()),
        Request::Fullscreen(true),
        Request::Cursor(CursorShape::Hand.into()),
        Request::CursorVisible(false),
        Request::MouseGrab(true),
        Request::TextInput(Some(Rect::new(1.0, 2.0, 3.0, 4.0))),
        Request::AcceptFiles(true),
        Request::AskBeforeClosing(true),
    ];
    assert_eq!(requests(&mut window), expected);
    let allocations = allocation_counter::measure(|| {
        set_everything(&mut window);
        assert_eq!(requests(&mut window), []);
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn only_the_last_of_each_kind_waits_and_a_copy_goes_before_a_paste() {
    let mut window = WindowControl::default();
    for round in 1..=1000 {
        window.request_paste();
        window.copy(round.to_string()).unwrap();
        window.set_size(UVec2::splat(round)).unwrap();
        window.rumble(PadId(0), Rumble::new(round as f32 / 1000.0, 0.0, 1.0));
    }
    let expected = [
        Request::Size(uvec2(1000, 1000)),
        Request::Copy("1000".into()),
        Request::Paste,
        Request::Rumble(PadId(0), Rumble::new(1.0, 0.0, 1.0)),
    ];
    assert_eq!(requests(&mut window), expected);
}

#[test]
fn the_caret_is_in_pixels_and_follows_the_window() {
    let mut window = WindowControl::default();
    window.start_text_input(Rect::new(10.0, 20.0, 1.0, 8.0));
    let caret = |x, y, width, height| [Request::TextInput(Some(Rect::new(x, y, width, height)))];
    assert_eq!(
        requests_on(&mut window, uvec2(200, 200)),
        caret(20.0, 40.0, 2.0, 16.0)
    );
    assert_eq!(
        requests_on(&mut window, uvec2(300, 200)),
        caret(70.0, 40.0, 2.0, 16.0)
    );
    // NaN would differ from itself, and a huge one would become NaN, and so be asked for without end.
    for x in [f32::NAN, f32::MAX] {
        window.start_text_input(Rect::new(x, x, 0.0, 0.0));
        let screen = Screen::new(uvec2(100, 100), uvec2(400, 400), Fit::Letterbox);
        assert!(
            std::iter::from_fn(|| window.next_request(&screen))
                .take(9)
                .count()
                <= 1
        );
    }
    window.stop_text_input();
    assert_eq!(requests(&mut window), [Request::TextInput(None)]);
}

#[test]
fn after_the_player_leaves_fullscreen_the_next_toggle_enters_it() {
    let mut window = WindowControl::default();
    window.set_fullscreen(true);
    requests(&mut window);
    window.follow(&[Event::FullscreenChanged(false)]);
    assert_eq!(requests(&mut window), []);
    window.set_fullscreen(!window.is_fullscreen());
    assert_eq!(requests(&mut window), [Request::Fullscreen(true)]);
}

#[test]
fn what_is_asked_before_the_window_opens_goes_into_its_settings() {
    let (mut window, mut settings) = (WindowControl::default(), WindowSettings::default());
    window.set_title("Early");
    window.set_fullscreen(true);
    window.set_size(uvec2(30, 20)).unwrap();
    window.amend(&mut settings);
    assert_eq!((&*settings.title, settings.fullscreen), ("Early", true));
    assert_eq!(settings.size, WindowSize::Points(uvec2(30, 20)));
    assert_eq!(requests(&mut window), []);
}

#[test]
fn a_request_past_its_limit_is_refused_and_not_sent() {
    let mut window = WindowControl::default();
    let cursor = |side, hotspot| {
        let image = Image::filled(UVec2::splat(side), Color::RED).unwrap();
        CursorImage::new(image, hotspot).map(drop)
    };
    let refusals: [(Result<(), RequestError>, _); 5] = [
        (window.set_size(uvec2(0, 9)), "a window cannot be 0x9"),
        (window.set_size(uvec2(9, 16_385)), "from 1 to 16384"),
        (
            window.copy("x".repeat(Event::MAX_TEXT_BYTES + 1)),
            "1048577 bytes",
        ),
        (cursor(129, UVec2::ZERO), "a cursor cannot be 129x129"),
        (
            cursor(16, uvec2(3, 16)),
            "[3, 16] lies outside the 16x16 cursor",
        ),
    ];
    for (outcome, expected) in refusals {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(cursor(128, uvec2(127, 127)), Ok(()));
    assert_eq!(requests(&mut window), []);
}

#[test]
fn a_rumble_is_brought_into_range() {
    assert_eq!(Rumble::new(f32::NAN, -1.0, f32::NAN), Rumble::default());
    let mut wild = Rumble::default();
    (wild.strong, wild.weak, wild.duration) = (7.0, f32::NAN, Duration::MAX);
    let mut window = WindowControl::default();
    window.rumble(PadId(1), wild);
    let tamed = Rumble::new(1.0, 0.0, f32::INFINITY);
    assert_eq!(requests(&mut window), [Request::Rumble(PadId(1), tamed)]);
    assert_eq!(tamed.duration, Rumble::MAX_DURATION);
}
