//! Straightens a path.

use stage_core::glam::Vec2;

use crate::PathGrid;

/// One pass finds nearly every shortcut. The others take out the corners that it left between them.
const PASSES: usize = 3;

impl PathGrid {
    /// Leaves out each run of points that a straight line replaces, if the agent can walk that line
    /// and it costs no more.
    pub(super) fn smooth(&self, points: &mut Vec<Vec2>) {
        for _ in 0..PASSES {
            let before = points.len();
            *points = self.shortcut(points);
            if points.len() == before {
                break;
            }
        }
    }

    fn shortcut(&self, points: &[Vec2]) -> Vec<Vec2> {
        let mut costs = vec![0.0];
        for (index, leg) in points.windows(2).enumerate() {
            costs.push(costs[index] + self.line_cost(leg[0], leg[1]));
        }
        let is_shortcut = |from: usize, to: usize| {
            // A line along the path itself must not lose by rounding.
            let allowed = (costs[to] - costs[from]) * 1.0005;
            self.can_walk(points[from], points[to])
                && self.line_cost(points[from], points[to]) <= allowed
        };
        let last = points.len().saturating_sub(1);
        let next =
            |&from: &usize| (from < last).then(|| furthest(from, last, |to| is_shortcut(from, to)));
        let kept = std::iter::successors(Some(0), next);
        kept.filter_map(|index| points.get(index).copied())
            .collect()
    }
}

/// A far point after `from` that passes the test, or else the next one.
///
/// It doubles its stride and then halves it. Trying every point would take time that grows with the
/// square of the path's length.
fn furthest(from: usize, last: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut good, mut bad) = (from + 1, None);
    while good < last && bad != Some(good + 1) {
        let tried = bad.map_or((2 * good - from).min(last), |bad| good.midpoint(bad));
        if passes(tried) {
            good = tried;
        } else {
            bad = Some(tried);
        }
    }
    good
}
