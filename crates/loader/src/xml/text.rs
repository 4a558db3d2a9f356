//! The text of an XML file, compressed or not.

use std::io::{self, BufRead, BufReader, Read, Seek};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

use crate::format::Compression;
use crate::source::Input;

pub(super) fn open<'a>(
    input: &'a mut Input,
    compression: Compression,
    progress: &'a dyn Fn(u64, u64),
) -> BufReader<Box<dyn Read + 'a>> {
    let file = Reporter { reader: &mut input.reader, done: 0, total: input.length, progress };
    let reader: Box<dyn Read> = match compression {
        Compression::None => Box::new(file),
        Compression::Gzip => Box::new(MultiGzDecoder::new(file)),
        Compression::Bzip2 => Box::new(MultiBzDecoder::new(file)),
    };
    BufReader::with_capacity(64 << 10, reader)
}

/// The line that a byte of the text is on. Only an error needs it, so it reads the text again.
pub(super) fn line_at(input: &mut Input, compression: Compression, offset: u64) -> io::Result<u64> {
    input.reader.rewind()?;
    let mut text = open(input, compression, &|_, _| {}).take(offset);
    let mut line = 1;
    while let bytes @ [_, ..] = text.fill_buf()? {
        line += bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let count = bytes.len();
        text.consume(count);
    }
    Ok(line)
}

struct Reporter<'a, R> {
    reader: R,
    done: u64,
    total: u64,
    progress: &'a dyn Fn(u64, u64),
}

impl<R: Read> Read for Reporter<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.done += count as u64;
        (self.progress)(self.done, self.total);
        Ok(count)
    }
}
