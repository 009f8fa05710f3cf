//! Changes between frames, which a renderer that keeps copies must notice.

use stage_core::glam::{uvec2, vec2};
use stage_core::{Blend, Color, Filter, Image, Place, Region, Texture};

use super::art::{cell, hue, letter, letter_image, wheel};
use crate::suite::scene::{Outcome, Set, Shoot};

/// Shows `texture` in part, on triangles and whole.
fn exhibit(set: &mut Set, texture: Texture) -> Outcome {
    let part = Region::new(texture, uvec2(4, 6), uvec2(10, 8))?;
    set.add(Place {
        size: vec2(60.0, 48.0),
        ..Place::sprite(part).at(vec2(120.0, 8.0))
    })?;
    set.add(Place::mesh(wheel(30.0, Some(texture), |_| Color::WHITE)?).at(vec2(150.0, 92.0)))?;
    set.add(Place {
        size: vec2(96.0, 96.0),
        ..Place::sprite(texture).at(vec2(12.0, 16.0))
    })?;
    Ok(())
}

pub(super) fn dropped_texture(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let letter = letter(set, Filter::Linear)?;
    exhibit(set, letter)?;
    shoot(set)?;
    set.resources.texture_remove(letter)?;
    shoot(set)
}

pub(super) fn rewritten_texture(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let letter = letter(set, Filter::Nearest)?;
    exhibit(set, letter)?;
    shoot(set)?;
    for corners in [&[uvec2(9, 10)][..], &[uvec2(0, 0), uvec2(12, 13)]] {
        for &pos in corners {
            let patch = Image::filled(uvec2(4, 3), hue(pos.x as usize).with_alpha(0.8))?;
            set.resources
                .texture_write(letter, pos, patch.size(), patch.bytes())?;
        }
        shoot(set)?;
    }
    set.resources.texture_set_filter(letter, Filter::Linear)?;
    shoot(set)
}

pub(super) fn resized_texture(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let letter = letter(set, Filter::Linear)?;
    exhibit(set, letter)?;
    shoot(set)?;
    for size in [uvec2(32, 8), uvec2(24, 24), uvec2(9, 11)] {
        set.resources.texture_replace(letter, letter_image(size)?)?;
        shoot(set)?;
    }
    Ok(())
}

/// Each texture takes the place of the last, in the resources and perhaps on the device.
pub(super) fn recycled_texture(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let mut texture = letter(set, Filter::Nearest)?;
    let node = set.add(Place {
        size: vec2(96.0, 96.0),
        ..Place::sprite(texture).at(vec2(48.0, 16.0))
    })?;
    shoot(set)?;
    for round in 0..4 {
        set.resources.texture_remove(texture)?;
        let stripes = Image::from_fn(uvec2(16, 16), |texel| {
            hue(round + texel.element_sum() as usize / 4)
        })?;
        texture = set.resources.texture_add(stripes, Filter::Nearest);
        set.stage.node_mut(node)?.set_content(texture);
        shoot(set)?;
    }
    Ok(())
}

pub(super) fn changed_nodes(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let letter = letter(set, Filter::Nearest)?;
    let square = |index| {
        Place::solid(vec2(32.0, 32.0), hue(index))
            .centered()
            .at(cell(index))
    };
    let [a, b, c] = [
        set.add(square(0))?,
        set.add(square(1))?,
        set.add(square(2))?,
    ];
    shoot(set)?;
    set.stage.node_mut(a)?.set_pos(vec2(56.0, 36.0));
    set.stage.node_mut(b)?.set_color(Color::WHITE);
    shoot(set)?;
    // More than the memory that a renderer set aside for three.
    for index in 3..12 {
        set.add(square(index))?;
    }
    set.stage
        .node_mut(c)?
        .set_content(wheel(20.0, Some(letter), hue)?);
    shoot(set)?;
    set.stage.node_mut(a)?.set_layer(1);
    set.stage.node_mut(a)?.set_blend(Blend::Add);
    set.stage.node_mut(c)?.set_visible(false);
    shoot(set)?;
    set.stage.node_remove(b)?;
    shoot(set)
}
