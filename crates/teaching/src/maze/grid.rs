//! A rectangle of cells, as its file spelled them.

use std::fmt;
use std::str::FromStr;

use crate::maze::{Error, Solution};

/// A cell past the end of a short line. It is open, as it looks: editors strip trailing spaces.
pub(crate) const UNWRITTEN: u8 = 0;

/// A place in a maze, counted from 0 at the top left. It reads and prints as `ROW,COL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Moving AI's `y`.
    pub row: u32,
    /// Moving AI's `x`.
    pub column: u32,
}

impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cell = text.split_once(',').and_then(|(row, column)| {
            Some(Self { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? })
        });
        cell.ok_or("expected ROW,COL, both counted from 0, such as 1,1")
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// The format of a maze's file, which gives its symbols their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Drawn with `*` or `#`, and `S` and `G` for the ends.
    Text,
    /// A Moving AI `.map` file, in which `S` and `G` are kinds of ground.
    MovingAi,
}

impl Kind {
    /// Whether a symbol can be walked on, or `None` if it has no meaning.
    pub(crate) fn is_open(self, symbol: char) -> Option<bool> {
        match (self, symbol.to_ascii_uppercase()) {
            (_, '.' | 'S' | 'G') | (Self::Text, ' ' | '$') => Some(true),
            (Self::Text, '*' | '#') | (Self::MovingAi, '@' | 'O' | 'T' | 'W') => Some(false),
            _ => None,
        }
    }

    pub(crate) fn legend(self) -> &'static str {
        match self {
            Self::Text => "walls are * or #, open cells are spaces or dots, the ends are S and G",
            Self::MovingAi => "open cells are . G or S, and walls are @ O T or W",
        }
    }
}

/// A maze or a benchmark grid.
#[derive(Clone, Debug)]
pub struct Maze {
    pub(crate) kind: Kind,
    pub(crate) columns: u32,
    /// Row by row, with short rows filled up with [`UNWRITTEN`].
    pub(crate) symbols: Vec<u8>,
    /// The line of the file that holds row 0.
    pub(crate) first_line: usize,
}

impl Maze {
    /// The format that it was read from.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its height.
    pub fn rows(&self) -> u32 {
        self.symbols.len() as u32 / self.columns
    }

    /// Its width.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The first line of the file that the way crosses past its end. Its author may have meant
    /// no cells to be there.
    pub fn overrun_line(&self, solution: &Solution) -> Option<usize> {
        let overrun = solution.cells().iter().find(|&&cell| self.symbol(cell) == UNWRITTEN);
        overrun.map(|&cell| self.line(cell))
    }

    /// Whether the cell lies inside the maze.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.column < self.columns
    }

    /// Whether the cell lies inside the maze and is no wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && self.kind.is_open(self.symbol(cell).into()) != Some(false)
    }

    /// The one cell marked `S`.
    pub fn start(&self) -> Result<Cell, Error> {
        self.only('S', "start")
    }

    /// The one cell marked `G`.
    pub fn goal(&self) -> Result<Cell, Error> {
        self.only('G', "goal")
    }

    fn only(&self, letter: char, role: &str) -> Result<Cell, Error> {
        let marks = |&node: &u32| {
            self.kind == Kind::Text
                && letter.eq_ignore_ascii_case(&self.symbols[node as usize].into())
        };
        let mut cells = self.nodes().filter(marks).map(|node| self.cell(node));
        match (cells.next(), cells.next()) {
            (Some(cell), None) => Ok(cell),
            (Some(first), Some(second)) => Err(Error::Line {
                line: self.line(second),
                cause: format!(
                    "a second {letter} in column {}; the first is on line {}, in column {}",
                    second.column + 1,
                    self.line(first),
                    first.column + 1
                ),
            }),
            (None, _) => Err(Error::File(format!("no {letter} marks the {role}"))),
        }
    }

    fn symbol(&self, cell: Cell) -> u8 {
        self.symbols[self.node(cell) as usize]
    }

    fn line(&self, cell: Cell) -> usize {
        self.first_line + cell.row as usize
    }

    pub(crate) fn nodes(&self) -> std::ops::Range<u32> {
        0..self.symbols.len() as u32
    }

    pub(crate) fn node(&self, cell: Cell) -> u32 {
        cell.row * self.columns + cell.column
    }

    pub(crate) fn cell(&self, node: u32) -> Cell {
        Cell { row: node / self.columns, column: node % self.columns }
    }
}
