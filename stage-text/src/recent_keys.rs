//! Remembers any number of hashes for a while, in a fixed amount of memory.

/// With 50,000 keys, about one stranger in 400 is taken for one of them.
const BITS_LOG2: u32 = 20;
const WORDS: usize = (1 << BITS_LOG2) / 64;

/// Two Bloom filters: for this period, and for the one before. It holds no memory while empty.
#[derive(Default)]
pub(crate) struct RecentKeys {
    words: Vec<[u64; 2]>,
}

impl RecentKeys {
    pub(crate) fn insert(&mut self, key: u64) {
        self.words.resize(WORDS, [0; 2]);
        for (word, bit) in places(key) {
            self.words[word][0] |= bit;
        }
    }

    /// True for each key of the last two periods, and rarely for another.
    pub(crate) fn contains(&self, key: u64) -> bool {
        let holds = |age: usize| places(key).all(|(word, bit)| self.words[word][age] & bit != 0);
        !self.words.is_empty() && (holds(0) || holds(1))
    }

    /// Starts a period, and forgets the keys from before the one that ended.
    pub(crate) fn age(&mut self) {
        if self.words.iter().all(|[newer, _]| *newer == 0) {
            self.words = Vec::new();
        }
        self.words.iter_mut().for_each(|word| *word = [0, word[0]]);
    }
}

fn places(key: u64) -> impl Iterator<Item = (usize, u64)> {
    (0..3).map(move |part| {
        let place = (key >> (part * BITS_LOG2)) as usize;
        (place / 64 % WORDS, 1 << (place % 64))
    })
}
