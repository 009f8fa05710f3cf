use super::options::{Options, holds_options};
use crate::tree::{Control, Cx, El, Value};
use crate::{Align, Command, Result, Text, Widget, label};

/// A bar of titles over pages, of which one shows. A pad's bumpers turn them.
/// It gives [`Selected`](crate::UiEvent::Selected) events.
///
/// It is as large as the page that shows, so give it a size to keep it still.
pub fn tabs<Id>(
    id: Id,
    pages: impl IntoIterator<Item = (impl Into<Text>, Widget<Id>)>,
) -> Widget<Id> {
    let (titles, pages): (Vec<_>, Vec<_>) = pages.into_iter().unzip();
    let options = Options::new(titles, 0);
    let titles = options.texts.iter().map(|title| {
        let tab = Widget::new_row("tab").focusable().justify(Align::Center);
        tab.child(label(title.clone())).grow()
    });
    // Each page has a holder, so that the game can hide or replace the page itself.
    let pages = pages
        .into_iter()
        .map(|page| Widget::new("bare").grow().child(page.grow()));
    (Widget::new("tabs").id(id))
        .child(Widget::new_row("tab_bar").children(titles))
        .children(pages)
        .with_control(Tabs { options })
}

#[derive(Clone)]
struct Tabs {
    options: Options,
}

impl Control for Tabs {
    holds_options!();

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let bar = cx.tree.child(el, 0)?;
        for index in 0..self.options.texts.len() {
            let is_on = index == self.options.selected;
            cx.set_kind(
                cx.tree.child(bar, index)?,
                if is_on { "tab_on" } else { "tab" },
            )?;
            cx.set_hidden(cx.tree.child(el, index + 1)?, !is_on)?;
        }
        Ok(())
    }

    fn activate(&mut self, cx: &mut Cx<'_>, el: El, origin: El) -> Result<bool> {
        let Some(index) = cx.tree.branch_index(cx.tree.child(el, 0)?, origin) else {
            return Ok(false);
        };
        self.options.choose(cx, el, index)?;
        self.start(cx, el).map(|()| true)
    }

    fn command(&mut self, cx: &mut Cx<'_>, el: El, origin: El, command: Command) -> Result<bool> {
        if !matches!(command, Command::PreviousTab | Command::NextTab) {
            return Ok(false);
        }
        // The right bumper goes to the right, whichever way the titles run.
        let forward = (command == Command::NextTab) != cx.tree[el].right_to_left;
        let index = self.options.neighbor(forward);
        self.options.choose(cx, el, index)?;
        self.start(cx, el)?;
        match cx.tree.branch_index(el, origin) {
            Some(0) => cx.set_focus(Some(cx.tree.child(cx.tree.child(el, 0)?, index)?)),
            Some(_) => cx.tree.input.wanted_focus = Some(cx.tree.child(el, index + 1)?),
            None => {}
        }
        Ok(true)
    }
}
