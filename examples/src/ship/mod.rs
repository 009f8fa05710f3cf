//! A ship from a folder, flown with the arrow keys.

mod flight;
mod keys;
mod model;

use stage::audio::{Play, Sound, Voice};
use stage::input::Axis;
use stage::prelude::*;

pub use self::flight::Flight;
use self::model::Model;

/// The game.
#[derive(Debug)]
pub struct Ship {
    /// Where the ship is, and how it moves.
    pub flight: Flight,
    model: Model,
    node: NodeId,
    rumble: Sound,
    engine: Voice,
}

impl Ship {
    /// The arguments that the game reads.
    pub fn flags() -> Flags {
        Flags::standard()
            .about("Fly a ship: Left and Right turn, Up thrusts, Down brakes, Escape quits.")
            .positional("FOLDER", "holds ship.json and sheet-alpha.png")
            .option(
                "ship",
                "dart|mule",
                "a built-in ship, if there is no FOLDER",
            )
    }

    /// The engine sounds while it thrusts, and rises with the speed.
    fn sound_engine(&mut self, ctx: &mut Context) {
        let pitch = 0.9 + 0.5 * self.flight.velocity.length() / self.model.top_speed;
        if ctx.input.pressed("thrust") || !ctx.input.held("thrust") {
            ctx.audio.fade_out(std::mem::take(&mut self.engine), 0.25);
        }
        if ctx.input.pressed("thrust") {
            self.engine = ctx.audio.play_with(
                &self.rumble,
                Play {
                    pitch,
                    fade_in: 0.08,
                    ..Play::looped()
                },
            );
        }
        ctx.audio.set_pitch(self.engine, pitch);
        ctx.audio.set_pos(self.engine, self.flight.pos);
    }
}

impl Game for Ship {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let model = match (
            ctx.args().path("FOLDER").map(std::path::PathBuf::from),
            ctx.args().value::<String>("ship")?,
        ) {
            (Some(folder), None) => Model::from_folder(&folder, &mut ctx.resources)?,
            (None, name) => Model::built_in(name.as_deref().unwrap_or("dart"), &mut ctx.resources)?,
            (Some(_), Some(_)) => {
                return Err(Error::usage("give either FOLDER or --ship, not both"));
            }
        };
        // Keys follow the layout on X11, so the arrows are there beside the letters.
        let turn = Axis::new().pair(Key::Left, Key::Right).pair(Key::A, Key::D);
        let actions = ctx.input.actions_mut().set_axis("turn", turn);
        actions.bind("thrust", Key::Up).bind("thrust", Key::W);
        actions.bind("brake", Key::Down).bind("brake", Key::S);

        ctx.set_background(Color::hex(0x05060f));
        ctx.stage.set_pixel_snap(true);
        add_stars(ctx);
        let frame = model.sheet.frame(0.0);
        let scale = Vec2::splat(if frame.size().x > 64.0 { 1.0 } else { 2.0 });
        let node = ctx.stage.root_add(Place {
            scale,
            ..Place::sprite(frame).centered().at(ctx.center())
        });
        Ok(Self {
            flight: Flight::at_rest(ctx.center()),
            model,
            node,
            rumble: Sound::from_bytes(include_bytes!("../../assets/sounds/engine.wav"))?,
            engine: Voice::default(),
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let Self {
            flight,
            model,
            node,
            ..
        } = self;
        flight.steer(model, &ctx.input, ctx.dt());
        let wrapped = flight.travel(ctx.size(), ctx.dt());

        let mut node = ctx.stage.node_mut(*node)?;
        node.set_sprite(model.sheet.frame(flight.radians()))
            .set_pos(flight.pos);
        if wrapped {
            node.snap();
        }
        self.sound_engine(ctx);
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }
}

fn add_stars(ctx: &mut Context) {
    let sky = Rect::from_size(ctx.size());
    for _ in 0..260 {
        let nearness = ctx.rng.unit() * ctx.rng.unit();
        let size = Vec2::splat(if nearness > 0.5 { 2.0 } else { 1.0 });
        let tint = Color::hex(0x9db8ff).lerp(Color::hex(0xffe3b8), ctx.rng.unit());
        let star = Place::solid(size, tint.with_alpha(0.3 + 0.7 * nearness));
        ctx.stage.root_add(star.at(ctx.rng.point_in(sky)));
    }
}
