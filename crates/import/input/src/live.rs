//! A live file: speeds and closures by way, or by pair of nodes as OSRM's traffic files have them.

use jiff::Timestamp;
use route_graph::Error;

use crate::cells::{self, number};
use crate::columns::Column;
use crate::limits::MAX_TABLE_SPEEDS;
use crate::reader::{TableInput, sniff};
use crate::sheet::{Row, SEPARATORS, Sheet};
use crate::speeds::{self, Direction, osm_id};
use crate::time::Time;

const UNTIL: Column = Column::named(
    "until",
    false,
    &["until", "validuntil", "validto", "end", "ends", "endtime", "expires", "expiry"],
);
const SINCE: Column = Column::named(
    "since",
    false,
    &["since", "from", "validfrom", "start", "starts", "starttime", "begin", "begins"],
);
const FROM_NODE: Column =
    Column::named("from_node", true, &["fromnode", "fromnodeid", "fromosmid", "from", "u"]);
const TO_NODE: Column =
    Column::named("to_node", true, &["tonode", "tonodeid", "toosmid", "to", "v"]);
/// Both layouts have it, so it must not decide between them. It is asked for afterwards.
const SPEED: Column = {
    let mut speed = Column::SPEED;
    speed.is_required = false;
    speed
};
const BY_WAY: [Column; 5] = [Column::WAY_ID, SPEED, Column::DIRECTION, UNTIL, SINCE];
const BY_NODES: [Column; 5] = [FROM_NODE, TO_NODE, Column::SPEED, UNTIL, SINCE];
/// Enough for the start of the first row.
const START_BYTES: u64 = 1024;

/// What a row is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Way(i64, Direction),
    /// From one node of a way to the next.
    Segment([i64; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LiveRow {
    pub extent: Extent,
    /// Zero closes.
    pub kmh: f64,
    pub until: Option<Time>,
}

/// Reads every row. Any bad one is an error. `name` is for messages.
pub fn read<'a>(name: &str, input: impl Into<TableInput<'a>>) -> Result<Vec<LiveRow>, Error> {
    let sniffed = sniff(input.into(), START_BYTES);
    let (start, text, reader) = sniffed.map_err(|cause| Error::file(name, cause))?;
    let mut sheet = match separator_of_bare_rows(&start) {
        Some(separator) => {
            let mut sheet = Sheet::without_header(name, text, &reader, separator);
            // OSRM's further columns, a routing weight and a comment, are passed over.
            (sheet.layout, sheet.indexes) = (1, vec![Some(0), Some(1), Some(2), None, None]);
            sheet
        }
        None => Sheet::with_layouts(name, reader.input(text), &[&BY_WAY, &BY_NODES])?,
    };
    if sheet.indexes[1].is_none() {
        return Err(Error::file(name, "no column is named speed_kmh"));
    }
    let mut rows = Vec::new();
    while let Some(row) = sheet.next_row(true)? {
        if rows.len() == MAX_TABLE_SPEEDS {
            let cause = format_args!("a live file may have at most {MAX_TABLE_SPEEDS} rows");
            return Err(sheet.error(row.line, cause));
        }
        rows.push(live_row(&mut sheet, &row).map_err(|cause| sheet.error(row.line, cause))?);
    }
    Ok(rows)
}

/// The separator, if the text starts with two nodes and a speed, and so has no header.
fn separator_of_bare_rows(start: &[u8]) -> Option<u8> {
    let line = start.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next()?;
    SEPARATORS.into_iter().find(|separator| {
        let cells = line.split(|byte| byte == separator).map(<[u8]>::trim_ascii);
        let cells = cells.map(|cell| cell.strip_prefix(b"\"").unwrap_or(cell));
        let cells = cells.map(|cell| cell.strip_suffix(b"\"").unwrap_or(cell));
        matches!(Vec::from_iter(cells)[..], [from, to, kmh, ..]
            if osm_id(from, "node").is_ok() && osm_id(to, "node").is_ok() && number(kmh).is_some())
    })
}

fn live_row(sheet: &mut Sheet<'_>, row: &Row) -> Result<LiveRow, String> {
    let (extent, kmh) = if sheet.layout == 0 {
        let speed = speeds::speed(sheet, row)?;
        (Extent::Way(speed.way_id, speed.direction), speed.kmh)
    } else {
        if !sheet.header.is_empty() {
            sheet.check_width(row)?;
        }
        let (from, to) = (osm_id(sheet.cell(row, 0), "node")?, osm_id(sheet.cell(row, 1), "node")?);
        let kmh = speeds::kmh(sheet.cell(row, 2), format_args!("from node {from} to {to}"))?;
        (Extent::Segment([from, to]), kmh)
    };
    check_begun(sheet, row)?;
    Ok(LiveRow { extent, kmh, until: until(sheet, row)? })
}

/// Fails for roadworks that are only planned, which must not close a road today.
fn check_begun(sheet: &mut Sheet<'_>, row: &Row) -> Result<(), String> {
    // Such a column may as well hold a street's name or a node.
    let Some(at) = sheet.indexes[4].filter(|&at| number(row.cell(at)).is_none()) else {
        return Ok(());
    };
    let time = sheet.in_iso(row.cell(at), at).and_then(|cell| cells::time(&cell));
    // The road is not yet known, so a local time is read in the zone that is farthest ahead.
    let soonest = time.map(|time| time.instant(|| jiff::tz::offset(14).to_time_zone()));
    match soonest.is_ok_and(|soonest| soonest > Timestamp::now()) {
        true => Err(format!(
            "it starts at {}, but a row holds as soon as it is in the file; leave it out until then",
            cells::excerpt(row.cell(at))
        )),
        false => Ok(()),
    }
}

fn until(sheet: &mut Sheet<'_>, row: &Row) -> Result<Option<Time>, String> {
    let Some(at) = sheet.indexes[3].filter(|&at| !row.cell(at).is_empty()) else { return Ok(None) };
    let time = sheet.in_iso(row.cell(at), at).and_then(|cell| cells::time(&cell));
    let time = time.map_err(|cause| format!("until is {cause}"))?;
    Ok(Some(time).filter(|&time| time != Time::ANY))
}
