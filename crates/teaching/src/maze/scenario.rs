//! Moving AI `.scen` files: pairs of cells with the published length between them.

use std::io::Read;

use rayon::prelude::*;

use crate::maze::read::read_text;
use crate::maze::{Board, Cell, Error, Heuristic, Maze};

/// One row of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// Where the way begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The shortest length with diagonal moves, according to the file.
    pub expected: f64,
}

impl Scenario {
    /// Reads every row, and checks that it fits the maze.
    pub fn read_all(input: impl Read, maze: &Maze) -> Result<Vec<Self>, Error> {
        let text = read_text(input)?;
        let is_row = |text: &str| {
            text.split_whitespace().next().is_some_and(|word| !word.eq_ignore_ascii_case("version"))
        };
        let rows = (1..).zip(text.lines()).filter(|(_, text)| is_row(text));
        let scenarios: Vec<Self> = rows
            .map(|(line, text)| {
                Self::parse(text, maze).map_err(|cause| Error::Line { line, cause })
            })
            .collect::<Result<_, _>>()?;
        if scenarios.is_empty() {
            return Err(Error::File("there are no scenarios in it".to_owned()));
        }
        Ok(scenarios)
    }

    fn parse(text: &str, maze: &Maze) -> Result<Self, String> {
        // From the right, because the map's name may hold spaces.
        let fields: Vec<&str> = text.split_whitespace().rev().take(9).collect();
        let [expected, goal_y, goal_x, start_y, start_x, height, width, _, _] = fields[..] else {
            return Err(
                "expected nine fields between tabs or spaces: bucket, map, width, height, \
                        start x, start y, goal x, goal y, length"
                    .to_owned(),
            );
        };
        let whole = |field: &str| {
            field.parse::<u32>().map_err(|_| format!("{field:?} is not a whole number from 0 up"))
        };
        let (columns, rows) = (maze.columns(), maze.rows());
        if (whole(width)?, whole(height)?) != (columns, rows) {
            return Err(format!("made for a map of {width}×{height}, not one of {columns}×{rows}"));
        }
        let cell = |x, y| {
            let cell = Cell { row: whole(y)?, column: whole(x)? };
            maze.contains(cell).then_some(cell).ok_or(format!("x {x}, y {y} is outside the map"))
        };
        let length = expected.parse().ok().filter(|length: &f64| length.is_finite());
        Ok(Self {
            start: cell(start_x, start_y)?,
            goal: cell(goal_x, goal_y)?,
            expected: length.ok_or_else(|| format!("the length {expected:?} is not a number"))?,
        })
    }
}

impl Board<'_> {
    /// Each scenario's length, if it has a way. Runs on all cores, and calls `done` after each.
    pub fn lengths(
        &self,
        scenarios: &[Scenario],
        heuristic: Heuristic,
        done: impl Fn() + Sync,
    ) -> Vec<Option<f64>> {
        let mut lengths = vec![None; scenarios.len()];
        // The files run from easy to hard, so threads take one row at a time, not a share each.
        scenarios.iter().zip(&mut lengths).par_bridge().for_each_init(
            || self.solver(heuristic),
            |solver, (scenario, length)| {
                *length = solver.solve(scenario.start, scenario.goal).map(|way| way.length());
                done();
            },
        );
        lengths
    }
}
