//! Language files as assets.

use stage_assets::{AssetError, Assets, Cause, Handle, Load};
use stage_ui::{LanguageError, LanguageFile};

use crate::{Context, Result, services};

/// The files that `ctx.ui.languages` follows.
#[derive(Debug, Default)]
pub(crate) struct LanguageFiles {
    /// Each with its language's tag.
    files: Vec<(String, Handle<LanguageFile>)>,
    /// How many times they had reloaded, in all, when they were last added.
    pub(crate) reloads: u64,
}

/// Languages.
impl Context {
    /// Loads a file of messages in Fluent's syntax for a language, such as `en` or `pt-BR`, into
    /// [`ui.languages`](stage_ui::UiState::languages). Call it once for each file.
    ///
    /// The first language is the current one until the game
    /// [chooses another](stage_ui::Languages::set_current). The file is kept for the whole run, and
    /// when it reloads, whatever shows its messages follows.
    pub fn language_load(&mut self, tag: &str, path: &str) -> Result {
        let handle = self.assets.load::<LanguageFile>(path);
        let file = self.assets.wait(&handle, &mut self.resources)?.clone();
        self.ui.languages.file_add(tag, file)?;
        let (files, watched) = (&mut self.language_files.files, (tag.into(), handle));
        if !files.contains(&watched) {
            files.push(watched);
        }
        Ok(())
    }
}

pub(crate) fn register(assets: &mut Assets) {
    assets.register_async(|load: Load| async move {
        let file = LanguageFile::parse(load.path(), &load.text().await?);
        file.map_err(|error| asset_error(error).cause)
    });
}

/// All are added again together, since a file that clashed with another may fit once that changes.
pub(crate) fn follow_files(ctx: &mut Context) {
    let LanguageFiles { files, reloads } = &mut ctx.language_files;
    let now = files
        .iter()
        .map(|(_, file)| ctx.assets.revision(file))
        .sum();
    if std::mem::replace(reloads, now) == now {
        return;
    }
    let latest =
        (files.iter()).filter_map(|(tag, file)| Some((&**tag, ctx.assets.get(file)?.clone())));
    if let Err(error) = ctx.ui.languages.files_add(latest) {
        services::report_reload_error(ctx, asset_error(error));
    }
}

fn asset_error(error: LanguageError) -> AssetError {
    match error {
        LanguageError::File {
            name,
            line,
            column,
            message,
        } => Cause::Syntax {
            line,
            column,
            message,
        }
        .at(name),
        other => Cause::Invalid(other.to_string()).at("a language file"),
    }
}
