//! A pick that misses among 100,000 turned sprites, beside inverting every matrix.

use stage_core::glam::{Affine2, Vec2};
use stage_core::{Color, Place, Rect, Rng, Stage};

use crate::harness::{FRAMES, Result, check, median, time};
use crate::shape::NODES;
use crate::table::{Row, Target};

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
    let mut misses = Vec::new();
    while misses.len() < FRAMES {
        let point = rng.point_in(FIELD);
        let found = invert_all(&matrices, point).map(|node| ids[node]);
        check(
            stage.pick(point) == found,
            format!("the picks at {point} differ"),
        )?;
        misses.extend(found.is_none().then_some(point));
    }
    let mut row = |work, movers: usize, target| {
        // The peer's matrices come ready made, so composing ours is not timed.
        let mut samples = [Vec::new(), Vec::new()];
        for (frame, &point) in misses.iter().enumerate() {
            for &id in ids
                .iter()
                .cycle()
                .skip(frame)
                .step_by(NODES / movers.max(1))
                .take(movers)
            {
                // A whole turn, so that the point still misses.
                stage.node_mut(id)?.turn_by(std::f32::consts::TAU);
            }
            stage.compose();
            let missed = |found: bool| check(!found, "a pick that should miss hit");
            samples[0].push(time(|| missed(stage.pick(point).is_some()))?);
            samples[1].push(time(|| missed(invert_all(&matrices, point).is_some()))?);
        }
        let [ours, theirs] = samples.map(median);
        Ok(Row::ms(
            work,
            ours,
            "inverting every matrix",
            theirs,
            target,
        ))
    };
    [
        row("a miss among 100,000", 0, Target::Ahead(5.0)),
        row("the same, after 1% moved", NODES / 100, Target::None),
        row("the same, after all moved", NODES, Target::None),
    ]
    .into_iter()
    .collect()
}

fn invert_all(matrices: &[Affine2], point: Vec2) -> Option<usize> {
    matrices.iter().rposition(|matrix| {
        // One comparison, as a branch for each edge could not be predicted.
        let local = matrix.inverse().transform_point2(point);
        (local / SIZE - 0.5).abs().max_element() < 0.5
    })
}
