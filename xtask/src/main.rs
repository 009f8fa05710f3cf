//! The commands of this repository: `cargo xtask run`, `web`, `check`, `ci` and `bench`.

#![forbid(unsafe_code)]

mod bench;
mod ci;
mod files;
mod notices;
mod process;
mod run;
mod system;
mod toolchain;
mod tools;
mod web;
mod workspace;
mod xvfb;

use std::{env, ffi::OsString, process::ExitCode};

/// Why a command did not succeed.
#[derive(Debug, PartialEq)]
enum Error {
    /// The command line was wrong.
    Usage(String),
    /// The work went wrong.
    Failed(String),
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}

fn main() -> ExitCode {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    dispatch(&args).unwrap_or_else(|error| {
        let (message, code) = match error {
            Error::Usage(message) => (message, 2),
            Error::Failed(message) => (message, 1),
        };
        eprintln!("error: {message}");
        ExitCode::from(code)
    })
}

fn dispatch(args: &[OsString]) -> Result<ExitCode, Error> {
    let words: Vec<_> = args.iter().map(|arg| arg.to_string_lossy()).collect();
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.as_slice() {
        []
        | ["help" | "-h" | "--help", ..]
        | ["web" | "check" | "ci" | "bench", "-h" | "--help"] => {
            println!("{}", help());
            Ok(ExitCode::SUCCESS)
        }
        ["run", ..] => run::run(&args[1..]),
        ["web", ..] => web::run(&args[1..]),
        ["check"] => ci::check(),
        ["check", extra, ..] => Err(Error::Usage(format!(
            "check takes no arguments, and got {extra:?}; `cargo xtask ci STEP` runs one step"
        ))),
        ["ci", steps @ ..] => ci::run(steps),
        ["bench", names @ ..] => bench::run(names),
        ["notices"] => Ok(notices::write().map(|()| ExitCode::SUCCESS)?),
        [other, ..] => Err(Error::Usage(format!(
            "no command is named {other:?}; the commands are run, web, check, ci, bench and notices"
        ))),
    }
}

fn help() -> String {
    format!(
        "\
cargo xtask run [EXAMPLE] [FLAG...]
    Builds and runs an example ({default} by default), which gets the flags. With no display it
    runs headless and says where the picture is. With no ALSA headers it builds it silent.

cargo xtask web [EXAMPLE] [--serve] [--port N] [--out FOLDER]
    Builds an example for the web, as a static folder in target/web/. With --serve it then serves
    that on localhost.

cargo xtask check
    Runs the checks for daily work:
{daily}
cargo xtask ci [--all] [STEP...]
    Runs the steps that are named. With no names it runs those of `check`, and these:
{usual}
    These are slow or download much, so they run only by name or with --all:
{slow}
cargo xtask bench [NAME...]
    Times stage beside its peers, and prints a table. docs/performance.md has the names.

cargo xtask notices
    Writes THIRD-PARTY-NOTICES.txt anew, after a change to Cargo.lock.

They look for missing system packages first. As root or with CI=true they install them, at a
terminal they ask, and otherwise they print the install line and do what they still can.
With CI=true a skip is a failure.",
        default = run::DEFAULT_EXAMPLE,
        daily = ci::describe_steps(ci::Tier::Daily),
        usual = ci::describe_steps(ci::Tier::Usual),
        slow = ci::describe_steps(ci::Tier::Slow),
    )
}
