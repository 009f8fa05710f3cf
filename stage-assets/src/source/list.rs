//! The names of the files in a folder.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Bound::{Included, Unbounded};

use super::Answer;
use crate::oneshot::oneshot;
use crate::path::compose;
use crate::store::message::Ask;
use crate::{AssetError, Cause, Load, resolve_path};

/// A request for the names of the files in one folder: see [`Source::list`](crate::Source::list).
/// Dropping it unanswered fails the load.
pub struct ListRequest {
    pub(crate) folder: String,
    pub(crate) reply: Answer<Vec<String>>,
}

impl ListRequest {
    /// The folder wanted, with a slash at its end. It is empty for the top of the source, so it is
    /// always how the paths of its files begin.
    pub fn folder(&self) -> &str {
        &self.folder
    }

    /// Gives the names of the files that are directly in the folder, in any order, or
    /// [`Cause::Missing`] if there is no such folder.
    pub fn answer(self, names: Result<Vec<String>, Cause>) {
        self.reply.send(names);
    }
}

/// The paths of files in order, from the first that is not before `start`.
pub(crate) fn paths_from<'a, T>(
    files: &'a BTreeMap<String, T>,
    start: &str,
) -> impl Iterator<Item = &'a str> + use<'a, T> {
    let range = files.range::<str, _>((Included(start), Unbounded));
    range.map(|(path, _)| path.as_str())
}

/// The answer for `folder`, from sorted paths that begin with the first within it.
pub(crate) fn names_in<'a>(
    folder: &str,
    paths: impl Iterator<Item = &'a str>,
) -> Result<Vec<String>, Cause> {
    let mut within = paths.map_while(|path| path.strip_prefix(folder)).peekable();
    if within.peek().is_none() && !folder.is_empty() {
        return Err(Cause::Missing);
    }
    let names = within.filter(|name| !name.contains('/'));
    Ok(names.map(String::from).collect())
}

/// How the stamp of a folder is asked for.
pub(crate) fn watch_path(folder: &str) -> &str {
    if folder.is_empty() { "./" } else { folder }
}

/// The start of the paths within a folder, if `path` is how a folder's stamp is asked for.
pub(crate) fn watched_folder(path: &str) -> Option<&str> {
    match path {
        "./" => Some(""),
        _ => path.ends_with('/').then_some(path),
    }
}

/// The stamp of a folder, from the same paths as for [`names_in`].
pub(crate) fn stamp_names<'a>(folder: &str, paths: impl Iterator<Item = &'a str>) -> Option<u64> {
    let mut within = paths.map_while(|path| path.strip_prefix(folder)).peekable();
    within.peek()?;
    let mut hasher = DefaultHasher::new();
    for name in within.filter(|name| !name.contains('/')) {
        name.hash(&mut hasher);
    }
    Some(hasher.finish())
}

impl Load {
    /// The names of the files that are directly in a folder, sorted by their bytes. The folder is
    /// relative to the asset's file, so `""` is the one that holds it.
    ///
    /// Subfolders and names that start with a dot are left out. The folder is watched: the loader
    /// runs again when a file is added to it or removed.
    ///
    /// ```
    /// use stage_assets::{Assets, Cause, Load, Memory};
    ///
    /// struct Album(Vec<String>);
    ///
    /// let files = Memory::new();
    /// for path in ["trip/album.txt", "trip/photos/b.png", "trip/photos/a.png"] {
    ///     files.insert(path, "");
    /// }
    /// let mut assets = Assets::new(files);
    /// assets.register_async(|load: Load| async move {
    ///     Ok::<_, Cause>(Album(load.list("photos").await?))
    /// });
    ///
    /// let album: &Album = assets.load_now("trip/album.txt", &mut Default::default())?;
    /// assert_eq!(album.0, ["a.png", "b.png"]);
    /// # Ok::<(), stage_assets::AssetError>(())
    /// ```
    pub fn list(
        &self,
        folder: &str,
    ) -> impl Future<Output = Result<Vec<String>, AssetError>> + Send + use<> {
        let mut folder = resolve_path(self.path(), folder);
        if !folder.is_empty() && !folder.ends_with('/') {
            folder.push('/');
        }
        let watched = watch_path(&folder).to_owned();
        let stamp = self.source.stamp(&watched);
        self.link.ask(Ask::Watch(watched.clone(), stamp));
        let blame = self.blame(watched);

        let (reply, answer) = oneshot();
        let reply = reply.into();
        self.source.list(ListRequest { folder, reply });
        async move {
            let names = answer.await.unwrap_or_else(|| Err(super::unanswered()));
            let names = names.map_err(blame)?;
            let shown = names.iter().filter(|name| !name.starts_with('.'));
            let mut names: Vec<_> = shown.map(|name| compose(name)).collect();
            names.sort_unstable();
            names.dedup();
            Ok(names)
        }
    }
}

impl fmt::Debug for ListRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ListRequest").field(&self.folder).finish()
    }
}
