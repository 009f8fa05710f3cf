//! The colours, files and captions that the examples have in common.

use stage::assets::game_folder;
use stage::prelude::*;

/// The background.
pub const NIGHT: Color = Color::hex(0x141726);
/// A panel on the background.
pub const SLATE: Color = Color::hex(0x232a40);
/// Quiet lines and text.
pub const MIST: Color = Color::hex(0x6b7ca0);
/// Ordinary text.
pub const PAPER: Color = Color::hex(0xd6e0f0);
/// Orange, gold, green, blue and pink.
pub const ACCENTS: [Color; 5] = [
    Color::hex(0xf0743e),
    Color::hex(0xf7c548),
    Color::hex(0x94d16a),
    Color::hex(0x3fc1d6),
    Color::hex(0xe8699c),
];

/// An app with the standard flags and the examples' pixel art.
pub fn app(title: &str) -> App {
    App::new(title)
        .background(NIGHT)
        .assets(game_folder!("assets"))
        .filter(Filter::Nearest)
        .flags(Flags::standard())
}

/// Adds a line of small text, centred on `pos`.
pub fn caption(ctx: &mut Context, pos: Vec2, text: &str) -> Result<NodeId> {
    ctx.label_add(
        None,
        pos,
        text,
        &TextStyle::sized(14.0)
            .colored(MIST.lerp(PAPER, 0.4))
            .centered(),
    )
}

/// Adds a rounded panel with a title in its top left corner.
pub fn panel(ctx: &mut Context, rect: Rect, title: &str) -> Result<NodeId> {
    let plate = Shape::rounded_rect(Rect::from_size(rect.size()), 10.0).fill(SLATE);
    let panel = ctx.stage.shape_add(None, rect.min, plate)?;
    ctx.stage.node_mut(panel)?.set_pickable(false);
    ctx.label_add(
        Some(panel),
        vec2(14.0, 10.0),
        title,
        &TextStyle::sized(13.0).colored(MIST.lerp(PAPER, 0.4)),
    )?;
    Ok(panel)
}
