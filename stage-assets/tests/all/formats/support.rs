use std::any::Any;

use stage_assets::{Assets, Handle, Memory, encode_png};
use stage_core::glam::uvec2;
use stage_core::{Color, Content, Image, NodeId, Region, Resources, Stage};

pub(super) const SHEET: &str = include_str!("../../samples/hero.json");
pub(super) const PREFAB: &str = include_str!("../../samples/version-1.ron");
pub(super) const GLOW: &str = include_str!("../../samples/glow.gdshader");
#[cfg(feature = "effects")]
pub(super) const EFFECTS: &str = include_str!("../../samples/version-1-effects.ron");

pub(super) fn png(width: u32, height: u32, color: Color) -> Vec<u8> {
    encode_png(&Image::filled(uvec2(width, height), color).unwrap()).unwrap()
}

/// An image's pixels as a texture holds them.
pub(super) fn premultiplied(image: &Image) -> Vec<[u8; 4]> {
    let mut resources = Resources::new();
    let texture = resources.texture_add(image.clone(), Default::default());
    resources.texture(texture).unwrap().texels().to_vec()
}

/// A game's assets, with the files that the samples need.
pub(super) struct Game {
    pub(super) files: Memory,
    pub(super) assets: Assets,
    pub(super) resources: Resources,
    pub(super) stage: Stage,
}

impl Game {
    pub(super) fn new() -> Self {
        Self::over(Assets::new)
    }

    pub(super) fn over(assets: fn(Memory) -> Assets) -> Self {
        let files = Memory::new();
        files.insert("art/hero.json", SHEET);
        files.insert("art/hero.png", png(64, 16, Color::RED));
        files.insert("art/rock.png", png(8, 8, Color::GREEN));
        files.insert("scenes/all.ron", PREFAB);
        files.insert("scenes/gun.ron", include_str!("../../samples/gun.ron"));
        files.insert("fx/glow.gdshader", GLOW);
        Self {
            assets: assets(files.clone()),
            files,
            resources: Resources::new(),
            stage: Stage::new(),
        }
    }

    pub(super) fn wait<T: Any + Clone>(&mut self, handle: &Handle<T>) -> T {
        self.assets
            .wait(handle, &mut self.resources)
            .unwrap()
            .clone()
    }

    pub(super) fn load<T: Any + Clone>(&mut self, path: &str) -> T {
        self.assets
            .load_now::<T>(path, &mut self.resources)
            .unwrap()
            .clone()
    }

    /// The value of a file with these bytes, or the message of its error.
    pub(super) fn read<T: Any + Clone>(
        &mut self,
        path: &str,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<T, String> {
        self.frame();
        self.files.insert(path, bytes);
        let handle = self.assets.load::<T>(path);
        let result = self.assets.wait(&handle, &mut self.resources);
        result.cloned().map_err(|error| error.to_string())
    }

    pub(super) fn frame(&mut self) {
        self.assets.update(&mut self.resources);
        self.assets.wait_all(&mut self.resources);
        self.assets.refresh(&mut self.stage);
    }

    pub(super) fn save(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path, bytes);
        self.assets.reload_changed();
        self.frame();
    }

    pub(super) fn shown(&self, node: NodeId) -> &Region {
        match self.stage.node(node).unwrap().content() {
            Content::Sprite(region) => region,
            other => panic!("{other:?} is no sprite"),
        }
    }

    pub(super) fn warnings(&mut self) -> Vec<String> {
        let warnings = self.assets.take_warnings();
        warnings.iter().map(ToString::to_string).collect()
    }

    /// The texels of a region's untrimmed frame.
    pub(super) fn pixels(&self, region: &Region) -> Vec<[u8; 4]> {
        let texture = self.resources.texture(region.texture()).unwrap();
        let size = region.size().as_uvec2();
        let pixel = |at: u32| {
            let at = region.frame().min + uvec2(at % size.x, at / size.x).as_vec2();
            match region.texels().to_rect().contains(at + 0.5) {
                true => texture.texels()[(at.y as u32 * texture.size().x + at.x as u32) as usize],
                false => [0; 4],
            }
        };
        (0..size.x * size.y).map(pixel).collect()
    }

    /// The colours of a region, and of `border` texels around it, without repeats.
    pub(super) fn colors(&self, region: &Region, border: u32) -> Vec<[u8; 4]> {
        let texture = self.resources.texture(region.texture()).unwrap();
        let min = region.texels().pos() - border;
        let max = min + region.texels().size() + 2 * border;
        let places =
            (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| y * texture.size().x + x));
        let mut colors: Vec<_> = places.map(|at| texture.texels()[at as usize]).collect();
        colors.dedup();
        colors
    }
}
