//! The message that a player gets when a game fails.

use std::process::Command;
use std::{env, fs};

use crate::support::{eventually, example, folder, outcome};

fn xdotool(words: &[&str]) -> String {
    let output = Command::new("xdotool").args(words).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

#[test]
#[ignore = "needs a display"]
fn a_game_that_fails_ends_at_once_and_leaves_a_message_on_the_screen() {
    let home = folder("crash");
    // Only xmessage is on its path, whatever else this machine has.
    let programs = env::var_os("PATH").unwrap();
    let mut places = env::split_paths(&programs).map(|folder| folder.join("xmessage"));
    let xmessage = places.find(|path| path.is_file()).unwrap();
    std::os::unix::fs::symlink(xmessage, home.join("xmessage")).unwrap();

    let mut game = example("view", "missing.png");
    game.envs([("PATH", &home), ("XDG_DATA_HOME", &home)]);
    let (code, stderr) = outcome(game.env_remove("CARGO").env_remove("STAGE_ERROR_DIALOG"));

    let find = || xdotool(&["search", "--onlyvisible", "--name", "^Error in View$"]);
    let window = eventually("the message", || Some(find()).filter(|id| !id.is_empty()));
    xdotool(&[
        "mousemove",
        "--window",
        &window,
        "50",
        "50",
        "key",
        "Return",
    ]);
    eventually("it to close", || find().is_empty().then_some(()));

    assert!(code == 1 && stderr.contains("missing.png"), "{stderr}");
    let log = fs::read_to_string(home.join("view/saves/crash.log")).unwrap();
    assert!(log.contains("missing.png"), "{log}");
}
