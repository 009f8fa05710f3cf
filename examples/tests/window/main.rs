//! The examples in a real window, with real keys and real pixels.
#![cfg(test)]
#![cfg(target_os = "linux")]

mod crash;
mod desktop;
#[cfg(feature = "winit")]
mod own_host;
mod strain;
#[path = "../support/mod.rs"]
mod support;
mod x11;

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
        ("lights", "--keys Right:0-20", 0.001),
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
fn the_examples_of_effects_look_the_same_on_gl() {
    for name in ["materials", "atmosphere"] {
        let [gl, headless] = ["--renderer gl", "--headless"].map(|flags| {
            let mut image = screenshot(name, name, &format!("--ticks 20 {flags}"));
            // The gallery's last card is a trail, which holds each frame that was drawn on the way.
            for row in image.pixels_mut().chunks_mut(960).skip(400) {
                row[800..].fill([0; 4]);
            }
            image
        });
        let differing = difference(&gl, &headless);
        assert!(differing < 0.002, "{name}: {differing}");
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

#[test]
#[ignore = "needs a display"]
fn a_run_with_real_keys_and_a_resize_replays_without_a_window() {
    let folder = folder("recorded");
    let (recording, shot) = (folder.join("run.replay"), folder.join("last.png"));
    let mut window = Open::new(
        "Scenes",
        example("scenes", "--record")
            .arg(&recording)
            .arg("--screenshot")
            .arg(&shot),
    );
    let green = |image: &Image| {
        image
            .pixels()
            .iter()
            .filter(|pixel| pixel[..3] == [0x5b, 0xab, 0x5a])
            .count()
    };
    window.wait_for("the title", |image| {
        image.pixel(0, 0) == Some([0x14, 0x17, 0x26, 255])
    });
    window.send("key Return");
    let garden = window.wait_for("the garden", |image| green(image) > 100_000);
    window.send("keydown Right");
    window.wait_for("a walk", |image| difference(image, &garden) > 0.3);
    window.resize(500, 500);
    window.send("keyup Right key Escape");
    window.wait_for("the pause", |image| {
        image.size().x == 500 && green(image) == 0
    });
    window.send("key Up sleep 0.2 key Return");
    window.wait_for("the title again", |image| {
        image.pixels().contains(&[0xf7, 0xc5, 0x48, 255])
            && image.pixel(5, 250) == Some([0x14, 0x17, 0x26, 255])
    });
    window.send("key Escape");
    assert_eq!(window.exit_code(), 0);

    assert!(
        std::fs::read_to_string(&recording)
            .unwrap()
            .contains("Surface(500,500)")
    );
    assert_eq!(
        outcome(example("scenes", "--headless --replay").arg(&recording)),
        (0, String::new())
    );
}

#[test]
#[ignore = "needs a display"]
fn view_shows_a_changed_file_and_outlives_a_broken_one() {
    let file = folder("reloaded").join("live.png");
    let paint = |size, color| {
        stage::assets::write_png(&file, &Image::filled(UVec2::splat(size), color).unwrap()).unwrap()
    };
    let middle_is =
        |color: Color| move |image: &Image| image.pixel(480, 320) == Some(color.to_bytes());
    paint(8, Color::RED);
    let mut window = Open::new(
        "View",
        example("view", "")
            .arg(&file)
            .stderr(std::process::Stdio::null()),
    );
    let first = window.wait_for("the image", middle_is(Color::RED));
    std::fs::write(&file, "half written").unwrap();
    window.wait_for("a report", |image| {
        middle_is(Color::RED)(image) && difference(image, &first) > 0.0005
    });
    paint(12, Color::BLUE);
    window.wait_for("the new image", |image| {
        middle_is(Color::BLUE)(image) && image.pixel(480 + 120, 320) == Some(Color::BLUE.to_bytes())
    });
}

#[test]
#[ignore = "needs a display"]
fn view_shows_a_changed_material_and_outlives_a_broken_one() {
    let folder = folder("reloaded-material");
    let image = Image::filled(uvec2(8, 8), Color::RED).unwrap();
    stage::assets::write_png(folder.join("red.png"), &image).unwrap();
    let save = |color| {
        let source = format!("shader_type canvas_item; void fragment() {{ COLOR = {color}; }}");
        std::fs::write(folder.join("live.gdshader"), source).unwrap();
    };
    let middle_is =
        |color: Color| move |image: &Image| image.pixel(480, 320) == Some(color.to_bytes());
    save("COLOR.grba");
    let mut command = example("view", "red.png --material live.gdshader");
    let command = command.current_dir(&folder);
    let mut window = Open::new("View", command.stderr(std::process::Stdio::null()));
    let first = window.wait_for("the material", middle_is(Color::GREEN));
    save("COLOUR");
    window.wait_for("a report", |image| {
        middle_is(Color::GREEN)(image) && difference(image, &first) > 0.0005
    });
    save("COLOR.bgra");
    window.wait_for("the new material", middle_is(Color::BLUE));
}
