//! Finding the image that a JSON file names.

use std::sync::Arc;

use stage_core::{Image, Region};

use crate::path::{file_name, root};
use crate::{AssetError, Cause, Load, decode_image, resolve_path};

/// Which image to open. The paths are relative to the asset's own file.
pub(crate) struct Wanted<'a> {
    /// The JSON file that names it.
    pub(crate) json: &'a str,
    pub(crate) named: Option<&'a str>,
    /// Goes before the extension, for another image with the same layout.
    pub(crate) suffix: &'a str,
    /// The PNG that is named like the JSON may stand in for an image that is missing.
    pub(crate) may_guess: bool,
}

/// An image, in the forms that were asked for.
pub(super) struct Opened {
    pub(super) name: String,
    /// The texture that all who load the image share.
    pub(super) shared: Option<Arc<Region>>,
    /// Not an asset, which would stay in memory for as long as the sheet does.
    pub(super) pixels: Option<Image>,
}

#[derive(Clone, Copy)]
pub(super) struct Forms {
    pub(super) shared: bool,
    pub(super) pixels: bool,
}

impl Wanted<'_> {
    /// The path that the file gives, if it gives one.
    pub(crate) fn path(&self) -> Option<String> {
        let named = self.named.filter(|named| !named.is_empty())?;
        // Old versions of Aseprite wrote where the image was on the artist's machine.
        let is_relative = root(named).is_empty();
        let named = if is_relative { named } else { file_name(named) };
        let (stem, extension) = split_extension(named);
        Some(self.beside(stem, extension))
    }

    fn beside(&self, stem: &str, extension: &str) -> String {
        resolve_path(self.json, &format!("{stem}{}{extension}", self.suffix))
    }

    pub(super) async fn open(&self, load: &Load, forms: Forms) -> Result<Opened, Cause> {
        if self.named.is_some_and(|named| named.starts_with("data:")) {
            let what = "an image within the JSON (turn off the Base64 export)";
            return Err(Cause::Unsupported(what.into()));
        }
        let stem = split_extension(file_name(self.json)).0;
        // Some tools call the file `hero.png.json`.
        let guess = self.beside(stem.strip_suffix(".png").unwrap_or(stem), ".png");
        let missing = match self.path() {
            Some(path) => match open(load, path, forms).await {
                Err(error)
                    if self.may_guess
                        && matches!(error.cause, Cause::Missing | Cause::WrongCase(_)) =>
                {
                    Some(error)
                }
                opened => return Ok(opened?),
            },
            None => None,
        };
        let mut guessed = open(load, guess, forms).await;
        // The name is our guess, so its letter case is not the user's mistake.
        if let Err(error) = &guessed
            && let Cause::WrongCase(existing) = &error.cause
        {
            let path = resolve_path(self.json, file_name(&existing.to_string_lossy()));
            guessed = open(load, path, forms).await;
        }
        if let (Ok(Opened { name, .. }), Some(_), Some(named)) = (&guessed, &missing, self.named) {
            load.warn(format_args!(
                "its image {named} is missing, so {name} is used"
            ));
        }
        Ok(guessed.map_err(|error| missing.unwrap_or(error))?)
    }
}

fn split_extension(path: &str) -> (&str, &str) {
    let name = file_name(path);
    let extension = name.rfind('.').map_or(0, |dot| name.len() - dot);
    path.split_at(path.len() - extension)
}

async fn open(load: &Load, path: String, forms: Forms) -> Result<Opened, AssetError> {
    let mut opened = Opened {
        name: file_name(&path).into(),
        shared: None,
        pixels: None,
    };
    if forms.shared {
        opened.shared = Some(load.asset(&path).await?);
    }
    if forms.pixels {
        let place = load.source.locate(&resolve_path(load.path(), &path));
        let image = decode_image(&load.file(&path).await?, load.limits());
        opened.pixels = Some(image.map_err(|cause| cause.at(place))?);
    }
    Ok(opened)
}
