use stage_assets::{Cause, Load};

use super::element::Element;
use super::gids::Gids;
use super::reader::Reader;
use super::xml::parse;
use crate::Object;

pub(super) struct Template {
    /// With nothing of its tile's yet, as an instance may have another tile.
    pub(super) object: Object,
    pub(super) gids: Gids,
}

pub(super) async fn load(load: Load) -> Result<Template, Cause> {
    let text = load.text().await?;
    let document = parse(&text, "template", load.limits())?;
    let root = Element::root(&document);
    let element = root
        .child("object")
        .ok_or_else(|| root.fault("this template has no <object>"))?;
    let mut reader = Reader::gather(&load, root).await?;
    let mut gids = Gids::read(root, &mut reader)?;
    let object = reader.object(element, &mut gids)?;
    Ok(Template { object, gids })
}
