//! Has its own binary because it replaces the allocator.
#![cfg(test)]

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{
    Color, Filter, Image, Place, Rect, Resources, Sequence, Sequences, Stage, Texture, Tween, math,
};
use stage_paint::{
    Emitter, Painter, Repeat, Shape, StagePaint, advance_particles, refresh_paint,
    refresh_particles,
};

const DT: f32 = 1.0 / 60.0;

fn texture() -> Texture {
    Resources::new().texture_add(
        Image::filled(uvec2(8, 8), Color::RED).unwrap(),
        Filter::Linear,
    )
}

/// How often 120 frames allocate, after as many to warm up.
fn steady_allocations(mut frame: impl FnMut(f32)) -> u64 {
    let mut run = || (0..120).for_each(|tick| frame(tick as f32 * DT));
    run();
    allocation_counter::measure(run).count_total
}

#[test]
fn a_painter_does_not_allocate() {
    let (mut painter, mut stage, texture) = (Painter::new(), Stage::new(), texture());
    let node = stage.root_add(Place::default());
    let count = steady_allocations(|time| {
        let star: [Vec2; 7] =
            std::array::from_fn(|tip| math::direction(tip as f32 * 2.7 + time) * 40.0);
        painter.rounded_rect(Rect::new(time, 0.0, 50.0, 20.0), 5.0, Color::RED);
        painter.circle_outline(star[0], 20.0, 2.0, Color::RED);
        painter.line(star[0], star[1], 3.0, Color::RED);
        painter.sprite(texture, star[2]);
        painter.polygon(&star, Color::RED);
        painter.polyline(&star, 1.0, Color::RED);
        painter.polygon_outline(&star, 4.0, Color::RED);
        painter.present(&mut stage.node_mut(node).unwrap());
        assert_eq!(stage.draw_list().len(), 1);
    });
    assert_eq!(count, 0);
}

#[test]
fn particles_shapes_and_a_scrolling_repeat_do_not_allocate() {
    let mut stage = Stage::new();
    let ship = stage
        .shape_add(None, Vec2::ZERO, Shape::circle(Vec2::ZERO, 9.0))
        .unwrap();
    let trail = stage
        .emitter_add(
            None,
            Vec2::ZERO,
            Emitter {
                rate: 100.0,
                source: Some(ship),
                ..Emitter::default()
            },
        )
        .unwrap();
    let sky = stage
        .repeat_add(
            None,
            Rect::new(0.0, 0.0, 90.0, 50.0),
            Repeat::new(texture()),
        )
        .unwrap();
    let count = steady_allocations(|time| {
        stage.begin_tick();
        stage
            .node_mut(ship)
            .unwrap()
            .set_pos(vec2(time, 0.0))
            .set_rotation(time);
        stage.particles_mut(trail).unwrap().burst(1);
        stage.repeat_mut(sky).unwrap().offset.x = time * 9.0;
        advance_particles(&mut stage, DT);
        refresh_particles(&mut stage, 0.5);
        refresh_paint(&mut stage, 2.0);
        assert!(stage.draw_list().len() >= 2);
    });
    assert_eq!(count, 0);
}

#[test]
fn clocks_do_not_allocate_even_when_started_every_tick() {
    let mut stage = Stage::new();
    let [hero, coin] = [(); 2].map(|()| stage.root_add(Place::default()));
    let sequence = Sequence::new([texture(); 3], 30.0).marker(0, "step");
    let sequences = Sequences::new([("walk", sequence.clone()), ("run", sequence)]).unwrap();
    let count = steady_allocations(|time| {
        stage
            .play(hero, &sequences, if time < 1.0 { "walk" } else { "run" })
            .unwrap();
        stage.tween(hero, Tween::depth(time, 0.5)).unwrap();
        let chain = Tween::pos(Vec2::splat(time), 0.1)
            .then(Tween::wait(0.1))
            .then(Tween::alpha(0.5, 0.1));
        stage.tween(hero, chain.forever()).unwrap();
        stage.tween(coin, Tween::alpha(time, DT)).unwrap();
        stage.advance(DT);
        assert!(stage.clock_events().any(|event| event.node() == coin));
    });
    assert_eq!(count, 0);
}
