use std::any::Any;

use stage_assets::{AssetError, Handle, LoadState, decode_image};
use stage_core::{Filter, Texture};

use crate::{Context, Error, Result};

/// Files.
impl Context {
    /// Loads one of the game's [`assets`](Self::assets) at once, and keeps it for the whole run.
    ///
    /// It suits `ready` and small games. To load without waiting, or to let an asset go again, use
    /// [`Assets::load`](stage_assets::Assets::load). A page has fetched its files before the game
    /// starts, except those packed as lazy: for one that has not arrived, this is an error.
    pub fn load<T: Any + Clone>(&mut self, path: &str) -> Result<T> {
        Ok(self
            .assets
            .load_now::<T>(path, &mut self.resources)?
            .clone())
    }

    /// The value behind a handle. It is an error if that failed to load, or is still loading.
    pub fn asset<T: Any + Clone>(&self, handle: &Handle<T>) -> Result<T> {
        match (self.assets.get(handle), self.assets.state(handle)) {
            (Some(value), _) => Ok(value.clone()),
            (None, LoadState::Failed(error)) => Err(error.clone().into()),
            _ => Err(Error::new(format_args!(
                "{} is still loading; add it to the level's gate",
                handle.path()
            ))),
        }
    }

    /// The changed files that could not be reloaded since the last tick. Each is also told on
    /// stderr, and its asset keeps the value that it had.
    pub fn reload_errors(&self) -> &[AssetError] {
        &self.reload_errors
    }

    /// Decodes a PNG or a JPEG into a texture, at once. It goes well with `include_bytes!`.
    pub fn texture_from_bytes(&mut self, bytes: &[u8], filter: Filter) -> Result<Texture> {
        let image = decode_image(bytes, self.assets.limits())
            .map_err(|cause| cause.at("an embedded image"))?;
        Ok(self.resources.texture_add(image, filter))
    }

    /// The game's own command-line arguments, as declared in its [`Flags`](crate::Flags).
    #[cfg(feature = "flags")]
    pub fn args(&self) -> &crate::Args {
        &self.command_line.args
    }
}
