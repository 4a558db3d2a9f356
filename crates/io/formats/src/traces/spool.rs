//! Holds the fixes of a file until it has all been read.
//!
//! Only then is a trace known to be whole, since vehicles' rows may be interleaved. Beyond a few
//! megabytes they wait in a temporary file, so that memory follows the longest trace.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use route_graph::LatLon;
use route_graph::Point;
use route_matching::{Fix, MAX_FIXES};

const MOST_ROWS_HELD: usize = 1 << 18;
const ROW_BYTES: usize = 16;
/// No latitude is this.
const UNREADABLE: i32 = i32::MIN;

/// The fixes of one vehicle, track or feature.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// Its id or name in the file, or else its number, from 1.
    pub id: String,
    /// Its fixes, in the file's order. If there are too many to match, only the first of them.
    pub fixes: Vec<Fix>,
    /// The indexes, among its rows, of those that have no readable place and so are no fix.
    pub unreadable: Vec<usize>,
}

#[derive(Default)]
struct TraceRows {
    held: Vec<[u8; ROW_BYTES]>,
    /// Where in the file its earlier rows are: the first of each run, and how many.
    runs: Vec<(u64, u32)>,
    rows: usize,
}

#[derive(Default)]
pub(super) struct Spool {
    traces: Vec<TraceRows>,
    /// The traces that hold any rows, and how many those are.
    holding: Vec<usize>,
    held: usize,
    file: Option<File>,
    spilled: u64,
    pub rows: u64,
}

impl Spool {
    /// Makes room for another trace.
    pub fn add(&mut self) {
        self.traces.push(TraceRows::default());
    }

    pub fn push(
        &mut self,
        trace: usize,
        place: Option<LatLon>,
        time_s: Option<f64>,
    ) -> io::Result<()> {
        let stored = &mut self.traces[trace];
        if stored.rows > MAX_FIXES {
            return Ok(());
        }
        let point = place.map_or(Point { lat_e7: UNREADABLE, lon_e7: 0 }, Point::of);
        let mut row = [0; ROW_BYTES];
        row[..4].copy_from_slice(&point.lat_e7.to_ne_bytes());
        row[4..8].copy_from_slice(&point.lon_e7.to_ne_bytes());
        row[8..].copy_from_slice(&time_s.unwrap_or(f64::NAN).to_ne_bytes());
        if stored.held.is_empty() {
            self.holding.push(trace);
        }
        stored.held.push(row);
        stored.rows += 1;
        (self.held, self.rows) = (self.held + 1, self.rows + 1);
        if self.held < MOST_ROWS_HELD { Ok(()) } else { self.spill() }
    }

    fn spill(&mut self) -> io::Result<()> {
        let file = self.file.take().map_or_else(tempfile::tempfile, Ok)?;
        let mut out = BufWriter::new(self.file.insert(file));
        for trace in self.holding.drain(..) {
            let stored = &mut self.traces[trace];
            let rows = std::mem::take(&mut stored.held);
            out.write_all(rows.as_flattened())?;
            stored.runs.reserve_exact(1);
            stored.runs.push((self.spilled, rows.len() as u32));
            self.spilled += rows.len() as u64;
        }
        self.held = 0;
        out.flush()
    }

    /// Takes out a trace. Nothing may be pushed after this.
    pub fn take(&mut self, trace: usize, id: String) -> io::Result<Trace> {
        let stored = std::mem::take(&mut self.traces[trace]);
        let mut spilled = Vec::new();
        if let Some(file) = &mut self.file {
            for (first, count) in stored.runs {
                let start = spilled.len();
                spilled.resize(start + count as usize, [0; ROW_BYTES]);
                file.seek(SeekFrom::Start(first * ROW_BYTES as u64))?;
                file.read_exact(spilled[start..].as_flattened_mut())?;
            }
        }
        let mut trace =
            Trace { id, fixes: Vec::with_capacity(stored.rows), unreadable: Vec::new() };
        for (index, row) in spilled.iter().chain(&stored.held).enumerate() {
            match fix(row) {
                Some(fix) => trace.fixes.push(fix),
                None => trace.unreadable.push(index),
            }
        }
        Ok(trace)
    }
}

fn fix(row: &[u8; ROW_BYTES]) -> Option<Fix> {
    let [lat_e7, lon_e7] = [0, 1].map(|index| i32::from_ne_bytes(row.as_chunks().0[index]));
    let mut fix = Fix::from(Point { lat_e7, lon_e7 }.lat_lon());
    fix.time_s = Some(f64::from_ne_bytes(row.as_chunks().0[1])).filter(|time| !time.is_nan());
    (lat_e7 != UNREADABLE).then_some(fix)
}
