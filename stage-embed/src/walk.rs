//! Which files of a folder are embedded.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

/// The paths of the files under `folder`, from within it, sorted.
pub(crate) fn files_under(folder: &Path) -> Result<Vec<String>, String> {
    let mut paths = Vec::new();
    add_files(folder, "", &mut Vec::new(), &mut paths)?;
    paths.sort_unstable();
    Ok(paths)
}

/// `around` holds the real paths of the folders that led here.
fn add_files(
    folder: &Path,
    prefix: &str,
    around: &mut Vec<PathBuf>,
    paths: &mut Vec<String>,
) -> Result<(), String> {
    if !folder.is_dir() {
        return Err(cannot(folder, "there is no such folder"));
    }
    let real = folder.canonicalize().map_err(|e| cannot(folder, e))?;
    if around.contains(&real) {
        return Err(cannot(folder, "it is a link to a folder that holds it"));
    }
    around.push(real);
    for entry in fs::read_dir(folder).map_err(|e| cannot(folder, e))? {
        let entry = entry.map_err(|e| cannot(folder, e))?;
        let (path, name) = (entry.path(), entry.file_name());
        if is_litter(&name.to_string_lossy()) {
            continue;
        }
        let name = name.to_str();
        let name = name.ok_or_else(|| cannot(&path, "its name is not Unicode"))?;
        let metadata = fs::metadata(&path).map_err(|e| cannot(&path, e))?;
        if metadata.is_dir() {
            add_files(&path, &format!("{prefix}{name}/"), around, paths)?;
        } else if metadata.is_file() {
            paths.push(format!("{prefix}{name}"));
        } else {
            return Err(cannot(&path, "it is a device or a pipe, not a file"));
        }
    }
    around.pop();
    Ok(())
}

/// Whether a name is hidden, or is one that editors and file managers leave behind.
fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 4] = ["thumbs.db", "desktop.ini", "__macosx", "icon\r"];
    const ENDINGS: [&str; 6] = ["~", ".bak", ".orig", ".swp", ".tmp", ".tiled-session"];
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn cannot(path: &Path, cause: impl Display) -> String {
    format!("cannot embed {}: {cause}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A temporary folder of empty files.
    struct Scratch(PathBuf);

    impl Scratch {
        fn new(name: &str, files: &[&str]) -> Self {
            let name = format!("stage-embed-{}-{name}", std::process::id());
            let root = std::env::temp_dir().join(name);
            for file in files.iter().map(|file| root.join(file)) {
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                fs::write(file, "").unwrap();
            }
            Self(root)
        }
    }

    impl Drop for Scratch {
        fn drop(&mut self) {
            fs::remove_dir_all(&self.0).ok();
        }
    }

    #[test]
    fn files_are_sorted_and_litter_is_left_out() {
        let kept = ["#1.png", "B.png", "a b.png", "a/z.png", "année/été.png"];
        let litter = [
            ".DS_Store",
            ".git/config",
            "a/Thumbs.db",
            "a/map.tmx~",
            "#notes#",
            "x.BAK",
            "game.tiled-session",
        ];
        let scratch = Scratch::new("litter", &[&litter[..], &kept].concat());
        assert_eq!(files_under(&scratch.0).unwrap(), kept);
    }

    #[test]
    fn what_is_not_a_folder_is_named() {
        let scratch = Scratch::new("missing", &["file"]);
        for path in [scratch.0.join("none"), scratch.0.join("file")] {
            let expected = format!("cannot embed {}: there is no such folder", path.display());
            assert_eq!(files_under(&path), Err(expected));
        }
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_unless_they_loop_or_lead_nowhere() {
        use std::os::unix::fs::symlink;

        let scratch = Scratch::new("links", &["top/a", "shared/b"]);
        let top = scratch.0.join("top");
        for (target, link) in [("a", "c"), ("../shared", "d"), ("d", "e"), ("none", ".#a")] {
            symlink(target, top.join(link)).unwrap();
        }
        assert_eq!(files_under(&top).unwrap(), ["a", "c", "d/b", "e/b"]);

        for (target, cause) in [(".", "it is a link to a folder"), ("none", "No such file")] {
            symlink(target, top.join("bad")).unwrap();
            let error = files_under(&top).unwrap_err();
            assert!(error.contains(&format!("top/bad: {cause}")), "{error}");
            fs::remove_file(top.join("bad")).unwrap();
        }
    }
}
