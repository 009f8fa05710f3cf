//! Slices, and where nodes show them.

use std::f32::consts::FRAC_PI_2;

use stage_core::{Facing, Rect, Sequence, Sequences};

use super::*;

/// The slice `hit` is one pixel, whose x is the number of the frame. It is hidden on frame 3.
fn fighter() -> Sprite {
    let mut sprite = hero();
    let keys = [0, 1, 2, 3].map(|frame| [frame, frame, 0, i32::from(frame < 3), 1, 1, 0]);
    sprite.slice("hit", 2, &keys.each_ref().map(|key| &key[..]));
    sprite.tags(&[("jab_east", 2, 2, 0, 0)]);
    sprite
}

#[test]
fn a_slice_has_keys_a_centre_a_pivot_and_text() {
    let mut sprite = hero();
    let keys: [&[i32]; 2] = [
        &[1, -1, 2, 6, 8, 2, 2, 2, 4, 3, 7],
        &[3, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0],
    ];
    let sheet = Game::new().sheet(sprite.slice("hand", 3, &keys).text("grip"));
    assert_eq!(sheet.slice("hand", 0), None);
    let (hand, later) = (
        sheet.slice("hand", 2).unwrap(),
        sheet.slice("hand", 3).unwrap(),
    );
    assert_eq!(hand.bounds, Rect::new(-1.0, 2.0, 6.0, 8.0));
    assert_eq!(hand.center, Some(Rect::new(2.0, 2.0, 2.0, 4.0)));
    assert_eq!((hand.pivot, &*hand.data), (Some(vec2(3.0, 7.0)), "grip"));
    assert_eq!((later.center, &*later.data), (None, "grip"));
}

#[test]
fn frames_that_share_their_texels_have_their_own_slices() {
    let mut game = Game::new();
    let sheet = game.sheet(&fighter());
    let own = Sequences::new([("own", Sequence::new(&sheet.frames()[1..], 10.0))]).unwrap();
    let [tagged, coded, still] = [(); 3].map(|()| game.player(&sheet, "run"));
    game.stage.play(coded, &own, "own").unwrap();
    game.stage.stop_playing(still);
    for (frame, expected) in [(1, Some(1.0)), (2, Some(2.0)), (3, None)] {
        game.stage
            .node_mut(still)
            .unwrap()
            .set_sprite(&sheet.frames()[frame]);
        for node in [tagged, coded, still] {
            let hit = sheet.world_slice(&game.stage, node, "hit");
            assert_eq!(hit.map(|hit| hit.bounds.min.x), expected);
        }
        game.stage.advance(0.1);
    }
    let stranger = Place::sprite(game.load::<Region>("art/rock.png"));
    let stranger = game.stage.root_add(stranger);
    assert_eq!(sheet.world_slice(&game.stage, stranger, "hit"), None);
}

#[test]
fn so_do_the_merged_frames_of_an_export() {
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 100}"#;
    let key = |frame| {
        format!(r#"{{"frame": {frame}, "bounds": {{"x": {frame}, "y": 0, "w": 1, "h": 1}}}}"#)
    };
    let export = format!(
        r#"{{"frames": [{frame}, {frame}, {frame}], "meta": {{"image": "rock.png",
        "frameTags": [{{"name": "run", "from": 1, "to": 2, "direction": "pingpong", "repeat": "3"}}],
        "slices": [{{"name": "hit", "keys": [{}]}}]}}}}"#,
        [0, 1, 2].map(key).join(", ")
    );
    let mut game = Game::new();
    game.files.insert("art/merged.json", export);
    let sheet = game.load("art/merged.json");
    let node = game.player(&sheet, "run");
    for expected in [1.0, 2.0, 1.0, 2.0, 2.0] {
        let hit = sheet.world_slice(&game.stage, node, "hit").unwrap();
        assert_eq!(hit.bounds.min.x, expected);
        game.stage.advance(0.1);
    }
}

#[test]
fn a_slice_follows_all_that_places_its_node() {
    let mut game = Game::new();
    let sheet = game.sheet(&fighter());
    let plain = || Place {
        pos: vec2(10.0, 20.0),
        ..Place::sprite(&sheet.frames()[2])
    };
    for (place, [x, y, width, height], pivot) in [
        (plain(), [12.0, 20.0, 1.0, 1.0], [13.0, 20.0]),
        (
            Place {
                flip_x: true,
                ..plain()
            },
            [11.0, 20.0, 1.0, 1.0],
            [11.0, 20.0],
        ),
        (
            Place {
                flip_y: true,
                size: vec2(8.0, 3.0),
                ..plain()
            },
            [14.0, 20.0, 2.0, 3.0],
            [16.0, 23.0],
        ),
        (
            Place {
                origin: vec2(1.0, 1.0),
                scale: vec2(2.0, 3.0),
                ..plain()
            },
            [12.0, 17.0, 2.0, 3.0],
            [14.0, 17.0],
        ),
        (
            Place {
                rotation: FRAC_PI_2,
                ..plain()
            },
            [9.0, 22.0, 1.0, 1.0],
            [10.0, 23.0],
        ),
    ] {
        let node = game.stage.root_add(place);
        let hit = sheet.world_slice(&game.stage, node, "hit").unwrap();
        let expected = Rect::new(x, y, width, height);
        let pairs = [
            (hit.bounds.min, expected.min),
            (hit.bounds.max, expected.max),
            (hit.pivot.unwrap(), pivot.into()),
        ];
        assert!(
            pairs
                .iter()
                .all(|(got, wanted)| got.abs_diff_eq(*wanted, 1e-4)),
            "{hit:?}"
        );
        assert!(hit.contains(expected.center()) && !hit.contains(expected.max + 0.1));
    }
}

#[test]
fn a_mirrored_facing_mirrors_its_slice_about_the_origin() {
    let mut game = Game::new();
    let sheet = game.sheet(&fighter());
    let node = game.stage.root_add(Place {
        origin: vec2(1.0, 0.0),
        ..Place::default()
    });
    for (facing, left) in [(Facing::East, 1.0), (Facing::West, -2.0)] {
        game.stage
            .play_facing(node, sheet.sequences(), "jab", facing)
            .unwrap();
        let hit = sheet.world_slice(&game.stage, node, "hit").unwrap();
        assert_eq!(hit.bounds, Rect::new(left, 0.0, 1.0, 1.0));
    }
}

#[test]
fn a_frame_that_is_put_together_from_split_layers_has_its_slice() {
    let frame = |layer: &str, x: u8| {
        format!(r#""hero ({layer}) 0.aseprite": {{"frame": {{"x": {x}, "y": 0, "w": 4, "h": 4}}}}"#)
    };
    let export = format!(
        r#"{{"frames": {{{}, {}}}, "meta": {{"image": "rock.png",
        "frameTags": [{{"name": "run", "from": 0, "to": 0}}],
        "layers": [{{"name": "body"}}, {{"name": "hat"}}],
        "slices": [{{"name": "hit", "keys": [{{"frame": 0, "bounds": {{"x": 1, "y": 2, "w": 1, "h": 1}}}}]}}]}}}}"#,
        frame("body", 0),
        frame("hat", 4)
    );
    let mut game = Game::new();
    game.files.insert("art/split.json", export);
    let sheet: AsepriteSheet = game.load("art/split.json");
    let node = game.player(&sheet, "run");
    assert!(!sheet.frames().contains(game.shown(node)));
    let hit = sheet.world_slice(&game.stage, node, "hit").unwrap();
    assert_eq!(hit.bounds, Rect::new(1.0, 2.0, 1.0, 1.0));
}
