//! Runs cargo, and reads from its messages where everything is.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Result;

const TARGET: &str = "wasm32-unknown-unknown";

/// Given on the command line, so that a game's Cargo.toml needs nothing.
const SMALL_PROFILE: [&str; 5] = [
    "inherits='release'",
    "opt-level='s'",
    "lto='fat'",
    "codegen-units=1",
    "strip=true",
];

/// The 8 MiB that a main thread has, and that parsers are written for. The default is 1 MiB.
const STACK: &str = "rustflags=['-Clink-arg=-zstack-size=8388608']";

/// The linker pads every index and address to five bytes, so that debug information stays valid.
const UNPADDED: &str = "rustflags=['-Clink-arg=--compress-relocations','-Clink-arg=--strip-debug']";

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Built {
    pub(crate) name: String,
    pub(crate) wasm: PathBuf,
    pub(crate) default_out: PathBuf,
    /// The folders of the game's package, and of the two crates that bring scripts.
    pub(crate) package: PathBuf,
    pub(crate) stage_web: PathBuf,
    pub(crate) miniquad: PathBuf,
}

pub(crate) fn build(flags: &[OsString]) -> Result<Built> {
    check_target()?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--message-format=json-render-diagnostics"]);
    cargo.args(["--target", TARGET]);
    cargo.arg(format!("--config=target.{TARGET}.{STACK}"));
    if !flags.iter().any(chooses_profile) {
        cargo.arg("--profile=stage-pack");
        cargo.arg(format!("--config=target.{TARGET}.{UNPADDED}"));
        cargo.args(SMALL_PROFILE.map(|line| format!("--config=profile.stage-pack.{line}")));
    }
    let output = cargo.args(flags).stderr(Stdio::inherit()).output();
    let output = output.map_err(|cause| format!("cannot start cargo: {cause}"))?;
    if !output.status.success() {
        return Err("cargo could not build the game".into());
    }
    read_messages(&String::from_utf8_lossy(&output.stdout))
}

/// Without it cargo says the same for each of a hundred crates. If rustc cannot tell, cargo will.
fn check_target() -> Result {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", TARGET]);
    match rustc.output().map(|said| String::from_utf8(said.stdout)) {
        Ok(Ok(folder)) if !folder.is_empty() && !Path::new(folder.trim()).is_dir() => Err(format!(
            "this Rust cannot build for the web; run `rustup target add {TARGET}`"
        )),
        _ => Ok(()),
    }
}

fn chooses_profile(flag: &OsString) -> bool {
    let flag = flag.to_string_lossy();
    flag == "-r" || flag == "--release" || flag.starts_with("--profile")
}

fn read_messages(lines: &str) -> Result<Built> {
    let messages = lines.lines().flat_map(serde_json::from_str::<Value>);
    let artifacts: Vec<_> = messages
        .filter(|message| message["reason"] == "compiler-artifact")
        .collect();
    let name = |artifact: &Value| String::from(artifact["target"]["name"].as_str().unwrap_or(""));
    let path = |value: &Value| PathBuf::from(value.as_str().unwrap_or_default());
    let folder = |artifact: &Value| path(&artifact["manifest_path"]).with_file_name("");

    let is_game = |artifact: &&Value| artifact["executable"].is_string();
    let game = match artifacts.iter().filter(is_game).collect::<Vec<_>>()[..] {
        [game] => game,
        [] => return Err("cargo built no program; a game needs a `main`".into()),
        ref games => {
            let mut names: Vec<_> = games.iter().map(|game| name(game)).collect();
            names.sort();
            let names = names.join(", ");
            return Err(format!("choose one of {names} with `-- --bin NAME`"));
        }
    };
    let library = |wanted: &str| {
        let found = artifacts.iter().find(|artifact| name(artifact) == wanted);
        found.map(folder).ok_or_else(|| {
            let game = name(game);
            format!("{game} has no window to show: it needs stage with the feature `window`")
        })
    };
    let wasm = path(&game["executable"]);
    let of_target = wasm.ancestors().find(|folder| folder.ends_with(TARGET));
    Ok(Built {
        default_out: (of_target.unwrap_or(&wasm).with_file_name("web")).join(name(game)),
        name: name(game),
        package: folder(game),
        stage_web: library("stage_web")?,
        miniquad: library("miniquad")?,
        wasm,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(libraries: &[&str], games: &[&str]) -> Result<Built> {
        let line = |name: &str, executable: Option<String>| {
            let manifest = format!("/{name}/Cargo.toml");
            let target = json!({ "name": name });
            json!({ "reason": "compiler-artifact", "manifest_path": manifest, "target": target, "executable": executable })
        };
        let wasm = |name| Some(format!("/t/{TARGET}/small/examples/{name}.wasm"));
        let lines = (libraries.iter().map(|name| line(name, None)))
            .chain(games.iter().map(|name| line(name, wasm(name))));
        let lines: Vec<_> = lines.map(|line| line.to_string()).collect();
        read_messages(&format!("a macro printed this\n{}", lines.join("\n")))
    }

    #[test]
    fn the_scripts_come_from_the_crates_that_the_game_was_built_with() {
        let built = read(&["miniquad", "glam", "stage_web"], &["gems"]).unwrap();
        assert_eq!(built.miniquad, Path::new("/miniquad"));
        assert_eq!(built.stage_web, Path::new("/stage_web"));
        assert_eq!(built.package, Path::new("/gems"));
        assert_eq!(built.default_out, Path::new("/t/web/gems"));
    }

    #[test]
    fn there_must_be_one_game_and_it_must_have_a_window() {
        let error = |games| read(&["stage_web"], games).unwrap_err();
        assert!(error(&[]).contains("no program"));
        assert!(error(&["b", "a"]).contains("one of a, b with"));
        assert!(error(&["a"]).contains("a has no window"));
    }
}
