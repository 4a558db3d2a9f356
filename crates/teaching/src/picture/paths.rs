//! Lines and cells as compact `<path>` elements. Detail too fine to see is left out, so a file's
//! size follows what the page can show more than the size of the map.

use rustc_hash::FxHashSet;

use crate::picture::frame::{Dot, Frame, Position};

/// XML parsers refuse very long attributes, so a path holds only this many pieces.
const PIECES_PER_PATH: usize = 4000;

/// A shape point nearer than this to the one before it is dropped, in page units.
const FINEST_BEND: i64 = 4;

/// With more lines than this, their points move to a coarser lattice, where many coincide.
const CROWD: usize = 60_000;

/// Grids are sampled down to at most this many cells a side.
const FINEST_GRID: f64 = 1024.0;

/// The stretches of each line that cross the frame.
pub(crate) fn visible<L>(frame: &Frame, lines: impl IntoIterator<Item = L>) -> Vec<Vec<Dot>>
where
    L: IntoIterator<Item = Position>,
{
    let size = frame.size();
    let beyond = |a: Dot, b: Dot| (0..2).any(|i| a[i].max(b[i]) < 0 || a[i].min(b[i]) > size[i]);
    let mut stretches = Vec::new();
    let mut dots = Vec::new();
    for line in lines {
        dots.clear();
        dots.extend(line.into_iter().map(|point| frame.dot(point)));
        let runs = dots.chunk_by(|&a, &b| !beyond(a, b));
        stretches.extend(runs.filter(|run| run.len() > 1).map(thinned));
    }
    stretches
}

fn thinned(dots: &[Dot]) -> Vec<Dot> {
    let (last, rest) = (dots[dots.len() - 1], &dots[..dots.len() - 1]);
    let mut kept = rest.to_vec();
    kept.dedup_by(|a, b| (0..2).all(|i| (a[i] - b[i]).abs() < FINEST_BEND));
    kept.push(last);
    kept
}

/// Draws the lines of several layers, and no segment twice.
pub(crate) struct Pen {
    lattice: i64,
    drawn: FxHashSet<[Dot; 2]>,
}

impl Pen {
    pub(crate) fn for_count(lines: usize) -> Self {
        Self { lattice: (1 + lines / CROWD).min(6) as i64, drawn: FxHashSet::default() }
    }

    pub(crate) fn lines(&mut self, lines: &[Vec<Dot>]) -> String {
        let pieces: Vec<String> = lines.iter().map(|line| self.line(line)).collect();
        paths(&pieces)
    }

    fn line(&mut self, line: &[Dot]) -> String {
        let mut text = String::new();
        let mut at = None;
        for pair in line.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|dot| dot.map(|v| v - v % self.lattice));
            if a != b && self.drawn.insert([a.min(b), a.max(b)]) {
                if at != Some(a) {
                    text += &format!("M{} {}", a[0], a[1]);
                }
                text += &format!("l{} {}", b[0] - a[0], b[1] - a[1]);
                at = Some(b);
            }
        }
        text
    }
}

/// Cells as one rectangle for each run along a row.
pub(crate) fn cells(frame: &Frame, cells: impl IntoIterator<Item = [u32; 2]>) -> String {
    let stride = (frame.span() / FINEST_GRID).ceil().max(1.0) as u32;
    let sampled = cells.into_iter().filter(|cell| cell.iter().all(|v| v % stride == 0));
    let mut cells: Vec<[u32; 2]> = sampled.collect();
    cells.sort_unstable_by_key(|&[column, row]| (row, column));
    let corner = |cell: [u32; 2]| frame.dot(cell.map(|v| f64::from(v) - 0.5));
    let rectangle = |run: &[[u32; 2]]| {
        let [left, top] = corner(run[0]);
        let [right, bottom] = corner(run[run.len() - 1].map(|v| v + stride));
        format!("M{left} {top}H{right}v{}H{left}z", (bottom - top).max(1))
    };
    let runs = cells.chunk_by(|a, b| a[1] == b[1] && b[0] <= a[0] + stride);
    paths(&runs.map(rectangle).collect::<Vec<_>>())
}

fn paths(pieces: &[String]) -> String {
    let data = pieces.chunks(PIECES_PER_PATH).map(<[String]>::concat);
    data.filter(|d| !d.is_empty()).map(|d| format!("<path d=\"{d}\"/>\n")).collect()
}
