use crate::tree::{Control, Cx, El, Value};
use crate::{Align, Anchor, Cue, Result, Text, UiEvent, Widget, label};

/// Gives a [`Pressed`](UiEvent::Pressed) event when it is clicked or confirmed.
///
/// It is a row, so [`child`](Widget::child) can add an icon. An empty caption is left out.
pub fn button<Id>(id: Id, caption: impl Into<Text>) -> Widget<Id> {
    let caption = Some(caption.into()).filter(|it| !it.is_empty());
    (Widget::new_row("button").id(id).pressable())
        .justify(Align::Center)
        .children(caption.map(label))
}

/// A caption and a switch. It gives [`Toggled`](UiEvent::Toggled) events.
pub fn toggle<Id>(id: Id, caption: impl Into<Text>, on: bool) -> Widget<Id> {
    let switch = Widget::new("switch").child(Widget::new("switch_knob").anchor(Anchor::LEFT));
    (Widget::new_row("toggle").id(id).focusable())
        .with_caption(caption.into())
        .child(switch.with_style(|it| it.flow = crate::widget::style::Flow::Stack))
        .with_control(Toggle(on))
}

#[derive(Clone)]
struct Toggle(bool);

impl Control for Toggle {
    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let switch = cx
            .tree
            .part(el, "switch")
            .or(cx.tree.part(el, "switch_on"))?;
        let knob = cx.tree.child(switch, 0)?;
        let (kinds, anchor) = match self.0 {
            true => (["switch_on", "switch_knob_on"], Anchor::RIGHT),
            false => (["switch", "switch_knob"], Anchor::LEFT),
        };
        cx.tree.set_float(knob, anchor.into());
        cx.set_kind(switch, kinds[0])?;
        cx.set_kind(knob, kinds[1])
    }

    fn activate(&mut self, cx: &mut Cx<'_>, el: El, origin: El) -> Result<bool> {
        if origin != el {
            return Ok(false);
        }
        let on = !self.0;
        cx.emit(el, |node| UiEvent::Toggled(node, on));
        cx.cue(Cue::Change);
        self.set_value(cx, el, Value::On(on))
    }

    fn value(&self) -> Value<'_> {
        Value::On(self.0)
    }

    fn set_value(&mut self, cx: &mut Cx<'_>, el: El, value: Value<'_>) -> Result<bool> {
        let Value::On(on) = value else {
            return Ok(false);
        };
        if std::mem::replace(&mut self.0, on) != on {
            self.start(cx, el)?;
        }
        Ok(true)
    }
}
