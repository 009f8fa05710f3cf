use super::bits::Bits;

/// The indices that changed since a cache last caught up, or "everything".
///
/// It starts as everything, and goes back to that when it outgrows its limit. It then notes
/// nothing, so a cache that is never read costs neither time nor memory.
#[derive(Debug, Default)]
pub(crate) struct ChangeSet {
    is_listing: bool,
    limit: usize,
    list: Vec<u32>,
    /// The bits of `list`, and no others.
    listed: Bits,
}

impl ChangeSet {
    /// Whether `insert` would do anything.
    #[inline]
    pub(crate) fn is_listing(&self) -> bool {
        self.is_listing
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: u32) {
        if self.is_listing {
            self.add_to_list(index);
        }
    }

    fn add_to_list(&mut self, index: u32) {
        self.listed.grow(index as usize + 1);
        if !self.listed.get(index as usize) {
            self.listed.set(index as usize);
            self.list.push(index);
            self.is_listing = self.list.len() < self.limit;
        }
    }

    pub(crate) fn insert_everything(&mut self) {
        self.is_listing = false;
    }

    /// Each index once, or `None` for everything.
    pub(crate) fn list(&self) -> Option<&[u32]> {
        self.is_listing.then_some(&self.list)
    }

    /// Empties it. It will list one in `share` of `len` indices, and allocate nothing for that.
    pub(crate) fn restart(&mut self, len: usize, share: usize) {
        for index in self.list.drain(..) {
            self.listed.assign(index as usize, false);
        }
        (self.is_listing, self.limit) = (true, len / share + 32);
        self.list.reserve(self.limit);
        self.listed.grow(len);
    }
}
