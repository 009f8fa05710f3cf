use std::collections::BTreeMap;

use stage_core::PointerSample::{Down, Move, Up};
use stage_core::glam::{uvec2, vec2};
use stage_core::{
    Color, Filter, Image, Items, NodeId, Place, PointerButton::Primary, PointerEventKind,
    PointerId::Mouse, Resources, Rng, Sequence, Sequences, Stage, StageError, Tween, ViewId,
};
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

/// Takes back every loan, and lends a node to another key.
fn pass_on(stage: &mut Stage, pool: &mut SpritePool) -> NodeId {
    pool.sweep(stage);
    pool.sweep(stage);
    pool.sprite(stage, 2).unwrap().id()
}

fn blinking() -> Sequences {
    let image = Image::filled(uvec2(1, 1), Color::WHITE).unwrap();
    let art = Resources::new().texture_add(image, Filter::Nearest);
    Sequences::new([("blink", Sequence::new([art; 2], 10.0).marker(0, "flash"))]).unwrap()
}

#[test]
fn a_pooled_node_does_not_bring_its_last_owners_clocks_or_their_events() {
    let (mut stage, mut pool) = pool();
    let node = pool.sprite(&mut stage, 1).unwrap().id();
    let child = stage.node_add(Some(node), Place::default()).unwrap();
    let other = stage.root_add(Place::default());
    for node in [node, child, other] {
        stage.tween(node, Tween::alpha(0.0, 0.5)).unwrap();
        stage.play(node, &blinking(), "blink").unwrap();
    }
    stage.advance(0.0);
    assert_eq!(stage.clock_events().len(), 3);

    assert_eq!(pass_on(&mut stage, &mut pool), node);
    assert!(stage.clock_events().map(|event| event.node()).eq([other]));
    stage.advance(0.5);
    let state = |node| {
        (
            stage.node(node).unwrap().alpha(),
            stage.playback(node).is_some(),
        )
    };
    assert_eq!(
        [node, child, other].map(state),
        [(1.0, false), (1.0, false), (0.0, true)]
    );
}

#[test]
fn clocks_that_a_node_was_made_with_outlast_each_owner() {
    let (mut stage, mut pool) = (Stage::new(), Pool::new());
    let make = |stage: &mut Stage| {
        let coin = stage.root_add(Place::default());
        stage.tween(coin, Tween::turn_by(1.0, 1.0).forever())?;
        stage.play(coin, &blinking(), "blink")?;
        Ok::<_, StageError>(coin)
    };
    let coin = pool.node(&mut stage, 1, make).unwrap();
    let fade = stage.tween(coin, Tween::alpha(0.0, 1.0)).unwrap();
    pool.sweep(&mut stage);
    pool.sweep(&mut stage);
    assert_eq!(pool.node(&mut stage, 2, make), Ok(coin));
    assert!(stage.is_tweening(coin) && stage.playback(coin).is_some());
    assert!(!stage.tween_is_running(fade));
}

#[test]
fn a_pooled_node_does_not_bring_its_last_owners_press_or_click() {
    let (mut stage, mut pool) = pool();
    let node = pool.sprite(&mut stage, 1).unwrap().id();
    let (down, up) = (Down(Mouse, Primary), Up(Mouse, Primary));
    stage.update_pointers([Move(Mouse, vec2(0.5, 0.5)), down, up, down]);
    assert!(stage.clicked(node));
    while stage.next_pointer_event().is_some() {}

    assert_eq!(pass_on(&mut stage, &mut pool), node);
    assert!(!stage.clicked(node));
    stage.update_pointers([up]);
    let kinds = stage.pointer_events().iter().map(|event| event.kind);
    assert!(kinds.eq([PointerEventKind::Cancel(Primary)]));
}

#[test]
fn nodes_pass_on_from_the_highest_key_that_ended_however_keys_are_spread() {
    let (mut stage, mut pool) = pool();
    let (mut rng, mut live) = (Rng::new(3), Vec::new());
    let (mut loans, mut idle) = (BTreeMap::new(), Vec::new());
    for _ in 0..100 {
        live.retain(|_| rng.chance(0.8));
        live.extend((0..rng.below(20)).map(|_| rng.next_u64()));
        rng.shuffle(&mut live);
        for &key in &live {
            let node = pool.sprite(&mut stage, key).unwrap().id();
            let expected = loans
                .entry(key)
                .or_insert_with(|| idle.pop().unwrap_or(node));
            assert_eq!(*expected, node);
        }
        pool.sweep(&mut stage);
        loans.retain(|key, node| {
            idle.extend((!live.contains(key)).then_some(*node));
            live.contains(key)
        });
    }
    assert_eq!(stage.node_count(), loans.len() + idle.len());
}

#[test]
fn hashed_keys_that_come_and_go_allocate_nothing_at_any_size() {
    for count in [3, 50, 109, 220, 440] {
        let (mut stage, mut pool) = pool();
        let mut run = |ticks: std::ops::Range<u64>| {
            for tick in ticks {
                let keys = (tick * 3..tick * 3 + count).map(|id| Rng::new(id).next_u64());
                sync(&mut stage, &mut pool, keys.map(|key| (key, 0.0)));
            }
        };
        run(0..4);
        let counted = allocation_counter::measure(|| run(4..400));
        assert_eq!(counted.count_total, 0, "{count} keys");
    }
}
