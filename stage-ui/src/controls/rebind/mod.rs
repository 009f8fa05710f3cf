//! The control with which a player chooses a key or a button.

mod bindings;
mod settings;

use stage_core::StateHasher;
use stage_input::{Binding, Input, Key};
use stage_text::RichText;

pub use self::settings::{Conflict, Rebind};
use super::label::Label;
use crate::error::require;
use crate::tree::{Control, Cx, El};
use crate::{Align, Cue, Result, Text, UiEvent, Widget, label};

/// A caption and an action's binding, which the player can change.
///
/// When it is clicked or confirmed, it listens. The next press becomes the binding, with a
/// [`Rebound`](UiEvent::Rebound) event, and reaches neither the interface nor the game. Keys are bound
/// by their place. It shows and changes the input's own [`Actions`](stage_input::Actions).
///
/// ```
/// use stage_ui::{Rebind, panel, rebind};
///
/// let controls = panel([
///     rebind("jump key", "Jump", Rebind::action("jump")),
///     rebind("jump button", "Jump", Rebind::action("jump").for_pad()),
/// ]);
/// ```
pub fn rebind<Id>(id: Id, caption: impl Into<Text>, settings: Rebind) -> Widget<Id> {
    (Widget::new_row("rebind").id(id).focusable())
        .with_caption(caption.into())
        .child(label("").with_kind("rebind_value").text_align(Align::End))
        .with_control(Rebinder {
            settings,
            shown: None,
            seconds_left: None,
            has_borrowed_focus: false,
        })
}

#[derive(Clone)]
struct Rebinder {
    settings: Rebind,
    shown: Option<Shown>,
    /// While it listens.
    seconds_left: Option<f32>,
    /// A click in a HUD gives no focus, so it takes that for as long as it listens.
    has_borrowed_focus: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Prompt,
    /// For the keyboard and for a pad, each if it listens to that.
    Bindings([Option<Option<Binding>>; 2]),
}

impl Rebinder {
    fn to_show(&self, input: &Input) -> Shown {
        if self.seconds_left.is_some() {
            return Shown::Prompt;
        }
        let settings = &self.settings;
        let printed =
            |it: Binding| input.as_labeled(it.on_pad(it.pad().filter(|_| settings.pad.is_none())));
        let of = |is_pad| settings.current(input.actions(), is_pad).map(printed);
        Shown::Bindings([
            settings.takes_keys.then(|| of(false)),
            settings.takes_pads.then(|| of(true)),
        ])
    }

    fn show(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let shown = self.to_show(cx.input);
        if self.shown.replace(shown) == Some(shown) {
            return Ok(());
        }
        let (kind, text) = match shown {
            Shown::Prompt => ("rebind_prompt", self.settings.prompt_text()),
            Shown::Bindings(bindings) => {
                let mut text = RichText::new();
                for (index, binding) in bindings.into_iter().flatten().enumerate() {
                    let name =
                        binding.map_or_else(|| self.settings.unbound.clone(), self.settings.name);
                    text.push(if index > 0 { " / " } else { "" });
                    text.append(&name.resolve(cx.state));
                }
                ("rebind_value", text.into())
            }
        };
        let part = (cx.tree.part(el, "rebind_value")).or(cx.tree.part(el, "rebind_prompt"))?;
        cx.set_kind(part, kind)?;
        (cx.call_as(part, |label: &mut Label, cx| label.set(cx, part, text))).map(drop)
    }

    fn listen(&mut self, cx: &mut Cx<'_>, el: El, seconds_left: f32) {
        let (input, settings) = (&*cx.input, &self.settings);
        let mut presses = input
            .physical_presses()
            .filter(|&it| settings.is_own_pad(it));
        let cancels = |&press: &Binding| {
            let of_game = settings
                .cancel
                .iter()
                .flat_map(|it| input.actions().bindings(it));
            let mut cancelling = of_game.copied().chain([Key::Escape.into()]);
            !settings.takes(press) || cancelling.any(|it| input.press_works(press, it))
        };
        let press = presses.next();
        drop(presses);
        let is_touched = input.touches().iter().any(|touch| touch.pressed);
        let gives_up = press.is_some() || is_touched || !input.focused() || seconds_left <= 0.0;
        match press.filter(|it| !cancels(it)) {
            Some(press) => self.take(cx, el, press),
            None if gives_up => Self::cancel(cx, el),
            None => return self.seconds_left = Some(seconds_left),
        }
        self.seconds_left = None;
        if let Some(press) = press {
            cx.input.consume_until_released(press);
        }
        if self.has_borrowed_focus {
            cx.set_focus(None);
        }
    }

    fn take(&self, cx: &mut Cx<'_>, el: El, press: Binding) {
        let conflicts = self.settings.conflicts(cx.input, press);
        for other in &conflicts {
            cx.emit(el, |node| {
                UiEvent::BindingConflict(node, other.name().into())
            });
        }
        let Some(binding) = self.settings.assign(cx.input, press, &conflicts) else {
            return Self::cancel(cx, el);
        };
        cx.emit(el, |node| UiEvent::Rebound(node, binding));
        cx.cue(Cue::Change);
    }

    fn cancel(cx: &mut Cx<'_>, el: El) {
        cx.emit(el, UiEvent::RebindCancelled);
        cx.cue(Cue::Back);
    }
}

impl Control for Rebinder {
    fn check(&self) -> Result {
        let seconds = self.settings.timeout;
        require(
            seconds > 0.0,
            "the timeout for a new binding",
            seconds,
            "more than 0",
        )
    }

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        cx.tree.wake(el);
        self.show(cx, el)
    }

    fn renew(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.shown = None;
        self.show(cx, el)
    }

    fn activate(&mut self, cx: &mut Cx<'_>, el: El, origin: El) -> Result<bool> {
        if origin == el && self.seconds_left.is_none() {
            self.seconds_left = Some(self.settings.timeout);
            self.has_borrowed_focus = cx.tree.input.focus.is_none();
            cx.set_focus(Some(el));
            cx.cue(Cue::Press);
        }
        Ok(origin == el)
    }

    fn input(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        let Some(seconds_left) = self.seconds_left else {
            return Ok(false);
        };
        self.listen(cx, el, seconds_left - cx.dt);
        Ok(true)
    }

    fn focus_changed(&mut self, cx: &mut Cx<'_>, el: El, has_focus: bool) -> Result {
        if !has_focus && self.seconds_left.take().is_some() {
            Self::cancel(cx, el);
        }
        self.show(cx, el)
    }

    /// It stays awake, because the game can change the bindings at any time.
    fn tick(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        cx.state.requests.frame |= self.seconds_left.is_some_and(f32::is_finite);
        self.show(cx, el).map(|()| true)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(&self.seconds_left);
    }
}
