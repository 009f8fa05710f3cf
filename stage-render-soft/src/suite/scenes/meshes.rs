//! Triangles, and more geometry than 16-bit indices reach.

use stage_core::glam::vec2;
use stage_core::{Color, Filter, Mesh, NodeId, Place, Rect, Vertex};

use super::art::{hue, letter, wheel};
use crate::suite::scene::{Outcome, Set, Shoot};

pub(super) fn mesh_plain(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    set.add(Place::mesh(wheel(48.0, None, hue)?).at(vec2(54.0, 64.0)))?;
    let mut mixed = wheel(30.0, None, |_| Color::WHITE)?;
    mixed.push_rect(Rect::new(-12.0, -40.0, 24.0, 80.0), hue(4));
    let corners = [vec2(-40.0, 30.0), vec2(45.0, 20.0), vec2(0.0, 55.0)];
    mixed.push_triangles(
        None,
        &corners.map(|pos| Vertex::new(pos, hue(0))),
        &[0, 1, 2],
    )?;
    set.add(Place {
        alpha: 0.6,
        rotation: 0.2,
        ..Place::mesh(mixed).at(vec2(140.5, 56.5))
    })?;
    shoot(set)
}

pub(super) fn mesh_textured(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    for (filter, y) in [(Filter::Linear, 33.0), (Filter::Nearest, 95.0)] {
        let letter = Some(letter(set, filter)?);
        set.add(Place::mesh(wheel(30.0, letter, |_| Color::WHITE)?).at(vec2(34.0, y)))?;
        set.add(Place {
            rotation: 0.5,
            ..Place::mesh(wheel(30.0, letter, hue)?).at(vec2(96.0, y))
        })?;
        let faded = wheel(30.0, letter, |_| Color::CLEAR)?;
        set.add(Place {
            scale: vec2(-1.0, 0.8),
            ..Place::mesh(faded).at(vec2(158.0, y))
        })?;
    }
    shoot(set)
}

/// A rectangle for each of the 24,576 pixels, with its colour.
fn pixels() -> impl Iterator<Item = (Rect, Color)> {
    (0..192 * 128).map(|index| {
        let (x, y) = (index % 192, index / 192);
        (
            Rect::new(x as f32, y as f32, 1.0, 1.0),
            hue(x / 12 + y / 8).with_alpha(0.4 + 0.1 * (index % 5) as f32),
        )
    })
}

/// As one mesh, as one mesh under a clip, and as nodes.
pub(super) fn many_quads(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let mut mesh = Mesh::new();
    pixels().for_each(|(rect, color)| mesh.push_rect(rect, color));
    let parent = whole_then_clipped(set, mesh, shoot)?;
    set.stage.node_remove(parent)?;
    for (rect, color) in pixels() {
        set.add(Place::solid(rect.size(), color).at(rect.min))?;
    }
    shoot(set)
}

pub(super) fn many_vertices(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let mut mesh = Mesh::new();
    for (rect, color) in pixels() {
        mesh.push_triangles(
            None,
            &rect.corners().map(|pos| Vertex::new(pos, color)),
            &[0, 1, 2, 0, 2, 3],
        )?;
    }
    whole_then_clipped(set, mesh, shoot).map(drop)
}

fn whole_then_clipped(set: &mut Set, mesh: Mesh, shoot: Shoot<'_>) -> Outcome<NodeId> {
    let parent = set.add(Place::solid(vec2(180.25, 120.75), Color::BLACK))?;
    set.stage.node_add(Some(parent), Place::mesh(mesh))?;
    shoot(set)?;
    set.stage.node_mut(parent)?.set_clips(true);
    shoot(set)?;
    Ok(parent)
}
