//! A pick that misses among 100,000 turned sprites, beside inverting every matrix.

use std::hint::black_box;

use stage_core::glam::{Affine2, Vec2};
use stage_core::{Color, Place, Rect, Rng, Stage};

use crate::harness::{FRAMES, Result, check, race};
use crate::table::{Row, Target};
use crate::tree::NODES;

const FIELD: Rect = Rect::new(0.0, 0.0, 4_000.0, 4_000.0);
const SIZE: Vec2 = Vec2::splat(8.0);

pub fn run() -> Result<Vec<Row>> {
    let (mut rng, mut stage) = (Rng::new(1), Stage::new());
    let (mut ids, mut matrices) = (Vec::new(), Vec::new());
    // In no spatial order, so that neighbours in the tree are not neighbours in the world.
    for _ in 0..NODES {
        let (pos, rotation) = (rng.point_in(FIELD), rng.range(-3.0..3.0));
        ids.push(stage.root_add(Place {
            rotation,
            ..Place::solid(SIZE, Color::RED).at(pos)
        }));
        matrices.push(Affine2::from_angle_translation(rotation, pos));
    }
    stage.compose();
    let invert_all = |point| {
        let holds = |matrix: &Affine2| {
            // One comparison, as a branch for each edge could not be predicted.
            let local = matrix.inverse().transform_point2(point);
            (local / SIZE - 0.5).abs().max_element() < 0.5
        };
        matrices.iter().rposition(holds).map(|node| ids[node])
    };

    let mut misses = Vec::new();
    while misses.len() < FRAMES {
        let point = rng.point_in(FIELD);
        let found = invert_all(point);
        check(
            stage.pick(point) == found,
            format!("the picks at {point} differ"),
        )?;
        misses.extend(found.is_none().then_some(point));
    }
    let [ours, theirs] = race(|contender, frame| {
        let point = misses[frame];
        black_box(if contender == 0 {
            stage.pick(point)
        } else {
            invert_all(point)
        });
        Ok(())
    })?;
    Ok(vec![Row::ms(
        "a miss among 100,000",
        ours,
        "inverting every matrix",
        theirs,
        Target::Ahead(5.0),
    )])
}
