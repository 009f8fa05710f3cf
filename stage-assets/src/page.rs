//! In a page, the files that were packed with the game stand in for the disk.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::LazyLock;

use stage_web::files::{self, Lack};

use crate::limits::check_bytes;
use crate::path::{compose, fold_case, normalise};
use crate::{Cause, Request};

pub(crate) fn read(path: &Path, limit: &'static str, allowed: u64) -> Result<Vec<u8>, Cause> {
    let bytes = arrived(&name(path))?;
    check_bytes(bytes.len() as u64, limit, allowed).map(|()| bytes)
}

pub(crate) fn open(path: &Path) -> Result<Cursor<Vec<u8>>, Cause> {
    arrived(&name(path)).map(Cursor::new)
}

/// Answers at once if the file has arrived or never can, and otherwise after a fetch.
pub(crate) fn answer(path: &Path, request: Request) {
    let name = name(path);
    match arrived(&name) {
        Err(Cause::NotReady | Cause::Io(_)) => {
            fetch(path, move || request.answer(arrived(&name)));
        }
        bytes => request.answer(bytes),
    }
}

/// Fetches a file, and calls `then` once that has gone well or badly.
pub(crate) fn fetch(path: &Path, then: impl FnOnce() + 'static) {
    files::fetch(&name(path), then);
}

/// The name of each file and folder that was packed in a folder, and whether it is a file.
pub(crate) fn children(folder: &Path) -> Result<Vec<(String, bool)>, Cause> {
    let mut folder = normalise(&folder.to_string_lossy());
    if !folder.is_empty() {
        folder.push('/');
    }
    let mut children = Vec::new();
    for path in files::names() {
        if let Some(within) = compose(&path).strip_prefix(&folder) {
            let name = within.split('/').next().unwrap_or(within);
            let child = (name.into(), name == within);
            // The manifest is sorted, so the files of one folder are together.
            if children.last() != Some(&child) {
                children.push(child);
            }
        }
    }
    let exists = !children.is_empty() || folder.is_empty();
    exists.then_some(children).ok_or(Cause::Missing)
}

/// The name that a file was packed under, which may have its accents apart.
fn name(path: &Path) -> String {
    let wanted = normalise(&path.to_string_lossy());
    if wanted.is_ascii() {
        return wanted;
    }
    let packed = alike(&wanted).filter(|name| compose(name) == wanted);
    packed.map_or(wanted, String::from)
}

/// The packed name that is `name` but for letter case and the form of accents.
fn alike(name: &str) -> Option<&'static str> {
    // The manifest never changes, and a mod is asked for many files that it lacks.
    static BY_FOLDED: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let names = files::names().into_iter().rev();
        names.map(|name| (fold_case(&name), name)).collect()
    });
    BY_FOLDED.get(&fold_case(name)).map(String::as_str)
}

fn arrived(name: &str) -> Result<Vec<u8>, Cause> {
    files::read(name).map_err(|lack| match lack {
        Lack::NotFetched => Cause::NotReady,
        Lack::Failed(cause) => Cause::Io(cause),
        Lack::Missing => alike(name).map_or(Cause::Missing, |name| Cause::WrongCase(name.into())),
    })
}
