//! A folder of mods, each of which is a folder or a zip archive.

use std::path::{Path, PathBuf};

#[cfg(not(target_arch = "wasm32"))]
use crate::disk::children;
#[cfg(target_arch = "wasm32")]
use crate::page::children;
use crate::path::{compose, fold_case};
use crate::{AssetError, Cause, Folder, Source};

/// A folder or a zip archive that [`find_mods`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mod {
    name: String,
    path: PathBuf,
    is_archive: bool,
}

/// The folders and the `.zip` files in a folder, sorted by name whatever their letter case. There
/// are none if the folder is missing. Other files, and names that start with a dot, are passed over.
///
/// [`Layers::with_mods`](crate::Layers::with_mods) takes them all. This lets a game choose:
///
/// ```
/// use stage_assets::{Layers, find_mods, game_folder};
///
/// let files = Layers::new(game_folder!("assets"));
/// for found in find_mods(game_folder!("mods").root())? {
///     match found.open() {
///         Ok(source) => files.push(source),
///         Err(error) => eprintln!("leaving out {}: {error}", found.name()),
///     }
/// }
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
pub fn find_mods(folder: impl AsRef<Path>) -> Result<Vec<Mod>, AssetError> {
    let folder = folder.as_ref();
    let children = match children(folder) {
        Err(Cause::Missing) => Vec::new(),
        children => children.map_err(|cause| cause.at(folder))?,
    };
    let mut mods = Vec::new();
    for (name, is_file) in children {
        let stem = match name.rsplit_once('.') {
            _ if name.starts_with('.') || name == "__MACOSX" => continue,
            _ if !is_file => &name,
            Some((stem, ending)) if ending.eq_ignore_ascii_case("zip") => stem,
            _ => continue,
        };
        mods.push(Mod {
            name: compose(stem),
            path: folder.join(&name),
            is_archive: is_file,
        });
    }
    // A mod that was unpacked beside its archive is there to be edited, so it goes on top.
    mods.sort_by_cached_key(|m| (fold_case(&m.name), !m.is_archive, m.path.clone()));
    Ok(mods)
}

impl Mod {
    /// The name of the folder, or of the archive without `.zip`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the folder or the archive is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its files. A folder is [confined](Folder::confined), and an archive is checked to be one.
    ///
    /// If all of an archive lies in one folder, which is how file managers pack a folder, a path is
    /// tried as it is and then within that.
    pub fn open(&self) -> Result<Box<dyn Source>, AssetError> {
        if self.is_archive {
            self.open_archive()
        } else {
            Ok(Box::new(Folder::new(&self.path).confined()))
        }
    }

    #[cfg(feature = "zip")]
    fn open_archive(&self) -> Result<Box<dyn Source>, AssetError> {
        let archive = crate::Zip::new(&self.path).or_within_top_folder();
        match archive.check() {
            Err(error) if error.cause != Cause::NotReady => Err(error),
            _ => Ok(Box::new(archive)),
        }
    }

    #[cfg(not(feature = "zip"))]
    fn open_archive(&self) -> Result<Box<dyn Source>, AssetError> {
        let what = "a zip archive without the `zip` feature";
        Err(Cause::Unsupported(what.into()).at(&self.path))
    }
}
