use std::sync::Arc;

use stage_assets::{Cause, Load};

use super::document::Document;
use super::gids::Gids;
use super::reader::Reader;
use crate::Object;

pub(super) struct Template {
    /// With nothing of its tile's or its class's yet, as an instance may have others.
    pub(super) object: Object,
    pub(super) gids: Gids,
}

pub(super) async fn load(load: Load, project: Option<Arc<str>>) -> Result<Template, Cause> {
    let text = load.text().await?;
    let document = Document::parse(&text, "template", load.limits())?;
    let root = document.root();
    let element = root
        .child("object")
        .ok_or_else(|| root.fault("this template has no object"))?;
    let mut reader = Reader::gather(&load, root, project.as_deref()).await?;
    let mut gids = Gids::read(root, &mut reader)?;
    let object = reader.object(element, &mut gids)?;
    gids.finish(&load)?;
    Ok(Template { object, gids })
}
