use stage_core::Color;
use stage_core::glam::vec2;
use stage_level::*;

use super::{Project, map};

fn objects(project: &mut Project, body: &str) -> Vec<Object> {
    let level = project
        .load(map("", &format!("<objectgroup>{body}</objectgroup>")))
        .unwrap();
    project
        .world
        .build(&level)
        .objects
        .iter()
        .map(|object| Object::clone(object))
        .collect()
}

#[test]
fn tile_objects_are_aligned_turned_flipped_and_scaled() {
    let cases = [
        ("", "", r#"gid="3" x="1" y="2""#, [".ab.", ".cd."]),
        ("topright", "", r#"gid="3" x="4" y="0""#, ["..ab", "..cd"]),
        (
            "center",
            "",
            r#"gid="3" x="2" y="1" rotation="180""#,
            [".dc.", ".ba."],
        ),
        (
            "",
            "",
            r#"gid="3" x="0" y="0" rotation="90""#,
            ["ca..", "db.."],
        ),
        (
            "",
            "",
            r#"gid="2147483651" x="0" y="2" width="4" height="2""#,
            ["bbaa", "ddcc"],
        ),
        ("", "", r#"gid="1073741827" x="0" y="2""#, ["cd..", "ab.."]),
        (
            "",
            r#"<tileoffset x="1"/>"#,
            r#"gid="3" x="0" y="2" width="4" height="2""#,
            ["..aa", "..cc"],
        ),
        (
            "",
            "",
            r#"gid="3" x="0" y="2" visible="0""#,
            ["....", "...."],
        ),
        (
            "",
            "",
            r#"x="0" y="0" width="4" height="2""#,
            ["....", "...."],
        ),
    ];
    for (alignment, offset, object, want) in cases {
        let alignment = if alignment.is_empty() {
            "unspecified"
        } else {
            alignment
        };
        let body = format!(
            r#"<tileset firstgid="3" tilewidth="2" tileheight="2" objectalignment="{alignment}">
            {offset}<image source="tiles.png"/></tileset><objectgroup><object {object}/></objectgroup>"#
        );
        assert_eq!(Project::new().draw(map("", &body)), want, "{object}");
    }
}

#[test]
fn objects_are_drawn_from_the_top_down_unless_by_index() {
    let draw = |order| {
        let both = r#"<object gid="1" y="3"/><object gid="2" y="2"/>"#;
        Project::new()
            .draw(map(
                "",
                &format!("<objectgroup {order}>{both}</objectgroup>"),
            ))
            .remove(1)
    };
    assert_eq!(["", r#"draworder="index""#].map(draw), ["ab..", "ee.."]);
}

#[test]
fn every_shape_is_read() {
    let body = r#"<object/><object><ellipse/></object><object><capsule/></object><object><point/></object>
        <object><text>Way &amp; out</text></object><object><polyline points="0,0 2,-1.5"/></object>
        <object x="10" rotation="90"><properties/><polygon points="0,0 4,0 0,2"/></object>"#;
    let found = objects(&mut Project::new(), body);
    let want = [
        ObjectShape::Rect,
        ObjectShape::Ellipse,
        ObjectShape::Capsule,
        ObjectShape::Point,
        ObjectShape::Text("Way & out".into()),
        ObjectShape::Polyline(vec![vec2(0.0, 0.0), vec2(2.0, -1.5)]),
        ObjectShape::Polygon(vec![vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 2.0)]),
    ];
    assert!(found.iter().map(|object| &object.shape).eq(&want));
    let turned: Vec<_> = found[6].points().map(|point| point.round()).collect();
    assert_eq!(turned, [vec2(10.0, 0.0), vec2(10.0, 4.0), vec2(8.0, 0.0)]);
}

#[test]
fn properties_have_their_types() {
    let body = r##"<object><properties>
        <property name="note">two
lines</property>
        <property name="lives" type="int" value="-3"/>
        <property name="speed" type="float" value="1.5"/>
        <property name="open" type="bool" value="true"/>
        <property name="glow" type="color" value="#80ff0000"/>
        <property name="no glow" type="color" value=""/>
        <property name="next" type="file" value="maps\..\two.tmx"/>
        <property name="key" type="object" value="12"/>
        <property name="no key" type="object" value="0"/>
        <property name="loot" type="class" propertytype="Loot">
          <properties><property name="gold" type="int" value="5"/></properties>
        </property>
        <property name="waves" type="list"><item type="int" value="2"/><item type="object" value="0"/><item value="boss"/></property>
    </properties></object>"##;
    let found = objects(&mut Project::new(), body).remove(0).properties;
    assert_eq!(
        (found.string("note"), found.file("next")),
        (Some("two\nlines"), Some("two.tmx"))
    );
    assert_eq!(
        (
            found.int("lives"),
            found.float("lives"),
            found.float("speed")
        ),
        (Some(-3), Some(-3.0), Some(1.5))
    );
    assert_eq!(
        (found.bool("open"), found.object("key"), found.int("speed")),
        (Some(true), Some(12), None)
    );
    assert_eq!(
        found.color("glow"),
        Some(Color::from_bytes([255, 0, 0, 128]))
    );
    assert_eq!((found.get("no glow"), found.get("no key")), (None, None));
    assert_eq!(
        found.class("loot").and_then(|loot| loot.int("gold")),
        Some(5)
    );
    let waves = [2.into(), Value::Unset, "boss".into()];
    assert_eq!(found.list("waves"), Some(&waves[..]));
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    let set = |names: &[&str], value| {
        let all = names
            .iter()
            .map(|name| format!(r#"<property name="{name}" type="file" value="{value}"/>"#));
        format!("<properties>{}</properties>", all.collect::<String>())
    };
    let mut project = Project::new();
    project.files.insert("art/set.tsx", format!(
        r#"<tileset tilewidth="2" tileheight="2" objectalignment="center"><image source="../tiles.png"/>
        <tile id="1" class="crate">{}</tile></tileset>"#,
        set(&["a", "b", "c"], "tile")
    ));
    project.files.insert("kit/box.tx", format!(
        r#"<template><tileset firstgid="5" source="../art/set.tsx"/>
        <object name="box" gid="2147483654" width="8" height="6" rotation="180">{}</object></template>"#,
        set(&["b", "c"], "template")
    ));
    let body = format!(
        r#"<object id="1" template="kit/box.tx" x="7" height="3">{}</object>
        <object id="2" template="kit/box.tx" name="lid" type="prop" gid="1"/>"#,
        set(&["c"], "object")
    );
    let found = objects(&mut project, &body);
    let file = |path: &str| Value::File(path.into());
    let want = Object {
        id: 1,
        class: "crate".into(),
        size: vec2(8.0, 3.0),
        anchor: vec2(0.5, 0.5),
        rotation: std::f32::consts::PI,
        properties: Properties::new()
            .with("a", file("art/tile"))
            .with("b", file("kit/template"))
            .with("c", file("object")),
        ..Object::tile("box", Tile::of(1, 1).flipped_x(), vec2(7.0, 0.0))
    };
    assert_eq!(found[0], want);
    let lid = &found[1];
    assert_eq!(
        (
            lid.name.as_str(),
            lid.class.as_str(),
            lid.properties.get("a")
        ),
        ("lid", "prop", None)
    );
    assert_eq!(
        (&lid.shape, lid.anchor),
        (&ObjectShape::Tile(Tile::new(0)), vec2(0.0, 1.0))
    );
}
