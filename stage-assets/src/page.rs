//! In a page, the files that were packed with the game stand in for the disk.

use std::io::Cursor;
use std::path::Path;

use stage_web::files::{self, Lack};

use crate::limits::check_bytes;
use crate::path::{compose, fold_case, normalise};
use crate::source::list::names_in;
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
            files::fetch(&name.clone(), move || request.answer(arrived(&name)));
        }
        bytes => request.answer(bytes),
    }
}

/// The names of the files that were packed in a folder, lazy or not.
pub(crate) fn list(folder: &Path) -> Result<Vec<String>, Cause> {
    let mut folder = normalise(&folder.to_string_lossy());
    if !folder.is_empty() {
        folder.push('/');
    }
    let paths: Vec<_> = files::names().iter().map(|path| compose(path)).collect();
    let within = paths.iter().filter(|path| path.starts_with(&folder));
    names_in(&folder, within.map(String::as_str))
}

/// The name that a file was packed under, which may have its accents apart.
fn name(path: &Path) -> String {
    let wanted = normalise(&path.to_string_lossy());
    if wanted.is_ascii() {
        return wanted;
    }
    let mut names = files::names().into_iter();
    names.find(|name| compose(name) == wanted).unwrap_or(wanted)
}

fn arrived(name: &str) -> Result<Vec<u8>, Cause> {
    files::read(name).map_err(|lack| match lack {
        Lack::NotFetched => Cause::NotReady,
        Lack::Failed(cause) => Cause::Io(cause),
        Lack::Missing => {
            let (wanted, mut names) = (fold_case(name), files::names().into_iter());
            let alike = names.find(|name| fold_case(name) == wanted);
            alike.map_or(Cause::Missing, |name| Cause::WrongCase(name.into()))
        }
    })
}
