mod consuming;
mod driving;

use glam::{Vec2, vec2};

use crate::axis::past_dead_zone;
use crate::buttons::State;
use crate::consumed::{Consumed, unless};
use crate::control::sealed::Target;
use crate::devices::Devices;
use crate::driven::Driven;
use crate::event_list::EventList;
use crate::{
    Actions, Binding, Composition, Control, Device, DroppedFile, Event, PadAxis, PadId, Touch,
};

/// The input of the current tick, and the events that wait for the next.
///
/// An action or an axis that was never bound reads as idle.
#[derive(Debug)]
pub struct Input {
    queue: EventList,
    devices: Devices,
    consumed: Consumed,
    driven: Driven,
}

crate::reuse::clone_reusing_memory!(Input: queue, devices, consumed, driven);

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}

/// What a host calls.
impl Input {
    /// Nothing held, nothing bound, and in focus.
    pub fn new() -> Self {
        Self {
            queue: EventList::new(),
            devices: Devices::new(),
            consumed: Consumed::new(),
            driven: Driven::default(),
        }
    }

    /// Queues an event for the next tick. Nothing that a game can read changes until then.
    ///
    /// Runs of movement are merged, so a busy mouse does not fill the queue while no tick runs.
    /// Movement that is not finite is dropped.
    pub fn push(&mut self, event: Event) {
        if let Some(event) = event.checked() {
            self.queue.push(event);
        }
    }

    /// Starts a tick: forgets the last one's edges and takes in all that is queued.
    ///
    /// For the repeats of a held gamepad control, the tick counts as a sixtieth of a second.
    pub fn begin_tick(&mut self) {
        self.begin_tick_lasting(1.0 / 60.0);
    }

    /// As [`begin_tick`](Input::begin_tick), for a tick of any length. The sign of `seconds` does
    /// not matter, and NaN counts as zero.
    pub fn begin_tick_lasting(&mut self, seconds: f32) {
        self.devices.begin_tick(self.queue.all(), seconds);
        self.queue.clear();
        self.consumed.begin_tick(&self.devices.buttons);
        self.driven.begin_tick();
    }

    /// Queues what `other` has queued, in place of its own events.
    #[doc(hidden)]
    pub fn copy_queue(&mut self, other: &Self) {
        self.queue.clone_from(&other.queue);
    }

    /// Whether the length of the next tick matters, because a gamepad control may repeat in it.
    #[doc(hidden)]
    pub fn may_repeat(&self) -> bool {
        self.devices.pad_repeats.len() > 0
    }

    /// The events that took effect in this tick, in order, whether consumed or not.
    ///
    /// Downs and ups alternate: a stray up is left out, and [`Event::FocusLost`] and
    /// [`Event::PadDisconnected`] are followed by the releases that they made. Pushing these into
    /// another `Input`, tick by tick, gives the same state.
    pub fn events(&self) -> &[Event] {
        self.devices.events.all()
    }
}

/// Keys, buttons and actions.
impl Input {
    /// The bindings.
    pub fn actions(&self) -> &Actions {
        &self.devices.actions
    }

    /// The bindings, to change or replace.
    ///
    /// An action that loses the binding that held it is released in the next tick. One that gains a
    /// binding that is already down waits for a new press.
    pub fn actions_mut(&mut self) -> &mut Actions {
        &mut self.devices.actions
    }

    /// Whether it is down, once all of this tick's events are in. A tap between two ticks is
    /// [pressed](Input::pressed) and [released](Input::released), and never held.
    pub fn held(&self, control: impl Control) -> bool {
        self.is(control.target(), |state| state.held)
    }

    /// Whether it went down in this tick. An action goes down with the first of its bindings.
    pub fn pressed(&self, control: impl Control) -> bool {
        self.is(control.target(), |state| state.pressed)
    }

    /// Whether it went up in this tick. An action goes up with the last of its bindings.
    pub fn released(&self, control: impl Control) -> bool {
        self.is(control.target(), |state| state.released)
    }

    /// Whether it was pressed, or repeated while held: what a menu or a text field wants.
    ///
    /// Keys repeat as the player's system says. A gamepad's buttons, sticks and triggers repeat
    /// after 0.4 seconds, and then ten times a second.
    pub fn pressed_or_repeated(&self, control: impl Control) -> bool {
        self.is(control.target(), |state| state.pressed || state.repeated)
    }

    /// Every key and button that went down in this tick, for "press any key" and for rebinding.
    /// Those of a gamepad name their pad.
    pub fn presses(&self) -> impl Iterator<Item = Binding> {
        (self.all_presses()).filter(|it| !matches!(it, Binding::Physical(_) | Binding::Logical(_)))
    }

    /// As [`presses`](Input::presses), with each key as its [place](Binding::Physical). That includes
    /// keys whose label has no name here, such as the German `ß`.
    pub fn physical_presses(&self) -> impl Iterator<Item = Binding> {
        (self.all_presses()).filter(|it| !matches!(it, Binding::Key(_) | Binding::Logical(_)))
    }

    /// The binding to print for a player: a key [by place](Binding::Physical) becomes the key with its
    /// label, such as Z for the place of W in France. Other bindings are left as they are.
    ///
    /// A label is learnt when its key is pressed. Until then it is that of a US keyboard.
    pub fn as_labeled(&self, binding: Binding) -> Binding {
        match binding {
            Binding::Physical(place) => Binding::Logical(self.devices.strokes.label(place)),
            other => other,
        }
    }

    /// Whether one of this tick's [presses](Input::presses) works `binding`, under any of its names.
    pub fn press_works(&self, press: Binding, binding: Binding) -> bool {
        binding.covers(press) || self.devices.strokes.aliases(press).any(|it| it == binding)
    }

    fn all_presses(&self) -> impl Iterator<Item = Binding> {
        let buttons = self.devices.buttons.iter();
        buttons.filter_map(|(button, state)| {
            (state.pressed && !self.consumed.hides(button)).then_some(button)
        })
    }

    /// The value of an [`Axis`](crate::Axis), from -1 to 1. A tap counts in full for its one tick.
    pub fn axis(&self, name: &str) -> f32 {
        let (value, dead_zone) = self.raw_axis(name);
        let bound = past_dead_zone(value.abs(), dead_zone).copysign(value);
        (bound + self.driven_axis(name)).clamp(-1.0, 1.0)
    }

    /// Two axes as a direction no longer than 1, so that diagonals are no faster.
    ///
    /// The larger of their dead zones applies to the length and not to each axis, so a stick does
    /// not snap to the compass points.
    pub fn vector(&self, x_axis: &str, y_axis: &str) -> Vec2 {
        let ((x, x_dead_zone), (y, y_dead_zone)) = (self.raw_axis(x_axis), self.raw_axis(y_axis));
        let raw = vec2(x, y);
        let bound = match past_dead_zone(raw.length(), x_dead_zone.max(y_dead_zone)) {
            0.0 => Vec2::ZERO,
            length => raw / raw.length() * length,
        };
        match vec2(self.driven_axis(x_axis), self.driven_axis(y_axis)) {
            Vec2::ZERO => bound,
            driven => (bound + driven).clamp_length_max(1.0),
        }
    }

    /// The value of a stick or a trigger with no dead zone, on the pad that pushes it furthest.
    /// A direction that has been consumed reads as zero.
    pub fn pad_axis(&self, axis: PadAxis) -> f32 {
        let [negative, positive] = [axis.negative(), axis.positive()].map(|it| self.strength(it));
        if negative > positive {
            -negative
        } else {
            positive
        }
    }

    fn is(&self, target: Target<'_>, test: impl Fn(State) -> bool) -> bool {
        match target {
            Target::Binding(binding) => self.visible(binding).any(test),
            Target::Action(name) => {
                let driven = unless(self.consumed.devices.on_screen, self.driven.action(name));
                test(self.bound_action(name).merged(driven))
            }
        }
    }

    /// Where an action stands by those of its bindings that have not been consumed.
    fn bound_action(&self, name: &str) -> State {
        let state = self.devices.action_states.get(name);
        if self.consumed.is_empty() {
            return state;
        }
        let bindings = self.actions().bindings(name);
        let visible = || bindings.iter().flat_map(|&binding| self.visible(binding));
        let is_held_unseen = self.devices.buttons.iter().any(|(button, state)| {
            state.held && self.consumed.hides(button) && bindings.iter().any(|it| it.covers(button))
        });
        if is_held_unseen {
            // The hidden binding has swallowed the edges of the others.
            return visible().fold(State::default(), State::merged);
        }
        State {
            held: state.held && visible().any(|it| it.held),
            pressed: state.pressed && visible().any(|it| it.pressed),
            released: state.released && visible().any(|it| it.released),
            repeated: state.repeated && visible().any(|it| it.repeated),
        }
    }

    /// The buttons that `binding` stands for, less those that have been consumed.
    fn visible(&self, binding: Binding) -> impl Iterator<Item = State> {
        let buttons = self.devices.buttons.iter();
        buttons.filter_map(move |(button, state)| {
            (binding.covers(button) && !self.consumed.hides(button)).then_some(state)
        })
    }

    /// How far down a binding is, from 0 to 1. A tap counts in full for its one tick.
    fn strength(&self, binding: Binding) -> f32 {
        if let Binding::PadPositive(..) | Binding::PadNegative(..) = binding {
            let pushes = self.devices.pushes();
            let pushes = pushes.filter(|&(it, _)| binding.covers(it) && !self.consumed.hides(it));
            pushes.map(|(_, push)| push).fold(0.0, f32::max)
        } else {
            f32::from(self.visible(binding).any(|it| it.held || it.pressed))
        }
    }

    fn raw_axis(&self, name: &str) -> (f32, f32) {
        let axis = self.actions().axis(name);
        axis.map_or((0.0, 0.0), |axis| {
            (axis.raw(|it| self.strength(it)), axis.dead_zone)
        })
    }

    fn driven_axis(&self, name: &str) -> f32 {
        unless(self.consumed.devices.on_screen, self.driven.axis(name))
    }
}

/// The mouse, touches, text and the window.
impl Input {
    /// Where the mouse is: `None` before it first moves and while it is outside the window.
    pub fn mouse_pos(&self) -> Option<Vec2> {
        self.devices.mouse
    }

    /// How far the mouse moved in this tick, also while it is grabbed. Leaving and coming back
    /// elsewhere is not motion.
    pub fn mouse_motion(&self) -> Vec2 {
        unless(self.consumed.devices.mouse, self.devices.motion)
    }

    /// How many notches the wheel turned in this tick. Positive y is away from the player.
    pub fn wheel(&self) -> Vec2 {
        unless(self.consumed.devices.wheel, self.devices.wheel)
    }

    /// The fingers that are down or went in this tick, oldest first.
    pub fn touches(&self) -> &[Touch] {
        unless(self.consumed.devices.touch, self.devices.touches.visible())
    }

    /// What was typed in this tick, without control characters.
    pub fn text(&self) -> &str {
        unless(self.consumed.devices.keyboard, self.devices.text.as_str())
    }

    /// The text that the player is putting together in an input method, while there is some.
    pub fn composition(&self) -> Option<&Composition> {
        self.devices.composition.as_ref()
    }

    /// The clipboard's text, in the tick that gets the answer to a game's request for it.
    pub fn pasted(&self) -> Option<&str> {
        let mut events = unless(self.consumed.devices.keyboard, self.events()).iter();
        events.find_map(|event| match event {
            Event::Paste(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The files that were dropped on the window in this tick.
    pub fn dropped_files(&self) -> impl Iterator<Item = &DroppedFile> {
        let events = unless(self.consumed.devices.mouse, self.events()).iter();
        events.filter_map(|event| match event {
            Event::FileDropped(file) => Some(&**file),
            _ => None,
        })
    }

    /// The gamepads that are plugged in, in order of id.
    pub fn pads(&self) -> &[PadId] {
        &self.devices.pads
    }

    /// What the player last pressed or touched, for showing the right prompts. Consuming leaves it.
    pub fn latest_device(&self) -> Option<Device> {
        self.devices.latest
    }

    /// Whether the window has focus.
    pub fn focused(&self) -> bool {
        self.devices.focused
    }

    /// The window's new size, if it changed in this tick.
    pub fn resized(&self) -> Option<Vec2> {
        self.events().iter().rev().find_map(|event| match *event {
            Event::Resized(size) => Some(size),
            _ => None,
        })
    }

    /// Whether the player asked to close the window in this tick.
    pub fn close_requested(&self) -> bool {
        self.events().contains(&Event::CloseRequested)
    }
}
