//! Finding a Rust toolchain for another target, or of an older release.
//!
//! [`Machine::provide`](crate::system::Machine::provide) gets one: from rustup, or where that
//! fails, from conda-forge into the user's cache folder.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process;
use crate::workspace::Workspace;

pub(crate) const WEB: &str = "wasm32-unknown-unknown";
pub(crate) const WINDOWS: &str = "x86_64-pc-windows-msvc";
pub(crate) const MACOS: &str = "aarch64-apple-darwin";
/// The one for Windows that can be linked on Linux. conda-forge lacks it.
pub(crate) const WINDOWS_GNU: &str = "x86_64-pc-windows-gnu";
/// Those that conda-forge has.
const TARGETS: [&str; 3] = [WEB, WINDOWS, MACOS];

/// The `rust-version` of the workspace.
pub(crate) const OLDEST: &str = env!("CARGO_PKG_RUST_VERSION");

/// A release for which conda-forge has all of [`TARGETS`].
const CONDA_RELEASE: &str = "1.96.0";

#[derive(Debug)]
pub(crate) struct Toolchain {
    /// The folder of its programs, unless it is the one that started us.
    bin: Option<PathBuf>,
    target_dir: PathBuf,
}

impl Toolchain {
    /// One that has `wanted`: a target such as [`WEB`], or the release [`OLDEST`].
    pub(crate) fn find(wanted: &str) -> Result<Self, String> {
        let bin = locate(wanted).ok_or_else(|| format!("no Rust toolchain has {wanted}"))?;
        let mut target_dir = Workspace::load()?.target_dir;
        if bin.is_some() {
            // Two compilers in one folder would each rebuild what the other made.
            target_dir.push(folder_name(wanted));
        }
        Ok(Self { bin, target_dir })
    }

    /// Its cargo, at the root, with `args` split at spaces. The caller names the `--target`.
    pub(crate) fn cargo(&self, args: &str) -> Command {
        let mut command = match &self.bin {
            None => process::cargo(args),
            Some(bin) => cargo_in(bin, args),
        };
        command.env("CARGO_TARGET_DIR", self.target_dir());
        command
    }

    /// Where its cargo writes.
    pub(crate) fn target_dir(&self) -> &Path {
        &self.target_dir
    }
}

pub(crate) fn exists(wanted: &str) -> bool {
    locate(wanted).is_some()
}

pub(crate) fn is_on_conda(wanted: &str) -> bool {
    wanted != WINDOWS_GNU
}

/// The command that installs from conda-forge a toolchain that has `wanted`.
pub(crate) fn conda_command(wanted: &str) -> Vec<String> {
    let start = "micromamba create -y -q --override-channels -c conda-forge -p".split(' ');
    let mut words: Vec<_> = start.map(String::from).collect();
    words.push(conda_prefix(wanted).to_string_lossy().into());
    words.push(format!("rust={}", release(wanted)));
    if TARGETS.contains(&wanted) {
        words.extend(TARGETS.map(|target| format!("rust-std-{target}")));
    }
    words
}

/// The `bin` of a [`Toolchain`] that has `wanted`, if there is one.
fn locate(wanted: &str) -> Option<Option<PathBuf>> {
    let ours = PathBuf::from(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    if has(&ours, wanted) {
        return Some(None);
    }
    let conda = conda_prefix(wanted).join(if cfg!(windows) { "Library/bin" } else { "bin" });
    let mut others = rustup_bin(wanted).into_iter().chain([conda]);
    others.find(|bin| has(&bin.join("rustc"), wanted)).map(Some)
}

fn has(rustc: &Path, wanted: &str) -> bool {
    let ask = |args: &[&str]| {
        process::output(Command::new(rustc).current_dir(process::root()).args(args))
    };
    if TARGETS.contains(&wanted) || wanted == WINDOWS_GNU {
        ask(&["--print", "target-libdir", "--target", wanted])
            .is_ok_and(|folder| Path::new(folder.trim()).is_dir())
    } else {
        ask(&["--version"]).is_ok_and(|line| is_release(&line, wanted))
    }
}

fn is_release(version_line: &str, release: &str) -> bool {
    let rest = version_line.strip_prefix(&format!("rustc {release}"));
    rest.is_some_and(|rest| rest.starts_with(['.', ' ']))
}

fn rustup_bin(release: &str) -> Option<PathBuf> {
    let mut which = Command::new("rustup");
    which
        .args(["which", "--toolchain", release, "rustc"])
        .env("RUSTUP_AUTO_INSTALL", "0");
    let rustc = process::output(&mut which).ok()?;
    Path::new(rustc.trim()).parent().map(Path::to_owned)
}

fn cargo_in(bin: &Path, args: &str) -> Command {
    let mut command = Command::new(bin.join("cargo"));
    command
        .current_dir(process::root())
        .args(args.split_whitespace())
        .env("CARGO", bin.join("cargo"))
        .env("RUSTC", bin.join("rustc"))
        .env_remove("RUSTUP_TOOLCHAIN");
    // That is where cargo finds clippy and rustdoc.
    let path = env::var_os("PATH").unwrap_or_default();
    if let Ok(path) = env::join_paths([bin.into()].into_iter().chain(env::split_paths(&path))) {
        command.env("PATH", path);
    }
    command
}

fn release(wanted: &str) -> &str {
    if TARGETS.contains(&wanted) {
        CONDA_RELEASE
    } else {
        wanted
    }
}

fn folder_name(wanted: &str) -> String {
    format!("rust-{}", release(wanted))
}

fn conda_prefix(wanted: &str) -> PathBuf {
    cache().join(folder_name(wanted))
}

/// It lies outside `target/`, so that `cargo clean` and a second clone do not cost a download.
pub(crate) fn cache() -> PathBuf {
    let named = |variable| env::var_os(variable).map(PathBuf::from);
    let cache = ["XDG_CACHE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(named)
        .chain(named("HOME").map(|home| home.join(".cache")))
        .find(|folder| folder.is_absolute());
    let cache = cache.unwrap_or_else(|| process::root().join("target"));
    cache.join("stage-xtask")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_matched_by_whole_numbers() {
        assert!(is_release("rustc 1.89.0 (29483883e 2025-08-04)", "1.89"));
        assert!(is_release("rustc 1.89.0 (29483883e 2025-08-04)", "1.89.0"));
        assert!(!is_release("rustc 1.89.0 (29483883e 2025-08-04)", "1.8"));
        assert!(!is_release("rustc 1.95.0 (59807616e 2026-04-14)", "1.89"));
    }

    #[test]
    fn one_download_serves_every_target_and_an_old_release_has_its_own() {
        assert_eq!(conda_command(WEB), conda_command(MACOS));
        assert!(conda_command(WEB).contains(&format!("rust-std-{WINDOWS}")));
        assert_eq!(conda_command("1.2").last().unwrap(), "rust=1.2");
        assert_ne!(conda_prefix("1.2"), conda_prefix(WEB));
    }

    #[test]
    fn a_toolchain_that_is_not_there_is_named() {
        let error = Toolchain::find("1.2").unwrap_err();
        assert_eq!(error, "no Rust toolchain has 1.2");
    }
}
