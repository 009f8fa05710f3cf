//! Notices changes to the source.
//!
//! It compares listings, and asks the system for no events. So a file that an editor replaces is the
//! same as one that it rewrites, and a network drive or a container's mount works like any folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const SHORTEST_REST: Duration = Duration::from_millis(50);
/// It rests this many times as long as it looked, so a large project does not slow its game.
const REST_PER_LOOK: u32 = 10;

/// When a file was changed, and its length.
pub(super) type Stamp = (SystemTime, u64);
type Listing = BTreeMap<PathBuf, Stamp>;

pub(super) struct Watcher {
    /// Any Rust file or manifest in these counts, so that a new module does too.
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    target_folder: PathBuf,
    /// What the latest build began with, and when.
    built: Listing,
    built_at: SystemTime,
    seen: Listing,
    next_look: Instant,
}

impl Watcher {
    pub(super) fn new(folders: Vec<PathBuf>, target_folder: PathBuf) -> Self {
        Self {
            folders: folders.into_iter().collect(),
            files: BTreeSet::new(),
            target_folder,
            built: Listing::new(),
            built_at: SystemTime::now(),
            seen: Listing::new(),
            next_look: Instant::now(),
        }
    }

    /// Comes just before a build, so that an edit during it leads to another.
    pub(super) fn mark_built(&mut self) {
        (self.built_at, self.built) = (SystemTime::now(), self.list());
    }

    /// Takes in what a build has turned out to read.
    pub(super) fn add(&mut self, folders: impl Iterator<Item = PathBuf>, files: Vec<PathBuf>) {
        let known = self.list();
        self.folders.extend(folders);
        let is_source = |file: &PathBuf| !file.starts_with(&self.target_folder);
        self.files.extend(files.into_iter().filter(is_source));
        for (file, stamp) in self.list() {
            let was_built = !known.contains_key(&file) && stamp.0 < self.built_at;
            // The build itself may have written the lock file.
            if was_built || file.ends_with("Cargo.lock") {
                self.built.insert(file, stamp);
            }
        }
    }

    /// Whether the source differs from what was built, and has stopped changing.
    pub(super) fn has_changed(&mut self) -> bool {
        let began = Instant::now();
        if began < self.next_look {
            return false;
        }
        let before = std::mem::take(&mut self.seen);
        self.seen = self.list();
        let differs = self.seen != self.built;
        // Once there is an edit, the developer is waiting.
        let rest = began.elapsed() * if differs { 0 } else { REST_PER_LOOK };
        self.next_look = Instant::now() + rest.max(SHORTEST_REST);
        differs && self.seen == before
    }

    fn list(&self) -> Listing {
        let mut files = self.files.clone();
        let is_inner = |folder: &Path| {
            let mut above = folder.ancestors().skip(1);
            above.any(|outer| self.folders.contains(outer))
        };
        for folder in self.folders.iter().filter(|folder| !is_inner(folder)) {
            files.insert(folder.join(".cargo/config.toml"));
            self.find_source(folder, &mut files);
        }
        let stamped = |file: PathBuf| stamp(&file).map(|stamp| (file, stamp));
        files.into_iter().filter_map(stamped).collect()
    }

    fn find_source(&self, folder: &Path, files: &mut BTreeSet<PathBuf>) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name());
            let name = name.to_string_lossy();
            if name.starts_with('.') || name == "node_modules" {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // Cargo tags each target folder that it makes.
                if path != self.target_folder && !path.join("CACHEDIR.TAG").exists() {
                    self.find_source(&path, files);
                }
            } else if name.ends_with(".rs") || name == "Cargo.toml" || name == "Cargo.lock" {
                files.insert(path);
            }
        }
    }
}

pub(super) fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn source_counts_and_assets_and_leftovers_do_not() {
        let root = std::env::temp_dir().join(format!("stage-dev-watch-{}", std::process::id()));
        let write = |name: &str| {
            let path = root.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, fs::read_to_string(&path).unwrap_or_default() + "x").unwrap();
        };
        write("game/other-target/CACHEDIR.TAG");
        let mut watcher = Watcher::new(vec![root.join("game")], root.join("game/target"));
        let inputs = ["game/shader.glsl", "game/target/made.rs"].map(|name| root.join(name));
        watcher.add([root.join("rules")].into_iter(), inputs.into());
        for (name, counts) in [
            ("game/src/deep/new.rs", true),
            ("game/src/deep/new.rs", true),
            ("game/Cargo.toml", true),
            ("game/.cargo/config.toml", true),
            ("game/shader.glsl", true),
            ("rules/src/lib.rs", true),
            ("game/assets/hero.png", false),
            ("game/src/.#main.rs", false),
            ("game/src/main.rs~", false),
            ("game/target/made.rs", false),
            ("game/other-target/made.rs", false),
        ] {
            watcher.mark_built();
            write(name);
            let looks = [(); 2].map(|()| {
                watcher.next_look = Instant::now();
                watcher.has_changed()
            });
            assert_eq!(looks, [false, counts], "{name}");
        }
        fs::remove_dir_all(&root).unwrap();
    }
}
