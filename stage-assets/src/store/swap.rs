//! Carrying a reload over to the nodes that show the asset.

use stage_core::shader::Shader;
use stage_core::{Content, Material, Playback, Region, Sequences, Sheet, Stage};

use super::entry::Value;
use crate::atlas::index::FrameIndex;
use crate::texture::cut::Cut;
use crate::texture::frame_map::FrameMap;
use crate::{AsepriteSheet, Atlas};

/// What changed, oldest first.
#[derive(Default)]
pub(super) struct Swaps {
    images: Vec<(Region, Region)>,
    /// With whether each frame has a name of its own.
    frames: Vec<(FrameMap<Region>, bool)>,
    atlases: Vec<(Value, Value)>,
    sequences: Vec<(Sequences, Sequences)>,
}

impl Swaps {
    pub(super) fn is_empty(&self) -> bool {
        let Self {
            images,
            frames,
            atlases,
            sequences,
        } = self;
        images.is_empty() && frames.is_empty() && atlases.is_empty() && sequences.is_empty()
    }

    pub(super) fn add(&mut self, old: &Value, new: &Value) {
        if let Some((old, new)) = both::<Region>(old, new) {
            self.images.push((old.clone(), new.clone()));
        }
        if let Some((old, new)) = both::<Sheet>(old, new) {
            self.add_frames(old, new, false);
        }
        if let Some((old, new)) = both::<AsepriteSheet>(old, new) {
            self.add_frames(old.sheet(), new.sheet(), old.is_packed());
            self.sequences
                .push((old.sequences().clone(), new.sequences().clone()));
            old.supersede(new);
        }
        if let Some((before, after)) = both::<Atlas>(old, new) {
            self.atlases.push((old.clone(), new.clone()));
            self.sequences
                .push((before.sequences().clone(), after.sequences().clone()));
            before.supersede(after);
        }
    }

    fn add_frames(&mut self, old: &Sheet, new: &Sheet, are_named: bool) {
        let frames = old.frames().iter().enumerate();
        let pairs = frames.map(|(index, frame)| (frame, new.frame(index).clone()));
        self.frames.push((FrameMap::new(pairs), are_named));
    }

    pub(super) fn apply(&self, stage: &mut Stage) {
        if self.images.is_empty() && self.frames.is_empty() && self.atlases.is_empty() {
            return;
        }
        let atlases = self.atlases.iter().filter_map(|(old, new)| both(old, new));
        let atlases = atlases.map(|(old, new)| (FrameIndex::new(old), FrameIndex::new(new), new));
        let atlases: Vec<_> = atlases.collect();
        let replacement = |old: &Region| by_name(&atlases, old).or_else(|| self.replacement(old));
        for id in stage.nodes().collect::<Vec<_>>() {
            if let Ok(mut node) = stage.node_mut(id)
                && let Content::Sprite(old) = node.content()
                && let Some(new) = replacement(old)
            {
                if node.size() == old.size() {
                    node.set_size(new.size());
                }
                node.set_content(new);
            }
        }
        stage.effect_textures_replace(&replacement);
        #[cfg(feature = "effects")]
        Self::apply_to_lights(stage, &replacement);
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

    #[cfg(feature = "effects")]
    fn apply_to_lights(stage: &mut Stage, replacement: &dyn Fn(&Region) -> Option<Region>) {
        use stage_effects::{Light, StageLights};

        let lights = stage.data_iter::<Light>();
        let changed =
            lights.filter_map(|(node, light)| Some((node, replacement(light.texture.as_ref()?)?)));
        for (node, texture) in changed.collect::<Vec<_>>() {
            if let Some(light) = stage.light_mut(node) {
                light.texture = Some(texture);
            }
        }
    }

    fn replacement(&self, shown: &Region) -> Option<Region> {
        self.as_frame(shown).or_else(|| self.as_cut(shown))
    }

    fn as_frame(&self, shown: &Region) -> Option<Region> {
        let latest = self
            .frames
            .iter()
            .fold(None, |latest, (frames, are_named)| {
                // A sprite that was made since the reload may lie where another frame did.
                let get = if *are_named {
                    FrameMap::get_named
                } else {
                    FrameMap::get
                };
                get(frames, latest.unwrap_or(shown)).or(latest)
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

/// A packer moves and turns frames as it likes, so a frame of an atlas is followed by its name.
///
/// A sprite may have been made since a reload, so it follows only from the packing that made it.
/// One that none of them made follows the frame that it lies in.
fn by_name(atlases: &[(FrameIndex<'_>, FrameIndex<'_>, &Atlas)], shown: &Region) -> Option<Region> {
    let is_known = (atlases.iter()).any(|(old, new, _)| old.made(shown) || new.made(shown));
    let start = is_known.then(|| shown.clone());
    atlases
        .iter()
        .fold(start, |latest, (old, _, new)| match latest {
            Some(region) if old.made(&region) => old.moved(&region, new).or(Some(region)),
            Some(region) => Some(region),
            None => old.moved(shown, new),
        })
}

/// Every material that was reloaded, with the latest one from its file.
///
/// Unlike [`Swaps`], these last. A game may hold any of them and put it into a new tree, and a level
/// that restarts gets its tree back as it was built.
#[derive(Default)]
pub(super) struct MaterialSwaps {
    /// Those that someone still holds.
    materials: Vec<(Material, Material)>,
    /// One for each version of a file, since other materials may have been made from it.
    shaders: Vec<(Shader, Shader)>,
}

impl MaterialSwaps {
    pub(super) fn add(&mut self, old: &Value, new: &Value) {
        let Some((old, new)) = both::<Material>(old, new) else {
            return;
        };
        self.materials.retain(|(known, _)| known.has_clones());
        for (_, latest) in self
            .materials
            .iter_mut()
            .filter(|(_, latest)| latest == old)
        {
            *latest = new.clone();
        }
        self.materials.push((old.clone(), new.clone()));

        let (old, new) = (old.shader(), new.shader());
        let is_of_file = |shader: &Shader| shader.name() == new.name();
        self.shaders
            .retain(|(known, _)| !is_of_file(known) || known != old);
        for (_, latest) in self
            .shaders
            .iter_mut()
            .filter(|(known, _)| is_of_file(known))
        {
            *latest = new.clone();
        }
        self.shaders.push((old.clone(), new.clone()));
    }

    /// A tree that knows them already does not change.
    pub(super) fn apply(&self, stage: &mut Stage) {
        // The newest goes first, as it also moves on all that the tree knew before.
        for (old, latest) in self.shaders.iter().rev() {
            stage.shader_replace(old, latest);
        }
        for (old, latest) in self.materials.iter().rev() {
            stage.material_replace(old, latest);
        }
    }
}

fn both<'a, T: 'static>(old: &'a Value, new: &'a Value) -> Option<(&'a T, &'a T)> {
    old.downcast_ref().zip(new.downcast_ref())
}
