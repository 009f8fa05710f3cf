//! Checks that a program written against the latest release still works.

mod programs;
mod surface;

use std::path::Path;
use std::process::Command;

use super::expect_all;
use crate::files;
use crate::process::{self, root};
use crate::workspace::Workspace;

/// The commit of the latest release.
const RELEASE: &str = "25be2fd";

pub(super) fn check() -> Result<(), String> {
    let today = Workspace::load()?;
    let work = today.target_dir.join("api").join(RELEASE);
    let release = work.join("release");
    check_out(&release)?;
    let release = Workspace::at(&release)?;
    expect_all([
        surface::check(&release, &today, &work),
        programs::check(&release, &today, &work),
    ])
}

/// Writes the release's files into `folder`, unless they are there. Their dates then stay as they
/// are, and cargo builds nothing twice.
fn check_out(folder: &Path) -> Result<(), String> {
    let done = folder.join(".checked-out");
    if done.exists() {
        return Ok(());
    }
    files::empty_folder(folder)?;
    let mut git = Command::new("git");
    git.current_dir(root()).arg("--work-tree").arg(folder);
    // With an index of its own, the contributor's is left alone.
    git.env("GIT_INDEX_FILE", folder.join(".index"));
    process::output(git.args(["read-tree", "--reset", "-u", RELEASE])).map_err(|cause| {
        format!("{cause}\n    The step needs the release; a shallow clone gets it with `git fetch --unshallow`")
    })?;
    files::write(&done, "")
}
