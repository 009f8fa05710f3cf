//! The pages other than the inventory.

use stage::input::{Axis, PadButton};
use stage::prelude::*;
use stage::text::RichText;
use stage::ui::{
    Align, Anchor, Rebind, TouchGroup, TouchStick, Track, Ui, Widget, button, choice, column,
    dropdown, grid, grid_list, image, label, list, paragraph, progress_bar, radio_group, rebind,
    row, scroll, slider, spacer, table, text_area, text_field, toggle, touch_button,
    touch_controls, touch_stick,
};

use crate::Id;
use crate::inventory::Inventory;

const MANY: usize = 100_000;

pub(crate) fn bind_controls(ctx: &mut Context) {
    (ctx.input.actions_mut())
        .bind("jump", Key::J.physical())
        .bind("jump", PadButton::North)
        .set_axis("x", Axis::new().pair(Key::A.physical(), Key::D.physical()))
        .set_axis("y", Axis::new().pair(Key::W.physical(), Key::S.physical()));
}

fn title(text: &str) -> Widget<Id> {
    label(text).class("title")
}

pub(crate) fn controls() -> Widget<Id> {
    let game = column([
        title("Game"),
        toggle(Id::Music, "Music", true),
        slider(Id::Volume, "Volume", 0.7, 0.0..=1.0, 0.05),
        progress_bar(0.7).id(Id::Meter).margin(vec2(10.0, 4.0)),
        choice(Id::Difficulty, "Difficulty", ["Gentle", "Fair", "Cruel"], 1),
        rebind(Id::Jump, "Jump", Rebind::action("jump")),
        rebind(
            Id::PadJump,
            "Jump on a pad",
            Rebind::action("jump").for_pad(),
        ),
    ]);
    let looks = column([
        title("Looks"),
        dropdown(Id::Theme, "Theme", ["Night", "Paper", "Wood"], 0),
        toggle(Id::RightToLeft, "Right to left", false)
            .tooltip("Mirrors the layout, as Arabic does."),
        radio_group(Id::Window, ["In a window", "Borderless", "Fullscreen"], 0),
    ]);
    let locked = button(Id::Locked, "New game+")
        .enabled(false)
        .tooltip("Finish the game first.");
    let buttons = row([
        spacer(),
        locked,
        button(Id::Erase, "Erase saves").class("primary"),
    ]);
    column([scroll(grid(2, [game, looks]).gap(20.0)).grow(), buttons])
}

/// Whatever the name holds, it is never read as markup.
pub(crate) fn greeting(ctx: &Context, name: &str) -> Result<RichText> {
    let markup = "Welcome, [wave][color=#3fc1d6]{name}[/color][/wave]!";
    Ok(ctx.ui.markup.format(markup, &[("name", &name)])?)
}

pub(crate) fn text(ctx: &Context) -> Result<Widget<Id>> {
    let form = table(
        [Track::Auto, Track::Share(1.0)],
        [
            label("Name"),
            text_field(Id::Name, "Wren")
                .placeholder("Your name")
                .max_length(16),
            label("Age"),
            text_field(Id::Age, "")
                .placeholder("Digits only")
                .max_length(3)
                .filter(|it| it.is_ascii_digit()),
            label("Diary")
                .align_self(Align::Start)
                .padding(vec2(0.0, 6.0)),
            text_area(
                Id::Diary,
                "Day 1. The guide said مرحبا بكم and led us on.\nDay 2. Rain.",
                5,
            ),
        ],
    );
    let credits = ctx.ui.markup.parse(
        "One label can be [color=#f0743e]coloured[/color], [size=140%]large[/size] or [shake]afraid[/shake], and \
         can link to [url=map][u]the map[/u][/url] or [url=log][u]the log[/u][/url].",
    )?;
    let greeting = label(greeting(ctx, "Wren")?)
        .id(Id::Greeting)
        .text_size(22.0);
    Ok(scroll(
        column([
            greeting,
            form.gap(10.0),
            paragraph(credits).id(Id::Credits).focusable(),
        ])
        .gap(14.0),
    ))
}

pub(crate) fn lists() -> Widget<Id> {
    let saves = column([title("100,000 rows"), list(Id::Saves, MANY, 32.0)]);
    let tiles = column([
        title("100,000 cells"),
        grid_list(Id::Tiles, MANY, vec2(56.0, 56.0)),
    ]);
    row([saves.width(260.0), tiles.grow()]).gap(20.0)
}

pub(crate) fn fill_lists(ctx: &mut Context, ui: &mut Ui<Id>, inventory: &Inventory) -> Result {
    ui.fill(ctx, Id::Saves, |index| {
        button(Id::Save(index), format!("Save {}", index + 1))
    })?;
    Ok(ui.fill(ctx, Id::Tiles, |index| {
        let icons = inventory.icons.frames();
        let icon = image(icons[(index + index / 5) % icons.len()].clone()).size(48.0, 48.0);
        button(Id::Tile(index), "")
            .class("slot")
            .child(icon)
            .tooltip(format!("Cell {}", index + 1))
    })?)
}

pub(crate) fn touch() -> Widget<Id> {
    let help = label("The stick drives the same axes as WASD, and the button the action \"jump\".");
    touch_controls(
        TouchGroup::always_shown(),
        [
            help.class("note").anchor(Anchor::TOP),
            column([]).id(Id::Puck).class("primary").size(32.0, 32.0),
            touch_stick(TouchStick::axes("x", "y")).anchor(Anchor::BOTTOM_LEFT),
            touch_button("jump", "Jump").anchor(Anchor::BOTTOM_RIGHT),
        ],
    )
}

/// This reads the input as a game does, and knows nothing of the controls on the screen.
pub(crate) fn move_puck(ctx: &mut Context, ui: &Ui<Id>) -> Result {
    let puck = ui.widget(&ctx.stage, Id::Puck)?;
    let (Some(page), node) = (puck.parent().filter(|it| it.is_visible()), puck.node()) else {
        return Ok(());
    };
    let (room, stride) = (
        page.rect().size(),
        ctx.input.vector("x", "y") * 240.0 * ctx.dt(),
    );
    let mut puck = ctx.stage.node_mut(node)?;
    puck.set_pos(
        (puck.pos() + stride)
            .min(room - 16.0)
            .max(Vec2::splat(16.0)),
    );
    if ctx.input.pressed("jump") {
        puck.set_scale(Vec2::splat(1.8));
        ctx.stage.tween(node, Tween::scale(Vec2::ONE, 0.3))?;
    }
    Ok(())
}
