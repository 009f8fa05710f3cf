//! Finds the parts of a shape near an area, so that a long chain costs by what is near.

use stage_core::Rect;

use super::placed::touch;

const FAN: usize = 8;

/// A tree of bounds. Parts that follow one another mostly lie together, so it keeps their order.
#[derive(Debug)]
pub(super) struct Index {
    /// The first holds each part's bounds, and each further one those of [`FAN`] of the last.
    levels: Vec<Vec<Rect>>,
}

impl Index {
    pub(super) fn new(bounds: Vec<Rect>) -> Self {
        let around = |group: &[Rect]| group.iter().copied().fold(Rect::NOTHING, Rect::union);
        let above = |level: &Vec<Rect>| {
            (level.len() > FAN).then(|| level.chunks(FAN).map(around).collect())
        };
        Self {
            levels: std::iter::successors(Some(bounds), above).collect(),
        }
    }

    /// Gives the number of each part whose bounds touch `area`, lowest first.
    pub(super) fn each_in(&self, area: Rect, mut visit: impl FnMut(usize)) {
        descend(&self.levels, 0, area, &mut visit);
    }
}

fn descend(levels: &[Vec<Rect>], group: usize, area: Rect, visit: &mut impl FnMut(usize)) {
    let Some((level, below)) = levels.split_last() else {
        return visit(group);
    };
    for (number, &bounds) in level.iter().enumerate().skip(group * FAN).take(FAN) {
        if touch(bounds, area) {
            descend(below, number, area, visit);
        }
    }
}
