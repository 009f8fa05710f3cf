//! Objects that show an animated tile.

use std::collections::BTreeMap;

use stage_core::{Content, NodeId, Stage};

use super::palette::Palette;
use crate::Tile;

/// By tile, so that a tick on which no frame ends costs nothing for each object.
#[derive(Default)]
pub(crate) struct Props {
    nodes: BTreeMap<(usize, u32), Vec<NodeId>>,
    shown_at: u64,
}

impl Clone for Props {
    fn clone(&self) -> Self {
        Self {
            nodes: self.nodes.clone(),
            shown_at: self.shown_at,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        // A map cannot reuse its memory, and this one seldom changes.
        if self.nodes != source.nodes {
            self.nodes = source.nodes.clone();
        }
        self.shown_at = source.shown_at;
    }
}

impl Props {
    pub(crate) fn add(&mut self, tile: Tile, node: NodeId) {
        self.nodes
            .entry((tile.tileset(), tile.id()))
            .or_default()
            .push(node);
    }

    pub(super) fn animate(&mut self, stage: &mut Stage, palette: &Palette, now: u64) {
        let before = std::mem::replace(&mut self.shown_at, now);
        for (&(tileset, id), nodes) in &mut self.nodes {
            let Some(art) = palette.art(Tile::of(tileset, id)) else {
                continue;
            };
            let (old, end) = art.frame(before);
            if now < end {
                continue;
            }
            let [old, new] = [old, art.frame(now).0]
                .map(|region| region.map_or(Content::Nothing, Content::from));
            // A node that the game removed, or gave something else to show, is the game's from then on.
            nodes.retain(|&node| match stage.node_mut(node) {
                Ok(mut node) if *node.content() == old => {
                    node.set_content(new.clone());
                    true
                }
                _ => false,
            });
        }
    }
}
