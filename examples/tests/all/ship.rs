use std::path::{Path, PathBuf};
use std::time::Duration;

use stage::Runtime;
use stage::assets::write_png;
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::tree::Image;
use stage_examples::ship::{Flight, Ship};

use crate::support::{example, folder, outcome};

/// A ship whose frames are squares of full green, with their number in the red channel.
fn ship_folder(name: &str, side: u32, json: &str) -> PathBuf {
    let folder = folder(name);
    let paint = |at: UVec2| Color::from_bytes([(at.y / side * 6 + at.x / side) as u8, 255, 0, 255]);
    write_png(
        folder.join("sheet-alpha.png"),
        &Image::from_fn(UVec2::splat(side * 6), paint).unwrap(),
    )
    .unwrap();
    std::fs::write(folder.join("ship.json"), json).unwrap();
    folder
}

fn start(folder: &Path, keys: &str) -> Result<Runtime<Ship>> {
    App::new("Ship")
        .flags(Ship::flags())
        .command_line([folder])
        .keys(keys.parse()?)
        .start()
}

fn flown(folder: &Path, keys: &str, ticks: u64) -> Runtime<Ship> {
    let mut runtime = start(folder, keys).unwrap();
    runtime.step(ticks).unwrap();
    runtime
}

fn flight(folder: &Path, keys: &str, ticks: u64) -> Flight {
    flown(folder, keys, ticks).game().flight.clone()
}

/// The pixels that the ship covers, and the frame that it shows.
fn ship_in(width: u32, pixels: &[[u8; 4]]) -> (Rect, u8) {
    let ship = || {
        (0..)
            .zip(pixels)
            .filter(|(_, pixel)| pixel[1..3] == [255, 0])
    };
    let corners = ship()
        .map(|(index, _)| uvec2(index % width, index / width).as_vec2())
        .flat_map(|at| [at, at + 1.0]);
    (Rect::around(corners), ship().next().unwrap().1[0])
}

fn shown(mut runtime: Runtime<Ship>) -> (Rect, u8) {
    ship_in(800, runtime.screenshot().unwrap().pixels())
}

#[test]
fn it_starts_at_rest_in_the_centre_at_the_scale_for_its_size() {
    for (side, drawn) in [(35, 70.0), (64, 128.0), (72, 72.0)] {
        let folder = ship_folder("rest", side, "{}");
        assert_eq!(
            shown(flown(&folder, "X:0-1", 30)),
            (
                Rect::from_center_size(vec2(400.0, 300.0), Vec2::splat(drawn)),
                0
            )
        );
    }
}

#[test]
fn its_stats_set_thrust_top_speed_and_turn() {
    let folder = ship_folder(
        "stats",
        8,
        r#"{"stats": {"Speed": 250, "Accel": 450, "Maneuver": 2}}"#,
    );
    let half_second = flight(&folder, "Up:0-30", 30);
    assert!(half_second.velocity.abs_diff_eq(vec2(0.0, -135.0), 1e-3));
    assert!(
        half_second
            .pos
            .abs_diff_eq(vec2(400.0, 300.0 - 4.5 * 465.0 / 60.0), 1e-3)
    );
    assert!(
        flight(&folder, "Up:0-60", 60)
            .velocity
            .abs_diff_eq(vec2(0.0, -150.0), 1e-3)
    );
    assert!(
        flight(&folder, "Up:0-30,Down:30-32", 40)
            .velocity
            .abs_diff_eq(vec2(0.0, -135.0 * 0.96 * 0.96), 1e-3)
    );
    for (keys, frame) in [
        ("Right:0-29", 3),
        ("Right:0-30", 4),
        ("Left:0-1", 35),
        ("Left:0-30", 32),
        ("Right:0-270", 0),
        ("Left:0-9,Right:0-9", 0),
    ] {
        assert_eq!(shown(flown(&folder, keys, 270)).1, frame, "{keys}");
    }
}

#[test]
fn it_thrusts_along_the_frame_shown() {
    let velocity = flight(&ship_folder("aim", 8, "{}"), "Right:0-19,Up:19-20", 20).velocity;
    assert!(
        velocity.abs_diff_eq(vec2(0.5, -0.75_f32.sqrt()) * 3.0, 1e-4),
        "{velocity}"
    );
}

#[test]
fn missing_null_and_zero_stats_are_the_usual_ones_in_any_encoding() {
    let usual = r#"{"stats": {"Speed": 300, "Accel": 300, "Maneuver": 3}}"#;
    let want = flight(&ship_folder("usual", 8, usual), "Up:0-90,Right:5-20", 90);
    for json in [
        r#"{"stats": null, "sprite": null, "shïp": [1]}"#,
        r#"{"stats": {"Speed": 0, "Accel": null, "MaxVelocity": 9}}"#,
        "\u{feff}{\r\n\"sprite\": {\"frame_width\": 8.0, \"rows\": null}\r\n}",
    ] {
        assert_eq!(
            flight(&ship_folder("usual", 8, json), "Up:0-90,Right:5-20", 90),
            want
        );
    }
}

#[test]
fn it_goes_round_the_edge_without_a_streak() {
    let mut runtime = start(&ship_folder("wrap", 8, "{}"), "Up:0-200").unwrap();
    let (mut renderer, mut heights) = (SoftRenderer::new(), Vec::new());
    for frame in 0..=320 {
        runtime
            .frame(Duration::from_secs(frame) / 144, &mut renderer)
            .unwrap();
        if frame > 300 {
            heights.push(
                ship_in(800, renderer.premultiplied_bytes().as_chunks().0)
                    .0
                    .center()
                    .y,
            );
        }
    }
    assert!(
        heights[0] < 20.0
            && heights[19] > 580.0
            && !heights.iter().any(|y| (20.0..580.0).contains(y)),
        "{heights:?}"
    );
}

#[test]
fn the_built_in_ships_handle_differently() {
    let flight = |name| {
        let words = ["--ship", name, "--keys", "Up:0-60,Right:0-30"];
        let mut runtime = App::new("Ship")
            .flags(Ship::flags())
            .command_line(words)
            .start::<Ship>()
            .unwrap();
        runtime.step(60).unwrap();
        runtime.game().flight.clone()
    };
    let (dart, mule) = (flight("dart"), flight("mule"));
    assert!(
        dart.heading > mule.heading * 2.0 && dart.velocity.length() > mule.velocity.length() * 2.0
    );
}

#[test]
fn a_bad_folder_is_one_line_that_names_the_file_and_the_cause() {
    let fails_with = |folder: &Path, wanted: &str| {
        let (code, message) = outcome(example("ship", "--headless --ticks 1").arg(folder));
        assert!(
            code == 1 && message.contains(wanted) && message.lines().count() == 1,
            "{message}"
        );
    };
    for (json, wanted) in [
        (
            r#"{"sprite": {"frame_width": 9, "frame_height": 8, "columns": 6}}"#,
            "sheet-alpha.png: the sheet is 48x48, but ship.json describes 54x48",
        ),
        (
            r#"{"sprite": {"frame_width": 0, "columns": 0}}"#,
            "describes 0x48",
        ),
        (
            r#"{"sprite": {"frames": 37}}"#,
            "holds 36 frames of 8x8, but ship.json asks for 37",
        ),
        (r#"{"stats": {"Speed": -5}}"#, "ship.json: Speed is -5"),
        (r#"{"stats": {"Speed": "fast"}}"#, "line 1 column 26"),
        ("{\"stats\":", "ship.json: EOF"),
        ("", "ship.json: the file is empty"),
    ] {
        fails_with(&ship_folder("bad", 8, json), wanted);
    }
    let folder = ship_folder("bad", 8, "{}");
    std::fs::remove_file(folder.join("sheet-alpha.png")).unwrap();
    fails_with(&folder, "sheet-alpha.png: no such file");
    fails_with(&folder.join("nowhere"), "nowhere: no such folder");
    fails_with(
        &folder.join("ship.json"),
        "this is a file; a ship is a folder",
    );
}

#[test]
fn a_key_is_read_in_any_case() {
    let keys = "Up:0-90,Right:5-20";
    let exact = r#"{"stats": {"Speed": 100, "Accel": 450, "Maneuver": 2}}"#;
    let typed = r#"{"Stats": {"speed": 100, "ACCEL": 450, "maneuver": 2}}"#;
    assert_eq!(
        flight(&ship_folder("typed", 8, typed), keys, 90),
        flight(&ship_folder("exact", 8, exact), keys, 90)
    );
    let wide = ship_folder(
        "typed",
        8,
        r#"{"sprite": {"frameWidth": 16, "Frames": 18}}"#,
    );
    assert_eq!(shown(flown(&wide, "X:0-1", 1)).0.size(), vec2(32.0, 16.0));

    let twice = ship_folder("typed", 8, r#"{"stats": {"Speed": 1, "speed": 2}}"#);
    let error = start(&twice, keys).unwrap_err().to_string();
    assert!(error.contains("duplicate field `Speed`"), "{error}");
}

#[test]
fn a_default_that_stands_in_beside_an_unread_key_is_a_warning() {
    let told = |json| {
        let folder = ship_folder("misspelt", 8, json);
        let (code, message) = outcome(example("ship", "--headless --ticks 1").arg(folder));
        assert_eq!(code, 0, "{message}");
        message
    };
    for (json, wanted) in [
        (
            r#"{"stats": {"Speed": 1, "Accel": 1, "Manoeuvre": 1}}"#,
            r#"ship.json: `stats` lacks ["Maneuver"], so defaults are used; it has ["Manoeuvre"]"#,
        ),
        (r#"{"sprite": {"colums": 6}}"#, r#"it has ["colums"]"#),
        (
            r#"{"sprite": {}, "Speed": 1}"#,
            r#"the file lacks ["stats"]"#,
        ),
    ] {
        let message = told(json);
        assert!(message.contains(wanted), "{message}");
    }
    for json in [
        r#"{"stats": {"Speed": 1}}"#,
        r#"{"stats": {"speed": 1, "Accel": 1, "Maneuver": null, "Holds": 150}}"#,
    ] {
        assert_eq!(told(json), "");
    }
}

#[test]
fn a_replay_notices_that_the_ship_turns_at_another_rate() -> Result {
    let stats = |maneuver| format!(r#"{{"stats": {{"Maneuver": {maneuver}}}}}"#);
    let folder = ship_folder("maneuver", 8, &stats(50));
    let recording = folder.join("run.replay");
    let app = || {
        let app = App::new("Ship").flags(Ship::flags());
        app.command_line([&folder]).headless(true)
    };
    let turning = app().ticks(60).keys("Right:0-60".parse()?);
    turning.record(&recording).start::<Ship>()?.run()?;
    app().replay(&recording).start::<Ship>()?.run()?;

    std::fs::write(folder.join("ship.json"), stats(20))?;
    let error = app().replay(&recording).start::<Ship>()?.run().unwrap_err();
    assert!(error.to_string().ends_with("in the nodes"), "{error}");
    Ok(())
}
