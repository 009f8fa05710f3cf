use std::f32::consts::FRAC_PI_2;

use stage_core::PointerButton::{Primary, Secondary};
use stage_core::PointerEventKind::{
    self as Kind, Cancel, Click, Drag, DragEnd, DragStart, Enter, Leave, Press, Release,
};
use stage_core::PointerId::{Mouse, Touch};
use stage_core::glam::vec2;
use stage_core::{NodeId, Place, PointerSample, PointerState, Rng, Stage};

use crate::support::{add, assert_near, square};

const DOWN: PointerSample = PointerSample::Down(Mouse, Primary);
const UP: PointerSample = PointerSample::Up(Mouse, Primary);

fn to(x: f32) -> PointerSample {
    PointerSample::Move(Mouse, vec2(x, 5.0))
}

fn tick(stage: &mut Stage, samples: &[PointerSample]) -> Vec<(NodeId, Kind)> {
    stage.begin_tick();
    stage.update_pointers(samples.iter().copied());
    stage
        .pointer_events()
        .iter()
        .map(|event| (event.node, event.kind))
        .collect()
}

/// Squares at x 0 and 10.
fn buttons() -> (Stage, NodeId, NodeId) {
    let mut stage = Stage::new();
    let [a, b] = [0.0, 10.0].map(|x| stage.root_add(square(x, 0.0)));
    (stage, a, b)
}

#[test]
fn crossing_a_clips_edge_leaves_exactly_once() {
    let mut stage = Stage::new();
    let clip = stage.root_add(Place {
        clips: true,
        size: vec2(50.0, 10.0),
        ..Place::default()
    });
    let button = add(
        &mut stage,
        clip,
        Place {
            size: vec2(40.0, 10.0),
            ..square(40.0, 0.0)
        },
    );
    assert_eq!(tick(&mut stage, &[to(45.0)]), [(button, Enter)]);
    assert_eq!(tick(&mut stage, &[to(60.0)]), [(button, Leave)]);
    assert_eq!(tick(&mut stage, &[to(61.0)]), []);
}

#[test]
fn a_button_goes_through_its_states_and_clicks() {
    let (mut stage, a, _) = buttons();
    assert_eq!(stage.pointer_state(a), PointerState::Normal);
    tick(&mut stage, &[to(5.0)]);
    assert_eq!(
        (stage.pointer_state(a), stage.hovered(Mouse)),
        (PointerState::Over, Some(a))
    );
    assert_eq!(tick(&mut stage, &[DOWN, to(6.0)]), [(a, Press(Primary))]);
    assert_eq!(stage.pointer_state(a), PointerState::Down);
    assert_eq!(
        tick(&mut stage, &[UP]),
        [(a, Release(Primary)), (a, Click(Primary))]
    );
    assert!(stage.clicked(a));
    tick(&mut stage, &[]);
    assert!(!stage.clicked(a));
}

#[test]
fn a_release_belongs_to_the_node_that_took_the_press() {
    let (mut stage, a, b) = buttons();
    tick(&mut stage, &[to(9.0), DOWN]);
    assert_eq!(tick(&mut stage, &[to(11.0)]), [(a, Leave)]);
    assert_eq!(
        [a, b].map(|node| stage.pointer_state(node)),
        [PointerState::Normal; 2]
    );
    assert_eq!(tick(&mut stage, &[UP]), [(a, Release(Primary)), (b, Enter)]);
    assert_eq!(
        tick(&mut stage, &[to(50.0), DOWN, to(5.0), UP]),
        [(b, Leave), (a, Enter)]
    );
}

#[test]
fn a_node_can_come_under_a_pointer_that_is_still() {
    let (mut stage, a, _) = buttons();
    tick(&mut stage, &[to(55.0)]);
    stage.node_mut(a).unwrap().set_pos(vec2(50.0, 0.0));
    assert_eq!(tick(&mut stage, &[]), [(a, Enter)]);
}

#[test]
fn a_drag_keeps_a_node_under_the_pointer_through_a_camera_and_a_turned_parent() {
    let mut stage = Stage::new();
    stage.set_screen_size(vec2(200.0, 10.0));
    stage.camera_mut().set_center(vec2(0.0, 0.0)).set_zoom(2.0);
    let parent = stage.root_add(Place {
        rotation: FRAC_PI_2,
        scale: vec2(2.0, 3.0),
        ..Place::default()
    });
    let node = add(&mut stage, parent, square(0.0, 0.0).centered());
    let follow = |stage: &mut Stage, samples: &[PointerSample]| {
        let events = tick(stage, samples);
        while let Some(event) = stage.next_pointer_event() {
            if let Drag(_, stride) = event.kind {
                stage.node_mut(event.node).unwrap().move_by(stride);
            }
        }
        events
    };
    follow(&mut stage, &[to(100.0), DOWN, to(103.0)]);
    assert!(!stage.is_dragged(node));
    assert_eq!(
        follow(&mut stage, &[to(110.0)])[0],
        (node, DragStart(Primary))
    );
    follow(&mut stage, &[PointerSample::Leave(Mouse), to(300.0)]);
    assert_near(stage.world_origin(node).unwrap(), vec2(100.0, 0.0));
    stage.camera_mut().set_center(vec2(7.0, 0.0));
    follow(&mut stage, &[]);
    assert_near(stage.world_origin(node).unwrap(), vec2(107.0, 0.0));
    assert!(stage.is_dragged(node));
    assert_eq!(
        follow(&mut stage, &[UP]),
        [(node, DragEnd(Primary)), (node, Release(Primary))]
    );
}

#[test]
fn each_finger_has_its_own_press() {
    let (mut stage, a, b) = buttons();
    let land = |id, x| {
        [
            PointerSample::Move(Touch(id), vec2(x, 5.0)),
            PointerSample::Down(Touch(id), Primary),
        ]
    };
    tick(&mut stage, &[land(1, 5.0), land(2, 15.0)].concat());
    assert_eq!(
        [a, b].map(|node| stage.pointer_state(node)),
        [PointerState::Down; 2]
    );
    let lift = [
        PointerSample::Up(Touch(2), Primary),
        PointerSample::Leave(Touch(2)),
    ];
    assert_eq!(
        tick(&mut stage, &lift),
        [(b, Release(Primary)), (b, Click(Primary)), (b, Leave)]
    );
    assert_eq!(
        tick(&mut stage, &[PointerSample::Cancel(Touch(1))]),
        [(a, Cancel(Primary)), (a, Leave)]
    );
}

#[test]
fn a_disabled_node_stops_the_pointer_and_hears_nothing() {
    let (mut stage, a, _) = buttons();
    let panel = stage.root_add(Place {
        enabled: false,
        ..Place::default()
    });
    let cover = add(&mut stage, panel, square(0.0, 0.0));
    assert_eq!(tick(&mut stage, &[to(5.0), DOWN, UP]), []);
    assert_eq!(
        [cover, a].map(|node| stage.pointer_state(node)),
        [PointerState::Disabled, PointerState::Normal]
    );
}

#[test]
fn a_press_is_cancelled_when_focus_goes_or_its_node_is_disabled_or_hidden() {
    let interruptions: [fn(&mut Stage, NodeId) -> Vec<PointerSample>; 3] = [
        |_, _| vec![PointerSample::CancelAll, UP],
        |stage, node| {
            stage.node_mut(node).unwrap().set_enabled(false);
            vec![UP]
        },
        |stage, node| {
            stage.node_mut(node).unwrap().set_visible(false);
            vec![UP]
        },
    ];
    for interrupt in interruptions {
        let (mut stage, a, _) = buttons();
        tick(&mut stage, &[to(5.0), DOWN]);
        let samples = interrupt(&mut stage, a);
        assert_eq!(
            tick(&mut stage, &samples),
            [(a, Cancel(Primary)), (a, Leave)]
        );
    }
}

#[test]
fn a_removed_node_frees_the_pointer_in_silence() {
    let (mut stage, a, b) = buttons();
    tick(&mut stage, &[to(5.0), DOWN]);
    stage.node_remove(a).unwrap();
    assert_eq!(stage.next_pointer_event(), None);
    assert_eq!(tick(&mut stage, &[to(15.0), UP]), [(b, Enter)]);
}

#[test]
fn whatever_the_samples_every_beginning_has_one_end() {
    let (mut stage, a, b) = buttons();
    let (mut rng, mut open) = (Rng::new(4), Vec::new());
    for step in 0..=3_000 {
        let (id, button) = (
            *rng.choose(&[Mouse, Touch(0)]).unwrap(),
            *rng.choose(&[Primary, Secondary]).unwrap(),
        );
        let sample = match rng.below(10) {
            _ if step == 3_000 => PointerSample::CancelAll,
            0 | 1 => PointerSample::Down(id, button),
            2 | 3 => PointerSample::Up(id, button),
            4 => *rng
                .choose(&[PointerSample::Leave(id), PointerSample::Cancel(id)])
                .unwrap(),
            _ => PointerSample::Move(
                id,
                vec2(*rng.choose(&[1.0, 9.0, 15.0, 30.0, f32::NAN]).unwrap(), 5.0),
            ),
        };
        stage
            .node_mut(*rng.choose(&[a, b]).unwrap())
            .unwrap()
            .set_enabled(rng.chance(0.9));
        tick(&mut stage, &[sample]);
        for event in stage.pointer_events() {
            let (beginning, begins) = match event.kind {
                Enter | Press(_) | DragStart(_) => (event.kind, true),
                Leave => (Enter, false),
                Release(button) | Cancel(button) => (Press(button), false),
                DragEnd(button) => (DragStart(button), false),
                _ => continue,
            };
            let key = (event.node, event.pointer, beginning);
            assert_ne!(open.contains(&key), begins, "{event:?}");
            open.retain(|known| *known != key);
            open.extend(begins.then_some(key));
        }
    }
    assert_eq!(open, []);
}
