//! The dialogue box: a portrait, a name, words that are typed out, and then the answers.

use stage::prelude::*;
use stage::ui::{
    Align, Anchor, Message, Ui, Widget, button, column, image, label, panel, paragraph, row,
};

use super::Id;
use super::script::Line;

const LETTERS_PER_SECOND: f32 = 40.0;

pub(crate) fn widget(portrait: &Region) -> Widget<Id> {
    let face = panel([image(portrait).id(Id::Portrait).size(128.0, 128.0)]).class("slot");
    let name = label(Message::new("speaker"))
        .class("title")
        .text_size(17.0);
    // With the focus, Left and Right choose among its links.
    let words = paragraph("").id(Id::Words).text_size(22.0).focusable();
    let answers = row([]).id(Id::Answers).justify(Align::End);
    let speech = column([name, words.grow(), answers]).grow();
    panel([row([face, speech]).gap(18.0)]).anchor(Anchor::BOTTOM_WIDE)
}

/// A line that is being typed out.
pub(crate) struct Speech {
    line: Line,
    pub(crate) letters: f32,
}

impl Speech {
    pub(crate) fn start(
        ctx: &mut Context,
        ui: &mut Ui<Id>,
        line: Line,
        name: &str,
    ) -> Result<Self> {
        ui.set_label(ctx, Id::Words, line.message(name))?;
        ui.set_children(
            ctx,
            Id::Answers,
            [button(Id::Skip, Message::new("skip")).autofocus()],
        )?;
        Ok(Self { line, letters: 0.0 })
    }

    /// Returns whether all of it shows, and the answers with it.
    pub(crate) fn type_on(&mut self, ctx: &mut Context, ui: &mut Ui<Id>) -> Result<bool> {
        self.letters += LETTERS_PER_SECOND * ctx.dt();
        if !ui.set_reveal(ctx, Id::Words, Some(self.letters as usize))? {
            return Ok(false);
        }
        // Another language may have more letters.
        ui.set_reveal(ctx, Id::Words, None)?;
        let answer = |&(key, next)| button(Id::Answer(next), Message::new(key));
        ui.set_children(ctx, Id::Answers, self.line.answers().iter().map(answer))?;
        ui.focus(ctx, Id::Answers)?;
        Ok(true)
    }
}
