//! The assets that a tree names, each asked for once however many nodes name it.

use std::any::Any;
use std::collections::HashMap;
use std::pin::Pin;
use std::sync::Arc;

use super::content::Reference;
use crate::{AsepriteOptions, AssetError, Load, TextureOptions};

type Asked<T> = Pin<Box<dyn Future<Output = Result<Arc<T>, AssetError>> + Send>>;

pub(super) struct Wanted<T> {
    places: HashMap<(String, TextureOptions, Option<Arc<AsepriteOptions>>), usize>,
    asked: Vec<Asked<T>>,
    values: Vec<Arc<T>>,
}

impl<T: Any + Send + Sync> Wanted<T> {
    pub(super) fn ask(&mut self, load: &Load, (path, options, chosen): Reference<'_>) {
        let place = self.places.entry((path.into(), options, chosen));
        place.or_insert_with_key(|(path, options, chosen)| {
            let mut key = load.key_of::<T>(path, options);
            key.aseprite.clone_from(chosen);
            self.asked.push(Box::pin(load.asset_by_key(key)));
            self.asked.len() - 1
        });
    }

    pub(super) async fn receive(&mut self) -> Result<(), AssetError> {
        for asked in self.asked.drain(..) {
            self.values.push(asked.await?);
        }
        Ok(())
    }

    /// One that was asked for and received.
    pub(super) fn get(&self, (path, options, chosen): Reference<'_>) -> &T {
        &self.values[self.places[&(path.into(), options, chosen)]]
    }
}

impl<T> Default for Wanted<T> {
    fn default() -> Self {
        Self {
            places: HashMap::new(),
            asked: Vec::new(),
            values: Vec::new(),
        }
    }
}
