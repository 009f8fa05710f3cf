use std::path::{Path, PathBuf};

use stage::assets::{Cause, Limits, read_image, write_png};
use stage::prelude::*;
use stage::tree::Image;

const UPDATE: &str = "STAGE_UPDATE";

/// How a picture is compared with a stored PNG.
///
/// When they differ, `NAME.actual.png` and `NAME.diff.png` are written beside the stored file, and
/// they go again when the check passes. Run the tests with `STAGE_UPDATE=1` to store the new
/// picture instead.
#[derive(Clone, Debug)]
pub struct PictureCheck {
    /// By how much a channel may differ. 0 by default, as the software renderer is exact.
    pub tolerance: u8,
    /// How many pixels may differ by more. 0 by default.
    pub pixels: usize,
    /// Whether to store the picture if it differs. By default, whether `STAGE_UPDATE` is 1.
    pub update: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Users cannot name this, so a descriptor that holds it can gain fields.
#[derive(Clone, Debug)]
pub struct NonExhaustive;

impl Default for PictureCheck {
    fn default() -> Self {
        Self {
            tolerance: 0,
            pixels: 0,
            update: std::env::var_os(UPDATE).is_some_and(|value| value == "1"),
            _non_exhaustive: NonExhaustive,
        }
    }
}

impl PictureCheck {
    /// Compares `actual` with the PNG at `path`. In a test, a relative path starts at its package.
    pub fn compare(&self, actual: &Image, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let (actual_path, diff_path) = (
            path.with_extension("actual.png"),
            path.with_extension("diff.png"),
        );
        for stale in [&actual_path, &diff_path] {
            std::fs::remove_file(stale).ok();
        }
        let (fault, diff) = match read_image(path, &Limits::default()) {
            Ok(stored) => match self.difference(actual, &stored)? {
                Some((fault, diff)) => (fault, Some(diff)),
                None => return Ok(()),
            },
            Err(error) if error.cause == Cause::Missing => {
                ("no picture is stored yet".into(), None)
            }
            Err(error) => (error.cause.to_string(), None),
        };
        if let Some(folder) = path.parent() {
            // If this fails, so does the write, with the better message.
            std::fs::create_dir_all(folder).ok();
        }
        if self.update {
            return Ok(write_png(path, actual)?);
        }
        let files: Vec<(&PathBuf, &Image)> = [(&actual_path, actual)]
            .into_iter()
            .chain(diff.as_ref().map(|diff| (&diff_path, diff)))
            .collect();
        files
            .iter()
            .try_for_each(|(path, image)| write_png(path, image))?;
        let see = files
            .iter()
            .map(|(path, _)| path.display().to_string())
            .collect::<Vec<_>>()
            .join(" and ");
        Err(Error::new(format_args!(
            "{}: {fault}\nSee {see}. If the new picture is right, run with {UPDATE}=1.",
            path.display()
        )))
    }

    /// What is wrong, and a dimmed copy with the wrong pixels in magenta.
    fn difference(&self, actual: &Image, stored: &Image) -> Result<Option<(String, Image)>> {
        let differs = |at: UVec2| match (actual.pixel(at.x, at.y), stored.pixel(at.x, at.y)) {
            // The colour under a clear pixel cannot be seen.
            (Some([.., 0]), Some([.., 0])) => false,
            (Some(a), Some(b)) => a.iter().zip(b).any(|(a, b)| a.abs_diff(b) > self.tolerance),
            _ => true,
        };
        let (mut count, mut first) = (0, None);
        let diff = Image::from_fn(actual.size().max(stored.size()), |at| {
            if !differs(at) {
                return Color::from_bytes(stored.pixel(at.x, at.y).unwrap_or_default())
                    .lerp(Color::BLACK, 0.75)
                    .with_alpha(1.0);
            }
            (count, first) = (count + 1, first.or(Some(at)));
            Color::rgb(1.0, 0.0, 1.0)
        })?;
        let ([width, height], [stored_width, stored_height]) =
            (actual.size().to_array(), stored.size().to_array());
        let fault = match first {
            _ if actual.size() != stored.size() => format!(
                "the picture is {width}x{height}, and the stored one {stored_width}x{stored_height}"
            ),
            Some(at) if count > self.pixels => {
                format!("{count} pixels differ, the first at ({}, {})", at.x, at.y)
            }
            _ => return Ok(None),
        };
        Ok(Some((fault, diff)))
    }
}
