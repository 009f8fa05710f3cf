use stage_core::glam::vec2;
use stage_core::{Color, Items, Place, Stage, ViewId};
use stage_scene::{Pool, SpritePool};

fn pool() -> (Stage, SpritePool) {
    (
        Stage::new(),
        SpritePool::new(None, Place::solid(vec2(1.0, 1.0), Color::WHITE)),
    )
}

fn sync(stage: &mut Stage, pool: &mut SpritePool, things: impl IntoIterator<Item = (u64, f32)>) {
    stage.begin_tick();
    for (key, x) in things {
        pool.sprite(stage, key).unwrap().set_pos(vec2(x, 0.0));
    }
    pool.sweep(stage);
}

fn drawn_halfway(stage: &mut Stage) -> Vec<f32> {
    let list = stage.view_draw_list(ViewId::MAIN, 0.5).unwrap();
    let quads = list.batches().flat_map(|batch| {
        if let Items::Quads(quads) = batch.items {
            quads
        } else {
            &[]
        }
    });
    quads.map(|quad| quad.origin.x).collect()
}

#[test]
fn a_key_keeps_its_node_and_a_node_that_changes_hands_leaves_no_streak() {
    let (mut stage, mut pool) = pool();
    sync(&mut stage, &mut pool, [(1, 0.0), (2, 100.0)]);
    sync(&mut stage, &mut pool, [(2, 102.0)]);
    assert_eq!(drawn_halfway(&mut stage), [101.0]);
    sync(&mut stage, &mut pool, [(3, 500.0), (2, 104.0)]);
    assert_eq!(
        (drawn_halfway(&mut stage), stage.node_count()),
        (vec![500.0, 103.0], 2)
    );
}

#[test]
fn a_pool_mends_itself_when_its_nodes_are_removed() {
    let (mut stage, mut pool) = pool();
    sync(&mut stage, &mut pool, [(1, 0.0), (2, 0.0), (3, 0.0)]);
    sync(&mut stage, &mut pool, [(1, 0.0), (2, 0.0)]);
    stage.clear();
    sync(&mut stage, &mut pool, [(1, 7.0), (4, 8.0)]);
    assert_eq!(drawn_halfway(&mut stage), [7.0, 8.0]);
}

#[test]
fn things_that_come_and_go_add_no_node_and_allocate_nothing() {
    let (mut stage, mut pool) = pool();
    let mut run = |ticks: std::ops::Range<u64>| {
        for tick in ticks {
            sync(
                &mut stage,
                &mut pool,
                (tick * 3..tick * 3 + 100).map(|key| (key, key as f32)),
            );
        }
    };
    run(0..200);
    assert_eq!(
        allocation_counter::measure(|| run(200..3_000)).count_total,
        0
    );
    assert_eq!(stage.node_count(), 103);
}

#[test]
fn a_pool_counts_one_loan_for_each_key_still_asked_for() {
    let (mut stage, mut pool) = (Stage::new(), Pool::new());
    for (keys, lent) in [(&[1, 2, 2][..], 2), (&[2], 1), (&[], 0)] {
        for &key in keys {
            let make = |stage: &mut Stage| Ok::<_, ()>(stage.root_add(Place::default()));
            pool.node(&mut stage, key, make).unwrap();
        }
        pool.sweep(&mut stage);
        assert_eq!(pool.lent(), lent);
    }
}
