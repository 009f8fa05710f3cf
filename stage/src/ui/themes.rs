//! Theme files as assets.

use stage_assets::{Cause, Handle, Load};
use stage_ui::ThemeFile;

use crate::{Context, Result, services};

/// The theme files that were loaded.
#[derive(Debug, Default)]
pub(crate) struct ThemeFiles {
    /// Each with the revision that was last used. None is let go, since a tree or a clone of a theme
    /// may still show its images.
    files: Vec<(Handle<ThemeFile>, u64)>,
    /// A pointer, so that a game which loads no theme links none of this.
    follow: Option<fn(&mut Context)>,
}

#[cfg(feature = "snapshots")]
impl ThemeFiles {
    /// Changes when a file is loaded or reloaded.
    pub(crate) fn revision(&self) -> u64 {
        (self.files.iter()).fold(0, |sum, file| sum.wrapping_add(file.1))
    }

    /// A restore has brought back the theme of an earlier `revision`, so it is made anew.
    pub(crate) fn catch_up_from(&mut self, revision: u64) {
        if revision != self.revision() {
            self.files.iter_mut().for_each(|file| file.1 = u64::MAX);
        }
    }
}

/// Themes.
impl Context {
    /// Loads a theme from a file of RON, with its images, fonts and sounds, and gives it to every
    /// interface. To go back to a theme, call this again; it is loaded only once.
    ///
    /// While it is the theme, an edit to any of those files shows in the running game. After a
    /// broken edit the theme stays as it was. The manual's page on themes has the format.
    pub fn theme_load(&mut self, path: &str) -> Result {
        if self.theme_files.follow.replace(follow_current).is_none() {
            self.assets.register_async(load);
        }
        let handle = self.assets.load::<ThemeFile>(path);
        use_theme(self, &handle)
    }
}

async fn load(load: Load) -> Result<ThemeFile, Cause> {
    let file = ThemeFile::load(&load).await?;
    // They are played by path. This has them ready by then, and reports a broken one now.
    #[cfg(feature = "sound")]
    for path in file.sound_paths() {
        load.asset::<stage_audio::Sound>(path).await?;
    }
    Ok(file)
}

pub(crate) fn follow_files(ctx: &mut Context) {
    if let Some(follow) = ctx.theme_files.follow {
        follow(ctx);
    }
}

fn follow_current(ctx: &mut Context) {
    let current = ctx.ui.theme().path();
    let edited = ctx.theme_files.files.iter().find(|(file, revision)| {
        Some(file.path()) == current && ctx.assets.revision(file) != *revision
    });
    if let Some((handle, _)) = edited.cloned()
        && let Err(error) = use_theme(ctx, &handle)
    {
        services::report_reload_error(ctx, Cause::Invalid(error.to_string()).at(handle.path()));
    }
}

fn use_theme(ctx: &mut Context, handle: &Handle<ThemeFile>) -> Result {
    let file = ctx.assets.wait(handle, &mut ctx.resources)?;
    let theme = file.theme(|font| ctx.fonts.font_add_or_reload(font));
    let files = &mut ctx.theme_files.files;
    files.retain(|(known, _)| known != handle);
    files.push((handle.clone(), ctx.assets.revision(handle)));
    Ok(ctx.ui.set_theme(theme)?)
}
