//! Draws batches onto a canvas, span by span.

use stage_core::glam::{Affine2, UVec2, Vec2};
use stage_core::{Batch, Blend, Items, Quad, RenderError, Resources, TexelRect, Vertex, Welder};

use crate::blend::{self, Combine, Pixel};
use crate::coverage::{Area, Coverage, Point};
use crate::ramp::{Basis, FRACTION_BITS, Ramp};
use crate::sampler::{Sampler, Scratch, Source};

const WHITE: Pixel = [255; 4];
const WHOLE_TEXTURE: TexelRect = TexelRect {
    min: [0; 2],
    max: [u16::MAX; 2],
};

/// A canvas, and the memory that drawing on it takes.
#[derive(Default)]
pub(crate) struct Painter {
    pub(crate) pixels: Vec<Pixel>,
    pub(crate) size: UVec2,
    shape: Coverage,
    clip: Coverage,
    scratch: Scratch,
    color_row: Vec<Pixel>,
    welder: Welder,
}

/// What the items of a batch share.
struct Style<'a> {
    screen: Transform,
    camera: Transform,
    area: &'a Area,
    source: Option<Source<'a>>,
    blend: Blend,
    combine: Combine,
    clipped: bool,
}

enum Shade {
    Flat(Pixel),
    Graded([Ramp; 4]),
}

impl Painter {
    /// Fills `viewport` with `background`, and the rest of a canvas of `size` with black.
    pub(crate) fn clear(&mut self, size: UVec2, viewport: &Area, background: Pixel) {
        const BARS: Pixel = [0, 0, 0, 255];
        let (width, height) = (size.x as usize, size.y as usize);
        self.size = size;
        self.pixels.resize(width * height, BARS);
        self.scratch.set_width(width);
        self.color_row.resize(width, WHITE);
        self.shape.set_height(height);
        self.clip.set_height(height);
        self.welder.clear();
        for (y, row) in self.pixels.chunks_exact_mut(width).enumerate() {
            let inside = if viewport.rows.contains(&y) {
                viewport.columns.clone()
            } else {
                0..0
            };
            row[..inside.start].fill(BARS);
            row[inside.end..].fill(BARS);
            row[inside].fill(background);
        }
    }

    /// Draws within `area`. `screen` goes from logical units to pixels.
    pub(crate) fn draw(
        &mut self,
        batch: &Batch<'_>,
        resources: &Resources,
        screen: Affine2,
        area: &Area,
    ) -> Result<(), RenderError> {
        let data = batch
            .texture
            .map(|texture| resources.texture_or_placeholder(texture));
        let style = Style {
            screen: screen.into(),
            camera: batch.transform.into(),
            area,
            source: data.map(Source::new).transpose()?,
            blend: batch.blend,
            combine: blend::for_blend(batch.blend)?,
            clipped: batch.clip.is_some(),
        };
        if let Some(corners) = batch.clip {
            self.clip
                .trace(corners.iter().map(|&corner| style.point(corner)), area);
        }
        match batch.items {
            Items::Quads(quads) => quads.iter().for_each(|quad| self.quad(quad, &style)),
            Items::Triangles {
                vertices, indices, ..
            } => {
                for triangle in indices.as_chunks::<3>().0 {
                    self.triangle(triangle.map(|index| vertices[usize::from(index)]), &style);
                }
            }
            _ => return Err(RenderError::Unsupported("this kind of item".into())),
        }
        Ok(())
    }

    fn quad(&mut self, quad: &Quad, style: &Style<'_>) {
        let corners = self.welder.corners(quad).map(|corner| style.point(corner));
        if !self.cover(&corners, style) {
            return;
        }
        let (x_axis, y_axis) = (style.vector(quad.x_axis), style.vector(quad.y_axis));
        let Some(basis) = Basis::new(style.point(quad.origin), x_axis, y_axis) else {
            return;
        };
        let sampler = style.source.map(|source| {
            let (pos, size) = (quad.source.pos(), quad.source.size());
            let u = basis.ramp(pos.x.into(), [size.x.into(), 0.0]);
            let v = basis.ramp(pos.y.into(), [0.0, size.y.into()]);
            source.sampler(quad.source, [u, v])
        });
        self.fill(sampler, &Shade::Flat(quad.color), style);
    }

    fn triangle(&mut self, vertices: [Vertex; 3], style: &Style<'_>) {
        let corners = vertices.map(|vertex| style.point(vertex.pos));
        if !self.cover(&corners, style) {
            return;
        }
        let side = |to: usize| [0, 1].map(|axis| corners[to][axis] - corners[0][axis]);
        let Some(basis) = Basis::new(corners[0], side(1), side(2)) else {
            return;
        };
        let ramp = |[a, b, c]: [f64; 3]| basis.ramp(a, [b - a, c - a]);
        let sampler = style.source.map(|source| {
            let ramps = [0, 1].map(|axis| ramp(vertices.map(|vertex| vertex.texel[axis].into())));
            source.sampler(WHOLE_TEXTURE, ramps)
        });
        let colors = vertices.map(|vertex| vertex.color);
        let shade = if colors == [colors[0]; 3] {
            Shade::Flat(colors[0])
        } else {
            // The half makes truncation round.
            Shade::Graded(
                [0, 1, 2, 3]
                    .map(|channel| ramp(colors.map(|color| f64::from(color[channel]) + 0.5))),
            )
        };
        self.fill(sampler, &shade, style);
    }

    /// Finds the pixels of a polygon, and returns whether there are any.
    fn cover(&mut self, corners: &[Point], style: &Style<'_>) -> bool {
        self.shape.trace(corners.iter().copied(), style.area);
        if style.clipped {
            self.shape.intersect(&self.clip);
        }
        self.shape.spans().next().is_some()
    }

    /// Reads the ends of every span, so that the rows come into the cache together and not in turn.
    fn prefetch(&self) {
        let ends = self.shape.spans().map(|(y, columns)| {
            let span = &self.pixels[y * self.size.x as usize..][columns];
            span[0][0] ^ span[span.len() / 2][0] ^ span[span.len() - 1][0]
        });
        std::hint::black_box(ends.fold(0, u8::wrapping_add));
    }

    fn fill(&mut self, sampler: Option<Sampler<'_>>, shade: &Shade, style: &Style<'_>) {
        self.prefetch();
        for (y, columns) in self.shape.spans() {
            let (x, length) = (columns.start, columns.len());
            let under = &mut self.pixels[y * self.size.x as usize + x..][..length];
            let colors = &mut self.color_row[..length];
            let texels = sampler
                .as_ref()
                .map(|sampler| sampler.row(x, y, length, &mut self.scratch));
            match (shade, texels) {
                (&Shade::Flat(WHITE), Some(texels)) => (style.combine)(under, texels),
                (&Shade::Flat(color @ [.., 255]), None) if style.blend == Blend::Normal => {
                    under.fill(color);
                }
                _ => {
                    shade.row(x, y, colors);
                    if let Some(texels) = texels {
                        blend::tint(colors, texels);
                    }
                    (style.combine)(under, colors);
                }
            }
        }
    }
}

impl Shade {
    fn row(&self, x: usize, y: usize, colors: &mut [Pixel]) {
        match self {
            Self::Flat(color) => colors.fill(*color),
            Self::Graded(ramps) => {
                let starts = ramps.map(|ramp| ramp.at(x, y));
                for (color, step) in colors.iter_mut().zip(0..) {
                    let value = |channel: usize| {
                        (starts[channel] + ramps[channel].step * step) >> FRACTION_BITS
                    };
                    *color = std::array::from_fn(|channel| value(channel).clamp(0, 255) as u8);
                }
            }
        }
    }
}

impl Style<'_> {
    fn point(&self, world: Vec2) -> Point {
        self.screen.point(self.camera.point(widen(world)))
    }

    fn vector(&self, world: Vec2) -> Point {
        self.screen.vector(self.camera.vector(widen(world)))
    }
}

/// The columns of an [`Affine2`], in double precision.
struct Transform([Point; 3]);

impl From<Affine2> for Transform {
    fn from(affine: Affine2) -> Self {
        Self(
            [
                affine.matrix2.x_axis,
                affine.matrix2.y_axis,
                affine.translation,
            ]
            .map(widen),
        )
    }
}

impl Transform {
    fn vector(&self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| self.0[0][axis] * x + self.0[1][axis] * y)
    }

    fn point(&self, point: Point) -> Point {
        let [x, y] = self.vector(point);
        [x + self.0[2][0], y + self.0[2][1]]
    }
}

fn widen(vector: Vec2) -> Point {
    [vector.x.into(), vector.y.into()]
}
