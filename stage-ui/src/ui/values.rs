use std::fmt::Display;

use stage_core::Region;

use super::wrong_kind;
use crate::controls::image::Image;
use crate::controls::label::{Label, write_bounded};
use crate::tree::{Control, Cx, El, Value};
use crate::{Result, Text, Ui, UiContext, WidgetId};

/// What widgets hold. Setting what one holds already costs only a comparison, so these can be called on
/// every tick. None of them makes an event.
impl<Id: WidgetId> Ui<Id> {
    /// Sets the text of a label or a field, or the caption of any other widget. It is never read as markup.
    pub fn set_text(&mut self, ctx: &mut impl UiContext, id: Id, text: impl Display) -> Result {
        self.at(ctx, id, |cx, el| {
            let el = cx
                .tree
                .text_holder(el)
                .ok_or_else(|| wrong_kind(id, "one with text"))?;
            let mut buffer = std::mem::take(&mut cx.tree.scratch);
            write_bounded(&mut buffer, text);
            let set = cx.call(el, |it, cx| it.set_value(cx, el, Value::Text(&buffer)));
            cx.tree.scratch = buffer;
            set.map(drop)
        })
    }

    /// As [`set_text`](Self::set_text), for rich text and for messages that follow the language.
    pub fn set_label(&mut self, ctx: &mut impl UiContext, id: Id, text: impl Into<Text>) -> Result {
        let text = text.into();
        self.in_first(
            ctx,
            id,
            "one with a label",
            |label: &mut Label, cx, el| match *label.source() == text {
                true => Ok(()),
                false => label.set(cx, el, text),
            },
        )
    }

    /// Shows only the first `count` characters of a label, or with `None` all of them. The layout stays
    /// that of the whole text. Returns whether all of it shows.
    pub fn set_reveal(
        &mut self,
        ctx: &mut impl UiContext,
        id: Id,
        count: Option<usize>,
    ) -> Result<bool> {
        self.in_first(ctx, id, "one with a label", |label: &mut Label, cx, _| {
            let Some(node) = label.node else {
                return Ok(true);
            };
            cx.fonts.set_reveal(cx.stage, node, count)?;
            let label = cx.stage.data::<stage_text::Label>(node);
            Ok(label.is_none_or(stage_text::Label::is_revealed))
        })
    }

    /// Sets the picture of an image, or of the first one in a widget. With `None` it shows nothing, and
    /// keeps its room.
    pub fn set_image<'r>(
        &mut self,
        ctx: &mut impl UiContext,
        id: Id,
        region: impl Into<Option<&'r Region>>,
    ) -> Result {
        self.in_first(ctx, id, "one with an image", |image: &mut Image, cx, el| {
            image.set(cx, el, region.into())
        })
    }

    /// Sets a toggle.
    pub fn set_on(&mut self, ctx: &mut impl UiContext, id: Id, on: bool) -> Result {
        self.set(ctx, id, Value::On(on), "a toggle")
    }

    /// Sets a slider or a progress bar. A value beyond its range is taken as that end.
    pub fn set_value(&mut self, ctx: &mut impl UiContext, id: Id, value: f32) -> Result {
        self.set(ctx, id, Value::Number(value), "a slider or a progress bar")
    }

    /// Selects an option of a radio group, a choice or a drop-down, or a page of tabs.
    pub fn set_selected(&mut self, ctx: &mut impl UiContext, id: Id, index: usize) -> Result {
        self.set(ctx, id, Value::Index(index), "one with options")
    }

    fn set(
        &self,
        ctx: &mut impl UiContext,
        id: Id,
        value: Value<'_>,
        needed: &'static str,
    ) -> Result {
        let is_set = self.at(ctx, id, |cx, el| {
            cx.call(el, |it, cx| it.set_value(cx, el, value))
        })?;
        is_set.then_some(()).ok_or_else(|| wrong_kind(id, needed))
    }

    /// Works on the first `T` among a widget and its descendants.
    pub(crate) fn in_first<T: Control, R>(
        &self,
        ctx: &mut impl UiContext,
        id: Id,
        needed: &'static str,
        work: impl FnOnce(&mut T, &mut Cx<'_>, El) -> Result<R>,
    ) -> Result<R> {
        let done = self.at(ctx, id, |cx, el| {
            let found = cx
                .tree
                .find(el, &mut |it| cx.tree.control::<T>(it).is_some());
            found.map_or(Ok(None), |el| cx.call_as(el, |it, cx| work(it, cx, el)))
        })?;
        done.ok_or_else(|| wrong_kind(id, needed))
    }
}
