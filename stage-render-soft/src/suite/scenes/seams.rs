//! Tiles that fill the view. A right picture has one colour.

use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Color, Filter, Image, Mesh, Place, Rect, Region};

use crate::suite::scene::{Outcome, Set, Shoot};

/// Tiles of 8 units, `SIDE` by `SIDE` round the origin.
const SIDE: i32 = 36;

fn tiles(mut push: impl FnMut(&mut Mesh, Rect)) -> Place {
    let mut mesh = Mesh::new();
    for index in 0..SIDE * SIDE {
        let [x, y] = [index % SIDE, index / SIDE].map(|cell| (cell - SIDE / 2) as f32 * 8.0);
        push(&mut mesh, Rect::new(x, y, 8.0, 8.0));
    }
    Place::mesh(mesh)
}

/// A green tile, ringed by magenta in its sheet.
pub(super) fn sheet_seams(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let paint = |texel: UVec2| {
        let inside = texel.min_element() >= 1 && texel.max_element() <= 8;
        if inside {
            Color::GREEN
        } else {
            Color::hex(0xff00ff)
        }
    };
    let sheet = set
        .resources
        .texture_add(Image::from_fn(uvec2(10, 10), paint)?, Filter::Linear);
    let tile = Region::new(sheet, uvec2(1, 1), uvec2(8, 8))?;
    set.add(tiles(|mesh, rect| {
        mesh.push_region(rect, &tile, Color::WHITE);
    }))?;
    for filter in [Filter::Linear, Filter::Nearest] {
        set.resources.texture_set_filter(sheet, filter)?;
        for zoom in [1.0, 1.37, 4.0] {
            for sixteenths in [vec2(0.0, 8.0), vec2(8.0, 1.0), vec2(5.0, 15.0)] {
                set.stage
                    .camera_mut()
                    .set_zoom(zoom)
                    .set_center(sixteenths / 16.0 / zoom);
                shoot(set)?;
            }
        }
    }
    Ok(())
}

/// Far from the origin and stretched, tiles meet only up to rounding. Being translucent, they
/// show an overlap as well as a gap.
pub(super) fn translucent_seams(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let pos = vec2(30_000.3, -20_000.7);
    let map = tiles(|mesh, rect| mesh.push_rect(rect, Color::WHITE.with_alpha(0.5)));
    let map = set.add(Place {
        scale: Vec2::splat(1.37),
        ..map.at(pos)
    })?;
    set.stage.camera_mut().set_center(pos);
    for (rotation, camera_rotation) in [(0.0, 0.0), (0.0, 0.6), (0.3, 0.0), (2.0, 1.1)] {
        set.stage.node_mut(map)?.set_rotation(rotation);
        set.stage.camera_mut().set_rotation(camera_rotation);
        shoot(set)?;
    }
    Ok(())
}
