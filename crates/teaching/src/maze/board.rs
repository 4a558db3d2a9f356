//! A maze with its rule of movement: the space that A* searches (Hart, Nilsson and Raphael 1968).

use std::f64::consts::SQRT_2;

use route_astar::{Search, Space};

use crate::maze::{Cell, Maze};

/// Whole-number costs make equally long ways tie exactly, which sums of floats do not.
const STRAIGHT: u64 = 1 << 32;
/// Rounded up, so that the straight line stays a lower bound.
const DIAGONAL: u64 = (STRAIGHT as f64 * SQRT_2) as u64 + 1;

/// Rows down and columns right: the four straight moves, then the four diagonals.
const DIRECTIONS: [(i32, i32); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Where one move may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// Along rows and columns.
    Four = 4,
    /// Diagonally too, at a cost of √2, but never across the corner of a wall.
    Eight = 8,
}

impl Moves {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Four, Self::Eight];

    /// `4` or `8`.
    pub fn name(self) -> &'static str {
        if self == Self::Four { "4" } else { "8" }
    }
}

/// A*'s estimate of the distance that remains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// The straight line.
    Euclidean,
    /// Rows plus columns.
    Manhattan,
    /// The way with diagonal moves, were there no walls.
    Octile,
    /// None, which makes A* Dijkstra's algorithm.
    Zero,
}

impl Heuristic {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Euclidean, Self::Manhattan, Self::Octile, Self::Zero];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Euclidean => "euclidean",
            Self::Manhattan => "manhattan",
            Self::Octile => "octile",
            Self::Zero => "zero",
        }
    }

    /// The closest estimate that never overestimates with these moves.
    pub fn best_for(moves: Moves) -> Self {
        match moves {
            Moves::Four => Self::Manhattan,
            Moves::Eight => Self::Octile,
        }
    }

    /// Whether the way found with these moves may be longer than the shortest.
    pub fn can_overestimate(self, moves: Moves) -> bool {
        (self, moves) == (Self::Manhattan, Moves::Eight)
    }

    #[inline]
    fn estimate(self, from: Cell, to: Cell) -> u64 {
        let rows = u64::from(from.row.abs_diff(to.row));
        let columns = u64::from(from.column.abs_diff(to.column));
        match self {
            Self::Euclidean => {
                (((rows * rows + columns * columns) as f64).sqrt() * STRAIGHT as f64) as u64
            }
            Self::Manhattan => (rows + columns) * STRAIGHT,
            Self::Octile => rows.abs_diff(columns) * STRAIGHT + rows.min(columns) * DIAGONAL,
            Self::Zero => 0,
        }
    }
}

/// A maze with every cell's moves worked out. Many solvers can share one.
pub struct Board<'a> {
    pub(crate) maze: &'a Maze,
    /// For each cell, a bit for each of the `DIRECTIONS` that is open.
    exits: Vec<u8>,
    /// What each direction adds to a node's number, and costs.
    steps: [(i32, u64); 8],
}

impl<'a> Board<'a> {
    /// Works out the moves.
    pub fn new(maze: &'a Maze, moves: Moves) -> Self {
        let exits = |node| {
            let Cell { row, column } = maze.cell(node);
            let open = |down, right| {
                let (row, column) =
                    (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                maze.is_open(Cell { row, column })
            };
            // For a straight move, the two cells "beside" it are its own ends.
            let allowed = |(down, right)| open(down, right) && open(down, 0) && open(0, right);
            (0..moves as usize).map(|i| u8::from(allowed(DIRECTIONS[i])) << i).sum()
        };
        let steps = DIRECTIONS.map(|(down, right)| {
            let cost = if down == 0 || right == 0 { STRAIGHT } else { DIAGONAL };
            (down * maze.columns as i32 + right, cost)
        });
        Self { maze, exits: maze.nodes().map(exits).collect(), steps }
    }

    /// A solver for any number of searches, one after the other.
    pub fn solver(&self, heuristic: Heuristic) -> Solver<'_> {
        Solver { board: self, heuristic, search: Search::default() }
    }
}

impl Space for Board<'_> {
    type Cost = u64;

    fn node_count(&self) -> usize {
        self.exits.len()
    }

    #[inline]
    fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, u64)) {
        let mut exits = self.exits[node as usize];
        while exits != 0 {
            let (offset, cost) = self.steps[exits.trailing_zeros() as usize];
            visit(node.wrapping_add_signed(offset), cost);
            exits &= exits - 1;
        }
    }
}

/// Searches a board, and remembers what the last search settled.
pub struct Solver<'a> {
    pub(crate) board: &'a Board<'a>,
    pub(crate) heuristic: Heuristic,
    search: Search<u64>,
}

impl Solver<'_> {
    /// The way between two cells, if both are open and there is one.
    pub fn solve(&mut self, start: Cell, goal: Cell) -> Option<Solution> {
        let (maze, heuristic) = (self.board.maze, self.heuristic);
        if !maze.is_open(start) || !maze.is_open(goal) {
            return None;
        }
        let estimate = |node| Some(heuristic.estimate(maze.cell(node), goal));
        let [starts, goals] = [start, goal].map(|cell| [(maze.node(cell), 0)]);
        let path = self.search.shortest_path(self.board, estimate, &starts, &goals)?;
        Some(Solution { cells: path.nodes.into_iter().map(|node| maze.cell(node)).collect() })
    }

    /// The cells that the last search settled, in order.
    pub fn settled(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.search.settled().iter().map(|&node| self.board.maze.cell(node))
    }
}

/// A way through a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    cells: Vec<Cell>,
}

impl Solution {
    /// Every cell, both ends included.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The straight moves, plus √2 for each diagonal one.
    pub fn length(&self) -> f64 {
        let is_diagonal = |m: &&[Cell]| m[0].row != m[1].row && m[0].column != m[1].column;
        let diagonals = self.cells.windows(2).filter(is_diagonal).count();
        (self.cells.len() - 1 - diagonals) as f64 + diagonals as f64 * SQRT_2
    }

    pub(crate) fn ends(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[self.cells.len() - 1]]
    }
}
