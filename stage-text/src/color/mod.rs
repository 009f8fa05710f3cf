//! Colour fonts: layers and paint graphs in `COLR`, and PNG images in `CBDT` and `sbix`.

mod blend;
mod brush;
mod cost;
mod painter;
mod scene;
mod strikes;

use cosmic_text::skrifa::bitmap::BitmapStrikes;
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use stage_core::Rect;
use stage_core::glam::Vec2;

use crate::Font;
use crate::error::guarded;
use crate::picture::{Canvas, Look, Pictures};
use scene::Scene;

/// Where a glyph's picture comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// It has none that can be drawn.
    Outline,
    Layers {
        has_colors: bool,
    },
    Image,
}

pub(crate) struct ColorGlyphs {
    by_glyph: Vec<Source>,
}

impl ColorGlyphs {
    /// Checks every glyph, so that a broken one can be left to the fallback. `None` if no picture
    /// can be drawn.
    pub(crate) fn read(tables: &FontRef<'_>) -> Option<Self> {
        let (layers, strikes) = (tables.color_glyphs(), BitmapStrikes::new(tables));
        let source = |glyph: u16| {
            let scene = layers
                .get(glyph.into())
                .and_then(|_| Scene::of(tables, glyph));
            match scene {
                Some(scene) => Source::Layers {
                    has_colors: scene.has_colors,
                },
                None if strikes::find(&strikes, glyph, f32::MAX).is_some() => Source::Image,
                None => Source::Outline,
            }
        };
        let glyphs = 0..tables.maxp().ok()?.num_glyphs();
        let by_glyph = glyphs.map(|glyph| guarded(|| source(glyph)).unwrap_or(Source::Outline));
        let by_glyph = Vec::from_iter(by_glyph);
        let has_any = by_glyph.iter().any(|&source| source != Source::Outline);
        has_any.then_some(Self { by_glyph })
    }

    fn source(&self, glyph: u16) -> Source {
        let source = self.by_glyph.get(usize::from(glyph));
        source.copied().unwrap_or(Source::Outline)
    }
}

impl Pictures for ColorGlyphs {
    fn look(&self, glyph: u16) -> Look {
        match self.source(glyph) {
            Source::Outline => Look::Outline,
            Source::Layers { has_colors: false } => Look::Tinted,
            Source::Layers { has_colors: true } | Source::Image => Look::Colored,
        }
    }

    fn bounds(&self, font: &Font, glyph: u16, em: Vec2) -> Option<Rect> {
        let tables = font.tables()?;
        guarded(|| match self.source(glyph) {
            Source::Image => {
                let image = strikes::find(&BitmapStrikes::new(&tables), glyph, em.y)?;
                Some(image.place(em, font.units_per_em))
            }
            _ => Some(Scene::of(&tables, glyph)?.bounds(&tables, em / font.units_per_em)),
        })?
    }

    fn draw(&self, font: &Font, glyph: u16, em: Vec2, _: bool, canvas: &mut Canvas) {
        guarded(|| {
            let tables = font.tables()?;
            if self.source(glyph) == Source::Image {
                let image = strikes::find(&BitmapStrikes::new(&tables), glyph, em.y)?;
                return image.draw(image.place(em, font.units_per_em), canvas);
            }
            let scene = Scene::of(&tables, glyph)?;
            painter::paint(&scene, &tables, em / font.units_per_em, canvas);
            Some(())
        });
    }
}
