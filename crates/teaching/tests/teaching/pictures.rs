//! What ends up on the page.

use route_teaching::picture::{Frame, Picture};

fn layer<'a>(svg: &'a str, id: &str) -> &'a str {
    svg.split("<g id=\"").find(|part| part.starts_with(id)).unwrap()
}

fn square() -> Picture {
    Picture::new(Frame::around([[0.0, 0.0], [1.0, 1.0]]))
}

#[test]
fn y_grows_upwards_and_both_axes_share_a_scale() {
    let mut picture = Picture::new(Frame::around([[10.0, 5.0], [14.0, 6.0]]));
    picture.route([[10.0, 5.0], [11.0, 6.0]]);
    assert!(picture.to_svg("astar", 0, None).contains("\"M0 400l400 -400\""));
}

#[test]
fn rows_grow_downwards_and_a_run_of_cells_is_one_rectangle() {
    let mut picture = Picture::new(Frame::grid(4, 2));
    picture.walls([[3, 1], [1, 0], [0, 0]]);
    let svg = picture.to_svg("astar", 0, None);
    assert!(svg.contains("\"M0 0H800v400H0zM1200 400H1600v400H1200z\""), "{svg}");
}

#[test]
fn a_line_settled_in_both_directions_keeps_its_first_shade() {
    let (a, b) = ([0.0, 0.0], [1.0, 1.0]);
    let mut picture = square();
    picture.settled_lines([[a, b], [b, a]].into_iter());
    let svg = picture.to_svg("astar", 2, None);
    let drawn: Vec<bool> =
        layer(&svg, "settled").split("<g ").skip(1).map(|shade| shade.contains("<path")).collect();
    assert!(drawn[0] && !drawn[1..].contains(&true), "{svg}");
}

#[test]
fn only_lines_that_may_cross_the_frame_are_drawn() {
    let mut picture = square();
    picture.network([[[2.0, 0.0], [3.0, 1.0]], [[-1.0, 0.5], [2.0, 0.5]]]);
    let svg = picture.to_svg("astar", 0, None);
    assert!(layer(&svg, "ground").contains("\"M-1600 800l4800 0\""), "{svg}");
}

#[test]
fn text_stays_text() {
    let mut picture = square();
    picture.label("</text><script>\u{1}", [0.0, 0.0]);
    let svg = picture.to_svg("a<b", 0, Some("c&d"));
    for escaped in [">&lt;/text&gt;&lt;script&gt;\u{fffd}<", ">a&lt;b: 0 settled<", ">c&amp;d<"] {
        assert!(svg.contains(escaped), "{escaped}");
    }
}

#[test]
fn half_a_million_roads_make_a_file_that_viewers_open() {
    let at = |i: u32, j: u32| [f64::from(i) / 500.0, f64::from(j) / 500.0];
    let corners = (0..500).flat_map(|i| (0..500).map(move |j| (i, j)));
    let mut picture = square();
    picture.network(corners.flat_map(|(i, j)| [at(i + 1, j), at(i, j + 1)].map(|b| [at(i, j), b])));
    let svg = picture.to_svg("astar", 0, None);
    assert!((100_000..3_000_000).contains(&svg.len()), "{}", svg.len());
    assert!(svg.lines().all(|line| line.len() < 1_000_000));
}
