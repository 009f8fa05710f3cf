//! Showing the frames of a sheet or of an atlas.

use stage::assets::{AsepriteSheet, Atlas};
use stage::prelude::*;
use stage::tree::{Region, Sequences};

/// Which frames to show.
pub(crate) enum Choice {
    Frame(usize),
    Tag(String),
}

impl Choice {
    /// Adds a node that shows them, and gives its area.
    pub(crate) fn show(
        &self,
        stage: &mut Stage,
        path: &str,
        frames: &[Region],
        sequences: &Sequences,
    ) -> Result<(NodeId, Rect)> {
        match self {
            Self::Frame(number) => {
                let frame = frames.get(*number).ok_or_else(|| {
                    let last = frames.len() - 1;
                    Error::new(format_args!(
                        "{path}: there is no frame {number}; the frames are 0 to {last}"
                    ))
                })?;
                let root = stage.root_add(Place::sprite(frame));
                Ok((root, Rect::from_size(frame.size())))
            }
            Self::Tag(tag) => {
                let first = (sequences.first_frame(tag))
                    .map_err(|cause| Error::new(format_args!("{path}: {cause}")))?;
                let root = stage.root_add(Place::sprite(first));
                stage.play(root, sequences, tag)?;
                let size = frames.iter().map(Region::size).fold(Vec2::ZERO, Vec2::max);
                Ok((root, Rect::from_size(size)))
            }
        }
    }
}

fn frame_shown(stage: &Stage, node: NodeId, frames: &[Region]) -> Option<usize> {
    let shown = stage.node(node).ok()?.content();
    frames.iter().position(|frame| *shown == frame.into())
}

pub(crate) fn describe_sheet(
    stage: &Stage,
    node: NodeId,
    sheet: &AsepriteSheet,
    point: Vec2,
) -> Option<String> {
    let frame = frame_shown(stage, node, sheet.frames())?;
    let slice = sheet.slices().iter().rfind(|key| {
        (sheet.slice(&key.name, frame)).is_some_and(|slice| slice.bounds.contains(point))
    });
    Some(slice.map_or(format!("frame {frame}"), |slice| {
        format!("frame {frame}, slice {}", slice.name)
    }))
}

pub(crate) fn describe_atlas(stage: &Stage, node: NodeId, atlas: &Atlas) -> Option<String> {
    let frame = frame_shown(stage, node, atlas.frames())?;
    Some(format!("frame {frame}, {}", atlas.entries()[frame].name))
}
