//! Builds, runs and tests the tutorial's game as a stranger would: outside the repository, with
//! the README's dependency lines.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use super::packages;
use crate::files::{self, read};
use crate::process::{self, cargo, root};
use crate::workspace::Workspace;

const GAME: &str = "examples/src/bin/tutorial";
/// What the README's lines say in place of an address.
const SOURCE: &str = "git = \"URL\"";
const PACKAGE: &str = "[package]\nname = \"gems\"\nversion = \"0.1.0\"\nedition = \"2024\"\n";

pub(super) fn check() -> Result<(), String> {
    let workspace = Workspace::load()?;
    let work = workspace.target_dir.join("outside");
    let readme = read(&root().join("README.md"))?;
    let lines = dependency_lines(&readme)
        .ok_or_else(|| format!("README.md has no toml block with {SOURCE}"))?;

    let crates = work.join("crates");
    packages::unpack(&workspace, &crates)?;
    // Packages ask the registry for each other, and there some of the names are strangers'.
    let version = format!("version = \"{}\"", env!("CARGO_PKG_VERSION"));
    let mut packed = lines.replace(SOURCE, &version) + "\n[patch.crates-io]\n";
    for name in workspace.published().map(|package| &package.name) {
        let path = quoted(&crates.join(name).to_string_lossy());
        packed += &format!("{name} = {{ path = {path} }}\n");
    }
    let url = snapshot(&work.join("stage.git"))?;
    let by_git = lines.replace(SOURCE, &format!("git = {}", quoted(&url)));

    let play =
        |dependencies: &str, origin| Game::new(dependencies, &work)?.play(&workspace, origin);
    if play(&by_git, "file://")? == play(&packed, "crates")? {
        Ok(())
    } else {
        Err("the game draws one picture from git, and another from the packages".into())
    }
}

fn dependency_lines(readme: &str) -> Option<&str> {
    let mut blocks = readme
        .split("```")
        .filter_map(|block| block.strip_prefix("toml\n"));
    blocks.find(|block| block.contains(SOURCE))
}

/// A JSON string is a TOML string too.
pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// Commits the working tree to a repository of its own, and returns that one's URL.
///
/// The same files give the same commit, which cargo then need not build again.
fn snapshot(repository: &Path) -> Result<String, String> {
    files::empty_folder(repository)?;
    let git = |args: &str| {
        let mut git = Command::new("git");
        git.current_dir(root()).args(args.split(' '));
        git.env("GIT_DIR", repository).env("GIT_WORK_TREE", root());
        // A hook would be given the real index, and the user's settings may sign commits.
        git.env_remove("GIT_INDEX_FILE")
            .env("GIT_CONFIG_GLOBAL", repository.join("none"));
        for role in ["GIT_AUTHOR", "GIT_COMMITTER"] {
            git.env(format!("{role}_NAME"), "xtask");
            git.env(format!("{role}_EMAIL"), "");
            git.env(format!("{role}_DATE"), "2000-01-01T00:00:00Z");
        }
        process::output(&mut git)
    };
    for args in ["init", "add --all", "commit --message snapshot"] {
        git(args)?;
    }
    let path = repository.to_string_lossy().replace('\\', "/");
    Ok(format!("file:///{}", path.trim_start_matches('/')))
}

/// A project in a temporary folder, which goes when this does.
struct Game {
    folder: PathBuf,
    target_dir: PathBuf,
}

impl Game {
    fn new(dependencies: &str, work: &Path) -> Result<Self, String> {
        let game = Self {
            folder: env::temp_dir().join(format!("stage-outside-{}", std::process::id())),
            target_dir: work.join("target"),
        };
        files::empty_folder(&game.folder.join("src"))?;
        let write = |name: &str, text: String| files::write(&game.folder.join(name), &text);
        write("Cargo.toml", format!("{PACKAGE}\n{dependencies}"))?;
        // With our versions of the libraries, a release elsewhere cannot fail the check.
        write("Cargo.lock", read(&root().join("Cargo.lock"))?)?;
        let sources = root().join(GAME);
        for name in files::names_in(&sources)? {
            write(&format!("src/{name}"), read(&sources.join(&name))?)?;
        }
        Ok(game)
    }

    fn cargo(&self, args: &str) -> Command {
        let mut command = cargo(args);
        command
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", &self.target_dir)
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_INCREMENTAL", "0");
        command
    }

    /// Returns its screenshot. The place of each of our crates must have `origin` in it.
    fn play(&self, workspace: &Workspace, origin: &str) -> Result<Vec<u8>, String> {
        let tree = process::output(&mut self.cargo("tree --prefix none"))?;
        let ours = |line: &&str| {
            let name = line.split(' ').next();
            workspace
                .published()
                .any(|package| name == Some(&package.name))
        };
        if let Some(stray) = tree
            .lines()
            .filter(ours)
            .find(|line| !line.contains(origin))
        {
            return Err(format!("{stray} did not come from this repository"));
        }

        let flags = "--headless --ticks 30 --keys Enter:0-1,Right:5-30 --screenshot shot.png";
        process::run(&mut self.cargo(&format!("run -- {flags}")))?;
        let report = process::output(&mut self.cargo("test"))?;
        eprint!("{report}");
        if report.contains(" 0 passed") {
            return Err(format!("{GAME} has no tests"));
        }
        fs::read(self.folder.join("shot.png")).map_err(|error| format!("no screenshot: {error}"))
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_are_those_of_the_block_with_the_address() {
        let lines = "[dependencies]\nstage = { git = \"URL\" }\n";
        let readme = format!("```toml\n[profile]\n```\n```toml\n{lines}```");
        assert_eq!(dependency_lines(&readme), Some(lines));
        assert_eq!(dependency_lines("`git = \"URL\"`"), None);
    }
}
