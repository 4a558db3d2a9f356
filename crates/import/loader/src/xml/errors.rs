//! What can be wrong with XML.

use quick_xml::errors::Error;

use crate::error::{FETCH_AGAIN, ReadError, excerpt};

/// An error, and how many bytes of text had been read when it was found.
pub(super) type ErrorAt = (ReadError, u64);

/// Text that is not XML, or XML that is not a map.
pub(super) fn malformed(cause: impl std::fmt::Display) -> ReadError {
    ReadError::new(cause, format_args!("correct the file, or {FETCH_AGAIN}"))
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => Self::from(&*error),
            Error::Encoding(_) => Self::new("the text is not UTF-8", "save the file as UTF-8"),
            Error::Syntax(error) => {
                malformed(format_args!("the XML is truncated or not well-formed ({error})"))
            }
            other => malformed(format_args!(
                "the XML is not well-formed ({})",
                excerpt(&other.to_string())
            )),
        }
    }
}
