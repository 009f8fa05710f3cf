//! The retained draw list.

use std::collections::HashSet;

use stage_core::glam::{uvec2, vec2};
use stage_core::{
    Blend, ChunkId, Color, Items, Mesh, NodeId, Place, Rect, Region, Stage, Vertex, ViewId,
};

use crate::support::{add, quads, square, texture};

fn versions(stage: &mut Stage) -> HashSet<(ChunkId, u64)> {
    let list = stage.view_draw_list(ViewId::MAIN, 0.5).unwrap();
    list.chunks()
        .map(|chunk| (chunk.id(), chunk.revision()))
        .collect()
}

/// How many chunks a renderer would upload after `edit`.
fn uploads(stage: &mut Stage, edit: impl FnOnce(&mut Stage)) -> usize {
    stage.begin_tick();
    let before = versions(stage);
    edit(stage);
    versions(stage).difference(&before).count()
}

fn row_of_squares(count: usize) -> (Stage, Vec<NodeId>) {
    let mut stage = Stage::new();
    let nodes = (0..count)
        .map(|index| stage.root_add(square(index as f32, 0.0)))
        .collect();
    (stage, nodes)
}

#[test]
fn only_the_chunks_that_an_edit_touches_are_rebuilt() {
    let (mut stage, nodes) = row_of_squares(20_000);
    let middle = nodes[9_000];
    assert_eq!(versions(&mut stage).len(), 20);
    assert_eq!(uploads(&mut stage, |_| {}), 0);
    assert_eq!(
        uploads(&mut stage, |stage| _ =
            stage.node_mut(middle).unwrap().set_pos(vec2(9_000.0, 0.0))),
        0
    );
    assert_eq!(
        uploads(&mut stage, |stage| _ =
            stage.node_mut(middle).unwrap().move_by(vec2(0.0, 1.0))),
        1
    );
    assert_eq!(
        uploads(&mut stage, |stage| _ =
            stage.node_mut(middle).unwrap().set_alpha(0.5)),
        1
    );
    assert_eq!(
        uploads(&mut stage, |stage| _ = add(stage, middle, square(0.0, 0.0))),
        2
    );
    assert_eq!(
        uploads(&mut stage, |stage| stage.node_remove(nodes[100]).unwrap()),
        1
    );
}

#[test]
fn adding_a_node_each_frame_leaves_no_splinters() {
    let mut stage = Stage::new();
    for _ in 0..1_000 {
        stage.root_add(square(0.0, 0.0));
        stage.draw_list();
    }
    assert!(stage.draw_list().chunks().len() <= 4);
}

#[test]
fn a_moving_camera_culls_and_rebuilds_nothing() {
    let (mut stage, _) = row_of_squares(20_000);
    let all = versions(&mut stage);
    stage.set_screen_size(vec2(800.0, 600.0));
    for step in 0..40 {
        stage.begin_tick();
        stage
            .camera_mut()
            .teleport(vec2(step as f32 * 500.0, 0.0))
            .set_rotation(0.1);
        let shown = versions(&mut stage);
        assert!((1..=2).contains(&shown.len()) && shown.is_subset(&all));
    }
    assert_eq!(stage.draw_list().len(), 20_000);
}

#[test]
fn a_still_mesh_is_not_rebuilt_for_its_moving_neighbours() {
    let (mut stage, nodes) = row_of_squares(2);
    let mut mesh = Mesh::new();
    mesh.push_rect(Rect::new(0.0, 0.0, 5.0, 5.0), Color::RED);
    let label = stage.root_add(Place::mesh(mesh));
    stage.node_reorder(label, 1).unwrap();
    assert_eq!(versions(&mut stage).len(), 3);
    assert_eq!(
        uploads(&mut stage, |stage| _ =
            stage.node_mut(nodes[0]).unwrap().turn_by(1.0)),
        1
    );
    assert_eq!(
        uploads(&mut stage, |stage| _ = stage.root_add(square(0.0, 0.0))),
        1
    );
    assert_eq!(
        uploads(&mut stage, |stage| stage
            .node_mut(label)
            .unwrap()
            .edit_mesh(|mesh| mesh.reserve_quads(1))),
        1
    );
}

#[test]
fn thousands_of_small_meshes_still_batch() {
    let mut mesh = Mesh::new();
    let corners =
        [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0)].map(|pos| Vertex::new(pos, Color::RED));
    mesh.push_triangles(None, &corners, &[0, 1, 2]).unwrap();
    let (place, mut stage) = (Place::mesh(mesh), Stage::new());
    (0..10_000).for_each(|_| _ = stage.root_add(place.clone()));
    let list = stage.draw_list();
    assert_eq!(list.len(), 10_000);
    assert!(list.batches().count() < 150);
}

#[test]
fn a_mesh_out_of_sight_is_built_when_it_comes_into_it() {
    let mut mesh = Mesh::new();
    mesh.push_rect(Rect::new(0.0, 0.0, 5.0, 5.0), Color::RED);
    let mut stage = Stage::new();
    stage.set_screen_size(vec2(100.0, 100.0));
    stage.root_add(Place::mesh(mesh).at(vec2(500.0, 0.0)));
    assert!(versions(&mut stage).is_empty());
    stage.camera_mut().teleport(vec2(500.0, 0.0));
    assert_eq!(
        quads(stage.view_draw_list(ViewId::MAIN, 1.0).unwrap())[0].origin,
        vec2(50.0, 50.0)
    );
}

#[test]
fn batches_join_neighbours_and_never_reorder() {
    let (a, b) = (texture(4, 4), texture(4, 4));
    let mut stage = Stage::new();
    for place in [a, a, b, a].map(Place::sprite) {
        stage.root_add(place);
    }
    stage.root_add(Place {
        blend: Blend::Add,
        ..Place::sprite(a)
    });
    let clip = stage.root_add(Place {
        clips: true,
        ..square(0.0, 0.0)
    });
    add(&mut stage, clip, square(0.0, 0.0));
    let summary = |batch: stage_core::Batch<'_>| {
        let Items::Quads(quads) = batch.items else {
            panic!("only quads were added")
        };
        (
            batch.texture,
            batch.blend,
            batch.clip.is_some(),
            quads.len(),
        )
    };
    assert_eq!(
        stage.draw_list().batches().map(summary).collect::<Vec<_>>(),
        [
            (Some(a), Blend::Normal, false, 2),
            (Some(b), Blend::Normal, false, 1),
            (Some(a), Blend::Normal, false, 1),
            (Some(a), Blend::Add, false, 1),
            (None, Blend::Normal, false, 1),
            (None, Blend::Normal, true, 1),
        ]
    );
}

#[test]
fn sprites_batch_by_texture_however_many_there_are_and_whenever_they_were_set() {
    let textures: Vec<_> = (1..=40).map(|side| texture(side, side)).collect();
    let mut stage = Stage::new();
    let mut sprite = |_| stage.root_add(Place::sprite(textures[0]));
    let pairs: Vec<_> = textures.iter().map(|_| [0, 1].map(&mut sprite)).collect();
    for half in 0..2 {
        for (pair, &texture) in pairs.iter().zip(&textures) {
            stage.node_mut(pair[half]).unwrap().set_sprite(texture);
        }
        stage.draw_list();
    }
    let batches = stage.draw_list().batches().map(|batch| match batch.items {
        Items::Quads([_, _]) => batch.texture,
        _ => None,
    });
    assert!(batches.eq(textures.into_iter().map(Some)));
}

#[test]
fn a_crowd_that_has_only_moved_still_notices_a_new_texture() {
    let (mut stage, nodes) = row_of_squares(100);
    for _ in 0..2 {
        stage.node_mut(nodes[0]).unwrap().move_by(vec2(1.0, 0.0));
        assert_eq!(stage.draw_list().batches().count(), 1);
    }
    stage.node_mut(nodes[50]).unwrap().set_sprite(texture(2, 2));
    assert_eq!(stage.draw_list().batches().count(), 3);
}

#[test]
fn nested_clips_intersect_exactly() {
    let mut stage = Stage::new();
    let outer = stage.root_add(Place {
        clips: true,
        ..square(0.1, 0.3)
    });
    let inner = add(
        &mut stage,
        outer,
        Place {
            clips: true,
            scale: vec2(-1.0, 1.0),
            ..square(14.0, 3.0)
        },
    );
    add(&mut stage, inner, square(0.0, 0.0));
    let clip = stage
        .draw_list()
        .batches()
        .last()
        .unwrap()
        .clip
        .unwrap()
        .to_vec();
    let bounds = Rect::around(clip.iter().copied());
    assert!(clip.len() == 4 && clip.iter().all(|corner| bounds.corners().contains(corner)));
    assert!(
        bounds.min.abs_diff_eq(vec2(4.1, 3.3), 1e-5)
            && bounds.max.abs_diff_eq(vec2(10.1, 10.3), 1e-5)
    );

    stage.node_mut(inner).unwrap().set_pos(vec2(50.0, 0.0));
    assert_eq!(stage.draw_list().len(), 2);
}

#[test]
fn a_trimmed_frame_flips_within_its_full_width() {
    let frame = Region::from(texture(10, 32))
        .trimmed(uvec2(2, 0), uvec2(32, 32))
        .unwrap();
    let mut stage = Stage::new();
    let node = stage.root_add(Place {
        flip_x: true,
        ..Place::sprite(frame)
    });
    let quad = quads(stage.draw_list())[0];
    assert_eq!((quad.origin.x, quad.x_axis.x), (30.0, -10.0));
    assert_eq!(
        [19.9, 20.0, 29.9, 30.0].map(|x| stage.hits(node, vec2(x, 1.0))),
        [false, true, true, false]
    );
}

#[test]
fn colours_are_premultiplied_with_inherited_alpha() {
    let mut stage = Stage::new();
    let group = stage.root_add(Place {
        alpha: 0.5,
        color: Color::BLUE,
        ..Place::default()
    });
    add(
        &mut stage,
        group,
        Place {
            color: Color::rgba(1.0, 0.5, 0.0, 0.4),
            ..square(0.0, 0.0)
        },
    );
    let mut mesh = Mesh::new();
    mesh.push_rect(
        Rect::new(0.0, 0.0, 1.0, 1.0),
        Color::rgba(1.0, 1.0, 0.0, 0.4),
    );
    add(
        &mut stage,
        group,
        Place {
            color: Color::RED,
            ..Place::mesh(mesh)
        },
    );
    add(
        &mut stage,
        group,
        Place {
            alpha: f32::NAN,
            ..square(0.0, 0.0)
        },
    );
    let colors: Vec<_> = quads(stage.draw_list())
        .iter()
        .map(|quad| quad.color)
        .collect();
    assert_eq!(colors, [[51, 26, 0, 51], [51, 0, 0, 51]]);
}

#[test]
fn a_change_of_order_rebuilds_only_the_chunks_at_its_two_ends() {
    type Edit = fn(&mut Stage, NodeId, NodeId);
    let edits: [Edit; 4] = [
        |stage, node, _| _ = stage.node_mut(node).unwrap().set_depth(1.0),
        |stage, node, _| _ = stage.node_mut(node).unwrap().set_layer(1),
        |stage, node, parent| stage.node_reparent(node, Some(parent)).unwrap(),
        |stage, node, _| stage.node_reorder(node, 15_000).unwrap(),
    ];
    for edit in edits {
        let (mut stage, nodes) = row_of_squares(20_000);
        let uploads = uploads(&mut stage, |stage| edit(stage, nodes[9_000], nodes[3_000]));
        // A full chunk that gains a node is cut in two.
        assert!((2..=3).contains(&uploads), "{uploads}");
    }
}

#[test]
fn putting_a_node_where_it_is_rebuilds_nothing() {
    let (mut stage, nodes) = row_of_squares(2_000);
    let uploads = uploads(&mut stage, |stage| {
        stage.node_reorder(nodes[1_500], 1_500).unwrap();
        stage.node_reorder(nodes[1_999], usize::MAX).unwrap();
    });
    assert_eq!(uploads, 0);
}

#[test]
fn a_y_sorted_crowd_rebuilds_none_of_the_still_chunks_around_it() {
    let (mut stage, nodes) = row_of_squares(10_240);
    let world = stage.root_add(Place {
        y_sort: true,
        ..Place::default()
    });
    stage.node_reorder(world, 5_120).unwrap();
    let crowd: Vec<_> = (0..2_000)
        .map(|y| add(&mut stage, world, square(0.0, y as f32)))
        .collect();
    for (round, most) in [(1.0, 4), (2.0, 3), (3.0, 3)] {
        let flip = |stage: &mut Stage| {
            for (&node, y) in crowd.iter().zip(0..) {
                stage
                    .node_mut(node)
                    .unwrap()
                    .set_pos(vec2(0.0, (y as f32 * round) % 700.0));
            }
        };
        assert!(uploads(&mut stage, flip) <= most);
    }
    assert_eq!(stage.draw_list().len(), nodes.len() + crowd.len());
}

#[test]
fn scattered_edits_leave_no_splinters() {
    let (mut stage, mut nodes) = row_of_squares(8_000);
    let (mut rng, mut mesh) = (stage_core::Rng::new(5), Mesh::new());
    mesh.push_rect(Rect::new(0.0, 0.0, 5.0, 5.0), Color::RED);
    let label = stage.root_add(Place::mesh(mesh));
    for _ in 0..600 {
        stage.node_reorder(label, rng.below(nodes.len())).unwrap();
        for _ in 0..10 {
            stage
                .node_remove(nodes.swap_remove(rng.below(nodes.len())))
                .unwrap();
        }
        // No two neighbours hold less than a quarter of a chunk each.
        let chunks = stage.draw_list().chunks().len();
        assert!(
            chunks <= nodes.len() / 128 + 3,
            "{chunks} chunks of {}",
            nodes.len()
        );
    }
}
