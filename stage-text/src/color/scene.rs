//! A `COLR` glyph as a flat list of steps, in font units with y up.

use cosmic_text::skrifa::color::{Brush, Color, ColorPainter, ColorStop, CompositeMode, Transform};
use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::OutlinePen;
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::raw::types::{BoundingBox, Point};
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};
use stage_core::Rect;
use stage_core::glam::{Affine2, Vec2, Vec4, vec2};

use super::brush::{Fill, Gradient, Shape};
use super::cost::is_affordable;
use crate::font::regular;
use crate::outline::Outline;
use crate::picture::premultiplied;

/// The entry of a palette that stands for the text's colour.
const TEXT_COLOR: u16 = 0xffff;
/// A gradient with more stops than this is cut short, as each step holds a copy of them.
const MAX_STOPS: usize = 256;

pub(super) enum Step {
    PushClip(Clip, Affine2),
    PopClip,
    Fill(Fill, Affine2),
    PushLayer,
    PopLayer(CompositeMode),
}

#[derive(Clone, Copy)]
pub(super) enum Clip {
    Glyph(u16),
    Box(BoundingBox<f32>),
}

#[derive(Default)]
pub(super) struct Scene {
    pub(super) steps: Vec<Step>,
    /// It uses a colour other than the text's.
    pub(super) has_colors: bool,
}

impl Scene {
    /// `None` if the glyph has no layers, or they are damaged.
    pub(super) fn of(tables: &FontRef<'_>, glyph: u16) -> Option<Self> {
        let layers = tables.color_glyphs().get(glyph.into())?;
        if !is_affordable(&tables.colr().ok()?, glyph.into()) {
            return None;
        }
        let palettes = tables.color_palettes();
        let palette = palettes.get(0);
        let mut recorder = Recorder {
            scene: Self::default(),
            palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
            transforms: Vec::new(),
            lacks_color: false,
        };
        layers.paint(&regular(tables), &mut recorder).ok()?;
        (!recorder.lacks_color).then_some(recorder.scene)
    }

    /// The rectangle around what it fills, at `scale` texels to a font unit, with y down.
    pub(super) fn bounds(&self, tables: &FontRef<'_>, scale: Vec2) -> Rect {
        let to_texels = Affine2::from_scale(scale * vec2(1.0, -1.0));
        let (mut outline, mut clips, mut bounds) = (Outline::default(), Vec::new(), Rect::NOTHING);
        for step in &self.steps {
            match (step, clips.last().copied()) {
                (Step::PushClip(clip, transform), outer) => {
                    clip.load(tables, to_texels * *transform, &mut outline);
                    let own = Rect::around(outline.points());
                    clips.push(outer.map_or(own, |outer| own.intersection(outer)));
                }
                (Step::PopClip, _) => _ = clips.pop(),
                (Step::Fill(..), Some(clip)) if !clip.is_empty() => bounds = bounds.union(clip),
                _ => {}
            }
        }
        bounds
    }
}

impl Clip {
    /// Puts its edge in `outline`, after `transform`.
    pub(super) fn load(self, tables: &FontRef<'_>, transform: Affine2, outline: &mut Outline) {
        match self {
            Self::Glyph(glyph) => outline.load(tables, glyph, Size::unscaled(), None),
            Self::Box(edges) => {
                outline.clear();
                outline.move_to(edges.x_min, edges.y_min);
                outline.line_to(edges.x_max, edges.y_min);
                outline.line_to(edges.x_max, edges.y_max);
                outline.line_to(edges.x_min, edges.y_max);
                outline.close();
            }
        }
        outline.map(|point| transform.transform_point2(vec2(point.x, -point.y)));
    }
}

struct Recorder<'a> {
    scene: Scene,
    palette: &'a [Color],
    transforms: Vec<Affine2>,
    lacks_color: bool,
}

impl Recorder<'_> {
    fn transform(&self) -> Affine2 {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn push_clip(&mut self, clip: Clip) {
        let step = Step::PushClip(clip, self.transform());
        self.scene.steps.push(step);
    }

    /// Premultiplied. The text's colour is white here, as a vertex's colour multiplies the texels.
    fn color(&mut self, entry: u16, alpha: f32) -> Vec4 {
        let color = self.palette.get(usize::from(entry));
        self.scene.has_colors |= entry != TEXT_COLOR;
        self.lacks_color |= entry != TEXT_COLOR && color.is_none();
        let rgba = color.map_or([255; 4], |it| [it.red, it.green, it.blue, it.alpha]);
        premultiplied(rgba) * alpha.clamp(0.0, 1.0)
    }

    fn stops(&mut self, stops: &[ColorStop]) -> Vec<(f32, Vec4)> {
        let stops = stops.iter().take(MAX_STOPS);
        (stops.map(|stop| (stop.offset, self.color(stop.palette_index, stop.alpha)))).collect()
    }
}

impl ColorPainter for Recorder<'_> {
    fn push_transform(&mut self, it: Transform) {
        let own = Affine2::from_cols_array(&[it.xx, it.yx, it.xy, it.yy, it.dx, it.dy]);
        self.transforms.push(self.transform() * own);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.push_clip(Clip::Glyph(glyph.to_u32() as u16));
    }

    fn push_clip_box(&mut self, edges: BoundingBox<f32>) {
        self.push_clip(Clip::Box(edges));
    }

    fn pop_clip(&mut self) {
        self.scene.steps.push(Step::PopClip);
    }

    #[rustfmt::skip]
    fn fill(&mut self, brush: Brush<'_>) {
        let at = |point: Point<f32>| vec2(point.x, point.y);
        let (shape, stops, extend) = match brush {
            Brush::Solid { palette_index, alpha } => {
                let step = Step::Fill(Fill::Solid(self.color(palette_index, alpha)), self.transform());
                return self.scene.steps.push(step);
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                (Shape::Linear([at(p0), at(p1)]), color_stops, extend)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                (Shape::Radial([(at(c0), r0), (at(c1), r1)]), color_stops, extend)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                (Shape::Sweep(at(c0), [start_angle, end_angle]), color_stops, extend)
            }
        };
        let gradient = Gradient { shape, stops: self.stops(stops), extend };
        self.scene.steps.push(Step::Fill(Fill::Gradient(gradient), self.transform()));
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.scene.steps.push(Step::PushLayer);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        self.scene.steps.push(Step::PopLayer(mode));
    }
}
