//! `--format svg` on every kind of map.

use route_testkit::AsciiMap;

use crate::support::{Folder, assert_says, finish, project_file, written};

fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).unwrap().1.split_once(after).unwrap().0
}

#[test]
fn a_star_shades_less_than_dijkstra_in_the_same_frame() {
    let folder = Folder::new();
    for (args, file) in [
        ("maze", "data/mazes/field.txt"),
        ("--from 23 --to 30 --map", "data/intersections/town-40.json"),
        ("--profile foot --from 60.169,24.941 --to 60.1745,24.95 --map", "data/helsinki.osm.pbf"),
    ] {
        let [wide, narrow] = ["dijkstra", "astar"].map(|algorithm| {
            let mut command = folder.command(&format!("--algorithm {algorithm} -o out.svg {args}"));
            assert_eq!(finish(command.arg(project_file(file))).text(), "");
            String::from_utf8(folder.read("out.svg")).unwrap()
        });
        let count = |svg, name| between(svg, name, " settled").parse::<usize>().unwrap();
        assert!(count(&wide, "Dijkstra: ") > 2 * count(&narrow, "A*: "), "{file}");
        let layers = |svg| {
            [between(svg, "\"ground\"", "\"settled\""), between(svg, "\"settled\"", "\"route\"")]
        };
        let ([ground, much], [same_ground, little]) = (layers(&wide), layers(&narrow));
        assert!(ground == same_ground && little.contains("<path") && little.len() < much.len());
        assert_eq!(narrow.contains("© OpenStreetMap contributors"), file.ends_with(".pbf"));
    }
}

#[test]
fn a_block_keeps_its_shape_anywhere_on_earth() {
    for (lat, lon) in [(0.0, 0.0), (78.0, 15.0), (-60.0, -70.0), (-17.0, 179.9999)] {
        let map = AsciiMap::new("a-------b\n        |\n        c").at(lat, lon).ways(["ab", "bc"]);
        let route = map.route(Default::default(), "ac").unwrap();
        let svg = written(|out| route.write(route_router::Format::Svg, out, &Default::default()));
        let goal = svg.rsplit_once("<circle").unwrap().1;
        let [x, y] =
            ["cx=\"", "cy=\""].map(|name| between(goal, name, "\"").parse::<f64>().unwrap());
        let side = |ends| map.route(Default::default(), ends).unwrap().totals().distance_m;
        assert_eq!(x, 1600.0, "at {lat},{lon}");
        assert!((y / x - side("bc") / side("ab")).abs() < 0.005, "at {lat},{lon}: {y}");
    }
}

#[test]
fn a_prepared_map_says_how_to_see_a_search() {
    let folder = Folder::new();
    let map = AsciiMap::new("a---b---c---d").ways(["ab", "bc", "cd"]);
    folder.write("line.osm", map.xml()).run("build line.osm -o line.route").text();
    let trip =
        format!("--map line.route --from {} --to {} --format svg", map.place('a'), map.place('d'));
    assert_says(&folder.run(&trip).stderr, &["--algorithm astar"]);
    assert_says(folder.run(&format!("{trip} --algorithm astar")).text(), &["A*: "]);
}
