//! The steps of one agent on one lattice, and the cells that each needs to be open.
//!
//! All offsets here are axial, so they are the same from every cell.

use stage_core::glam::{IVec2, Vec2, ivec2};
use stage_core::{StateHash, StateHasher};

use super::outline::is_within;
use crate::Lattice;

/// A grid keeps each cost as a whole number of these parts.
pub(super) const COST_PARTS: f32 = 100.0;

/// Who walks a grid.
#[derive(Clone, Copy, Default)]
pub(super) struct Agent {
    pub(super) radius: f32,
    pub(super) shuns_diagonals: bool,
    pub(super) counts_steps: bool,
}

pub(super) struct Step {
    pub(super) offset: IVec2,
    /// The same in the world.
    pub(super) span: Vec2,
    /// At most 2^16. Times two costs of 16 bits and 2^24 cells, it stays far within 64 bits.
    pub(super) length: u64,
    /// The cells that it sweeps over, but for the footprints at its ends.
    pub(super) swept: Vec<IVec2>,
}

pub(super) struct Moves {
    pub(super) lattice: Lattice,
    pub(super) agent: Agent,
    /// Clockwise, so each one's opposite is half of them further on.
    pub(super) steps: Vec<Step>,
    /// From the middle of a cell to where the agent stands on it.
    pub(super) stance: Vec2,
    /// The cells that the agent covers as it stands.
    pub(super) footprint: Vec<IVec2>,
    /// A thousandth of a cell. It absorbs rounding, so a gap as wide as the agent lets it through.
    pub(super) slack: f32,
    /// How near the agent may come to a wall.
    pub(super) body: Margin,
    /// How near a line of sight may.
    pub(super) sight: Margin,
    /// The longest step, in the world.
    pub(super) stride: f32,
    /// What one unit of a sum of steps is worth to the game.
    pub(super) unit: f64,
    /// The least length of the offsets (1, 0), (0, 1), (1, 1) and (1, -1).
    lengths: [u64; 4],
}

/// A distance from walls, and the cells that can be that near to some point of a cell.
pub(super) struct Margin {
    pub(super) distance: f32,
    pub(super) cells: Vec<IVec2>,
}

/// The distance from one line of cells to the next, along each axis.
pub(super) fn pitch(lattice: &Lattice) -> Vec2 {
    let [x, y] = Vec2::AXES.map(|axis| lattice.span(axis));
    x.perp_dot(y) / Vec2::new(y.length(), x.length())
}

impl Moves {
    pub(super) fn new(lattice: Lattice, agent: Agent) -> Self {
        let slack = pitch(&lattice).min_element() / 1000.0;
        let distance = (agent.radius - slack).max(slack);
        let stance = narrowest_stance(&lattice, distance);
        let footprint = cells_near(&lattice, [stance; 2], distance);

        let mut offsets = Vec::new();
        for &side in lattice.side_steps() {
            offsets.push(side);
            if lattice.sides() == 4 && !agent.shuns_diagonals {
                offsets.push(side + side.perp());
            }
        }
        let span = |offset: IVec2| lattice.span(offset.as_vec2());
        let stride = offsets
            .iter()
            .map(|&it| span(it).length())
            .fold(0.0, f32::max);
        let measure = |offset| {
            if agent.counts_steps {
                1.0
            } else {
                span(offset).length()
            }
        };
        // A power of two, so that steps of a whole length add up exactly.
        let longest = offsets.iter().copied().map(measure).fold(0.0, f32::max);
        let scale = 32_768.0 / f64::from(f32::from_bits(longest.to_bits() & 0x7f80_0000));
        let length =
            |offset| ((f64::from(measure(offset)) * scale).round() as u64).clamp(1, 1 << 16);

        let (forth, back) = offsets.split_at(offsets.len() / 2);
        let sweep = |&offset: &IVec2| {
            let mut swept = cells_near(&lattice, [stance, stance + span(offset)], distance);
            swept.retain(|cell| !footprint.contains(cell) && !footprint.contains(&(cell - offset)));
            swept
        };
        let mut sweeps: Vec<_> = forth.iter().map(sweep).collect();
        // The way back is derived, so rounding cannot make a step one-way.
        for (index, offset) in back.iter().enumerate() {
            sweeps.push(sweeps[index].iter().map(|cell| cell + offset).collect());
        }
        let steps = offsets.iter().zip(sweeps).map(|(&offset, swept)| Step {
            offset,
            span: span(offset),
            length: length(offset),
            swept,
        });
        let least = |offset| match offsets.contains(&offset) {
            true => length(offset),
            false => length(IVec2::X) + length(IVec2::Y),
        };
        Self {
            lattice,
            agent,
            steps: steps.collect(),
            stance,
            footprint,
            slack,
            body: Margin::new(&lattice, distance),
            sight: Margin::new(&lattice, slack),
            stride,
            // A step costs its length times the sum of two cells' costs.
            unit: 1.0 / (scale * 2.0 * f64::from(COST_PARTS)),
            lengths: [IVec2::X, IVec2::Y, IVec2::ONE, ivec2(1, -1)].map(least),
        }
    }

    /// The length of the shortest way between two cells, with nothing in between.
    #[inline]
    pub(super) fn open_length(&self, from: IVec2, to: IVec2) -> u64 {
        let offset = self.lattice.axial(to) - self.lattice.axial(from);
        let [x, y] = offset
            .to_array()
            .map(|steps| u64::from(steps.unsigned_abs()));
        let [across, down, falling, rising] = self.lengths;
        let diagonal = if (offset.x < 0) == (offset.y < 0) {
            falling
        } else {
            rising
        };
        let both = x.min(y);
        both * diagonal + (x - both) * across + (y - both) * down
    }

    /// Whether an agent may head between two steps. Between two of four lies a corner.
    pub(super) fn leans(&self) -> bool {
        self.steps.len() > 4
    }

    pub(super) fn opposite(&self, step: usize) -> usize {
        let half = self.steps.len() / 2;
        if step < half {
            step + half
        } else {
            step - half
        }
    }

    /// Where the agent stands on a cell.
    pub(super) fn point_of(&self, cell: IVec2) -> Vec2 {
        self.lattice.cell_center(cell) + self.stance
    }

    /// A sum of steps, in the game's units.
    pub(super) fn worth(&self, sum: u64) -> f32 {
        (sum as f64 * self.unit) as f32
    }
}

impl StateHash for Moves {
    fn add_to(&self, hasher: &mut StateHasher) {
        let Agent {
            radius,
            shuns_diagonals,
            counts_steps,
        } = self.agent;
        hasher.add(&(self.lattice, radius, shuns_diagonals, counts_steps));
    }
}

impl Margin {
    fn new(lattice: &Lattice, distance: f32) -> Self {
        // Two cells are as far apart as the middle of one is from the other at twice its size.
        let is_near = |&cell: &IVec2| {
            let halfway = lattice.span(cell.as_vec2()) / 2.0;
            is_within(lattice.outline(), [halfway; 2], distance * 0.51)
        };
        let cells = block(lattice, distance).filter(is_near).collect();
        Self { distance, cells }
    }
}

/// Holds every cell within `distance` of a step that starts in cell (0, 0).
fn block(lattice: &Lattice, distance: f32) -> impl Iterator<Item = IVec2> {
    let reach = (distance / pitch(lattice)).as_ivec2() + 4;
    (-reach.y..=reach.y).flat_map(move |y| (-reach.x..=reach.x).map(move |x| ivec2(x, y)))
}

fn cells_near(lattice: &Lattice, segment: [Vec2; 2], distance: f32) -> Vec<IVec2> {
    let is_near = |&cell: &IVec2| {
        let center = lattice.span(cell.as_vec2());
        is_within(lattice.outline(), segment.map(|end| end - center), distance)
    };
    block(lattice, distance).filter(is_near).collect()
}

/// An agent that is two cells wide covers three if it stands in the middle of one, and so could not
/// use a door of its own width. It stands on a corner or an edge instead, if it is narrower there.
fn narrowest_stance(lattice: &Lattice, distance: f32) -> Vec2 {
    let sides = lattice.side_steps();
    let width = |&stance: &Vec2| {
        let covered = cells_near(lattice, [stance; 2], distance);
        let lanes = |&way: &IVec2| {
            let lanes = covered.iter().map(|&cell| way.perp_dot(cell));
            Some(lanes.clone().max()? - lanes.min()?)
        };
        sides.iter().filter_map(lanes).sum::<i32>()
    };
    let outline = lattice.outline();
    let edges = [1, 2].map(|side| outline[side].midpoint(outline[side + 1]));
    let stances = [Vec2::ZERO, outline[2], edges[0], edges[1]];
    stances.into_iter().min_by_key(width).unwrap_or_default()
}
