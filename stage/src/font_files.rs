//! Loads fonts, and keeps those that the game has added in step with their files.

use std::sync::Arc;

use stage_assets::{Assets, Cause, Handle, Load};
use stage_text::{Font, FontError, Fonts};

/// Reads a file of any format that this build knows. Its bytes say which it is.
pub(crate) async fn load(load: Load) -> Result<Font, Cause> {
    let bytes = Arc::<[u8]>::from(load.bytes().await?);
    let font = match Font::from_bytes(bytes.clone()) {
        #[cfg(feature = "bmfont")]
        Err(FontError::NotAFont) => load_bmfont(&load, &bytes).await,
        #[cfg(not(feature = "bmfont"))]
        Err(FontError::NotAFont) if load.path().ends_with(".fnt") => Err(Cause::Unsupported(
            "a BMFont file without the `bmfont` feature".into(),
        )),
        font => font.map_err(cause),
    };
    Ok(font?.with_path(load.path()))
}

#[cfg(feature = "bmfont")]
async fn load_bmfont(load: &Load, bytes: &[u8]) -> Result<Font, Cause> {
    let file = match stage_assets::decode_text(bytes, load.limits()) {
        Ok(text) => stage_text::BmFont::parse(text.as_bytes()),
        // It is binary, or has the name of its face in a code page.
        Err(Cause::Invalid(_)) => stage_text::BmFont::parse(bytes),
        Err(cause) => return Err(cause),
    };
    let file = file.map_err(|error| match error {
        FontError::NotAFont => {
            Cause::Invalid("this is not a TrueType, OpenType or BMFont font".into())
        }
        error => cause(error),
    })?;
    let requests = file.page_files().map(|path| {
        // An absolute path is of the artist's machine.
        let is_absolute = path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
        let name = path.rsplit(['/', '\\']).next().filter(|_| is_absolute);
        load.asset::<stage_core::Image>(name.unwrap_or(path))
    });
    let mut pages = Vec::new();
    for request in Vec::from_iter(requests) {
        pages.push(request.await?);
    }
    file.into_font(pages).map_err(cause)
}

fn cause(error: FontError) -> Cause {
    match error {
        FontError::Syntax {
            line,
            column,
            message,
            ..
        } => Cause::Syntax {
            line,
            column,
            message,
        },
        FontError::Unsupported(what) => Cause::Unsupported(what),
        error => Cause::Invalid(error.to_string()),
    }
}

/// The files of the fonts that the game has added, while assets reload.
#[derive(Debug, Default)]
pub(crate) struct FontFiles {
    watched: Vec<Handle<Font>>,
}

impl FontFiles {
    /// Replaces each font whose file has been loaded again.
    pub(crate) fn follow(&mut self, assets: &mut Assets, fonts: &mut Fonts) {
        if !assets.is_reloading() {
            return;
        }
        for path in fonts.font_paths() {
            if self.watched.iter().all(|file| file.path() != path) {
                self.watched.push(assets.load(path));
            }
        }
        for font in self.watched.iter().filter_map(|file| assets.get(file)) {
            fonts.font_reload(font);
        }
    }
}
