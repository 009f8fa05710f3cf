//! Random input, uneven frames and edits to a folder of assets.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use stage::Controller;
use stage::assets::Folder;
use stage::input::{Event, PadAxis, PadButton, PadId};
use stage::prelude::*;
use stage::soft::SoftRenderer;
use stage::tree::Rng;
use stage_test::Harness;

/// What a soak did.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    frames: u64,
    events: u64,
    scene_changes: u64,
    pub(crate) restarts: u64,
    edits: u64,
    /// Edits that an asset in use met half written, which shows that reloading happens.
    pub(crate) broken_reloads: u64,
    most_voices: usize,
    most_nodes: usize,
}

pub(crate) struct Driver<G> {
    pub(crate) game: Harness<G>,
    pub(crate) rng: Rng,
    pub(crate) tally: Tally,
    folder: PathBuf,
    renderer: SoftRenderer,
    now: Duration,
}

/// The app, reloading from a copy of salvage's files, and the folder of that copy.
pub(crate) fn with_copied_assets(app: App) -> (App, PathBuf) {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("soak-{}", std::process::id()));
    fs::remove_dir_all(&copy).ok();
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/salvage");
    copy_folder(&assets, &copy);
    (app.assets(Folder::new(&copy)).reloading(true), copy)
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(|entry| entry.unwrap()) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

impl<G: Controller> Driver<G> {
    pub(crate) fn new(game: Harness<G>, folder: PathBuf, seed: u64) -> Self {
        Self {
            game,
            rng: Rng::new(seed),
            tally: Tally::default(),
            folder,
            renderer: SoftRenderer::new(),
            now: Duration::ZERO,
        }
    }

    pub(crate) fn finish(self) -> Result {
        self.game.finish()?;
        Ok(fs::remove_dir_all(self.folder)?)
    }

    pub(crate) fn ctx(&mut self) -> &mut Context {
        self.game.runtime_mut().parts_mut().1
    }

    /// Draws a frame that took anything up to a fifth of a second.
    pub(crate) fn frame(&mut self) -> Result {
        self.now += Duration::from_millis(1 + self.rng.below(200) as u64);
        let ctx = self.ctx();
        ctx.assets.wait_all(&mut ctx.resources);
        let runtime = self.game.runtime_mut();
        let depth = runtime.context().scenes.scene_count();
        runtime.frame(self.now, &mut self.renderer)?;
        assert!(!runtime.is_over(), "the game quit");

        let (tally, ctx) = (&mut self.tally, runtime.context());
        tally.frames += 1;
        tally.scene_changes += u64::from(ctx.scenes.scene_count() != depth);
        tally.most_voices = tally.most_voices.max(ctx.audio.voice_count());
        tally.most_nodes = tally.most_nodes.max(ctx.telemetry().nodes);
        Ok(())
    }

    /// Lets go of everything, and waits on a surface of the usual size.
    pub(crate) fn idle(&mut self, seconds: u64) -> Result {
        let size = Event::Resized(self.game.context().size());
        for event in [
            Event::FocusLost,
            Event::MouseLeave,
            Event::FocusGained,
            size,
        ] {
            self.game.send(event);
        }
        let end = self.game.ticks() + seconds * 60;
        while self.game.ticks() < end {
            self.frame()?;
        }
        Ok(())
    }

    pub(crate) fn send_random_event(&mut self) {
        use Key::{Down, Enter, Escape, F3, Left, Right, Space, Up};
        let rng = &mut self.rng;
        let key = *rng
            .choose(&[Up, Up, Down, Left, Right, Space, Space, Enter, Escape])
            .unwrap();
        let button = *rng.choose(&[PadButton::South, PadButton::West]).unwrap();
        let point = rng.point_in(Rect::new(1.0, 1.0, 500.0, 300.0));
        let event = match rng.below(100) {
            0..28 => Event::KeyDown(key),
            28..58 => Event::KeyUp(key),
            58..68 => Event::MouseMove(point),
            68..73 => Event::MouseDown(MouseButton::Left),
            73..78 => Event::MouseUp(MouseButton::Left),
            78..82 => Event::PadDown(PadId(0), button),
            82..87 => Event::PadUp(PadId(0), button),
            87..90 => Event::PadMove(PadId(0), PadAxis::LeftX, rng.range(-1.0..1.0)),
            90 => Event::PadDisconnected(PadId(0)),
            91 => Event::Resized(point.round()),
            92 => Event::FocusLost,
            93 => Event::KeyDown(F3),
            94 => Event::KeyUp(F3),
            _ => Event::FocusGained,
        };
        self.game.send(event);
        self.tally.events += 1;
    }

    pub(crate) fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.folder.join(path)).unwrap()
    }

    /// Saves a file as an editor might, at times by way of a half-written one.
    pub(crate) fn edit(&mut self, path: &str, bytes: &[u8]) {
        if self.rng.chance(0.3) {
            let errors = self.write(path, &bytes[..bytes.len().min(20)]);
            self.tally.broken_reloads += u64::from(errors > 0);
        }
        assert_eq!(self.write(path, bytes), 0, "{path} did not reload");
        self.tally.edits += 1;
    }

    /// Returns how many reloads failed.
    fn write(&mut self, path: &str, bytes: &[u8]) -> usize {
        let path = self.folder.join(path);
        let before = fs::metadata(&path).and_then(|file| file.modified());
        fs::write(&path, bytes).unwrap();
        // Edits come faster here than a file system's clock may tick.
        let time = before.unwrap() + Duration::from_secs(2);
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(time).unwrap();

        let ctx = self.game.runtime_mut().parts_mut().1;
        ctx.assets.reload_changed();
        ctx.assets.wait_all(&mut ctx.resources);
        ctx.assets.take_reload_errors().len()
    }
}
