//! Themes as files of RON.
//!
//! A file is read in three steps: its text into a `Description`, then the images and fonts that it
//! names, and then its changes are applied to the standard theme.

mod classes;
mod colors;
mod images;
mod looks;
mod read;
mod values;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use stage_assets::{Cause, Load, resolve_path};
use stage_text::{Font, FontId, TextOutline, TextShadow};

use self::colors::Colors;
use self::read::Description;
use super::Theme;

/// A theme as it was read from a file, with its images and fonts.
///
/// In a game made with `stage`, `ctx.theme_load(path)` does all of this, and follows edits to the
/// files. The format is in the manual's page on themes.
///
/// ```
/// use stage_assets::{Assets, Memory};
/// use stage_core::{Color, Resources};
/// use stage_text::Fonts;
/// use stage_ui::ThemeFile;
///
/// let files = Memory::new();
/// files.insert("red.theme.ron", r##"(version: 1, palette: (accent: "#ff0000"))"##);
/// let (mut assets, mut fonts) = (Assets::new(files), Fonts::new());
/// assets.register_async(|load| async move { ThemeFile::load(&load).await });
///
/// let file: &ThemeFile = assets.load_now("red.theme.ron", &mut Resources::new())?;
/// let theme = file.theme(|font| fonts.font_add(font.clone()));
/// assert_eq!(theme.palette().accent, Color::hex(0xff0000));
/// # Ok::<(), stage_assets::AssetError>(())
/// ```
#[derive(Clone)]
pub struct ThemeFile {
    /// It names no font yet, since only a `Fonts` can give those their ids.
    theme: Theme,
    /// By their paths among the assets.
    fonts: BTreeMap<String, FontUse>,
    sound_paths: Vec<String>,
}

#[derive(Clone)]
struct FontUse {
    font: Arc<Font>,
    /// `None` is the theme's own text.
    classes: Vec<Option<String>>,
}

impl ThemeFile {
    /// The loader, for [`Assets::register_async`](stage_assets::Assets::register_async). If a theme
    /// names a font, the store also needs a loader of [`Font`]. It loads no sounds.
    pub async fn load(load: &Load) -> Result<Self, Cause> {
        let source = load.text().await?;
        let file = read::read(&source)?;
        let colors = Colors::new(&file, &source)?;
        let images = images::load(&file, &source, load).await?;

        let mut theme = Theme::new(&colors.palette);
        apply_text(&mut theme, &file, &colors)?;
        let class_fonts = classes::apply(&mut theme, &file, &source, &colors, &images)?;
        theme.tooltip_delay = file.tooltip_delay.unwrap_or(theme.tooltip_delay);
        theme.path = Some(load.path().into());
        let mut sound_paths = Vec::new();
        for (cue, mut sound) in file.sounds {
            let path = resolve_path(load.path(), &sound.path);
            sound_paths.push(std::mem::replace(&mut sound.path, path));
            theme.set_sound(cue, Some(sound));
        }

        let mut fonts = BTreeMap::new();
        let of_classes = class_fonts
            .into_iter()
            .map(|(class, path)| (Some(class), path));
        for (class, written) in of_classes.chain(file.text.font.map(|path| (None, path))) {
            let font = load.asset(&written).await?;
            let used = fonts
                .entry(resolve_path(load.path(), &written))
                .or_insert(FontUse {
                    font,
                    classes: Vec::new(),
                });
            used.classes.push(class);
        }
        Ok(Self {
            theme,
            fonts,
            sound_paths,
        })
    }

    /// The theme. `font_id` is called once for each font that it names, and adds that to the
    /// game's fonts unless it is there.
    pub fn theme(&self, mut font_id: impl FnMut(&Font) -> FontId) -> Theme {
        let mut theme = self.theme.clone();
        for FontUse { font, classes } in self.fonts.values() {
            let id = Some(font_id(font));
            for class in classes {
                match class {
                    Some(class) => theme.class_mut(class).font = id,
                    None => theme.text.font = id,
                }
            }
        }
        theme
    }

    /// The paths of its sounds as the file writes them, which is how [`Load::asset`] takes them.
    pub fn sound_paths(&self) -> impl Iterator<Item = &str> {
        self.sound_paths.iter().map(String::as_str)
    }
}

impl fmt::Debug for ThemeFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ThemeFile").field(&self.theme.path).finish()
    }
}

fn apply_text(theme: &mut Theme, file: &Description, colors: &Colors<'_>) -> Result<(), Cause> {
    let (style, text) = (&mut theme.text, &file.text);
    style.size = text.size.unwrap_or(style.size);
    style.smooth = text.smooth.unwrap_or(style.smooth);
    style.line_height = text.line_height.or(style.line_height);
    colors.set(&mut style.color, &text.color)?;
    // Where a file gives no colour, both take the one that sets text off best.
    let color_of = |color: &Option<_>| match color {
        Some(color) => colors.get(color),
        None => Ok(colors.palette.sunken),
    };
    if let Some((width, color)) = &text.outline {
        style.outline = Some(TextOutline::new(*width, color_of(color)?));
    }
    if let Some((offset, color)) = &text.shadow {
        style.shadow = Some(TextShadow::new(*offset, color_of(color)?));
    }
    Ok(())
}
