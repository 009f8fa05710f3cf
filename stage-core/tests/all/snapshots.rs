//! A restored tree goes on as one that was never copied, and keeps what it had drawn.

use std::collections::HashMap;

use stage_core::glam::{Vec2, vec2};
use stage_core::{
    ChunkId, Color, Content, DrawList, Items, Mesh, NodeId, Place, PointerButton, PointerId,
    PointerSample, Rect, Rng, Stage, StageSnapshot, StateHasher, Tween, View, ViewId,
};

use crate::snapshot_edits::{Art, FIELD, NAMES, Score, tick};
use crate::support::{add, material, square};

/// Keeps each chunk until its revision changes, as a GPU renderer does.
#[derive(Default)]
struct Uploads {
    kept: HashMap<ChunkId, (u64, Vec<u64>)>,
    items_uploaded: usize,
}

impl Uploads {
    /// A hash of each item that it would draw. How the list is cut into chunks does not show in these.
    fn draw(&mut self, list: DrawList<'_>) -> Vec<u64> {
        let mut drawn = Vec::new();
        for chunk in list.chunks() {
            let kept = self.kept.entry(chunk.id()).or_default();
            if kept.0 != chunk.revision() {
                *kept = (chunk.revision(), Vec::new());
                for batch in chunk.batches() {
                    let style = format!("{:?}", (batch.texture, batch.blend, batch.clip));
                    let style = StateHasher::new().add(&style).clone();
                    match batch.items {
                        Items::Quads(quads) => {
                            kept.1.extend(quads.iter().map(|quad| {
                                style.clone().add(&(quad.corners(), quad.color)).finish()
                            }))
                        }
                        Items::Shaded(shaded) => kept.1.extend(
                            shaded
                                .items()
                                .map(|item| style.clone().add(&format!("{item:?}")).finish()),
                        ),
                        _ => panic!("these trees have only quads"),
                    }
                }
                self.items_uploaded += kept.1.len();
            }
            drawn.extend(&kept.1);
        }
        drawn
    }
}

/// All that a game could learn from a tree. Handles print alike in trees that were given the same calls.
fn observe(stage: &Stage, rng: &mut Rng) -> Vec<String> {
    let mut hasher = StateHasher::new();
    stage.hash_nodes(&mut hasher);
    stage.hash_clocks(&mut hasher);
    stage.hash_views(&mut hasher);
    let scores: Vec<_> = stage
        .data_iter::<Score>()
        .map(|(node, it)| (node, &it.0))
        .collect();
    let mut seen = vec![
        format!("hash {} at {}", hasher.finish(), stage.time()),
        format!("{:?}", stage.clock_events().collect::<Vec<_>>()),
        format!(
            "{:?}",
            (stage.pointer_events(), stage.hovered(PointerId::Mouse))
        ),
        format!("{:?}", NAMES.map(|name| stage.find(name))),
        format!("{:?}", stage.views().collect::<Vec<_>>()),
        format!("{:?}", stage.camera()),
        format!("{scores:?}"),
    ];
    let mut found = Vec::new();
    for _ in 0..8 {
        stage.pick_all(rng.point_in(FIELD), &mut found);
        seen.push(format!("picked {found:?}"));
    }
    for node in stage.nodes() {
        let world = (stage.world_transform(node), stage.world_alpha(node));
        let own = (
            stage.node(node).unwrap().is_snapped(),
            stage.is_dragged(node),
        );
        seen.push(format!(
            "{node:?} {world:?} {own:?} {:?}",
            stage.data::<Score>(node)
        ));
    }
    seen
}

/// The seed of each tick so far, and the nodes that it left.
type Past = Vec<(u64, Vec<NodeId>)>;

#[track_caller]
fn check(
    stage: &mut Stage,
    uploads: &mut Uploads,
    past: &Past,
    art: &Art,
    rng: &mut Rng,
    at: &str,
) {
    let mut plain = Stage::new();
    past.iter()
        .for_each(|(seed, _)| _ = tick(&mut plain, art, *seed));
    let seen = [&*stage, &plain].map(|stage| observe(stage, &mut rng.clone()));
    assert_eq!(
        seen[0].iter().zip(&seen[1]).find(|(a, b)| a != b),
        None,
        "{at}"
    );
    assert_eq!(seen[0].len(), seen[1].len(), "{at}");

    assert!(
        uploads.draw(stage.draw_list()) == Uploads::default().draw(plain.draw_list()),
        "{at}"
    );
    // What is culled depends on the chunks, so these frames are of screens with no size.
    let saved = stage.snapshot();
    let frames = [
        (&mut *stage, uploads),
        (&mut plain, &mut Uploads::default()),
    ]
    .map(|(stage, uploads)| {
        stage.set_screen_size(Vec2::ZERO);
        uploads.draw(stage.view_draw_list(ViewId::MAIN, 0.5).unwrap())
    });
    assert!(frames[0] == frames[1], "between ticks, {at}");
    stage.restore(&saved);
}

#[test]
fn random_edits_and_restores_end_as_a_tree_that_was_never_copied() {
    let art = Art::new();
    for seed in 0..40 {
        let (rng, mut stage) = (&mut Rng::new(seed), Stage::new());
        let (mut uploads, mut past) = (Uploads::default(), Past::new());
        let mut saves = vec![(stage.snapshot(), Past::new()); 4];
        let mut other_tree = Stage::new();
        for step in 0..150 {
            let (at, slot) = (format!("seed {seed}, step {step}"), rng.below(saves.len()));
            match rng.below(20) {
                0..8 => {
                    let seed = rng.next_u64();
                    past.push((seed, tick(&mut stage, &art, seed)));
                }
                8..12 => {
                    stage.snapshot_into(&mut saves[slot].0);
                    saves[slot].1.clone_from(&past);
                }
                12..15 => {
                    let (snapshot, until) = &saves[slot];
                    if rng.chance(0.2) {
                        tick(&mut other_tree, &art, rng.next_u64());
                        uploads.draw(other_tree.draw_list());
                        std::mem::swap(&mut stage, &mut other_tree);
                    }
                    stage.restore(snapshot);
                    // Where it went back, the same ticks may run again, and must give the same handles.
                    let again = past.starts_with(until) && rng.chance(0.3);
                    if !again {
                        past.clone_from(until);
                    }
                    for (seed, nodes) in &past[until.len()..] {
                        assert_eq!(tick(&mut stage, &art, *seed), *nodes, "{at}");
                    }
                    if rng.chance(0.5) {
                        check(&mut stage, &mut uploads, &past, &art, rng, &at);
                    }
                }
                15 => saves[slot] = saves[rng.below(saves.len())].clone(),
                16 => _ = observe(&stage, rng),
                17 => _ = uploads.draw(stage.view_draw_list(ViewId::MAIN, 0.5).unwrap()),
                18 => _ = uploads.draw(stage.draw_list()),
                _ => check(&mut stage, &mut uploads, &past, &art, rng, &at),
            }
        }
    }
}

#[test]
fn a_tree_that_runs_every_tick_twice_plays_as_one_that_was_never_copied() {
    let art = Art::new();
    for seed in 0..8 {
        let (mut plain, mut copied) = (Stage::new(), Stage::new());
        let (mut saved, mut uploads) = (
            StageSnapshot::default(),
            [(); 2].map(|()| Uploads::default()),
        );
        for seed in (0..100).map(|tick| seed * 1000 + tick) {
            copied.snapshot_into(&mut saved);
            tick(&mut copied, &art, !seed);
            uploads[0].draw(copied.draw_list());
            copied.restore(&saved);
            let seen = [&mut copied, &mut plain].map(|stage| {
                tick(stage, &art, seed);
                observe(stage, &mut Rng::new(seed))
            });
            assert!(seen[0] == seen[1], "seed {seed}");
            let frame = uploads[0].draw(copied.draw_list());
            assert!(frame == uploads[1].draw(plain.draw_list()), "seed {seed}");
        }
    }
}

#[test]
fn a_change_that_was_drawn_is_undone_though_the_node_that_shows_it_is_as_it_was() {
    type Edit = fn(&mut Stage, NodeId);
    let edits: [Edit; 4] = [
        |stage, parent| _ = stage.node_mut(parent).unwrap().set_overlay(Color::BLUE),
        |stage, parent| stage.node_reorder(parent, 0).unwrap(),
        |stage, parent| stage.node_reorder(parent, 99).unwrap(),
        // It has arrived, and so is no longer drawn on its way.
        |stage, _| stage.begin_tick(),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let (mut stage, mut uploads) = (Stage::new(), Uploads::default());
        // A layer of its own keeps the child out of its parent's chunk.
        let roots = [0.0, 1.0, 2.0, 3.0].map(|x| stage.root_add(square(x, 0.0)));
        let child = Place {
            layer: 1,
            ..square(0.0, 0.0)
        };
        add(&mut stage, roots[2], child);
        (0..99).for_each(|_| _ = stage.root_add(square(9.0, 9.0)));
        stage.begin_tick();
        stage
            .node_mut(roots[2])
            .unwrap()
            .set_overlay(Color::RED)
            .move_by(Vec2::Y);
        let mut draw =
            |stage: &mut Stage| uploads.draw(stage.view_draw_list(ViewId::MAIN, 0.5).unwrap());
        let (before, saved) = (draw(&mut stage), stage.snapshot());
        edit(&mut stage, roots[2]);
        assert_ne!(draw(&mut stage), before, "edit {index}");
        stage.restore(&saved);
        assert_eq!(draw(&mut stage), before, "edit {index}");
    }
}

#[test]
fn any_tree_gives_the_same_handles_after_a_restore() {
    let make = |stage: &mut Stage| {
        let node = stage.root_add(Place::default());
        let tween = stage.tween(node, Tween::wait(1.0)).unwrap();
        let post = stage.post_add(..1, material()).unwrap();
        (node, tween, post, stage.view_add(View::default()))
    };
    let mut stage = Stage::new();
    let (gone, ..) = make(&mut stage);
    stage.node_remove(gone).unwrap();
    let saved = stage.snapshot();
    let handles = make(&mut stage);
    for mut stage in [stage.clone(), Stage::new(), stage] {
        stage.restore(&saved.clone());
        assert_eq!(make(&mut stage), handles);
    }
}

#[test]
fn the_default_snapshot_is_of_an_empty_tree() {
    let mut stage = Stage::new();
    tick(&mut stage, &Art::new(), 3);
    stage.root_add(square(0.0, 0.0));
    assert!(!stage.draw_list().is_empty());
    stage.restore(&StageSnapshot::default());
    assert!(stage.draw_list().is_empty());
    assert_eq!((stage.node_count(), stage.time()), (0, 0.0));
}

#[test]
fn a_press_that_was_released_later_is_held_again() {
    let (mouse, button) = (PointerId::Mouse, PointerButton::Primary);
    let mut stage = Stage::new();
    let node = stage.root_add(square(0.0, 0.0));
    stage.update_pointers([
        PointerSample::Move(mouse, Vec2::ONE),
        PointerSample::Down(mouse, button),
    ]);
    let saved = stage.snapshot();
    for _ in 0..2 {
        stage.update_pointers([PointerSample::Up(mouse, button)]);
        assert!(stage.clicked(node));
        stage.restore(&saved);
        assert!(!stage.clicked(node));
    }
}

#[test]
fn a_reader_of_changes_hears_only_of_the_data_that_a_restore_changed() {
    let mut stage = Stage::new();
    let nodes = [(); 100].map(|()| stage.root_add(Place::default()));
    nodes
        .iter()
        .for_each(|&node| _ = stage.data_insert(node, 0_u8));
    let changed = |stage: &mut Stage| {
        let mut changed = Vec::new();
        stage.data_each_changed::<u8>("test", 0, |_, node| {
            changed.push(node);
            false
        });
        changed.sort();
        changed
    };
    let saved = stage.snapshot();
    *stage.data_mut::<u8>(nodes[3]).unwrap() = 1;
    stage.node_mut(nodes[7]).unwrap().set_size(Vec2::ONE);
    changed(&mut stage);
    stage.restore(&saved);
    assert_eq!(changed(&mut stage), [nodes[3], nodes[7]]);
}

#[test]
fn a_rollback_uploads_no_more_than_an_ordinary_frame() {
    const TICKS: usize = 8;
    // Each tick changes another hundredth of the nodes, and replaces a shot and a mesh.
    let play = |stage: &mut Stage, nodes: &[NodeId], tick: usize| {
        stage.begin_tick();
        let share = nodes.len() / 100;
        for &node in &nodes[tick * 13 % 100 * share..][..share] {
            stage
                .node_mut(node)
                .unwrap()
                .move_by(Vec2::X)
                .set_alpha(1.0 / (tick + 1) as f32);
        }
        if let Some(shot) = stage.find("shot") {
            stage.node_remove(shot).unwrap();
        }
        stage.root_add(square(tick as f32, 0.0).named("shot"));
        if tick.is_multiple_of(5) {
            let mut mesh = Mesh::new();
            (0..300).for_each(|_| {
                mesh.push_rect(Rect::from_size(vec2(1.0 + tick as f32, 1.0)), Color::RED)
            });
            stage
                .node_mut(nodes[0])
                .unwrap()
                .set_content(Content::from(mesh));
        }
    };
    for count in [10_000, 100_000] {
        let mut trees = [(); 2].map(|()| {
            let mut stage = Stage::new();
            let nodes: Vec<_> = (0..count)
                .map(|at| stage.root_add(square(at as f32, 0.0)))
                .collect();
            (stage, nodes, Uploads::default())
        });
        let mut saves = vec![StageSnapshot::default(); TICKS];
        for now in 0..20_usize {
            let first = now.saturating_sub(TICKS - 1);
            let (stage, nodes, _) = &mut trees[0];
            if now > 0 {
                stage.restore(&saves[first % TICKS]);
            }
            for tick in first..now {
                stage.snapshot_into(&mut saves[tick % TICKS]);
                play(stage, nodes, tick);
            }
            stage.snapshot_into(&mut saves[now % TICKS]);
            let [rolled_back, ordinary] = trees.each_mut().map(|(stage, nodes, uploads)| {
                play(stage, nodes, now);
                let frame = uploads.draw(stage.view_draw_list(ViewId::MAIN, 0.5).unwrap());
                (frame, std::mem::take(&mut uploads.items_uploaded))
            });
            assert!(rolled_back.0 == ordinary.0, "frame {now}");
            assert!(
                rolled_back.1 <= ordinary.1,
                "frame {now}: {} and {}",
                rolled_back.1,
                ordinary.1
            );
            assert!(
                now == 0 || ordinary.1 < count / 5 + 4_000,
                "frame {now}: {}",
                ordinary.1
            );
        }
    }
}
