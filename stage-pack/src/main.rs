//! Builds a stage game for the web, writes it as a static folder, and serves that on localhost.
//!
//! Run it in the game's folder:
//!
//! ```sh
//! stage-pack --serve
//! ```
//!
//! `stage-pack --help` lists the flags. The page's scripts come from the crates that the game was
//! built with, so they always suit it.

#![forbid(unsafe_code)]

mod build;
mod folder;
mod options;
mod plan;
#[cfg(test)]
mod scratch;
mod server;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use options::{Command, Options};
use server::Server;

type Result<T = ()> = std::result::Result<T, String>;

fn main() -> ExitCode {
    let (outcome, code) = match options::parse(std::env::args_os().skip(1)) {
        Ok(command) => (run(command), 1),
        Err(cause) => (Err(format!("{cause} (see --help)")), 2),
    };
    outcome.map_or_else(
        |message| {
            eprintln!("error: {message}");
            ExitCode::from(code)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(command: Command) -> Result {
    let (folder, port) = match command {
        Command::Help => {
            print!("{}", options::HELP);
            return Ok(());
        }
        Command::Serve(folder, port) => (folder, port),
        Command::Pack(options) if options.serve => (pack(&options)?, options.port),
        Command::Pack(options) => return pack(&options).map(drop),
    };
    let server = Server::bind(&folder, port)?;
    println!("Serving at {} until Ctrl-C", server.address());
    server.run();
    Ok(())
}

fn pack(options: &Options) -> Result<PathBuf> {
    let built = build::build(&options.cargo_flags)?;
    let plan = plan::plan(&built, options)?;
    let out = options.out.clone().unwrap_or(built.default_out);
    folder::write(&plan, &out)?;
    let megabytes = plan.bytes() as f64 / 1e6;
    println!("Wrote {}: {megabytes:.1} MB", out.display());
    Ok(out)
}

/// For `map_err`.
fn cannot<E: std::fmt::Display>(verb: &str, path: &Path) -> impl Fn(E) -> String {
    move |cause| format!("cannot {verb} {}: {cause}", path.display())
}
