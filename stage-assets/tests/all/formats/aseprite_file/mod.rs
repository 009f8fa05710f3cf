//! Aseprite's own files.

mod bad_input;
mod data;
mod pictures;
mod reloading;
mod sheets;
mod slices;
mod writer;

use stage_assets::{AsepriteSheet, Limits, decode_image};
use stage_core::glam::vec2;
use stage_core::{Place, Region};

use self::writer::{Cel, Layer, Sprite};
use super::support::Game;

type Pixel = [u8; 4];

const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];
const WHITE: Pixel = [255; 4];
const CLEAR: Pixel = [0; 4];

const PATH: &str = "art/hero.aseprite";

/// A letter for each pixel, and a space between rows.
fn letters(width: usize, pixels: &[Pixel]) -> String {
    let letter = |pixel: &Pixel| match *pixel {
        RED => 'R',
        GREEN => 'G',
        BLUE => 'B',
        WHITE => 'W',
        CLEAR => '.',
        _ => '?',
    };
    let rows = pixels
        .chunks(width)
        .map(|row| row.iter().map(letter).collect());
    rows.collect::<Vec<String>>().join(" ")
}

fn first_pixel(sprite: &Sprite) -> Pixel {
    let image = decode_image(&sprite.to_bytes(), &Limits::default());
    image.unwrap().pixels()[0]
}

fn picture(sprite: &Sprite) -> String {
    let image = decode_image(&sprite.to_bytes(), &Limits::default()).unwrap();
    letters(image.size().x as usize, image.pixels())
}

/// Four frames of 4x1, of which 1 is linked to 0, and 2 is painted as 0 is. `run` is 1 to 3.
fn hero() -> Sprite {
    let mut sprite = Sprite::new(4, 1);
    sprite.layer(Layer::new("body"));
    sprite.tags(&[("idle", 0, 0, 0, 0), ("run", 1, 3, 0, 0)]);
    sprite.cel(Cel::on(0), 1, &RED);
    sprite.next_frame(100).linked_cel(Cel::on(0), 0);
    sprite.next_frame(100).cel(Cel::on(0), 1, &RED);
    sprite
        .next_frame(100)
        .cel(Cel::on(0).at(2, 0), 2, &[GREEN, BLUE].concat());
    sprite
}

impl Game {
    fn sheet(&mut self, sprite: &Sprite) -> AsepriteSheet {
        self.files.insert(PATH, sprite.to_bytes());
        self.load(PATH)
    }

    /// The whole frame, as its texture has it now.
    fn picture(&self, region: &Region) -> String {
        let texture = self.resources.texture(region.texture()).unwrap();
        let size = region.size().as_uvec2();
        let pixels = (0..size.element_product()).map(|index| {
            let at = region.frame().min + vec2((index % size.x) as f32, (index / size.x) as f32);
            match region.texels().to_rect().contains(at) {
                true => texture.texels()[(at.y as u32 * texture.size().x + at.x as u32) as usize],
                false => CLEAR,
            }
        });
        letters(size.x as usize, &pixels.collect::<Vec<_>>())
    }

    fn pictures(&self, sheet: &AsepriteSheet) -> Vec<String> {
        (sheet.frames().iter())
            .map(|frame| self.picture(frame))
            .collect()
    }

    fn player(&mut self, sheet: &AsepriteSheet, tag: &str) -> stage_core::NodeId {
        let node = self.stage.root_add(Place::default());
        self.stage.play(node, sheet.sequences(), tag).unwrap();
        node
    }
}
