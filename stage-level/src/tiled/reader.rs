//! A file, with the other files that it names.

use std::collections::BTreeMap;
use std::sync::Arc;

use stage_assets::{AssetError, Cause, Load, resolve_path};

use super::budget::Budget;
use super::element::Element;
use super::images::Images;
use super::project::TiledProject;
use super::template::Template;
use super::tileset::TiledTileset;

/// A file as it is being read. What it needs is here, by each path as the file writes it.
pub(super) struct Reader<'a> {
    pub(super) load: &'a Load,
    pub(super) budget: Budget,
    pub(super) project: Option<Arc<TiledProject>>,
    pub(super) images: Images<'a>,
    tilesets: BTreeMap<&'a str, Arc<TiledTileset>>,
    templates: BTreeMap<&'a str, Arc<Template>>,
}

impl<'a> Reader<'a> {
    /// For a file that names no other.
    pub(super) fn new(load: &'a Load, project: Option<Arc<TiledProject>>) -> Self {
        Self {
            load,
            budget: Budget::new(load.limits()),
            project,
            images: Images::default(),
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
        }
    }

    /// Asks for everything at once, and then waits for it.
    pub(super) async fn gather(
        load: &'a Load,
        root: Element<'a>,
        project: Option<&str>,
    ) -> Result<Self, Cause> {
        let project = project.map(|path| load.asset_from_root(path));
        let (mut tilesets, mut templates) = (BTreeMap::new(), BTreeMap::new());
        let mut images = Vec::new();
        for element in root.descendants() {
            let path = |name| element.attribute(name).filter(|path| is_file(path));
            match element.name() {
                "tileset" => {
                    if let Some(path) = path("source") {
                        tilesets.entry(path).or_insert_with(|| load.asset(path));
                    }
                }
                "object" => {
                    if let Some(path) = path("template") {
                        templates.entry(path).or_insert_with(|| load.asset(path));
                    }
                }
                "image" => images.push(element),
                _ => {}
            }
        }
        let images = Images::gather(load, images).await?;
        let project = match project {
            Some(request) => Some(request.await?),
            None => None,
        };
        Ok(Self {
            images,
            tilesets: all(tilesets).await?,
            templates: all(templates).await?,
            ..Self::new(load, project)
        })
    }

    pub(super) fn resolve(&self, path: &str) -> String {
        resolve_path(self.load.path(), path)
    }

    /// The tileset in the file that a `<tileset>` names, if it names one.
    pub(super) fn tileset(&self, element: Element<'a>) -> Option<Arc<TiledTileset>> {
        self.tilesets.get(element.attribute("source")?).cloned()
    }

    pub(super) fn template(&self, object: Element<'a>) -> Option<Arc<Template>> {
        self.templates.get(object.attribute("template")?).cloned()
    }
}

/// A map can name the tileset for automapping, which is built into Tiled: `:/automap-tiles.tsx`.
fn is_file(path: &str) -> bool {
    !(path.is_empty() || path.starts_with(":/") || path.starts_with("qrc:"))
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
