//! The dialogue box: a portrait, a name, words that are typed out, and then the answers.

use stage::prelude::*;
use stage::ui::{
    Align, Anchor, Message, Ui, Widget, button, column, image, label, panel, paragraph, row,
};

use super::Id;
use super::script::Line;

pub(crate) fn widget(portrait: &Region) -> Widget<Id> {
    let face = panel([image(portrait).id(Id::Portrait).size(128.0, 128.0)]).class("slot");
    let name = label(Message::new("speaker")).class("title");
    // With the focus, Left and Right choose among its links.
    let words = paragraph("").id(Id::Words).text_size(22.0).focusable();
    let answers = row([]).id(Id::Answers).justify(Align::End);
    let speech = column([name.text_size(17.0), words.grow(), answers]).grow();
    panel([row([face, speech]).gap(18.0)]).anchor(Anchor::BOTTOM_WIDE)
}

pub(crate) fn start(ctx: &mut Context, ui: &mut Ui<Id>, words: Message) -> Result {
    ui.set_label(ctx, Id::Words, words)?;
    let skip = button(Id::Skip, Message::new("skip")).autofocus();
    Ok(ui.set_children(ctx, Id::Answers, [skip])?)
}

/// Shows the first letters. Once that is all of them, it offers the answers and returns true.
pub(crate) fn reveal(ctx: &mut Context, ui: &mut Ui<Id>, line: Line, count: usize) -> Result<bool> {
    let is_done = ui.set_reveal(ctx, Id::Words, Some(count))?;
    if is_done {
        // Another language may have more letters.
        ui.set_reveal(ctx, Id::Words, None)?;
        let answer = |&(key, next)| button(Id::Answer(next), Message::new(key));
        ui.set_children(ctx, Id::Answers, line.answers().iter().map(answer))?;
        ui.focus(ctx, Id::Answers)?;
    }
    Ok(is_done)
}
