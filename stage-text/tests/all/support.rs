use stage_core::glam::{UVec2, Vec2, uvec2};
use stage_core::{
    Color, Content, Fit, Frame, Image, Items, NodeId, Quad, Rect, Renderer, Resources, Screen,
    Stage, StateHasher, Texture,
};
use stage_render_soft::SoftRenderer;
use stage_text::{Font, FontId, Fonts, Label, Markup, RichText, TextError, TextStyle, hash_labels};

use crate::tiny_font::{self, Outlines};

pub(crate) const SCREEN: UVec2 = uvec2(240, 120);

#[derive(Default)]
pub(crate) struct Game {
    pub(crate) stage: Stage,
    pub(crate) resources: Resources,
    pub(crate) fonts: Fonts,
}

impl Game {
    pub(crate) fn with_atlas_pages(pages: usize) -> Self {
        Self {
            fonts: Fonts::with_atlas_pages(pages),
            ..Self::default()
        }
    }

    pub(crate) fn tiny_font(
        &mut self,
        outlines: Outlines,
        characters: &str,
        advance: i16,
    ) -> FontId {
        self.fonts
            .font_add(Font::from_bytes(tiny_font::build(outlines, characters, advance)).unwrap())
    }

    pub(crate) fn label(&mut self, pos: Vec2, text: &str, style: &TextStyle) -> NodeId {
        self.fonts
            .label_add(&mut self.stage, None, pos, text, style)
            .unwrap()
    }

    pub(crate) fn rich_label(&mut self, pos: Vec2, text: &RichText, style: &TextStyle) -> NodeId {
        self.fonts
            .rich_label_add(&mut self.stage, None, pos, text, style)
            .unwrap()
    }

    pub(crate) fn data(&self, label: NodeId) -> &Label {
        self.stage.data(label).unwrap()
    }

    pub(crate) fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        hash_labels(&self.stage, &mut hasher);
        hasher.finish()
    }

    pub(crate) fn texture(&mut self, size: UVec2, color: Color) -> Texture {
        let image = Image::filled(size, color).unwrap();
        self.resources
            .texture_add(image, stage_core::Filter::Nearest)
    }

    pub(crate) fn width(&mut self, text: &str, style: &TextStyle) -> f32 {
        self.fonts.measure(text, style).unwrap().size.x
    }

    pub(crate) fn prepare(&mut self, scale: f32) -> Result<(), TextError> {
        self.fonts.begin_frame(Vec2::splat(scale));
        self.fonts.prepare(&mut self.stage, &mut self.resources)
    }

    /// One whole frame, on black.
    pub(crate) fn picture(&mut self, scale: f32) -> Image {
        self.stage.set_screen_size(SCREEN.as_vec2());
        self.prepare(scale).unwrap();
        self.draw(scale)
    }

    pub(crate) fn draw(&mut self, scale: f32) -> Image {
        let screen = Screen::new(SCREEN, (SCREEN.as_vec2() * scale).as_uvec2(), Fit::Stretch);
        let mut renderer = SoftRenderer::new();
        renderer
            .begin_frame(&Frame {
                offscreen: true,
                background: Color::BLACK,
                ..Frame::new(screen)
            })
            .unwrap();
        self.stage
            .render(&mut renderer, &self.resources, 1.0)
            .unwrap();
        renderer.end_frame().unwrap();
        renderer.read_pixels().unwrap()
    }

    pub(crate) fn quads(&self, label: NodeId) -> Vec<Quad> {
        let Content::Mesh(mesh) = self.stage.node(label).unwrap().content() else {
            return Vec::new();
        };
        let runs = mesh.parts().map(|(_, items)| match items {
            Items::Quads(quads) => quads,
            other => panic!("{other:?} in a label"),
        });
        runs.flatten().copied().collect()
    }
}

/// The picture of one label in a new game.
pub(crate) fn picture_of(pos: Vec2, text: &str, style: &TextStyle, scale: f32) -> Image {
    let mut game = Game::default();
    game.label(pos, text, style);
    game.picture(scale)
}

/// The rectangle around the pixels within `rows` that are not black.
pub(crate) fn ink_in(image: &Image, rows: std::ops::Range<u32>) -> Rect {
    let pixels = rows.flat_map(|y| (0..image.size().x).map(move |x| uvec2(x, y)));
    pixels
        .filter(|at| image.pixel(at.x, at.y).unwrap()[..3] != [0; 3])
        .map(|at| Rect::from_pos_size(at.as_vec2(), Vec2::ONE))
        .fold(Rect::NOTHING, Rect::union)
}

pub(crate) fn ink(image: &Image) -> Rect {
    ink_in(image, 0..image.size().y)
}

/// The red of the inked part of a picture, row by row.
pub(crate) fn cropped(image: &Image) -> Vec<Vec<u8>> {
    let ink = ink(image);
    assert!(!ink.is_empty(), "nothing was drawn");
    let (min, max) = (ink.min.as_uvec2(), ink.max.as_uvec2());
    (min.y..max.y)
        .map(|y| {
            (min.x..max.x)
                .map(|x| image.pixel(x, y).unwrap()[0])
                .collect()
        })
        .collect()
}

/// The rectangle around the pixels that have exactly this colour.
pub(crate) fn area_of(image: &Image, color: [u8; 3]) -> Rect {
    let size = image.size();
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
    pixels
        .filter(|at| image.pixel(at.x, at.y).unwrap()[..3] == color)
        .map(|at| Rect::from_pos_size(at.as_vec2(), Vec2::ONE))
        .fold(Rect::NOTHING, Rect::union)
}

pub(crate) fn parsed(source: &str) -> RichText {
    Markup::new().parse(source).unwrap()
}

pub(crate) fn wrapped(width: f32) -> TextStyle {
    TextStyle {
        wrap: Some(width),
        ..TextStyle::default()
    }
}

pub(crate) fn in_font(font: FontId, size: f32) -> TextStyle {
    TextStyle {
        font: Some(font),
        ..TextStyle::sized(size)
    }
}

/// The tiny font's one shape, with each of its pixels `side` wide.
pub(crate) fn shape_at(side: usize) -> Vec<Vec<u8>> {
    let row = |row: &str| {
        row.chars()
            .flat_map(|cell| vec![if cell == '#' { 255 } else { 0 }; side])
            .collect()
    };
    tiny_font::SHAPE
        .iter()
        .flat_map(|cells| vec![row(cells); side])
        .collect()
}
