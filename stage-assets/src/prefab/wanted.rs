//! The assets that a tree names, each asked for once however many nodes name it.

use std::any::Any;
use std::collections::HashMap;
use std::pin::Pin;
use std::sync::Arc;

use super::content::Reference;
use crate::{AsepriteOptions, AssetError, Load, TextureOptions};

type Asked<T> = Pin<Box<dyn Future<Output = Result<Arc<T>, AssetError>> + Send>>;

/// A [`Reference`], and a part of its file.
type Name = (
    String,
    TextureOptions,
    Option<Arc<AsepriteOptions>>,
    Option<Arc<str>>,
);

pub(super) struct Wanted<T> {
    places: HashMap<Name, usize>,
    asked: Vec<Asked<T>>,
    values: Vec<Arc<T>>,
}

impl<T: Any + Send + Sync> Wanted<T> {
    pub(super) fn ask(&mut self, load: &Load, reference: Reference<'_>) {
        self.ask_part(load, reference, None);
    }

    pub(super) fn ask_part(&mut self, load: &Load, reference: Reference<'_>, part: Option<&str>) {
        let place = self.places.entry(name(reference, part));
        place.or_insert_with_key(|(path, options, chosen, part)| {
            let mut key = load.key_of::<T>(path, options);
            key.aseprite.clone_from(chosen);
            key.part.clone_from(part);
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
    pub(super) fn get(&self, reference: Reference<'_>) -> &T {
        self.get_part(reference, None)
    }

    pub(super) fn get_part(&self, reference: Reference<'_>, part: Option<&str>) -> &T {
        &self.values[self.places[&name(reference, part)]]
    }
}

fn name((path, options, chosen): Reference<'_>, part: Option<&str>) -> Name {
    (path.into(), options, chosen, part.map(Arc::from))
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
