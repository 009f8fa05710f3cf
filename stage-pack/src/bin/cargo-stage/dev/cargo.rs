//! Runs cargo, and reads from it where the source and the program are.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};
use std::{env, fs, io};

use serde_json::Value;

use super::process::Process;
use crate::Result;

pub(super) struct Cargo {
    flags: Vec<OsString>,
    /// Those of the workspace and its path dependencies. A build tells of any further ones.
    pub(super) folders: Vec<PathBuf>,
    pub(super) target_folder: PathBuf,
    /// The programs that packages name as their `default-run`.
    defaults: Vec<String>,
}

pub(super) struct Build {
    process: Process,
    messages: JoinHandle<String>,
}

#[derive(Debug, Default)]
pub(super) struct Built {
    pub(super) succeeded: bool,
    /// It was not refused for its flags or a manifest.
    pub(super) has_compiled: bool,
    /// Those of the packages that are taken by path.
    pub(super) folders: Vec<PathBuf>,
    pub(super) lacks_recordings: bool,
    programs: Vec<Program>,
}

#[derive(Debug)]
pub(super) struct Program {
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) package: PathBuf,
}

impl Cargo {
    pub(super) fn new(flags: Vec<OsString>) -> Result<Self> {
        let mut command = command(["metadata", "--no-deps", "--format-version=1"]);
        let output = (command.args(manifest_flag(&flags)).stderr(Stdio::inherit())).output();
        let metadata: Value = serde_json::from_slice(&output.map_err(cannot_start)?.stdout)
            .map_err(|_| "cargo could not read the game's Cargo.toml")?;
        let packages = || list(&metadata["packages"]);
        let dependencies = packages().flat_map(|package| list(&package["dependencies"]));
        let folders = (dependencies.map(|dependency| &dependency["path"]))
            .chain([&metadata["workspace_root"]]);
        let defaults = packages().filter_map(|package| package["default_run"].as_str());
        Ok(Self {
            flags,
            folders: folders.filter_map(path).collect(),
            target_folder: path(&metadata["target_directory"]).unwrap_or_default(),
            defaults: defaults.map(String::from).collect(),
        })
    }

    pub(super) fn build(&self) -> Result<Build> {
        let mut command = command(["build", "--message-format=json-render-diagnostics"]);
        command.args(&self.flags).stdout(Stdio::piped());
        let mut process = Process::start(&mut command).map_err(cannot_start)?;
        let stdout = process.take_stdout();
        let read = || stdout.and_then(|stdout| io::read_to_string(stdout).ok());
        Ok(Build {
            process,
            messages: thread::spawn(|| read().unwrap_or_default()),
        })
    }

    /// The one that `cargo run` would start.
    pub(super) fn program<'a>(&self, built: &'a Built) -> Result<&'a Program> {
        let is_default = |program: &&Program| self.defaults.contains(&program.name);
        let defaults: Vec<_> = built.programs.iter().filter(is_default).collect();
        match (&built.programs[..], &defaults[..]) {
            ([only], _) | (_, &[only]) => Ok(only),
            ([], _) => Err("cargo built no program; a game needs a `main`".into()),
            (all, _) => {
                let mut names: Vec<_> = all.iter().map(|program| program.name.as_str()).collect();
                names.sort_unstable();
                Err(format!("choose one of {} with --bin", names.join(", ")))
            }
        }
    }
}

impl Build {
    pub(super) fn has_ended(&mut self) -> bool {
        self.process.exit().is_some()
    }

    pub(super) fn finish(self) -> Built {
        read_messages(&self.messages.join().unwrap_or_default())
    }
}

fn read_messages(lines: &str) -> Built {
    let mut built = Built::default();
    for message in lines.lines().flat_map(serde_json::from_str::<Value>) {
        if message["reason"] == "build-finished" {
            (built.has_compiled, built.succeeded) = (true, message["success"] == true);
        }
        let manifest = path(&message["manifest_path"]);
        let Some(package) = manifest.as_deref().and_then(Path::parent) else {
            continue;
        };
        let name = message["target"]["name"].as_str().unwrap_or_default();
        if (message["package_id"].as_str()).is_some_and(|id| id.starts_with("path+")) {
            built.folders.push(package.into());
        }
        if let Some(path) = path(&message["executable"]) {
            let (name, package) = (name.into(), package.into());
            built.programs.push(Program {
                name,
                path,
                package,
            });
        } else if name == "stage" {
            built.lacks_recordings = !list(&message["features"]).any(|it| it == "replay");
        }
    }
    built
}

/// Every local file that went into a program, with those of `include_bytes!` and build scripts.
pub(super) fn inputs(program: &Program) -> Vec<PathBuf> {
    read_dep_info(&fs::read_to_string(program.path.with_extension("d")).unwrap_or_default())
}

/// It is a rule for `make`, in which only spaces are escaped.
fn read_dep_info(text: &str) -> Vec<PathBuf> {
    let rule = text.lines().next().and_then(|line| line.split_once(": "));
    let files = rule.unwrap_or_default().1.replace("\\ ", "\0");
    let files = files.split(' ').filter(|file| !file.is_empty());
    files.map(|file| file.replace('\0', " ").into()).collect()
}

/// The words that name a manifest, which are the only ones that `cargo metadata` shares.
fn manifest_flag(flags: &[OsString]) -> &[OsString] {
    const FLAG: &str = "--manifest-path";
    let names_it = |flag: &OsString| flag.as_encoded_bytes().starts_with(FLAG.as_bytes());
    match flags.iter().position(names_it) {
        Some(at) if flags[at] == FLAG => &flags[at..flags.len().min(at + 2)],
        Some(at) => &flags[at..=at],
        None => &[],
    }
}

fn command<const N: usize>(args: [&str; N]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(args);
    command
}

fn cannot_start(cause: io::Error) -> String {
    format!("cannot start cargo: {cause}")
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn path(value: &Value) -> Option<PathBuf> {
    value.as_str().map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_path_in_a_dep_info_file_may_have_spaces_and_a_drive() {
        let files = read_dep_info("C:\\My\\ Game\\g.exe: C:\\My\\ Game\\main.rs /b.rs\r\n");
        assert_eq!(files, ["C:\\My Game\\main.rs", "/b.rs"].map(PathBuf::from));
        assert!(read_dep_info("").is_empty());
    }

    #[test]
    fn the_manifest_is_found_in_either_spelling() {
        let found = |line: &str| {
            let flags: Vec<_> = line.split(' ').map(OsString::from).collect();
            manifest_flag(&flags).join(" ".as_ref())
        };
        assert_eq!(found("-r --manifest-path a -q"), "--manifest-path a");
        assert_eq!(found("--manifest-path=a -q"), "--manifest-path=a");
        assert_eq!(found("--manifest-path"), "--manifest-path");
        assert_eq!(found("-p game"), "");
    }

    #[test]
    fn only_packages_by_path_are_watched_and_a_stage_that_cannot_record_is_noticed() {
        let library = |name: &str, id: &str, features: &[&str]| {
            let manifest = format!("/{name}/Cargo.toml");
            json!({ "package_id": id, "manifest_path": manifest, "target": { "name": name }, "features": features })
        };
        for (features, lacks) in [(&["replay"][..], false), (&["window"], true)] {
            let glam = library("glam", "registry+https://a#glam@1", &[]);
            let stage = library("stage", "path+file:///stage#0.1.0", features);
            let built = read_messages(&format!("a macro printed this\n{glam}\n{stage}"));
            assert_eq!(built.folders, [Path::new("/stage")]);
            assert_eq!((built.lacks_recordings, built.succeeded), (lacks, false));
        }
    }

    #[test]
    fn of_several_programs_only_a_default_is_chosen() {
        let program = |name: &str| Program {
            name: name.into(),
            path: PathBuf::new(),
            package: PathBuf::new(),
        };
        let chosen = |names: &[&str], default: &str| {
            let cargo = Cargo {
                flags: Vec::new(),
                folders: Vec::new(),
                target_folder: PathBuf::new(),
                defaults: vec![default.into()],
            };
            let built = Built {
                programs: names.iter().copied().map(program).collect(),
                ..Built::default()
            };
            (cargo.program(&built)).map_or_else(|error| error, |program| program.name.clone())
        };
        assert_eq!(chosen(&["b", "a"], "a"), "a");
        assert_eq!(chosen(&["b"], "a"), "b");
        assert_eq!(chosen(&["b", "a"], "c"), "choose one of a, b with --bin");
        assert!(chosen(&[], "a").contains("no program"));
    }
}
