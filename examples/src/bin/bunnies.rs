//! Many moving sprites.

use stage::prelude::*;

const GRAVITY: f32 = 600.0;
const MOST: usize = 5_000_000;

pub(crate) struct Bunnies {
    /// Each node, with its velocity.
    herd: Vec<(NodeId, Vec2)>,
    /// Where a bunny's top left corner may be.
    pen: Rect,
}

impl Game for Bunnies {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let count = ctx.args().value("count")?.unwrap_or(1_000);
        if count > MOST {
            return Err(Error::usage(format_args!(
                "--count cannot be {count}: the most is {MOST}"
            )));
        }
        let texture =
            ctx.texture_from_bytes(include_bytes!("../../assets/bunny.png"), Filter::Nearest)?;
        let pen = Rect::from_size(ctx.size() - texture.size().as_vec2());
        ctx.stage.reserve(count);
        let bunny = |_| {
            let color = Color::rgb(
                ctx.rng.range(0.6..1.0),
                ctx.rng.range(0.6..1.0),
                ctx.rng.range(0.6..1.0),
            );
            let place = Place {
                color,
                ..Place::sprite(texture).at(ctx.rng.point_in(pen))
            };
            (ctx.stage.root_add(place), ctx.rng.direction() * 150.0)
        };
        Ok(Self {
            herd: (0..count).map(bunny).collect(),
            pen,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let dt = ctx.dt();
        for (node, velocity) in &mut self.herd {
            let mut bunny = ctx.stage.node_mut(*node)?;
            velocity.y += GRAVITY * dt;
            let pos = bunny.pos() + *velocity * dt;
            if pos.x < self.pen.min.x || pos.x > self.pen.max.x {
                velocity.x = -velocity.x;
            }
            if pos.y > self.pen.max.y {
                velocity.y = -ctx.rng.range(300.0..820.0);
            }
            bunny.set_pos(pos.min(self.pen.max).max(self.pen.min));
        }
        Ok(())
    }
}

pub(crate) fn app() -> App {
    let flags = Flags::standard().option("count", "N", "how many bunnies; 1000 by default");
    App::new("Bunnies")
        .background(Color::hex(0x232a40))
        .flags(flags)
}

fn main() -> ExitCode {
    app().run::<Bunnies>()
}
