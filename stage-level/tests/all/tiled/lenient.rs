//! Files that are out of step with each other, which Tiled still opens.

use base64::Engine;
use stage_assets::encode_png;
use stage_core::Blend;
use stage_core::glam::vec2;
use stage_level::*;

use super::{Project, csv, map};
use crate::support::image;

/// A row of `cells` over a tileset of single pixels, whose image was 2 x 2 when it was saved.
fn resized(project: &mut Project, rows: &[&str], tiles: &str, cells: &str) -> String {
    project.png("set.png", rows);
    let text = format!(
        r#"<map width="4" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="set" tilewidth="1" tileheight="1">
        <image source="set.png" width="2" height="2"/>{tiles}</tileset>{}</map>"#,
        csv("", cells)
    );
    project.draw(text).remove(0)
}

#[test]
fn a_resized_image_is_numbered_as_it_is_now() {
    let cases: [(&[&str], _, &[&str]); 5] = [
        (&["ab", "cd"], "abcd", &[]),
        (&["ab", "cd", "xy"], "abcd", &[]),
        (
            &["abx", "cdy"],
            "abxc",
            &["\"set\" was 2 pixels wide and is now 3"],
        ),
        (
            &["a", "c"],
            "ac..",
            &["is now 1", "such as tile 2 of \"set\""],
        ),
        (&["ab"], "ab..", &["no longer in their tilesets"]),
    ];
    for (rows, want, warnings) in cases {
        let mut project = Project::new();
        assert_eq!(resized(&mut project, rows, "", "1,2,3,4"), want);
        project.warned(warnings);
    }
}

#[test]
fn the_tiles_of_a_widened_image_keep_their_data_by_number() {
    let (mut project, tiles) = (
        Project::new(),
        r#"<tile id="2"><animation><frame tileid="5" duration="9"/></animation></tile>"#,
    );
    assert_eq!(
        resized(&mut project, &["abx", "cdy"], tiles, "3,0,0,4"),
        "y..c"
    );
}

#[test]
fn a_widened_image_does_not_take_the_numbers_of_the_next_tileset() {
    let mut project = Project::new();
    project.png("tiles.png", &["abeexx", "cdeexx"]);
    project.png("more.png", &["mn", "op"]);
    let next = r#"<tileset firstgid="3" tilewidth="2" tileheight="2"><image source="more.png"/></tileset>"#;
    let text = map("", &format!("{next}{}", csv("", "2,3")));
    assert_eq!(project.draw(text), ["eemn", "eeop"]);
}

#[test]
fn a_frame_whose_tile_is_gone_shows_nothing() {
    let tiles = r#"<tile id="1"><animation>
        <frame tileid="3" duration="100"/><frame tileid="70" duration="100"/></animation></tile>"#;
    let mut project = Project::new();
    assert_eq!(
        resized(&mut project, &["ab", "cd"], tiles, "1,1,3,3"),
        "aacc"
    );
    project.warned(&["tile 1 of the tileset \"set\" has a frame that shows tile 70"]);
    assert_eq!(
        resized(&mut project, &["ab", "cd"], tiles, "1,2,3,0"),
        "adc."
    );
    advance_levels(&mut project.world.stage, 0.15);
    assert_eq!(project.world.look(0, 0, 4, 1), ["a.c."]);
}

#[test]
fn a_tile_that_was_removed_is_left_out_and_its_object_stays() {
    let tilesets = [
        r#"<tileset firstgid="3"><tile id="0"><image source="tiles.png"/></tile></tileset>"#,
        r#"<tileset firstgid="3" source=":/automap-tiles.tsx"/>"#,
        r#"<tileset firstgid="9" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#,
        r#"<tileset firstgid="3" tilewidth="2" tileheight="2" tilecount="8"><image source="tiles.png"/></tileset>"#,
    ];
    for tileset in tilesets {
        let mut project = Project::new();
        let object = r#"<objectgroup><object name="gone" gid="6" y="8" width="2" height="3"/></objectgroup>"#;
        let level = project.load(map("", &format!("{tileset}{}{object}", csv("", "6,1"))));
        let level = level.unwrap();
        assert_eq!(project.show(&level), ["..ab", "..cd"]);
        project.warned(&["no longer in their tilesets"]);
        let built = project.world.build(&level);
        assert_eq!(built.object("gone").unwrap().bounds().min, vec2(0.0, 5.0));
    }
}

#[test]
fn a_tile_of_a_collection_keeps_its_size_when_its_image_shrinks() {
    let tileset = r#"<tileset firstgid="3"><tile id="0" x="1" y="1" width="2" height="2"><image source="tiles.png"/></tile>
        <tile id="1" x="2" width="0" height="0"><image source="tiles.png"/></tile></tileset>"#;
    let mut project = Project::new();
    assert_eq!(
        project.draw(map("", &format!("{tileset}{}", csv("", "3,4")))),
        ["deee", "..ee"]
    );
    project.warned(&["tile 0 of a collection reaches beyond its image"]);
}

#[test]
fn an_image_can_be_embedded_or_too_small_and_a_layer_can_be_blank() {
    let png = encode_png(&image(&["xy", "zx"])).unwrap();
    let data = base64::engine::general_purpose::STANDARD.encode(png);
    let body = format!(
        r#"<tileset firstgid="3" tilewidth="2" tileheight="2">
        <image format="png" trans="180000"><data encoding="base64"> {data} </data></image></tileset>
        <tileset firstgid="4" tilewidth="9" tileheight="1"><image source="tiles.png"/></tileset>{}{}"#,
        csv("", "3,1"),
        csv("", "\n"),
    );
    let mut project = Project::new();
    assert_eq!(project.draw(map("", &body)), [".yab", "z.cd"]);
    project.warned(&["no 9x1 tile fits"]);

    project.limits.image_pixels = 10;
    project.refuses(
        map("", &body.repeat(3)),
        "12 pixels in images that are embedded",
    );
}

#[test]
fn an_empty_number_is_zero_and_an_unknown_type_is_a_string() {
    let body = r#"<properties><property name="a" type="int" value=""/>
        <property name="b" type="matrix" value="1 0"/></properties>"#;
    let mut project = Project::new();
    let level = project.load(map("", body)).unwrap();
    assert_eq!(
        level.properties,
        Properties::new().with("a", 0).with("b", "1 0")
    );
    project.warned(&["the unknown type \"matrix\""]);
}

#[test]
fn layers_keep_the_blend_modes_that_can_be_drawn() {
    let modes = ["normal", "add", "multiply", "screen"];
    let body = modes.map(|mode| csv(&format!(r#"mode="{mode}""#), "1,0"));
    let mut project = Project::new();
    let level = project.load(map("", &body.concat())).unwrap();
    let blends = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen];
    assert!(level.layers.iter().map(|layer| layer.blend).eq(blends));
    // Each letter is one more red than the last.
    assert_eq!(project.draw(map("", &body[..2].concat())), ["bd..", "fh.."]);
}

#[test]
fn a_tile_of_a_collection_that_lies_outside_its_image_shows_nothing() {
    for size in [r#"width="2" height="2""#, ""] {
        let tileset = format!(
            r#"<tileset firstgid="3"><tile id="0" x="4" {size}><image source="tiles.png"/></tile></tileset>"#
        );
        let mut project = Project::new();
        assert_eq!(
            project.draw(map("", &(tileset + &csv("", "3,1")))),
            ["..ab", "..cd"]
        );
        assert!(
            project.warnings[0]
                .to_string()
                .contains("tile 0 of a collection lies outside its image")
        );
    }
}

#[test]
fn a_cell_beyond_the_last_tileset_is_empty() {
    let mut project = Project::new();
    assert_eq!(project.draw(map("", &csv("", "1,9"))), ["ab..", "cd.."]);
    project.warned(&[r#"tile 8 of "main" in cell (1, 0); nothing is drawn"#]);
}

#[test]
fn a_hidden_image_layer_may_lack_its_image() {
    let with = |visible| {
        let sketch =
            format!(r#"<imagelayer visible="{visible}"><image source="sketch.png"/></imagelayer>"#);
        map("", &(sketch + &csv("", "1,0")))
    };
    let mut project = Project::new();
    project.refuses(with(1), "it needs sketch.png: no such file");
    assert_eq!(project.draw(with(0)), ["ab..", "cd.."]);
}

#[test]
fn a_missing_image_is_an_error_only_for_a_map_that_uses_it() {
    let gone = r#"<image source="gone.png"/>"#;
    let flicker =
        r#"<image source="tiles.png"/><animation><frame tileid="1" duration="9"/></animation>"#;
    for body in [
        gone.into(),
        gone.replace("/>", r#" trans="ff00ff"/>"#),
        format!(r#"<tile id="0">{gone}</tile>"#),
        format!(r#"<tile id="0">{flicker}</tile><tile id="1">{gone}</tile>"#),
    ] {
        let mut project = Project::new();
        let tileset = format!(r#"<tileset tilewidth="2" tileheight="2">{body}</tileset>"#);
        project.files.insert("set.tsx", tileset);
        let with = |layer: &str| {
            map(
                "",
                &format!(r#"<tileset firstgid="3" source="set.tsx"/>{layer}"#),
            )
        };
        for layer in [
            &csv("", "1,3"),
            r#"<objectgroup><object gid="3"/></objectgroup>"#,
        ] {
            project.refuses(
                with(layer),
                "it needs set.tsx: it needs gone.png: no such file",
            );
        }
        assert_eq!(project.draw(with(&csv("", "1,0"))), ["ab..", "cd.."]);
        let mut warnings = project.warnings.iter().map(ToString::to_string);
        assert!(warnings.any(|it| it.ends_with("cannot all be used: gone.png: no such file")));

        project.files.insert("map.tmx", with(&csv("", "1,3")));
        let mut assets = project.assets();
        assets.set_reloading(true);
        let handle = assets.load::<stage_level::Level>("map.tmx");
        assets.wait_all(&mut project.world.resources);
        assert!(assets.get(&handle).is_none());
        project.png("gone.png", &["zz", "zz"]);
        assets.reload_changed();
        assets.wait_all(&mut project.world.resources);
        assert!(assets.get(&handle).is_some(), "{body}");
    }
}
