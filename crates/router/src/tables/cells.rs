//! Single cells, read and written.

use crate::output::whole_tenths;
use crate::{ErrorKind, LatLon, Totals};

/// A cell in quotes, cut short and made safe for a message.
pub(super) fn excerpt(cell: &[u8]) -> String {
    const LONGEST: usize = 80;
    let dots = if cell.len() > LONGEST { "…" } else { "" };
    format!("{:?}{dots}", String::from_utf8_lossy(&cell[..cell.len().min(LONGEST)]))
}

/// A number with a decimal point or a decimal comma.
pub(super) fn number(cell: &[u8]) -> Option<f64> {
    let text = str::from_utf8(cell).ok()?.trim();
    let number = text.parse().or_else(|_| text.replace(',', ".").parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

/// Why a row has no place.
#[derive(Clone)]
pub(super) struct Flaw {
    pub cause: String,
    /// The place that it would have with latitude and longitude swapped.
    pub swapped: Option<LatLon>,
}

impl From<String> for Flaw {
    fn from(cause: String) -> Self {
        Self { cause, swapped: None }
    }
}

pub(super) fn place(lat: &[u8], lon: &[u8]) -> Result<LatLon, Flaw> {
    if let Some((lat, lon)) = number(lat).zip(number(lon)) {
        return place_at(lat, lon);
    }
    let text = format!("{}; {}", String::from_utf8_lossy(lat), String::from_utf8_lossy(lon));
    text.parse().map_err(|_| {
        format!("{} and {} are not a latitude and a longitude", excerpt(lat), excerpt(lon)).into()
    })
}

pub(super) fn place_at(lat: f64, lon: f64) -> Result<LatLon, Flaw> {
    LatLon::new(lat, lon).map_err(|cause| {
        let hint = match lat.abs().min(lon.abs()) > 360.0 {
            true => "; places must be in degrees of WGS 84 (EPSG:4326)",
            false => "",
        };
        Flaw { cause: format!("{cause}{hint}"), swapped: LatLon::new(lon, lat).ok() }
    })
}

/// Appends a cell of text. An apostrophe goes before what a spreadsheet would run as a formula.
pub(super) fn push_text(out: &mut Vec<u8>, cell: &[u8]) {
    let is_formula = matches!(cell, [b'\t' | b'\r', ..])
        || matches!(cell.trim_ascii(), [b'=' | b'+' | b'-' | b'@', ..]) && number(cell).is_none();
    let needs_quotes = cell.iter().any(|byte| b",\"\r\n".contains(byte));
    out.extend(needs_quotes.then_some(b'"'));
    out.extend(is_formula.then_some(b'\''));
    for &byte in cell {
        out.extend((byte == b'"').then_some(byte));
        out.push(byte);
    }
    out.extend(needs_quotes.then_some(b'"'));
}

/// Appends metres or seconds, as JSON shows them once they are rounded.
#[inline]
pub(super) fn push_figure(out: &mut Vec<u8>, figure: f64) {
    let tenths = whole_tenths(figure);
    out.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
    out.extend_from_slice(&[b'.', b'0' + (tenths % 10) as u8]);
}

/// The figures of a row of output, or why it has none. A row that is no trip is a usage error.
pub(super) type Outcome = Result<Totals, ErrorKind>;

#[inline]
pub(super) fn status(outcome: &Outcome) -> &'static str {
    match outcome {
        Ok(_) => "ok",
        Err(ErrorKind::NoRoute) => "no_route",
        Err(ErrorKind::NoRoadNearby) => "no_road_nearby",
        Err(ErrorKind::Usage | ErrorKind::File) => "bad_input",
    }
}

/// Ends a row with some of its figures and its status.
#[inline]
pub(super) fn push_outcome<const N: usize>(
    out: &mut Vec<u8>,
    outcome: &Outcome,
    figures: impl Fn(&Totals) -> [f64; N],
) {
    match outcome {
        Ok(totals) => {
            for figure in figures(totals) {
                push_figure(out, figure);
                out.push(b',');
            }
        }
        Err(_) => out.extend([b','; N]),
    }
    out.extend_from_slice(status(outcome).as_bytes());
    out.push(b'\n');
}
