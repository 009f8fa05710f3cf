//! The loaders that every store starts with.

use stage_core::{Image, Region, Texture};

use crate::{Assets, Cause, Load, decode_image};

pub(crate) fn register_all(assets: &mut Assets) {
    assets.register_async(|load: Load| async move { load.bytes().await });
    assets.register_async(|load: Load| async move { load.text().await });
    assets.register_async(|load: Load| async move { image(&load).await });
    assets.register_async(region);
    assets.register_async(texture);
    assets.register_async(crate::grid::load_grid);
    assets.register_async(crate::aseprite::load);
    #[cfg(feature = "ron")]
    assets.register_async(crate::prefab::build::load);
}

async fn image(load: &Load) -> Result<Image, Cause> {
    decode_image(&load.bytes().await?, load.limits())
}

async fn region(load: Load) -> Result<Region, Cause> {
    load.texture(image(&load).await?).await
}

async fn texture(load: Load) -> Result<Texture, Cause> {
    let mut options = load.texture_options().clone();
    options.pack = false;
    Ok(load.itself::<Region>(&options).await?.texture())
}
