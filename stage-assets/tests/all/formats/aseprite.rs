use stage_assets::{AsepriteSheet, Limits};
use stage_core::glam::vec2;
use stage_core::{Color, Place, Rect, Stage};

use super::support::{Game, SHEET, png};

fn edited(from: &str, to: &str) -> Result<AsepriteSheet, String> {
    assert!(SHEET.contains(from));
    Game::new().read("art/hero.json", SHEET.replacen(from, to, 1))
}

/// The frame of the sheet that shows after each step of so many milliseconds.
fn played(sheet: &AsepriteSheet, tag: &str, steps: &[u16]) -> Vec<usize> {
    let mut stage = Stage::new();
    let node = stage.root_add(Place::default());
    stage.play(node, sheet.sequences(), tag).unwrap();
    let shown = steps.iter().map(|&step| {
        stage.advance(f32::from(step) / 1000.0);
        let content = stage.node(node).unwrap().content();
        sheet
            .frames()
            .iter()
            .position(|frame| content == &frame.into())
            .unwrap()
    });
    shown.collect()
}

#[test]
fn frames_come_in_file_order_and_keep_their_own_durations() {
    let sheet: AsepriteSheet = Game::new().load("art/hero.json");
    let lefts: Vec<_> = sheet
        .frames()
        .iter()
        .map(|frame| frame.texels().min[0])
        .collect();
    assert_eq!(lefts, [0, 16, 32, 48]);
    assert_eq!(played(&sheet, "idle", &[999, 1, 50, 50]), [0, 1, 2, 0]);
    assert_eq!(
        played(&sheet, AsepriteSheet::ALL_FRAMES, &[0, 1000, 50, 50, 50]),
        [0, 1, 2, 3, 0]
    );
}

#[test]
fn a_tag_runs_in_its_direction_as_often_as_it_says() {
    for (direction, repeat, expected) in [
        ("pingpong", 0, [1, 2, 3, 2, 1, 2, 3, 2, 1]),
        ("reverse", 0, [3, 2, 1, 3, 2, 1, 3, 2, 1]),
        ("pingpong_reverse", 0, [3, 2, 1, 2, 3, 2, 1, 2, 3]),
        ("forward", 2, [1, 2, 3, 1, 2, 3, 3, 3, 3]),
        ("pingpong", 1, [1, 2, 3, 3, 3, 3, 3, 3, 3]),
        ("pingpong", 2, [1, 2, 3, 2, 1, 1, 1, 1, 1]),
        ("pingpong", 3, [1, 2, 3, 2, 1, 2, 3, 3, 3]),
        ("pingpong_reverse", 3, [3, 2, 1, 2, 3, 2, 1, 1, 1]),
    ] {
        let sheet = edited("pingpong", &format!(r#"{direction}", "repeat": "{repeat}"#)).unwrap();
        let steps = [0, 50, 50, 50, 50, 50, 50, 50, 50];
        assert_eq!(
            played(&sheet, "run", &steps),
            expected,
            "{direction} x{repeat}"
        );
    }
}

#[test]
fn a_trimmed_frame_flips_within_its_whole_width() {
    let sheet: AsepriteSheet = Game::new().load("art/hero.json");
    let mut stage = Stage::new();
    stage.root_add(Place {
        flip_x: true,
        ..Place::sprite(&sheet.frames()[3])
    });
    let covered = (0..32).filter(|&x| stage.pick(vec2(x as f32 + 0.5, 1.0)).is_some());
    assert!(covered.eq(20..30));
}

#[test]
fn inner_padding_is_left_out() {
    let sheet = edited(r#""x": 48, "y": 0, "w": 10"#, r#""x": 46, "y": 0, "w": 14"#);
    assert_eq!(sheet.unwrap().frames()[3].texels().min, [48, 0]);
}

#[test]
fn a_slice_holds_from_its_key_to_the_next() {
    let sheet: AsepriteSheet = Game::new().load("art/hero.json");
    let present = [0, 1, 2, 3].map(|frame| sheet.slice("hand", frame).is_some());
    assert_eq!(present, [false, true, true, false]);
    let hand = sheet.slice("hand", 2).unwrap();
    assert_eq!(hand.bounds, Rect::new(-1.0, 2.0, 6.0, 8.0));
    assert_eq!(hand.center, Some(Rect::new(2.0, 2.0, 2.0, 4.0)));
    assert_eq!((hand.pivot, &*hand.data), (Some(vec2(3.0, 7.0)), "grip"));
}

#[test]
fn an_array_with_no_usable_image_path_finds_the_image_beside_it() {
    for meta in ["{}", r#"{"image": "C:\\Users\\ann\\a.b.PNG"}"#] {
        let mut game = Game::new();
        game.files.insert("x/a.b.PNG", png(4, 4, Color::BLUE));
        let text = format!(
            "\u{feff}{{\"frames\": [{{\"frame\": {{\"x\":0,\"y\":0,\"w\":4.0,\"h\":4}}}}],\r\n\"meta\": {meta}}}"
        );
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let sheet = game.read::<AsepriteSheet>("x/a.b.json", utf16).unwrap();
        assert_eq!(game.colors(&sheet.frames()[0], 0), [Color::BLUE.to_bytes()]);
    }
}

#[test]
fn what_is_wrong_is_named() {
    for (from, to, message) in [
        (
            r#""to": 3"#,
            r#""to": 4"#,
            r#": the tag "run" runs from frame 1 to 4, but the frames are 0 to 3; export it with Frames set to All frames, and without Ignore Empty"#,
        ),
        (
            r#""to": 3"#,
            r#""to": 0"#,
            r#": the tag "run" runs from frame 1 to 0, but the frames are 0 to 3"#,
        ),
        (
            "forward",
            "up",
            r#": the direction "up" of the tag "idle" is not supported"#,
        ),
        (
            r#""x": 32"#,
            r#""x": 60"#,
            r#": frame 2 ("hero 11"): a 16x16 rectangle at (60, 0) does not fit in 64x16"#,
        ),
        (
            "1000",
            "-1",
            ":3:93: invalid type: integer `-1`, expected a whole number from 0 to 4294967295",
        ),
        ("{", "// {", ":1:1: this is not valid JSON: expected value"),
        ("\n}\n", "", ":27:2: the JSON is cut off"),
    ] {
        assert_eq!(
            edited(from, to).unwrap_err(),
            format!("art/hero.json{message}")
        );
    }
}

#[test]
fn a_repeat_that_would_fill_the_memory_is_refused() {
    let error = edited("pingpong", r#"pingpong", "repeat": "4294967295"#).unwrap_err();
    assert!(error.ends_with(&format!("the limit `cells` is {}", Limits::default().cells)));
}

#[test]
fn broken_json_of_another_tool_is_named_for_its_fault() {
    let read = |text: &str| {
        Game::new()
            .read::<AsepriteSheet>("a.json", text)
            .unwrap_err()
    };
    assert!(read(r#"{"tilewidth": 8}"#).contains("a JSON map"));
    assert!(read(r#"{"tilewidth": 8,}"#).starts_with("a.json:1:17: this is not valid JSON"));
}
