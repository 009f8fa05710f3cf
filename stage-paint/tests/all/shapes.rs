use std::f32::consts::{PI, TAU};

use stage_core::glam::{Vec2, vec2};
use stage_core::{
    Color, Image, LayerMotion, NodeId, Place, Rect, Resources, Rng, Stage, View, math,
};
use stage_paint::{Cap, Join, Shape, StagePaint, refresh_paint};

use crate::support::{AWKWARD, mesh_of, pixels, render, render_shape, shown_mesh};

const MIDDLE: Vec2 = vec2(32.0, 32.0);
const HALF_WHITE: Color = Color::WHITE.with_alpha(0.5);

/// How many pixels' worth of red there is.
fn area(image: &Image) -> f32 {
    pixels(image)
        .map(|(_, [red, ..])| f32::from(red) / 255.0)
        .sum()
}

fn distance_to_path(point: Vec2, path: &[Vec2], closed: bool) -> f32 {
    let edges = path
        .iter()
        .zip(path.iter().cycle().skip(1))
        .take(path.len() - usize::from(!closed));
    let distance = |(&from, &to): (&Vec2, &Vec2)| {
        let along = (point - from).dot(to - from) / (to - from).length_squared();
        point.distance(from.lerp(to, if along > 0.0 { along.min(1.0) } else { 0.0 }))
    };
    edges.map(distance).fold(f32::MAX, f32::min)
}

fn winds_round(point: Vec2, outline: &[Vec2]) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let angle = |(&from, &to): (&Vec2, &Vec2)| (from - point).angle_to(to - point);
    edges.map(angle).sum::<f32>().abs() > PI
}

fn scribble(rng: &mut Rng, most: usize) -> Vec<Vec2> {
    let count = 3 + rng.below(most - 2);
    // Points on a coarse grid make edges that overlap and corners that touch.
    let grid = if rng.chance(0.5) { 8.0 } else { 0.001 };
    (0..count)
        .map(|_| (rng.point_in(Rect::new(6.0, 6.0, 52.0, 52.0)) / grid).round() * grid)
        .collect()
}

#[test]
fn each_shape_covers_its_true_area() {
    let rect = Rect::new(10.3, 12.6, 40.0, 30.0);
    let (from, to) = (vec2(14.0, 10.0), vec2(44.0, 50.0));
    let elbow = [vec2(12.0, 12.0), vec2(52.0, 12.0), vec2(52.0, 52.0)];
    let arrow = [
        vec2(8.0, 8.0),
        vec2(56.0, 32.0),
        vec2(8.0, 56.0),
        vec2(24.0, 32.0),
    ];
    let bow_tie = [
        vec2(8.0, 8.0),
        vec2(56.0, 56.0),
        vec2(56.0, 8.0),
        vec2(8.0, 56.0),
    ];
    let (corners, white) = (rect.corners(), Color::WHITE);
    let cases = [
        (Shape::rect(rect), 1200.0),
        (Shape::rect(rect).stroke(3.0, white), 1200.0 - 34.0 * 24.0),
        (Shape::rect(rect).stroke(300.0, white), 1200.0),
        (Shape::rounded_rect(rect, 10.0), 800.0 + 100.0 * PI),
        (Shape::rounded_rect(rect, 1e9), 300.0 + 225.0 * PI),
        (Shape::circle(MIDDLE, 25.0), 625.0 * PI),
        (Shape::circle(MIDDLE, 25.0).stroke(5.0, white), 225.0 * PI),
        (Shape::ellipse(MIDDLE, vec2(30.0, 10.0)), 300.0 * PI),
        // Its perimeter is 133.65.
        (
            Shape::ellipse(MIDDLE, vec2(30.0, 10.0)).stroke(3.0, white),
            133.65 * 3.0 - 9.0 * PI,
        ),
        (Shape::line(from, to).stroke(8.0, white), 400.0),
        (
            Shape::line(from, to).stroke(8.0, white).cap(Cap::Square),
            464.0,
        ),
        (
            Shape::line(from, to).stroke(8.0, white).cap(Cap::Round),
            400.0 + 16.0 * PI,
        ),
        (
            Shape::line(to, to).stroke(20.0, white).cap(Cap::Round),
            100.0 * PI,
        ),
        (Shape::polyline(&elbow).stroke(20.0, white), 1600.0),
        (
            Shape::polyline(&elbow)
                .stroke(20.0, white)
                .join(Join::Bevel),
            1550.0,
        ),
        (
            Shape::polyline(&elbow)
                .stroke(20.0, white)
                .join(Join::Round),
            1500.0 + 25.0 * PI,
        ),
        (Shape::polygon(&corners).stroke(4.0, white), 560.0),
        (Shape::polygon(&arrow), 768.0),
        (Shape::polygon(&bow_tie), 1152.0),
    ];
    for (shape, want) in cases {
        let smooth = area(&render_shape(shape.clone()));
        assert!(
            (smooth - want).abs() < want * 0.007,
            "{smooth}, not {want}: {shape:?}"
        );
        let crisp = render_shape(shape.clone().crisp());
        assert!((area(&crisp) - want).abs() < want * 0.04, "{shape:?}");
        assert!(pixels(&crisp).all(|(_, [red, ..])| red == 0 || red == 255));
    }
}

#[test]
fn what_is_thinner_than_a_pixel_is_fainter_and_never_lost() {
    for width in [0.25, 0.5, 1.0, 1.1, 1.5] {
        let cases = [
            (
                Shape::line(vec2(14.0, 10.0), vec2(44.0, 50.0)).stroke(width, Color::WHITE),
                50.0,
            ),
            (Shape::rect(Rect::new(10.0, 20.1, 40.0, width)), 40.0),
            (
                Shape::circle(MIDDLE, 20.0).stroke(width, Color::WHITE),
                19.5 * TAU,
            ),
        ];
        for (shape, length) in cases {
            let got = area(&render_shape(shape)) / length;
            assert!((got - width).abs() < width * 0.04, "{got}, not {width}");
        }
    }
}

#[test]
fn upright_edges_on_whole_pixels_are_exact_at_any_whole_zoom() {
    let rect = Rect::new(2.0, 3.0, 12.0, 9.0);
    let (corners, row) = (rect.corners(), Rect::new(2.0, 3.0, 12.0, 1.0));
    let cases = [
        (Shape::rect(rect).fill(Color::RED), vec![(rect, Color::RED)]),
        (
            Shape::polygon(&corners).fill(Color::RED),
            vec![(rect, Color::RED)],
        ),
        (
            Shape::line(vec2(2.0, 3.5), vec2(14.0, 3.5)).fill(Color::RED),
            vec![(row, Color::RED)],
        ),
        (
            Shape::rect(rect).fill(Color::BLUE).stroke(1.0, Color::RED),
            vec![(rect, Color::RED), (rect.grown(-1.0), Color::BLUE)],
        ),
    ];
    for (shape, solids) in cases {
        for zoom in [1.0, 2.0, 3.0] {
            let [mut got, mut want] = [(); 2].map(|()| Stage::new());
            got.shape_add(None, Vec2::ZERO, shape.clone()).unwrap();
            for &(rect, color) in &solids {
                want.root_add(Place::solid(rect.size(), color).at(rect.min));
            }
            let [got, want] = [got, want].map(|mut stage| {
                stage
                    .camera_mut()
                    .set_zoom(zoom)
                    .set_center(Vec2::splat(32.0 / zoom));
                refresh_paint(&mut stage, 1.0);
                render(&mut stage, &Resources::new())
            });
            assert!(
                area(&want) > 0.0 && got.pixels() == want.pixels(),
                "{zoom}: {shape:?}"
            );
        }
    }
}

#[test]
fn a_part_of_a_polygon_one_pixel_thick_is_kept() {
    let bar = Rect::new(10.0, 10.0, 20.0, 1.0).corners();
    let flag = [(10, 10), (30, 10), (30, 20), (11, 20), (11, 50), (10, 50)]
        .map(|(x, y)| vec2(x as f32, y as f32));
    assert_eq!(area(&render_shape(Shape::polygon(&bar))), 20.0);
    assert_eq!(area(&render_shape(Shape::polygon(&flag))), 230.0);
}

#[test]
fn a_circle_stays_round_and_sharp_under_a_zoom() {
    let mut stage = Stage::new();
    let node = stage
        .shape_add(None, Vec2::ZERO, Shape::circle(Vec2::ZERO, 1.0))
        .unwrap();
    stage.node_mut(node).unwrap().set_scale(Vec2::splat(3.0));
    stage.camera_mut().set_zoom(10.0).set_center(Vec2::ZERO);
    refresh_paint(&mut stage, 1.0);
    for (pixel, [red, ..]) in pixels(&render(&mut stage, &Resources::new())) {
        let want = (30.5 - pixel.distance(MIDDLE)).clamp(0.0, 1.0);
        assert!((f32::from(red) / 255.0 - want).abs() < 0.06, "{pixel}");
    }
}

#[test]
fn a_shape_is_remade_for_the_screen_and_its_own_layer() {
    let shape = || Shape::circle(Vec2::ZERO, 9.0);
    let mut stage = Stage::new();
    let [world, fixed] = [(); 2].map(|()| stage.shape_add(None, Vec2::ZERO, shape()).unwrap());
    stage.node_mut(fixed).unwrap().set_layer(1);
    stage.set_layer_motion(1, LayerMotion::Fixed);
    stage.camera_mut().set_zoom(2.0);
    refresh_paint(&mut stage, 1.0);
    let twice = shown_mesh(&stage, world).clone();
    assert!(twice != mesh_of(shape()) && shown_mesh(&stage, fixed) == &mesh_of(shape()));
    refresh_paint(&mut stage, 2.0);
    assert!(shown_mesh(&stage, fixed) == &twice);

    // A small change waits until the zoom has come to rest.
    refresh_paint(&mut stage, 2.1);
    assert!(shown_mesh(&stage, fixed) == &twice);
    refresh_paint(&mut stage, 2.1);
    assert!(shown_mesh(&stage, fixed) != &twice);

    stage.paint_forget(fixed);
    let kept = shown_mesh(&stage, fixed).clone();
    refresh_paint(&mut stage, 1.0);
    assert!(shown_mesh(&stage, fixed) == &kept);
}

#[test]
fn the_window_changes_neither_picking_nor_bounds() {
    let star: Vec<_> = (0..5)
        .map(|tip| math::direction(tip as f32 * 0.4 * TAU) * 9.0)
        .collect();
    let shapes = [
        Shape::circle(Vec2::ZERO, 9.0).stroke(2.0, Color::RED),
        Shape::circle(Vec2::ZERO, 9.0).crisp(),
        Shape::polygon(&star),
        Shape::polyline(&star)
            .stroke(2.0, Color::RED)
            .join(Join::Round),
    ];
    for shape in shapes {
        let seen = [1.0, 0.5, 2.0, 7.0].map(|scale| {
            let (mut stage, mut rng) = (Stage::new(), Rng::new(1));
            let node = stage.shape_add(None, MIDDLE, shape.clone()).unwrap();
            refresh_paint(&mut stage, scale);
            let area = Rect::from_center_size(MIDDLE, Vec2::splat(22.0));
            let hits: Vec<_> = (0..3000)
                .map(|_| stage.pick(rng.point_in(area)).is_some())
                .collect();
            (hits, stage.world_bounds(node).unwrap())
        });
        assert!(seen[0].0.contains(&true) && seen[0].0.contains(&false));
        assert!(seen.iter().all(|other| *other == seen[0]), "{shape:?}");
    }
}

#[test]
fn a_translucent_stroke_is_blended_once_even_where_it_crosses_itself() {
    let mut rng = Rng::new(5);
    let (mut inside, mut off, mut slivers) = (0, 0, 0);
    for case in 0..300 {
        let (points, width, closed) =
            (scribble(&mut rng, 9), rng.range(3.0..12.0), rng.chance(0.5));
        let shape = if closed {
            Shape::polygon(&points)
        } else {
            Shape::polyline(&points)
        };
        let shape = shape
            .stroke(width, HALF_WHITE)
            .cap(Cap::Round)
            .join(Join::Round);
        let (crisp, smooth) = (render_shape(shape.clone().crisp()), render_shape(shape));
        for ((pixel, [crisp, ..]), &[smooth, ..]) in pixels(&crisp).zip(smooth.pixels()) {
            let outside = distance_to_path(pixel, &points, closed) - width / 2.0;
            let want = if outside < 0.0 { 128 } else { 0 };
            assert!(
                (crisp > 0) == (want > 0) || outside.abs() < 0.1,
                "case {case} at {pixel}: {crisp}"
            );
            slivers += usize::from(crisp > 128);
            assert!(
                smooth == 0 || outside < 0.7,
                "case {case} at {pixel}: {smooth}"
            );
            inside += usize::from(outside < 0.0);
            off += usize::from(smooth > 136 || (smooth < 128 && outside < -0.7));
        }
    }
    // Rounding can turn a triangle of almost no area over, onto a pixel's centre.
    assert!(slivers * 10_000 < inside, "{slivers} of {inside}");
    // Smoothed edges do overlap in a crack narrower than a pixel.
    assert!(off * 300 < inside, "{off} of {inside}");
}

#[test]
fn a_hole_smaller_than_a_pixel_leaves_no_bright_speck() {
    for radius in [7.2, 7.6, 8.0, 8.5, 9.0] {
        let corners =
            [0.0, 1.0, 2.0].map(|third| MIDDLE + 0.5 + math::direction(third * TAU / 3.0) * radius);
        let image = render_shape(Shape::polygon(&corners).stroke(8.0, HALF_WHITE));
        assert_eq!(
            pixels(&image).map(|(_, [red, ..])| red).max(),
            Some(128),
            "{radius}"
        );
    }
}

#[test]
fn any_polygon_covers_what_it_winds_round_once() {
    let mut rng = Rng::new(6);
    for case in 0..300 {
        let points = scribble(&mut rng, 12);
        let shape = Shape::polygon(&points).fill(HALF_WHITE);
        for (shape, margin) in [(shape.clone().crisp(), 0.02), (shape, 2.5)] {
            for (pixel, [red, ..]) in pixels(&render_shape(shape)) {
                let want = if winds_round(pixel, &points) { 128 } else { 0 };
                assert!(
                    red == want || distance_to_path(pixel, &points, true) < margin,
                    "case {case} at {pixel}: {red}"
                );
            }
        }
    }
}

#[test]
fn a_translucent_border_hides_none_of_the_fill_and_none_of_itself() {
    let shape = Shape::rounded_rect(Rect::new(8.0, 8.0, 48.0, 48.0), 9.0);
    let image = render_shape(shape.fill(Color::BLUE).stroke(6.0, HALF_WHITE));
    assert_eq!(image.pixel(32, 10), Some([128, 128, 128, 255]));
    assert_eq!(image.pixel(32, 14), Some([0, 0, 255, 255]));
    assert!(pixels(&image).all(|(_, [red, ..])| red <= 128));
}

#[test]
fn a_shape_without_area_or_sense_draws_nothing() {
    let spoilt = [Vec2::ZERO, vec2(9.0, 0.0), vec2(9.0, 9.0), Vec2::NAN];
    let flat = [Vec2::ZERO, Vec2::ONE, Vec2::splat(9.0)];
    let mut shapes = vec![
        Shape::polygon(&spoilt),
        Shape::polyline(&spoilt),
        Shape::polygon(&flat),
        Shape::polygon(&[]),
        Shape::polyline(&[]),
        Shape::line(MIDDLE, MIDDLE),
    ];
    for bad in [0.0, -3.0, f32::NAN, f32::INFINITY] {
        shapes.extend([
            Shape::circle(MIDDLE, bad),
            Shape::rect(Rect::new(0.0, 0.0, bad, 9.0)),
            Shape::circle(MIDDLE, 9.0).stroke(bad, Color::RED),
            Shape::polyline(&flat).stroke(bad, Color::RED),
        ]);
    }
    for shape in shapes {
        assert!(mesh_of(shape.clone()).is_empty(), "{shape:?}");
    }
}

#[test]
fn awkward_numbers_give_a_finite_mesh() {
    let mut rng = Rng::new(7);
    for _ in 0..20_000 {
        let mut points = scribble(&mut rng, 10);
        let (cap, join) = (
            *rng.choose(&[Cap::Butt, Cap::Square, Cap::Round]).unwrap(),
            *rng.choose(&[Join::Miter, Join::Bevel, Join::Round])
                .unwrap(),
        );
        let form = rng.below(4);
        let mut number = |usual: f32| {
            if rng.chance(0.2) {
                *rng.choose(&AWKWARD).unwrap()
            } else {
                usual * rng.range(0.5..2.0)
            }
        };
        points[0].x = number(30.0);
        let (stretch, shift) = (vec2(number(1.0), number(1.0)), number(1.0));
        points
            .iter_mut()
            .for_each(|point| *point = *point * stretch + shift);
        let shape = match form {
            0 => Shape::polygon(&points),
            1 => Shape::polyline(&points),
            2 => Shape::ellipse(points[0], points[1]),
            _ => Shape::rounded_rect(Rect::from_pos_size(points[0], points[1]), number(4.0)),
        };
        let shape = shape
            .fill(Color::RED)
            .stroke(number(3.0), Color::BLUE)
            .cap(cap)
            .join(join);
        let mesh = mesh_of(shape.tolerance(number(0.1)).magnified(number(1.0)));
        assert!(
            mesh.is_empty() || (mesh.bounds().min.is_finite() && mesh.bounds().max.is_finite())
        );
    }
}

#[test]
fn a_shape_that_has_rested_follows_any_change_as_a_new_one_does() {
    let changes: [fn(&mut Stage, NodeId); 6] = [
        |stage, parent| _ = stage.node_mut(parent).unwrap().set_scale(Vec2::splat(1.1)),
        |stage, parent| _ = stage.node_mut(parent).unwrap().set_layer(1),
        |stage, _| _ = stage.camera_mut().set_zoom(2.1),
        |stage, _| stage.set_layer_motion(0, LayerMotion::Fixed),
        |stage, _| {
            let view = stage.view_add(View::default());
            stage.view_camera_mut(view).unwrap().set_zoom(5.0);
        },
        |stage, parent| {
            stage.node_mut(parent).unwrap().set_visible(false);
            stage.camera_mut().set_zoom(3.0);
            refresh_paint(stage, 1.0);
            stage.node_mut(parent).unwrap().set_visible(true);
        },
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let [rested, new] = [4, 0].map(|frames| {
            let mut stage = Stage::new();
            stage.camera_mut().set_zoom(2.0);
            stage.set_layer_motion(1, LayerMotion::Fixed);
            let (parent, disc) = (stage.root_add(Place::default()), Shape::circle(MIDDLE, 9.0));
            let node = stage.shape_add(Some(parent), Vec2::ZERO, disc).unwrap();
            (0..frames).for_each(|_| refresh_paint(&mut stage, 1.0));
            change(&mut stage, parent);
            (0..2).for_each(|_| refresh_paint(&mut stage, 1.0));
            shown_mesh(&stage, node).clone()
        });
        assert!(rested == new, "change {number}");
    }
}
