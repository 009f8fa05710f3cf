use super::Input;
use crate::consumed::ConsumedDevices;
use crate::control::sealed::Target;
use crate::devices::Devices;
use crate::{Binding, Control};

/// Hiding input from the rest of the tick.
impl Input {
    /// Takes a press: returns whether it was [pressed](Input::pressed), and hides that press, or a
    /// repeat, for the rest of the tick, under every name that it has. It stays held.
    ///
    /// ```
    /// # use stage_input::{Event, Input, Key};
    /// let mut input = Input::new();
    /// input.actions_mut().bind("confirm", Key::Space).bind("jump", Key::Space);
    /// input.push(Event::KeyDown(Key::Space));
    /// input.begin_tick();
    ///
    /// assert!(input.consume("confirm"));
    /// assert!(!input.pressed("jump") && !input.pressed(Key::Space));
    /// ```
    pub fn consume(&mut self, control: impl Control) -> bool {
        let target = control.target();
        let pressed = self.is(target, |state| state.pressed);
        if self.is(target, |state| state.pressed || state.repeated) {
            let Devices {
                actions,
                action_states,
                buttons,
                strokes,
                ..
            } = &mut self.devices;
            let mut consume = |binding| {
                buttons.consume(binding);
                strokes.aliases(binding).for_each(|it| buttons.consume(it));
            };
            match target {
                Target::Binding(binding) => consume(binding),
                Target::Action(name) => {
                    action_states.consume(name);
                    if let Some(driven) = self.driven.action_mut(name) {
                        driven.press_consumed = true;
                    }
                    actions.bindings(name).iter().copied().for_each(consume);
                }
            }
            action_states.follow_consumed(actions, buttons);
        }
        pressed
    }

    /// Makes a binding, or each binding of an action, read as idle for the rest of the tick: not
    /// pressed, repeated, held or released, under any name, in any action or axis.
    ///
    /// Another action stays held if it has a further binding that is down. For a direction of a stick,
    /// this hides that half of its axis.
    ///
    /// ```
    /// # use stage_input::{Axis, Event, Input, Key};
    /// let mut input = Input::new();
    /// input.actions_mut().set_axis("walk", Axis::new().pair(Key::Left, Key::Right));
    /// input.push(Event::KeyDown(Key::Right));
    /// input.begin_tick();
    ///
    /// input.consume_held(Key::Right);
    /// assert_eq!(input.axis("walk"), 0.0);
    /// ```
    pub fn consume_held(&mut self, control: impl Control) {
        let Devices {
            actions, strokes, ..
        } = &self.devices;
        let mut hide = |binding| {
            self.consumed.add(binding);
            (strokes.aliases(binding)).for_each(|it| self.consumed.add(it));
        };
        match control.target() {
            Target::Binding(binding) => hide(binding),
            Target::Action(name) => {
                actions.bindings(name).iter().copied().for_each(hide);
                if let Some(driven) = self.driven.action_mut(name) {
                    driven.hidden = true;
                }
            }
        }
    }

    /// As [`consume_held`](Input::consume_held), and what is down stays hidden in later ticks, up to and
    /// including its release. Use it for the key that closes a menu, so that the game never sees it.
    pub fn consume_until_released(&mut self, control: impl Control) {
        let Devices {
            actions,
            strokes,
            buttons,
            ..
        } = &self.devices;
        let mut prolong = |binding: Binding| {
            let held = buttons
                .iter()
                .filter(|&(it, state)| state.held && binding.covers(it));
            for (button, _) in held {
                self.consumed.prolong(button);
                (strokes.aliases(button)).for_each(|it| self.consumed.prolong(it));
            }
        };
        match control.target() {
            Target::Binding(binding) => prolong(binding),
            Target::Action(name) => actions.bindings(name).iter().copied().for_each(prolong),
        }
        self.consume_held(control);
    }

    /// Makes every button, action, axis, touch, motion and text read as idle for the rest of the
    /// tick. The mouse's position, the window's state and [`Input::events`] are left.
    pub fn consume_all(&mut self) {
        self.consumed.devices = ConsumedDevices::ALL;
    }

    /// As [`consume_all`](Input::consume_all), for the mouse, touches and dropped files alone. Call it
    /// while the pointer is over an interface of your own, and the keys go on playing the game.
    pub fn consume_pointer(&mut self) {
        self.consume_mouse();
        self.consumed.devices.touch = true;
    }

    /// As [`consume_pointer`](Input::consume_pointer), but touches are left.
    pub fn consume_mouse(&mut self) {
        self.consume_wheel();
        self.consumed.devices.mouse = true;
    }

    /// As [`consume_all`](Input::consume_all), for the wheel and its bindings alone.
    pub fn consume_wheel(&mut self) {
        self.consumed.devices.wheel = true;
    }

    /// Leaves one finger out of [`touches`](Input::touches) for the rest of the tick. The other
    /// fingers go on.
    pub fn consume_touch(&mut self, id: u64) {
        self.devices.touches.hide(id);
    }

    /// As [`consume_all`](Input::consume_all), for keys and text alone. Call it while a text field has
    /// the focus, so that typing fires no action.
    pub fn consume_keyboard(&mut self) {
        self.consumed.devices.keyboard = true;
    }

    /// Whether the pointer has been consumed in this tick, alone or with all the rest.
    #[doc(hidden)]
    pub fn is_pointer_consumed(&self) -> bool {
        self.consumed.devices.mouse && self.consumed.devices.touch
    }

    /// Whether the mouse has been consumed in this tick, alone or with more.
    #[doc(hidden)]
    pub fn is_mouse_consumed(&self) -> bool {
        self.consumed.devices.mouse
    }

    /// Whether the keyboard has been consumed in this tick. [`events`](Input::events) do not tell.
    #[doc(hidden)]
    pub fn is_keyboard_consumed(&self) -> bool {
        self.consumed.devices.keyboard
    }
}
