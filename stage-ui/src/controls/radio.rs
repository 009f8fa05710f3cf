use super::options::{Options, holds_options};
use crate::tree::{Control, Cx, El, Value};
use crate::{Result, Text, Widget};

/// A column of options, of which one is selected. It gives [`Selected`](crate::UiEvent::Selected) events.
pub fn radio_group<Id>(
    id: Id,
    options: impl IntoIterator<Item: Into<Text>>,
    selected: usize,
) -> Widget<Id> {
    let options = Options::new(options, selected);
    let rows = options.texts.iter().map(|text| {
        let row = Widget::new_row("radio").focusable();
        row.child(Widget::new("radio_mark"))
            .with_caption(text.clone())
    });
    (Widget::new("radio_group").id(id).children(rows)).with_control(RadioGroup { options })
}

#[derive(Clone)]
struct RadioGroup {
    options: Options,
}

impl Control for RadioGroup {
    holds_options!();

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        for index in 0..self.options.texts.len() {
            let mark = cx.tree.child(cx.tree.child(el, index)?, 0)?;
            let is_on = index == self.options.selected;
            cx.set_kind(mark, if is_on { "radio_mark_on" } else { "radio_mark" })?;
        }
        Ok(())
    }

    fn activate(&mut self, cx: &mut Cx<'_>, el: El, origin: El) -> Result<bool> {
        let index = cx.tree.branch_index(el, origin);
        let Some(index) = index.filter(|&it| it < self.options.texts.len()) else {
            return Ok(false);
        };
        self.options.choose(cx, el, index)?;
        self.start(cx, el).map(|()| true)
    }
}
