use stage_core::{PointerButton::Primary, PointerEventKind};

use super::options::{Options, holds_options};
use crate::tree::{Control, Cx, El, Pointer, Value};
use crate::{Align, Command, Result, Text, Widget, label};

/// A caption and one value between two arrows, which Left and Right step through and round.
/// It gives [`Selected`](crate::UiEvent::Selected) events.
pub fn choice<Id>(
    id: Id,
    caption: impl Into<Text>,
    options: impl IntoIterator<Item: Into<Text>>,
    selected: usize,
) -> Widget<Id> {
    let options = Options::new(options, selected);
    let value = label("")
        .with_kind("choice_value")
        .text_align(Align::Center);
    (Widget::new_row("choice").id(id).focusable())
        .with_caption(caption.into())
        .children([Widget::new("previous"), value, Widget::new("next")])
        .with_control(Choice { options })
}

#[derive(Clone)]
struct Choice {
    options: Options,
}

impl Choice {
    fn step(&mut self, cx: &mut Cx<'_>, el: El, forward: bool) -> Result<bool> {
        self.options
            .choose(cx, el, self.options.neighbor(forward))?;
        self.start(cx, el).map(|()| true)
    }
}

impl Control for Choice {
    holds_options!();

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.options.show_in(cx, cx.tree.part(el, "choice_value")?)
    }

    /// A click anywhere else activates it, and so steps forward.
    fn pointer(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result<bool> {
        let arrow = cx.tree[cx.tree.part(el, "previous")?].place.rect;
        let reach = arrow.grown(cx.tree[el].gap());
        let is_back = pointer.kind == PointerEventKind::Click(Primary)
            && (reach.min.x..reach.max.x).contains(&cx.local(el, pointer.world).x);
        Ok(is_back && self.step(cx, el, false)?)
    }

    fn activate(&mut self, cx: &mut Cx<'_>, el: El, origin: El) -> Result<bool> {
        Ok(origin == el && self.step(cx, el, true)?)
    }

    fn command(&mut self, cx: &mut Cx<'_>, el: El, origin: El, command: Command) -> Result<bool> {
        let forward = cx.tree.forward(el, command).filter(|_| origin == el);
        forward.map_or(Ok(false), |forward| self.step(cx, el, forward))
    }
}
