use std::ops::Range;

/// A long search tests this many words at once, which vectorises.
const STRIDE: usize = 16;

/// A growable row of bits. Its owner knows the length, and keeps the bits past it clear.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits {
    words: Vec<u64>,
}

crate::clone_by_field!(Bits { words });

impl Bits {
    pub(crate) const WORD: usize = 64;

    /// Makes room for `len` bits. Any that are cut off must be clear.
    pub(crate) fn resize(&mut self, len: usize) {
        self.words.resize(len.div_ceil(Self::WORD), 0);
    }

    /// Makes room for at least `len` bits.
    #[inline]
    pub(crate) fn grow(&mut self, len: usize) {
        if len > self.words.len() * Self::WORD {
            self.resize(len);
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        self.words[index / Self::WORD] >> (index % Self::WORD) & 1 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize) {
        self.words[index / Self::WORD] |= 1 << (index % Self::WORD);
    }

    #[inline]
    pub(crate) fn assign(&mut self, index: usize, value: bool) {
        let (word, shift) = (&mut self.words[index / Self::WORD], index % Self::WORD);
        *word = *word & !(1 << shift) | u64::from(value) << shift;
    }

    /// The index of every set bit, ascending.
    #[inline]
    pub(crate) fn ones(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(at, &word)| ones(word).map(move |bit| at * Self::WORD + bit))
    }

    pub(crate) fn count(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    #[inline]
    pub(crate) fn set_all(&mut self, mut range: Range<usize>) {
        while !range.is_empty() {
            let shift = range.start % Self::WORD;
            let count = range.len().min(Self::WORD - shift);
            self.words[range.start / Self::WORD] |= !0 >> (Self::WORD - count) << shift;
            range.start += count;
        }
    }

    #[inline]
    pub(crate) fn swap(&mut self, a: usize, b: usize) {
        let differ = u64::from(self.get(a) != self.get(b));
        self.words[a / Self::WORD] ^= differ << (a % Self::WORD);
        self.words[b / Self::WORD] ^= differ << (b % Self::WORD);
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Sets the first `len` bits, which must be all that there are.
    pub(crate) fn fill(&mut self, len: usize) {
        self.words.fill(!0);
        self.truncate(len);
    }

    /// Makes room for just `len` bits, and forgets any beyond.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.resize(len);
        if let Some(last) = self.words.last_mut() {
            *last &= !0 >> (len.next_multiple_of(Self::WORD) - len);
        }
    }

    pub(crate) fn union_with(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word |= other;
        }
    }

    /// Sets the bits that are set in `other` and clear in `except`.
    pub(crate) fn union_except(&mut self, other: &Self, except: &Self) {
        for ((word, other), except) in self.words.iter_mut().zip(&other.words).zip(&except.words) {
            *word |= other & !except;
        }
    }

    /// Sets the bits in which `a` and `b` differ, as far as both reach.
    pub(crate) fn union_differences(&mut self, a: &Self, b: &Self) {
        for ((word, a), b) in self.words.iter_mut().zip(&a.words).zip(&b.words) {
            *word |= a ^ b;
        }
    }

    /// The bits of a range of 1 to 64, with its first as the lowest.
    #[inline]
    pub(crate) fn window(&self, range: Range<usize>) -> u64 {
        let word = |index: usize| u128::from(self.words[index / Self::WORD]);
        let both = word(range.start) | word(range.end - 1) << Self::WORD;
        (both >> (range.start % Self::WORD)) as u64 & !0 >> (Self::WORD - range.len())
    }

    /// The bits from `index` to the end of its word, with `index` as the lowest.
    #[inline]
    pub(crate) fn word_from(&self, index: usize) -> u64 {
        (self.words.get(index / Self::WORD)).map_or(0, |word| word >> (index % Self::WORD))
    }

    /// The first set bit in `range`.
    #[inline]
    pub(crate) fn first_set(&self, range: Range<usize>) -> Option<usize> {
        self.first(range, 0)
    }

    /// The first run of set bits in `range`.
    #[inline]
    pub(crate) fn first_run(&self, range: Range<usize>) -> Option<Range<usize>> {
        let start = self.first_set(range.clone())?;
        Some(start..self.first(start..range.end, !0).unwrap_or(range.end))
    }

    /// Every run of set bits among the first `len`.
    pub(crate) fn runs(&self, len: usize) -> impl Iterator<Item = Range<usize>> {
        std::iter::successors(self.first_run(0..len), move |run| {
            self.first_run(run.end..len)
        })
    }

    #[inline]
    fn first(&self, range: Range<usize>, invert: u64) -> Option<usize> {
        let mut index = range.start / Self::WORD;
        let mut word = (self.words.get(index)? ^ invert) & (!0 << (range.start % Self::WORD));
        while word == 0 {
            index += 1;
            if index.is_multiple_of(STRIDE) {
                index += self.uniform_words(index..range.end / Self::WORD, invert);
            }
            if index * Self::WORD >= range.end {
                return None;
            }
            word = self.words[index] ^ invert;
        }
        Some(index * Self::WORD + word.trailing_zeros() as usize).filter(|&found| found < range.end)
    }

    /// How many of these words, in whole strides from the first, are all `word`.
    fn uniform_words(&self, words: Range<usize>, word: u64) -> usize {
        let (strides, _) = self.words.get(words).unwrap_or(&[]).as_chunks::<STRIDE>();
        let is_uniform =
            |stride: &&[u64; STRIDE]| stride.iter().fold(0, |bits, other| bits | other ^ word) == 0;
        strides.iter().take_while(is_uniform).count() * STRIDE
    }
}

/// The index of every set bit of a word, ascending.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

impl FromIterator<bool> for Bits {
    fn from_iter<I: IntoIterator<Item = bool>>(values: I) -> Self {
        let mut bits = Self::default();
        for (index, value) in values.into_iter().enumerate() {
            bits.grow(index + 1);
            bits.assign(index, value);
        }
        bits
    }
}
