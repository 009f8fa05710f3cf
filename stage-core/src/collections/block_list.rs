//! Lists of small integers that can be edited in the middle, and that say where an item stands.
//!
//! A list is cut into blocks. An edit shifts the items of one block, and now and then renumbers the
//! blocks. Comparing two items takes constant time, and counting to one reads a byte for each block.

use std::ops::Range;

pub(crate) const BLOCK: usize = 128;
const ABSENT: u32 = u32::MAX;

/// The blocks of one list, in order. None is empty.
#[derive(Debug, Default)]
pub(crate) struct BlockList {
    blocks: Vec<u32>,
    /// Their lengths again, side by side, so that counting along them vectorises.
    lens: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Header {
    len: u32,
    /// Its index in its `BlockList`.
    rank: u32,
    revision: u64,
}

/// The storage of any number of lists. An item is in at most one of them.
#[derive(Debug, Default)]
pub(crate) struct Blocks {
    /// `BLOCK` places for each header.
    items: Vec<u32>,
    headers: Vec<Header>,
    free: Vec<u32>,
    /// For each item, its index in `items`, or `ABSENT`.
    places: Vec<u32>,
}

/// The items of one block.
pub(crate) struct Block<'a> {
    /// A small number that no other block in use has.
    pub(crate) id: usize,
    /// With `id`, it never stands for two different contents. It is never zero.
    pub(crate) revision: u64,
    pub(crate) items: &'a [u32],
}

impl Blocks {
    /// Makes room for the items below `len`.
    pub(crate) fn admit(&mut self, len: usize) {
        if self.places.len() < len {
            self.places.resize(len, ABSENT);
        }
    }

    /// Makes room for lists of `len` items in all, if they are pushed.
    pub(crate) fn reserve(&mut self, len: usize) {
        let blocks = len.div_ceil(BLOCK).saturating_sub(self.headers.len());
        self.items.reserve(blocks * BLOCK);
    }

    pub(crate) fn contains(&self, item: u32) -> bool {
        self.places[item as usize] != ABSENT
    }

    /// A number that rises along an item's list. Any edit may change it.
    #[inline]
    pub(crate) fn label(&self, item: u32) -> u32 {
        let (block, offset) = self.locate(item);
        self.headers[block].rank * BLOCK as u32 + offset as u32
    }

    /// The `id` of an item's block.
    pub(crate) fn block_of(&self, item: u32) -> usize {
        self.locate(item).0
    }

    /// How many items come before this one.
    pub(crate) fn position(&self, list: &BlockList, item: u32) -> usize {
        let (block, offset) = self.locate(item);
        offset + sum(&list.lens[..self.headers[block].rank as usize])
    }

    pub(crate) fn nth(&self, list: &BlockList, mut position: usize) -> Option<u32> {
        let mut rank = 0;
        for stride in [256, 16, 1] {
            for lens in list.lens[rank..].chunks_exact(stride) {
                let Some(rest) = position.checked_sub(sum(lens)) else {
                    break;
                };
                (position, rank) = (rest, rank + stride);
            }
        }
        Some(self.items[*list.blocks.get(rank)? as usize * BLOCK + position])
    }

    pub(crate) fn blocks<'a>(&'a self, list: &'a BlockList) -> impl Iterator<Item = Block<'a>> {
        list.blocks.iter().map(|&block| Block {
            id: block as usize,
            revision: self.headers[block as usize].revision,
            items: &self.items[self.range(block)],
        })
    }

    pub(crate) fn clear(&mut self, list: &mut BlockList) {
        list.lens.clear();
        for block in list.blocks.drain(..).rev() {
            for index in self.range(block) {
                self.places[self.items[index] as usize] = ABSENT;
            }
            self.free.push(block);
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, list: &mut BlockList, item: u32) {
        let block = match list.blocks.last() {
            Some(&last) if self.len(last) < BLOCK => last,
            _ => self.add_block(list, list.blocks.len()),
        };
        let index = self.range(block).end;
        (self.items[index], self.places[item as usize]) = (item, index as u32);
        self.set_len(list, block, self.len(block) + 1);
    }

    /// Puts `item` right after `previous`, or else first.
    pub(crate) fn insert(&mut self, list: &mut BlockList, previous: Option<u32>, item: u32) {
        let (mut block, mut offset) =
            match (previous.map(|item| self.locate(item)), list.blocks.first()) {
                (Some((block, offset)), _) => (block as u32, offset + 1),
                (None, Some(&first)) => (first, 0),
                (None, None) => return self.push(list, item),
            };
        if list.blocks.last() == Some(&block) && offset == self.len(block) {
            return self.push(list, item);
        }
        if self.len(block) == BLOCK {
            let upper = self.add_block(list, self.headers[block as usize].rank as usize + 1);
            self.move_tail(list, block, BLOCK / 2, upper);
            if offset > BLOCK / 2 {
                (block, offset) = (upper, offset - BLOCK / 2);
            }
        }
        let Range { start, end } = self.range(block);
        self.shift(start + offset..end, start + offset + 1);
        self.items[start + offset] = item;
        self.places[item as usize] = (start + offset) as u32;
        self.set_len(list, block, end - start + 1);
    }

    pub(crate) fn remove(&mut self, list: &mut BlockList, item: u32) {
        let index = std::mem::replace(&mut self.places[item as usize], ABSENT) as usize;
        let block = (index / BLOCK) as u32;
        self.shift(index + 1..self.range(block).end, index);
        self.set_len(list, block, self.len(block) - 1);

        let rank = self.headers[block as usize].rank as usize;
        if self.len(block) == 0 {
            return self.drop_block(list, rank);
        }
        // Two thin neighbours become one, so that blocks stay about a quarter full or more.
        for lower in [rank, rank.wrapping_sub(1)] {
            if let Some(&[first, second, ..]) = list.blocks.get(lower..)
                && self.len(first) + self.len(second) <= BLOCK / 2
            {
                self.move_tail(list, second, 0, first);
                self.drop_block(list, lower + 1);
            }
        }
    }

    #[inline]
    fn locate(&self, item: u32) -> (usize, usize) {
        let index = self.places[item as usize] as usize;
        (index / BLOCK, index % BLOCK)
    }

    #[inline]
    fn len(&self, block: u32) -> usize {
        self.headers[block as usize].len as usize
    }

    #[inline]
    fn range(&self, block: u32) -> Range<usize> {
        let start = block as usize * BLOCK;
        start..start + self.len(block)
    }

    /// Every edit of a block ends here.
    #[inline]
    fn set_len(&mut self, list: &mut BlockList, block: u32, len: usize) {
        let header = &mut self.headers[block as usize];
        (header.len, header.revision) = (len as u32, header.revision + 1);
        list.lens[header.rank as usize] = len as u8;
    }

    fn shift(&mut self, from: Range<usize>, to: usize) {
        self.items.copy_within(from.clone(), to);
        for (&item, index) in self.items[to..to + from.len()].iter().zip(to as u32..) {
            self.places[item as usize] = index;
        }
    }

    /// Moves all but the first `keep` items of one block to the end of another.
    fn move_tail(&mut self, list: &mut BlockList, from: u32, keep: usize, to: u32) {
        let Range { start, end } = self.range(from);
        self.shift(start + keep..end, self.range(to).end);
        self.set_len(list, to, self.len(to) + end - start - keep);
        self.set_len(list, from, keep);
    }

    fn add_block(&mut self, list: &mut BlockList, rank: usize) -> u32 {
        let block = self.free.pop().unwrap_or_else(|| {
            self.headers.push(Header::default());
            self.items.resize(self.headers.len() * BLOCK, 0);
            self.headers.len() as u32 - 1
        });
        list.blocks.insert(rank, block);
        list.lens.insert(rank, 0);
        self.renumber(list, rank);
        self.set_len(list, block, 0);
        block
    }

    fn drop_block(&mut self, list: &mut BlockList, rank: usize) {
        self.free.push(list.blocks.remove(rank));
        list.lens.remove(rank);
        self.renumber(list, rank);
    }

    fn renumber(&mut self, list: &BlockList, from: usize) {
        for (&block, rank) in list.blocks[from..].iter().zip(from as u32..) {
            self.headers[block as usize].rank = rank;
        }
    }
}

#[inline]
fn sum(lens: &[u8]) -> usize {
    lens.iter().map(|&len| u32::from(len)).sum::<u32>() as usize
}
