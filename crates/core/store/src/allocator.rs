//! An allocator that reports running out of memory, where the default one would abort.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

/// The system's allocator. When that has no more, this prints a message and exits with 1.
pub struct ExitWhenFull(pub &'static str);

impl ExitWhenFull {
    #[inline]
    fn granted(&self, memory: *mut u8) -> *mut u8 {
        if memory.is_null() {
            // The lock is kept, so that other threads that run out do not say it again.
            let mut stderr = io::stderr().lock();
            let _ = writeln!(stderr, "{}", self.0);
            std::process::exit(1);
        }
        memory
    }
}

// SAFETY: every call goes to `System` as it came, and nothing here unwinds or allocates.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Returns the heap's free pages to the system.
///
/// glibc keeps freed small blocks for the thread that made them, where a later large array cannot
/// use them. By the third profile of a large build they are a quarter of its memory.
pub fn trim_heap() {
    // SAFETY: it takes no pointer, and touches only memory that is free.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
