//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// A draft that takes its target's place on [`Replacement::commit`].
///
/// Until then an earlier file stays whole, and a process that has it open is never disturbed. On
/// Linux the draft has no name, so it goes with the process, however that ends.
pub struct Replacement(AtomicWriteFile);

impl Replacement {
    /// Starts a draft beside `target`, or beside the file that `target` links to.
    pub fn new(target: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        if fs::metadata(&target).is_ok_and(|earlier| !earlier.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        AtomicWriteFile::options().read(true).open(target).map(Self)
    }

    /// The draft, to write to.
    pub fn file(&mut self) -> &mut File {
        self.0.as_file_mut()
    }

    /// Lets the disk work on what is written so far, so that [`Replacement::commit`] waits less.
    #[allow(unsafe_code)]
    pub fn start_saving(&mut self) {
        // SAFETY: it takes an open descriptor and no memory. A failure shows again at the commit.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        unsafe {
            let file = std::os::fd::AsRawFd::as_raw_fd(self.file());
            libc::sync_file_range(file, 0, 0, libc::SYNC_FILE_RANGE_WRITE);
        }
    }

    /// Flushes the draft to disk and gives it the target's name.
    pub fn commit(self) -> io::Result<()> {
        self.0.commit()
    }
}
