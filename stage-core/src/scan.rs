//! Searches shaped for the processor.

use std::hint::select_unpredictable;

/// The first of `0..len` that fails `passes`, found in steps that double, as it is mostly near.
#[inline]
pub(crate) fn gallop(len: usize, passes: impl Fn(usize) -> bool) -> usize {
    let mut reach = 64;
    while reach < len && passes(reach - 1) {
        reach *= 2;
    }
    let mut passed = 0;
    while reach > 0 {
        let next = passed + reach;
        passed = select_unpredictable(next <= len && passes(next - 1), next, passed);
        reach /= 2;
    }
    passed
}

/// Whether all of `values` are the same. It never stops early, and so vectorises.
#[inline(always)]
pub(crate) fn all_alike(values: &[u32]) -> bool {
    values
        .iter()
        .fold(0, |bits, value| bits | value ^ values[0])
        == 0
}
