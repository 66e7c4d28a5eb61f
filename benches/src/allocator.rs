//! The system's allocator, which counts only when it is asked to. Counting all the time would tax the toolkits that
//! allocate most.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub allocations: u64,
    /// How many more bytes are allocated than before.
    pub bytes: i64,
}

thread_local! {
    static COUNTED: Cell<Option<Usage>> = const { Cell::new(None) };
}

/// What `work` allocates on this thread.
pub fn measure(work: impl FnOnce()) -> Usage {
    let outer = COUNTED.replace(Some(Usage::default()));
    work();
    let usage = COUNTED.replace(outer).unwrap_or_default();
    count(usage.allocations, usage.bytes);
    usage
}

#[inline]
fn count(allocations: u64, bytes: i64) {
    if let Some(usage) = COUNTED.get() {
        COUNTED.set(Some(Usage { allocations: usage.allocations + allocations, bytes: usage.bytes + bytes }));
    }
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: The trait can only be implemented unsafely. Each method hands its arguments to the system's allocator unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as i64);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as i64);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as i64 - layout.size() as i64);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as i64));
        unsafe { System.dealloc(block, layout) }
    }
}
