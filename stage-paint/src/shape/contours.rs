use stage_core::glam::Vec2;

/// Closed outlines, in which no two neighbouring points are the same.
///
/// The inside lies clockwise of each edge's direction, where y runs down.
#[derive(Default)]
pub(super) struct Contours {
    points: Vec<Vec2>,
    ends: Vec<usize>,
}

impl Contours {
    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }

    /// Adds a point to the outline that is open.
    pub(super) fn push(&mut self, point: Vec2) {
        if !self.points[self.start()..]
            .last()
            .is_some_and(|&last| same(last, point))
        {
            self.points.push(point);
        }
    }

    /// Ends the outline that is open, and drops it if it is a single point.
    pub(super) fn close(&mut self) {
        let start = self.start();
        while self.points.len() > start
            && same(self.points[start], self.points[self.points.len() - 1])
        {
            self.points.pop();
        }
        if self.points.len() > start {
            self.ends.push(self.points.len());
        }
    }

    pub(super) fn add(&mut self, points: impl IntoIterator<Item = Vec2>) {
        points.into_iter().for_each(|point| self.push(point));
        self.close();
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Vec2]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts
            .zip(&self.ends)
            .map(|(start, &end)| &self.points[start..end])
    }

    pub(super) fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Turns inside into outside.
    pub(super) fn reverse(&mut self) {
        let mut start = 0;
        for &end in &self.ends {
            self.points[start..end].reverse();
            start = end;
        }
    }

    fn start(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }
}

/// Whether two points are too near for a direction to lead from one to the other.
pub(super) fn same(a: Vec2, b: Vec2) -> bool {
    let rounding = (a.abs().max_element() * 2.0 * f32::EPSILON).max(1e-12);
    a.abs_diff_eq(b, rounding)
}

/// Each point of a closed outline, between the one before and the one after.
pub(super) fn corners(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    let count = points.len();
    (0..count)
        .map(move |index| [index + count - 1, index, index + 1].map(|index| points[index % count]))
}
