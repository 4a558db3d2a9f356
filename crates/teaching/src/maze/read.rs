//! Reads a maze from either format.

use std::io::Read;

use crate::limits::{MAX_MAZE_BYTES, MAX_MAZE_CELLS};

use crate::maze::grid::UNWRITTEN;
use crate::maze::{Error, Kind, Maze};

/// A line's number, from 1, and its text.
type Line<'a> = (usize, &'a str);

impl Maze {
    /// Reads a Moving AI map if the text starts with that header, and a text maze otherwise.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        let text = read_text(input)?;
        // Spaces at the end of a line are cells, unless this maze draws its open cells as dots.
        let padding: &[char] = if text.contains('.') { &['\n', ' '] } else { &['\n'] };
        let lines = text.trim_end_matches(padding).lines().map(|l| l.trim_end_matches(padding));
        let lines = (1..).zip(lines).skip_while(|(_, line)| line.is_empty());
        let first_word = text.split_whitespace().next();
        if first_word.is_some_and(|word| word.eq_ignore_ascii_case("type")) {
            moving_ai(lines.map(|(number, line)| (number, line.trim())))
        } else {
            let columns = lines.clone().map(|(_, row)| row.len()).max().unwrap_or(0);
            filled(Kind::Text, columns, lines)
        }
    }
}

pub(crate) fn read_text(input: impl Read) -> Result<String, Error> {
    let text = std::io::read_to_string(input.take(MAX_MAZE_BYTES as u64 + 1))?;
    if text.len() > MAX_MAZE_BYTES {
        return Err(Error::File(format!("larger than the limit of {} MiB", MAX_MAZE_BYTES >> 20)));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn moving_ai<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Maze, Error> {
    let mut lines = lines.filter(|(_, line)| !line.is_empty());
    let (mut height, mut width) = (None, None);
    for (line, text) in lines.by_ref() {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let fault = |cause: &str| Error::Line { line, cause: cause.to_owned() };
        let size = || value.trim().parse().map_err(|_| fault("the size must be a whole number"));
        match key.to_ascii_lowercase().as_str() {
            "type" => {}
            "height" => height = Some(size()?),
            "width" => width = Some(size()?),
            "map" => break,
            _ => return Err(fault("expected `height N`, `width N` or `map`")),
        }
    }
    let (Some(height), Some(width)): (Option<usize>, Option<usize>) = (height, width) else {
        return Err(Error::File("the header must give both height and width".to_owned()));
    };
    check_size(height, width)?;
    if let Some((line, row)) = lines.clone().find(|(_, row)| row.chars().count() != width) {
        let cause = format!("{} cells, but the header says width {width}", row.chars().count());
        return Err(Error::Line { line, cause });
    }
    match lines.clone().count() {
        rows if rows == height => filled(Kind::MovingAi, width, lines),
        rows => Err(Error::File(format!("{rows} rows, but the header says height {height}"))),
    }
}

fn filled<'a>(
    kind: Kind,
    columns: usize,
    rows: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Maze, Error> {
    let Some((first_line, _)) = rows.clone().next() else {
        return Err(Error::File("there is no maze in it".to_owned()));
    };
    for (line, row) in rows.clone() {
        if let Some((column, symbol)) = (1..).zip(row.chars()).find(|c| kind.is_open(c.1).is_none())
        {
            let cause = format!("unknown symbol {symbol:?} in column {column}: {}", kind.legend());
            return Err(Error::Line { line, cause });
        }
    }
    check_size(rows.clone().count(), columns)?;
    let mut symbols = Vec::new();
    for (_, row) in rows {
        symbols.extend(row.bytes().chain(std::iter::repeat(UNWRITTEN)).take(columns));
    }
    Ok(Maze { kind, columns: columns as u32, symbols, first_line })
}

fn check_size(rows: usize, columns: usize) -> Result<(), Error> {
    if rows.saturating_mul(columns) > MAX_MAZE_CELLS {
        let size = format!("{rows} rows of {columns} cells");
        return Err(Error::File(format!("{size} are past the limit of {MAX_MAZE_CELLS} cells")));
    }
    Ok(())
}
