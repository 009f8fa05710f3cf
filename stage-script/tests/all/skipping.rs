use stage_core::Tween;

use crate::rig::*;

#[test]
fn a_skip_at_any_tick_gives_each_event_that_matters_once_and_in_order() {
    for ticks in 0..=70 {
        let mut rig = Rig::new([
            Step::event(1),
            Step::parallel([slide("a", 10.0, 1.0).then(Step::event(3)), after(0.5, 2)]),
            Step::skippable_event(9),
            Step::tween("b", Tween::alpha(0.0, 0.1).then_remove()),
            Step::event(4),
        ]);
        rig.ticks(ticks).skip().ticks(2);
        let wanted: &[u32] = if ticks < 60 {
            &[1, 2, 3, 4]
        } else {
            &[1, 2, 3, 9, 4]
        };
        assert_eq!(rig.events, wanted);
        assert_eq!((rig.x("a"), rig.stage.find("b")), (10.0, None));
    }
}

#[test]
fn a_node_is_not_drawn_on_its_way_to_where_a_skip_puts_it() {
    let mut rig = Rig::new([slide("a", 100.0, 9.0)]);
    assert!(!rig.ticks(3).node("a").is_snapped());
    assert!(rig.skip().node("a").is_snapped());
}

#[test]
fn a_wait_for_a_signal_ends_when_nothing_else_can_go_on() {
    let waiter = |event| Step::wait_for("never").then(Step::event(event));
    let mut rig = Rig::new([
        Step::parallel([waiter(2), after(5.0, 1)]),
        Step::race([waiter(9), after(5.0, 3)]),
        Step::race([after(1.0, 9).forever(), waiter(4)]),
    ]);
    assert_eq!(rig.skip().events, [1, 2, 3, 4]);
}

#[test]
fn a_loop_beside_a_step_that_ends_goes_round_as_often_as_it_would_have() {
    let walk = slide("a", 1.0, 1.0).then(Step::event(1)).forever();
    let mut rig = Rig::new([Step::race([walk, Step::wait(3.5)])]);
    assert_eq!((rig.skip().x("a"), rig.events), (3.5, vec![1; 3]));
}

#[test]
fn an_endless_loop_ends_with_its_round() {
    let round = slide("a", 5.0, 1.0)
        .then(Step::wait_for("go"))
        .then(Step::event(1));
    let mut rig = Rig::new([round.forever().forever(), Step::event(2)]);
    rig.runner.signal("go");
    assert_eq!(
        (rig.ticks(90).skip().x("a"), rig.events),
        (10.0, vec![1, 1, 2])
    );
}

#[test]
fn what_comes_before_the_endless_part_of_a_tween_lands() {
    let bob = Tween::move_by(east(1.0), 1.0).yoyo().forever();
    let tween = Tween::pos(east(10.0), 1.0).then(bob).delay(1.0);
    let lanes = [
        Step::tween("a", tween),
        Step::wait(f32::INFINITY),
        Step::event(1).forever(),
    ];
    let mut rig = Rig::new([Step::parallel(lanes), Step::event(2)]);
    assert_eq!((rig.skip().x("a"), rig.events), (10.0, vec![1, 2]));
}

#[test]
fn a_quick_loop_beside_a_long_wait_does_not_hold_a_skip_up() {
    let mut rig = Rig::new([Step::race([Step::wait(1e-6).forever(), after(1e9, 1)])]);
    assert_eq!(rig.skip().events, [1]);
}
