//! Drag sprites that are turned, masked and clipped. The wheel turns the one under the mouse.

use stage::prelude::*;
use stage::tree::{Mask, PointerEventKind, PointerId, PointerState, Region, Sheet};
use stage_examples::look::{self, ACCENTS, MIST};

pub(crate) struct Picking {
    things: Vec<NodeId>,
    status: NodeId,
}

impl Game for Picking {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let texture: Texture = ctx.load("treasure.png")?;
        let mask = Mask::from_texture(ctx.resources.texture(texture)?, 128);
        let sheet = Sheet::grid(Region::from(texture).with_mask(mask), uvec2(48, 48))?;

        look::panel(
            ctx,
            Rect::new(20.0, 20.0, 370.0, 520.0),
            "Masked: the pointer falls through the holes",
        )?;
        look::panel(
            ctx,
            Rect::new(410.0, 20.0, 370.0, 520.0),
            "Clipped: only what shows can be taken",
        )?;
        let tray = Place {
            clips: true,
            pickable: false,
            rotation: -0.15,
            ..Place::solid(vec2(270.0, 380.0), MIST.with_alpha(0.3))
        };
        let tray = ctx.stage.root_add(tray.centered().at(vec2(595.0, 295.0)));

        let loose = [
            (160.0, 170.0),
            (230.0, 240.0),
            (140.0, 400.0),
            (280.0, 420.0),
        ]
        .map(|pos| (None, pos));
        let in_tray = [(30.0, 90.0), (230.0, 70.0), (130.0, 210.0), (235.0, 340.0)]
            .map(|pos| (Some(tray), pos));
        let mut things = Vec::new();
        for (index, (parent, pos)) in loose.into_iter().chain(in_tray).enumerate() {
            let sprite = Place::sprite(sheet.frame(index))
                .centered()
                .at(pos.into())
                .named(["ring", "key", "moon", "star"][index % 4]);
            things.push(ctx.stage.node_add(
                parent,
                Place {
                    rotation: ctx.rng.range(-0.9..0.9),
                    scale: Vec2::splat(3.5),
                    ..sprite
                },
            )?);
        }
        Ok(Self {
            things,
            status: look::caption(
                ctx,
                vec2(400.0, 570.0),
                "Drag with the mouse or a finger. The wheel turns.",
            )?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        while let Some(event) = ctx.stage.next_pointer_event() {
            match event.kind {
                PointerEventKind::Press(_) => ctx.stage.node_reorder(event.node, usize::MAX)?,
                PointerEventKind::Drag(_, stride) => {
                    _ = ctx.stage.node_mut(event.node)?.move_by(stride)
                }
                _ => {}
            }
            let what = format!("{}: {:.0?}", ctx.stage.node(event.node)?.name(), event.kind);
            ctx.set_text(self.status, what)?;
        }
        if let Some(node) = ctx.stage.hovered(PointerId::Mouse) {
            ctx.stage.node_mut(node)?.turn_by(ctx.input.wheel().y * 0.2);
        }
        for &thing in &self.things {
            let color = match ctx.stage.pointer_state(thing) {
                _ if ctx.stage.is_dragged(thing) => ACCENTS[1].lerp(Color::WHITE, 0.6),
                PointerState::Normal => Color::rgb(0.82, 0.82, 0.88),
                _ => Color::WHITE,
            };
            ctx.stage.node_mut(thing)?.set_color(color);
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    look::app("Picking").run::<Picking>()
}
