//! The list of an archive's files.

use std::collections::{BTreeMap, HashMap};

use rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE;

use super::Contents;
use super::end::{damaged, locate, uncounted_prefix};
use super::entry::Entry;
use super::name::path_of;
use crate::Cause;
use crate::path::fold_case;
use crate::source::list::paths_from;

/// Where in the archive paths start.
#[derive(Clone, Default)]
pub(super) enum Start {
    #[default]
    Top,
    Folder(String),
    /// In the folder that holds everything, if there is one.
    SoleFolder,
    /// At the top, and failing that in the folder that holds everything.
    TopOrSoleFolder,
}

pub(super) struct Index {
    /// What was taken off the start of paths.
    folder: String,
    /// The bytes before the archive that its offsets do not count.
    pub(super) prefix: u64,
    /// Each with whether `folder` was taken off its path.
    entries: BTreeMap<String, (Entry, bool)>,
    /// Each path, by its spelling in lower case.
    by_folded: HashMap<String, String>,
}

impl Index {
    /// Its memory is in proportion to the bytes that are really there, whatever counts they claim.
    pub(super) fn read(contents: &Contents, start: &Start) -> Result<Self, Cause> {
        let prefix = uncounted_prefix(contents)?;
        let archive = locate(contents, prefix).map_err(damaged)?;
        let mut buffer = vec![0; MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let mut records = archive.entries(&mut buffer);
        let (mut all, mut count) = (BTreeMap::new(), 0);
        while let Some(record) = records.next_entry().map_err(damaged)? {
            count += 1;
            // Of two entries with one name the later wins, as it would when they are unpacked.
            all.extend(path_of(&record).map(|path| (path, Entry::of(&record))));
        }
        let claimed = archive.entries_hint();
        if count < claimed {
            return Err(Cause::Invalid(format!(
                "the archive is damaged: it lists {count} of its {claimed} entries"
            )));
        }

        let folder = start.folder(&all)?;
        let mut entries = BTreeMap::<String, _>::new();
        for (path, entry) in all {
            if let Some(within) = path.strip_prefix(&folder) {
                entries.entry(within.into()).or_insert((entry, true));
            }
            if matches!(start, Start::TopOrSoleFolder) {
                entries.insert(path, (entry, false));
            }
        }
        let folded = entries.keys().map(|path| (fold_case(path), path.clone()));
        Ok(Self {
            by_folded: folded.collect(),
            entries,
            folder,
            prefix,
        })
    }

    pub(super) fn get(&self, path: &str) -> Option<&Entry> {
        self.entries.get(path).map(|(entry, _)| entry)
    }

    /// What the archive has before this path.
    pub(super) fn folder_of(&self, path: &str) -> &str {
        match self.entries.get(path) {
            Some((_, false)) => "",
            _ => &self.folder,
        }
    }

    /// The path that differs from this one only in letter case.
    pub(super) fn alike(&self, path: &str) -> Option<&str> {
        self.by_folded.get(&fold_case(path)).map(String::as_str)
    }

    pub(super) fn paths_from(&self, start: &str) -> impl Iterator<Item = &str> {
        paths_from(&self.entries, start)
    }
}

impl Start {
    /// How the paths within it begin.
    fn folder(&self, all: &BTreeMap<String, Entry>) -> Result<String, Cause> {
        match self {
            Self::Folder(name) if !name.is_empty() => {
                let folder = format!("{name}/");
                let first = paths_from(all, &folder).next();
                if first.is_some_and(|path| path.starts_with(&folder)) {
                    return Ok(folder);
                }
                let hint = sole_folder(all).map(|top| format!("; its files are all in `{top}`"));
                let hint = hint.unwrap_or_default();
                Err(Cause::Invalid(format!("it has no folder `{name}`{hint}")))
            }
            Self::SoleFolder | Self::TopOrSoleFolder => {
                let top = sole_folder(all);
                Ok(top.map(|top| format!("{top}/")).unwrap_or_default())
            }
            _ => Ok(String::new()),
        }
    }
}

/// The folder that holds every file, but for hidden ones such as `.DS_Store`.
fn sole_folder(all: &BTreeMap<String, Entry>) -> Option<&str> {
    let shown = all.keys().filter(|path| !path.starts_with('.'));
    let mut tops = shown.map(|path| Some(path.split_once('/')?.0));
    let first = tops.next()?;
    first.filter(|_| tops.all(|top| top == first))
}
