//! Tells when files have changed, and their writer seems to have finished.
//!
//! It polls. Unlike the system's notifications, that also works over a network, through a symbolic
//! link that is switched, and in a container's mounted folder.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// How long a file must have been left alone if it was written in place, and not renamed there.
const SETTLED: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    inode: u64,
    /// When its inode last changed. No tool sets this back, as `cp -p` does the other time.
    changed: (i64, i64),
}

impl From<Metadata> for Stamp {
    fn from(file: Metadata) -> Self {
        #[cfg(unix)]
        let (inode, changed) = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), (file.ctime(), file.ctime_nsec()))
        };
        #[cfg(not(unix))]
        let (inode, changed) = Default::default();
        Self { length: file.len(), modified: file.modified().ok(), inode, changed }
    }
}

/// `None` for a file that is missing.
type Stamps = Vec<Option<Stamp>>;

#[derive(Clone)]
pub struct Watched {
    paths: Vec<PathBuf>,
    /// As they were when they were last read.
    taken: Stamps,
    /// As they were last seen, and since when.
    seen: (Stamps, Instant),
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    paths.iter().map(|path| path.metadata().ok().map(Stamp::from)).collect()
}

impl Watched {
    /// Make it before the files are first read, so that no change is missed.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let taken = stamps(&paths);
        Self { paths, seen: (taken.clone(), Instant::now()), taken }
    }

    pub fn first(&self) -> Option<&Path> {
        self.paths.first().map(PathBuf::as_path)
    }

    /// When the newest of them was written, as they were last read.
    pub fn modified(&self) -> Option<SystemTime> {
        self.taken.iter().flatten().filter_map(|stamp| stamp.modified).max()
    }

    /// Whether they have changed, and have stayed as they are since the call before.
    pub fn is_due(&mut self) -> bool {
        let now = stamps(&self.paths);
        if now != self.seen.0 {
            self.seen = (now, Instant::now());
            return false;
        }
        let is_renamed = |(now, before): (&Option<Stamp>, &Option<Stamp>)| {
            now == before || now.zip(*before).is_some_and(|(now, before)| now.inode != before.inode)
        };
        now != self.taken
            && (now.iter().zip(&self.taken).all(is_renamed) || self.seen.1.elapsed() >= SETTLED)
    }

    /// What `read` makes of the files. `None` if they changed meanwhile, so they will be due again.
    pub fn take<T>(&mut self, read: impl FnOnce() -> T) -> Option<T> {
        let (before, result) = (stamps(&self.paths), read());
        (stamps(&self.paths) == before).then(|| {
            self.taken = before;
            result
        })
    }

    /// A message with only the files' names in it. Their folders are the operator's business.
    pub fn without_folders(&self, message: &str) -> String {
        self.paths.iter().fold(message.into(), |message: String, path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            message.replace(&*path.to_string_lossy(), &name)
        })
    }
}
