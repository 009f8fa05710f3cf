//! Neighbours that are drawn in different ways. A renderer that merges them must keep their order,
//! and give each its own texture.

use stage_core::glam::{Affine2, Vec2, uvec2, vec2};
use stage_core::{Blend, Color, Filter, Image, Mesh, NodeId, Place, Rect, Region, Texture};

use super::art::{hue, letter_image, wheel};
use crate::suite::scene::{Outcome, Set, Shoot};

const COLUMNS: usize = 9;
const ITEMS: usize = COLUMNS * 5;
const SIDE: f32 = 26.0;

/// Letters that differ in colour, size and filter.
fn letters(set: &mut Set, count: usize) -> Outcome<Vec<Texture>> {
    let mut textures = Vec::new();
    for index in 0..count {
        let size = uvec2(16 + index as u32, 28 - index as u32);
        let mut image = letter_image(size)?;
        let band = hue(index).to_bytes();
        image.pixels_mut()[..size.x as usize * (3 + index / 2)].fill(band);
        let filter = [Filter::Linear, Filter::Nearest][index % 2];
        textures.push(set.resources.texture_add(image, filter));
    }
    Ok(textures)
}

/// Each item overlaps the one before it and the one above it.
fn spot(index: usize) -> Vec2 {
    vec2(
        3.0 + 20.0 * (index % COLUMNS) as f32,
        3.0 + 23.0 * (index / COLUMNS) as f32,
    )
}

/// A part of a texture, with a solid bar over it.
fn sprite_with_bar(set: &mut Set, index: usize, texture: Texture) -> Outcome<NodeId> {
    let sprite = set.add(Place {
        size: Vec2::splat(SIDE),
        flip_x: index % 4 == 3,
        ..Place::sprite(Region::new(texture, uvec2(1, 1), uvec2(13, 15))?).at(spot(index))
    })?;
    let bar = Place::solid(vec2(SIDE, 4.0), hue(index).with_alpha(0.7)).at(vec2(0.0, 17.0));
    set.stage.node_add(Some(sprite), bar)?;
    Ok(sprite)
}

/// From one texture among solids to more than a device binds at once.
pub(super) fn interleaved_textures(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let textures = letters(set, 13)?;
    for count in [1, 2, 3, 4, 5, 8, 9, 13] {
        let sprites = (0..ITEMS).map(|index| sprite_with_bar(set, index, textures[index % count]));
        let sprites = sprites.collect::<Outcome<Vec<_>>>()?;
        shoot(set)?;
        for sprite in sprites {
            set.stage.node_remove(sprite)?;
        }
    }
    Ok(())
}

/// Quads and triangles in turn, some clipped and some with another blend.
pub(super) fn interleaved_shapes(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let textures = letters(set, 10)?;
    for count in [1, 2, 4, 10] {
        let mut sprites = Vec::new();
        for index in 0..ITEMS {
            let sprite = sprite_with_bar(set, index, textures[index % count])?;
            let texture = (index % 3 > 0).then(|| textures[index / 2 % count]);
            // A mesh can hold both kinds, as a sprite and its children do.
            let mut mesh = wheel(9.0, texture, |_| Color::WHITE)?;
            let patch = Region::new(textures[(index + 1) % count], uvec2(2, 2), uvec2(8, 8))?;
            mesh.push_region(Rect::new(-2.0, -2.0, 8.0, 8.0), &patch, Color::WHITE);
            let shape = Place {
                blend: if index % 11 == 5 {
                    Blend::Multiply
                } else {
                    Blend::Normal
                },
                ..Place::mesh(mesh).at(vec2(6.0, 21.0))
            };
            set.stage.node_add(Some(sprite), shape)?;
            set.stage.node_mut(sprite)?.set_clips(index % 5 == 2);
            sprites.push(sprite);
        }
        // Everything again in one mesh, so that no cut between chunks keeps the kinds apart.
        let mut whole = Mesh::new();
        for index in 0..COLUMNS * 2 {
            let texture = (index % 5 > 0).then(|| textures[index % count]);
            let at = Affine2::from_translation(vec2(10.0 * index as f32 + 8.0, 60.0));
            let part = texture.map(Region::from);
            whole.push_quad(
                at * Affine2::from_scale(Vec2::splat(12.0)),
                part.as_ref(),
                hue(index),
            );
            whole.append(&wheel(6.0, texture, hue)?, at, Color::WHITE);
        }
        sprites.push(set.add(Place::mesh(whole))?);
        shoot(set)?;
        for sprite in sprites {
            set.stage.node_remove(sprite)?;
        }
    }
    Ok(())
}

/// Textures change under nodes that do not, and then nodes change only their place or their look.
pub(super) fn interleaved_changes(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let textures = letters(set, 6)?;
    let sprites = (0..ITEMS).map(|index| sprite_with_bar(set, index, textures[index % 6]));
    let sprites = sprites.collect::<Outcome<Vec<_>>>()?;
    shoot(set)?;
    set.resources.texture_remove(textures[1])?;
    set.resources.texture_remove(textures[4])?;
    set.resources
        .texture_replace(textures[2], letter_image(uvec2(9, 7))?)?;
    set.resources
        .texture_set_filter(textures[3], Filter::Linear)?;
    let patch = Image::filled(uvec2(6, 6), Color::BLACK)?;
    set.resources
        .texture_write(textures[5], uvec2(4, 4), patch.size(), patch.bytes())?;
    shoot(set)?;
    set.stage.node_mut(sprites[10])?.move_by(vec2(7.0, 9.0));
    shoot(set)?;
    set.stage.node_mut(sprites[20])?.set_color(Color::RED);
    shoot(set)?;
    // The first texture to be met becomes another.
    set.stage.node_remove(sprites[0])?;
    shoot(set)
}
