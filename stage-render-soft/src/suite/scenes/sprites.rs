//! Quads: their shapes, their texels and their colours.

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Blend, Color, Filter, Place, Region};

use super::art::{cell, glow, hue, letter, letter_image};
use crate::suite::scene::{Outcome, Set, Shoot};

pub(super) fn solids(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    for index in 0..12 {
        let size = vec2(40.0 - 3.3 * index as f32, 4.0 + 2.75 * index as f32);
        set.add(Place::solid(size, hue(index)).centered().at(cell(index)))?;
    }
    set.add(Place::solid(vec2(2e6, 2.0), Color::WHITE).at(vec2(-1e6, 42.0)))?;
    set.add(Place::solid(vec2(12.0, 12.0), Color::WHITE).at(vec2(186.0, -6.0)))?;
    shoot(set)
}

pub(super) fn rotation(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let letter = letter(set, Filter::Linear)?;
    for index in 0..12 {
        let place = if index % 3 == 2 {
            Place::solid(vec2(18.0, 7.0), hue(index))
        } else {
            Place::sprite(letter)
        };
        let rotation = (index as f32 * 30.0).to_radians();
        set.add(Place {
            rotation,
            scale: Vec2::splat(1.75),
            ..place.centered().at(cell(index))
        })?;
    }
    shoot(set)
}

pub(super) fn scale(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let sprite = Place::sprite(letter(set, Filter::Linear)?).centered();
    let scales = [
        (0.3, 0.3),
        (1.0, 1.0),
        (2.0, 2.0),
        (2.7, 0.8),
        (0.6, 2.4),
        (-2.0, 2.0),
        (2.0, -1.5),
        (-1.3, -1.3),
    ];
    for (index, scale) in scales.into_iter().enumerate() {
        set.add(Place {
            scale: scale.into(),
            ..sprite.clone().at(cell(index))
        })?;
    }
    // A turned child of a stretched parent is sheared.
    for index in 8..12 {
        let parent = set.add(Place {
            scale: vec2(2.0, 1.2),
            ..Place::default().at(cell(index))
        })?;
        set.stage.node_add(
            Some(parent),
            Place {
                rotation: index as f32 * 0.3,
                ..sprite.clone()
            },
        )?;
    }
    shoot(set)
}

pub(super) fn flips(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let letter = letter(set, Filter::Nearest)?;
    flipped_rows(set, &letter.into())?;
    shoot(set)
}

pub(super) fn trim(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let letter = letter(set, Filter::Nearest)?;
    flipped_rows(
        set,
        &Region::new(letter, uvec2(3, 1), uvec2(10, 9))?.trimmed(uvec2(1, 2), uvec2(16, 16))?,
    )?;
    shoot(set)
}

/// Every flip of `region` on its frame: on whole pixels, on half pixels, and turned.
fn flipped_rows(set: &mut Set, region: &Region) -> Outcome {
    for index in 0..12 {
        let (offset, rotation) = [(0.0, 0.0), (0.5, 0.0), (0.0, 0.4)][index / 4];
        let frame = Place::solid(region.size(), Color::hex(0x506080))
            .centered()
            .at(cell(index) + offset);
        let frame = set.add(Place {
            rotation,
            scale: Vec2::splat(2.0),
            ..frame
        })?;
        set.stage.node_add(
            Some(frame),
            Place {
                flip_x: index & 1 != 0,
                flip_y: index & 2 != 0,
                ..Place::sprite(region)
            },
        )?;
    }
    Ok(())
}

pub(super) fn nearest(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    filtered(set, Filter::Nearest)?;
    shoot(set)
}

pub(super) fn linear(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    filtered(set, Filter::Linear)?;
    shoot(set)
}

fn filtered(set: &mut Set, filter: Filter) -> Outcome {
    let odd = set
        .resources
        .texture_add(letter_image(uvec2(13, 11))?, filter);
    set.add(Place {
        scale: Vec2::splat(7.3),
        ..Place::sprite(odd).at(vec2(4.0, 4.0))
    })?;
    let part = Region::new(odd, uvec2(2, 1), uvec2(6, 5))?;
    set.add(Place {
        scale: Vec2::splat(10.0),
        rotation: 0.35,
        ..Place::sprite(part).at(vec2(126.0, 8.0))
    })?;
    for step in 0..8 {
        let pos = vec2(6.0 + 23.125 * step as f32, 90.0 + 0.25 * step as f32);
        set.add(Place::sprite(odd).at(pos))?;
        set.add(Place {
            scale: Vec2::splat(0.3 + 0.15 * step as f32),
            ..Place::sprite(odd).at(pos + vec2(0.0, 18.0))
        })?;
    }
    Ok(())
}

pub(super) fn alpha(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    let (glow, letter) = (glow(set)?, letter(set, Filter::Linear)?);
    set.add(Place::solid(vec2(96.0, 128.0), Color::WHITE))?;
    for column in 0..4 {
        set.add(
            Place::solid(
                vec2(36.0, 30.0),
                Color::BLACK.with_alpha(0.2 * (column + 1) as f32),
            )
            .centered()
            .at(cell(column)),
        )?;
        let color = if column.is_multiple_of(2) {
            Color::WHITE
        } else {
            hue(column).with_alpha(0.7)
        };
        set.add(Place {
            color,
            scale: Vec2::splat(1.3),
            ..Place::sprite(glow).centered().at(cell(4 + column))
        })?;
        let faded = set.add(Place {
            alpha: 0.5,
            ..Place::default().at(cell(8 + column))
        })?;
        let sprite = Place {
            alpha: 0.25 * (column + 1) as f32,
            scale: Vec2::splat(2.0),
            ..Place::sprite(letter).centered()
        };
        set.stage.node_add(Some(faded), sprite)?;
    }
    shoot(set)
}

pub(super) fn blend_normal(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    over_stripes(set, &[Blend::Normal])?;
    shoot(set)
}

pub(super) fn blend_add(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    over_stripes(set, &[Blend::Add])?;
    shoot(set)
}

pub(super) fn blend_multiply(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    over_stripes(set, &[Blend::Multiply])?;
    shoot(set)
}

pub(super) fn transparent_background(set: &mut Set, shoot: Shoot<'_>) -> Outcome {
    over_stripes(set, &[Blend::Normal, Blend::Add, Blend::Multiply])?;
    for background in [Color::BLUE.with_alpha(0.25), Color::CLEAR] {
        set.background = background;
        shoot(set)?;
    }
    Ok(())
}

fn over_stripes(set: &mut Set, blends: &[Blend]) -> Outcome {
    let (glow, letter) = (glow(set)?, letter(set, Filter::Nearest)?);
    for stripe in 0..12 {
        let color = [Color::WHITE, hue(stripe), hue(stripe).with_alpha(0.5)][stripe % 3];
        set.add(Place::solid(vec2(10.0, 128.0), color).at(vec2(stripe as f32 * 16.0, 0.0)))?;
    }
    for index in 0..12 {
        let place = match index / 4 {
            0 => Place::solid(vec2(40.0, 32.0), hue(index)),
            1 => Place {
                color: hue(index),
                size: vec2(44.0, 40.0),
                ..Place::sprite(glow)
            },
            _ => Place {
                size: vec2(32.0, 32.0),
                ..Place::sprite(letter)
            },
        };
        let (blend, alpha) = (blends[index % blends.len()], 1.0 - 0.2 * (index % 4) as f32);
        set.add(Place {
            blend,
            alpha,
            ..place.centered().at(cell(index))
        })?;
    }
    Ok(())
}
