//! From a file's bytes to its text.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;
use flate2::read::MultiGzDecoder;

/// What to do about CSV that is not UTF-8.
pub const CSV_ENCODING_ADVICE: &str = "its encoding is not UTF-8; name it with the option \
    `encoding`, such as windows-1252, or save the file as \"CSV UTF-8\"";
/// What to do about JSON that is not.
pub const ENCODING_ADVICE: &str = "its encoding cannot be read; save the file as UTF-8";

/// The first `count` bytes of an input, and all of it.
pub fn peek<'a>(mut input: impl Read + 'a, count: u64) -> io::Result<(Vec<u8>, impl Read + 'a)> {
    let mut start = Vec::new();
    input.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(input)))
}

/// The text of an input that may be gzipped, and may be UTF-16 with a byte-order mark.
pub fn decoded<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    Ok(Box::new(DecodeReaderBytes::new(gunzipped(input)?)))
}

pub(crate) fn gunzipped<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (start, input) = peek(input, 2)?;
    Ok(match start[..] {
        [0x1f, 0x8b] => Box::new(MultiGzDecoder::new(input)),
        _ => Box::new(input),
    })
}
