//! Races our A* against the `pathfinding` crate's, on one thread:
//!
//! ```text
//! cargo bench -p route-teaching --bench pathfinding -- "$PWD/FILE.map" "$PWD/FILE.map.scen"
//! ```
//!
//! Both get numbered cells, moves worked out beforehand, whole-number costs and the octile
//! heuristic, and both return the whole way. It fails if a length is wrong or the lead is too small.

use std::error::Error;
use std::f64::consts::SQRT_2;
use std::fs::File;
use std::time::{Duration, Instant};

use route_teaching::maze::{Board, Cell, Heuristic, Maze, Moves, Scenario};

const ROUNDS: usize = 5;
const LEAST_RATIO: f64 = 3.0;
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (STRAIGHT as f64 * SQRT_2) as u64 + 1;

/// The same grid for the other crate.
struct Peer {
    columns: u32,
    steps: Vec<(i32, u64)>,
    exits: Vec<u8>,
}

impl Peer {
    fn new(maze: &Maze) -> Self {
        let columns = maze.columns();
        let around = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let mut exits = vec![0; (columns * maze.rows()) as usize];
        for (node, exits) in (0u32..).zip(&mut exits) {
            for (bit, (y, x)) in around.into_iter().enumerate() {
                let swept = [(y, x), (y, 0), (0, x)].map(|(y, x)| Cell {
                    row: (node / columns).wrapping_add_signed(y),
                    column: (node % columns).wrapping_add_signed(x),
                });
                *exits |= u8::from(swept.iter().all(|&cell| maze.is_open(cell))) << bit;
            }
        }
        let step = |(y, x)| (y * columns as i32 + x, if x * y == 0 { STRAIGHT } else { DIAGONAL });
        Self { columns, steps: around.map(step).to_vec(), exits }
    }

    fn length(&self, Scenario { start, goal, .. }: &Scenario) -> Option<f64> {
        let successors = |&node: &u32| {
            let exits = self.exits[node as usize];
            let open = self.steps.iter().enumerate().filter(move |(bit, _)| exits >> bit & 1 == 1);
            open.map(move |(_, &(offset, cost))| (node.wrapping_add_signed(offset), cost))
        };
        let octile = |&node: &u32| {
            let y = u64::from(goal.row.abs_diff(node / self.columns));
            let x = u64::from(goal.column.abs_diff(node % self.columns));
            x.abs_diff(y) * STRAIGHT + x.min(y) * DIAGONAL
        };
        let [from, to] = [start, goal].map(|cell| cell.row * self.columns + cell.column);
        let found = pathfinding::prelude::astar(&from, successors, octile, |&node| node == to);
        found.map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}

fn timed(scenarios: &[Scenario], mut length: impl FnMut(&Scenario) -> Option<f64>) -> Duration {
    let began = Instant::now();
    for scenario in scenarios {
        let found = length(scenario);
        let is_right = found.is_some_and(|found| (found - scenario.expected).abs() < 0.001);
        assert!(is_right, "found {found:?} for {scenario:?}");
    }
    began.elapsed()
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let [map, scenarios] = &paths[..] else {
        eprintln!("skipped: give the absolute paths of a .map and a .scen file after `--`");
        return Ok(());
    };
    let maze = Maze::read(File::open(map)?)?;
    let scenarios = Scenario::read_all(File::open(scenarios)?, &maze)?;
    let (board, peer) = (Board::new(&maze, Moves::Eight), Peer::new(&maze));
    let mut solver = board.solver(Heuristic::Octile);

    let (mut ours, mut theirs) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        ours = ours.min(timed(&scenarios, |s| Some(solver.solve(s.start, s.goal)?.length())));
        theirs = theirs.min(timed(&scenarios, |s| peer.length(s)));
    }
    let ratio = theirs.div_duration_f64(ours);
    println!("{} scenarios, best of {ROUNDS} rounds", scenarios.len());
    println!("route        {ours:.1?}\npathfinding  {theirs:.1?}\nratio        {ratio:.2}");
    if ratio < LEAST_RATIO {
        return Err(format!("less than {LEAST_RATIO} times as fast").into());
    }
    Ok(())
}
