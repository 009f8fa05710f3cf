//! Clips, cameras, and the fit of a game to its surface.

use stage_core::glam::{UVec2, Vec2, uvec2, vec2};
use stage_core::{Color, Filter, Fit, NodeId, Place, Rect, Screen, View, ViewId};

use super::art::{cell, hue, letter, wheel};
use crate::suite::SIZE;
use crate::suite::scene::{Outcome, Set, Shoot};

/// A panel that clips a sprite and a second panel, which clips a mesh.
fn panels(set: &mut Set) -> Outcome<[NodeId; 2]> {
    let letter = letter(set, Filter::Linear)?;
    let panel = |size, color, pos| Place {
        clips: true,
        ..Place::solid(size, color).centered().at(pos)
    };
    let outer = set.add(panel(
        vec2(130.0, 80.0),
        Color::hex(0x506080),
        vec2(96.0, 64.0),
    ))?;
    set.stage.node_add(
        Some(outer),
        Place {
            size: vec2(72.0, 72.0),
            ..Place::sprite(letter).at(vec2(-14.0, -10.0))
        },
    )?;
    let inner = set.stage.node_add(
        Some(outer),
        panel(vec2(70.0, 60.0), Color::BLACK, vec2(104.0, 58.0)),
    )?;
    set.stage.node_add(
        Some(inner),
        Place {
            alpha: 0.8,
            ..Place::mesh(wheel(42.0, None, hue)?).at(vec2(24.0, 22.0))
        },
    )?;
    set.add(Place::solid(vec2(40.0, 16.0), hue(3)).at(vec2(8.0, 96.0)))?;
    Ok([outer, inner])
}

pub(super) fn nested_clips(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    panels(set)?;
    shoot(set)
}

pub(super) fn rotated_clips(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let [outer, inner] = panels(set)?;
    set.stage.node_mut(outer)?.set_rotation(0.3);
    set.stage.node_mut(inner)?.set_rotation(-0.8);
    shoot(set)?;
    set.stage.node_mut(outer)?.set_scale(vec2(-1.1, 0.8));
    set.stage.camera_mut().set_rotation(0.5);
    shoot(set)
}

/// A chequered floor that reaches past the screen, with letters on it.
fn world(set: &mut Set) -> Outcome {
    let letter = letter(set, Filter::Linear)?;
    for index in (0..15 * 15).step_by(2) {
        let pos = vec2((index % 15) as f32, (index / 15) as f32) * 24.0 - 96.0;
        set.add(Place::solid(vec2(24.0, 24.0), Color::hex(0x485878)).at(pos))?;
    }
    for index in 0..12 {
        set.add(Place {
            color: hue(index),
            scale: Vec2::splat(1.5),
            ..Place::sprite(letter).centered().at(cell(index))
        })?;
    }
    Ok(())
}

pub(super) fn camera(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    world(set)?;
    for (center, zoom, rotation) in [
        (vec2(60.25, 40.5), 1.0, 0.0),
        (vec2(96.0, 64.0), 0.45, 3.0),
        (vec2(110.0, 50.0), 1.6, -0.5),
    ] {
        set.stage
            .camera_mut()
            .set_center(center)
            .set_zoom(zoom)
            .set_rotation(rotation);
        shoot(set)?;
    }
    Ok(())
}

pub(super) fn split_views(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let view = |rect| View {
        rect: Some(rect),
        ..View::default()
    };
    world(set)?;
    set.stage
        .view_set(ViewId::MAIN, view(Rect::new(0.0, 0.0, 94.0, 128.0)))?;
    for (rect, zoom, rotation) in [
        (Rect::new(98.0, 0.0, 94.0, 100.0), 1.5, 0.7),
        (Rect::new(70.4, 84.6, 60.0, 70.0), 0.3, 0.0),
    ] {
        let view = set.stage.view_add(view(rect));
        set.stage
            .view_camera_mut(view)?
            .set_center(vec2(96.0, 64.0))
            .set_zoom(zoom)
            .set_rotation(rotation);
    }
    shoot(set)
}

pub(super) fn fit_letterbox(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    fitted(set, Fit::Letterbox, shoot)
}

pub(super) fn fit_stretch(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    fitted(set, Fit::Stretch, shoot)
}

pub(super) fn fit_integer(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    fitted(set, Fit::Integer, shoot)
}

pub(super) fn fit_expand(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    fitted(set, Fit::Expand, shoot)
}

fn fitted(set: &mut Set, fit: Fit, shoot: Shoot<'_>) -> Outcome {
    const TALL_AND_WIDE: [UVec2; 2] = [uvec2(150, 210), uvec2(85, 41)];
    world(set)?;
    for logical in TALL_AND_WIDE {
        set.screen = Screen::new(logical, SIZE, fit);
        shoot(set)?;
    }
    Ok(())
}
