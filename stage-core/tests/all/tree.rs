use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use stage_core::glam::{Vec2, vec2};
use stage_core::{Blend, Color, Content, Mesh, Place, Rect, Rng, Stage, StageError};

use crate::support::{add, assert_near, drawn_xs, square, texture};

#[test]
fn a_child_detached_and_attached_in_one_tick_is_never_stale() {
    let mut stage = Stage::new();
    let parent = stage.root_add(square(100.0, 0.0));
    let child = add(&mut stage, parent, square(10.0, 0.0));
    stage.begin_tick();
    stage.node_reparent(child, None).unwrap();
    assert_eq!(stage.world_origin(child).unwrap().x, 10.0);
    stage.node_reparent(child, Some(parent)).unwrap();
    assert_eq!(stage.world_origin(child).unwrap().x, 110.0);
}

#[test]
fn reparenting_in_place_keeps_the_world_pose() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let mut place = || Place {
            rotation: rng.range(-4.0..4.0),
            scale: vec2(1.0, *rng.choose(&[1.0, -1.0]).unwrap())
                * *rng.choose(&[0.5, 2.0, -1.0]).unwrap(),
            origin: vec2(3.0, 4.0),
            ..square(rng.range(-50.0..50.0), 20.0)
        };
        let mut stage = Stage::new();
        let (from, to) = (stage.root_add(place()), stage.root_add(place()));
        let node = add(
            &mut stage,
            from,
            Place {
                scale: vec2(-3.0, 0.5),
                ..place()
            },
        );
        let before = stage.world_transform(node).unwrap();
        stage.node_reparent_in_place(node, Some(to)).unwrap();
        assert_eq!(stage.parent(node), Ok(Some(to)));
        assert!(
            stage
                .world_transform(node)
                .unwrap()
                .abs_diff_eq(before, 1e-3)
        );
    }
}

#[test]
fn reparenting_in_place_refuses_what_no_pose_can_express() {
    let mut stage = Stage::new();
    let parent = stage.root_add(Place {
        scale: vec2(2.0, 1.0),
        ..Place::default()
    });
    let child = add(
        &mut stage,
        parent,
        Place {
            rotation: FRAC_PI_4,
            ..Place::default()
        },
    );
    let flat = stage.root_add(Place {
        scale: vec2(0.0, 1.0),
        ..Place::default()
    });
    let before = stage.node(child).unwrap().place();

    let error = stage.node_reparent_in_place(child, None).unwrap_err();
    assert_eq!(error, StageError::WouldShear(child));
    assert!(error.to_string().contains("shear"));
    assert_eq!(
        stage.node_reparent_in_place(child, Some(flat)),
        Err(StageError::NotInvertible(flat))
    );
    assert_eq!(
        (stage.parent(child), stage.node(child).unwrap().place()),
        (Ok(Some(parent)), before)
    );
}

#[test]
fn a_handle_from_a_reused_slot_or_another_tree_is_refused() {
    let (mut stage, mut other) = (Stage::new(), Stage::new());
    let (old, foreign) = (
        stage.root_add(Place::default()),
        other.root_add(Place::default()),
    );
    assert_eq!(
        stage.node_remove(foreign),
        Err(StageError::StaleNode(foreign))
    );
    stage.node_remove(old).unwrap();
    let new = stage.root_add(Place::default());
    assert!(stage.node(old).is_err() && stage.node(new).is_ok());
    assert!(!stage.hits(old, Vec2::ZERO));
}

#[test]
fn a_clone_shares_the_handles_made_so_far_and_no_later_ones() {
    let mut stage = Stage::new();
    let early = stage.root_add(square(1.0, 0.0));
    let mut copy = stage.clone();
    copy.node_mut(early).unwrap().set_pos(vec2(2.0, 0.0));
    let late = stage.root_add(square(3.0, 0.0));
    copy.root_add(square(4.0, 0.0));
    assert!(!copy.contains(late));
    assert_eq!(
        (drawn_xs(&mut stage), drawn_xs(&mut copy)),
        (vec![1.0, 3.0], vec![2.0, 4.0])
    );
}

#[test]
fn every_field_can_be_set_and_read_back() {
    let want = Place {
        pos: vec2(1.0, 2.0),
        rotation: 3.0,
        scale: vec2(4.0, 5.0),
        origin: vec2(6.0, 7.0),
        size: vec2(8.0, 9.0),
        content: Content::Nothing,
        color: Color::RED,
        alpha: 0.5,
        blend: Blend::Add,
        flip_x: true,
        flip_y: true,
        visible: false,
        layer: 10,
        depth: 11.0,
        y_sort: true,
        clips: true,
        pickable: false,
        enabled: false,
        name: "all".into(),
        ..Place::default()
    };
    let mut stage = Stage::new();
    let (added, set) = (
        stage.root_add(want.clone()),
        stage.root_add(Place::default()),
    );
    stage
        .node_mut(set)
        .unwrap()
        .set_pos(want.pos)
        .set_rotation(3.0)
        .set_scale(want.scale)
        .set_origin(want.origin)
        .set_size(want.size)
        .set_content(Content::Nothing)
        .set_color(Color::RED)
        .set_alpha(0.5)
        .set_blend(Blend::Add)
        .set_flip_x(true)
        .set_flip_y(true)
        .set_visible(false)
        .set_layer(10)
        .set_depth(11.0)
        .set_y_sort(true)
        .set_clips(true)
        .set_pickable(false)
        .set_enabled(false)
        .set_name("all");
    assert_eq!(stage.node(added).unwrap().place(), want);
    assert_eq!(stage.node(set).unwrap().place(), want);
}

#[test]
fn making_a_sprite_sets_its_size() {
    let mut stage = Stage::new();
    let node = stage.root_add(Place {
        content: texture(8, 4).into(),
        ..Place::default()
    });
    assert_eq!(stage.node(node).unwrap().size(), vec2(8.0, 4.0));
    assert_eq!(
        stage
            .node_mut(node)
            .unwrap()
            .set_sprite(texture(2, 3))
            .size(),
        vec2(2.0, 3.0)
    );
    assert_eq!(
        Place::sprite(texture(6, 2)).centered().origin,
        vec2(3.0, 1.0)
    );
}

#[test]
fn names_are_found_in_tree_order_and_go_with_their_nodes() {
    let mut stage = Stage::new();
    let (a, b) = (
        stage.root_add(Place::default().named("a")),
        stage.root_add(Place::default()),
    );
    let b_gun = add(&mut stage, b, Place::default().named("gun"));
    let a_gun = add(&mut stage, a, Place::default().named("gun"));
    assert_eq!(
        (stage.find("gun"), stage.find("a"), stage.find("")),
        (Some(a_gun), Some(a), None)
    );
    assert_eq!(stage.find_under(b, "gun"), Ok(Some(b_gun)));
    stage.node_remove(a).unwrap();
    let reused = stage.root_add(Place::default());
    assert_eq!((stage.find("gun"), stage.find("a")), (Some(b_gun), None));
    assert_eq!(stage.node(reused).unwrap().name(), "");
    stage.node_mut(b_gun).unwrap().set_name("");
    assert_eq!(stage.find("gun"), None);
}

#[test]
fn family_is_listed_in_order() {
    let mut stage = Stage::new();
    let root = stage.root_add(Place::default());
    let [a, b, c] = [(); 3].map(|()| add(&mut stage, root, Place::default()));
    let leaf = add(&mut stage, a, Place::default());
    stage.node_reorder(c, 0).unwrap();
    assert_eq!(stage.nodes().collect::<Vec<_>>(), [root, c, a, leaf, b]);
    assert_eq!(stage.descendants(a).unwrap().collect::<Vec<_>>(), [leaf]);
    assert_eq!(
        stage.ancestors(leaf).unwrap().collect::<Vec<_>>(),
        [a, root]
    );
    assert_eq!(stage.sibling_index(b), Ok(2));
    stage.clear();
    assert_eq!((stage.node_count(), stage.contains(leaf)), (0, false));
}

#[test]
fn bounds_cover_a_turned_node_a_mesh_and_a_subtree() {
    let mut stage = Stage::new();
    let bar = stage.root_add(Place {
        rotation: FRAC_PI_2,
        ..Place::solid(vec2(20.0, 10.0), Color::RED)
    });
    let bounds = stage.world_bounds(bar).unwrap();
    assert_near(bounds.min, vec2(-10.0, 0.0));
    assert_near(bounds.max, vec2(0.0, 20.0));

    let mut mesh = Mesh::new();
    mesh.push_rect(Rect::new(-5.0, -5.0, 10.0, 10.0), Color::RED);
    let group = stage.root_add(Place::default().at(vec2(100.0, 0.0)));
    add(&mut stage, group, Place::mesh(mesh));
    add(&mut stage, group, square(20.0, 20.0));
    add(&mut stage, group, square(f32::NAN, 0.0));
    assert_eq!(stage.world_bounds(group), Ok(Rect::NOTHING));
    assert_eq!(
        stage.subtree_bounds(group),
        Ok(Rect::new(95.0, -5.0, 35.0, 35.0))
    );
}

#[test]
fn a_node_with_a_bad_number_draws_nothing_catches_nothing_and_harms_no_other() {
    let edits: [fn(&mut Place, f32); 5] = [
        |place, bad| place.pos.x = bad,
        |place, bad| place.rotation = bad,
        |place, bad| place.scale.y = bad,
        |place, bad| place.origin.y = bad,
        |place, bad| place.size.x = bad,
    ];
    let mut places = vec![
        Place {
            size: vec2(-10.0, -10.0),
            ..square(10.0, 10.0)
        },
        Place {
            scale: Vec2::ZERO,
            ..square(5.0, 5.0)
        },
    ];
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        places.extend(edits.map(|edit| {
            let mut place = square(0.0, 0.0);
            edit(&mut place, bad);
            place
        }));
    }
    for place in places {
        let mut stage = Stage::new();
        let group = stage.root_add(Place {
            y_sort: true,
            ..Place::default()
        });
        let good = add(&mut stage, group, square(1.0, -1.0));
        add(&mut stage, group, place.clone());
        assert_eq!(stage.pick(vec2(5.0, 5.0)), Some(good), "{place:?}");
        assert_eq!(drawn_xs(&mut stage), [1.0], "{place:?}");
        assert_eq!(
            stage.draw_list().chunks().next().unwrap().bounds(),
            Rect::new(1.0, -1.0, 10.0, 10.0)
        );
    }
}

#[test]
#[expect(
    clippy::disallowed_methods,
    reason = "the standard library is the reference"
)]
fn any_finite_angle_composes_rightly() {
    let mut stage = Stage::new();
    let angles = [0.3, 8191.0, 8193.0, -1e6, 3e12, f32::MAX];
    let nodes = angles.map(|rotation| {
        stage.root_add(Place {
            rotation,
            ..Place::default()
        })
    });
    stage.compose();
    for (node, angle) in nodes.into_iter().zip(angles) {
        let (sin, cos) = f64::from(angle).sin_cos();
        assert_near(
            stage.world_point(node, Vec2::X * 1000.0).unwrap(),
            vec2(cos as f32, sin as f32) * 1000.0,
        );
    }
}

#[test]
fn data_goes_with_its_node() {
    let mut stage = Stage::new();
    let [a, b] = [(); 2].map(|()| stage.root_add(Place::default()));
    assert_eq!(stage.data_insert(a, 1_u8), Ok(None));
    assert_eq!(stage.data_insert(a, 2_u8), Ok(Some(1)));
    stage.data_insert(a, "text").unwrap();
    stage.data_insert(b, 3_u8).unwrap();
    let copy = stage.clone();
    stage.node_remove(a).unwrap();
    let reused = stage.root_add(Place::default());
    *stage.data_mut::<u8>(b).unwrap() += 1;

    assert_eq!(
        (stage.data::<u8>(a), stage.data::<u8>(reused)),
        (None, None)
    );
    assert_eq!(stage.data_iter::<u8>().collect::<Vec<_>>(), [(b, &4)]);
    assert_eq!((copy.data(a), copy.data(b)), (Some(&"text"), Some(&3_u8)));
    assert_eq!(
        (stage.data_remove::<u8>(b), stage.data_remove::<u8>(b)),
        (Some(4), None)
    );
    assert!(stage.data_insert(a, 0_u8).is_err());
}

#[test]
fn any_angle_composes_to_the_same_bits_whichever_of_its_neighbours_turn() {
    let mut stage = Stage::new();
    let parent = stage.root_add(square(3.0, 4.0));
    let nodes: Vec<_> = (0..150)
        .map(|x| add(&mut stage, parent, square(x as f32, 0.0)))
        .collect();
    for (stride, angle) in [
        (1, 0.3),
        (1, 1e3),
        (7, 0.7),
        (7, 1e30),
        (2, 9.0),
        (100, 1e9),
    ] {
        stage.node_mut(parent).unwrap().turn_by(0.1);
        for (&node, times) in nodes.iter().step_by(stride).zip(1..) {
            let mut node = stage.node_mut(node).unwrap();
            node.set_rotation(angle * times as f32)
                .set_scale(vec2(times as f32, -2.0));
        }
        let worlds = |stage: &Stage| -> Vec<_> {
            nodes
                .iter()
                .map(|&node| stage.world_transform(node))
                .collect()
        };
        let one_by_one = worlds(&stage);
        stage.compose();
        assert_eq!(worlds(&stage), one_by_one, "every {stride}, by {angle}");
    }
}
