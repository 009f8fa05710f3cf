//! The images that a file names or holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_assets::{AssetError, Cause, Load, decode_image};
use stage_core::{Image, Region};

use super::cells::decode_base64;
use super::element::Element;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin<'a> {
    File(&'a str),
    /// In the element that starts at this byte.
    Embedded(usize),
}

/// Where an image is, and the colour of it that is to be clear.
type Key<'a> = (Origin<'a>, Option<[u8; 3]>);

#[derive(Default)]
/// A file that is not there has its error, which counts only if the image is used.
pub(super) struct Images<'a>(BTreeMap<Key<'a>, Result<Region, Arc<AssetError>>>);

impl<'a> Images<'a> {
    /// Asks for every file at once, and then waits for them.
    pub(super) async fn gather(load: &Load, elements: Vec<Element<'a>>) -> Result<Self, Cause> {
        let (mut plain, mut keyed, mut embedded) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for element in elements {
            match key(element)? {
                Some(key @ (Origin::File(path), None)) => {
                    (plain.entry(key)).or_insert_with(|| load.asset::<Region>(path));
                }
                Some(key @ (Origin::File(path), _)) => {
                    (keyed.entry(key)).or_insert_with(|| load.image_for_texture(path));
                }
                Some(key) => embedded.push((key, element)),
                None => {}
            }
        }
        let mut regions = BTreeMap::new();
        for (key, request) in plain {
            regions.insert(
                key,
                if_there(request.await)?.map(|region| Region::clone(&region)),
            );
        }

        // These get textures of their own, so their pixels are counted together.
        let (mut own, mut pixels, allowed) = (Vec::new(), 0, load.limits().image_pixels);
        let mut count = |image: &Image| {
            pixels += image.pixels().len() as u64;
            (pixels <= allowed)
                .then_some(())
                .ok_or_else(|| Cause::TooLarge {
                    found: format!(
                        "{pixels} pixels in images that are embedded or have a transparent colour"
                    ),
                    limit: "image_pixels",
                    allowed,
                })
        };
        for (key, request) in keyed {
            match if_there(request.await)? {
                Ok(image) => {
                    count(&image)?;
                    own.push((key, Image::clone(&image)));
                }
                Err(error) => _ = regions.insert(key, Err(error)),
            }
        }
        for (key, element) in embedded {
            let image = decode(element, load)?;
            count(&image)?;
            own.push((key, image));
        }
        for (key, mut image) in own {
            let clear = key.1.map(|[r, g, b]| [r, g, b, 255]);
            let pixels = image.pixels_mut().iter_mut();
            (pixels.filter(|pixel| Some(**pixel) == clear)).for_each(|pixel| *pixel = [0; 4]);
            regions.insert(key, Ok(load.texture(image).await?));
        }
        Ok(Self(regions))
    }

    /// What the `<image>` in `parent` shows. The error of a missing file is kept apart from a fault in `parent`.
    pub(super) fn find(
        &self,
        parent: Element<'a>,
    ) -> Result<Result<Option<Region>, Arc<AssetError>>, Cause> {
        let key = parent.child("image").map(key).transpose()?.flatten();
        Ok(key.and_then(|key| self.0.get(&key)).cloned().transpose())
    }
}

/// Fails at once unless the file was read or is missing.
fn if_there<T>(answer: Result<T, AssetError>) -> Result<Result<T, Arc<AssetError>>, AssetError> {
    match answer {
        Err(error) if error.cause == Cause::Missing => Ok(Err(Arc::new(error))),
        answer => answer.map(Ok),
    }
}

fn key(image: Element<'_>) -> Result<Option<Key<'_>>, Cause> {
    let clear = image.color("trans")?.map(|color| {
        let [r, g, b, _] = color.to_bytes();
        [r, g, b]
    });
    let origin = match image.attribute("source").filter(|path| !path.is_empty()) {
        Some(path) => Some(Origin::File(path)),
        None => image
            .child("data")
            .map(|_| Origin::Embedded(image.start().1)),
    };
    Ok(origin.map(|origin| (origin, clear)))
}

fn decode(image: Element<'_>, load: &Load) -> Result<Image, Cause> {
    let bytes = image.child("data").and_then(decode_base64);
    let bytes = bytes.ok_or_else(|| image.fault("this image's data is not base64"))?;
    decode_image(&bytes, load.limits())
        .map_err(|cause| image.fault(format_args!("this image cannot be read: {cause}")))
}
