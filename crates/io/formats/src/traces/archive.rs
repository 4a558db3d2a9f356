//! The one file of traces in a zip: a KMZ, or an activity as Garmin Connect exports it.

use std::io::{Cursor, Read};

use route_input::cells::excerpt;
use route_input::workbook;
use zip::ZipArchive;

use super::read::no_trace;

/// A zip's list of files is at its end, so it is held in memory.
const MAX_ZIP_BYTES: u64 = 256 << 20;
const EXTENSIONS: [&str; 8] = ["gpx", "fit", "tcx", "kml", "nmea", "csv", "geojson", "json"];

pub(super) fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04")
}

pub(super) struct Archive(ZipArchive<Cursor<Vec<u8>>>);

impl Archive {
    pub fn read(input: impl Read) -> Result<Self, String> {
        let mut bytes = Vec::new();
        input.take(MAX_ZIP_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| cause.to_string())?;
        if bytes.len() as u64 > MAX_ZIP_BYTES {
            return Err(format!("a zip may have at most {} MiB; unpack it", MAX_ZIP_BYTES >> 20));
        }
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    fn names(&self) -> impl Iterator<Item = (usize, String)> {
        (0..self.0.len()).filter_map(|at| Some((at, self.0.name_for_index(at)?.ok()?.into())))
    }

    pub fn is_workbook(&self) -> bool {
        self.names().any(|(_, name)| workbook::is_part(&name))
    }

    pub fn into_bytes(self) -> impl Read {
        Cursor::new(self.0.into_inner().into_inner())
    }

    pub fn member(&mut self) -> Result<impl Read, String> {
        let is_trace = |(_, name): &(usize, String)| {
            let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
            EXTENSIONS.contains(&&*extension) && !name.starts_with("__MACOSX/")
        };
        match &Vec::from_iter(self.names().filter(is_trace).take(2))[..] {
            [] => Err(no_trace("a zip of other files")),
            &[(member, _)] => self.0.by_index(member).map_err(damaged),
            [(_, first), (_, second), ..] => Err(format!(
                "this zip holds several files of traces, such as {} and {}; unpack it",
                excerpt(first.as_bytes()),
                excerpt(second.as_bytes())
            )),
        }
    }
}

fn damaged(cause: zip::result::ZipError) -> String {
    format!("this zip cannot be read: {cause}")
}
