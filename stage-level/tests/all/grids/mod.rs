//! Isometric, staggered, hexagonal and oblique grids.

mod drawing;
mod geometry;

use stage_core::glam::vec2;
use stage_level::{Orientation, Stagger};

const STAGGERS: [Stagger; 4] = [
    Stagger::OddRows,
    Stagger::EvenRows,
    Stagger::OddColumns,
    Stagger::EvenColumns,
];

/// One of each kind, for cells of at least 6 x 4.
pub(crate) fn orientations() -> Vec<Orientation> {
    let mut all = vec![Orientation::Orthogonal, Orientation::Isometric];
    all.extend(STAGGERS.map(Orientation::Staggered));
    all.extend(STAGGERS.map(|stagger| Orientation::Hexagonal { stagger, side: 2.0 }));
    all.extend([vec2(-2.0, 0.0), vec2(3.0, -1.0)].map(|skew| Orientation::Oblique { skew }));
    all
}
