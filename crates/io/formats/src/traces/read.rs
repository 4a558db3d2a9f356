//! A file of traces, in whichever format it has.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use route_analysis::notice::{Notice, NoticeKind};
use route_graph::Error;
use route_input::open;

use super::intake::Intake;
use super::spool::{Spool, Trace};
use super::{csv, geojson, gpx};

const SNIFFED_BYTES: u64 = 1024;

/// How to read traces.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraceOptions {
    /// The CSV column or GeoJSON property that tells traces apart. By default it is `id`, or else
    /// one such as `trip_id` or `vehicle`.
    pub id_column: Option<String>,
}

/// The traces of a file, in the order in which each first appears.
pub struct Traces {
    pub(super) name: String,
    ids: std::iter::Enumerate<std::vec::IntoIter<String>>,
    spool: Spool,
    notices: Vec<Notice>,
}

impl Traces {
    /// Reads GPX, GeoJSON or CSV, gzipped or not, to its end. `name` is for messages.
    ///
    /// The fixes of a large file wait in a temporary file, at 16 bytes each.
    pub fn read(name: &str, input: impl Read, options: &TraceOptions) -> Result<Self, Error> {
        let sniffed = open::decoded(input).and_then(|input| open::peek(input, SNIFFED_BYTES));
        let (start, input) = sniffed.map_err(|cause| Error::file(name, cause))?;
        let (mut intake, id) = (Intake::default(), options.id_column.as_deref());
        match start.trim_ascii_start().first() {
            None if start.len() < SNIFFED_BYTES as usize => {
                return Err(Error::file(name, "it is empty"));
            }
            Some(b'<') if id.is_some() => {
                return Err(Error::usage(format_args!("{name} is GPX, which has no id column")));
            }
            Some(b'<') => {
                let mut decoder = DecodeReaderBytesBuilder::new();
                let text = decoder.encoding(Some(declared_encoding(&start))).build(input);
                gpx::read(text, &mut intake).map_err(|cause| Error::file(name, cause))?;
            }
            Some(b'{') => {
                geojson::read(input, id, &mut intake).map_err(|c| Error::file(name, c))?
            }
            _ => csv::read(name, input, id, &mut intake)?,
        }
        let notice = |text| Notice::new(NoticeKind::BadInput, format!("{name}: {text}"));
        let notices = intake.take_notices().into_iter().map(notice).collect();
        Ok(Self {
            name: name.into(),
            ids: intake.ids.into_iter().enumerate(),
            spool: intake.spool,
            notices,
        })
    }

    /// What the user should know: the places and times that could not be read.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The number of fixes of all traces, unreadable ones included.
    pub fn fix_count(&self) -> u64 {
        self.spool.rows
    }
}

impl Iterator for Traces {
    type Item = Result<Trace, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (index, id) = self.ids.next()?;
        let lost =
            |cause| Error::file(&self.name, format_args!("its temporary copy failed: {cause}"));
        Some(self.spool.take(index, id).map_err(lost))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ids.size_hint()
    }
}

/// UTF-16 has become UTF-8 by now, whatever the declaration says.
fn declared_encoding(start: &[u8]) -> &'static encoding_rs::Encoding {
    let mut reader = quick_xml::Reader::from_reader(start.trim_ascii_start());
    let declared = match reader.read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => declaration
            .encoding()
            .and_then(|label| encoding_rs::Encoding::for_label(label.ok()?.as_bytes())),
        _ => None,
    };
    declared.map_or(encoding_rs::UTF_8, encoding_rs::Encoding::output_encoding)
}
