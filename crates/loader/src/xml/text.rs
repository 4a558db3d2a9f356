//! The stream of text under the XML parser: decompressed, counted in lines, and rationed so that
//! no single token can fill the memory.

use std::io::{self, BufReader, Read, Take};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use route_graph::limits::MAX_XML_TOKEN_BYTES;

use crate::format::Compression;
use crate::source::Input;

const BUFFER_BYTES: usize = 64 << 10;

pub(super) type Text<'a> = BufReader<Take<LineCounter<'a>>>;

pub(super) fn open<'a>(
    input: Input<'a>,
    compression: Compression,
    progress: &'a dyn Fn(u64, u64),
) -> Text<'a> {
    let file = Reporter { input, done: 0, progress };
    let reader: Box<dyn Read> = match compression {
        Compression::None => Box::new(file),
        Compression::Gzip => Box::new(MultiGzDecoder::new(file)),
        Compression::Bzip2 => Box::new(MultiBzDecoder::new(file)),
    };
    BufReader::with_capacity(BUFFER_BYTES, LineCounter { reader, breaks: 0 }.take(u64::MAX))
}

/// Makes the text seem to end once the longest token allowed has been read.
pub(super) fn allow_one_token(text: &mut Text) {
    text.get_mut().set_limit((MAX_XML_TOKEN_BYTES + 2 * BUFFER_BYTES) as u64);
}

pub(super) fn ran_out(text: &Text) -> bool {
    text.get_ref().limit() == 0
}

/// The line that the parser has reached.
pub(super) fn line(text: &Text) -> u64 {
    1 + text.get_ref().get_ref().breaks - line_breaks(text.buffer())
}

fn line_breaks(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

pub(super) struct LineCounter<'a> {
    reader: Box<dyn Read + 'a>,
    breaks: u64,
}

impl Read for LineCounter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.breaks += line_breaks(&buffer[..count]);
        Ok(count)
    }
}

struct Reporter<'a> {
    input: Input<'a>,
    done: u64,
    progress: &'a dyn Fn(u64, u64),
}

impl Read for Reporter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.reader.read(buffer)?;
        self.done += count as u64;
        (self.progress)(self.done, self.input.length);
        Ok(count)
    }
}
