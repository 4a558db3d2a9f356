//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file under a temporary name that takes its target's place on [`Replacement::commit`].
///
/// Until then an earlier file stays whole, and a process that has it open is never disturbed.
pub struct Replacement {
    draft: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    /// Starts a draft beside `target`, or beside the file that `target` links to.
    pub fn new(target: &Path) -> io::Result<Self> {
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        let earlier = fs::metadata(&target).ok();
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        // `create_new` gives the permissions of any new file; tempfile's own are private.
        let draft = tempfile::Builder::new()
            .prefix(".route-")
            .suffix(".partial")
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
        if let Some(earlier) = earlier {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        Ok(Self { draft, target })
    }

    /// The draft, to write to.
    pub fn file(&mut self) -> &mut File {
        self.draft.as_file_mut()
    }

    /// Flushes the draft to disk and renames it to the target.
    pub fn commit(self) -> io::Result<()> {
        self.draft.as_file().sync_all()?;
        self.draft.persist(self.target)?;
        Ok(())
    }
}
