//! When steps begin and end.

use stage_core::glam::vec2;
use stage_core::{Color, Ease, Material, Tween};

use crate::rig::*;

#[test]
fn time_left_over_carries_into_the_next_step() {
    let steps = || (0..100).map(|_| slide("a", 1.0, 0.03));
    assert_eq!(Rig::new(steps()).tick(0.045).x("a"), 1.5);
    for rate in [1, 7, 30, 50, 60, 144] {
        let mut rig = Rig::new(steps());
        assert_eq!(rig.finish(1.0 / rate as f32), 3 * rate);
        assert_eq!(rig.x("a"), 100.0);
    }
}

#[test]
fn a_tween_in_a_script_does_what_it_does_on_the_tree() {
    let source =
        "shader_type canvas_item; uniform float gone = 0.0; void fragment() { COLOR.a = gone; }";
    let material = Material::compile("fade", source).unwrap();
    let hop = Tween::move_by(vec2(3.0, -8.0), 0.25).ease(Ease::OutBack);
    let tween = (hop.yoyo().repeat(2).then(Tween::color(Color::RED, 0.3)))
        .then(Tween::value("gone", 1.0, 0.2))
        .delay(0.1);
    let mut rig = Rig::new([Step::tween("a", tween.clone())]);
    let (a, b) = (rig.id("a"), rig.id("b"));
    for node in [a, b] {
        rig.stage.node_mut(node).unwrap().set_material(&material);
    }
    rig.stage.tween(b, tween).unwrap();
    for _ in 0..100 {
        rig.tick(TICK);
        let [a, b] = ["a", "b"].map(|name| rig.node(name));
        assert_eq!((a.pos(), a.color()), (b.pos(), b.color()));
        assert_eq!(a.material_value("gone"), b.material_value("gone"));
        assert_eq!(rig.runner.is_finished(), !rig.stage.is_tweening(b.id()));
    }
    assert_eq!(rig.node("a").material_value("gone"), Some(&[1.0][..]));
}

#[test]
fn a_move_takes_as_long_as_the_way_from_where_it_begins() {
    let mut rig = Rig::new([
        slide("a", 10.0, 1.0),
        Step::move_to("a", vec2(40.0, 40.0), 25.0),
    ]);
    assert_eq!(rig.tick(2.0).node("a").pos(), vec2(25.0, 20.0));
    assert_eq!(rig.finish(TICK), 60);
    assert_eq!(rig.node("a").pos(), vec2(40.0, 40.0));
}

#[test]
fn events_side_by_side_come_in_the_order_of_their_times_within_one_tick() {
    let mut rig = Rig::new([
        Step::parallel([
            after(0.1, 1).then(after(0.2, 3)),
            after(0.2, 2).then(after(0.1, 4)),
        ]),
        Step::event(5),
    ]);
    assert_eq!(rig.tick(10.0).events, [1, 2, 3, 4, 5]);
}

#[test]
fn links_of_tweens_side_by_side_take_turns_within_one_tick() {
    let late = Tween::wait(2.0)
        .then(Tween::move_by(east(1.0), 1.0))
        .delay(1.0);
    let early = Tween::pos(east(10.0), 1.0).then(Tween::wait(9.0));
    let mut rig = Rig::new([Step::parallel([late, early].map(|it| Step::tween("a", it)))]);
    assert_eq!(rig.tick(60.0).x("a"), 11.0);
}

#[test]
fn a_race_stops_the_others_at_the_moment_that_one_ends() {
    let slow = slide("a", 100.0, 1.0).then(Step::event(1));
    let mut rig = Rig::new([
        Step::race([slow, after(0.25, 2), after(0.25, 3)]),
        Step::event(4),
    ]);
    assert_eq!((rig.tick(5.0).x("a"), &rig.events[..]), (25.0, &[2, 4][..]));
}

#[test]
fn each_round_of_a_loop_starts_from_where_the_last_left_off() {
    let mut rig = Rig::new([
        slide("a", 2.0, 0.1).repeat(3),
        slide("b", 2.0, 0.1).forever(),
    ]);
    rig.tick(1.05);
    assert_eq!((rig.x("a"), rig.x("b")), (6.0, 15.0));
}

#[test]
fn empty_groups_and_odd_times_take_no_time() {
    let mut rig = Rig::new([
        Step::sequence([]),
        Step::parallel([]),
        Step::race([]),
        after(1.0, 1).repeat(0),
        Step::wait(-1.0),
        Step::wait(f32::NAN),
        after(1.0, 2),
    ]);
    for dt in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(rig.tick(dt).events.is_empty());
    }
    assert_eq!((rig.finish(TICK), rig.events), (60, vec![2]));
    assert_eq!(Rig::new([]).finish(0.0), 1);
}

#[test]
fn the_steps_after_an_event_see_what_the_game_did_about_it() {
    let mut rig = Rig::new([after(0.5, 1), slide("cat", 10.0, 1.0)]);
    rig.runner.update(&mut rig.stage, 1.0).unwrap();
    while rig.runner.next_event(&mut rig.stage).unwrap().is_some() {
        rig.stage.root_add(named("cat"));
    }
    assert_eq!(rig.x("cat"), 5.0);
}

#[test]
fn events_that_were_not_taken_wait_and_no_time_is_lost() {
    let mut rig = Rig::new([after(0.5, 1), slide("a", 10.0, 10.0)]);
    for _ in 0..3 {
        rig.runner.update(&mut rig.stage, 1.0).unwrap();
    }
    assert_eq!(rig.x("a"), 0.0);
    assert_eq!((rig.tick(0.0).x("a"), rig.events), (2.5, vec![1]));
}
