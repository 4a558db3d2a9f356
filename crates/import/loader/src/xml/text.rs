//! The text of an XML file, compressed or not.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::rc::Rc;

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

use crate::format::{Compression, may_inflate};
use crate::source::Input;

pub(super) fn open<'a>(
    input: &'a mut Input,
    compression: Compression,
    progress: &'a dyn Fn(u64, u64),
) -> BufReader<Box<dyn Read + 'a>> {
    let (length, compressed) = (input.length, Rc::new(Cell::new(0)));
    let counter = Rc::clone(&compressed);
    let file = Counted::new(&mut input.reader, move |done| {
        counter.set(done);
        progress(done, length);
        Ok(())
    });
    let decoder: Box<dyn Read> = match compression {
        Compression::None => Box::new(file),
        Compression::Gzip => Box::new(MultiGzDecoder::new(file)),
        Compression::Bzip2 => Box::new(MultiBzDecoder::new(file)),
    };
    let text = Counted::new(decoder, move |inflated| {
        let allowed = may_inflate(compressed.get(), inflated);
        if allowed { Ok(()) } else { Err(io::ErrorKind::FileTooLarge.into()) }
    });
    BufReader::with_capacity(64 << 10, Box::new(text))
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

/// A reader that tells `watch` its running total, and stops if that fails.
struct Counted<R, F> {
    reader: R,
    total: u64,
    watch: F,
}

impl<R: Read, F: Fn(u64) -> io::Result<()>> Counted<R, F> {
    fn new(reader: R, watch: F) -> Self {
        Self { reader, total: 0, watch }
    }
}

impl<R: Read, F: Fn(u64) -> io::Result<()>> Read for Counted<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.total += count as u64;
        (self.watch)(self.total).map(|()| count)
    }
}
