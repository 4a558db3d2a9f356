//! A workbook. No mutation of a zip passes its checksum, so an input may also be the name of one part
//! of a fixture, and on the next line its new text.
#![no_main]

use std::io::{Cursor, Write};

use route_router::Places;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const BOOKS: [&[u8]; 2] = [
    include_bytes!("../../tests/fixtures/day.xlsx"),
    include_bytes!("../../tests/fixtures/day.ods"),
];

fn with_part(bytes: &[u8]) -> Option<Vec<u8>> {
    let (name, text) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
    let name = str::from_utf8(name).ok()?;
    let mut books = BOOKS.into_iter().map(|book| ZipArchive::new(Cursor::new(book)).unwrap());
    let (replaced, mut old) = books.find_map(|book| Some((book.index_for_name(name)?, book)))?;
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in (0..old.len()).filter(|&index| index != replaced) {
        new.raw_copy_file(old.by_index_raw(index).unwrap()).unwrap();
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    new.start_file(name, stored).unwrap();
    new.write_all(&text[1..]).unwrap();
    Some(new.finish().unwrap().into_inner())
}

route_fuzz::serial_target!(|bytes: &[u8]| {
    drop(Places::read("fuzz", with_part(bytes).as_deref().unwrap_or(bytes)));
});
