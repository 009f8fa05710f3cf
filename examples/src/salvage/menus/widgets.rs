//! The parts that the screens are made of.

use stage::audio::Play;
use stage::prelude::*;
use stage::scene::{ItemLooks, Menu, MenuEvent, Widget};
use stage::tree::Content;

use crate::look::{MIST, NIGHT, PAPER, SLATE};
use crate::salvage::flight::thumbs;
use crate::salvage::kit::{self, GOLD, Kit};

pub(super) const MIDDLE: f32 = 240.0;
const EDGE: Color = Color::hex(0x4a5878);
const ROW: f32 = 17.0;

/// A rectangle of colour that lets the pointer through.
pub(super) fn block(
    ctx: &mut Context,
    parent: Option<NodeId>,
    rect: Rect,
    color: Color,
) -> Result<NodeId> {
    let place = Place {
        pickable: false,
        ..Place::solid(rect.size(), color).at(rect.min)
    };
    Ok(ctx.stage.node_add(parent, place)?)
}

/// A plate with a rim and cut corners.
fn plate(
    ctx: &mut Context,
    parent: Option<NodeId>,
    rect: Rect,
    rim: Color,
    face: Color,
) -> Result<NodeId> {
    let (group, size) = (
        ctx.stage.node_add(parent, Place::default().at(rect.min))?,
        rect.size(),
    );
    block(
        ctx,
        Some(group),
        Rect::new(1.0, 0.0, size.x - 2.0, size.y),
        rim,
    )?;
    block(
        ctx,
        Some(group),
        Rect::new(0.0, 1.0, size.x, size.y - 2.0),
        rim,
    )?;
    block(ctx, Some(group), Rect::from_size(size).grown(-1.0), face)?;
    Ok(group)
}

/// Dims what lies behind, and adds a panel in the middle with a heading. Returns its top.
pub(super) fn panel(ctx: &mut Context, size: Vec2, heading: &str, color: Color) -> Result<f32> {
    let (kit, rect) = (Kit::of(ctx)?, Rect::from_center_size(ctx.center(), size));
    block(
        ctx,
        None,
        Rect::from_size(ctx.size()),
        NIGHT.with_alpha(0.4),
    )?;
    plate(ctx, None, rect, EDGE, NIGHT)?;
    block(
        ctx,
        None,
        Rect::new(MIDDLE - 24.0, rect.min.y, 48.0, 2.0),
        color,
    )?;
    ctx.label_add(
        None,
        vec2(MIDDLE, rect.min.y + 9.0),
        heading,
        &kit.heading(color),
    )?;
    Ok(rect.min.y)
}

/// A line of text in the middle of the screen's width.
pub(super) fn line(ctx: &mut Context, y: f32, text: &str, color: Color) -> Result<NodeId> {
    let style = Kit::of(ctx)?.text(color, 0.5);
    ctx.label_add(None, vec2(MIDDLE, y), text, &style)
}

/// An empty item, which lights up when it has the focus.
pub(super) fn card(ctx: &mut Context, rect: Rect, name: &str) -> Result<ItemLooks> {
    let place = Place {
        size: rect.size(),
        content: Content::Nothing,
        ..Place::default()
    };
    let area = ctx.stage.root_add(place.at(rect.min).named(name));
    let local = Rect::from_size(rect.size());
    Ok(ItemLooks {
        normal: Some(plate(ctx, Some(area), local, SLATE.lerp(EDGE, 0.4), SLATE)?),
        focused: Some(plate(ctx, Some(area), local, GOLD, SLATE.lerp(EDGE, 0.45))?),
        ..ItemLooks::new(area)
    })
}

/// Adds the next row of a column that starts at `top`.
pub(super) fn row(
    ctx: &mut Context,
    top: f32,
    index: usize,
    width: f32,
    caption: &str,
    widget: Option<Widget>,
) -> Result<ItemLooks> {
    let rect = Rect::new(
        MIDDLE - width / 2.0,
        top + index as f32 * (ROW + 2.0),
        width,
        ROW,
    );
    let mut looks = card(ctx, rect, caption)?;
    let (area, kit) = (Some(looks.area), Kit::of(ctx)?);
    let (x, anchor) = if widget.is_some() {
        (8.0, 0.0)
    } else {
        (width / 2.0, 0.5)
    };
    ctx.label_add(area, vec2(x, 4.0), caption, &kit.text(PAPER, anchor))?;
    match widget {
        Some(Widget::Toggle(_)) => {
            let frame = Rect::new(width - 17.0, 4.0, 9.0, 9.0);
            plate(ctx, area, frame, MIST, NIGHT)?;
            looks.check = Some(block(ctx, area, frame.grown(-2.0), GOLD)?);
        }
        Some(Widget::Slider { .. }) => {
            looks.track = Some(block(
                ctx,
                area,
                Rect::new(width - 110.0, 7.0, 100.0, 3.0),
                NIGHT,
            )?);
            looks.fill = Some(block(
                ctx,
                looks.track,
                Rect::new(0.0, 0.0, 100.0, 3.0),
                GOLD,
            )?);
            let knob = Place {
                origin: vec2(1.0, 0.0),
                pickable: false,
                ..Place::solid(vec2(3.0, 9.0), PAPER)
            };
            looks.knob = Some(ctx.stage.node_add(looks.track, knob.at(vec2(0.0, -3.0)))?);
        }
        _ => {}
    }
    Ok(looks)
}

/// A column of buttons.
pub(super) fn buttons<Id: Copy + PartialEq>(
    ctx: &mut Context,
    top: f32,
    items: &[(Id, &str)],
) -> Result<Menu<Id>> {
    let mut menu = Menu::new();
    for (index, &(id, caption)) in items.iter().enumerate() {
        let looks = row(ctx, top, index, 120.0, caption, None)?;
        menu.add(&mut ctx.stage, id, Widget::Button, looks);
    }
    Ok(menu)
}

/// Works a menu, with its sounds.
pub(super) fn work<Id: Copy + PartialEq>(
    ctx: &mut Context,
    menu: &mut Menu<Id>,
) -> Result<Option<MenuEvent<Id>>> {
    thumbs::notice(ctx);
    let focus = menu.focus();
    let event = menu.update(&mut ctx.stage, &mut ctx.input);
    if let Some(MenuEvent::Chosen(_)) = event {
        kit::sound(ctx, "choose", Play::default())?;
    } else if event.is_some() || menu.focus() != focus {
        kit::sound(ctx, "tick", Play::default())?;
    }
    Ok(event)
}
