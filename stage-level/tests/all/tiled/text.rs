use stage_core::glam::{ivec2, uvec2, vec2};
use stage_core::{Color, NodeId, Rect};
use stage_level::*;
use stage_text::{Font, Fonts, Label};

use super::{Project, map};

/// A level with one object of 200 x 100 at (10, 20).
fn build(project: &mut Project, object: &str, text: &str) -> BuiltLevel {
    let body = format!(
        r#"<objectgroup><object x="10" y="20" width="200" height="100" {object}>{text}</object></objectgroup>"#
    );
    let level = project.load(map("", &body)).unwrap();
    project.world.stage.clear();
    project.world.build(&level)
}

fn fonts() -> Fonts {
    let mut fonts = Fonts::new();
    fonts.font_add(Font::from_bytes(dejavu::sans::regular()).unwrap());
    fonts
}

fn label(project: &mut Project, fonts: &mut Fonts, object: &str, text: &str) -> NodeId {
    let built = build(project, object, text);
    built.labels_add(&mut project.world.stage, fonts).unwrap()[0]
}

/// The area that the text paints, how many pixels, and the strongest of them.
fn ink(object: &str, text: &str) -> (Rect, usize, [u8; 4]) {
    let (mut project, mut fonts) = (Project::new(), fonts());
    label(&mut project, &mut fonts, object, text);
    let world = &mut project.world;
    fonts.begin_frame(vec2(1.0, 1.0));
    fonts
        .prepare(&mut world.stage, &mut world.resources)
        .unwrap();
    let picture = world.picture(ivec2(-40, 0), uvec2(256, 128));
    let painted = || {
        (0..)
            .zip(picture.pixels())
            .filter(|(_, pixel)| pixel[3] > 0)
    };
    let points = painted().map(|(index, _)| ivec2(index % 256 - 40, index / 256).as_vec2());
    let strongest = painted()
        .map(|(_, &pixel)| pixel)
        .max_by_key(|pixel| pixel[3]);
    (Rect::around(points), painted().count(), strongest.unwrap())
}

#[test]
fn text_is_aligned_within_its_object() {
    let cases = [
        ("", vec2(10.0, 20.0)),
        (r#"halign="center" valign="center""#, vec2(110.0, 70.0)),
        (r#"halign="right" valign="bottom""#, vec2(210.0, 120.0)),
        (r#"halign="right" wrap="1""#, vec2(210.0, 20.0)),
    ];
    for (attributes, near) in cases {
        let (area, ..) = ink("", &format!("<text {attributes}>Hi</text>"));
        let is_inside =
            Rect::new(10.0, 20.0, 200.0, 100.0).union(area).size() == vec2(200.0, 100.0);
        assert!(
            is_inside && area.grown(6.0).contains(near),
            "{attributes}: {area:?}"
        );
    }
}

#[test]
fn text_has_its_size_colour_turn_opacity_and_lines() {
    let (plain, count, color) = ink("", r#"<text pixelsize="40">Hi</text>"#);
    assert_eq!(color, [0, 0, 0, 255]);
    assert!((27.0..33.0).contains(&plain.size().y), "{plain:?}");

    let red = r##"<text pixelsize="40" color="#ff0000">Hi</text>"##;
    let (turned, _, color) = ink(r#"rotation="90" opacity="0.2""#, red);
    assert_eq!(color, [255, 0, 0, 51]);
    assert!(turned.max.x < 10.0 && turned.min.y > 20.0, "{turned:?}");

    let (under, ..) = ink("", r#"<text pixelsize="40" underline="1">Hi</text>"#);
    assert!(under.max.y > plain.max.y + 1.0);
    let (struck, more, _) = ink("", r#"<text pixelsize="40" strikeout="1">Hi</text>"#);
    assert!(more > count && (struck.min.y, struck.max.y) == (plain.min.y, plain.max.y));
    let (centred, ..) = ink(
        "",
        r#"<text halign="center" valign="center" strikeout="1">Hi</text>"#,
    );
    assert!(centred.size().max_element() < 20.0, "{centred:?}");
}

#[test]
fn text_wraps_when_asked_to_and_is_never_markup() {
    let (mut project, mut fonts) = (Project::new(), fonts());
    let words = "[color=red]Mind the gap[/color] between the {platforms}";
    for (attributes, is_wrapped) in [("", false), (r#"wrap="1" underline="1""#, true)] {
        let node = label(
            &mut project,
            &mut fonts,
            "",
            &format!("<text {attributes}>{words}</text>"),
        );
        let label = project.world.stage.data::<Label>(node).unwrap();
        assert_eq!(
            (label.text(), label.metrics().lines > 1),
            (words, is_wrapped)
        );
    }
}

#[test]
fn text_takes_the_nearest_font_of_its_family() {
    let (mut project, mut fonts) = (Project::new(), fonts());
    let mut add =
        |bytes, path| Some(fonts.font_add(Font::from_bytes(bytes).unwrap().with_path(path)));
    let bold = add(dejavu::sans_mono::bold(), "a.ttf");
    let regular = add(dejavu::sans_mono::regular(), "fonts/my-code.ttf");
    let italic = add(dejavu::sans_mono::oblique(), "b.ttf");
    let cases = [
        (r#"fontfamily="DejaVu Sans Mono""#, regular),
        (r#"fontfamily="dejavu sans mono" bold="1""#, bold),
        (
            r#"fontfamily="DejaVu Sans Mono" bold="1" italic="1""#,
            italic,
        ),
        (r#"fontfamily="My Code" bold="1""#, regular),
        (r#"fontfamily="Papyrus""#, None),
        ("", None),
    ];
    for (attributes, want) in cases {
        let node = label(
            &mut project,
            &mut fonts,
            "",
            &format!("<text {attributes}>Hi</text>"),
        );
        let label = project.world.stage.data::<Label>(node).unwrap();
        assert_eq!(label.style().font, want, "{attributes}");
    }
}

#[test]
fn an_instance_has_the_text_of_its_template_unless_it_has_its_own() {
    let mut project = Project::new();
    let template =
        r##"<template><object><text color="#00ff00" bold="1">Exit</text></object></template>"##;
    project.files.insert("sign.tx", template);
    let green = TextFormat {
        color: Color::rgb(0.0, 1.0, 0.0),
        bold: true,
        ..TextFormat::default()
    };
    for (own, text, format) in [
        ("", "Exit", green),
        ("<text>In</text>", "In", TextFormat::default()),
    ] {
        let built = build(&mut project, r#"template="sign.tx""#, own);
        assert_eq!(built.objects[0].shape, ObjectShape::Text(text.into()));
        assert_eq!(built.objects[0].text_format.as_deref(), Some(&format));
    }
}

#[test]
fn a_level_has_no_labels_until_they_are_added_or_after_an_error() {
    let mut project = Project::new();
    let too_long = "o".repeat(70_000);
    let texts = format!(r#"<text>Hi</text></object><object y="99"><text>{too_long}</text>"#);
    let built = build(&mut project, "", &texts);
    let stage = &mut project.world.stage;
    assert_eq!(stage.children(built.objects[0].node).unwrap().count(), 0);
    built.labels_add(stage, &mut fonts()).unwrap_err();
    assert_eq!(stage.children(built.objects[0].node).unwrap().count(), 0);

    stage.node_remove(built.objects[1].node).unwrap();
    assert_eq!(built.labels_add(stage, &mut fonts()).unwrap().len(), 1);
}
