//! Sound, which the page asks for in blocks, between frames.

use std::cell::RefCell;
use std::sync::Weak;

use crate::wire;

/// Something that makes sound.
pub trait Source {
    /// Overwrites `out` with the next stereo frames, left first.
    fn fill(&self, out: &mut [f32], rate: u32);
}

#[derive(Default)]
struct Output {
    sources: Vec<Weak<dyn Source>>,
    part: Vec<f32>,
    sum: Vec<f32>,
}

thread_local! {
    static OUTPUT: RefCell<Output> = RefCell::default();
}

/// Plays a source for as long as it lives.
pub fn play(source: Weak<dyn Source>) {
    OUTPUT.with_borrow_mut(|output| output.sources.push(source));
}

/// Whether the page is asking for sound, or is about to. It is not before the first gesture.
pub fn is_taken() -> bool {
    wire::sound_is_taken()
}

/// The next frames of every source together, valid until the next call. Null if there is none.
#[unsafe(no_mangle)]
extern "C" fn stage_mix(frames: usize, rate: u32) -> *const f32 {
    OUTPUT.with_borrow_mut(|Output { sources, part, sum }| {
        sources.retain(|source| source.strong_count() > 0);
        if sources.is_empty() {
            return std::ptr::null();
        }
        part.resize(2 * frames, 0.0);
        sum.clear();
        sum.resize(2 * frames, 0.0);
        for source in sources.iter().filter_map(Weak::upgrade) {
            source.fill(part, rate);
            sum.iter_mut().zip(&*part).for_each(|(sum, x)| *sum += x);
        }
        sum.as_ptr()
    })
}
