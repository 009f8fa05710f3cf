//! Music that crossfades, buses with their own volumes, and a sound with a place in the world.

use stage::MenuStyle;
use stage::audio::{Bus, Play, Sound, Voice};
use stage::math::sin;
use stage::prelude::*;
use stage::scene::{Menu, MenuEvent, Widget};
use stage::tree::Sheet;
use stage_examples::look;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Chime,
    Night,
    Engine,
    Pause,
    Volume(Bus),
}

pub(crate) struct Desk {
    menu: Menu<Item>,
    music: Voice,
    engine: Voice,
    ship: NodeId,
}

impl Game for Desk {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let full = Widget::Slider {
            value: 1.0,
            steps: 10,
        };
        let items = [
            (Item::Chime, "Ring a chime", Widget::Button),
            (Item::Night, "Crossfade to night", Widget::Toggle(false)),
            (Item::Engine, "Start the engine", Widget::Toggle(false)),
            (Item::Pause, "Pause everything", Widget::Toggle(false)),
            (Item::Volume(Bus::MUSIC), "Music", full),
            (Item::Volume(Bus::EFFECTS), "Effects", full),
        ];
        let menu = ctx.text_menu(
            None,
            vec2(400.0, 210.0),
            &MenuStyle {
                width: 380.0,
                ..MenuStyle::default()
            },
            &items,
        )?;
        look::caption(
            ctx,
            vec2(400.0, 565.0),
            "The engine pans with the ship, and fades as it leaves the view",
        )?;
        let headings = Sheet::grid(
            ctx.load::<Texture>("ships/dart/sheet-alpha.png")?,
            uvec2(44, 44),
        )?;
        let ship = ctx.stage.root_add(Place {
            scale: Vec2::splat(2.0),
            ..Place::sprite(headings.frame(9)).centered()
        });
        let day: Sound = ctx.load("sounds/day.wav")?;
        Ok(Self {
            menu,
            music: ctx.audio.play_with(&day, Play::music()),
            engine: Voice::default(),
            ship,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let pos = vec2(400.0 + 700.0 * sin(ctx.time() as f32 * 0.6), 470.0);
        let mut ship = ctx.stage.node_mut(self.ship)?;
        ship.set_flip_x(pos.x < ship.pos().x).set_pos(pos);
        ctx.audio.set_pos(self.engine, pos);

        match self.menu.update(&mut ctx.stage, &mut ctx.input) {
            Some(MenuEvent::Chosen(_)) => {
                let (chime, pitch) = (ctx.load("sounds/chime.wav")?, ctx.rng.range(0.9..1.1));
                ctx.audio.play_with(
                    &chime,
                    Play {
                        pitch,
                        ..Play::default()
                    },
                );
            }
            Some(MenuEvent::Toggled(Item::Night, night)) => {
                let tune = ctx.load(if night {
                    "sounds/night.wav"
                } else {
                    "sounds/day.wav"
                })?;
                self.music = ctx.audio.crossfade(self.music, &tune, Play::music(), 1.5);
            }
            Some(MenuEvent::Toggled(Item::Engine, true)) => {
                let engine = ctx.load("sounds/engine.wav")?;
                self.engine = ctx.audio.play_with(
                    &engine,
                    Play {
                        pos: Some(pos.into()),
                        fade_in: 0.3,
                        ..Play::looped()
                    },
                );
            }
            Some(MenuEvent::Toggled(Item::Engine, false)) => ctx.audio.fade_out(self.engine, 0.5),
            Some(MenuEvent::Toggled(Item::Pause, true)) => ctx.audio.pause_bus(Bus::MASTER),
            Some(MenuEvent::Toggled(Item::Pause, false)) => ctx.audio.resume_bus(Bus::MASTER),
            // Squared, so that equal steps sound about equal.
            Some(MenuEvent::Slid(Item::Volume(bus), value)) => {
                ctx.audio.set_bus_volume(bus, value * value)
            }
            Some(MenuEvent::Back) => ctx.quit(),
            _ => {}
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    look::app("Sound").run::<Desk>()
}
