//! The game's side of `cargo stage dev`, which names a recording in the environment.

use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs};

use stage::assets::{Memory, encode_png};
use stage::host::{Driver, Host, HostError};
use stage::prelude::*;
use stage::save::Saves;
use stage::soft::SoftRenderer;

use crate::probe::scratch;

struct Painter;

impl Game for Painter {
    fn ready(ctx: &mut Context) -> Result<Self> {
        let art: Region = ctx.load("art.png")?;
        ctx.stage.root_add(Place::sprite(art));
        Ok(Self)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.set_paused(env::var_os("BROKEN").is_some());
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> Result {
        println!("drawn at {}", ctx.tick());
        Ok(())
    }
}

fn paint(files: &Memory, side: u32, color: Color) {
    let image = Image::filled(uvec2(side, side), color).unwrap();
    files.insert("art.png", encode_png(&image).unwrap());
}

/// Repaints the game's image until that shows, and then dies as the tool would have it.
struct Artist(Memory);

impl Host for Artist {
    fn run(self, mut driver: Driver) -> Result<(), HostError> {
        let mut window = SoftRenderer::new();
        for frame in 0..100_000 {
            driver.frame(Duration::from_millis(17 * frame), &mut window)?;
            if frame == 10 {
                paint(&self.0, 8, Color::BLUE);
            }
            if window.premultiplied_bytes().ends_with(&[0, 0, 255, 255]) {
                process::exit(0);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        process::exit(1);
    }
}

#[test]
#[ignore = "the other test starts it"]
fn subject() {
    if env::var_os("STAGE_DEV_RECORDING").is_some() {
        let files = Memory::new();
        paint(&files, 4, Color::RED);
        let app = App::new("Painter").size(8, 8).assets(files.clone());
        let app = app.saves(Saves::in_memory()).sound_device(false);
        let _ = app.host(Artist(files)).run::<Painter>();
        process::exit(1);
    }
}

/// The ticks of the first frame that it drew, and of the last.
fn play(recording: &Path, is_broken: bool) -> (u64, u64) {
    let mut game = Command::new(env::current_exe().unwrap());
    game.args(["dev_tool::subject", "--exact", "--ignored", "--nocapture"]);
    game.envs(is_broken.then_some(("BROKEN", "1")));
    let output = game.env("STAGE_DEV_RECORDING", recording).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let said = String::from_utf8(output.stdout).unwrap();
    let tick = |line: &str| line.split_once("drawn at ")?.1.parse().ok();
    let ticks: Vec<_> = said.lines().filter_map(tick).collect();
    (ticks[0], ticks[ticks.len() - 1])
}

#[test]
fn a_game_with_no_flags_carries_on_after_each_kill_and_still_reloads_its_assets() {
    let folder = scratch("dev-tool");
    fs::create_dir(&folder).unwrap();
    let (recording, mut reached) = (folder.join("run.replay"), 0);
    for _ in 0..3 {
        let (first, last) = play(&recording, false);
        assert_eq!(first, reached);
        assert!(last >= first + 9);
        reached = last;
    }
    // A build that is stuck in a pause from its first tick on costs nothing, once it is mended.
    assert_eq!(play(&recording, true), (0, 0));
    assert_eq!(play(&recording, false).0, reached);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}
