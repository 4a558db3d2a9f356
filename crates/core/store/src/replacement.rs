//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use atomic_write_file::AtomicWriteFile;

/// A draft that takes its target's place on [`Replacement::commit`].
///
/// Until then an earlier file stays whole, and a process that has it open is never disturbed. On
/// Linux the draft has no name, so it goes with the process, however that ends.
pub struct Replacement {
    draft: AtomicWriteFile,
    flusher: Option<Flusher>,
}

/// A thread that flushes the draft whenever it is nudged.
struct Flusher {
    nudges: SyncSender<()>,
    thread: JoinHandle<io::Result<()>>,
}

impl Replacement {
    /// Starts a draft beside `target`, or beside the file that `target` links to.
    pub fn new(target: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        if fs::metadata(&target).is_ok_and(|earlier| !earlier.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(Self { draft: AtomicWriteFile::options().read(true).open(target)?, flusher: None })
    }

    /// The draft, to write to.
    pub fn file(&mut self) -> &mut File {
        self.draft.as_file_mut()
    }

    /// Lets the disk work on what is written so far, so that [`Replacement::commit`] waits less.
    pub fn start_flushing(&mut self) {
        // Without the thread, the commit does all of it.
        self.flusher = self.flusher.take().or_else(|| Flusher::start(self.draft.as_file()).ok());
        if let Some(flusher) = &self.flusher {
            let _ = flusher.nudges.try_send(());
        }
    }

    /// Flushes the draft to disk and gives it the target's name.
    pub fn commit(self) -> io::Result<()> {
        // The system reports a failed write only to the first flush that meets it.
        self.flusher.map_or(Ok(()), Flusher::finish)?;
        self.draft.commit()
    }
}

impl Flusher {
    fn start(draft: &File) -> io::Result<Self> {
        let (draft, (nudges, nudged)) = (draft.try_clone()?, sync_channel(1));
        let save = move || nudged.into_iter().try_for_each(|()| draft.sync_data());
        Ok(Self { nudges, thread: thread::Builder::new().spawn(save)? })
    }

    fn finish(self) -> io::Result<()> {
        drop(self.nudges);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
