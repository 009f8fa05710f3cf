//! Carrying a reload over to the nodes that show the asset.

use std::collections::HashMap;

use stage_core::{Content, Playback, Region, Sequences, Sheet, Stage};

use super::entry::Value;
use crate::AsepriteSheet;
use crate::texture::cut::{Cut, RegionKey};

/// What changed, oldest first.
#[derive(Default)]
pub(super) struct Swaps {
    images: Vec<(Region, Region)>,
    frames: Vec<HashMap<RegionKey, Region>>,
    sequences: Vec<(Sequences, Sequences)>,
}

impl Swaps {
    pub(super) fn add(&mut self, old: &Value, new: &Value) {
        if let Some((old, new)) = both::<Region>(old, new) {
            self.images.push((old.clone(), new.clone()));
        }
        if let Some((old, new)) = both::<Sheet>(old, new) {
            self.add_frames(old, new);
        }
        if let Some((old, new)) = both::<AsepriteSheet>(old, new) {
            self.add_frames(old.sheet(), new.sheet());
            self.sequences
                .push((old.sequences().clone(), new.sequences().clone()));
        }
    }

    fn add_frames(&mut self, old: &Sheet, new: &Sheet) {
        // Backwards, so that of frames that share their pixels the first decides.
        let frames = old.frames().iter().enumerate().rev();
        let pairs = frames.map(|(index, frame)| (RegionKey::of(frame), new.frame(index).clone()));
        self.frames.push(pairs.collect());
    }

    pub(super) fn apply(&self, stage: &mut Stage) {
        if self.images.is_empty() && self.frames.is_empty() {
            return;
        }
        for id in stage.nodes().collect::<Vec<_>>() {
            if let Ok(mut node) = stage.node_mut(id)
                && let Content::Sprite(old) = node.content()
                && let Some(new) = self.as_frame(old).or_else(|| self.as_cut(old))
            {
                if node.size() == old.size() {
                    node.set_size(new.size());
                }
                node.set_content(new);
            }
        }
        for (old, new) in &self.sequences {
            let playing = stage
                .data_iter::<Playback>()
                .filter(|(_, playback)| playback.is_from(old));
            let playing = playing.map(|(node, playback)| (node, playback.name().to_owned()));
            for (node, name) in playing.collect::<Vec<_>>() {
                if stage.play(node, new, &name).is_err() {
                    stage.stop_playing(node);
                }
            }
        }
    }

    fn as_frame(&self, shown: &Region) -> Option<Region> {
        let latest = self.frames.iter().fold(None, |latest, frames| {
            frames
                .get(&RegionKey::of(latest.unwrap_or(shown)))
                .or(latest)
        });
        latest.cloned()
    }

    fn as_cut(&self, shown: &Region) -> Option<Region> {
        self.images.iter().fold(None, |latest, (old, new)| {
            let cut = Cut::between(old, latest.as_ref().unwrap_or(shown));
            cut.and_then(|cut| cut.of(new).ok()).or(latest)
        })
    }
}

fn both<'a, T: 'static>(old: &'a Value, new: &'a Value) -> Option<(&'a T, &'a T)> {
    old.downcast_ref().zip(new.downcast_ref())
}
