use glam::Vec2;

use crate::action_states::ActionStates;
use crate::buttons::{Buttons, Edge};
use crate::event_list::EventList;
use crate::pad::{PRESS_AT, RELEASE_BELOW};
use crate::pad_repeat::PadRepeats;
use crate::strokes::{Stroke, Strokes};
use crate::touch::Touches;
use crate::{Actions, Binding, Composition, Device, Event, Key, PadAxis, PadId, TouchPhase};

/// The state of every device, and the rules by which events change it.
#[derive(Debug)]
pub(crate) struct Devices {
    pub(crate) actions: Actions,
    pub(crate) action_states: ActionStates,
    pub(crate) buttons: Buttons,
    pub(crate) strokes: Strokes,
    pub(crate) pad_repeats: PadRepeats,
    pub(crate) touches: Touches,
    /// The sticks and triggers that are not at 0.
    analogs: Vec<(PadId, PadAxis, f32)>,
    pub(crate) pads: Vec<PadId>,
    pub(crate) mouse: Option<Vec2>,
    pub(crate) motion: Vec2,
    pub(crate) wheel: Vec2,
    pub(crate) text: String,
    pub(crate) composition: Option<Composition>,
    pub(crate) focused: bool,
    pub(crate) latest: Option<Device>,
    pub(crate) events: EventList,
}

crate::reuse::clone_reusing_memory!(
    Devices: actions, action_states, buttons, strokes, pad_repeats, touches, analogs, pads, mouse,
    motion, wheel, text, composition, focused, latest, events
);

impl Devices {
    pub(crate) fn new() -> Self {
        Self {
            actions: Actions::new(),
            action_states: ActionStates::default(),
            buttons: Buttons::new(),
            strokes: Strokes::new(),
            pad_repeats: PadRepeats::new(),
            touches: Touches::new(),
            analogs: Vec::with_capacity(24),
            pads: Vec::with_capacity(4),
            mouse: None,
            motion: Vec2::ZERO,
            wheel: Vec2::ZERO,
            text: String::with_capacity(64),
            composition: None,
            focused: true,
            latest: None,
            events: EventList::new(),
        }
    }

    pub(crate) fn begin_tick(&mut self, queue: &[Event], seconds: f32) {
        self.events.clear();
        self.buttons.begin_tick();
        self.strokes.begin_tick();
        self.touches.begin_tick();
        self.action_states.begin_tick(&self.actions, &self.buttons);
        for event in queue {
            self.apply(event.clone());
        }
        for index in 0..self.pad_repeats.len() {
            if let Some(control) = self.pad_repeats.advance(index, seconds) {
                self.edge(control, Edge::Repeat);
            }
        }
        self.touches.show_all();
        self.add_up();
    }

    /// Each direction of a stick or a trigger that is pushed, on its own pad, and how far.
    pub(crate) fn pushes(&self) -> impl Iterator<Item = (Binding, f32)> {
        self.analogs.iter().map(|&(pad, axis, value)| {
            let side = if value < 0.0 {
                axis.negative()
            } else {
                axis.positive()
            };
            (side.on_pad(pad), value.abs())
        })
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::KeyDown(key) | Event::KeyRepeat(key) => {
                if self.buttons.held(key.into()) {
                    self.edge(key.into(), Edge::Repeat);
                    self.events.push(Event::KeyRepeat(key));
                } else {
                    self.button(key.into(), true, Event::KeyDown(key));
                }
                match self.strokes.find(|stroke| stroke.key == Some(key)) {
                    Some(stroke) if stroke.implied => self.repeat_stroke(stroke),
                    Some(_) => {}
                    None => self.begin_stroke(Stroke::implied_by(key)),
                }
            }
            Event::KeyUp(key) => {
                self.button(key.into(), false, event);
                if let Some(stroke) = self.stroke_at(key, true) {
                    self.end_stroke(stroke);
                }
            }
            Event::PhysicalKeyDown {
                physical,
                logical,
                key,
            } => {
                self.events.push(event);
                match self.stroke_at(physical, false) {
                    Some(stroke) => self.repeat_stroke(stroke),
                    None => self.begin_stroke(Stroke {
                        physical,
                        logical,
                        key,
                        implied: false,
                    }),
                }
            }
            Event::PhysicalKeyUp(physical) => {
                if let Some(stroke) = self.stroke_at(physical, false) {
                    self.events.push(event);
                    self.end_stroke(stroke);
                }
            }
            Event::Composition(ref composition) => {
                let now = (!composition.text.is_empty()).then_some(composition);
                if self.composition.as_ref() != now {
                    self.composition = now.cloned();
                    self.events.push(event);
                }
            }
            Event::MouseDown(button) => self.button(button.into(), true, event),
            Event::MouseUp(button) => self.button(button.into(), false, event),
            Event::PadDown(pad, button) => {
                self.button(Binding::Pad(Some(pad), button), true, event);
            }
            Event::PadUp(pad, button) => self.button(Binding::Pad(Some(pad), button), false, event),
            Event::PadMove(pad, axis, value) => self.analog(pad, axis, value),
            Event::Touch { id, phase, pos } => {
                if let Some((phase, pos)) = self.touches.apply(id, phase, pos) {
                    self.events.push(Event::Touch { id, phase, pos });
                }
            }
            Event::Wheel(notches) => {
                self.events.push(event);
                if notches.y != 0.0 {
                    let way = if notches.y > 0.0 {
                        Binding::WheelUp
                    } else {
                        Binding::WheelDown
                    };
                    self.edge(way, Edge::Press);
                    self.edge(way, Edge::Release);
                }
            }
            Event::PadConnected(pad) => {
                if let Err(place) = self.pads.binary_search(&pad) {
                    self.pads.insert(place, pad);
                    self.events.push(event);
                }
            }
            Event::PadDisconnected(pad) => {
                self.events.push(event);
                self.pads.retain(|&other| other != pad);
                self.release_all(Some(pad));
            }
            Event::FocusGained => {
                self.events.push(event);
                self.focused = true;
            }
            Event::FocusLost => {
                self.events.push(event);
                self.focused = false;
                self.release_all(None);
            }
            Event::Text(_)
            | Event::MouseMove(_)
            | Event::RawMotion(_)
            | Event::MouseLeave
            | Event::Paste(_)
            | Event::FileDropped(_)
            | Event::Resized(_)
            | Event::ScaleChanged(_)
            | Event::FullscreenChanged(_)
            | Event::CloseRequested => self.events.push(event),
        }
    }

    /// Sums come from the finished list, so that pushing that list again rounds in the same way.
    fn add_up(&mut self) {
        (self.motion, self.wheel) = (Vec2::ZERO, Vec2::ZERO);
        self.text.clear();
        for event in self.events.all() {
            self.latest = Device::used_in(event).or(self.latest);
            match *event {
                Event::MouseMove(pos) => {
                    self.motion += pos - self.mouse.replace(pos).unwrap_or(pos);
                }
                Event::RawMotion(motion) => self.motion += motion,
                Event::MouseLeave => self.mouse = None,
                Event::Wheel(notches) => self.wheel += notches,
                Event::Text(c) => self.text.push(c),
                _ => {}
            }
        }
    }

    fn edge(&mut self, button: Binding, edge: Edge) {
        self.buttons.apply(button, edge);
        self.pad_repeats.follow(button, edge);
        self.action_states
            .apply(button, edge, &self.actions, &self.buttons);
    }

    fn button(&mut self, button: Binding, down: bool, event: Event) {
        if self.buttons.held(button) != down {
            self.edge(button, if down { Edge::Press } else { Edge::Release });
            self.events.push(event);
        }
    }

    fn stroke_at(&self, physical: Key, implied: bool) -> Option<Stroke> {
        (self.strokes).find(|stroke| (stroke.physical, stroke.implied) == (physical, implied))
    }

    fn begin_stroke(&mut self, stroke: Stroke) {
        self.strokes.begin(stroke);
        for binding in stroke.bindings() {
            if !self.buttons.held(binding) {
                self.edge(binding, Edge::Press);
            }
        }
    }

    fn repeat_stroke(&mut self, stroke: Stroke) {
        (stroke.bindings()).for_each(|binding| self.edge(binding, Edge::Repeat));
    }

    fn end_stroke(&mut self, stroke: Stroke) {
        self.strokes.end(stroke);
        for binding in stroke.bindings() {
            if !self.strokes.hold(binding) {
                self.edge(binding, Edge::Release);
            }
        }
    }

    fn analog(&mut self, pad: PadId, axis: PadAxis, value: f32) {
        let place = self
            .analogs
            .binary_search_by_key(&(pad, axis), |&(p, a, _)| (p, a));
        match place {
            Ok(index) if value == 0.0 => drop(self.analogs.remove(index)),
            Ok(index) => self.analogs[index].2 = value,
            Err(_) if value == 0.0 => {}
            Err(index) => self.analogs.insert(index, (pad, axis, value)),
        }
        self.events.push(Event::PadMove(pad, axis, value));
        for (side, push) in [(axis.negative(), -value), (axis.positive(), value)] {
            let side = side.on_pad(pad);
            match self.buttons.held(side) {
                false if push >= PRESS_AT => self.edge(side, Edge::Press),
                true if push < RELEASE_BELOW => self.edge(side, Edge::Release),
                _ => {}
            }
        }
    }

    /// Lets go of all that one pad holds, or that any device does.
    fn release_all(&mut self, only: Option<PadId>) {
        while let Some(release) = self.next_release(only) {
            self.apply(release);
        }
    }

    fn next_release(&self, only: Option<PadId>) -> Option<Event> {
        let wanted = |pad| only.is_none() || only == pad;
        let buttons = self
            .buttons
            .iter()
            .filter(|(b, state)| state.held && wanted(b.pad()));
        let buttons = buttons.filter_map(|(button, _)| match button {
            Binding::Key(key) => Some(Event::KeyUp(key)),
            Binding::Mouse(button) => Some(Event::MouseUp(button)),
            Binding::Pad(Some(pad), button) => Some(Event::PadUp(pad, button)),
            _ => None,
        });
        let touches = self
            .touches
            .all()
            .iter()
            .filter(|touch| !touch.released && wanted(None));
        let touches = touches.map(|touch| Event::Touch {
            id: touch.id,
            phase: TouchPhase::Cancelled,
            pos: touch.pos,
        });
        let analogs = self.analogs.iter().filter(|&&(pad, ..)| wanted(Some(pad)));
        let analogs = analogs.map(|&(pad, axis, _)| Event::PadMove(pad, axis, 0.0));
        let stroke = self.strokes.find(|stroke| !stroke.implied);
        let stroke = stroke.map(|stroke| Event::PhysicalKeyUp(stroke.physical));
        let composition = self.composition.as_ref();
        let composition = composition.map(|_| Event::Composition(Composition::default()));
        let keyboard = stroke.or(composition).filter(|_| wanted(None));
        buttons.chain(touches).chain(analogs).chain(keyboard).next()
    }
}
