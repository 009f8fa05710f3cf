use stage_level::Level;

use super::{Project, csv, map};

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "http://mapeditor.org/dtd/1.0/map.dtd">
<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" source="..\My Art\décor.TSX"/>
 <layer width="2" height="1"><data encoding="csv">
1,0
</data></layer>
 <objectgroup><object template=".\lamp.tx" x="1" y="1"/></objectgroup>
</map>"#;
const TILESET: &str =
    "<tileset tilewidth=\"1\" tileheight=\"1\">\n<image source=\"é.PNG\"/>\n</tileset>";
const TEMPLATE: &str = "<template>\n<tileset firstgid=\"1\" source=\"../My Art/décor.TSX\"/>\n<object gid=\"2\"/>\n</template>";

fn saved(save: fn(&str) -> Vec<u8>) -> Project {
    let project = Project::new();
    for (path, text) in [
        ("maps/one.tmx", MAP),
        ("My Art/décor.TSX", TILESET),
        ("maps/lamp.tx", TEMPLATE),
    ] {
        project.files.insert(path, save(text));
    }
    project.png("My Art/é.PNG", &["abc"]);
    project
}

#[test]
fn files_load_however_they_were_saved() {
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("{text}\n\n").replace("\n ", "\n\t").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for save in ways {
        let mut project = saved(save);
        let level = project.open("maps/one.tmx").unwrap();
        assert_eq!(
            (project.show(&level), level.tilesets.len()),
            (vec!["ab".into()], 1)
        );
    }
}

#[test]
fn a_change_to_any_file_reloads_the_level_and_a_broken_save_keeps_it() {
    let mut project = saved(|text| text.into());
    let mut assets = project.assets();
    let handle = assets.load::<Level>("maps/one.tmx");
    assets.wait_all(&mut project.world.resources);
    let mut reloaded = |project: &mut Project| {
        assets.reload_changed();
        assets.wait_all(&mut project.world.resources);
        let picture = project.show(assets.get(&handle).unwrap()).remove(0);
        (
            picture,
            assets.revision(&handle),
            !assets.take_reload_errors().is_empty(),
        )
    };
    project
        .files
        .insert("maps/one.tmx", MAP.replace("1,0", "2,0"));
    assert_eq!(reloaded(&mut project), ("bb".into(), 1, false));
    project
        .files
        .insert("maps/lamp.tx", TEMPLATE.replace("\"2\"", "\"1\""));
    assert_eq!(reloaded(&mut project), ("ba".into(), 2, false));
    project.png("My Art/é.PNG", &["xyz"]);
    assert_eq!(reloaded(&mut project), ("yx".into(), 3, false));
    project.files.insert(
        "My Art/décor.TSX",
        TILESET.replace("<image", "<image trans=\"180000\""),
    );
    assert_eq!(reloaded(&mut project), ("y.".into(), 4, false));
    project.files.insert("maps/one.tmx", &MAP[..300]);
    assert_eq!(reloaded(&mut project), ("y.".into(), 4, true));
}

#[test]
fn a_fault_in_another_file_names_that_file() {
    let mut project = Project::new();
    let using = |path: &str| map("", &format!(r#"<tileset firstgid="9" source="{path}"/>"#));
    project.refuses(using("gone.tsx"), "gone.tsx: no such file");
    project.refuses(
        map("", &csv("", "1,1")).replace("tiles.png", "Tiles.png"),
        "but tiles.png exists",
    );
    let cases = [
        ("", "set.tsx: the file is empty"),
        (
            "<tileset>\n<tile id=\"-1\"/></tileset>",
            "set.tsx:2:1: `id` of <tile> is \"-1\"",
        ),
        ("<tileset>\n<tile", "set.tsx:2:6: the file is cut off"),
        (
            "<map/>",
            "set.tsx:1:1: this is not a Tiled tileset: its root is <map>",
        ),
        (
            "<tileset source=\"set.tsx\"/>",
            "cannot include another, or itself",
        ),
    ];
    for (text, want) in cases {
        project.files.insert("set.tsx", text);
        project.refuses(using("set.tsx"), want);
    }
}

#[test]
fn a_template_cannot_include_itself() {
    let mut project = Project::new();
    for (path, next) in [("self.tx", "self.tx"), ("a.tx", "b.tx"), ("b.tx", "a.tx")] {
        project.files.insert(
            path,
            format!(r#"<template><object template="{next}"/></template>"#),
        );
    }
    let using = |path: &str| {
        map(
            "",
            &format!(r#"<objectgroup><object template="{path}"/></objectgroup>"#),
        )
    };
    project.refuses(using("self.tx"), "includes itself");
    project.refuses(using("a.tx"), "includes itself");
    project.refuses(using("map.tmx"), "not a Tiled template");
}
