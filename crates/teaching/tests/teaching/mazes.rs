//! Reading mazes, and solving them against a flood of plain relaxations.

use route_teaching::maze::{Board, Cell, Heuristic, Maze, Moves, Scenario};

const HEADER: &str = "type octile\nheight 2\nwidth 3\nmap\n";

fn read(text: &str) -> Maze {
    Maze::read(text.as_bytes()).unwrap()
}

fn solved(text: &str) -> String {
    let maze = read(text);
    let board = Board::new(&maze, Moves::Four);
    let way = board.solver(Heuristic::Manhattan).solve(maze.start().unwrap(), maze.goal().unwrap());
    maze.marked(&way.unwrap())
}

fn refusal(text: &str) -> String {
    let ends = Maze::read(text.as_bytes()).and_then(|maze| Ok((maze.start()?, maze.goal()?)));
    ends.unwrap_err().to_string()
}

/// The distance from the top left to every cell.
fn flood(open: &[Vec<bool>], moves: Moves) -> Vec<Vec<f64>> {
    let mut lengths = vec![vec![f64::INFINITY; open[0].len()]; open.len()];
    lengths[0][0] = 0.0;
    let cells: Vec<_> =
        (0..open.len()).flat_map(|y| (0..open[0].len()).map(move |x| (y, x))).collect();
    let reach = if moves == Moves::Four { 1.0 } else { 1.5 };
    loop {
        let before = lengths.clone();
        for &(y, x) in &cells {
            for &(v, u) in &cells {
                let step = (y.abs_diff(v) as f64).hypot(x.abs_diff(u) as f64);
                if step <= reach && open[y][x] && open[v][u] && open[y][u] && open[v][x] {
                    lengths[v][u] = lengths[v][u].min(lengths[y][x] + step);
                }
            }
        }
        if lengths == before {
            return lengths;
        }
    }
}

#[test]
fn every_admissible_heuristic_finds_the_shortest_way() {
    use Heuristic::{Euclidean, Manhattan, Octile, Zero};
    let mut random = fastrand::Rng::with_seed(4);
    for moves in [Moves::Four, Moves::Eight].repeat(40) {
        let (rows, columns) = (random.usize(1..12), random.usize(1..12));
        let mut row = |_| (0..columns).map(|_| random.u8(..4) > 0).collect::<Vec<_>>();
        let mut open: Vec<_> = (0..rows).map(&mut row).collect();
        open[0][0] = true;
        let line = |row: &Vec<bool>| row.iter().map(|&o| if o { '.' } else { '#' }).collect();
        let maze = read(&open.iter().map(line).collect::<Vec<String>>().join("\n"));
        let (board, lengths) = (Board::new(&maze, moves), flood(&open, moves));
        for heuristic in [Euclidean, Manhattan, Octile, Zero] {
            let mut solver = board.solver(heuristic);
            for (row, column) in (0..rows).flat_map(|y| (0..columns).map(move |x| (y, x))) {
                let goal = Cell { row: row as u32, column: column as u32 };
                let way = solver.solve(Cell { row: 0, column: 0 }, goal);
                let best = lengths[row][column];
                assert_eq!(way.is_some(), best.is_finite());
                let excess = way.map_or(0.0, |way| way.length() - best);
                assert!(excess > -1e-9 && (excess < 1e-9 || heuristic.can_overestimate(moves)));
            }
        }
    }
}

#[test]
fn an_exact_heuristic_settles_only_the_way_itself() {
    let maze = read(&"..........\n".repeat(10));
    for (moves, cells) in [(Moves::Four, 15), (Moves::Eight, 10)] {
        let board = Board::new(&maze, moves);
        let mut solver = board.solver(Heuristic::best_for(moves));
        solver.solve(Cell { row: 0, column: 0 }, Cell { row: 9, column: 5 });
        assert_eq!(solver.settled().len(), cells);
    }
}

#[test]
fn a_maze_reads_the_same_however_it_was_saved() {
    for text in [
        "S#G\n # \n   \n",
        "S#G\r\n # \r\n   \r\n",
        "\u{feff}S#G\n # \n   ",
        "\n\ns#g\n #\n \n\n\n",
        "S#G\n$#$\n$$$\n",
        "S#G\r # \r   \r   \r",
    ] {
        assert_eq!(solved(text), "S#G\n$#$\n$$$\n", "{text:?}");
    }
}

#[test]
fn spaces_after_a_maze_of_dots_open_no_way_round_it() {
    let maze = read("  \nS.  \n##  \nG.  \n  \n");
    assert_eq!((maze.rows(), maze.columns()), (3, 2));
}

#[test]
fn a_way_past_the_end_of_a_line_is_noticed() {
    for (text, line) in [("S#G\n\n###\n", Some(2)), ("S#G\n   \n#\n", None)] {
        let maze = read(text);
        let board = Board::new(&maze, Moves::Four);
        let way = board.solver(Heuristic::Zero).solve(maze.start().unwrap(), maze.goal().unwrap());
        assert_eq!(maze.overrun_line(&way.unwrap()), line);
    }
}

#[test]
fn faults_are_named_with_their_place() {
    let wide = format!("{}\n{}", "#".repeat(6000), "#\n".repeat(6000));
    for (text, message) in [
        ("", "there is no maze"),
        ("..G", "no S marks the start"),
        ("S..", "no G marks the goal"),
        ("\nS.G\n.S.", "line 3: a second S in column 2; the first is on line 2, in column 1"),
        ("S.G\n.█.", "line 2: unknown symbol '█' in column 2"),
        ("S\tG", "line 1: unknown symbol '\\t' in column 2"),
        ("<html>", "line 1: unknown symbol '<' in column 1"),
        (&wide, "6001 rows of 6000 cells are past the limit"),
        ("type octile\nheight x\n", "line 2: the size must be a whole number"),
        ("type octile\nheight 1\nmap\n.", "the header must give both"),
        ("type octile\nheight 99999999\nwidth 99999999\nmap\n", "99999999 rows of 99999999 cells"),
        ("type octile\nheight 0\nwidth 0\nmap\n", "there is no maze"),
        (&format!("{HEADER}...\n"), "1 rows, but the header says height 2"),
        (&format!("{HEADER}...\n.."), "line 6: 2 cells, but the header says width 3"),
        (&format!("{HEADER}...\n.?."), "line 6: unknown symbol '?' in column 2"),
        (&format!("{HEADER}S.G\n..."), "no S marks the start"),
    ] {
        assert!(refusal(text).starts_with(message), "{message}: {}", refusal(text));
    }
    let endless = Maze::read(std::io::repeat(b'#')).unwrap_err();
    assert_eq!(endless.to_string(), "larger than the limit of 64 MiB");
}

#[test]
fn scenarios_give_x_before_y_and_must_fit_the_map() {
    let maze = read(&format!("{HEADER}.T.\nSG.\n"));
    let rows = |text: &str| Scenario::read_all(text.as_bytes(), &maze).map_err(|e| e.to_string());
    let scenarios = rows("version 1\r\n\r\n0\tmy map\t3\t2\t0\t0\t2\t0\t4\r\n0 m 3 2 0 0 1 0 1");
    let board = Board::new(&maze, Moves::Eight);
    assert_eq!(board.lengths(&scenarios.unwrap(), Heuristic::Octile, || ()), [Some(4.0), None]);
    for (text, message) in [
        ("version 1\n", "there are no scenarios"),
        ("version 1\n0 m 3 2 0 0 1", "line 2: expected nine fields"),
        ("0 m 2 3 0 0 1 1 1", "line 1: made for a map of 2×3, not one of 3×2"),
        ("0 m 3 2 0 0 0 2 1", "line 1: x 0, y 2 is outside the map"),
        ("0 m 3 2 0 -1 0 0 1", "line 1: \"-1\" is not a whole number"),
        ("0 m 3 2 0 0 0 0 NaN", "line 1: the length \"NaN\" is not a number"),
    ] {
        assert!(rows(text).unwrap_err().starts_with(message), "{text}");
    }
}

#[test]
fn mutated_mazes_are_solved_or_refused() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut outcomes = [0, 0];
    for text in ["S#G\n. .\n", &format!("{HEADER}.T.\n...\n")].repeat(2000) {
        let mut bytes = text.as_bytes().to_vec();
        let at = random.usize(..bytes.len());
        bytes.splice(at..=at, random.choose_multiple(*b"SG#. \n\r09\xc3", 2));
        let maze = Maze::read(&bytes[..]);
        outcomes[usize::from(maze.is_ok())] += 1;
        let Ok(maze) = maze else { continue };
        let corner = Cell { row: maze.rows() - 1, column: maze.columns() - 1 };
        let board = Board::new(&maze, Moves::Eight);
        if let Some(way) = board.solver(Heuristic::Octile).solve(Cell { row: 0, column: 0 }, corner)
        {
            assert!(way.cells().iter().all(|&cell| maze.is_open(cell)));
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
