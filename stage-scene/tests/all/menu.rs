use stage_core::glam::vec2;
use stage_core::{Color, Place, Stage};
use stage_input::{Event, Input, Key, MouseButton, PadAxis, PadButton, PadId};
use stage_scene::MenuEvent::{Back, Chosen, Slid, Toggled};
use stage_scene::{ItemLooks, Menu, MenuEvent, Widget, pointer_samples};

const DOWN: Event = Event::MouseDown(MouseButton::Left);
const UP: Event = Event::MouseUp(MouseButton::Left);

/// Rows of 200x10, whose track is the right half.
struct Rig {
    menu: Menu<&'static str>,
    stage: Stage,
    input: Input,
}

impl Rig {
    fn new() -> Self {
        let (mut menu, mut stage) = (Menu::new(), Stage::new());
        let slider = Widget::Slider {
            value: 0.5,
            steps: 10,
        };
        for (row, (id, widget)) in [
            ("play", Widget::Button),
            ("load", Widget::Button),
            ("music", Widget::Toggle(false)),
            ("volume", slider),
        ]
        .into_iter()
        .enumerate()
        {
            let area = stage.root_add(
                Place::solid(vec2(200.0, 10.0), Color::WHITE).at(vec2(0.0, row as f32 * 10.0)),
            );
            let mut part = |name: &str| {
                let place = Place {
                    pickable: false,
                    ..Place::solid(vec2(100.0, 10.0), Color::WHITE).at(vec2(100.0, 0.0))
                };
                stage.node_add(Some(area), place.named(name)).ok()
            };
            let [normal, focused, down, disabled, check, track, fill, knob] =
                ["normal", "focused", "down", "disabled", "check", "", "", ""].map(&mut part);
            menu.add(
                &mut stage,
                id,
                widget,
                ItemLooks {
                    normal,
                    focused,
                    down,
                    disabled,
                    check,
                    track,
                    fill,
                    knob,
                    ..ItemLooks::new(area)
                },
            );
        }
        menu.set_enabled(&mut stage, "load", false);
        Self {
            menu,
            stage,
            input: Input::new(),
        }
    }

    fn tick(&mut self, events: &[Event]) -> Option<MenuEvent<&'static str>> {
        events
            .iter()
            .cloned()
            .for_each(|event| self.input.push(event));
        self.input.begin_tick();
        self.stage
            .update_pointers(pointer_samples(self.input.events()));
        self.menu.update(&mut self.stage, &mut self.input)
    }

    fn tap(&mut self, key: Key) -> Option<MenuEvent<&'static str>> {
        self.tick(&[Event::KeyDown(key), Event::KeyUp(key)])
    }

    fn shown(&self, id: &'static str) -> String {
        let parts = self
            .stage
            .children(self.menu.looks(id).unwrap().area)
            .unwrap()
            .map(|part| self.stage.node(part).unwrap());
        parts
            .filter(|part| part.visible() && !part.name().is_empty())
            .map(|part| part.name())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn to(x: f32, y: f32) -> Event {
    Event::MouseMove(vec2(x, y))
}

#[test]
fn the_focus_goes_round_and_passes_over_disabled_items() {
    let mut rig = Rig::new();
    let path = [Key::Down, Key::Down, Key::Down, Key::Up, Key::Up, Key::Up].map(|key| {
        rig.tap(key);
        rig.menu.focus().unwrap()
    });
    assert_eq!(path, ["music", "volume", "play", "volume", "music", "play"]);
    assert_eq!(
        ["play", "load", "music"].map(|id| rig.shown(id)),
        ["focused", "disabled", "normal"]
    );
}

#[test]
fn keys_work_each_kind_of_item_and_are_consumed() {
    let mut rig = Rig::new();
    let nodes = rig.stage.node_count();
    assert_eq!(rig.tap(Key::Enter), Some(Chosen("play")));
    assert!(!rig.input.pressed(Key::Enter));
    rig.tap(Key::Down);
    assert_eq!(
        [Key::Space, Key::Right, Key::Left].map(|key| rig.tap(key)),
        [
            Some(Toggled("music", true)),
            None,
            Some(Toggled("music", false))
        ]
    );
    rig.tap(Key::Right);
    assert_eq!(rig.shown("music"), "focused check");
    rig.tap(Key::Down);
    assert_eq!(
        rig.tick(&[Event::KeyDown(Key::Right)]),
        Some(Slid("volume", 0.6))
    );
    let repeats = [(); 5].map(|()| rig.tick(&[Event::KeyRepeat(Key::Right)]));
    assert_eq!(repeats[3..], [Some(Slid("volume", 1.0)), None]);
    assert_eq!(
        (rig.tap(Key::Escape), rig.stage.node_count()),
        (Some(Back), nodes)
    );
}

#[test]
fn a_held_confirm_does_not_repeat() {
    let mut rig = Rig::new();
    assert!(rig.tick(&[Event::KeyDown(Key::Enter)]).is_some());
    assert_eq!(rig.tick(&[Event::KeyRepeat(Key::Enter)]), None);
}

#[test]
fn a_pad_works_and_a_bound_action_replaces_the_usual_keys() {
    let mut rig = Rig::new();
    assert_eq!(
        rig.tick(&[Event::PadDown(PadId(0), PadButton::South)]),
        Some(Chosen("play"))
    );
    rig.input.actions_mut().bind("menu_confirm", Key::Z);
    assert_eq!(
        [Key::Enter, Key::Z].map(|key| rig.tap(key)),
        [None, Some(Chosen("play"))]
    );
}

#[test]
fn the_pointer_takes_the_focus_only_when_it_moves() {
    let mut rig = Rig::new();
    rig.tick(&[to(5.0, 25.0)]);
    rig.tick(&[to(6.0, 25.0)]);
    assert_eq!(rig.menu.focus(), Some("music"));
    rig.tap(Key::Down);
    rig.tick(&[]);
    assert_eq!(rig.menu.focus(), Some("volume"));
    assert_eq!(
        (rig.tick(&[DOWN]), rig.shown("music")),
        (None, "down".into())
    );
    assert_eq!(rig.tick(&[UP]), Some(Toggled("music", true)));
    assert_eq!(
        (rig.tick(&[to(5.0, 15.0), DOWN, UP]), rig.menu.focus()),
        (None, Some("music"))
    );
}

#[test]
fn a_slider_follows_a_drag_that_starts_on_its_track() {
    let mut rig = Rig::new();
    assert_eq!(rig.tick(&[to(5.0, 35.0), DOWN, to(120.0, 35.0), UP]), None);
    assert_eq!(rig.tick(&[DOWN]), Some(Slid("volume", 0.2)));
    assert_eq!(rig.tick(&[to(171.0, 99.0)]), Some(Slid("volume", 0.7)));
    let looks = rig.menu.looks("volume").unwrap();
    let node = |node: Option<_>| rig.stage.node(node.unwrap()).unwrap();
    assert_eq!(
        (node(looks.fill).scale().x, node(looks.knob).pos().x),
        (0.7, 70.0)
    );
    assert_eq!(rig.tick(&[to(-50.0, 99.0), UP]), Some(Slid("volume", 0.0)));
}

#[test]
fn a_menu_with_nothing_to_choose_has_no_focus_and_can_still_be_left() {
    let mut rig = Rig::new();
    rig.menu.set_enabled(&mut rig.stage, "play", false);
    assert_eq!(rig.menu.focus(), Some("music"));
    rig.menu
        .set_enabled(&mut rig.stage, "music", false)
        .set_enabled(&mut rig.stage, "volume", false);
    assert_eq!(
        (rig.menu.focus(), rig.tap(Key::Enter), rig.tap(Key::Escape)),
        (None, None, Some(Back))
    );
    rig.menu.set_widget(
        &mut rig.stage,
        "volume",
        Widget::Slider {
            value: f32::NAN,
            steps: 0,
        },
    );
    assert_eq!(
        rig.menu.widget("volume"),
        Some(Widget::Slider {
            value: 0.0,
            steps: 0
        })
    );
    rig.menu = Menu::new();
    assert_eq!(rig.tap(Key::Down), None);
}

#[test]
fn a_push_of_the_left_stick_moves_the_focus_once() {
    let mut rig = Rig::new();
    let focus = [0.9, 1.0, 0.0, -0.9].map(|y| {
        rig.tick(&[Event::PadMove(PadId(0), PadAxis::LeftY, y)]);
        rig.menu.focus()
    });
    assert_eq!(focus, ["music", "music", "music", "play"].map(Some));
}

#[test]
fn a_held_dpad_or_stick_repeats_in_a_menu_and_a_held_confirm_does_not() {
    let stick = |axis| Event::PadMove(PadId(0), axis, 0.9);
    let button = |button| Event::PadDown(PadId(0), button);
    for (down, right) in [
        (button(PadButton::Down), button(PadButton::Right)),
        (stick(PadAxis::LeftY), stick(PadAxis::LeftX)),
    ] {
        let mut rig = Rig::new();
        let mut hold = |event, ticks| -> Vec<_> {
            let first = rig.tick(&[event]);
            first
                .into_iter()
                .chain((0..ticks).filter_map(|_| rig.tick(&[])))
                .collect()
        };
        assert_eq!(hold(button(PadButton::South), 60), [Chosen("play")]);
        assert_eq!(hold(down, 24), []);
        assert_eq!(
            hold(right, 30),
            [0.6, 0.7, 0.8].map(|value| Slid("volume", value))
        );
    }
}
