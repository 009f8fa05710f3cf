use std::f32::consts::FRAC_PI_4;

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{
    Color, Image, LayerMotion, Layers, Mask, Mesh, Place, Rect, Region, Rng, Sheet, Stage, Vertex,
    View, ViewId,
};

use crate::support::{add, square, texture};

fn holed_strip() -> Region {
    let image = Image::from_fn(uvec2(4, 1), |at| {
        if at.x == 1 {
            Color::CLEAR
        } else {
            Color::WHITE
        }
    });
    Region::from(texture(4, 1)).with_mask(Mask::from_image(&image.unwrap(), 128))
}

#[test]
fn a_mask_follows_the_region_and_the_flip() {
    let mut stage = Stage::new();
    let node = stage.root_add(Place::sprite(
        holed_strip().part(uvec2(0, 0), uvec2(2, 1)).unwrap(),
    ));
    let hits = |stage: &Stage| [0.5, 1.5, 2.5].map(|x| stage.pick(vec2(x, 0.5)).is_some());
    assert_eq!(hits(&stage), [true, false, false]);
    stage.node_mut(node).unwrap().set_flip_x(true);
    assert_eq!(hits(&stage), [false, true, false]);

    let sheet = Sheet::grid(holed_strip(), uvec2(2, 1)).unwrap();
    stage.node_mut(node).unwrap().set_sprite(sheet.frame(1));
    assert_eq!(hits(&stage), [true, true, false]);
}

#[test]
fn a_node_holds_its_near_edges_and_not_its_far_ones() {
    let mut stage = Stage::new();
    let [left, right] = [0.0, 10.0].map(|x| {
        stage.root_add(Place {
            flip_x: true,
            ..square(x, 0.0)
        })
    });
    let picks = [0.0, 10.0, 20.0, f32::NAN].map(|x| stage.pick(vec2(x, 0.0)));
    assert_eq!(picks, [Some(left), Some(right), None, None]);
}

#[test]
fn the_pointer_goes_through_a_node_but_not_its_children() {
    let mut stage = Stage::new();
    let under = stage.root_add(square(0.0, 0.0));
    let glass = stage.root_add(Place {
        pickable: false,
        ..square(0.0, 0.0)
    });
    let knob = add(&mut stage, glass, square(5.0, 0.0));
    let mut found = vec![glass];
    stage.pick_all(vec2(7.0, 1.0), &mut found);
    assert_eq!(
        (found, stage.pick(vec2(1.0, 1.0))),
        (vec![knob, under], Some(under))
    );
}

#[test]
fn a_mesh_catches_on_its_triangles() {
    let mut mesh = Mesh::new();
    let corners =
        [vec2(0.0, 0.0), vec2(0.0, 10.0), vec2(10.0, 0.0)].map(|pos| Vertex::new(pos, Color::RED));
    mesh.push_triangles(None, &corners, &[0, 1, 2]).unwrap();
    let mut stage = Stage::new();
    let node = stage.root_add(Place::mesh(mesh));
    assert!(stage.hits(node, vec2(2.0, 2.0)) && !stage.hits(node, vec2(8.0, 8.0)));
    stage.node_mut(node).unwrap().set_size(vec2(10.0, 10.0));
    assert!(stage.hits(node, vec2(8.0, 8.0)));
    stage.node_mut(node).unwrap().set_size(Vec2::ONE);
    assert!(!stage.hits(node, vec2(2.0, 2.0)));
    assert_eq!(stage.world_bounds(node), Ok(Rect::from_size(Vec2::ONE)));
}

#[test]
fn a_rectangle_finds_true_shapes_and_respects_clips() {
    let mut stage = Stage::new();
    let diamond = stage.root_add(Place {
        rotation: FRAC_PI_4,
        ..square(0.0, 0.0).centered()
    });
    let clip = stage.root_add(Place {
        clips: true,
        pickable: false,
        ..square(20.0, 0.0)
    });
    let clipped = add(&mut stage, clip, square(5.0, 0.0));
    let within = |rect| {
        let mut found = Vec::new();
        stage.pick_rect(rect, &mut found);
        found
    };
    assert_eq!(within(Rect::new(5.0, 5.0, 2.0, 2.0)), []);
    assert_eq!(within(Rect::new(31.0, 0.0, 9.0, 9.0)), []);
    assert_eq!(within(Rect::new(6.0, -1.0, 20.0, 2.0)), [clipped, diamond]);
    assert_eq!(
        within(Rect {
            min: Vec2::NEG_INFINITY,
            max: Vec2::INFINITY
        }),
        [clipped, diamond]
    );
    assert_eq!(within(Rect::new(f32::NAN, 0.0, 9.0, 9.0)), []);
}

#[test]
fn a_view_picks_only_within_its_rectangle() {
    let mut stage = Stage::new();
    let sprite = stage.root_add(square(0.0, 0.0));
    let view = stage.view_add(View {
        rect: Some(Rect::new(200.0, 0.0, 200.0, 100.0)),
        ..View::default()
    });
    assert_eq!(stage.view_pick(view, vec2(205.0, 5.0)), Ok(Some(sprite)));
    assert_eq!(stage.view_pick(view, vec2(5.0, 5.0)), Ok(None));
    assert_eq!(stage.screen_pick(vec2(205.0, 5.0)), Some((sprite, view)));
    assert_eq!(
        stage.screen_pick(vec2(5.0, 5.0)),
        Some((sprite, ViewId::MAIN))
    );

    let outside = stage.root_add(square(-10.0, 0.0));
    let mut found = Vec::new();
    stage
        .view_pick_all(view, vec2(195.0, 5.0), &mut found)
        .unwrap();
    assert_eq!(found, []);
    stage
        .view_pick_rect(view, Rect::new(150.0, 0.0, 100.0, 9.0), &mut found)
        .unwrap();
    assert!(found.contains(&sprite) && !found.contains(&outside));
}

#[test]
fn a_view_picks_only_the_layers_that_it_shows() {
    let mut stage = Stage::new();
    let sprite = stage.root_add(Place {
        layer: 2,
        ..square(0.0, 0.0)
    });
    stage
        .view_set(
            ViewId::MAIN,
            View {
                layers: Layers::Except(vec![2]),
                ..View::default()
            },
        )
        .unwrap();
    let other = stage.view_add(View {
        layers: Layers::Range(1..=2),
        ..View::default()
    });
    assert_eq!(stage.view_pick(ViewId::MAIN, Vec2::ONE), Ok(None));
    assert_eq!(stage.view_pick(other, Vec2::ONE), Ok(Some(sprite)));
    assert_eq!(stage.view_draw_list(ViewId::MAIN, 1.0).unwrap().len(), 0);
    assert_eq!(stage.view_draw_list(other, 1.0).unwrap().len(), 1);
}

#[test]
fn each_layer_is_picked_where_it_is_drawn() {
    let mut stage = Stage::new();
    stage.set_screen_size(vec2(200.0, 100.0));
    stage.set_layer_motion(-1, LayerMotion::Parallax(vec2(0.5, 0.25)));
    stage.set_layer_motion(1, LayerMotion::Fixed);
    stage
        .camera_mut()
        .set_center(vec2(40.0, 20.0))
        .set_zoom(1.5)
        .set_rotation(0.3);
    let nodes = [-1, 0, 1].map(|layer| {
        stage.root_add(Place {
            layer,
            ..square(30.0, 10.0)
        })
    });
    let drawn = crate::support::quads(stage.view_draw_list(ViewId::MAIN, 1.0).unwrap());
    assert_eq!(drawn.len(), 3);
    for (node, quad) in nodes.into_iter().zip(drawn) {
        let middle = quad.transform().transform_point2(Vec2::splat(0.5));
        assert_eq!(stage.view_pick(ViewId::MAIN, middle), Ok(Some(node)));
    }
}

#[test]
fn picks_in_a_large_tree_keep_up_with_every_kind_of_change() {
    let (mut stage, mut rng, mut found) = (Stage::new(), Rng::new(5), Vec::new());
    let field = Rect::new(-300.0, -300.0, 600.0, 600.0);
    let mut triangle = Mesh::new();
    let corners = [vec2(-9.0, -9.0), vec2(-9.0, 40.0), vec2(40.0, -9.0)];
    let corners = corners.map(|pos| Vertex::new(pos, Color::RED));
    triangle.push_triangles(None, &corners, &[0, 1, 2]).unwrap();
    let inside = |bounds: Rect| bounds.max - bounds.size().min(vec2(4.0, 4.0)) * 0.5;
    let mut nodes = Vec::new();
    for round in 0..150 {
        // Now and then enough goes for the rows to be compacted.
        for _ in 0..if round % 50 == 49 { 400 } else { 1 }.min(nodes.len()) {
            stage.node_remove(*rng.choose(&nodes).unwrap()).ok();
        }
        for _ in stage.node_count()..600 {
            let root = stage.root_add(Place {
                layer: rng.below(2) as i32,
                ..square(0.0, 0.0).at(rng.point_in(field))
            });
            nodes.extend([root, add(&mut stage, root, square(15.0, 0.0))]);
        }
        nodes.retain(|&node| stage.contains(node));
        let changed: Vec<_> = (0..6).map(|_| *rng.choose(&nodes).unwrap()).collect();
        for &node in &changed {
            let mut node = stage.node_mut(node).unwrap();
            match rng.below(9) {
                0 => node.set_pos(rng.point_in(field)),
                1 => node.turn_by(2.0),
                2 => node.set_size(vec2(60.0, 25.0)),
                3 => node.set_size(Vec2::ZERO),
                4 => node.set_size(Vec2::ZERO).set_content(triangle.clone()),
                7 => node.set_flip_x(!node.flip_x()),
                8 => {
                    let shown = Rect::from_pos_size(rng.point_in(field), vec2(9.0, 9.0));
                    node.edit_mesh(|mesh| mesh.push_rect(shown, Color::RED));
                    &mut node
                }
                // A whole wrap of the coarse boxes away, and wider than one.
                5 => node.move_by(vec2(16_384.0, 0.0)),
                _ => node.set_size(vec2(40_000.0, 3.0)),
            };
        }
        stage.compose();
        let children = changed
            .iter()
            .flat_map(|&node| stage.children(node).unwrap());
        for node in changed.iter().copied().chain(children) {
            let point = stage
                .world_point(node, inside(stage.node(node).unwrap().bounds()))
                .unwrap();
            let mut want: Vec<_> = stage
                .nodes()
                .filter(|&node| stage.hits(node, point))
                .collect();
            want.sort_by_key(|&node| stage.world_layer(node).unwrap());
            want.reverse();
            stage.pick_all(point, &mut found);
            assert_eq!(found, want, "round {round}");
            assert_eq!(stage.pick(point), want.first().copied());
        }
    }
}

#[test]
fn a_node_under_a_flat_parent_catches_nothing_far_away_composed_or_not() {
    let mut stage = Stage::new();
    let flat = stage.root_add(Place {
        scale: vec2(1.0, 0.0),
        rotation: FRAC_PI_4,
        ..Place::default().at(vec2(100.0, 100.0))
    });
    let child = Place {
        rotation: -2.0,
        ..Place::solid(vec2(64.0, 64.0), Color::RED)
    };
    let child = add(&mut stage, flat, child);
    (0..100).for_each(|_| _ = stage.root_add(Place::default()));
    let point = vec2(41.0, 41.0);
    assert!(
        !stage
            .world_bounds(child)
            .unwrap()
            .grown(1.0)
            .contains(point)
    );
    for _ in 0..8 {
        assert_eq!((stage.pick(point), stage.hits(child, point)), (None, false));
        stage.compose();
    }
}

#[test]
fn nodes_of_every_size_and_place_are_found_by_every_pick_in_a_row() {
    let (mut stage, mut rng) = (Stage::new(), Rng::new(9));
    let mut nodes = Vec::new();
    for power in -30..38 {
        for far in [0.0, 1.0, -40.0, 3e3] {
            let side = 10f32.powi(power) * rng.range(1.0..3.0);
            let pos = (rng.direction() * side * far).clamp(Vec2::MIN, Vec2::MAX);
            nodes.push(stage.root_add(Place::solid(vec2(side, side / 2.0), Color::RED).at(pos)));
        }
    }
    for odd in [f32::NAN, f32::INFINITY, f32::MAX] {
        nodes.push(stage.root_add(Place::solid(Vec2::splat(odd), Color::RED)));
        nodes.push(stage.root_add(square(odd, 0.0)));
    }
    let (mut found, mut hits) = (Vec::new(), 0);
    for &node in &nodes {
        let point = stage
            .world_point(node, stage.node(node).unwrap().size() / 2.0)
            .unwrap();
        let want: Vec<_> = nodes
            .iter()
            .rev()
            .copied()
            .filter(|&other| stage.hits(other, point))
            .collect();
        stage.pick_all(point, &mut found);
        assert_eq!(found, want);
        hits += usize::from(want.contains(&node));

        let (rect, mut scanned) = (stage.world_bounds(node).unwrap(), Vec::new());
        stage.pick_rect(rect, &mut found);
        stage.clone().pick_rect(rect, &mut scanned);
        assert_eq!(found, scanned);
    }
    assert!(hits > 250, "{hits}");
}
