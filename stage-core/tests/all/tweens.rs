use std::f32::consts::{PI, TAU};

use stage_core::glam::{Vec2, vec2};
use stage_core::{Color, Ease, NodeId, NodeRef, Place, Rng, Stage, StageError, Tween, TweenId};

use crate::support::{add, assert_near, drawn_at, square};

fn x_to(x: f32, seconds: f32) -> Tween {
    Tween::pos(vec2(x, 0.0), seconds)
}

struct Rig {
    stage: Stage,
    node: NodeId,
    tween: TweenId,
}

impl Rig {
    fn new(tween: Tween) -> Self {
        let mut stage = Stage::new();
        let node = stage.root_add(square(0.0, 0.0));
        let tween = stage.tween(node, tween).unwrap();
        Self { stage, node, tween }
    }

    fn tick(&mut self, dt: f32) -> NodeRef<'_> {
        self.stage.begin_tick();
        self.stage.advance(dt);
        self.stage.node(self.node).unwrap()
    }

    fn start(&mut self, tween: Tween) -> TweenId {
        self.stage.tween(self.node, tween).unwrap()
    }

    fn ended(&self) -> bool {
        self.stage
            .clock_events()
            .any(|event| event.ends(self.tween))
    }
}

#[test]
fn every_property_passes_its_middle_and_lands_exactly() {
    let (to, color) = (vec2(0.1, 1e7 + 1.0), Color::rgba(0.1, 0.2, 0.3, 0.7));
    let all = || {
        [
            Tween::pos(to, 1.0),
            Tween::rotation(7.3, 1.0),
            Tween::scale(to, 1.0),
            Tween::origin(to, 1.0),
            Tween::size(to, 1.0),
            Tween::alpha(0.1, 1.0),
            Tween::color(color, 1.0),
            Tween::depth(-0.3, 1.0),
        ]
    };
    let landed = Place {
        pos: to,
        rotation: 7.3,
        scale: to,
        origin: to,
        size: to,
        alpha: 0.1,
        color,
        depth: -0.3,
        ..Place::default()
    };
    for &ease in Ease::ALL {
        let mut rig = Rig::new(Tween::wait(1.0));
        for tween in all() {
            rig.start(tween.ease(ease));
        }
        for tick in 1..60 {
            let node = rig.tick(1.0 / 60.0);
            if tick == 30 {
                let share = ease.apply(0.5);
                assert_eq!(
                    (node.pos(), node.rotation(), node.depth()),
                    (to * share, 7.3 * share, -0.3 * share)
                );
            }
            assert_eq!(rig.stage.clock_events().len(), 0);
        }
        assert_eq!(rig.tick(1.0 / 60.0).place(), landed, "{ease:?}");
        assert_eq!(rig.stage.clock_events().len(), 9);
        assert!(!rig.stage.is_tweening(rig.node));
    }
}

#[test]
fn easings_are_continuous_and_have_their_known_values() {
    for &ease in Ease::ALL {
        let ends = [f32::NAN, -1.0, 0.0, 1.0, f32::INFINITY].map(|t| ease.apply(t));
        assert_eq!(ends, [0.0, 0.0, 0.0, 1.0, 1.0]);
        for step in 0..10_000 {
            let [a, b] = [step, step + 1].map(|step| ease.apply(step as f32 / 10_000.0));
            assert!((a - b).abs() < 0.015, "{ease:?} at {step}");
        }
    }
    let known = [
        (Ease::InSine, 2.0 / 3.0, 0.5),
        (Ease::InQuad, 0.5, 0.25),
        (Ease::OutCubic, 0.5, 0.875),
        (Ease::InOutQuart, 0.25, 0.03125),
        (Ease::InOutQuint, 0.75, 0.984_375),
        (Ease::InExpo, 0.9, 0.4995),
        (Ease::InCirc, 0.6, 0.2),
        (Ease::OutBack, 0.58, 1.1),
        (Ease::OutElastic, 0.15, 1.353),
        (Ease::OutBounce, 1.0 / 2.75, 1.0),
        (Ease::OutBounce, 1.5 / 2.75, 0.75),
    ];
    for (ease, t, want) in known {
        assert!(
            (ease.apply(t) - want).abs() < 1e-3,
            "{ease:?}: {}",
            ease.apply(t)
        );
    }
}

/// Tweens with the x that each has after every quarter of a second. Each ends with its last.
fn scores() -> Vec<(Tween, Vec<f32>)> {
    let there = || x_to(8.0, 0.5);
    let path = || there().then(x_to(20.0, 0.25));
    vec![
        (there().delay(0.5), vec![0.0, 0.0, 4.0, 8.0]),
        (there().repeat(0), vec![4.0, 8.0]),
        (there().delay(0.25).repeat(2), vec![0.0, 4.0, 0.0, 4.0, 8.0]),
        (
            there().ease(Ease::InQuad).yoyo().repeat(2),
            vec![2.0, 8.0, 2.0, 0.0, 2.0, 8.0, 2.0, 0.0],
        ),
        (
            there()
                .then(Tween::wait(0.25))
                .then(Tween::move_by(vec2(2.0, 0.0), 0.5)),
            vec![4.0, 8.0, 8.0, 9.0, 10.0],
        ),
        (path().repeat(2), vec![4.0, 8.0, 0.0, 4.0, 8.0, 20.0]),
        (
            path().yoyo().then(x_to(-2.0, 0.5)),
            vec![4.0, 8.0, 20.0, 8.0, 4.0, 0.0, -1.0, -2.0],
        ),
        (
            x_to(2.0, 0.25).then(path().delay(0.25)),
            vec![2.0, 2.0, 5.0, 8.0, 20.0],
        ),
        (
            x_to(2.0, 0.25).then(there().yoyo()).repeat(2),
            vec![2.0, 5.0, 8.0, 5.0, 0.0, 2.0, 5.0, 8.0, 5.0, 2.0],
        ),
        (x_to(4.0, 0.0).then(there()), vec![6.0, 8.0]),
        (
            (2..=9).fold(x_to(1.0, 0.25), |chain, x| chain.then(x_to(x as f32, 0.25))),
            (1..=9).map(|x| x as f32).collect(),
        ),
    ]
}

#[test]
fn delays_repeats_yoyos_and_chains_follow_their_scores() {
    for (case, (tween, xs)) in scores().into_iter().enumerate() {
        let mut rig = Rig::new(tween);
        for (step, &x) in xs.iter().enumerate() {
            assert_eq!(rig.tick(0.25).pos().x, x, "case {case}, step {step}");
            assert_eq!(
                rig.ended(),
                step == xs.len() - 1,
                "case {case}, step {step}"
            );
        }
        rig.tick(0.25);
        assert!(!rig.ended());
    }
}

#[test]
fn the_value_does_not_depend_on_how_time_was_cut_up() {
    let mut rng = Rng::new(3);
    for (case, (tween, xs)) in scores().into_iter().enumerate() {
        for (step, &x) in xs.iter().enumerate().cycle().take(200) {
            let (mut rig, mut left) = (Rig::new(tween.clone()), (step + 1) * 250);
            while left > 0 {
                let millis = 1 + rng.below(left);
                rig.tick(millis as f32 / 1000.0);
                left -= millis;
            }
            assert_eq!(
                rig.stage.node(rig.node).unwrap().pos().x,
                x,
                "case {case}, step {step}"
            );
        }
    }
}

#[test]
fn an_hour_ends_on_its_very_tick() {
    for hertz in [30, 50, 60, 120, 144] {
        let mut rig = Rig::new(x_to(1.0, 0.3).repeat(12_000));
        (1..hertz * 3600).for_each(|_| rig.stage.advance(1.0 / hertz as f32));
        assert!(rig.stage.tween_is_running(rig.tween));
        rig.tick(1.0 / hertz as f32);
        assert!(rig.ended(), "{hertz} Hz");
    }
}

#[test]
fn a_new_tween_replaces_the_old_from_the_current_value() {
    let mut rig = Rig::new(x_to(100.0, 1.0));
    let fade = rig.start(Tween::alpha(0.0, 2.0));
    rig.tick(0.5);
    rig.start(x_to(0.0, 1.0));
    assert_eq!(rig.tick(0.5).pos().x, 25.0);
    assert!(!rig.ended() && !rig.stage.tween_is_running(rig.tween));
    assert!(rig.stage.tween_is_running(fade));
}

#[test]
fn a_chain_is_replaced_only_over_a_property_that_it_has_yet_to_finish() {
    let chain = || x_to(10.0, 1.0).then(Tween::alpha(0.0, 1.0));
    let cases = [
        (chain(), 0.5, Tween::alpha(1.0, 1.0), false),
        (
            chain(),
            0.5,
            Tween::depth(1.0, 1.0).then(x_to(0.0, 1.0)),
            false,
        ),
        (chain(), 1.5, x_to(0.0, 1.0), true),
        (chain().delay(0.1), 1.5, x_to(0.0, 1.0), true),
        (chain().forever(), 1.5, x_to(0.0, 1.0), false),
    ];
    for (old, elapsed, new, survives) in cases {
        let mut rig = Rig::new(old);
        rig.tick(elapsed);
        rig.start(new);
        assert_eq!(rig.stage.tween_is_running(rig.tween), survives);
    }
}

#[test]
fn a_property_is_the_games_before_and_after_its_link() {
    let mut rig = Rig::new(x_to(10.0, 1.0).then(Tween::alpha(0.0, 1.0)));
    rig.tick(0.5);
    rig.stage.node_mut(rig.node).unwrap().set_alpha(0.5);
    assert_eq!(rig.tick(0.5).alpha(), 0.5);
    rig.stage.node_mut(rig.node).unwrap().set_pos(Vec2::NEG_ONE);
    let node = rig.tick(0.5);
    assert_eq!((node.pos(), node.alpha()), (Vec2::NEG_ONE, 0.25));
}

#[test]
fn cancelling_or_removing_ends_a_tween_without_an_event() {
    let mut rig = Rig::new(x_to(100.0, 1.0));
    rig.start(Tween::alpha(0.0, 1.0));
    rig.tick(0.25);
    assert!(rig.stage.tween_cancel(rig.tween) && !rig.stage.tween_cancel(rig.tween));
    rig.tick(0.25);
    let mut twin = rig.stage.clone();
    rig.stage.tween_cancel_all(rig.node);
    let node = rig.tick(1.0);
    assert_eq!((node.pos().x, node.alpha()), (25.0, 0.5));
    assert_eq!(rig.stage.clock_events().len(), 0);

    assert!(twin.is_tweening(rig.node));
    twin.node_remove(rig.node).unwrap();
    let heir = twin.root_add(Place::default());
    twin.advance(1.0);
    assert_eq!(
        (twin.clock_events().len(), twin.node(heir).unwrap().alpha()),
        (0, 1.0)
    );
    assert_eq!(
        twin.tween(rig.node, Tween::wait(1.0)),
        Err(StageError::StaleNode(rig.node))
    );
}

#[test]
fn events_being_read_outlast_the_next_advance() {
    let mut rig = Rig::new(Tween::wait(0.1));
    rig.tick(0.1);
    let mut events = rig.stage.clock_events();
    rig.tick(0.1);
    assert!(events.next().unwrap().ends(rig.tween) && !rig.ended());
}

#[test]
fn a_turn_goes_the_long_way_if_asked() {
    let mut rig = Rig::new(Tween::rotation(1.5 * PI, 1.0).then(Tween::turn_by(-2.0 * TAU, 1.0)));
    assert_eq!(rig.tick(0.5).rotation(), 0.75 * PI);
    assert_eq!(rig.tick(1.0).rotation(), 1.5 * PI - TAU);
}

#[test]
fn a_wrap_is_never_drawn_in_between() {
    let looping = [
        x_to(100.0, 1.0).forever(),
        x_to(50.0, 0.5).then(x_to(100.0, 0.5)).forever(),
        x_to(100.0, 1.0).then(x_to(0.0, 0.0)).then(x_to(100.0, 1.0)),
    ];
    for tween in looping {
        let mut rig = Rig::new(tween);
        add(&mut rig.stage, rig.node, square(0.0, 20.0));
        rig.tick(0.8);
        rig.tick(0.1);
        assert_near(drawn_at(&mut rig.stage, 0.5)[0], vec2(85.0, 0.0));
        rig.tick(0.2);
        for alpha in [0.0, 0.5, 0.9] {
            let drawn = drawn_at(&mut rig.stage, alpha);
            assert_near(drawn[0], vec2(10.0, 0.0));
            assert_near(drawn[1], vec2(10.0, 20.0));
        }
    }
}

#[test]
fn a_loop_without_a_jump_stays_smooth_as_it_wraps() {
    for tween in [x_to(50.0, 0.5).yoyo(), x_to(50.0, 0.5).then(x_to(0.0, 0.5))] {
        let mut rig = Rig::new(tween.forever());
        rig.tick(0.9);
        rig.tick(0.3);
        assert_near(drawn_at(&mut rig.stage, 0.5)[0], vec2(15.0, 0.0));
    }
    let mut rig = Rig::new(Tween::turn_by(TAU, 1.0).forever());
    add(&mut rig.stage, rig.node, square(50.0, 0.0));
    rig.tick(0.9);
    rig.tick(0.2);
    assert_near(drawn_at(&mut rig.stage, 0.5)[1], vec2(50.0, 0.0));
}

#[test]
fn senseless_times_neither_hang_nor_flood() {
    for seconds in [0.0, -1.0, f32::NAN, 1e-30, 1e-9] {
        let mut rig = Rig::new(x_to(5.0, seconds).delay(seconds).repeat(u32::MAX));
        assert_eq!(rig.tick(f32::MAX).pos().x, 5.0);
        assert_eq!(rig.stage.clock_events().len(), 1);

        let mut rig = Rig::new(
            x_to(5.0, seconds)
                .yoyo()
                .then(Tween::wait(seconds))
                .forever(),
        );
        assert!((0.0..=5.0).contains(&rig.tick(f32::MAX).pos().x));
        assert!(rig.stage.tween_is_running(rig.tween));
    }
    let mut rig = Rig::new(
        x_to(5.0, f32::INFINITY)
            .forever()
            .then(Tween::wait(1.0))
            .yoyo()
            .repeat(9),
    );
    assert!(rig.tick(3600.0).pos().x < 1e-6 && !rig.ended());
}

#[test]
fn a_target_that_is_not_finite_is_refused_and_replaces_nothing() {
    let mut rig = Rig::new(x_to(8.0, 1.0));
    for bad in [f32::NAN, f32::INFINITY] {
        let chain = x_to(0.0, 1.0).then(Tween::alpha(bad, 1.0));
        assert_eq!(
            rig.stage.tween(rig.node, chain),
            Err(StageError::BadTween(rig.node))
        );
    }
    assert_eq!(rig.tick(0.5).pos().x, 4.0);
}

#[test]
fn a_tween_removes_its_node_only_if_it_reaches_its_end() {
    let vanish = || x_to(8.0, 1.0).then(Tween::alpha(0.0, 1.0).then_remove());
    let mut rig = Rig::new(vanish());
    let child = rig
        .stage
        .node_add(Some(rig.node), square(0.0, 0.0))
        .unwrap();
    let spared = rig.stage.root_add(square(0.0, 0.0));
    rig.stage.tween(child, vanish()).unwrap();
    rig.stage.tween(spared, vanish()).unwrap();
    rig.stage.tween(spared, x_to(1.0, 1.0)).unwrap();

    rig.stage.advance(1.5);
    assert_eq!(rig.stage.node_count(), 3);
    rig.stage.advance(0.5);
    assert_eq!(rig.stage.node_count(), 1);
    assert!(rig.stage.contains(spared));
    assert!(rig.stage.clock_events().any(|event| event.ends(rig.tween)));
}
