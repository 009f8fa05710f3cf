//! What follows from a node's ancestors.

use glam::Vec4;

use super::links::NO_ROW;
use super::look::Look;
use super::transform::Transform;

#[derive(Clone, Debug, Default)]
pub(crate) struct Derived {
    /// Each basis as a matrix, so that a node that is only carried along costs no sine.
    pub(crate) axes: Vec<Vec4>,
    pub(crate) world: Vec<Transform>,
    pub(crate) inherited: Vec<Inherited>,
}

impl Derived {
    /// Leaves `axes`, which only a compose needs.
    pub(crate) fn resize(&mut self, rows: usize) {
        self.world.resize(rows, Transform::IDENTITY);
        self.inherited.resize(rows, Inherited::TOP);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherited {
    /// Negative, if only by the sign of a zero, where it is hidden. That keeps this at 16 bytes.
    signed_alpha: f32,
    pub(crate) layer: i32,
    pub(crate) depth: f32,
    /// The row of the nearest ancestor that clips.
    pub(crate) clip: u32,
}

impl Inherited {
    pub(crate) const TOP: Self = Self {
        signed_alpha: 1.0,
        layer: 0,
        depth: 0.0,
        clip: NO_ROW,
    };

    #[inline]
    pub(crate) fn alpha(&self) -> f32 {
        self.signed_alpha.abs()
    }

    #[inline]
    pub(crate) fn visible(&self) -> bool {
        self.signed_alpha.is_sign_positive()
    }

    /// Visible, and not wholly clear.
    #[inline]
    pub(crate) fn is_seen(&self) -> bool {
        self.signed_alpha > 0.0
    }

    /// What the node in `row` ends up with, given what its parent did.
    #[inline]
    pub(crate) fn under(
        parent: Option<&Self>,
        row: usize,
        parents: &[u32],
        looks: &[Look],
    ) -> Self {
        let (above, look) = (parent.unwrap_or(&Self::TOP), &looks[row]);
        let parent_clips = looks
            .get(parents[row] as usize)
            .is_some_and(|parent| parent.clips);
        // A NaN fails the comparison, and counts as zero.
        let alpha = if look.alpha > 0.0 {
            above.alpha() * look.alpha.min(1.0)
        } else {
            0.0
        };
        Self {
            signed_alpha: if above.visible() && look.visible {
                alpha
            } else {
                -alpha
            },
            layer: above.layer.saturating_add(look.layer),
            depth: above.depth + look.depth,
            clip: if parent_clips {
                parents[row]
            } else {
                above.clip
            },
        }
    }
}

/// The rows that clip a node, from the nearest outwards.
pub(crate) fn clips_from(clip: u32, inherited: &[Inherited]) -> impl Iterator<Item = usize> {
    let row = |clip: u32| (clip != NO_ROW).then_some(clip as usize);
    std::iter::successors(row(clip), move |&inner| row(inherited[inner].clip))
}
