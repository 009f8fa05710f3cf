//! Shapes as signed distances: negative inside.

use stage::prelude::*;

pub(crate) type Shape = Box<dyn Fn(Vec2) -> f32>;

pub(crate) fn disc(x: f32, y: f32, radius: f32) -> Shape {
    rod((x, y), (x, y), radius)
}

pub(crate) fn rod(from: (f32, f32), to: (f32, f32), radius: f32) -> Shape {
    Box::new(move |point| distance_to_segment(point, from.into(), to.into()) - radius)
}

pub(crate) fn oval(x: f32, y: f32, half_width: f32, half_height: f32) -> Shape {
    let radii = vec2(half_width, half_height);
    Box::new(move |point| (((point - vec2(x, y)) / radii).length() - 1.0) * radii.min_element())
}

pub(crate) fn slab(x: f32, y: f32, half_width: f32, half_height: f32, rounding: f32) -> Shape {
    Box::new(move |point| {
        let beyond = (point - vec2(x, y)).abs() - vec2(half_width, half_height) + rounding;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - rounding
    })
}

pub(crate) fn polygon(corners: impl IntoIterator<Item = (f32, f32)>) -> Shape {
    let corners: Vec<Vec2> = corners.into_iter().map(Vec2::from).collect();
    Box::new(move |point| {
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
        let distance = edges()
            .map(|(&a, &b)| distance_to_segment(point, a, b))
            .fold(f32::MAX, f32::min);
        let crossed = edges().filter(|&(&a, &b)| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        });
        if crossed.count() % 2 == 1 {
            -distance
        } else {
            distance
        }
    })
}

/// A shape on the right, and its mirror image on the left.
pub(crate) fn pair(shape: Shape) -> Shape {
    Box::new(move |point| shape(vec2(point.x.abs(), point.y)))
}

pub(crate) fn union(shapes: impl Into<Vec<Shape>>) -> Shape {
    let shapes = shapes.into();
    Box::new(move |point| {
        shapes
            .iter()
            .map(|shape| shape(point))
            .fold(f32::MAX, f32::min)
    })
}

pub(crate) fn without(shape: Shape, hole: Shape) -> Shape {
    Box::new(move |point| shape(point).max(-hole(point)))
}

fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
