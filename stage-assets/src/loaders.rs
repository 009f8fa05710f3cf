//! The loaders that every store has.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use stage_core::{Image, Material, Region, Texture};

use crate::store::entry::Value;
use crate::store::worker::Loading;
use crate::{Assets, Cause, Load, decode_image};

pub(crate) fn register_all(assets: &mut Assets) {
    assets.register_async(|load: Load| async move { load.bytes().await });
    assets.register_async(|load: Load| async move { load.text().await });
    assets.register_async(|load: Load| async move { image(&load).await });
    assets.register_async(region);
    assets.register_async(texture);
    assets.register_async(crate::grid::load_grid);
    assets.register_async(crate::aseprite::load);
}

/// A loader that comes with the request for an asset, and serves if none is registered.
///
/// These are large, and most need the shader compiler. A table of loaders would link them into
/// every game, and this way only a game that asks for such a type has its loader.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LargeLoader(pub(crate) Option<fn(Load) -> Loading>);

impl LargeLoader {
    /// The optimiser decides these comparisons, and drops the loaders of the other types.
    #[inline(always)]
    pub(crate) fn of<T: Any>() -> Self {
        if TypeId::of::<T>() == TypeId::of::<Material>() {
            return Self(Some(|load| boxed(crate::material::load(load))));
        }
        if TypeId::of::<T>() == TypeId::of::<crate::Atlas>() {
            return Self(Some(|load| boxed(crate::atlas::load(load))));
        }
        #[cfg(feature = "ron")]
        if TypeId::of::<T>() == TypeId::of::<crate::Prefab>() {
            return Self(Some(|load| boxed(crate::prefab::build::load(load))));
        }
        Self(None)
    }
}

/// It follows from the type, which a key holds too, so it tells no two keys apart.
impl PartialEq for LargeLoader {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for LargeLoader {}

impl Hash for LargeLoader {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

fn boxed<T: Any + Send + Sync>(
    loading: impl Future<Output = Result<T, Cause>> + Send + 'static,
) -> Loading {
    Box::pin(async { Ok(Arc::new(loading.await?) as Value) })
}

async fn image(load: &Load) -> Result<Image, Cause> {
    let bytes = load.bytes().await?;
    let chosen = crate::aseprite::image::of_load(load, &bytes)?;
    chosen.map_or_else(|| decode_image(&bytes, load.limits()), Ok)
}

async fn region(load: Load) -> Result<Region, Cause> {
    load.texture(image(&load).await?).await
}

async fn texture(load: Load) -> Result<Texture, Cause> {
    let mut options = load.texture_options().clone();
    options.pack = false;
    Ok(load.itself::<Region>(&options).await?.texture())
}
