//! Searches shaped for the processor.

/// The first of `0..len` that fails `passes`, found in steps that double, as it is mostly near.
#[inline]
pub(crate) fn gallop(len: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut passed, mut step) = (0, 1);
    while passed + step <= len && passes(passed + step - 1) {
        (passed, step) = (passed + step, step * 2);
    }
    while step > 1 {
        step /= 2;
        if passed + step <= len && passes(passed + step - 1) {
            passed += step;
        }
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
