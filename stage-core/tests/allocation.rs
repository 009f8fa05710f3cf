//! Has its own binary because it replaces the allocator.
#![cfg(test)]

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{
    Color, Filter, Image, Place, PointerId, PointerSample, Resources, Sequence, Sequences, Stage,
    StageSnapshot, StateHasher, Tween, ViewId,
};

#[test]
fn moving_sorting_and_picking_allocate_only_in_the_first_frames() {
    let mut stage = Stage::new();
    let world = stage.root_add(Place {
        y_sort: true,
        ..Place::default()
    });
    let square = |at: u16| Place::solid(Vec2::ONE, Color::RED).at(vec2(0.0, f32::from(at) * 2.0));
    let nodes: Vec<_> = (0..1_500)
        .map(|at| stage.node_add(Some(world), square(at)).unwrap())
        .collect();
    for frame in 0..40 {
        // First all move under a pointer that rests on the top one. Then few do, and it leaves.
        let (movers, point) = if frame < 20 {
            (nodes.len(), vec2(0.5, 2_998.5))
        } else {
            (10, Vec2::NEG_ONE)
        };
        let counted = allocation_counter::measure(|| {
            stage.begin_tick();
            assert_eq!(stage.pick(point).is_some(), frame < 20);
            for &node in &nodes[..movers] {
                stage.node_mut(node).unwrap().move_by(Vec2::Y * 0.01);
            }
            assert_eq!(
                stage.view_draw_list(ViewId::MAIN, 0.5).unwrap().len(),
                nodes.len()
            );
        });
        assert!(counted.count_total == 0 || frame < 2, "frame {frame}");
    }
}

#[test]
fn a_node_that_walks_and_hops_again_and_again_allocates_only_the_first_time() {
    let mut stage = Stage::new();
    let node = stage.root_add(Place::default());
    for round in 0..5 {
        let counted = allocation_counter::measure(|| {
            stage.tween(node, Tween::move_by(Vec2::X, 0.5)).unwrap();
            let hop = Tween::move_by(Vec2::Y, 0.2).yoyo().additive();
            stage.tween(node, hop).unwrap();
            (0..40).for_each(|_| stage.advance(1.0 / 60.0));
        });
        assert!(counted.count_total == 0 || round == 0, "round {round}");
    }
}

#[test]
fn picks_and_hashes_between_moves_allocate_only_in_the_first_frames() {
    let mut stage = Stage::new();
    let square = |at: u16| {
        Place::solid(Vec2::ONE, Color::RED).at(vec2(f32::from(at % 60), f32::from(at / 60)) * 0.7)
    };
    let nodes: Vec<_> = (0..3_000).map(|at| stage.root_add(square(at))).collect();
    let mut found = Vec::with_capacity(64);
    for frame in 0..30 {
        let counted = allocation_counter::measure(|| {
            stage.begin_tick();
            for &node in nodes[frame..].iter().step_by(100).take(20) {
                stage.node_mut(node).unwrap().move_by(Vec2::X * 0.3);
                stage.pick_rect(stage.world_bounds(node).unwrap(), &mut found);
                assert!(found.contains(&node));
            }
            stage.hash_nodes(&mut StateHasher::new());
        });
        assert!(counted.count_total == 0 || frame < 2, "frame {frame}");
    }
}

#[test]
fn rolling_back_eight_ticks_and_drawing_allocate_only_in_the_first_frames() {
    const SLOTS: usize = 9;
    let image = Image::filled(uvec2(4, 4), Color::WHITE).unwrap();
    let texture = Resources::new().texture_add(image, Filter::Nearest);
    let sequences = Sequences::new([("run", Sequence::new([texture; 2], 1.0))]).unwrap();
    for count in [10_000, 100_000] {
        let mut stage = Stage::new();
        for at in 0..count {
            let node = stage.root_add(Place::sprite(texture).at(Vec2::X * at as f32));
            let walk = Tween::move_by(Vec2::Y, 0.1).yoyo().forever();
            // Most of the larger tree stands still, to keep the test quick.
            if at < 10_000 {
                stage.tween(node, walk.clone()).unwrap();
            }
            if at < 100 {
                stage.tween(node, walk.additive()).unwrap();
                stage.play(node, &sequences, "run").unwrap();
                stage.node_mut(node).unwrap().set_name("scout");
                stage.data_insert(node, vec![at]).unwrap();
            }
        }
        let mut saves = [(); SLOTS].map(|()| stage.snapshot());
        for frame in 0..2 * SLOTS {
            let counted = allocation_counter::measure(|| roll_back(&mut stage, &mut saves, frame));
            assert!(counted.count_total == 0 || frame < SLOTS, "frame {frame}");
        }
    }
}

fn roll_back(stage: &mut Stage, saves: &mut [StageSnapshot], frame: usize) {
    stage.restore(&saves[frame % saves.len()]);
    for ahead in 1..saves.len() {
        stage.begin_tick();
        stage.update_pointers([PointerSample::Move(PointerId::Mouse, Vec2::ONE)]);
        stage.data_update(|_, steps: &mut Vec<i32>| steps[0] += 1);
        stage.advance(1.0 / 60.0);
        stage.snapshot_into(&mut saves[(frame + ahead) % saves.len()]);
    }
    let list = stage.view_draw_list(ViewId::MAIN, 0.5).unwrap();
    assert_eq!(list.len(), stage.node_count());
}
