use std::f32::consts::FRAC_PI_2;
use std::fmt;

use stage_core::{Color, Mesh};

use super::path::Paths;
use super::triangles::Triangles;
use super::{Form, Shape, Style, rounded, usable_or};

/// How finely a shape is drawn, in its own units.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    /// The width over which an edge fades; 0 for a hard one.
    pub(super) fringe: f32,
    pub(super) tolerance: f32,
}

impl Grain {
    /// How many straight pieces make a quarter circle.
    pub(super) fn quarter_steps(self, radius: f32) -> usize {
        const MOST: usize = 256;
        // A chord over the angle a strays from its arc by about radius × a² / 8.
        let angle = (8.0 * self.tolerance / radius).sqrt();
        ((FRAC_PI_2 / angle).ceil() as usize).clamp(2, MOST)
    }
}

/// Turns shapes into triangles, and keeps its memory for the next.
#[derive(Default)]
pub(crate) struct Tessellator {
    triangles: Triangles,
    paths: Paths,
}

impl Tessellator {
    pub(crate) fn draw(&mut self, shape: &Shape<'_>, magnification: f32, mesh: &mut Mesh) {
        self.build(shape, magnification);
        self.triangles.append_to(mesh);
    }

    fn build(&mut self, shape: &Shape<'_>, magnification: f32) {
        let Self { triangles, paths } = self;
        let Style {
            fill,
            stroke,
            cap,
            join,
            smooth,
            tolerance,
            ..
        } = shape.style;
        let pixel = 1.0 / usable_or(magnification, 1.0);
        let grain = Grain {
            fringe: if smooth { pixel } else { 0.0 },
            tolerance: usable_or(tolerance, 0.001) * pixel,
        };
        let pen = stroke.unwrap_or((1.0, fill.unwrap_or(Color::WHITE)));
        let fill = fill.or(stroke.is_none().then_some(Color::WHITE));
        let stroke = stroke.filter(|&(width, _)| width > 0.0 && width.is_finite());

        triangles.clear();
        match &shape.form {
            &Form::Rounded(rect, radius) => {
                rounded::draw(rect, Some(radius), fill, stroke, grain, triangles);
            }
            &Form::Ellipse(rect) => rounded::draw(rect, None, fill, stroke, grain, triangles),
            Form::Line(ends) => paths.stroke(ends, Some(cap), join, pen, grain, triangles),
            Form::Polyline(points) => paths.stroke(points, Some(cap), join, pen, grain, triangles),
            Form::Polygon(points) => {
                if let Some(color) = fill {
                    paths.fill(points, color, grain, triangles);
                }
                if let Some(pen) = stroke {
                    paths.stroke(points, None, join, pen, grain, triangles);
                }
            }
        }
    }
}

impl fmt::Debug for Tessellator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tessellator")
    }
}
