//! Working an interface as a player does.

mod check;
mod reach;

use stage::Controller;
use stage::input::Event;
use stage::prelude::*;
use stage::ui::{Command, UiParts, WidgetRef, route_to, widgets};

use crate::Harness;

/// A route is planned on a copy, where a list builds nothing new. So it is checked, and planned again.
const MOST_ROUTES: usize = 1_000;

/// Widgets, found by what they say. Text is compared whole, as it shows in the current language.
impl<G: Controller> Harness<G> {
    /// The control whose caption says this, or else the label or field that does. It need not be scrolled
    /// into view, but it must not be hidden.
    ///
    /// Of several it is the one on top, as in a modal, then a control's before a title, and then the first.
    pub fn widget(&self, text: &str) -> Result<WidgetRef<'_>> {
        let (_, label) = self.label(text)?;
        Ok(label
            .control()
            .filter(|it| it.scroll().is_none())
            .unwrap_or(label))
    }

    /// Scrolls a text into view with the wheel, and clicks it. It is an error if a player could not: the
    /// text is missing, covered or off the screen, or its control is disabled.
    ///
    /// ```
    /// # use stage::prelude::*;
    /// # use stage::ui::{Ui, UiEvent, button, column, scroll};
    /// # use stage_test::Harness;
    /// struct Levels(Ui<u32>, Vec<UiEvent<u32>>);
    ///
    /// impl Game for Levels {
    ///     fn ready(ctx: &mut Context) -> Result<Self> {
    ///         let buttons = (1..=50).map(|level| button(level, format!("Level {level}")));
    ///         Ok(Self(Ui::new(ctx, scroll(column(buttons)))?, Vec::new()))
    ///     }
    ///
    ///     fn update(&mut self, ctx: &mut Context) -> Result {
    ///         Ok(self.1.extend(self.0.update(ctx)?))
    ///     }
    /// }
    ///
    /// let mut test = Harness::<Levels>::start(App::new("Levels"))?;
    /// test.click_text("Level 42")?.check_ui()?;
    /// assert!(test.game().1.contains(&UiEvent::Pressed(42)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn click_text(&mut self, text: &str) -> Result<&mut Self> {
        let spot = self.scroll_to_text(text)?;
        if !self.widget(text)?.is_enabled() {
            return Err(Error::new(format_args!("{text:?} is disabled")));
        }
        self.send(Event::MouseMove(spot))
            .press(MouseButton::Left)?
            .step(1)?;
        // A widget that the press removed has plainly heard it.
        if self
            .label(text)
            .is_ok_and(|(stage, label)| !reach::is_hovered(stage, label))
        {
            return Err(Error::new(format_args!(
                "{text:?} did not get the press: its scene is not running, or its `Ui` is not updated"
            )));
        }
        self.release(MouseButton::Left)?.step(1)
    }

    /// Moves the focus to the control with this caption, by pressing a pad's directions. It is an error
    /// if no presses get there.
    pub fn focus_text(&mut self, text: &str) -> Result<&mut Self> {
        for _ in 0..MOST_ROUTES {
            let widget = self.widget(text)?;
            if widget.has_focus() {
                return Ok(self);
            }
            let (node, mut stage) = (widget.node(), self.label(text)?.0.clone());
            let Some(route) = route_to(&mut self.parts_with(&mut stage), node)? else {
                break;
            };
            for command in route {
                self.give(command)?;
            }
        }
        Err(Error::new(format_args!(
            "a pad cannot bring the focus to {text:?}"
        )))
    }

    /// Presses and lets go what gives a command, on a pad if that has a control for it: two ticks.
    pub fn give(&mut self, command: Command) -> Result<&mut Self> {
        let bindings = match self.context().input.actions().bindings(command.action()) {
            [] => command.default_bindings(),
            bound => bound,
        };
        match bindings
            .iter()
            .find(|it| it.is_on_pad())
            .or(bindings.first())
        {
            Some(&binding) => self.tap(binding)?.step(1),
            // Only going back in order has no control of its own.
            None => self.chord([Key::LeftShift, Key::Tab]),
        }
    }

    /// The label or field that says this, with its tree.
    fn label(&self, text: &str) -> Result<(&Stage, WidgetRef<'_>)> {
        let shown = || {
            self.trees().enumerate().flat_map(|(height, stage)| {
                let shown = widgets(stage).filter(|it| it.is_visible());
                shown.filter_map(move |it| Some((height, stage, it, it.own_text()?)))
            })
        };
        let matching = shown().filter(|&(.., said)| visible(said).eq(visible(text)));
        let on_top = matching.min_by_key(|&(height, stage, label, _)| {
            let is_hint = label.parent().is_some_and(|it| it.class() == "tooltip");
            let is_caption = label.control().is_some_and(|it| it.scroll().is_none());
            std::cmp::Reverse((
                !is_hint,
                height,
                stage.world_layer(label.node()).ok(),
                is_caption,
            ))
        });
        on_top
            .map(|(_, stage, label, _)| (stage, label))
            .ok_or_else(|| {
                let said = shown().map(|(.., said)| visible(said).take(40).collect::<String>());
                let said: Vec<_> = said.filter(|it| !it.is_empty()).take(40).collect();
                Error::new(format_args!("no widget shows {text:?}; there are {said:?}"))
            })
    }

    /// The game's context, with a copy of a tree in place of its own.
    fn parts_with<'a>(&'a mut self, stage: &'a mut Stage) -> UiParts<'a> {
        let ctx = self.runtime.parts_mut().1;
        let screen = ctx.size();
        UiParts::new(stage, &mut ctx.fonts, &mut ctx.input, &mut ctx.ui, screen)
    }
}

/// A message has marks round its arguments, which keep their direction to themselves.
fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|it| !('\u{2066}'..='\u{2069}').contains(it))
}
