use super::{Project, csv, map};

#[test]
fn what_would_be_drawn_wrongly_is_refused_by_name() {
    let mut project = Project::new();
    for orientation in ["unknown", "triangular"] {
        let text =
            map(&format!(r#"orientation="{orientation}""#), "").replace("tiles.png", "gone.png");
        project.refuses(
            text,
            &format!("the orientation \"{orientation}\", on line 1, is not supported"),
        );
    }
    let json = if cfg!(feature = "tiled-json") {
        ":1:1: this JSON is not a Tiled map"
    } else {
        "a JSON map without the `tiled-json` feature"
    };
    project.refuses(r#"{ "compressionlevel": -1 }"#, json);
    project.refuses(map(r#"version="2.0""#, ""), "version \"2.0\"");
    project.refuses(
        map(r#"renderorder="spiral""#, ""),
        "the render order \"spiral\"",
    );
    let cases = [
        (
            r#"<group mode="overlay"/>"#,
            "the blend mode \"overlay\", on line 3,",
        ),
        (
            r#"<layer><data encoding="hex"/></layer>"#,
            "the encoding \"hex\"",
        ),
        (
            r#"<layer><data encoding="base64" compression="lz4"/></layer>"#,
            "the compression \"lz4\"",
        ),
        (
            r#"<objectgroup><object gid="536870913"/></objectgroup>"#,
            "flipped along its diagonal",
        ),
    ];
    for (body, want) in cases {
        project.refuses(map("", body), want);
    }
}

#[test]
fn a_fault_has_its_line_its_column_and_its_cause() {
    let cases = [
        (
            r#"  <group opacity="0,5"/>"#,
            r#":3:3: `opacity` of <group> is "0,5", but must be a finite number"#,
        ),
        (r#"<group offsetx="NaN"/>"#, "must be a finite number"),
        (r#"<group offsetx="1e99"/>"#, "must be a finite number"),
        (
            r#"<group tintcolor="red"/>"#,
            "must be #RRGGBB or #AARRGGBB",
        ),
        ("<group>\n</layer>", ":4:1: this is not well-formed XML"),
        (
            r#"<tileset tilewidth="2"/>"#,
            ":3:1: <tileset> needs the attribute `firstgid`",
        ),
        (
            r#"<imagelayer><image format="png"><data>AAAA</data></image></imagelayer>"#,
            ":3:13: this image cannot be read",
        ),
        (
            r#"<tileset firstgid="3"><tile id="0"><animation><frame tileid="4"/></animation></tile></tileset>"#,
            "<frame> needs the attribute `duration`",
        ),
        (
            r#"<objectgroup><object><polygon points="1 2"/></object></objectgroup>"#,
            "must be pairs",
        ),
        (
            r#"<properties><property name="hp" type="int" value="x"/></properties>"#,
            r#""hp" is "x", which is not a valid int"#,
        ),
        (
            r#"<layer><data><chunk x="2147483647" width="2" height="1"/></data></layer>"#,
            "beyond what 32 bits",
        ),
    ];
    let mut project = Project::new();
    for (body, want) in cases {
        project.refuses(map("", body), want);
    }
    let early = map("", r#"<objectgroup><object gid="9"/></objectgroup>"#);
    project.refuses(
        early.replace("firstgid=\"1", "firstgid=\"10"),
        ":3:14: this object shows tile 9, which no tileset has",
    );
    project.refuses("hello", ":1:1: this is not well-formed XML");
    project.refuses(
        map("", "").replacen("tilewidth=\"2\"", "tilewidth=\"0\"", 1),
        "a whole number from 1 up",
    );
}

#[test]
fn a_few_bytes_cannot_ask_for_much() {
    let mut project = Project::new();
    project.refuses(
        map("", &csv(r#"width="4294967295" height="4294967295""#, "1")),
        "the limit `cells` is 16777216",
    );
    project.refuses(
        map(
            "",
            r#"<tileset firstgid="3"><tile id="4000000000"/></tileset>"#,
        ),
        "4000000001 tiles",
    );
    let laughs = r#"<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]><map class="&b;"/>"#;
    project.refuses(laughs, "declares XML entities");
    project.refuses("<!DOCTYPE map [<!-- ' -->]><map/>", "declares XML entities");
    let attributes: String = (0..5000).map(|index| format!("a{index}='' ")).collect();
    project.refuses(map(&attributes, ""), "over 256 attributes");

    (project.limits.cells, project.limits.text_bytes) = (1000, 100_000);
    assert!(
        project
            .load(map("", &csv(r#"width="1000""#, &"1,".repeat(1000))))
            .is_ok()
    );
    project.refuses(
        map("", &csv(r#"width="600""#, &"1,".repeat(600)).repeat(2)),
        "1200 cells, on line 3",
    );
    let lone = |index| format!(r#"<chunk x="{index}00" width="1" height="1">1</chunk>"#);
    project.refuses(
        map("", &csv("", &(0..99).map(lone).collect::<String>())),
        "scattered tiles",
    );
    project.refuses(map("", &"<group/>".repeat(99)), "the limit `cells` is 1000");
    project.files.insert(
        "big.tx",
        format!(
            r#"<template><object name="{}"/></template>"#,
            "x".repeat(9000)
        ),
    );
    let copies = format!(
        "<objectgroup>{}</objectgroup>",
        r#"<object template="big.tx"/>"#.repeat(99)
    );
    project.refuses(map("", &copies), "the limit `text_bytes` is 100000");
}

#[test]
fn nesting_is_limited_and_fits_a_small_stack() {
    let groups = |depth| {
        map(
            "",
            &format!("{}{}", "<group>".repeat(depth), "</group>".repeat(depth)),
        )
    };
    let classes = |depth| {
        let (open, close) = (
            r#"<properties><property name="a" type="class">"#,
            "</property></properties>",
        );
        map(
            "",
            &format!("{}{}", open.repeat(depth), close.repeat(depth)),
        )
    };
    super::on_a_small_stack(move || {
        let mut project = Project::new();
        assert_eq!(project.draw(groups(255)), ["....", "...."]);
        project.refuses(
            groups(256),
            "257 levels deep, on line 3: the limit `nesting` is 256",
        );
        project.refuses(
            map("", &"<a b='/>'><!-- </a> -->".repeat(100_000)),
            "`nesting` is 256",
        );
        project.limits.nesting = u64::MAX;
        assert_eq!(project.draw(groups(511)), ["....", "...."]);
        assert!(project.load(classes(255)).is_ok());
        project.refuses(groups(100_000), "`nesting` is 512");
    });
}

#[test]
fn classes_within_a_template_count_for_the_memory_that_their_copies_take() {
    let mut project = Project::new();
    project.limits.text_bytes = 10_000;
    let open = r#"<properties><property name="a" type="class">"#.repeat(20);
    let close = "</property></properties>".repeat(20);
    let template = format!("<template><object>{open}{close}</object></template>");
    project.files.insert("deep.tx", template);
    let copies = |count| {
        let objects = r#"<object template="deep.tx"/>"#.repeat(count);
        map("", &format!("<objectgroup>{objects}</objectgroup>"))
    };
    project.load(copies(2)).unwrap();
    project.refuses(copies(10), "the limit `text_bytes` is 10000");
}
