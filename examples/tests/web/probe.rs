//! The game that the browser tests in `stage-web/browser/` drive. It tells the console all that it
//! meets, and does one thing for each of a few keys.

use serde::{Deserialize, Serialize};
use stage::assets::{Handle, Limits, LoadState, game_folder, read_file};
use stage::audio::{Play, Sound, SoundOptions, Storage, encode_wav};
use stage::prelude::*;
use stage::save::Save;
use stage::warn;

const MARKUP: &str = "<img src=x onerror=\"window.injected=1\"> & é";
const LAZY: &str = "sounds/chime.wav";

#[derive(Debug, Default, Serialize, Deserialize)]
struct Tally {
    stores: u32,
    shutdowns: u32,
    note: String,
}

impl Save for Tally {
    const VERSION: u32 = 1;
}

struct Probe {
    tally: Tally,
    loading: Option<Handle<Sound>>,
    ticks_since_frame: u32,
}

impl Probe {
    fn store(&self, ctx: &mut Context) {
        let stored = ctx.saves.store("tally", &self.tally);
        warn(stored.map_or_else(|error| error.to_string(), |()| "stored".into()));
    }

    fn obey(&mut self, ctx: &mut Context, key: Key) -> Result {
        match key {
            #[expect(clippy::panic, reason = "the page must show it")]
            Key::P => panic!("{MARKUP}"),
            Key::E => return Err(Error::new(MARKUP)),
            Key::Q => ctx.quit(),
            Key::F => ctx.set_fullscreen(!ctx.is_fullscreen()),
            Key::H => ctx.set_cursor_visible(false),
            Key::L => self.loading = Some(ctx.assets.load(LAZY)),
            Key::N => match ctx.load::<Sound>(LAZY) {
                Ok(_) => warn("loaded at once"),
                Err(error) => warn(error),
            },
            Key::S => {
                (self.tally.stores, self.tally.note) = (self.tally.stores + 1, MARKUP.into());
                self.store(ctx);
            }
            _ => {}
        }
        Ok(())
    }
}

/// 441 Hz on the left, streamed, which a page does with no thread.
fn play_tone(ctx: &mut Context) -> Result {
    let sample = |index| 0.5 * stage::math::sin(std::f32::consts::TAU * index as f32 / 100.0);
    let samples: Vec<f32> = (0..44_100).map(|index| sample(index % 100)).collect();
    let options = SoundOptions {
        storage: Storage::Stream,
        ..SoundOptions::default()
    };
    let tone = Sound::from_bytes_with(encode_wav(&samples, 44_100, 1)?, options)?;
    let play = Play {
        pan: -1.0,
        ..Play::looped()
    };
    ctx.audio.play_with(&tone, play);
    Ok(())
}

impl Game for Probe {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let red = Place::solid(vec2(50.0, 50.0), Color::RED);
        ctx.stage.root_add(red);
        if let Some(path) = ctx.args().value::<String>("read")? {
            let text: String = ctx.load(&path)?;
            warn(format_args!("read {} lines", text.lines().count()));
        }
        if ctx.args().is_set("tone") {
            play_tone(ctx)?;
        }
        let tally = ctx.saves.load_or_default("tally");
        warn(format_args!("ready with {tally:?}"));
        Ok(Self {
            tally,
            loading: None,
            ticks_since_frame: 0,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks_since_frame += 1;
        for event in ctx.input.events().to_vec() {
            warn(format_args!("{event:?}"));
            if let stage::input::Event::KeyDown(key) = event {
                self.obey(ctx, key)?;
            }
        }
        match self.loading.as_ref().map(|sound| ctx.assets.state(sound)) {
            Some(LoadState::Ready) => warn("loaded"),
            Some(LoadState::Failed(error)) => warn(error),
            _ => return Ok(()),
        }
        self.loading = None;
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        let ticks = std::mem::take(&mut self.ticks_since_frame);
        if ctx.args().is_set("frames") {
            warn(format_args!("frame of {ticks} ticks"));
        }
        Ok(())
    }

    fn shutdown(&mut self, ctx: &mut Context) -> Result {
        self.tally.shutdowns += 1;
        self.store(ctx);
        Ok(())
    }
}

fn main() -> ExitCode {
    // The flags are read too late for this. A lazy file is here only if the query names it.
    let on_demand = read_file("assets/walker.json", &Limits::default()).is_ok();
    let flags = Flags::standard()
        .option("read", "FILE", "count the lines of an asset")
        .switch("tone", "play a tone from the start")
        .switch("frames", "tell of each frame");
    App::new("Probe <b>")
        .size(200, 100)
        .background(Color::BLUE)
        .assets(game_folder!("assets"))
        .draw_on_demand(on_demand)
        .flags(flags)
        .run::<Probe>()
}
