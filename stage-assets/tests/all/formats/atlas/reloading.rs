//! What was made from an atlas outlasts a new packing.

use stage_assets::{AsepriteSheet, Atlas, Prefab};
use stage_core::glam::uvec2;
use stage_core::{Color, Content, Items, Mesh, NormalMap, Place, Rect, Region};

use super::packer::{Settings, TURNED, loose, pack, publish};
use crate::formats::support::{Game, premultiplied};

const FLAT: Settings = Settings {
    rotate: false,
    ..TURNED
};

#[test]
fn sprites_follow_their_names_when_the_packer_moves_or_turns_them() {
    let (one, two, new) = (loose("run1", 1), loose("run2", 2), loose("new", 3));
    let mut game = Game::new();
    publish(&game, "x", &[&one, &two], FLAT);
    let held: Atlas = game.load("x.json");
    let still = game.stage.root_add(held.sprite("run1").unwrap());
    let part = held.frames()[0].part(uvec2(1, 2), uvec2(3, 4)).unwrap();
    let (part_pixels, part) = (
        game.pixels(&part),
        game.stage.root_add(Place::sprite(&part)),
    );
    let playing = game.stage.root_add(Place::default());
    game.stage.play(playing, held.sequences(), "run").unwrap();
    game.stage.advance(0.15);

    for (order, settings) in [
        ([&two, &one, &new], FLAT),
        ([&one, &new, &two], TURNED),
        ([&new, &two, &one], TURNED),
        ([&two, &new, &one], FLAT),
    ] {
        publish(&game, "x", &order, settings);
        game.assets.reload_changed();
        game.frame();
        // A game does this on every tick, with the copy that it got at the start.
        game.stage.play(playing, held.sequences(), "run").unwrap();
        assert!(game.pixels(game.shown(still)) == premultiplied(&one.image));
        assert!(game.pixels(game.shown(playing)) == premultiplied(&two.image));
        assert!(game.pixels(game.shown(part)) == part_pixels);
        assert!(game.pixels(held.frame("new").unwrap()) == premultiplied(&new.image));
    }

    game.save(
        "x.json",
        r#"{"frames":[{"frame":{"x":0,"y":0,"w":99,"h":1},"rotated":true}]}"#,
    );
    assert_eq!(game.assets.take_reload_errors().len(), 1);
    assert!(game.pixels(game.shown(still)) == premultiplied(&one.image));
}

#[test]
fn a_captured_prefab_names_its_frames() {
    let (one, two) = (loose("run1.png", 1), loose("run2.png", 2));
    let mut game = Game::new();
    let publish = |game: &Game, order: [_; 2], settings| {
        publish(game, "art/x", &order, settings);
        game.files.insert("art/x_n.png", pack(&order, settings).0);
    };
    publish(&game, [&one, &two], TURNED);
    let atlas: Atlas = game.load("art/x.json");
    let root = game.stage.root_add(atlas.sprite("run1").unwrap());
    let normals = game.assets.load_part::<Atlas>("art/x.json", "_n");
    let normals = game.wait(&normals);
    if cfg!(feature = "effects") {
        let map = NormalMap::for_sheet(&atlas.frames()[0], &normals.frames()[0]);
        game.stage.node_mut(root).unwrap().set_normal_map(map);
    }
    let mut mesh = Mesh::new();
    let part = atlas.frames()[1].part(uvec2(1, 2), uvec2(3, 4)).unwrap();
    mesh.push_region(Rect::new(14.0, 0.0, 6.0, 8.0), &part, Color::WHITE);
    let content = Content::from(mesh);
    game.stage
        .node_add(
            Some(root),
            Place {
                content,
                ..Place::default()
            },
        )
        .unwrap();
    let playing = game.stage.node_add(Some(root), Place::default()).unwrap();
    game.stage.play(playing, atlas.sequences(), "run").unwrap();
    let part = game.pixels(&part);

    let captured = Prefab::capture(&game.stage, root, &game.assets).unwrap();
    let text = captured.to_ron("scenes/x.ron").unwrap();
    assert!(
        text.contains(r#"Atlas(file: "../art/x.json", play: "run")"#),
        "{text}"
    );
    assert_eq!(text.contains(r#"suffix: "_n""#), cfg!(feature = "effects"));

    let mut game = Game::new();
    publish(&game, [&two, &one], FLAT);
    let prefab: Prefab = game.read("scenes/x.ron", text).unwrap();
    let root = prefab.instantiate(&mut game.stage, None).unwrap();
    let children: Vec<_> = game.stage.descendants(root).unwrap().collect();
    game.stage.advance(0.15);
    assert!(game.pixels(game.shown(root)) == premultiplied(&one.image));
    assert!(game.pixels(game.shown(children[1])) == premultiplied(&two.image));
    let Content::Mesh(mesh) = game.stage.node(children[0]).unwrap().content() else {
        panic!("no mesh")
    };
    let Some((Some(texture), Items::Quads([quad]))) = mesh.parts().next() else {
        panic!("no quad")
    };
    let cut = Region::new(texture, quad.source.pos(), quad.source.size()).unwrap();
    assert!(game.pixels(&cut) == part);

    let slip = r#"(version: 1, root: (content: Atlas(file: "art/x.json", frame: "rum1")))"#;
    let error = game.read::<Prefab>("y.ron", slip).unwrap_err();
    assert!(
        error.contains(
            r#"art/x.json: the atlas has no frame named "rum1"; did you mean "run1.png""#
        ),
        "{error}"
    );
}

#[test]
fn a_sprite_that_is_made_before_the_refresh_keeps_its_frame() {
    let (a, b) = (loose("a", 3), loose("b", 6));
    for settings in [FLAT, TURNED] {
        let mut game = Game::new();
        publish(&game, "x", &[&a, &b], settings);
        let held: Atlas = game.load("x.json");
        let mut nodes = Vec::new();
        // A refresh may meet several packings as one.
        for orders in [&[[&b, &a]][..], &[[&a, &b], [&b, &a]], &[[&a, &b]]] {
            game.assets.update(&mut game.resources);
            for order in orders {
                publish(&game, "x", order, settings);
                game.assets.reload_changed();
                game.assets.wait_all(&mut game.resources);
                let frame = held.frame("b").unwrap();
                for region in [frame, &frame.part(uvec2(1, 2), uvec2(3, 4)).unwrap()] {
                    let node = game.stage.root_add(Place::sprite(region));
                    nodes.push((node, game.pixels(region)));
                }
            }
            game.assets.refresh(&mut game.stage);
            for (node, pixels) in &nodes {
                assert!(game.pixels(game.shown(*node)) == *pixels, "{settings:?}");
            }
        }
    }
}

#[test]
fn so_does_one_from_a_sheet_with_rotated_frames() {
    let (mut game, a, b) = (Game::new(), loose("a", 3), loose("b", 6));
    let image = pack(&[&a, &b], TURNED).0;
    let text = |xs: [u32; 3]| {
        let frame = |x| format!(r#"{{"frame":{{"x":{x},"y":5,"w":4,"h":4}},"rotated":true}}"#);
        format!(r#"{{"frames":[{}]}}"#, xs.map(frame).join(","))
    };
    game.files.insert("x.png", image);
    game.files.insert("x.json", text([1, 21, 1]));
    let held: AsepriteSheet = game.load("x.json");
    game.files.insert("x.json", text([1, 1, 21]));
    game.assets.reload_changed();
    game.assets.wait_all(&mut game.resources);
    let node = game.stage.root_add(Place::sprite(&held.frames()[2]));
    game.assets.refresh(&mut game.stage);
    assert_eq!(game.shown(node), &held.frames()[2]);
}

#[test]
fn a_part_of_a_frame_with_two_names_follows_its_own() {
    let mut game = Game::new();
    let at = |a: u32, b: u32| {
        let frame = |x| format!(r#"{{"frame":{{"x":{x},"y":0,"w":8,"h":8}}}}"#);
        format!(r#"{{"frames":{{"a":{},"b":{}}}}}"#, frame(a), frame(b))
    };
    game.files.insert("art/hero.json", at(0, 0));
    let held: Atlas = game.load("art/hero.json");
    let part = |name| held.frame(name).unwrap().part(uvec2(1, 2), uvec2(3, 4));
    let nodes = ["a", "b"].map(|name| game.stage.root_add(Place::sprite(part(name).unwrap())));
    game.save("art/hero.json", at(16, 32));
    assert_eq!(
        nodes.map(|node| game.shown(node).clone()),
        ["a", "b"].map(|name| part(name).unwrap())
    );
}
