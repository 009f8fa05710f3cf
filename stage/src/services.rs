//! What runs on real time beside the game: loading, sound and saves.

use std::time::Duration;

use stage_assets::{AssetError, Assets, Folder};

use crate::{App, Context, warn};

/// The game's asset store, with a loader for each kind of file that this build knows.
pub(crate) fn assets(app: &mut App) -> Assets {
    let package = || std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let mut assets = app
        .assets
        .take()
        .unwrap_or_else(|| Assets::new(Folder::of_game(package(), "assets")));
    assets.set_filter(app.settings.filter);
    assets.set_reloading(
        app.settings
            .reloading
            .unwrap_or(cfg!(debug_assertions) && !app.settings.headless),
    );
    #[cfg(feature = "text")]
    assets.register_async(crate::font_files::load);
    #[cfg(feature = "sound")]
    assets.register_async(|load| async move {
        let options = stage_audio::SoundOptions {
            name: load.path().into(),
            ..Default::default()
        };
        let sound = stage_audio::Sound::from_bytes_with(load.bytes().await?, options);
        sound.map_err(|cause| stage_assets::Cause::Invalid(cause.to_string()))
    });
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    stage_level::register_levels(&mut assets);
    #[cfg(feature = "fluent")]
    crate::ui::languages::register(&mut assets);
    assets
}

#[cfg(feature = "save")]
pub(crate) fn saves(app: &mut App) -> stage_save::Saves {
    match (app.save_data.take(), app.saves.take()) {
        (Some(data), _) => stage_save::Saves::from_snapshot(data),
        (None, saves) => saves.unwrap_or_else(|| stage_save::Saves::for_game(app.settings.title())),
    }
}

pub(crate) fn update(ctx: &mut Context, _raw_dt: Duration) {
    #[cfg(feature = "sound")]
    {
        ctx.audio.update(_raw_dt);
        ctx.audio.take_warnings().for_each(warn);
    }
    #[cfg(feature = "save")]
    ctx.saves.take_warnings().into_iter().for_each(warn);
    #[cfg(feature = "snapshots")]
    ctx.resources.free_unclaimed();
    ctx.assets.update(&mut ctx.resources);
    ctx.assets.refresh(&mut ctx.stage);
    // The trees of the past cannot be refreshed.
    #[cfg(feature = "snapshots")]
    if ctx.assets.is_refreshing() {
        ctx.history.clear();
    }
    #[cfg(feature = "text")]
    ctx.font_files.follow(&mut ctx.assets, &mut ctx.fonts);
    report_asset_warnings(ctx);
    for error in ctx.assets.take_reload_errors() {
        report_reload_error(ctx, error);
    }
    #[cfg(all(feature = "ui", feature = "ron"))]
    crate::ui::themes::follow_files(ctx);
    #[cfg(feature = "fluent")]
    crate::ui::languages::follow_files(ctx);
}

pub(crate) fn report_asset_warnings(ctx: &mut Context) {
    ctx.assets.take_warnings().into_iter().for_each(warn);
}

pub(crate) fn report_reload_error(ctx: &mut Context, error: AssetError) {
    // A shader's error goes on with its line of source.
    let message = error.to_string();
    let (cause, source) = message.split_at(message.find('\n').unwrap_or(message.len()));
    warn(format_args!(
        "{cause}; keeping what was loaded before{source}"
    ));
    ctx.reload_errors.push(error);
}
