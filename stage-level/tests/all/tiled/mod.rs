#[cfg(feature = "tiled-json")]
mod classes;
#[cfg(feature = "collide")]
mod colliders;
mod encodings;
mod files;
#[cfg(feature = "tiled-json")]
mod json;
mod layers;
mod lenient;
mod mutation;
mod objects;
mod projection;
mod refusals;
#[cfg(feature = "tiled-world")]
mod streams;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "tiled-json")]
mod twins;
#[cfg(feature = "tiled-world")]
mod worlds;

use base64::Engine;
use stage_assets::{AssetError, Assets, Limits, Memory, encode_png};
use stage_core::Filter;
use stage_level::{Level, register_tiled, register_tiled_project};

use crate::support::{World, image};

/// Two tiles of 2 x 2, numbered 1 and 2.
const TILESET: &str = r#"<tileset firstgid="1" name="main" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;

/// A map of 2 x 1 cells of 2 x 2, with `body` from line 3 on.
fn map(attributes: &str, body: &str) -> String {
    format!(
        "<map {attributes} width=\"2\" height=\"1\" tilewidth=\"2\" tileheight=\"2\">\n{TILESET}\n{body}\n</map>"
    )
}

fn csv(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    format!(
        "<layer><data encoding=\"base64\" compression=\"{compression}\">\n   {text}\n  </data></layer>"
    )
}

fn compress(method: &str, bytes: &[u8]) -> Vec<u8> {
    match method {
        "zlib" => miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1),
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        "gzip" => {
            let bit = |sum: u32, _| {
                if sum & 1 == 1 {
                    (sum >> 1) ^ 0xedb8_8320
                } else {
                    sum >> 1
                }
            };
            let sum = !bytes
                .iter()
                .fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), bit));
            let (header, stream) = (
                b"\x1f\x8b\x08\x08\0\0\0\0\0\x03name\0",
                miniz_oxide::deflate::compress_to_vec(bytes, 1),
            );
            [
                &header[..],
                &stream,
                &sum.to_le_bytes(),
                &(bytes.len() as u32).to_le_bytes(),
            ]
            .concat()
        }
        _ => bytes.into(),
    }
}

fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(work).unwrap().join().unwrap();
}

struct Project {
    files: Memory,
    limits: Limits,
    world: World,
    /// The path of its project file.
    classes: Option<&'static str>,
    /// Those of the last file that was opened.
    warnings: Vec<AssetError>,
}

impl Project {
    fn new() -> Self {
        let project = Self {
            files: Memory::new(),
            limits: Limits::default(),
            world: World::default(),
            classes: None,
            warnings: Vec::new(),
        };
        project.png("tiles.png", &["abee", "cdee"]);
        project
    }

    fn png(&self, path: &str, rows: &[&str]) {
        self.files.insert(path, encode_png(&image(rows)).unwrap());
    }

    fn assets(&self) -> Assets {
        let mut assets = Assets::without_thread(self.files.clone());
        assets.set_filter(Filter::Nearest);
        assets.set_limits(self.limits.clone());
        register_tiled(&mut assets);
        if let Some(path) = self.classes {
            register_tiled_project(&mut assets, path);
        }
        assets
    }

    fn open(&mut self, path: &str) -> Result<Level, AssetError> {
        self.open_as(path)
    }

    fn open_as<T: Clone + Send + Sync + 'static>(&mut self, path: &str) -> Result<T, AssetError> {
        let mut assets = self.assets();
        let value = assets.load_now(path, &mut self.world.resources).cloned();
        self.warnings = assets.take_warnings();
        value
    }

    #[track_caller]
    fn warned(&self, want: &[&str]) {
        let found: Vec<_> = self.warnings.iter().map(ToString::to_string).collect();
        let all_match = found
            .iter()
            .zip(want)
            .all(|(found, want)| found.contains(want));
        assert!(
            found.len() == want.len() && all_match,
            "{found:?}\nlacks {want:?}"
        );
    }

    fn load(&mut self, text: impl Into<Vec<u8>>) -> Result<Level, AssetError> {
        self.files.insert("map.tmx", text);
        self.open("map.tmx")
    }

    fn show(&mut self, level: &Level) -> Vec<String> {
        self.world.stage.clear();
        self.world.build(level);
        let area = level.picture_bounds();
        self.world.look(
            area.min.x as i32,
            area.min.y as i32,
            area.size().x as u32,
            area.size().y as u32,
        )
    }

    fn draw(&mut self, text: impl Into<Vec<u8>>) -> Vec<String> {
        let level = self.load(text).unwrap();
        self.show(&level)
    }

    #[track_caller]
    fn refuses(&mut self, text: impl Into<Vec<u8>>, want: &str) {
        let message = self.load(text).unwrap_err().to_string();
        assert!(
            message.starts_with("map.tmx") && message.contains(want),
            "{message}\nlacks {want}"
        );
    }
}
