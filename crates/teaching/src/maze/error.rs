//! What can be wrong with a maze or a scenario file.

/// Why a file cannot be used. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes could not be read, or are not UTF-8 text.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// One line is at fault.
    #[error("line {line}: {cause}")]
    Line {
        /// Counted from 1, as editors do.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The file as a whole is at fault.
    #[error("{0}")]
    File(String),
}
