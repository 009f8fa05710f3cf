//! Runners as node data.

use stage_core::{NodeId, Place, Stage, Tween};
use stage_script::{Actor, Script, ScriptRunner, StageScripts};

use crate::rig::*;

fn spawn(stage: &mut Stage, steps: impl IntoIterator<Item = Step>, count: usize) -> Vec<NodeId> {
    let script = Script::new(steps).unwrap();
    let add = |_| {
        let enemy = stage.root_add(Place::default());
        stage.node_add(Some(enemy), named("gun")).unwrap();
        stage.data_insert(enemy, script.start()).unwrap();
        enemy
    };
    (0..count).map(add).collect()
}

fn update(stage: &mut Stage, dt: f32) -> Vec<(NodeId, u32)> {
    let mut events = stage.scripts_update(dt).unwrap();
    std::iter::from_fn(|| events.next_event(stage).unwrap()).collect()
}

fn x(stage: &Stage, node: NodeId) -> f32 {
    stage.node(node).unwrap().pos().x
}

fn walk(seconds: f32) -> Step {
    Step::tween(Actor::Owner, Tween::move_by(east(seconds), seconds))
}

#[test]
fn each_enemy_runs_the_shared_script_on_its_own_nodes() {
    let mut stage = Stage::new();
    let aim = Step::tween(Actor::child("gun"), Tween::pos(east(3.0), 0.5));
    let enemies = spawn(
        &mut stage,
        [Step::wait_for("alarm"), aim, Step::event(7), walk(1.0)],
        3,
    );
    let guns: Vec<_> = (enemies.iter())
        .flat_map(|&it| stage.children(it).unwrap())
        .collect();
    assert_eq!(update(&mut stage, 1.0), []);

    stage.node_remove(guns[2]).unwrap();
    for &enemy in &enemies[1..] {
        stage
            .data_mut::<ScriptRunner<u32>>(enemy)
            .unwrap()
            .signal("alarm");
    }
    assert_eq!(update(&mut stage, 1.0), [(enemies[1], 7), (enemies[2], 7)]);
    let nodes = [enemies[0], enemies[1], enemies[2], guns[0], guns[1]];
    assert_eq!(nodes.map(|node| x(&stage, node)), [0.0, 0.5, 0.5, 0.0, 3.0]);
}

#[test]
fn no_enemy_misses_a_tick_when_the_game_removes_another_between_events() {
    for (trigger, victim) in (0..4).flat_map(|trigger| (0..4).map(move |victim| (trigger, victim)))
    {
        let mut stage = Stage::new();
        let enemies = spawn(&mut stage, [after(0.5, 1), Step::event(2), walk(2.0)], 4);
        let (mut events, mut given) = (stage.scripts_update::<u32>(1.0).unwrap(), Vec::new());
        while let Some(event) = events.next_event(&mut stage).unwrap() {
            given.push(event);
            if event == (enemies[trigger], 1) {
                stage.node_remove(enemies[victim]).unwrap();
            }
        }
        for &enemy in enemies.iter().filter(|&&enemy| enemy != enemies[victim]) {
            let own = given.iter().filter(|(node, _)| *node == enemy);
            assert!(own.map(|(_, event)| *event).eq([1, 2]), "{given:?}");
            assert_eq!(x(&stage, enemy), 0.5);
        }
    }
}

#[test]
fn a_script_that_removes_its_owner_ends_there_and_the_others_go_on() {
    let mut stage = Stage::new();
    let vanish = Step::tween(Actor::Owner, Tween::wait(0.5).then_remove());
    spawn(&mut stage, [vanish, Step::event(1)], 2);
    let walkers = spawn(&mut stage, [walk(2.0)], 3);
    assert_eq!(update(&mut stage, 1.0), []);
    assert_eq!(stage.roots().collect::<Vec<_>>(), walkers);
    assert!(walkers.iter().all(|&walker| x(&stage, walker) == 1.0));
}

#[test]
fn an_error_names_its_enemy_and_costs_the_others_nothing() {
    let mut stage = Stage::new();
    spawn(&mut stage, [Step::play(Actor::child("wing"), "flap")], 1);
    let other = spawn(&mut stage, [walk(0.5), Step::event(1)], 1)[0];
    let error = stage.scripts_update::<u32>(1.0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the script of node #1 cannot find the child \"wing\""
    );
    assert_eq!(x(&stage, other), 0.5);
    assert_eq!(update(&mut stage, 0.0), [(other, 1)]);
}

#[test]
fn a_restored_tree_runs_its_scripts_as_one_that_was_never_copied() {
    let start = || {
        let mut stage = Stage::new();
        let leave = Step::tween(Actor::Owner, Tween::alpha(0.0, 0.2).then_remove());
        spawn(
            &mut stage,
            [walk(0.13).then(Step::event(1)).repeat(3), leave],
            2,
        );
        spawn(&mut stage, [walk(0.07).then(Step::event(2)).forever()], 2);
        stage
    };
    let tick = |stage: &mut Stage| {
        let events = update(stage, TICK);
        let poses: Vec<_> = stage
            .nodes()
            .map(|node| stage.node(node).unwrap().place())
            .collect();
        format!("{events:?} {poses:?}")
    };
    let (mut straight, mut rewound) = (start(), start());
    for _ in 0..60 {
        let snapshot = rewound.snapshot();
        (0..8).for_each(|_| _ = tick(&mut rewound));
        rewound.restore(&snapshot);
        assert_eq!(tick(&mut rewound), tick(&mut straight));
    }
    assert_eq!(straight.roots().count(), 2);
}
