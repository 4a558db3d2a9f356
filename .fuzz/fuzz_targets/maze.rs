//! A maze in either format and, after a NUL byte, its scenarios.
#![no_main]

use route_teaching::maze::{Board, Cell, Heuristic, Maze, Moves, Scenario};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let Ok(maze) = Maze::read(files.next().unwrap_or_default()) else { return };
    let scenarios = Scenario::read_all(files.next().unwrap_or_default(), &maze).unwrap_or_default();
    let start = maze.start().unwrap_or(Cell { row: 0, column: 0 });
    let goal = maze.goal().unwrap_or(Cell { row: maze.rows() - 1, column: maze.columns() - 1 });
    let board = Board::new(&maze, Moves::Eight);
    let (mut astar, mut dijkstra) =
        (board.solver(Heuristic::Octile), board.solver(Heuristic::Zero));
    for (start, goal) in scenarios.iter().take(3).map(|s| (s.start, s.goal)).chain([(start, goal)])
    {
        let ways = [astar.solve(start, goal), dijkstra.solve(start, goal)];
        assert_eq!(ways[0].as_ref().map(|w| w.length()), ways[1].as_ref().map(|w| w.length()));
        if let Some(way) = &ways[0] {
            assert!(maze.marked(way).contains('S'));
            assert!(astar.to_svg(way).ends_with("</svg>\n"));
        }
    }
});
