//! Shows a solved maze, as text or as a picture.

use crate::picture::{Frame, Mark, Picture};

use crate::maze::grid::UNWRITTEN;
use crate::maze::{Cell, Heuristic, Kind, Maze, Solution, Solver};

impl Maze {
    /// The maze in its own symbols, with the way marked `$` from `S` to `G`.
    pub fn marked(&self, solution: &Solution) -> String {
        let written = |&symbol: &u8| if symbol == UNWRITTEN { b' ' } else { symbol };
        let mut symbols: Vec<u8> = self.symbols.iter().map(written).collect();
        if self.kind == Kind::Text {
            // The file's own marks may belong to another way than this one.
            let blank = if symbols.contains(&b'.') { b'.' } else { b' ' };
            symbols.iter_mut().filter(|symbol| b"SsGg$".contains(symbol)).for_each(|s| *s = blank);
        }
        let [start, goal] = solution.ends();
        let way = solution.cells().iter().map(|&cell| (cell, b'$'));
        for (cell, symbol) in way.chain([(goal, b'G'), (start, b'S')]) {
            symbols[self.node(cell) as usize] = symbol;
        }
        let rows = symbols.chunks(self.columns as usize);
        let lines = rows.map(|row| String::from_utf8_lossy(row.trim_ascii_end()));
        format!("{}\n", lines.collect::<Vec<_>>().join("\n").trim_end())
    }
}

impl Solver<'_> {
    /// An SVG picture of the last search, which found `solution`.
    pub fn to_svg(&self, solution: &Solution) -> String {
        let maze = self.board.maze;
        let square = |cell: Cell| [cell.column, cell.row];
        let centre = |cell: Cell| square(cell).map(f64::from);
        let mut picture = Picture::new(Frame::grid(maze.columns(), maze.rows()));
        let cells = maze.nodes().map(|node| maze.cell(node));
        picture.walls(cells.filter(|&cell| !maze.is_open(cell)).map(square));
        picture.settled_cells(self.settled().map(square));
        picture.route(solution.cells().iter().copied().map(centre));
        let [start, goal] = solution.ends();
        picture.mark(Mark::Start, centre(start));
        picture.mark(Mark::Goal, centre(goal));
        picture.to_svg(self.algorithm(), self.settled().len(), None)
    }

    /// `dijkstra` if there is no heuristic, and `astar` otherwise.
    pub fn algorithm(&self) -> &'static str {
        if self.heuristic == Heuristic::Zero { "dijkstra" } else { "astar" }
    }
}
