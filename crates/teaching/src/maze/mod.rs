//! Text mazes and Moving AI benchmark grids as a search space.
//!
//! ```
//! use route_teaching::maze::{Board, Heuristic, Maze, Moves};
//!
//! let maze = Maze::read("S#G\n...\n".as_bytes())?;
//! let board = Board::new(&maze, Moves::Four);
//! let solution = board.solver(Heuristic::Manhattan).solve(maze.start()?, maze.goal()?).unwrap();
//! assert_eq!(solution.length(), 4.0);
//! assert_eq!(maze.marked(&solution), "S#G\n$$$\n");
//! # Ok::<(), route_teaching::maze::Error>(())
//! ```

mod board;
mod drawing;
mod error;
mod grid;
mod read;
mod scenario;

pub use board::{Board, Heuristic, Moves, Solution, Solver};
pub use error::Error;
pub use grid::{Cell, Kind, Maze};
pub use scenario::Scenario;
