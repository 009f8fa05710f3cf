use stage::Controller;
use stage::input::Event;
use stage::prelude::*;

use crate::{Harness, Pressable};

/// Keys, buttons and actions.
impl<G: Controller> Harness<G> {
    /// Queues any event for the next tick. Positions are in logical units.
    pub fn send(&mut self, event: Event) -> &mut Self {
        let ctx = self.runtime.parts_mut().1;
        match event {
            Event::Resized(_) => self.runtime.push(event),
            _ => ctx.input.push(event),
        }
        self
    }

    /// Puts a control down from the next tick on. No time passes.
    pub fn press(&mut self, control: impl Into<Pressable>) -> Result<&mut Self> {
        self.set(control.into(), true)
    }

    /// Lets a control up from the next tick on. No time passes.
    pub fn release(&mut self, control: impl Into<Pressable>) -> Result<&mut Self> {
        self.set(control.into(), false)
    }

    /// Holds a control for this many ticks. The tick after them sees it released.
    pub fn hold(&mut self, control: impl Into<Pressable>, ticks: u64) -> Result<&mut Self> {
        let control = control.into();
        self.press(control.clone())?.step(ticks)?.release(control)
    }

    /// Holds a control for one tick.
    pub fn tap(&mut self, control: impl Into<Pressable>) -> Result<&mut Self> {
        self.hold(control, 1)
    }

    /// Gives the game text in one tick, with no keys. [`type_keys`](Self::type_keys) presses them too.
    pub fn type_text(&mut self, text: &str) -> Result<&mut Self> {
        text.chars()
            .fold(self, |test, character| test.send(Event::Text(character)))
            .step(1)
    }

    fn set(&mut self, control: Pressable, down: bool) -> Result<&mut Self> {
        let event = control.event(self.context().input.actions(), down)?;
        Ok(event.into_iter().fold(self, Self::send))
    }
}
