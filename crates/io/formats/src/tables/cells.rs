//! Cells of CSV, written.

use route_analysis::batch::Outcome;
use route_engine::Totals;
use route_graph::ErrorKind;
use route_graph::digits::push_tenths;
use route_input::cells::number;
use route_input::rows::Cells;

/// Appends a cell of text. An apostrophe goes before what a spreadsheet would run as a formula.
///
/// One that expects semicolons or tabs heeds no quotes in the middle of a line, so for it a new cell
/// starts after each of those, and after each line break.
pub fn push_text(out: &mut Vec<u8>, cell: &[u8]) {
    let starts_cell = |byte: &u8| matches!(byte, b';' | b'\t' | b'\r' | b'\n');
    if !cell.iter().any(|byte| matches!(byte, b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r')) {
        return push_quoted(out, cell);
    }
    let mut guarded = Vec::from_iter(matches!(cell, [b'\t' | b'\r', ..]).then_some(b'\''));
    for part in cell.split_inclusive(starts_cell) {
        let first = part.iter().find(|byte| !byte.is_ascii_whitespace() && **byte != b'"');
        let is_formula = matches!(first, Some(b'=' | b'+' | b'-' | b'@'))
            && number(part.strip_suffix(b";").unwrap_or(part)).is_none();
        guarded.extend(is_formula.then_some(b'\''));
        guarded.extend_from_slice(part);
    }
    push_quoted(out, &guarded);
}

/// Appends a cell of text as it is, for a table that no spreadsheet will see.
pub fn push_quoted(out: &mut Vec<u8>, cell: &[u8]) {
    let needs_quotes = cell.iter().any(|byte| b",\"\r\n".contains(byte));
    out.extend(needs_quotes.then_some(b'"'));
    for &byte in cell {
        out.extend((byte == b'"').then_some(byte));
        out.push(byte);
    }
    out.extend(needs_quotes.then_some(b'"'));
}

/// A row `is_rough` if one of its addresses was found only in part.
#[inline]
pub fn status<T>(outcome: &Result<T, ErrorKind>, is_rough: bool) -> &'static str {
    match outcome {
        Ok(_) if is_rough => "approximate",
        Ok(_) => "ok",
        Err(kind) => kind.status(),
    }
}

/// Appends some of a row's figures and its status.
#[inline]
pub fn push_outcome<const N: usize>(
    out: &mut Vec<u8>,
    outcome: &Outcome,
    is_rough: bool,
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
    out.extend_from_slice(status(outcome, is_rough).as_bytes());
}

/// The input's column names. One that the output has too is put out of its way: `input_status`.
pub(crate) fn kept_names<'a>(header: &Cells, own_names: impl Iterator<Item = &'a str>) -> Cells {
    let mut names: Cells = header.iter().map(|name| name.trim_ascii().into()).collect();
    for own in own_names {
        while let Some(index) = names.iter().position(|name| name == own.as_bytes()) {
            let mut name = names[index].clone();
            while names.contains(&name) {
                name.splice(..0, *b"input_");
            }
            names[index] = name;
        }
    }
    names
}
