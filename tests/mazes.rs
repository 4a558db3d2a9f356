//! `route maze`.

use std::fs::{self, File};

use crate::support::{Folder, assert_says, finish, project_file};

fn folder() -> Folder {
    let folder = Folder::new();
    for name in ["labyrinth.txt", "field.txt", "yard.map", "yard.map.scen"] {
        folder.write(name, fs::read(project_file("data/mazes").join(name)).unwrap());
    }
    folder
}

#[test]
fn the_way_is_marked_in_the_maze_as_it_was_drawn() {
    let folder = folder();
    let run = folder.run("maze labyrinth.txt");
    let (maze, length) = run.text().split_once("length: ").unwrap();
    assert_eq!((length, maze.matches('$').count(), run.stderr.as_str()), ("44\n", 43, ""));
    assert_eq!(maze.replace('$', " ").as_bytes(), folder.read("labyrinth.txt"));

    let input = File::open(folder.path("labyrinth.txt")).unwrap();
    assert_eq!(finish(folder.command("maze -").stdin(input)).text(), run.text());
}

#[test]
fn options_move_the_ends_and_allow_diagonals() {
    let folder = Folder::new();
    folder.write("m.txt", "S..\n...\n#.G\n");
    assert_eq!(folder.run("maze m.txt --moves 8").text(), "S..\n.$.\n#.G\nlength: 2.82842712\n");
    assert_eq!(folder.run("maze m.txt --from 0,2").text(), "..S\n..$\n#.G\nlength: 2\n");
    assert_eq!(folder.run("maze m.txt --to 0,0").text(), "S..\n...\n#..\nlength: 0\n");
    assert_eq!(
        folder.run("maze m.txt --moves 8 --from 1,0 --to 2,1").text(),
        "...\nS$.\n#G.\nlength: 2\n"
    );
}

#[test]
fn a_doubtful_way_comes_with_a_warning() {
    let folder = folder();
    let warning = |args| folder.run(args).stderr;
    assert_says(&warning("maze field.txt --moves 8 --heuristic manhattan"), &["overestimate"]);
    assert_eq!(warning("maze field.txt --moves 4 --heuristic manhattan"), "");
    folder.write("ragged.txt", "S#G\n.\n");
    assert_says(&warning("maze ragged.txt"), &["past the end of line 2"]);
}

#[test]
fn scenarios_match_the_lengths_that_their_generator_found() {
    let folder = folder();
    let file = String::from_utf8(folder.read("yard.map.scen")).unwrap();
    for heuristic in ["octile", "euclidean", "zero"] {
        let run =
            folder.run(&format!("maze yard.map --scenarios yard.map.scen --heuristic {heuristic}"));
        let rows: Vec<&str> = run.text().lines().collect();
        assert_eq!((rows[0], rows.len()), ("start_x,start_y,goal_x,goal_y,length,expected", 41));
        for (row, scenario) in rows.iter().zip(file.lines()).skip(1) {
            let given: Vec<f64> =
                scenario.split('\t').skip(4).map(|f| f.parse().unwrap()).collect();
            let found: Vec<f64> = row.split(',').map(|field| field.parse().unwrap()).collect();
            assert_eq!(found, [&given[..], &given[4..]].concat());
        }
        assert_says(&run.stderr, &["40 of 40"]);
    }
    folder.write("split.txt", ".#.").write("split.scen", "0 m 3 1 0 0 2 0 2");
    let run = folder.run("maze split.txt --scenarios split.scen");
    assert!(run.text().ends_with("\n0,0,2,0,,2\n"));
    assert_says(&run.stderr, &["0 of 1"]);
}

#[test]
fn failures_have_their_exit_codes_and_leave_no_file() {
    let folder = folder();
    folder.write("shut.txt", "S#G").write("twice.txt", "S.G\n..S").write("none.txt", "..G");
    for (args, code, words) in [
        ("shut.txt", 3, &["no route from 0,0 to 0,2"][..]),
        ("twice.txt", 1, &["twice.txt: line 2: a second S in column 3"]),
        ("none.txt", 1, &["none.txt: no S"]),
        ("absent.txt", 1, &["absent.txt"]),
        ("field.txt --scenarios yard.map.scen", 1, &["yard.map.scen: line 2", "48×32"]),
        ("shut.txt --from 0,1", 2, &["--from 0,1 is a wall"]),
        ("shut.txt --to 1,0", 2, &["--to 1,0 is outside"]),
        ("shut.txt --from 1", 2, &["ROW,COL"]),
        ("shut.txt --moves 6", 2, &["--moves"]),
        ("shut.txt --format csv", 2, &["text, svg"]),
        ("shut.txt --algorithm dijkstra --heuristic octile", 2, &["--heuristic"]),
        ("yard.map", 2, &["--from", "--scenarios"]),
        ("yard.map --scenarios yard.map.scen --from 0,0", 2, &["--from"]),
    ] {
        folder.run(&format!("maze {args} -o result")).fails(code, words);
        assert!(!folder.path("result").exists());
    }
    folder.run("maze field.txt -o field.txt").fails(2, &["is an input"]);
}
