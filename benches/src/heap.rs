//! The heap that a sprite takes, beside Bevy's transforms alone.

use bevy_ecs::world::World;
use bevy_transform::components::Transform;
use stage_core::glam::{Vec2, vec2};
use stage_core::{Filter, Place, Stage};

use crate::harness::{Result, check};
use crate::shape::NODES;
use crate::table::{Row, Target};
use crate::{allocator, sprite};

const PICKS: usize = 20;

pub fn run() -> Result<Vec<Row>> {
    let (_, texture) = sprite::texture(8, Filter::Nearest)?;
    let crowd = || {
        let mut stage = Stage::new();
        stage.reserve(NODES);
        for index in 0..NODES {
            let pos = vec2((index % 300) as f32, (index / 300) as f32) * 6.0;
            stage.root_add(Place::sprite(texture).at(pos));
        }
        // Ticks that move everything give every node a previous pose.
        for _ in 0..2 {
            stage.begin_tick();
            for id in stage.nodes().collect::<Vec<_>>() {
                stage.node_mut(id).unwrap().move_by(Vec2::ONE);
            }
            stage.compose();
        }
        stage
    };
    let (stage, plain) = bytes_per_node(crowd);
    let ((_, hits), indexed) = bytes_per_node(|| {
        // Enough picks for the spatial index to be built, each among overlapping sprites.
        let stage = crowd();
        let hits = (1..=PICKS).filter_map(|step| stage.pick(Vec2::splat(step as f32 * 60.0 + 3.0)));
        let hits = hits.count();
        (stage, hits)
    });
    check(hits == PICKS, "a pick missed")?;
    let (mut world, theirs) = bytes_per_node(|| {
        let mut world = World::new();
        world.spawn_batch((0..NODES).map(|_| Transform::IDENTITY));
        world
    });
    let counts = [
        stage.node_count(),
        world.query::<&Transform>().iter(&world).count(),
    ];
    check(counts == [NODES; 2], "the numbers of nodes differ")?;
    let row = |work: &str, ours, most| Row {
        work: work.into(),
        ours,
        peer: "Bevy's transforms alone",
        theirs,
        unit: "bytes",
        target: Target::AtMost(most),
    };
    Ok(vec![
        row("a sprite with its previous pose", plain, 240.0),
        row("the same in a tree that is picked", indexed, 260.0),
    ])
}

fn bytes_per_node<T>(make: impl FnOnce() -> T) -> (T, f64) {
    let (made, counts) = allocator::measure(make);
    (made, counts.bytes_held as f64 / NODES as f64)
}
