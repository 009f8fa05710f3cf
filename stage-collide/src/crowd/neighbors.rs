//! Which discs can touch within a tick.

use super::separation::Disc;

/// A heap of discs on one spot would otherwise make every pair. It still spreads, a little later.
const MAX_PAIRS_OF_A_DISC: usize = 24;

/// Two places in the sorted list of discs.
pub(super) type Pair = [u32; 2];

/// Sorts the discs into rows, and sweeps along each row and the one below.
///
/// The order depends only on the discs, so the solver's sums do not depend on the members' order.
pub(super) fn find(discs: &mut [Disc], pairs: &mut Vec<Pair>) {
    let widest = discs.iter().map(Disc::reach).fold(0.0, f32::max);
    for disc in discs.iter_mut() {
        disc.row = (disc.center.y / (2.0 * widest)).floor() as i32;
    }
    discs.sort_unstable_by(|a, b| {
        let by_place = a.row.cmp(&b.row).then(a.center.x.total_cmp(&b.center.x));
        by_place.then(a.collider.cmp(&b.collider))
    });
    pairs.clear();
    pairs.reserve(discs.len() * 8);
    let mut below = 0;
    for (index, disc) in discs.iter().enumerate() {
        if !disc.is_enabled {
            continue;
        }
        let (x, next_row) = (disc.center.x, i64::from(disc.row) + 1);
        let is_before =
            |other: &Disc| (i64::from(other.row), other.center.x) < (next_row, x - 2.0 * widest);
        below += discs[below..]
            .iter()
            .take_while(|other| is_before(other))
            .count();
        for (first, row) in [(index + 1, next_row - 1), (below, next_row)] {
            let near = (first..).zip(&discs[first..]).take_while(|(_, other)| {
                i64::from(other.row) == row && other.center.x - x <= disc.reach() + widest
            });
            let touching = near.filter(|(_, other)| {
                let reach = disc.reach() + other.reach();
                other.is_enabled && disc.center.distance_squared(other.center) < reach * reach
            });
            let found = touching.map(|(other, _)| [index as u32, other as u32]);
            pairs.extend(found.take(MAX_PAIRS_OF_A_DISC / 2));
        }
    }
}
