use std::f32::consts::FRAC_PI_2;

use stage_core::glam::{Vec2, vec2};
use stage_core::{
    Follow, LayerMotion, NodeId, Place, Rect, Shake, Stage, StageError, View, ViewId,
};

use crate::support::{add, assert_near, drawn_at, square};

const DT: f32 = 1.0 / 60.0;

/// A 200x100 screen with a square at the origin.
fn scene() -> (Stage, NodeId) {
    let mut stage = Stage::new();
    stage.set_screen_size(vec2(200.0, 100.0));
    let node = stage.root_add(square(0.0, 0.0));
    (stage, node)
}

fn tick(stage: &mut Stage, node: NodeId, stride: Vec2) {
    stage.begin_tick();
    stage.node_mut(node).unwrap().move_by(stride);
    stage.advance(DT);
}

#[test]
fn an_untouched_camera_shows_the_world_from_the_corner() {
    let (mut stage, _) = scene();
    assert_eq!(drawn_at(&mut stage, 1.0), [Vec2::ZERO]);
    assert_eq!(
        stage.camera().visible_rect(),
        Rect::new(0.0, 0.0, 200.0, 100.0)
    );
    stage.begin_tick();
    stage.set_screen_size(vec2(333.0, 77.0));
    assert_eq!(drawn_at(&mut stage, 0.5), [Vec2::ZERO]);
}

#[test]
fn the_screen_and_the_world_convert_both_ways() {
    let (mut stage, _) = scene();
    stage
        .camera_mut()
        .set_center(vec2(10.0, 10.0))
        .set_zoom(2.0)
        .set_rotation(FRAC_PI_2);
    assert_near(
        stage
            .world_to_screen(ViewId::MAIN, vec2(10.0, 15.0))
            .unwrap(),
        vec2(110.0, 50.0),
    );
    assert_near(
        stage
            .screen_to_world(ViewId::MAIN, vec2(110.0, 50.0))
            .unwrap(),
        vec2(10.0, 15.0),
    );
}

#[test]
fn a_camera_is_interpolated_unless_it_teleports() {
    let (mut stage, _) = scene();
    stage.begin_tick();
    stage.camera_mut().set_center(vec2(90.0, 50.0));
    assert_eq!(drawn_at(&mut stage, 0.5), [vec2(5.0, 0.0)]);
    stage.camera_mut().teleport(vec2(90.0, 50.0));
    assert_eq!(drawn_at(&mut stage, 0.5), [vec2(10.0, 0.0)]);
}

#[test]
fn parallax_scrolls_a_share_and_a_fixed_layer_not_at_all() {
    let (mut stage, _) = scene();
    stage.set_layer_motion(1, LayerMotion::Parallax(vec2(0.5, 0.0)));
    stage.set_layer_motion(2, LayerMotion::Fixed);
    for layer in [1, 2] {
        stage.root_add(Place {
            layer,
            ..square(0.0, 0.0)
        });
    }
    stage
        .camera_mut()
        .set_center(vec2(20.0, 10.0))
        .set_zoom(2.0);
    assert_eq!(
        drawn_at(&mut stage, 1.0),
        [vec2(60.0, 30.0), vec2(80.0, 50.0), Vec2::ZERO]
    );
}

#[test]
fn a_follower_waits_for_its_target_to_leave_the_dead_zone() {
    let (mut stage, node) = scene();
    stage.camera_mut().set_follow(Follow {
        dead_zone: vec2(20.0, 20.0),
        ..Follow::new(node)
    });
    tick(&mut stage, node, Vec2::ZERO);
    assert_eq!(drawn_at(&mut stage, 0.0), [vec2(100.0, 50.0)]);
    tick(&mut stage, node, vec2(9.0, -9.0));
    assert_eq!(stage.camera().center(), Vec2::ZERO);
    tick(&mut stage, node, vec2(6.0, 0.0));
    assert_eq!(stage.camera().center(), vec2(5.0, 0.0));
    stage.node_remove(node).unwrap();
    stage.advance(DT);
    assert_eq!(
        (stage.camera().following(), stage.camera().center()),
        (None, vec2(5.0, 0.0))
    );
}

#[test]
fn smoothing_halves_the_gap_in_its_time_at_any_tick_rate() {
    for steps in [1, 6, 50] {
        let (mut stage, node) = scene();
        stage
            .camera_mut()
            .set_center(vec2(80.0, 0.0))
            .set_follow(Follow {
                smoothing: 0.5,
                ..Follow::new(node)
            });
        (0..steps).for_each(|_| stage.advance(0.5 / steps as f32));
        assert_near(stage.camera().center(), vec2(40.0, 0.0));
    }
}

#[test]
fn a_tight_follower_teleports_with_its_target() {
    let (mut stage, node) = scene();
    stage.camera_mut().set_follow(Follow::new(node));
    tick(&mut stage, node, Vec2::ZERO);
    stage.begin_tick();
    stage.node_mut(node).unwrap().teleport(vec2(900.0, 0.0));
    stage.advance(DT);
    assert_eq!(drawn_at(&mut stage, 0.3), [vec2(100.0, 50.0)]);
}

#[test]
fn bounds_hold_the_picture_in_and_centre_a_small_world() {
    let (mut stage, _) = scene();
    let camera = stage
        .camera_mut()
        .set_bounds(Rect::new(0.0, 0.0, 1000.0, 60.0))
        .set_center(vec2(-50.0, 500.0));
    assert_eq!(camera.center(), vec2(100.0, 30.0));
    assert_eq!(camera.set_zoom(2.0).center(), vec2(50.0, 35.0));
    assert_near(
        camera.set_zoom(4.0).set_rotation(FRAC_PI_2).center(),
        vec2(12.5, 35.0),
    );
}

#[test]
fn a_shake_is_seeded_bounded_and_ends() {
    let path = |seed| {
        let (mut stage, node) = scene();
        stage.camera_mut().shake(Shake {
            seed,
            strength: 5.0,
            ..Shake::default()
        });
        let mut step = |_| {
            tick(&mut stage, node, Vec2::ZERO);
            assert_eq!(stage.camera().center(), vec2(100.0, 50.0));
            drawn_at(&mut stage, 1.0)[0]
        };
        (0..30).map(&mut step).collect::<Vec<_>>()
    };
    assert_eq!(path(1), path(1));
    assert_ne!(path(1), path(2));
    assert!(
        path(1).iter().all(|at| at.abs().max_element() <= 5.0)
            && path(1).iter().any(|at| at.length() > 1.0)
    );
    assert_eq!(path(1)[25..], [Vec2::ZERO; 5]);
}

#[test]
fn a_shake_can_be_kept_within_the_bounds() {
    let bounds = Rect::new(0.0, 0.0, 400.0, 300.0);
    // How far outside the bounds it showed, and how far the picture moved.
    let shaken = |within_bounds, pos, zoom, rotation, snap| {
        let (mut stage, node) = scene();
        let floor = Place {
            size: bounds.size(),
            ..square(0.0, 0.0)
        };
        stage.root_add(floor);
        stage.node_mut(node).unwrap().set_pos(pos);
        stage.set_pixel_snap(snap);
        let camera = stage.camera_mut().set_zoom(zoom).set_rotation(rotation);
        camera.set_bounds(bounds).set_follow(Follow::new(node));
        tick(&mut stage, node, Vec2::ZERO);
        let at_rest = stage.world_to_screen(ViewId::MAIN, Vec2::ZERO).unwrap();
        stage.camera_mut().shake(Shake {
            within_bounds,
            ..Shake::default()
        });
        let (mut outside, mut moved) = (0.0_f32, 0.0_f32);
        for _ in 0..30 {
            tick(&mut stage, node, Vec2::splat(0.13));
            for alpha in [0.3, 1.0] {
                let list = stage.view_draw_list(ViewId::MAIN, alpha).unwrap();
                let to_screen = list.chunks().next().unwrap().transform();
                let seen = Rect::new(0.0, 0.0, 200.0, 100.0).transformed(to_screen.inverse());
                let beyond = (bounds.min - seen.min).max(seen.max - bounds.max);
                outside = outside.max(beyond.max_element());
                moved = moved.max(to_screen.translation.distance(at_rest));
            }
        }
        (outside, moved)
    };
    for pos in [Vec2::ZERO, vec2(400.0, 300.0), vec2(101.3, 290.0)] {
        for (zoom, rotation, snap) in [(1.0, 0.0, false), (1.0, 0.0, true), (3.0, 0.0, true)]
            .into_iter()
            .chain([(2.0, 0.7, false), (0.4, 0.0, false)])
        {
            let (outside, moved) = shaken(true, pos, zoom, rotation, snap);
            // At the smallest zoom the bounds are 100 too narrow, and are centred.
            let unavoidable = if zoom < 1.0 { 50.0 } else { 0.0 };
            assert!(outside < unavoidable + 0.001, "{outside} {pos} {zoom}");
            assert!(moved > 1.0, "{pos} {zoom}");
            assert!(shaken(false, pos, zoom, rotation, snap).0 > unavoidable + 0.3);
        }
    }
    let in_the_open = |within_bounds| shaken(within_bounds, vec2(200.0, 150.0), 2.0, 0.7, false);
    assert_eq!(in_the_open(true), in_the_open(false));
}

#[test]
fn pixel_snapping_holds_a_followed_sprite_steady_while_the_world_glides() {
    for (zoom, smoothing, offset) in [
        (1.0, 0.0, 0.0),
        (1.0, 0.0, 0.5),
        (3.0, 0.0, 0.3),
        (1.0, 0.1, 0.0),
        (2.0, 0.1, 0.0),
    ] {
        let (mut stage, node) = scene();
        add(&mut stage, node, square(0.4, 0.6));
        stage.root_add(Place {
            size: vec2(2000.0, 10.0),
            ..square(0.0, 0.0)
        });
        stage.set_pixel_snap(true);
        stage.camera_mut().set_zoom(zoom).set_follow(Follow {
            smoothing,
            offset: Vec2::splat(offset),
            ..Follow::new(node)
        });
        let mut frames = Vec::new();
        for _ in 0..200 {
            tick(&mut stage, node, vec2(0.37, 0.0));
            frames.extend([0.0, 0.4, 0.8].map(|alpha| drawn_at(&mut stage, alpha)));
        }
        assert!(frames.concat().iter().all(|at| *at == at.round()));
        for pair in frames[300..].windows(2) {
            assert_eq!(
                pair[0][..2],
                pair[1][..2],
                "zoom {zoom}, smoothing {smoothing}"
            );
            assert!(pair[1][2].x <= pair[0][2].x);
        }
    }
}

#[test]
fn pixel_snapping_holds_the_world_still_while_the_camera_is() {
    let (mut stage, node) = scene();
    stage.root_add(square(0.0, 0.0));
    stage.set_pixel_snap(true);
    stage
        .camera_mut()
        .set_center(vec2(0.4, 0.0))
        .set_follow(Follow {
            dead_zone: vec2(100.0, 100.0),
            ..Follow::new(node)
        });
    for _ in 0..60 {
        tick(&mut stage, node, vec2(0.37, 0.0));
        assert_eq!(drawn_at(&mut stage, 0.5)[1], vec2(100.0, 50.0));
    }
}

#[test]
fn a_bad_zoom_shows_nothing_and_is_an_error_to_convert_through() {
    for zoom in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let (mut stage, node) = scene();
        stage
            .camera_mut()
            .set_zoom(zoom)
            .set_bounds(Rect::new(0.0, 0.0, 500.0, 500.0))
            .set_follow(Follow::new(node));
        tick(&mut stage, node, Vec2::ZERO);
        assert_eq!(
            (drawn_at(&mut stage, 0.5), stage.screen_pick(Vec2::ONE)),
            (vec![], None)
        );
        assert_eq!(
            stage.screen_to_world(ViewId::MAIN, Vec2::ONE),
            Err(StageError::BrokenCamera(ViewId::MAIN))
        );
        stage.begin_tick();
        stage.camera_mut().set_zoom(1.0);
        assert_eq!(drawn_at(&mut stage, 0.5).len(), 1);
    }
}

#[test]
fn bad_numbers_do_not_lose_a_camera() {
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let (mut stage, node) = scene();
        let follow = Follow {
            smoothing: bad,
            dead_zone: Vec2::splat(bad),
            ..Follow::new(node)
        };
        let shake = Shake {
            duration: bad,
            frequency: bad,
            strength: bad,
            ..Shake::default()
        };
        stage.camera_mut().set_follow(follow).shake(shake);
        tick(&mut stage, node, Vec2::ZERO);
        tick(&mut stage, node, Vec2::splat(bad));
        stage.advance(bad);
        assert!(
            stage
                .world_to_screen(ViewId::MAIN, Vec2::ZERO)
                .unwrap()
                .is_finite()
        );
    }
}

#[test]
fn a_removed_view_is_an_error_and_the_main_one_stays() {
    let mut stage = Stage::new();
    let view = stage.view_add(View::default());
    assert_eq!(stage.views().collect::<Vec<_>>(), [ViewId::MAIN, view]);
    stage.view_remove(view).unwrap();
    assert_eq!(
        stage.view_draw_list(view, 1.0).err(),
        Some(StageError::StaleView(view))
    );
    assert_eq!(stage.view_remove(ViewId::MAIN), Err(StageError::MainView));
}
