//! Between meshes and their text.

use stage_core::glam::{Affine2, Vec2};
use stage_core::{Color, Items, Mesh, Quad, Region, ResourceError, Texture, Vertex};

use super::content::{PartText, VertexText};
use super::origins::Origins;
use super::values::{Pair, Written};
use crate::Cause;
use crate::ron_text::{ColorText, Finite};

/// Adds a part, given the image that it names.
pub(super) fn push(
    mesh: &mut Mesh,
    part: &PartText,
    image: Option<&Region>,
) -> Result<(), ResourceError> {
    let zero = Finite(0.0);
    let (columns, color, sprite) = match part {
        PartText::Rect {
            pos,
            size,
            color,
            sprite,
        } => ([(size.0, zero), (zero, size.1), *pos], color, sprite),
        PartText::Quad {
            pos,
            x_axis,
            y_axis,
            color,
            sprite,
        } => ([*x_axis, *y_axis, *pos], color, sprite),
        PartText::Triangles {
            vertices, indices, ..
        } => {
            let corners = vertices.iter().map(|VertexText { pos, texel, color }| {
                Vertex::textured(Vec2::from_text(*pos), Vec2::from_text(*texel), color.0)
            });
            let in_order = || (0..vertices.len() as u32).collect();
            let indices = indices.clone().unwrap_or_else(in_order);
            let texture = image.map(Region::texture);
            return mesh.push_triangles(texture, &corners.collect::<Vec<_>>(), &indices);
        }
    };
    let region = sprite
        .as_ref()
        .zip(image)
        .map(|(sprite, image)| sprite.cut().of(image));
    let [x_axis, y_axis, pos] = columns.map(Vec2::from_text);
    let transform = Affine2::from_cols(x_axis, y_axis, pos);
    mesh.push_quad(transform, region.transpose()?.as_ref(), color.0);
    Ok(())
}

pub(super) fn describe(mesh: &Mesh, origins: &mut Origins<'_>) -> Result<Vec<PartText>, Cause> {
    let mut parts = Vec::new();
    for (texture, items) in mesh.parts() {
        match items {
            Items::Quads(quads) => {
                for quad in quads {
                    parts.push(describe_quad(quad, texture, origins)?);
                }
            }
            Items::Triangles {
                vertices, indices, ..
            } => {
                let image = texture.map(|texture| origins.whole(texture)).transpose()?;
                let vertices = vertices.iter().map(|vertex| {
                    Ok(VertexText {
                        pos: pair(vertex.pos),
                        texel: pair(vertex.texel),
                        color: straight(vertex.color)?,
                    })
                });
                parts.push(PartText::Triangles {
                    filter: image.as_ref().and_then(|sprite| sprite.filter),
                    image: image.map(|sprite| sprite.image),
                    vertices: vertices.collect::<Result<_, Cause>>()?,
                    indices: Some(indices.iter().map(|&index| index.into()).collect()),
                });
            }
            _ => return Err(Cause::Unsupported("this kind of mesh".into())),
        }
    }
    Ok(parts)
}

fn describe_quad(
    quad: &Quad,
    texture: Option<Texture>,
    origins: &mut Origins<'_>,
) -> Result<PartText, Cause> {
    let sprite = texture.map(|texture| origins.texels(texture, quad.source));
    let (pos, color, sprite) = (
        pair(quad.origin),
        straight(quad.color)?,
        sprite.transpose()?,
    );
    let (x_axis, y_axis) = (pair(quad.x_axis), pair(quad.y_axis));
    Ok(if quad.x_axis.y == 0.0 && quad.y_axis.x == 0.0 {
        let size = (x_axis.0, y_axis.1);
        PartText::Rect {
            pos,
            size,
            color,
            sprite,
        }
    } else {
        PartText::Quad {
            pos,
            x_axis,
            y_axis,
            color,
            sprite,
        }
    })
}

/// A mesh holds nothing that is not finite.
fn pair(value: Vec2) -> Pair {
    (Finite(value.x), Finite(value.y))
}

/// A colour that premultiplies to exactly these bytes.
fn straight(premultiplied: [u8; 4]) -> Result<ColorText, Cause> {
    let [r, g, b, a] = premultiplied.map(f32::from);
    let alpha = a.max(1.0);
    let exact = Color::rgba(r / alpha, g / alpha, b / alpha, a / 255.0);
    let short = Color::from_bytes(exact.to_bytes());
    let mut candidates = [short, exact].into_iter();
    let found = candidates.find(|color| color.to_premultiplied() == premultiplied);
    let what = "a mesh colour that is brighter than its alpha";
    found
        .map(ColorText)
        .ok_or_else(|| Cause::Unsupported(what.into()))
}
