//! A whole game under Wine.

use super::super::pulse::wait_for;
use super::prefix::{Prefix, SCREEN};
use super::program::{Program, holds};
use crate::{files, process};

/// The game's own pixels, and where two of its buttons are among them.
const LOGICAL: [u32; 2] = [480, 270];
const OPTIONS: [u32; 2] = [240, 168];
const QUIT: [u32; 2] = [240, 188];

/// A replay fails at the first tick whose hashes are not those that were recorded on Linux.
pub(super) fn replay(wine: &Prefix) -> Result<(), String> {
    let recording = process::root().join("examples/salvage.replay");
    let args = ["--headless", "--replay", &recording.to_string_lossy()];
    Program::start(wine, "salvage", &args)?.expect_exit(0)
}

/// Opens the options with the mouse, goes fullscreen and back with keys, and saves another volume.
/// Then it saves again, while another program has the file open.
pub(super) fn play(wine: &Prefix, percent: u32) -> Result<(), String> {
    let saves = wine.app_data()?.join("salvage/saves");
    files::empty_folder(&saves)?;
    let recording = format!("{percent}.replay");
    let mut game = Program::start(wine, "salvage", &["--record", &recording])?;
    game.focus("Salvage")?;
    game.expect_size([960, 540].map(|points| points * percent / 100))?;
    expect_factor(&game, 2 * percent / 100)?;
    // A pixel less each way would leave room for only 1x.
    game.xdotool("windowsize WINDOW 960 540")?;
    expect_factor(&game, 2)?;

    // Two presses in one tick would count once, so each waits until the recording has its release.
    let send = |commands: &str, release: &str| {
        let count =
            || files::read(&wine.scratch(&recording)).map(|text| text.matches(release).count());
        let before = count()?;
        game.xdotool(commands)?;
        wait_for(|| {
            (count()? > before)
                .then_some(())
                .ok_or_else(|| format!("no tick saw {release}"))
        })
    };
    let click = |[x, y]: [u32; 2]| format!("mousemove --window WINDOW {} {} click 1", 2 * x, 2 * y);
    let press = |key: &str| send(&format!("key {key}"), "KeyUp");
    send(&click(OPTIONS), "MouseUp")?;
    ["Right", "Down", "Down", "Return"]
        .into_iter()
        .try_for_each(press)?;
    game.expect_size(SCREEN)?;
    expect_factor(&game, 4)?;
    press("Return")?;
    game.expect_size([960, 540])?;
    expect_factor(&game, 2)?;
    press("Escape")?;
    let settings = saves.join("settings.ron");
    wait_for(|| holds(&files::read(&settings)?, "music: 0.8"))?;

    send(&click(OPTIONS), "MouseUp")?;
    press("Right")?;
    let mut scanner = Program::start(wine, "window-probe", &[&settings.to_string_lossy()])?;
    wait_for(|| holds(&scanner.printed()?, "Held"))?;
    press("Escape")?;
    scanner.expect_exit(0)?;
    wait_for(|| holds(&files::read(&settings)?, "music: 0.9"))?;
    game.xdotool(&click(QUIT))?;
    game.expect_exit(0)
}

/// Measures what is not a black bar.
fn expect_factor(game: &Program, factor: u32) -> Result<(), String> {
    let [width, height] = LOGICAL.map(|side| side * factor);
    let measure = "convert x:WINDOW -bordercolor black -border 1 -format (%@ info:";
    game.expect_from(measure, &format!("({width}x{height}+"))
}

/// The message box holds the game until it is closed, and the log lies beside the saves.
pub(super) fn fail(wine: &Prefix) -> Result<(), String> {
    let saves = wine.app_data()?.join("salvage/saves");
    files::empty_folder(&saves)?;
    let mut command = wine.program("salvage");
    command
        .args(["--replay", "lost.replay"])
        .env("STAGE_ERROR_DIALOG", "1");
    let mut game = Program::start_as(wine, "salvage", &mut command)?;
    game.focus("Error.in.Salvage")?;
    holds(&files::read(&saves.join("crash.log"))?, "lost.replay")?;
    game.xdotool("key Return")?;
    game.expect_exit(1)?;
    holds(&game.printed()?, "lost.replay")
}
