//! The hash of a whole tree that recordings of version 1 hold.

use glam::Vec2;

use super::hasher::{StateHash, StateHasher};
use crate::{Content, Stage};

/// The shape of the tree, each node's fields and playing frame, and the cameras.
///
/// It leaves out handles, node data, and what follows the screen or the order of loading: meshes,
/// and where a sprite lies in its texture. Recordings of version 1 hold these hashes, so it must
/// never change. [`Stage::hash_nodes`] and its kin cover more.
impl StateHash for Stage {
    fn add_to(&self, hasher: &mut StateHasher) {
        for id in self.nodes() {
            let (Ok(node), Ok(children)) = (self.node(id), self.children(id)) else {
                continue;
            };
            let shows = match node.content() {
                Content::Solid => Some(Vec2::ZERO),
                Content::Sprite(region) => Some(region.size()),
                _ => None,
            };
            let flags = [
                node.flip_x(),
                node.flip_y(),
                node.visible(),
                node.y_sort(),
                node.clips(),
                node.pickable(),
                node.enabled(),
            ];
            let flags = flags.into_iter().fold(node.blend() as u32, |bits, flag| {
                bits << 1 | u32::from(flag)
            });
            hasher.add(&(
                node.pos(),
                node.rotation(),
                node.scale(),
                node.origin(),
                node.size(),
            ));
            hasher.add(&(
                node.color(),
                node.alpha(),
                node.layer(),
                node.depth(),
                flags,
                shows,
            ));
            hasher.add(&(
                node.name(),
                children.count(),
                self.playback(id)
                    .map(|playback| (playback.name(), playback.frame())),
            ));
        }
        for camera in self.views().filter_map(|view| self.view_camera(view).ok()) {
            hasher.add(&(camera.center(), camera.zoom(), camera.rotation()));
        }
    }
}
