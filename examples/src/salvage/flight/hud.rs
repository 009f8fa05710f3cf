use stage::Canvas;
use stage::input::Device;
use stage::paint::Stamp;
use stage::prelude::*;

use crate::look::{MIST, NIGHT, PAPER, SLATE};
use crate::salvage::kit::{GOLD, GREEN, Kit, QUIET, clock};
use crate::salvage::{Mission, Status, World, controls};

const PLATE: Color = NIGHT.with_alpha(0.75);

pub(super) fn draw(ctx: &mut Context, kit: &Kit, mission: Mission, world: &World) -> Result {
    let (size, on_top) = (ctx.size(), ctx.scenes.scene_count() == 1);
    let by_touch = ctx.input.latest_device() == Some(Device::Touch);
    let keys = |action| controls::label(&ctx.input, action);
    let advice = match world.status {
        _ if !on_top => None,
        Status::Ready if !by_touch => Some((
            format!(
                "{}: thrust    {} / {}: turn    {}: fire",
                keys("thrust"),
                keys("left"),
                keys("right"),
                keys("fire")
            ),
            PAPER,
        )),
        Status::Flying if world.cargo_left() == 0 => {
            Some(("All aboard! Land gently on the dock".into(), GREEN))
        }
        _ => None,
    };

    let mut hud = ctx.screen_canvas()?;
    let (hull, crates) = (world.ship.model.hull as usize, world.cargo.len());
    let next = tally(
        &mut hud,
        kit,
        "hull-icon",
        6.0,
        world.ship.hull as usize,
        hull,
    )?;
    tally(
        &mut hud,
        kit,
        "cargo-icon",
        next + 4.0,
        crates - world.cargo_left(),
        crates,
    )?;
    hud.rect(Rect::new(size.x - 52.0, 6.0, 46.0, 16.0), PLATE);
    hud.text(
        vec2(size.x - 12.0, 9.0),
        clock(world.seconds),
        &kit.text(PAPER, 1.0),
    )?;

    let middle = size.x / 2.0;
    if on_top && world.status == Status::Ready {
        hud.rect(Rect::new(0.0, 38.0, size.x, 42.0), PLATE);
        hud.text(vec2(middle, 42.0), mission.cavern.name, &kit.heading(GOLD))?;
        hud.text(
            vec2(middle, 64.0),
            format_args!("Find {crates} crates and bring them back"),
            &kit.text(PAPER, 0.5),
        )?;
    }
    if let Some((text, color)) = advice {
        hud.rect(Rect::new(0.0, size.y - 17.0, size.x, 17.0), PLATE);
        hud.text(vec2(middle, size.y - 13.0), text, &kit.text(color, 0.5))?;
    }
    Ok(())
}

/// A row of icons of which the first `lit` are bright. Returns where it ends.
fn tally(hud: &mut Canvas, kit: &Kit, icon: &str, x: f32, lit: usize, of: usize) -> Result<f32> {
    let icon = kit.sprites.first_frame(icon)?;
    let plate = Rect::new(x, 6.0, icon.size().x * of as f32 + 6.0, 16.0);
    hud.rect(plate, PLATE);
    for index in 0..of {
        let pos = plate.min + vec2(3.0 + icon.size().x * index as f32, 2.0);
        let color = if index < lit {
            Color::WHITE
        } else {
            MIST.with_alpha(0.55)
        };
        hud.sprite_with(
            icon,
            Stamp {
                pos,
                color,
                ..Stamp::default()
            },
        );
    }
    Ok(plate.max.x)
}

pub(super) fn loading(ctx: &mut Context, mission: &Mission, progress: f32) -> Result {
    let (kit, center) = (Kit::of(ctx)?, ctx.center());
    let mut screen = ctx.screen_canvas()?;
    let bar = Rect::from_center_size(center + Vec2::Y * 7.0, vec2(160.0, 4.0));
    screen.rect(bar, SLATE);
    screen.rect(
        Rect::from_pos_size(bar.min, bar.size() * vec2(progress, 1.0)),
        GOLD,
    );
    screen.text(
        center - Vec2::Y * 24.0,
        mission.cavern.name,
        &kit.heading(PAPER),
    )?;
    screen.text(
        center + Vec2::Y * 18.0,
        "Descending...",
        &kit.text(QUIET, 0.5),
    )
}
