use stage_assets::Assets;
use stage_core::glam::{Vec2, vec2};
use stage_core::{LayerMotion, Rect};
use stage_level::*;

use super::{Project, csv, map};
use crate::support::{World, actor};

/// A world of maps of 4 x 2 in a row, each with these layers, and a stream of it.
struct Land {
    project: Project,
    assets: Assets,
    stream: WorldStream,
}

impl Land {
    fn new(maps: &[&str]) -> Self {
        let project = Project::new();
        let places = maps.iter().enumerate().map(|(index, layers)| {
            project
                .files
                .insert(&format!("{index}.tmx"), map("", layers));
            let x = index * 4;
            format!(r#"{{"fileName": "{index}.tmx", "x": {x}, "y": 0, "width": 4, "height": 2}}"#)
        });
        let places = Vec::from_iter(places).join(",");
        project
            .files
            .insert("land.world", format!(r#"{{"maps": [{places}]}}"#));
        let mut assets = project.assets();
        let stream = WorldStream::new(assets.load("land.world"), BuildOptions::default());
        Self {
            project,
            assets,
            stream,
        }
    }

    fn visit(&mut self, x: f32, width: f32) -> Result<(), LevelError> {
        let World { stage, resources } = &mut self.project.world;
        self.stream.update(
            Rect::new(x, 0.0, width, 2.0),
            stage,
            &mut self.assets,
            resources,
        )
    }

    fn row(&mut self, x: i32, width: u32) -> String {
        self.project.world.look(x, 1, width, 1).remove(0)
    }
}

#[test]
fn an_actor_of_one_level_is_seen_on_the_ground_of_the_next() {
    let ground = csv("", "2,2");
    let mut land = Land::new(&[&ground, &ground]);
    land.visit(0.0, 1.0).unwrap();
    let actors = land.stream.levels().next().unwrap().built.actors;
    actor(&mut land.project.world.stage, actors, 'z', vec2(5.0, 2.0));
    land.visit(0.0, 8.0).unwrap();
    assert_eq!(land.row(0, 8), "eeeeezee");
}

#[test]
fn each_level_keeps_its_parallax_and_its_order() {
    let layer = |name, speed| csv(&format!(r#"name="{name}" parallaxx="{speed}""#), "1,1");
    let [sky, hills, ground] = [
        layer("sky", 0.5),
        layer("hills", 0.75),
        layer("ground", 1.0),
    ];
    let maps = [format!("{sky}{ground}"), format!("{sky}{hills}{ground}")];
    for first in [0.0, 4.0] {
        let mut land = Land::new(&[&maps[0], &maps[1]]);
        land.visit(first, 1.0).unwrap();
        land.visit(0.0, 8.0).unwrap();
        let (stage, mut skies) = (&land.project.world.stage, Vec::new());
        for level in land.stream.levels() {
            let layers = level.built.layers.iter();
            let numbers = Vec::from_iter(layers.map(|it| stage.world_layer(it.node).unwrap()));
            assert!(numbers.is_sorted_by(|a, b| a < b));
            for (layer, &number) in level.built.layers.iter().zip(&numbers) {
                let expected = match &*layer.name {
                    "sky" => LayerMotion::Parallax(vec2(0.5, 1.0)),
                    "hills" => LayerMotion::Parallax(vec2(0.75, 1.0)),
                    _ => LayerMotion::World,
                };
                assert_eq!(stage.layer_motion(number), expected, "{}", layer.name);
            }
            skies.push(numbers[0]);
        }
        assert_eq!(skies, [-3, -3]);
    }
}

#[test]
fn a_level_that_fails_does_not_hold_back_the_others() {
    let mut land = Land::new(&["<layer", "<group", &csv("", "2,2")]);
    let error = land.visit(0.0, 12.0).unwrap_err().to_string();
    assert!(error.starts_with("0.tmx"), "{error}");
    assert_eq!(land.row(6, 4), "..ee");
}

#[test]
fn built_levels_follow_a_change_of_the_options() {
    let mut land = Land::new(&[&csv("", "1,2")]);
    land.visit(0.0, 8.0).unwrap();
    (land.stream.options.offset, land.stream.options.layer) = (Vec2::X * 2.0, 7);
    for is_new in [true, false] {
        land.visit(0.0, 8.0).unwrap();
        assert_eq!(land.row(0, 6), "..cdee");
        let level = land.stream.levels().next().unwrap();
        assert_eq!(level.is_new, is_new);
        assert_eq!(
            land.project.world.stage.world_layer(level.built.actors),
            Ok(7)
        );
    }
}

#[test]
fn the_hero_sorts_with_every_level_and_outlives_them() {
    let layers = csv("", "2,2") + &csv(r#"name="trees""#, "1,0");
    let mut land = Land::new(&[&*layers; 5]);
    land.stream.options.y_sort = vec!["trees".into()];
    let actors = land.stream.actors(&mut land.project.world.stage).unwrap();
    let hero = actor(&mut land.project.world.stage, actors, 'z', Vec2::ZERO);
    for x in [0, 4, 16] {
        land.visit(x as f32, 4.0).unwrap();
        // The trees stand on y = 2, and the hero is tall enough to reach the row that is read.
        for (feet, expected) in [
            (vec2(0.0, 1.9), "cdee"),
            (vec2(0.0, 2.1), "zdee"),
            (vec2(2.0, 1.9), "cdze"),
        ] {
            let mut node = land.project.world.stage.node_mut(hero).unwrap();
            node.teleport(feet + Vec2::X * x as f32);
            assert_eq!(land.row(x, 4), expected);
        }
    }
    let stage = &mut land.project.world.stage;
    land.stream.clear(stage);
    assert!(stage.contains(hero) && stage.node_count() == 2);
}
