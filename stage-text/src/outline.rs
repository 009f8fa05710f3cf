//! One glyph's outline, with y down.

use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::{DrawSettings, HintingInstance, OutlinePen};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};
use zeno::{Point, Verb};

use crate::error::guarded;
use crate::font::regular;

#[derive(Default)]
pub(crate) struct Outline {
    points: Vec<Point>,
    verbs: Vec<Verb>,
}

impl Outline {
    /// Takes a glyph's outline at `size`. A damaged glyph leaves it empty.
    pub(crate) fn load(
        &mut self,
        tables: &FontRef<'_>,
        glyph: u16,
        size: Size,
        hinting: Option<&HintingInstance>,
    ) {
        let mut draw = |settings: DrawSettings<'_>| {
            self.clear();
            guarded(|| {
                tables
                    .outline_glyphs()
                    .get(glyph.into())?
                    .draw(settings, self)
                    .ok()
            })
            .flatten()
            .is_some()
        };
        let hinted = hinting.is_some_and(|hinting| draw(DrawSettings::hinted(hinting, false)));
        if !hinted && !draw(DrawSettings::unhinted(size, &regular(tables))) {
            self.clear();
        }
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().map(|point| vec2(point.x, point.y))
    }

    /// The rectangle around its points, unless it is blank or reaches absurdly far for its `em`.
    pub(crate) fn bounds(&self, em: Vec2) -> Option<Rect> {
        plausible(Rect::around(self.points()), em)
    }

    /// Whether it encloses anything. A font of images may mark their corners with lone strokes.
    pub(crate) fn has_area(&self) -> bool {
        let encloses = |pair: &[Verb]| {
            matches!(
                pair,
                [Verb::LineTo, Verb::LineTo] | [_, Verb::QuadTo | Verb::CurveTo]
            )
        };
        self.verbs.windows(2).any(encloses)
    }

    pub(crate) fn map(&mut self, change: impl Fn(Vec2) -> Vec2) {
        for point in &mut self.points {
            let Vec2 { x, y } = change(vec2(point.x, point.y));
            *point = Point::new(x, y);
        }
    }

    pub(crate) fn path(&self) -> (&[Point], &[Verb]) {
        (&self.points, &self.verbs)
    }

    pub(crate) fn clear(&mut self) {
        self.points.clear();
        self.verbs.clear();
    }

    fn push<const N: usize>(&mut self, verb: Verb, points: [(f32, f32); N]) {
        self.verbs.push(verb);
        self.points.extend(points.map(|(x, y)| Point::new(x, -y)));
    }
}

/// A glyph's ink, unless it is blank or reaches absurdly far for its `em`.
pub(crate) fn plausible(ink: Rect, em: Vec2) -> Option<Rect> {
    const MAX_REACH: f32 = 16.0;
    let reach = ink.min.abs().max(ink.max.abs());
    (!ink.is_empty() && reach.cmple(em * MAX_REACH).all()).then_some(ink)
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.push(Verb::MoveTo, [(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(Verb::LineTo, [(x, y)]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.push(Verb::QuadTo, [(cx, cy), (x, y)]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.push(Verb::CurveTo, [(cx0, cy0), (cx1, cy1), (x, y)]);
    }

    fn close(&mut self) {
        self.push(Verb::Close, []);
    }
}
