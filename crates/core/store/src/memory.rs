//! How a whole process uses the system's allocator.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

/// What becomes of large blocks once they are freed. Only glibc is told.
#[derive(Clone, Copy)]
pub enum FreedMemory {
    /// Up to 64 MiB is used again, which spares the page faults of fresh memory.
    Kept,
    /// Each goes back to the system, so that the peak is little more than what is in use.
    Returned,
}

impl FreedMemory {
    /// Call it before other threads start.
    pub fn choose(self) {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        {
            let (large, spare) = match self {
                Self::Kept => (32 << 20, 64 << 20),
                Self::Returned => (1 << 20, 8 << 20),
            };
            // SAFETY: these only set figures that later allocations read.
            unsafe {
                libc::mallopt(libc::M_MMAP_THRESHOLD, large);
                libc::mallopt(libc::M_TRIM_THRESHOLD, spare);
                libc::mallopt(libc::M_TOP_PAD, large / 8);
            }
            if let Self::Kept = self {
                start_on_huge_pages();
            }
        }
    }

    /// Gives the system the pages of small blocks that have been freed.
    pub fn give_back() {
        // SAFETY: it takes no pointer, and touches only memory that is free.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        unsafe {
            libc::malloc_trim(0);
        }
    }
}

/// Lets each two cores share a heap. More of a short run's memory then lies on the huge pages of
/// [`FreedMemory::Kept`], which only the first heap has. Call it before other threads start.
pub fn share_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Ok(cores) = std::thread::available_parallelism() {
        // SAFETY: it only sets a figure that later threads read.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, cores.get().div_ceil(2) as i32) };
    }
}

/// Asks for huge pages under the start of the heap, which spares a short run many page faults.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn start_on_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    const LENGTH: usize = 12 * HUGE_PAGE;
    // SAFETY: the advice changes no contents, and covers only a block that is ours until freed.
    unsafe {
        let block = libc::aligned_alloc(HUGE_PAGE, LENGTH);
        if !block.is_null() {
            libc::madvise(block, LENGTH, libc::MADV_HUGEPAGE);
            libc::free(block);
        }
    }
}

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
