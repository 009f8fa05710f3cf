//! The examples in a real window, with real keys and real pixels.
#![cfg(test)]

mod desktop;
#[path = "../support/mod.rs"]
mod support;

use stage::prelude::*;
use stage::tree::Image;

use desktop::Open;
use support::{difference, example, folder, outcome, screenshot};

/// Where the orange paint of the built-in ship is.
fn ship_at(image: &Image) -> Option<Vec2> {
    let width = image.size().x;
    let orange = (0..)
        .zip(image.pixels())
        .filter(|(_, pixel)| pixel[..3] == [0xf0, 0x74, 0x3e]);
    let bounds =
        Rect::around(orange.map(|(index, _)| uvec2(index % width, index / width).as_vec2()));
    (!bounds.is_empty()).then(|| bounds.center())
}

#[test]
#[ignore = "needs a display"]
fn a_window_gives_the_same_picture_as_no_window() {
    // Turned and scaled edges may fall on either side of a pixel's centre.
    for (name, line, share) in [
        ("ship", "--keys Up:0-30,Right:5-20", 0.0),
        ("hello", "", 0.001),
        ("bunnies", "--count 200", 0.002),
        ("picking", "", 0.001),
        ("cameras", "--keys D:0-20,Up:0-9", 0.0),
        ("animation", "", 0.001),
        ("text", "", 0.0),
        ("paint", "", 0.001),
    ] {
        let with = |flags| screenshot(name, name, &format!("--ticks 30 {line} {flags}"));
        let headless = with("--headless");
        assert!(with("--renderer soft") == headless, "{name}");
        let differing = difference(&with("--renderer gl"), &headless);
        assert!(differing <= share, "{name}: {differing}");
    }
}

#[test]
#[ignore = "needs a display"]
fn real_keys_fly_the_ship_and_escape_ends_the_run() {
    for renderer in ["gl", "soft"] {
        let shot = folder("keys").join("last.png");
        let mut window = Open::new(
            "Ship",
            example("ship", "--renderer")
                .arg(renderer)
                .arg("--screenshot")
                .arg(&shot),
        );
        let at_rest = screenshot("keys-rest", "ship", "--headless --ticks 0");
        window.wait_for("the ship at rest", |image| {
            difference(image, &at_rest) == 0.0
        });

        window.send("keydown Up");
        window.wait_for("the ship to fly up", |image| {
            ship_at(image).is_some_and(|at| at.y < 250.0 && (at.x - 400.0).abs() < 2.0)
        });
        window.send("keyup Up");

        window.resize(400, 400);
        window.wait_for("a letterbox", |image| {
            image.size() == uvec2(400, 400)
                && image.pixel(0, 49) == Some([0, 0, 0, 255])
                && image.pixel(0, 50) == Some([5, 6, 15, 255])
        });
        window.send("key Escape");
        assert_eq!(window.exit_code(), 0);
        assert_eq!(support::picture(shot).size(), uvec2(800, 600));
    }
}

#[test]
#[ignore = "needs a display"]
fn bare_draws_and_moves_without_the_front_door() {
    let mut window = Open::new("Bare", &mut example("bare", ""));
    let first = window.wait_for("the arms", |image| ship_at(image).is_some());
    window.wait_for("them to turn", |image| difference(image, &first) > 0.002);
    assert_eq!(
        outcome(&mut example("bare", "--ticks 3")),
        (0, String::new())
    );
}

#[test]
#[ignore = "needs a display"]
fn with_no_gl_the_error_says_so_and_points_to_headless() {
    let mut command = example("hello", "--ticks 1");
    let (code, message) = outcome(
        command
            .env("LIBGL_DRIVERS_PATH", "/nowhere")
            .env("GALLIUM_DRIVER", "none"),
    );
    assert!(
        code == 1 && message.contains("OpenGL is not available") && message.contains("--headless"),
        "{message}"
    );
}

#[test]
#[ignore = "needs a display"]
fn a_real_mouse_drags_a_sprite_in_a_resized_window() {
    let is_bare =
        |image: &Image, x, y| image.pixel(x, y) == Some(stage_examples::look::SLATE.to_bytes());
    let mut window = Open::new("Picking", &mut example("picking", ""));
    window.resize(1200, 900);
    // The star lies at (280, 420) in logical units.
    window.wait_for("the star", |image| {
        image.size().x == 1200 && is_bare(image, 480, 150) && !is_bare(image, 420, 630)
    });
    window.point_at(420, 630);
    window.send("mousedown 1");
    window.point_at(480, 150);
    window.wait_for("it to follow", |image| {
        !is_bare(image, 480, 150) && is_bare(image, 420, 630)
    });
    window.send("mouseup 1");
    window.point_at(2000, 2000);
}
