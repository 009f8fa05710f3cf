//! The parts that the screens share.

use stage::prelude::*;
use stage::ui::{
    Align, Anchor, Ui, UiEvent, Widget, WidgetId, button, column, label, panel, stack,
};

use crate::look::NIGHT;

/// Dims what lies behind, and shows a panel with a heading.
pub(super) fn dialog<Id: WidgetId>(
    ctx: &mut Context,
    heading: &str,
    color: Color,
    content: impl IntoIterator<Item = Widget<Id>>,
) -> Result<Ui<Id>> {
    let heading = line(heading, color).text_size(16.0);
    let tab = block(color, 48.0, 2.0).anchor(Anchor::TOP);
    let panel = panel([tab, column([heading]).height(25.0)]).children(content);
    Ok(Ui::new(ctx, stack([panel]).color(NIGHT.with_alpha(0.4)))?)
}

pub(super) fn block<Id>(color: Color, width: f32, height: f32) -> Widget<Id> {
    column([]).color(color).size(width, height)
}

/// A line of text in the middle of its room.
pub(super) fn line<Id>(text: &str, color: Color) -> Widget<Id> {
    label(text).text_color(color).text_align(Align::Center)
}

pub(super) fn buttons<'a, Id>(items: impl IntoIterator<Item = (Id, &'a str)>) -> Widget<Id> {
    column(items.into_iter().map(|(id, caption)| button(id, caption))).align_self(Align::Center)
}

/// A large button whose content is a column.
pub(super) fn card<Id>(
    id: Id,
    size: Vec2,
    content: impl IntoIterator<Item = Widget<Id>>,
) -> Widget<Id> {
    let card = column(content).id(id).pressable().class("button");
    card.size(size.x, size.y).padding(6.0).gap(2.0)
}

/// Works a screen of buttons, and returns the first press, or that the player went back.
pub(super) fn answer<Id: WidgetId>(
    ctx: &mut Context,
    ui: &mut Ui<Id>,
) -> Result<Option<UiEvent<Id>>> {
    let mut events = ui.update(ctx)?.into_iter();
    Ok(events.find(|event| matches!(event, UiEvent::Pressed(_) | UiEvent::Back)))
}
