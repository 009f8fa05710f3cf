//! Packs the crates, and checks that each package is whole.

use std::path::Path;
use std::process::Command;

use crate::files::{self, read};
use crate::process::{self, cargo, root};
use crate::workspace::{Package, Workspace};

const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];
/// A tool, and what only our other crates call.
const NO_API: [&str; 2] = ["stage-pack", "stage-web"];

/// Runs `cargo package`, and unpacks each published crate in `into`, under its name.
pub(super) fn unpack(workspace: &Workspace, into: &Path) -> Result<(), String> {
    // To verify would build every crate by itself once more; the game builds them instead.
    let mut pack = cargo("package --workspace --locked --allow-dirty --no-verify --quiet");
    for tool in workspace
        .packages
        .iter()
        .filter(|package| !package.published)
    {
        pack.args(["--exclude", &tool.name]);
    }
    process::run(&mut pack)?;

    let mut found = Vec::new();
    for package in workspace.published() {
        let (name, folder) = (&package.name, into.join(&package.name));
        let archive = format!("package/{name}-{}.crate", env!("CARGO_PKG_VERSION"));
        files::empty_folder(&folder)?;
        // Without -m every file has one fixed date, and cargo would keep an earlier build.
        let mut tar = Command::new("tar");
        tar.args(["--strip-components=1", "-xzmf"]);
        process::output(
            tar.arg(workspace.target_dir.join(archive))
                .current_dir(&folder),
        )?;
        let faults = faults(package, &folder)?;
        found.extend(faults.iter().map(|fault| format!("{name} {fault}")));
    }
    super::expect_none(&found)
}

fn faults(package: &Package, folder: &Path) -> Result<Vec<String>, String> {
    let lacks = |field| format!("has no {field} in its Cargo.toml");
    let mut faults: Vec<_> = package.missing_fields.iter().map(lacks).collect();
    for licence in LICENCES {
        if read(&folder.join(licence)).ok() != Some(read(&root().join(licence))?) {
            faults.push(format!("needs a copy of ../{licence}"));
        }
    }
    if !NO_API.contains(&package.name.as_str()) && !has_example(&read(&folder.join("src/lib.rs"))?)
    {
        faults.push("has no example on its crate page".into());
    }
    let top = folder.canonicalize().unwrap_or_else(|_| folder.into());
    for source in files::rust_files(folder)? {
        for path in includes(&read(&source)?) {
            let file = source.with_file_name(path).canonicalize();
            if !file.is_ok_and(|file| file.starts_with(&top)) {
                faults.push(format!("includes {path}, which is not in its package"));
            }
        }
    }
    Ok(faults)
}

/// Whether the crate's page has a block that rustdoc compiles.
fn has_example(lib: &str) -> bool {
    let fences = lib.lines().filter_map(|line| line.strip_prefix("//! ```"));
    fences.step_by(2).any(|kind| ["", "no_run"].contains(&kind))
}

/// The files that `source` names in `include_str!` and `include_bytes!`, outside comments.
fn includes(source: &str) -> impl Iterator<Item = &str> {
    let code = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(|line| {
        let calls = ["include_str!(\"", "include_bytes!(\""].into_iter();
        calls.flat_map(|call| line.split(call).skip(1))
    })
    .filter_map(|rest| rest.split('"').next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_block_that_is_compiled_counts_as_an_example() {
        assert!(has_example("//! ```sh\n//! ```\n//! ```no_run\n//! ```"));
        assert!(!has_example("//! ```ignore\n//! ```\n/// ```\n/// ```"));
    }

    #[test]
    fn includes_are_found_in_code_only() {
        let source = "/// include_str!(\"a\")\nf(include_str!(\"b\"), include_bytes!(\"../c\"))";
        assert!(includes(source).eq(["b", "../c"]));
    }
}
