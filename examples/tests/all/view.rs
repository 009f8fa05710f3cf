use std::path::{Path, PathBuf};

use stage::prelude::*;
use stage::tree::Image;

use crate::support::{example, folder, outcome, picture};

fn asset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("assets")
        .join(name)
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
            r#"<map orientation="isometric" width="1" height="1" tilewidth="8" tileheight="8"/>"#,
            "isometric",
        ),
        (
            "a.tmj",
            r#"{"type": "map", "layers": [], "tilewidth": 8}"#,
            "JSON",
        ),
        (
            "map.json",
            r#"{"type": "map", "layers": [], "tilewidth": 8}"#,
            "JSON map",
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
