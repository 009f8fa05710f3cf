use std::fs;

use stage_assets::{Assets, Cause, Folder, Load, Memory, Source};
use stage_core::Resources;

use crate::files::folder;
use crate::sources::Later;

/// The names beside its path.
struct Neighbours(Vec<String>);

pub(crate) fn lister(source: impl Source) -> Assets {
    let mut assets = Assets::new(source);
    assets.register_async(
        |load: Load| async move { Ok::<_, Cause>(Neighbours(load.list("").await?)) },
    );
    assets
}

/// What `folder` holds, once all that changed has reloaded.
pub(crate) fn names(assets: &mut Assets, folder: &str) -> Result<String, Cause> {
    assets.reload_changed();
    assets.wait_all(&mut Resources::new());
    let found = assets.load_now::<Neighbours>(&format!("./{folder}/x"), &mut Resources::new());
    found
        .map(|names| names.0.join(" "))
        .map_err(|error| error.root().cause.clone())
}

pub(crate) const PATHS: [&str; 7] = [
    "top",
    "maps/b",
    "maps/e\u{301}",
    "maps/A",
    "maps/.hidden",
    "maps/deep/c",
    "maps2/d",
];

/// Expects a source that holds [`PATHS`].
pub(crate) fn check_names(assets: &mut Assets) {
    assert_eq!(names(assets, "").unwrap(), "top");
    assert_eq!(names(assets, "maps").unwrap(), "A b é");
    assert_eq!(names(assets, r"maps\deep").unwrap(), "c");
    for none in ["map", "top"] {
        assert_eq!(names(assets, none), Err(Cause::Missing));
    }
    assets.reload_changed();
    assert_eq!(assets.pending_count(), 0);
}

#[test]
fn memory_lists_and_watches_its_folders() {
    let files = Memory::new();
    for path in PATHS {
        files.insert(path, "");
    }
    let mut assets = lister(files.clone());
    check_names(&mut assets);
    files.insert("maps/c", "");
    files.insert("map/new", "");
    files.remove("top");
    assert_eq!(names(&mut assets, "maps").unwrap(), "A b c é");
    assert_eq!(names(&mut assets, "map").unwrap(), "new");
    assert_eq!(names(&mut assets, "").unwrap(), "");
}

#[test]
fn a_folder_lists_and_watches_its_folders() {
    let root = folder("listing");
    for file in PATHS.map(|path| root.join(path)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    let mut assets = lister(Folder::new(&root));
    check_names(&mut assets);

    // The file system's clock moves in steps, so write until it has taken one.
    let changed = || root.join("maps").metadata().unwrap().modified().unwrap();
    let before = changed();
    while changed() == before {
        fs::remove_file(root.join("maps/c")).ok();
        fs::write(root.join("maps/c"), "").unwrap();
    }
    assert_eq!(names(&mut assets, "maps").unwrap(), "A b c é");
}

#[test]
fn a_source_that_cannot_list_says_so() {
    let cause = names(&mut lister(Later::default()), "maps").unwrap_err();
    assert_eq!(
        cause.to_string(),
        "listing a folder of this source is not supported"
    );
}
