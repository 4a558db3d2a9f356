//! Cells of CSV, written.

use route_analysis::batch::Outcome;
use route_engine::Totals;
use route_graph::ErrorKind;
use route_graph::digits::push_tenths;
use route_input::cells::number;

/// Appends a cell of text. An apostrophe goes before what a spreadsheet would run as a formula.
pub fn push_text(out: &mut Vec<u8>, cell: &[u8]) {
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

/// The status of a row that has no figures.
pub fn failure(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::NoRoute => "no_route",
        ErrorKind::NoRoadNearby => "no_road_nearby",
        ErrorKind::TooLong => "too_long",
        ErrorKind::NoMatch => "not_found",
        ErrorKind::Ambiguous => "ambiguous",
        _ => "bad_input",
    }
}

#[inline]
pub fn status<T>(outcome: &Result<T, ErrorKind>) -> &'static str {
    outcome.as_ref().map_or_else(|&kind| failure(kind), |_| "ok")
}

/// Appends some of a row's figures and its status.
#[inline]
pub fn push_outcome<const N: usize>(
    out: &mut Vec<u8>,
    outcome: &Outcome,
    figures: impl Fn(&Totals) -> [f64; N],
) {
    match outcome {
        Ok(totals) => {
            for figure in figures(totals) {
                push_tenths(out, figure);
                out.push(b',');
            }
        }
        Err(_) => out.extend([b','; N]),
    }
    out.extend_from_slice(status(outcome).as_bytes());
}
