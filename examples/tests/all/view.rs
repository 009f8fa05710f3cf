use std::path::{Path, PathBuf};

use stage::prelude::*;
use stage::tree::Image;

use crate::support::{example, folder, outcome, picture};

fn asset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("assets")
        .join(name)
}

fn editor_file(name: &str) -> PathBuf {
    asset("../tests/web/files").join(name)
}

fn viewed(file: &Path, line: &str) -> Image {
    let shot = folder(&format!("view-{}", file.file_name().unwrap().display())).join("shot.png");
    assert_eq!(
        outcome(
            example("view", line)
                .arg(file)
                .args(["--headless", "--screenshot"])
                .arg(&shot)
        ),
        (0, String::new())
    );
    picture(shot)
}

#[test]
fn each_kind_of_file_is_written_alone_at_its_own_size() {
    let odd = folder("view-odd").join("étoile du nord.PNG");
    std::fs::copy(asset("star.png"), &odd).unwrap();
    assert!(viewed(&odd, "") == picture(asset("star.png")));
    assert_eq!(
        viewed(&asset("garden/garden.tmx"), "").size(),
        uvec2(480, 288)
    );
    let coin = viewed(&asset("garden/coin.ron"), "");
    assert_eq!(
        (coin.size(), coin.pixel(0, 0)),
        (uvec2(20, 23), Some([0; 4]))
    );

    // Six ticks are 100 ms, and each frame lasts 80.
    let sheet = picture(asset("walker.png"));
    for (line, frame) in [("", 0), ("--ticks 6", 1), ("--ticks 6 --tag stand", 0)] {
        let want = Image::from_fn(uvec2(24, 32), |at| {
            Color::from_bytes(sheet.pixel(frame * 24 + at.x, at.y).unwrap())
        });
        assert!(
            viewed(&asset("walker.json"), line) == want.unwrap(),
            "{line}"
        );
    }
}

#[cfg(feature = "image")]
#[test]
fn each_editor_s_file_shows_the_frame_or_the_level_that_is_asked_for() {
    let [red, green] =
        [Color::RED, Color::GREEN].map(|color| Image::filled(uvec2(8, 8), color).unwrap());
    for (name, line, wanted) in [
        ("blink.aseprite", "", &red),
        ("blink.aseprite", "--frame 1", &green),
        ("blink.gif", "--frame 0", &red),
        ("blink.gif", "--ticks 7", &green),
        ("plain.webp", "", &green),
        ("atlas.json", "--frame 1 --ticks 7", &green),
        ("isle_0_0.json", "", &green),
        ("sea.world", "", &green),
        ("game.ldtk", "", &red),
        ("game.ldtk", "--level Meadow", &green),
    ] {
        assert!(viewed(&editor_file(name), line) == *wanted, "{name} {line}");
    }
}

#[test]
fn a_frame_or_a_level_that_is_not_there_is_named_with_those_that_are() {
    for (name, line, wanted_code, wanted) in [
        (
            "atlas.json",
            "--frame 2",
            1,
            "no frame 2; the frames are 0 to 1",
        ),
        ("atlas.json", "--frame -1", 2, "--frame"),
        ("atlas.json", "--frame 0 --tag go", 2, "not both"),
        ("game.ldtk", "--level Moon", 1, "Meadow"),
        ("game.ldtk", "--frame 0", 2, "--frame is for a sheet"),
        (
            "pair.png",
            "--level Lava",
            2,
            "--level is for an LDtk project",
        ),
    ] {
        let mut command = example("view", line);
        let (code, message) = outcome(command.arg("--headless").arg(editor_file(name)));
        assert!(code == wanted_code && message.contains(wanted), "{message}");
    }
}

#[test]
fn a_warning_is_printed_even_if_no_tick_runs() {
    let folder = folder("view-warning");
    std::fs::copy(asset("walker.json"), folder.join("renamed.json")).unwrap();
    std::fs::copy(asset("walker.png"), folder.join("renamed.png")).unwrap();
    let (code, message) = outcome(example("view", "renamed.json --headless").current_dir(&folder));
    assert!(
        code == 0 && message.starts_with("warning: renamed.json: "),
        "{message}"
    );
}

#[test]
fn a_sound_is_drawn_and_played_to_its_end() {
    let wav = folder("view-wav").join("out.wav");
    assert_eq!(
        outcome(
            example("view", "--headless --wav")
                .arg(&wav)
                .arg(asset("sounds/chime.wav"))
        ),
        (0, String::new())
    );
    assert_eq!(std::fs::metadata(wav).unwrap().len(), 44 + 48 * 800 * 4);
    let waveform = viewed(&asset("sounds/chime.wav"), "");
    assert!(
        waveform.pixel(20, 100).unwrap()[3] == 255 && waveform.pixel(780, 100).unwrap()[3] == 0
    );
}

#[test]
fn a_bad_file_is_one_line_with_its_path_and_cause() {
    let folder = folder("view-bad");
    for (name, text, wanted) in [
        ("a.png", "", "a.png: the file is empty"),
        ("a.ogg", "text", "a.ogg: "),
        (
            "a.ron",
            "(version: 1,\n root: (poss: (1, 2)))",
            "a.ron:2:9: ",
        ),
        (
            "a.tmx",
            r#"<map orientation="triangular" width="1" height="1" tilewidth="8" tileheight="8"/>"#,
            "triangular",
        ),
        (
            "a.tmj",
            r#"{"type": "map", "layers": [], "tilewidth": 8}"#,
            "needs a `width`",
        ),
        (
            "map.json",
            r#"{"type": "map", "layers": [], "tilewidth": 8}"#,
            "needs a `width`",
        ),
    ] {
        std::fs::write(folder.join(name), text).unwrap();
        let (code, message) = outcome(example("view", "--headless").arg(name).current_dir(&folder));
        assert!(
            code == 1
                && message.contains(name)
                && message.contains(wanted)
                && message.lines().count() == 1,
            "{message}"
        );
    }
    let (code, message) =
        outcome(example("view", "--headless --tag run").arg(asset("walker.json")));
    assert!(
        code == 1 && message.contains("run") && message.contains("walk"),
        "{message}"
    );
    assert_eq!(outcome(&mut example("view", "--headless")).0, 2);
}

/// Shows a picture with three colours and a clear corner through a shader with these lines.
fn shaded(label: &str, lines: &str, flags: &str) -> ((i32, String), Option<Image>) {
    let folder = folder(label);
    let colors = [
        Color::CLEAR,
        Color::RED,
        Color::hex(0x1e64c8),
        Color::GREEN.with_alpha(0.2),
    ];
    let image = Image::from_fn(uvec2(7, 5), |at| colors[(at.x / 4 + at.y / 3 * 2) as usize]);
    stage::assets::write_png(folder.join("in.png"), &image.unwrap()).unwrap();
    let source = format!("\u{feff}shader_type canvas_item;\r\n{lines}\r\n");
    std::fs::write(folder.join("my fx.gdshader"), source).unwrap();
    let mut command = example(
        "view",
        &format!("in.png --headless --screenshot out.png {flags}"),
    );
    let outcome = outcome(
        command
            .args(["--material", "my fx.gdshader"])
            .current_dir(&folder),
    );
    let shot = folder.join("out.png");
    (outcome, shot.exists().then(|| picture(shot)))
}

fn corners(image: &Image) -> [[u8; 4]; 4] {
    assert_eq!(image.size(), uvec2(7, 5));
    [(0, 0), (6, 0), (0, 4), (6, 4)].map(|(x, y)| image.pixel(x, y).unwrap())
}

#[test]
fn a_material_is_written_at_the_size_of_its_image_with_its_alpha() {
    let swapped = [
        [0; 4],
        [0, 0, 255, 255],
        [200, 100, 30, 255],
        [0, 255, 0, 51],
    ];
    let mirrored = [
        [255, 0, 0, 255],
        [0; 4],
        [0, 255, 0, 51],
        [30, 100, 200, 255],
    ];
    for (lines, flags, wanted) in [
        ("void fragment() { COLOR = COLOR.bgra; }", "", swapped),
        (
            "void fragment() { COLOR = texture(TEXTURE, vec2(1.0 - UV.x, UV.y)); }",
            "",
            mirrored,
        ),
        (
            "void fragment() { COLOR = vec4(TIME, 0.0, 0.0, 1.0); }",
            "--ticks 12",
            [[51, 0, 0, 255]; 4],
        ),
        (
            "uniform sampler2D a; uniform sampler2D b : hint_default_black;
             void fragment() { COLOR = vec4(texture(a, UV).r, texture(b, UV).r, 0.2, 1.0); }",
            "",
            [[255, 0, 51, 255]; 4],
        ),
        (
            "uniform sampler2D screen : hint_screen_texture;
             void fragment() { COLOR = vec4(texture(screen, SCREEN_UV).rrr, 1.0); }",
            "",
            [[0, 0, 0, 255], [255; 4], [30, 30, 30, 255], [0, 0, 0, 255]],
        ),
    ] {
        let (outcome, picture) = shaded("view-material", lines, flags);
        assert_eq!(outcome, (0, String::new()), "{lines}");
        assert_eq!(corners(&picture.unwrap()), wanted, "{lines}");
    }
}

#[test]
fn a_bad_material_gives_the_error_of_the_compiler_and_no_picture() {
    let line = "void fragment() { COLOR = shade; }";
    let ((code, message), picture) = shaded("view-bad-material", line, "");
    let lines: Vec<_> = message.lines().collect();
    assert!(
        lines[0].contains("my fx.gdshader:2:27: ") && lines[0].contains("shade`"),
        "{message}"
    );
    assert_eq!((code, lines[1], picture.is_none()), (1, line, true));

    let line = "--headless --material none.gdshader";
    let (code, message) = outcome(example("view", line).arg(asset("star.png")));
    assert!(
        code == 1 && message.contains("none.gdshader: no such file"),
        "{message}"
    );
    assert_eq!(
        outcome(example("view", line).arg(asset("sounds/chime.wav"))).0,
        2
    );
}
