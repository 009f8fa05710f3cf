use stage_core::{NodeId, PointerButton::Primary, PointerEventKind};

use super::options::{Options, holds_options};
use crate::tree::{Control, Cx, El, Pointer, Value};
use crate::widget::style::Float;
use crate::{Cue, Result, Text, Widget, label, scroll};

/// A caption and a value, which opens a list of all the options. It gives
/// [`Selected`](crate::UiEvent::Selected) events.
pub fn dropdown<Id>(
    id: Id,
    caption: impl Into<Text>,
    options: impl IntoIterator<Item: Into<Text>>,
    selected: usize,
) -> Widget<Id> {
    let (caption, options) = (caption.into(), Options::new(options, selected));
    let value = Widget::new_row("dropdown_box")
        .grow_by(if caption.is_empty() { 1.0 } else { 0.0 })
        .children([label("").grow(), Widget::new("dropdown_arrow")]);
    (Widget::new_row("dropdown").id(id).focusable())
        .with_caption(caption)
        .child(value)
        .with_control(Dropdown { options })
}

#[derive(Clone)]
struct Dropdown {
    options: Options,
}

impl Control for Dropdown {
    holds_options!();

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let value = cx.tree.child(cx.tree.part(el, "dropdown_box")?, 0)?;
        self.options.show_in(cx, value)
    }

    /// The list is a modal with a clear backdrop, so it keeps the focus and gives it back.
    fn activate(&mut self, cx: &mut Cx<'_>, el: El, origin: El) -> Result<bool> {
        if origin != el {
            return Ok(false);
        }
        let rows = self.options.texts.iter().enumerate().map(|(index, text)| {
            let row = Widget::new_row("option")
                .focusable()
                .with_caption(text.clone());
            row.with_role(|role| role.autofocus = index == self.options.selected)
        });
        let (owner, as_wide) = (cx.tree[cx.tree.part(el, "dropdown_box")?].node, true);
        let mut list = Widget::new("popup")
            .child(scroll(Widget::new("bare").children(rows)))
            .with_role(|role| role.solid = true)
            .with_style(|style| style.float = Some(Float::Beside { owner, as_wide }));
        list.spec.text.font = cx.tree[el].text.font;
        list.spec.text.size = cx.tree[el].text.size;
        let popup = super::modal::backdrop("bare").child(list);
        cx.add(El::ROOT, popup.with_control(Popup(cx.tree[el].node)))?;
        cx.cue(Cue::Press);
        Ok(true)
    }
}

/// The open list of the drop-down with this node.
#[derive(Clone)]
struct Popup(NodeId);

impl Control for Popup {
    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        cx.tree.wake(el);
        Ok(())
    }

    /// It goes when its drop-down does.
    fn tick(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        let is_wanted = cx.element_of(self.0).is_some_and(|it| cx.tree.is_shown(it));
        if !is_wanted {
            cx.remove(el);
        }
        Ok(is_wanted)
    }

    fn pointer(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result<bool> {
        let is_outside = pointer.origin == el && pointer.kind == PointerEventKind::Press(Primary);
        if is_outside {
            cx.remove(el);
        }
        Ok(is_outside)
    }

    fn activate(&mut self, cx: &mut Cx<'_>, el: El, origin: El) -> Result<bool> {
        let rows = cx.tree[origin]
            .parent
            .filter(|_| cx.tree[origin].spec.kind == "option");
        let Some(index) = rows.and_then(|rows| cx.tree.branch_index(rows, origin)) else {
            return Ok(false);
        };
        cx.remove(el);
        if let Some(owner) = cx.element_of(self.0) {
            cx.call_as(owner, |it: &mut Dropdown, cx| {
                it.options.choose(cx, owner, index)?;
                it.start(cx, owner)
            })?;
        }
        Ok(true)
    }
}
