//! An allocator that can count.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};

/// What some work did to the heap.
pub struct Counts {
    /// How many blocks it made or resized.
    pub allocations: usize,
    /// How many more bytes were in use after it.
    #[cfg_attr(
        not(feature = "bevy"),
        expect(dead_code, reason = "only `heap` reads it")
    )]
    pub bytes_held: isize,
}

pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Counts) {
    COUNTING.store(true, Relaxed);
    let made = work();
    COUNTING.store(false, Relaxed);
    let counts = Counts {
        allocations: ALLOCATIONS.swap(0, Relaxed),
        bytes_held: HELD.swap(0, Relaxed),
    };
    (made, counts)
}

/// Counting is off while anything is timed, so that a peer that allocates pays nothing for it.
static COUNTING: AtomicBool = AtomicBool::new(false);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static HELD: AtomicIsize = AtomicIsize::new(0);

fn count(allocations: usize, bytes: isize) {
    if COUNTING.load(Relaxed) {
        ALLOCATIONS.fetch_add(allocations, Relaxed);
        HELD.fetch_add(bytes, Relaxed);
    }
}

#[global_allocator]
static ALLOCATOR: Counter = Counter;

struct Counter;

// SAFETY: every call goes unchanged to the system's allocator, whose contract is the same.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
