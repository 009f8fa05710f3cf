use stage_core::Color;
use stage_core::glam::{Vec2, vec2};
use stage_level::*;

use super::{Project, csv, map};

#[test]
fn margin_spacing_offset_and_a_transparent_colour_shape_the_tiles() {
    let mut project = Project::new();
    project.png("spaced.png", &["zzzzzz", "zabzfg", "zcdzzh"]);
    let tileset = r#"<tileset firstgid="11" tilewidth="2" tileheight="2" margin="1" spacing="1">
        <tileoffset x="1" y="0"/><image source="spaced.png" trans="1a0000" width="6"/></tileset>"#;
    assert_eq!(
        project.draw(map("", &(tileset.to_owned() + &csv("", "12,0")))),
        [".fg.", "..h."]
    );
}

#[test]
fn a_collection_has_gaps_parts_of_images_and_a_render_size() {
    let mut project = Project::new();
    let mut draw = |attributes: &str, cells| {
        let tileset = format!(
            r#"<tileset firstgid="3" {attributes}>
            <tile id="4" x="1" y="0" width="1" height="2"><image source="tiles.png"/></tile>
            <tile id="0"><image source="tiles.png"/></tile></tileset>"#
        );
        let text = map("", &(tileset + &csv("", cells))).replacen(
            r#"tilewidth="2""#,
            r#"tilewidth="3""#,
            1,
        );
        project.load(text).map(|level| project.show(&level))
    };
    assert_eq!(draw("", "3,0").unwrap(), ["abee..", "cdee.."]);
    assert_eq!(draw("", "7,0").unwrap(), ["b.....", "d....."]);
    assert_eq!(
        draw(r#"tilerendersize="grid""#, "7,0").unwrap(),
        ["bbb...", "ddd..."]
    );
    let fitted = r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#;
    assert_eq!(draw(fitted, "7,0").unwrap(), [".b....", ".d...."]);
    assert_eq!(draw("", "4,0").unwrap(), ["......", "......"]);
}

#[test]
fn the_render_order_decides_which_wide_tile_is_on_top() {
    let wide = r#"<tileset firstgid="3"><tile id="0"><image source="tiles.png"/></tile></tileset>"#;
    let draw = |order| {
        Project::new()
            .draw(map(order, &(wide.to_owned() + &csv("", "3,3"))))
            .remove(0)
    };
    assert_eq!(
        [r#"renderorder="right-up""#, r#"renderorder="left-down""#].map(draw),
        ["abab", "abee"]
    );
}

#[test]
fn a_map_and_its_layers_keep_their_settings() {
    let body = format!(
        r##"<group name="outer" class="zone" offsetx="3" offsety="-1.5" opacity="0.5" tintcolor="#80ff0000"
            parallaxx="0.25" visible="0" mode="normal">{}</group>"##,
        csv(r#"name="inner""#, "1,0")
    );
    let attributes =
        r##"class="cave" backgroundcolor="#0000ff" parallaxoriginx="4" parallaxoriginy="5""##;
    let level = Project::new().load(map(attributes, &body)).unwrap();
    assert_eq!(
        (level.class.as_str(), level.background),
        ("cave", Some(Color::BLUE))
    );
    assert_eq!(
        (level.parallax_origin, level.tile("main", 1)),
        (vec2(4.0, 5.0), Some(Tile::new(1)))
    );
    let want = Layer {
        class: "zone".into(),
        offset: vec2(3.0, -1.5),
        alpha: 0.5,
        tint: Color::from_bytes([255, 0, 0, 128]),
        parallax: vec2(0.25, 1.0),
        visible: false,
        ..Layer::group(
            "outer",
            [Layer::tiles(
                "inner",
                TileGrid::from_rows(["#"], &[('#', 0)]),
            )],
        )
    };
    assert_eq!(level.layers, [want]);
}

#[test]
fn image_layers_are_placed_and_repeated_and_may_be_blank() {
    let mut project = Project::new();
    project.png("sky.png", &["xyz"]);
    let body = r#"<imagelayer offsetx="1" offsety="1" repeatx="1"><image source="sky.png"/></imagelayer>
        <imagelayer name="blank"><image source=""/></imagelayer>
        <imagelayer><image source="sky.png"/></imagelayer>"#;
    assert_eq!(project.draw(map("", body)), ["xyz..", "zxyzx", "....."]);
}

#[test]
fn a_tile_has_its_animation_class_and_shapes() {
    let tileset = r#"<tileset firstgid="3" name="lava" tilewidth="2" tileheight="2"><image source="tiles.png"/>
        <tile id="0" type="hot">
          <objectgroup><object x="1" y="0" width="1" height="2"/></objectgroup>
          <animation><frame tileid="1" duration="80"/><frame tileid="0" duration="20"/></animation>
        </tile><tile id="77" type="from a larger image"/></tileset>"#;
    let mut project = Project::new();
    let level = project
        .load(map("", &(tileset.to_owned() + &csv("", "3,0"))))
        .unwrap();
    let info = level.tile_info(level.tile("lava", 0).unwrap()).unwrap();
    assert_eq!(
        (info.class.as_str(), &info.animation[..]),
        ("hot", &[(1, 80), (0, 20)][..])
    );
    assert_eq!(info.shapes[0].bounds().max, Vec2::splat(2.0));
    assert_eq!(project.show(&level), ["ee..", "ee.."]);
}
