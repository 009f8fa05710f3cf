//! `cargo stage`: commands for working on a stage game. Run it in the game's folder:
//!
//! ```sh
//! cargo stage dev
//! ```
//!
//! `cargo stage --help` lists the commands.

#![forbid(unsafe_code)]

mod dev;

use std::ffi::OsString;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, String>;

struct Command {
    name: &'static str,
    summary: &'static str,
    help: &'static str,
    /// It gets the words after its name.
    run: fn(Vec<OsString>) -> Result<ExitCode>,
}

const COMMANDS: &[Command] = &[dev::COMMAND];

fn main() -> ExitCode {
    let mut words = std::env::args_os().skip(1).peekable();
    // Cargo passes on the word by which it found this program.
    words.next_if(|word| word == "stage");
    let Some(name) = words.next().filter(|name| !asks_for_help(name)) else {
        print!("{}", help());
        return ExitCode::SUCCESS;
    };
    let Some(command) = COMMANDS.iter().find(|command| name == command.name) else {
        eprintln!("error: there is no command {name:?} (see `cargo stage --help`)");
        return ExitCode::from(2);
    };
    let words: Vec<_> = words.collect();
    if (words.iter().take_while(|&word| word != "--")).any(asks_for_help) {
        print!("{}", command.help);
        return ExitCode::SUCCESS;
    }
    (command.run)(words).unwrap_or_else(|message| {
        eprintln!("error: {message}");
        ExitCode::FAILURE
    })
}

fn asks_for_help(word: &OsString) -> bool {
    word == "--help" || word == "-h"
}

fn help() -> String {
    let row = |command: &Command| format!("  {:<6}{}\n", command.name, command.summary);
    let rows: String = COMMANDS.iter().map(row).collect();
    format!("Usage: cargo stage COMMAND\n\n{rows}\n`cargo stage COMMAND --help` tells more.\n")
}

/// For `map_err`.
fn cannot<E: std::fmt::Display>(verb: &str, path: &std::path::Path) -> impl Fn(E) -> String {
    move |cause| format!("cannot {verb} {}: {cause}", path.display())
}
