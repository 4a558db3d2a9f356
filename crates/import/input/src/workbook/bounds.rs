//! Refuses a small workbook that would unpack into a vast one, before it takes the memory.

use std::io::{self, BufReader, Read, Seek};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::damaged;
use crate::limits::{MAX_HELD_CELLS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_BYTES, UPLOAD_DIVISOR};

/// Real sheets pack to between a fifth and a hundredth, and a zip bomb to a thousandth.
const MOST_RATIO: usize = 200;
const UNPACKED_AT_ANY_RATIO: usize = 32 << 20;
/// The most spaces that an `.ods` cell is given.
const MOST_SPACES: usize = 32_767;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub bytes: usize,
    unpacked_bytes: usize,
    pub held_cells: usize,
}

impl Bounds {
    pub fn new(is_upload: bool) -> Self {
        let divisor = if is_upload { UPLOAD_DIVISOR } else { 1 };
        let [bytes, unpacked_bytes, held_cells] =
            [MAX_WORKBOOK_BYTES, MAX_UNPACKED_BYTES, MAX_HELD_CELLS].map(|most| most / divisor);
        Self { bytes, unpacked_bytes, held_cells }
    }

    pub fn read(&self, input: impl Read) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let read = input.take(self.bytes as u64).read_to_end(&mut bytes);
        match read.map_err(|cause| cause.to_string())? < self.bytes {
            true => Ok(bytes),
            false => {
                Err(format!("a workbook has at most {} MiB; save it as CSV", self.bytes >> 20))
            }
        }
    }

    /// A zip may lie about its files' sizes, so they are unpacked and counted too.
    pub fn check_unpacked(
        &self,
        zip: &mut ZipArchive<impl Read + Seek>,
        packed_bytes: usize,
    ) -> Result<(), String> {
        let by_ratio = UNPACKED_AT_ANY_RATIO + packed_bytes.saturating_mul(MOST_RATIO);
        let mut room = self.unpacked_bytes.min(by_ratio) as u64;
        let too_large = || {
            let [most, any] = [self.unpacked_bytes, UNPACKED_AT_ANY_RATIO].map(|bytes| bytes >> 20);
            format!(
                "a workbook may unpack to at most {most} MiB, and to {any} MiB plus {MOST_RATIO} \
                 times its own size; save it as CSV"
            )
        };
        for index in 0..zip.len() {
            let part = zip.by_index(index).map_err(damaged)?;
            room.checked_sub(part.size()).ok_or_else(too_large)?;
            let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
            room = room.checked_sub(size).ok_or_else(too_large)?;
        }
        Ok(())
    }

    pub fn too_many_cells(&self) -> String {
        format!(
            "an .ods or .xls has at most {} cells, with the empty ones between them, and {} MiB of \
             text; save it as .xlsx or CSV",
            self.held_cells,
            self.bytes >> 20
        )
    }

    /// An `.ods` may repeat a cell or a row any number of times, and each is then held.
    pub fn check_repeats(&self, content: impl Read) -> Result<(), String> {
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
        let config = xml.config_mut();
        (config.expand_empty_elements, config.check_end_names) = (true, false);
        let (mut buffer, mut size) = (Vec::new(), Size::default());
        loop {
            match xml.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Start(tag) => size.open(&tag),
                Event::End(tag) if tag.name().0 == "table:table" => size.close_sheet(),
                Event::Text(text) => size.add_bytes(text.len()),
                Event::GeneralRef(_) => size.add_bytes(1),
                Event::Eof => return Ok(()),
                _ => {}
            }
            if size.cells() > self.held_cells || size.bytes > self.bytes {
                return Err(self.too_many_cells());
            }
            buffer.clear();
        }
    }
}

/// What has been seen of an `.ods`.
#[derive(Default)]
struct Size {
    /// Where the present cell ends, and how many rows and columns it stands for.
    end: [usize; 2],
    repeats: [usize; 2],
    /// The rows and columns up to this sheet's last cells that have anything.
    used: [usize; 2],
    earlier_cells: usize,
    bytes: usize,
}

impl Size {
    fn open(&mut self, tag: &BytesStart<'_>) {
        let attributes = || {
            let mut all = tag.attributes();
            all.with_checks(false);
            all.map_while(Result::ok)
        };
        let count = |name| {
            let counts = attributes().filter(|it| it.key.0 == name);
            counts.map(|it| it.value.parse().unwrap_or(usize::MAX)).max().unwrap_or(1).max(1)
        };
        let mut repeat = |axis: usize, name| {
            self.repeats[axis] = count(name);
            self.end[axis] = self.end[axis].saturating_add(self.repeats[axis]);
        };
        match tag.name().0 {
            "table:table-row" => {
                repeat(0, "table:number-rows-repeated");
                self.end[1] = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                repeat(1, "table:number-columns-repeated");
                let is_content = |key: &str| !key.starts_with("table:") || key == "table:formula";
                for content in attributes().filter(|it| is_content(it.key.0)) {
                    self.used = [self.end[0], self.used[1].max(self.end[1])];
                    self.add_bytes(content.value.len());
                }
            }
            "text:s" => self.add_bytes(count("text:c").min(MOST_SPACES)),
            "text:p" | "text:tab" | "text:line-break" => self.add_bytes(1),
            _ => {}
        }
    }

    /// Text after an empty cell, such as the indentation of the XML, is not repeated with it.
    fn add_bytes(&mut self, count: usize) {
        let is_used = self.used[0] == self.end[0] && self.used[1] >= self.end[1];
        let copies = if is_used { self.repeats[0].saturating_mul(self.repeats[1]) } else { 1 };
        self.bytes = self.bytes.saturating_add(count.saturating_mul(copies));
    }

    fn close_sheet(&mut self) {
        *self = Self { earlier_cells: self.cells(), bytes: self.bytes, ..Self::default() };
    }

    fn cells(&self) -> usize {
        self.earlier_cells.saturating_add(self.used[0].saturating_mul(self.used[1]))
    }
}
