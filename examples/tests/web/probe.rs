//! The game that the browser tests in `stage-web/browser/` drive. It tells the console all that it
//! meets, and does one thing for each of a few keys.

mod formats;

use serde::{Deserialize, Serialize};
use stage::assets::{Assets, Handle, Limits, LoadState, game_folder, read_file};
use stage::audio::{Play, Sound, SoundOptions, Storage, encode_wav};
use stage::host::{CursorImage, CursorShape, Rumble};
use stage::input::{Event, MouseButton, PadId};
use stage::prelude::*;
use stage::save::Save;
use stage::ui::{Ui, text_field};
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
    /// What was last pasted.
    pasted: String,
    shapes_shown: usize,
    /// With this, keys only type.
    ui: Option<Ui<()>>,
    _formats: Option<Assets>,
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
            Key::J => ctx.set_cursor_visible(true),
            Key::L => self.loading = Some(ctx.assets.load(LAZY)),
            Key::N => match ctx.load::<Sound>(LAZY) {
                Ok(_) => warn("loaded at once"),
                Err(error) => warn(error),
            },
            Key::S => {
                (self.tally.stores, self.tally.note) = (self.tally.stores + 1, MARKUP.into());
                self.store(ctx);
            }
            _ => self.ask(ctx, key)?,
        }
        Ok(())
    }

    /// With Shift, a key takes back what it asks for.
    fn ask(&mut self, ctx: &mut Context, key: Key) -> Result {
        let (on, window) = (!ctx.input.held(Key::LeftShift), &mut ctx.window);
        match key {
            Key::C => window.copy(format!("[{}]", self.pasted))?,
            Key::V => window.request_paste(),
            Key::G => window.set_mouse_grab(on),
            Key::D => window.set_accept_files(on),
            Key::U => window.set_ask_before_closing(on),
            Key::R if on => window.rumble(PadId(1), Rumble::new(1.0, 0.25, 0.5)),
            Key::R => window.rumble(PadId(1), Rumble::default()),
            Key::T => window.set_title(MARKUP),
            Key::M => {
                window.set_cursor(CursorShape::ALL[self.shapes_shown % CursorShape::ALL.len()]);
                self.shapes_shown += 1;
            }
            Key::I => {
                let image =
                    Image::from_rgba(uvec2(3, 2), [255, 0, 0, 255, 0, 0, 255, 255].repeat(3))?;
                window.set_cursor(CursorImage::new(image, uvec2(2, 1))?);
            }
            Key::Escape => window.stop_text_input(),
            _ => {}
        }
        Ok(())
    }

    fn meet(&mut self, ctx: &mut Context, event: Event) -> Result {
        warn(format_args!("{event:?}"));
        match event {
            Event::KeyDown(key) => self.obey(ctx, key)?,
            Event::Paste(text) => self.pasted = text,
            Event::FileDropped(file) => match file.contents {
                Ok(bytes) => warn(format_args!("holds {:?}", &bytes[..bytes.len().min(8)])),
                Err(cause) => warn(cause),
            },
            Event::MouseDown(MouseButton::Left) | Event::Touch { .. }
                if ctx.args().is_set("field") =>
            {
                let min = event.pos().or(ctx.input.mouse_pos()).unwrap_or_default();
                let max = min + vec2(1.0, 10.0);
                ctx.window.start_text_input(Rect { min, max });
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
        let has_widget = ctx.args().is_set("widget");
        let ui = has_widget.then(|| Ui::hud(ctx, text_field((), "").max_length(12)));
        let formats = (ctx.args().is_set("formats")).then(|| formats::show(ctx));
        Ok(Self {
            tally,
            ui: ui.transpose()?,
            _formats: formats.transpose()?,
            loading: None,
            ticks_since_frame: 0,
            pasted: String::new(),
            shapes_shown: 0,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks_since_frame += 1;
        if let Some(ui) = &mut self.ui {
            (ctx.input.events().iter()).for_each(|event| warn(format_args!("{event:?}")));
            (ui.update(ctx)?.iter()).for_each(|event| warn(format_args!("{event:?}")));
            return Ok(());
        }
        for event in ctx.input.events().to_vec() {
            self.meet(ctx, event)?;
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
        .switch("field", "turn text input on where the player clicks")
        .switch("widget", "show a text field")
        .switch("formats", "show a square from each kind of file")
        .switch("frames", "tell of each frame");
    App::new("Probe <b>")
        .size(200, 100)
        .background(Color::BLUE)
        .assets(game_folder!("assets"))
        .draw_on_demand(on_demand)
        .flags(flags)
        .run::<Probe>()
}
