//! A moving sprite.

use stage::prelude::*;

pub(crate) struct Hello(NodeId);

impl Game for Hello {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let png = include_bytes!("../../assets/star.png");
        let star = Place::sprite(ctx.texture_from_bytes(png, Filter::Linear)?);
        Ok(Self(ctx.stage.root_add(star.centered().at(ctx.center()))))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let sway = stage::math::sin(ctx.time() as f32 * 2.0);
        let pos = ctx.center() + vec2(sway * 250.0, 0.0);
        ctx.stage.node_mut(self.0)?.set_pos(pos).set_rotation(sway);
        Ok(())
    }
}

fn main() -> ExitCode {
    App::new("Hello").flags(Flags::standard()).run::<Hello>()
}
