//! Keys and pads.

use stage_core::glam::vec2;
use stage_input::{Key, PadAxis};

use super::Device;
use crate::controls::scroll::Scroll;
use crate::tree::{Cx, El, Tree};
use crate::{Command, Cue, Result, UiEvent};

const FLASH_SECONDS: f32 = 0.1;
const STICK_DEAD_ZONE: f32 = 0.25;
/// At full tilt, in lines of text a second.
const STICK_SPEED: f32 = 50.0;

impl Tree {
    /// For Left and Right, whether they go along a widget's direction of reading.
    pub(crate) fn forward(&self, el: El, command: Command) -> Option<bool> {
        let is_sideways = matches!(command, Command::Left | Command::Right);
        is_sideways.then(|| (command == Command::Right) != self[el].right_to_left)
    }
}

impl Cx<'_> {
    fn is_down(&self, keys: [Key; 2]) -> bool {
        (keys.into_iter()).any(|key| self.input.held(key) || self.input.pressed(key))
    }

    /// Alt with Tab belongs to the desktop, and with Enter often to the game, for fullscreen.
    fn is_alt_down(&self) -> bool {
        self.is_down([Key::LeftAlt, Key::RightAlt])
    }

    pub(super) fn tab_command(&self) -> Option<Command> {
        let is_next = Command::Next.is_given(self.input) && !self.is_alt_down();
        let is_shifted = is_next && self.is_down([Key::LeftShift, Key::RightShift]);
        let is_previous = is_shifted || Command::Previous.is_given(self.input);
        (is_previous.then_some(Command::Previous)).or(is_next.then_some(Command::Next))
    }

    pub(super) fn read_commands(&mut self, tab: Option<Command>) -> Result {
        use Command::*;

        let shows = (self.tree[El::ROOT].children.iter()).any(|&it| !self.tree[it].spec.hidden);
        if self.tree.input.focus.is_none() {
            if shows && (!self.tree.is_hud || self.scope() != El::ROOT) {
                self.obey_if_given(Back)?;
            }
            return Ok(());
        }
        if let Some(command) = tab {
            self.obey(command)?;
        }
        Next.consume(self.input);
        Previous.consume(self.input);
        for command in [Up, Down, Left, Right, Confirm, Back] {
            if command != Confirm || !self.is_alt_down() {
                self.obey_if_given(command)?;
                command.consume(self.input);
            }
        }
        // These stay the game's unless the interface has a use for them.
        for command in [PageUp, PageDown, First, Last, PreviousTab, NextTab, Grab] {
            self.obey_if_given(command)?;
        }
        self.read_stick()
    }

    fn obey_if_given(&mut self, command: Command) -> Result {
        let is_late = self.tree.input.has_acted && !command.repeats();
        if command.is_given(self.input) && (is_late || self.obey(command)?) {
            if !command.repeats() {
                command.consume_until_released(self.input);
            }
            command.consume(self.input);
        }
        Ok(())
    }

    /// Returns whether the interface had a use for it.
    pub(crate) fn obey(&mut self, command: Command) -> Result<bool> {
        let before = self.tree.input.focus;
        let is_used = self.carry(command)? || self.dispatch(command)?;
        if is_used {
            let input = &mut self.tree.input;
            (input.hides_focus, input.latest) = (false, Device::KeysOrPad);
            input.focus_is_default = false;
            if input.focus != before && input.focus.is_some() {
                self.cue(Cue::Focus);
            }
            // The next command of this tick must find things where this one has put them.
            self.refresh()?;
        }
        Ok(is_used)
    }

    fn dispatch(&mut self, command: Command) -> Result<bool> {
        let Some(focus) = self.tree.input.focus else {
            return Ok(command == Command::Back && self.go_back());
        };
        let offer = |cx: &mut Self, el| cx.call(el, |it, cx| it.command(cx, el, focus, command));
        if self.bubble(focus, offer)? {
            return Ok(true);
        }
        match command {
            Command::Confirm => {
                self.tree.input.flash = Some((focus, FLASH_SECONDS));
                if !self.activate(focus)? {
                    self.pick_up(focus, None)?;
                }
                Ok(true)
            }
            Command::Grab => self.pick_up(focus, None),
            Command::Back => Ok(self.go_back()),
            Command::Next | Command::Previous => Ok(self.focus_in_order(command == Command::Next)),
            _ => match command.direction() {
                Some(direction) => self.focus_toward(direction).map(|()| true),
                None => self.offer_around(focus, command),
            },
        }
    }

    /// Tabs and pages of text answer to their commands wherever the focus is.
    fn offer_around(&mut self, focus: El, command: Command) -> Result<bool> {
        let mut shown = Vec::new();
        self.each_shown(self.scope(), &mut |el| shown.push(el));
        for el in shown {
            let is_around =
                self.tree[el].spec.kind == "tabs" || self.tree.control::<Scroll>(el).is_some();
            if is_around && self.call(el, |it, cx| it.command(cx, el, focus, command))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Clicks or confirms an interactive widget.
    pub(super) fn activate(&mut self, origin: El) -> Result<bool> {
        if self.tree.input.has_acted {
            return Ok(true);
        }
        if self.tree[origin].spec.role.pressable {
            self.tree.input.has_acted = true;
            self.emit(origin, UiEvent::Pressed);
            self.cue(Cue::Press);
            return Ok(true);
        }
        self.bubble(origin, |cx, el| {
            cx.call(el, |it, cx| it.activate(cx, el, origin))
        })
    }

    fn go_back(&mut self) -> bool {
        self.tree.input.has_acted = true;
        let scope = self.scope();
        if scope != El::ROOT && !self.tree[scope].spec.role.persistent {
            self.emit(scope, UiEvent::Closed);
            self.remove(scope);
        } else {
            if scope == El::ROOT && self.tree.is_hud {
                self.set_focus(None);
            }
            self.tree.events.push(UiEvent::Back);
        }
        self.cue(Cue::Back);
        true
    }

    /// The right stick scrolls around the focus, or else the first thing that can scroll.
    fn read_stick(&mut self) -> Result {
        let axes = [PadAxis::RightX, PadAxis::RightY];
        let tilt = vec2(self.input.pad_axis(axes[0]), self.input.pad_axis(axes[1]));
        let tilt = tilt.map(|it| (it.abs() - STICK_DEAD_ZONE).max(0.0).copysign(it));
        let Some(focus) = self.tree.input.focus.filter(|_| tilt.length() > 0.0) else {
            return Ok(());
        };
        let by = tilt / (1.0 - STICK_DEAD_ZONE) * STICK_SPEED * self.tree.theme.text.size * self.dt;
        let scrolls = |el| {
            self.tree
                .control::<Scroll>(el)
                .is_some_and(Scroll::can_scroll)
        };
        let mut origin = self.tree.lineage(focus).find(|&el| scrolls(el));
        self.each_shown(self.scope(), &mut |el| {
            origin = origin.or(scrolls(el).then_some(el))
        });
        let Some(origin) = origin else {
            return Ok(());
        };
        self.bubble(origin, |cx, el| {
            cx.call(el, |it, cx| it.scroll(cx, el, by, false))
        })?;
        self.state.requests.frame = true;
        for axis in axes {
            self.input.consume_held(axis.positive());
            self.input.consume_held(axis.negative());
        }
        Ok(())
    }
}
