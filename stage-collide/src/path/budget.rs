use stage_core::{StateHash, StateHasher};

/// How much searching a tick may do, counted in cells.
///
/// It is never counted in time, so a search takes the same ticks on every machine, and replays.
/// Make one in each tick and hand it to every search and field in turn. The first have first call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Budget {
    /// `None` for no limit.
    left: Option<u32>,
}

impl Budget {
    /// Lets this many cells be visited.
    pub const fn cells(count: u32) -> Self {
        Self { left: Some(count) }
    }

    /// Lets every search finish at once, as while a level loads.
    pub const fn unlimited() -> Self {
        Self { left: None }
    }

    /// How many cells can still be visited. It is `u32::MAX` if there is no limit.
    pub fn left(&self) -> u32 {
        self.left.unwrap_or(u32::MAX)
    }

    /// Whether nothing is left.
    pub fn is_spent(&self) -> bool {
        self.left == Some(0)
    }

    /// Takes so many cells, or what is left.
    #[inline]
    pub(super) fn spend(&mut self, cells: usize) {
        if let Some(left) = &mut self.left {
            *left = left.saturating_sub(cells.try_into().unwrap_or(u32::MAX));
        }
    }
}

impl StateHash for Budget {
    fn add_to(&self, hasher: &mut StateHasher) {
        hasher.add(&self.left);
    }
}
