//! `route maze`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use route_router::maze::{Board, Cell, Heuristic, Kind, Maze, Moves, Scenario};
use route_router::{Algorithm, Format};

use crate::failure::{Failure, note, note_search, usage};
use crate::output::{Output, OutputArgs};
use crate::values::one_of;
use crate::{progress, tables};

/// Some published scenario files give their lengths to only two decimals.
const SCENARIO_TOLERANCE: f64 = 0.01;

#[derive(clap::Args)]
pub struct Args {
    /// A text maze (* or # for walls, S and G for the ends) or a Moving AI .map file; - is stdin
    file: PathBuf,
    /// The start, counted from 0 [default: the S]
    #[arg(long, value_name = "ROW,COL")]
    from: Option<Cell>,
    /// The goal [default: the G]
    #[arg(long, value_name = "ROW,COL")]
    to: Option<Cell>,
    /// 8 adds diagonals, which cost √2 and cut no corner [default: 4, or 8 for a .map file]
    #[arg(long, value_parser = one_of(Moves::ALL, Moves::name))]
    moves: Option<Moves>,
    /// The estimate of the way that remains [default: manhattan for 4 moves, octile for 8]
    #[arg(long, ignore_case = true, value_parser = one_of(Heuristic::ALL, Heuristic::name))]
    heuristic: Option<Heuristic>,
    /// How to search; dijkstra is A* with the zero heuristic
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    algorithm: Algorithm,
    /// Solve each row of a Moving AI .scen file, and write CSV
    #[arg(long, value_name = "FILE.scen", conflicts_with_all = ["from", "to", "stats"])]
    scenarios: Option<PathBuf>,
    /// Say on stderr how many cells the search settled, and its time
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let formats: &[_] =
        if args.scenarios.is_some() { &[Format::Csv] } else { &[Format::Text, Format::Svg] };
    let output = args.output.resolve(formats, args.scenarios.iter().chain([&args.file]))?;
    let maze = read(&args.file, |input| Maze::read(input))?;
    let moves = args.moves.unwrap_or(match maze.kind() {
        Kind::Text => Moves::Four,
        Kind::MovingAi => Moves::Eight,
    });
    let (board, heuristic) = (Board::new(&maze, moves), args.heuristic(moves)?);
    match &args.scenarios {
        Some(path) => {
            let scenarios = read(path, |input| Scenario::read_all(input, &maze))?;
            solve_all(&board, heuristic, &scenarios, &output)
        }
        None => solve_one(args, &maze, &board, heuristic, &output),
    }
}

impl Args {
    fn heuristic(&self, moves: Moves) -> Result<Heuristic> {
        let heuristic = match (self.algorithm, self.heuristic) {
            (Algorithm::Dijkstra, None | Some(Heuristic::Zero)) => Heuristic::Zero,
            (Algorithm::Dijkstra, Some(_)) => {
                return Err(usage(
                    "--algorithm dijkstra uses no --heuristic; leave one of them out",
                ));
            }
            (_, chosen) => chosen.unwrap_or(Heuristic::best_for(moves)),
        };
        if heuristic.can_overestimate(moves) {
            note(format_args!(
                "warning: {} can overestimate with diagonal moves, so the way may not be the shortest",
                heuristic.name()
            ));
        }
        Ok(heuristic)
    }

    /// The cell that an option gives, or else the one that the file marks.
    fn end(
        &self,
        maze: &Maze,
        (option, given): (&str, Option<Cell>),
        marked: fn(&Maze) -> Result<Cell, route_router::maze::Error>,
    ) -> Result<Cell> {
        let (rows, columns) = (maze.rows(), maze.columns());
        match given {
            Some(cell) if maze.is_open(cell) => Ok(cell),
            Some(cell) if maze.contains(cell) => {
                Err(usage(format_args!("{option} {cell} is a wall")))
            }
            Some(cell) => Err(usage(format_args!(
                "{option} {cell} is outside the maze: it has {rows} rows and {columns} columns, \
                 counted from 0"
            ))),
            None if maze.kind() == Kind::MovingAi => Err(usage(
                "a .map file marks no ends; give --from ROW,COL and --to ROW,COL, or --scenarios",
            )),
            None => marked(maze).with_context(|| name(&self.file)),
        }
    }
}

fn solve_one(
    args: &Args,
    maze: &Maze,
    board: &Board<'_>,
    heuristic: Heuristic,
    output: &Output<'_>,
) -> Result<()> {
    let start = args.end(maze, ("--from", args.from), Maze::start)?;
    let goal = args.end(maze, ("--to", args.to), Maze::goal)?;
    let mut solver = board.solver(heuristic);
    let began = Instant::now();
    let solution = solver.solve(start, goal);
    if args.stats {
        note_search(solver.algorithm(), solver.settled().len(), "cells", began.elapsed());
    }
    let solution = solution.ok_or_else(|| {
        Failure::NoRoute(format!("no route from {start} to {goal}: walls part them"))
    })?;
    if let Some(line) = maze.overrun_line(&solution) {
        note(format_args!(
            "warning: the way runs past the end of line {line}, which counts as open"
        ));
    }
    output.write_text(&match output.format {
        Format::Svg => solver.to_svg(&solution),
        _ => format!("{}length: {}\n", maze.marked(&solution), rounded(solution.length())),
    })
}

fn solve_all(
    board: &Board<'_>,
    heuristic: Heuristic,
    scenarios: &[Scenario],
    output: &Output<'_>,
) -> Result<()> {
    let bar = progress::bar("solving scenarios", scenarios.len() as u64);
    let lengths = board.lengths(scenarios, heuristic, || bar.inc(1));
    drop(bar);
    let mut matches = 0;
    let mut csv = "start_x,start_y,goal_x,goal_y,length,expected\n".to_owned();
    for (Scenario { start, goal, expected }, length) in scenarios.iter().zip(lengths) {
        matches += usize::from(length.is_some_and(|l| (l - expected).abs() <= SCENARIO_TOLERANCE));
        let length = length.map(|length| rounded(length).to_string()).unwrap_or_default();
        let ends = format!("{},{},{},{}", start.column, start.row, goal.column, goal.row);
        csv += &format!("{ends},{length},{expected}\n");
    }
    output.write_text(&csv)?;
    note(format_args!("{matches} of {} lengths are as expected", scenarios.len()));
    Ok(())
}

/// To the eight decimals of the scenario files.
fn rounded(length: f64) -> f64 {
    (length * 1e8).round() / 1e8
}

fn read<T>(
    path: &Path,
    parse: impl FnOnce(&mut dyn Read) -> Result<T, route_router::maze::Error>,
) -> Result<T> {
    let (name, mut input) = tables::open(path)?;
    parse(&mut input).context(name)
}

fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() }
}
