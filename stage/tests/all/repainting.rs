//! A level plays on while its images are repainted, and is built anew when more than that changes.

use stage::assets::{AsepriteSheet, Gate, Grid, Handle, Memory, Prefab, encode_png};
use stage::level::{BuildOptions, Level};
use stage::prelude::*;
use stage::scene::{LevelHooks, LevelScene};
use stage::tree::{Image, Sequences};
use stage::{Runtime, Scenes};

use crate::probe::{log, logged};

const SHEET: &str = r#"{"meta": {"image": "art.png"}, "frames": [
    {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 5000},
    {"frame": {"x": 0, "y": 4, "w": 4, "h": 4}, "duration": 5000}]}"#;
const PREFAB: &str = r#"(version: 1, root: (content: Sprite(image: "art.png", pack: true)))"#;
const TILESET: &str =
    r#"<tileset tilewidth="4" tileheight="4"><image source="art.png"/></tileset>"#;
const MAP: &str = r#"<map width="1" height="1" tilewidth="4" tileheight="4">
    <tileset firstgid="1" source="art.tsx"/><layer><data encoding="csv">1</data></layer></map>"#;

/// Each way that a level can come by `art.png`, and the other files that it reads for that.
const WAYS: [(&str, &[&str]); 7] = [
    ("region", &[]),
    ("texture", &[]),
    ("grid", &[]),
    ("art.json", &["art.json"]),
    ("art.ron", &["art.ron"]),
    ("art.tmx", &["art.tmx", "art.tsx"]),
    ("keyed.tmx", &["keyed.tmx", "keyed.tsx"]),
];

#[derive(Clone)]
struct Room {
    ticks: u32,
    /// A copy from the build, which it plays each tick as games do.
    animated: Option<(NodeId, Sequences)>,
}

fn grid(ctx: &mut Context) -> Handle<stage::tree::Sheet> {
    ctx.assets.load_grid("art.png", &Grid::new(uvec2(4, 4)))
}

impl LevelHooks<Context> for Room {
    type Params = &'static str;

    fn gate(&way: &&'static str, ctx: &mut Context) -> Result<Gate> {
        Ok(match way {
            "region" => Gate::new().with(&ctx.assets.load::<Region>("art.png")),
            "texture" => Gate::new().with(&ctx.assets.load::<Texture>("art.png")),
            "grid" => Gate::new().with(&grid(ctx)),
            "art.json" => Gate::new().with(&ctx.assets.load::<AsepriteSheet>(way)),
            "art.ron" => Gate::new().with(&ctx.assets.load::<Prefab>(way)),
            _ => Gate::new().with(&ctx.assets.load::<Level>(way)),
        })
    }

    fn build_world(&way: &&'static str, ctx: &mut Context) -> Result<Self> {
        log("built");
        let mut animated = None;
        match way {
            "region" => {
                let place = Place::sprite(ctx.load::<Region>("art.png")?);
                ctx.stage.root_add(place);
            }
            "texture" => {
                let place = Place::sprite(ctx.load::<Texture>("art.png")?);
                ctx.stage.root_add(place);
            }
            "grid" => {
                let sheet = grid(ctx);
                let place = Place::sprite(ctx.asset(&sheet)?.frame(0));
                ctx.stage.root_add(place);
            }
            "art.json" => {
                let sequences = ctx.load::<AsepriteSheet>(way)?.sequences().clone();
                animated = Some((ctx.stage.root_add(Place::default()), sequences));
            }
            "art.ron" => _ = ctx.load::<Prefab>(way)?.instantiate(&mut ctx.stage, None)?,
            _ => {
                let level = ctx.load::<Level>(way)?;
                level.build(&mut ctx.stage, &BuildOptions::default())?;
            }
        }
        Ok(Self { ticks: 0, animated })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks += 1;
        if let Some((node, sequences)) = &self.animated {
            ctx.stage
                .play(*node, sequences, AsepriteSheet::ALL_FRAMES)?;
        }
        if ctx.input.pressed(Key::R) {
            ctx.scenes.restart();
        }
        Ok(())
    }
}

fn text(path: &str) -> String {
    match path {
        "art.json" => SHEET.into(),
        "art.ron" => PREFAB.into(),
        "art.tmx" => MAP.into(),
        "art.tsx" => TILESET.into(),
        "keyed.tmx" => MAP.replace("art.tsx", "keyed.tsx"),
        _ => TILESET.replace("<image", r#"<image trans="ff00ff""#),
    }
}

struct Studio {
    files: Memory,
    runtime: Runtime<Scenes>,
}

impl Studio {
    fn open(way: &'static str, others: &[&str], keys: &str) -> Self {
        let files = Memory::new();
        files.insert("art.png", png(8, Color::RED));
        for path in others {
            files.insert(path, text(path));
        }
        let app = App::new("").size(16, 16).assets(files.clone());
        let app = app.reloading(true).keys(keys.parse().unwrap());
        let mut runtime = app.start_scenes(LevelScene::<Room, _>::new(way)).unwrap();
        runtime.step(10).unwrap();
        assert_eq!(logged(), "built");
        Self { files, runtime }
    }

    /// Saves a file, plays ten ticks, and says whether the level was built anew.
    fn save(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> bool {
        self.files.insert(path, bytes);
        self.runtime.step(10).unwrap();
        !logged().is_empty()
    }

    fn shown(&mut self) -> Color {
        Color::from_bytes(self.runtime.screenshot().unwrap().pixel(1, 1).unwrap())
    }

    fn room(&self) -> (&Room, &Stage) {
        let (scene, stage) = self.runtime.game().find::<LevelScene<Room, _>>().unwrap();
        (scene.level().unwrap(), stage)
    }
}

fn png(height: u32, color: Color) -> Vec<u8> {
    encode_png(&Image::filled(uvec2(4, height), color).unwrap()).unwrap()
}

#[test]
fn a_level_whose_image_is_repainted_shows_it_and_keeps_playing() {
    for (way, others) in WAYS {
        let mut studio = Studio::open(way, others, "R:30-31");
        let ticks = studio.room().0.ticks;
        assert_eq!(studio.shown(), Color::RED, "{way}");
        assert!(!studio.save("art.png", &png(8, Color::BLUE)[..30]), "{way}");
        assert!(!studio.save("art.png", png(8, Color::BLUE)), "{way}");
        assert_eq!(studio.shown(), Color::BLUE, "{way}");
        assert_eq!(studio.room().0.ticks, ticks + 20, "{way}");

        // A restart goes back to the tree from before the repaint.
        studio.runtime.step(5).unwrap();
        assert!(studio.room().0.ticks < 6, "{way}");
        assert_eq!(studio.shown(), Color::BLUE, "{way}");
    }
}

#[test]
fn an_animation_plays_on_through_a_repaint() {
    let mut studio = Studio::open("art.json", &["art.json"], "X:0-1");
    studio.runtime.step(400).unwrap();
    studio.save("art.png", png(8, Color::BLUE));
    let (room, stage) = studio.room();
    let node = room.animated.as_ref().unwrap().0;
    assert_eq!(stage.playback(node).unwrap().frame(), 1);
}

#[test]
fn a_level_is_built_anew_when_its_image_is_resized_or_another_file_changes() {
    for (way, others) in WAYS {
        let mut studio = Studio::open(way, others, "X:0-1");
        assert!(studio.save("art.png", png(12, Color::BLUE)), "{way}");
        assert_eq!(studio.shown(), Color::BLUE, "{way}");
        for path in others {
            assert!(studio.save(path, text(path) + "\n"), "{path}");
        }
    }
}
