//! What a loader works with.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use stage_core::{Image, Mask, Region};

use crate::oneshot::oneshot;
use crate::source::unanswered;
use crate::store::entry::Key;
use crate::store::message::{Ask, Link, Purpose};
use crate::{
    AssetError, Cause, Limits, Request, Source, TextureOptions, decode_text, resolve_path,
};

/// One run of a loader: its own file, and the way to further files and assets.
///
/// A request starts when it is made, not when it is awaited, so make all that you can before you
/// await the first. Whatever was asked for is watched, and a change to it runs the loader again.
///
/// ```
/// use stage_assets::{Assets, Cause, Load, Memory};
///
/// struct Book(Vec<String>);
///
/// async fn load_book(load: Load) -> Result<Book, Cause> {
///     let contents = load.text().await?;
///     let requests: Vec<_> = contents.lines().map(|path| load.text_file(path)).collect();
///     let mut chapters = Vec::new();
///     for request in requests {
///         chapters.push(request.await?);
///     }
///     Ok(Book(chapters))
/// }
///
/// let files = Memory::new();
/// files.insert("tale/contents.txt", "one.txt\n../end.txt");
/// files.insert("tale/one.txt", "Once");
/// let mut assets = Assets::new(files);
/// assets.register_async(load_book);
///
/// let book = assets.load_now::<Book>("tale/contents.txt", &mut Default::default());
/// let message = book.err().unwrap().to_string();
/// assert_eq!(message, "tale/contents.txt: it needs end.txt: no such file");
/// ```
pub struct Load {
    pub(crate) key: Key,
    pub(crate) limits: Limits,
    pub(crate) source: Arc<dyn Source>,
    pub(crate) link: Arc<Link>,
}

impl Load {
    /// The path of the asset.
    pub fn path(&self) -> &str {
        &self.key.path
    }

    /// Which part of the file is wanted, if it was asked for by
    /// [`Assets::load_part`](crate::Assets::load_part).
    pub fn part(&self) -> Option<&str> {
        self.key.part.as_deref()
    }

    /// Reports something odd in the asset's own file that does not stop it loading. See
    /// [`Assets::take_warnings`](crate::Assets::take_warnings).
    pub fn warn(&self, message: impl fmt::Display) {
        self.link.ask(Ask::Warn(message.to_string()));
    }

    /// The limits that the loader must keep to.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The options that the asset was asked for with, which those that it asks for inherit.
    pub fn texture_options(&self) -> &TextureOptions {
        &self.key.options
    }

    /// The bytes of the asset's own file.
    pub async fn bytes(&self) -> Result<Vec<u8>, Cause> {
        match &self.key.text {
            Some(text) => Ok(text.as_bytes().into()),
            None => self.read_bytes(self.path().into()).await,
        }
    }

    /// The text of the asset's own file: see [`decode_text`].
    pub async fn text(&self) -> Result<String, Cause> {
        match &self.key.text {
            Some(text) => Ok(decode_text(text.as_bytes(), &self.limits)?.into_owned()),
            None => self.read_text(self.path().into()).await,
        }
    }

    /// The bytes of another file, by a path relative to this one.
    ///
    /// For a path that is written in a file which was itself asked for as `other`, pass
    /// `resolve_path(other, path)`.
    pub fn file(
        &self,
        path: &str,
    ) -> impl Future<Output = Result<Vec<u8>, AssetError>> + Send + use<> {
        let path = resolve_path(self.path(), path);
        let (blame, bytes) = (self.blame(path.clone()), self.read_bytes(path));
        async move { bytes.await.map_err(blame) }
    }

    /// The text of another file, by a path relative to this one.
    pub fn text_file(
        &self,
        path: &str,
    ) -> impl Future<Output = Result<String, AssetError>> + Send + use<> {
        let path = resolve_path(self.path(), path);
        let (blame, text) = (self.blame(path.clone()), self.read_text(path));
        async move { text.await.map_err(blame) }
    }

    /// Another asset, by a path relative to this one. It is shared with all who load it, and
    /// lives at least as long as this one. A cycle, or a chain over `nesting`, is an error.
    pub fn asset<T: Any + Send + Sync>(
        &self,
        path: &str,
    ) -> impl Future<Output = Result<Arc<T>, AssetError>> + Send + use<T> {
        self.asset_with(path, self.texture_options())
    }

    /// As [`asset`](Self::asset), by a path that the game gave, which starts at the source's root.
    #[doc(hidden)]
    pub fn asset_from_root<T: Any + Send + Sync>(
        &self,
        path: &str,
    ) -> impl Future<Output = Result<Arc<T>, AssetError>> + Send + use<T> {
        let path = resolve_path("", path);
        self.asset_by_key(Key::new::<T>(path, self.inherit(self.texture_options())))
    }

    /// As [`asset`](Self::asset), with other options.
    pub fn asset_with<T: Any + Send + Sync>(
        &self,
        path: &str,
        options: &TextureOptions,
    ) -> impl Future<Output = Result<Arc<T>, AssetError>> + Send + use<T> {
        self.asset_by_key(self.key_of::<T>(path, options))
    }

    /// As [`asset`](Self::asset) for an [`Image`] that the loader only edits and passes to
    /// [`texture`](Self::texture). Repainting it then leaves
    /// [`Gate::build_revision`](crate::Gate::build_revision) as it is.
    pub fn image_for_texture(
        &self,
        path: &str,
    ) -> impl Future<Output = Result<Arc<Image>, AssetError>> + Send + use<> {
        let options = self.texture_options();
        // A hit mask is made from the pixels, and does not change in place.
        let purpose = match options.mask {
            Some(_) => Purpose::Any,
            None => Purpose::Pixels,
        };
        self.ask_asset(self.key_of::<Image>(path, options), purpose)
    }

    /// Makes a texture that the asset owns, by its [`texture_options`](Self::texture_options).
    ///
    /// On a reload the pixels of the same call of the last run are replaced at once, so do all
    /// that can fail first.
    pub fn texture(
        &self,
        image: Image,
    ) -> impl Future<Output = Result<Region, Cause>> + Send + use<> {
        let threshold = self.key.options.mask;
        let mask = threshold.map(|threshold| Mask::from_image(&image, threshold));
        let (reply, answer) = oneshot();
        self.link.ask(Ask::Texture(image, reply));
        async move {
            let region = answer.await.ok_or_else(unanswered)??;
            Ok(mask.into_iter().fold(region, Region::with_mask))
        }
    }

    /// The same file as an asset of another type, whose error is then this one's own.
    pub(crate) async fn itself<T: Any + Send + Sync>(
        &self,
        options: &TextureOptions,
    ) -> Result<Arc<T>, Cause> {
        let mut key = Key::new::<T>(self.path().into(), self.inherit(options));
        key.part.clone_from(&self.key.part);
        key.aseprite.clone_from(&self.key.aseprite);
        self.asset_by_key(key).await.map_err(|error| error.cause)
    }

    /// The asset's own file, with no part, as an asset of another type that all of its parts share.
    /// Its error is this one's own.
    #[doc(hidden)]
    pub async fn whole_file<T: Any + Send + Sync>(&self) -> Result<Arc<T>, Cause> {
        let mut key = Key::new::<T>(self.path().into(), self.inherit(self.texture_options()));
        key.text.clone_from(&self.key.text);
        self.asset_by_key(key).await.map_err(|error| error.cause)
    }

    /// The key of another asset, by a path relative to this one.
    pub(crate) fn key_of<T: Any>(&self, path: &str, options: &TextureOptions) -> Key {
        Key::new::<T>(resolve_path(self.path(), path), self.inherit(options))
    }

    fn inherit(&self, options: &TextureOptions) -> TextureOptions {
        options.settled(self.key.options.filter.unwrap_or_default())
    }

    pub(crate) fn asset_by_key<T: Any + Send + Sync>(
        &self,
        key: Key,
    ) -> impl Future<Output = Result<Arc<T>, AssetError>> + Send + use<T> {
        self.ask_asset(key, Purpose::Any)
    }

    fn ask_asset<T: Any + Send + Sync>(
        &self,
        key: Key,
        purpose: Purpose,
    ) -> impl Future<Output = Result<Arc<T>, AssetError>> + Send + use<T> {
        let place = self.source.locate(&key.path);
        let (reply, answer) = oneshot();
        self.link.ask(Ask::Asset(key, purpose, reply));
        async move {
            let value = answer.await.transpose()?;
            let value = value.and_then(|value| value.downcast().ok());
            value.ok_or_else(|| unanswered().at(place))
        }
    }

    /// Makes the error of a file. Which layer of a source has it is known only after the answer.
    pub(crate) fn blame(&self, path: String) -> impl FnOnce(Cause) -> AssetError + Send + use<> {
        let source = Arc::clone(&self.source);
        move |cause| cause.at(source.locate(&path))
    }

    fn read_bytes(
        &self,
        path: String,
    ) -> impl Future<Output = Result<Vec<u8>, Cause>> + Send + use<> {
        self.read(path, "file_bytes", self.limits.file_bytes)
    }

    fn read_text(
        &self,
        path: String,
    ) -> impl Future<Output = Result<String, Cause>> + Send + use<> {
        let limits = self.limits.clone();
        let bytes = self.read(path, "text_bytes", limits.text_bytes);
        async move { Ok(decode_text(&bytes.await?, &limits)?.into_owned()) }
    }

    fn read(
        &self,
        path: String,
        limit: &'static str,
        allowed: u64,
    ) -> impl Future<Output = Result<Vec<u8>, Cause>> + Send + use<> {
        // Stamped first, so that a save during the read counts as a change.
        let stamp = self.source.stamp(&path);
        self.link.ask(Ask::Watch(path.clone(), stamp));
        let (reply, answer) = oneshot();
        self.source.read(Request {
            path,
            limit,
            allowed,
            link: Arc::clone(&self.link),
            reply: reply.into(),
        });
        async move { answer.await.ok_or_else(unanswered)? }
    }
}

impl fmt::Debug for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Load").field(&self.path()).finish()
    }
}
