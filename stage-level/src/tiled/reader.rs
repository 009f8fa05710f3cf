//! A file, with the other files that it names.

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_assets::{AssetError, Cause, Load, resolve_path};
use stage_core::{Image, Region};

use super::budget::Budget;
use super::element::Element;
use super::template::Template;
use super::tileset::TiledTileset;

/// An image's path, and the colour of it that is to be clear.
type ImageKey<'a> = (&'a str, Option<[u8; 3]>);

/// A file as it is being read. What it needs is here, by each path as the file writes it.
pub(super) struct Reader<'a> {
    path: &'a str,
    pub(super) budget: Budget,
    tilesets: BTreeMap<&'a str, Arc<TiledTileset>>,
    templates: BTreeMap<&'a str, Arc<Template>>,
    images: BTreeMap<ImageKey<'a>, Region>,
}

impl<'a> Reader<'a> {
    /// Asks for everything at once, and then waits for it.
    pub(super) async fn gather(load: &'a Load, root: Element<'a>) -> Result<Self, Cause> {
        let (mut tilesets, mut templates) = (BTreeMap::new(), BTreeMap::new());
        let (mut plain, mut keyed) = (BTreeMap::new(), BTreeMap::new());
        for element in root.descendants() {
            match (
                element.name(),
                element.attribute("source"),
                element.attribute("template"),
            ) {
                ("tileset", Some(path), _) => {
                    tilesets.entry(path).or_insert_with(|| load.asset(path));
                }
                ("object", _, Some(path)) => {
                    templates.entry(path).or_insert_with(|| load.asset(path));
                }
                ("image", ..) => match image_key(element)? {
                    Some(key @ (path, None)) => {
                        plain
                            .entry(key)
                            .or_insert_with(|| load.asset::<Region>(path));
                    }
                    Some(key @ (path, _)) => {
                        keyed
                            .entry(key)
                            .or_insert_with(|| load.image_for_texture(path));
                    }
                    None => {}
                },
                _ => {}
            }
        }
        let (tilesets, templates) = (all(tilesets).await?, all(templates).await?);
        let plain = all(plain).await?.into_iter();
        let mut images: BTreeMap<_, _> = plain
            .map(|(key, region)| (key, Region::clone(&region)))
            .collect();

        let keyed = all(keyed).await?;
        let pixels: u64 = keyed
            .values()
            .map(|image| image.pixels().len() as u64)
            .sum();
        let allowed = load.limits().image_pixels;
        if pixels > allowed {
            return Err(Cause::TooLarge {
                found: format!("{pixels} pixels in images with a transparent colour"),
                limit: "image_pixels",
                allowed,
            });
        }
        for (key, image) in keyed {
            let mut image = Image::clone(&image);
            let clear = key.1.map(|[r, g, b]| [r, g, b, 255]);
            image
                .pixels_mut()
                .iter_mut()
                .filter(|pixel| Some(**pixel) == clear)
                .for_each(|pixel| *pixel = [0; 4]);
            images.insert(key, load.texture(image).await?);
        }
        Ok(Self {
            path: load.path(),
            budget: Budget::new(load.limits()),
            tilesets,
            templates,
            images,
        })
    }

    pub(super) fn resolve(&self, path: &str) -> String {
        resolve_path(self.path, path)
    }

    /// The tileset in the file that a `<tileset>` names, if it names one.
    pub(super) fn tileset(&self, element: Element<'a>) -> Option<Arc<TiledTileset>> {
        self.tilesets.get(element.attribute("source")?).cloned()
    }

    pub(super) fn template(&self, object: Element<'a>) -> Option<Arc<Template>> {
        self.templates.get(object.attribute("template")?).cloned()
    }

    /// What the `<image>` in `parent` shows.
    pub(super) fn image(&self, parent: Element<'a>) -> Result<Option<Region>, Cause> {
        let key = parent.child("image").map(image_key).transpose()?.flatten();
        Ok(key.and_then(|key| self.images.get(&key)).cloned())
    }
}

fn image_key(image: Element<'_>) -> Result<Option<ImageKey<'_>>, Cause> {
    if image.child("data").is_some() {
        return Err(image.unsupported("an image embedded in the XML"));
    }
    let clear = image.color("trans")?.map(|color| {
        let [r, g, b, _] = color.to_bytes();
        [r, g, b]
    });
    let path = image.attribute("source").filter(|path| !path.is_empty());
    Ok(path.map(|path| (path, clear)))
}

async fn all<K: Ord, T>(
    requests: BTreeMap<K, impl Future<Output = Result<T, AssetError>>>,
) -> Result<BTreeMap<K, T>, AssetError> {
    let mut answers = BTreeMap::new();
    for (key, request) in requests {
        answers.insert(key, request.await?);
    }
    Ok(answers)
}
