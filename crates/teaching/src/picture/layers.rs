//! The layers of a drawing and their looks.

use route_graph::words::xml_text;

use crate::picture::frame::{Frame, Position};
use crate::picture::page::{self, INK, SHADES};
use crate::picture::paths::{self, Pen};

const ROUTE_COLOUR: &str = "#d6204f";

/// A place that the route was asked to touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Where it begins.
    Start,
    /// A stop on the way.
    Via,
    /// Where it ends.
    Goal,
}

/// A drawing of one search. Its layers stack in a fixed order, whatever the order of the calls.
pub struct Picture {
    frame: Frame,
    /// Lines are thinner where there are many.
    line_width: f64,
    ground: String,
    settled: String,
    route: String,
    labels: String,
    marks: String,
}

impl Picture {
    /// An empty picture of this part of the plane. What lies outside is cut off.
    pub fn new(frame: Frame) -> Self {
        let [ground, settled, route, labels, marks] = Default::default();
        Self { frame, line_width: 4.0, ground, settled, route, labels, marks }
    }

    /// Draws the lines that the search could use. Call it before [`Self::settled_lines`], whose
    /// lines then get a width to match.
    pub fn network<L: IntoIterator<Item = Position>>(
        &mut self,
        lines: impl IntoIterator<Item = L>,
    ) {
        let lines = paths::visible(&self.frame, lines);
        self.line_width = (120.0 / (lines.len() as f64).sqrt()).clamp(1.2, 4.0);
        let paths = Pen::for_count(lines.len()).lines(&lines);
        self.ground += &stroked("#c3c8d0", self.line_width, &paths);
    }

    /// Draws the `[column, row]` cells of a [`Frame::grid`] that the search could not use.
    pub fn walls(&mut self, cells: impl IntoIterator<Item = [u32; 2]>) {
        // A floor shows where a maze with no outer wall ends.
        let [width, height] = self.frame.size();
        self.ground += &filled("#f0f2f5", &format!("<path d=\"M0 0H{width}V{height}H0z\"/>\n"));
        self.ground += &filled("#39404d", &paths::cells(&self.frame, cells));
    }

    /// Shades lines by the order in which they were settled. A line keeps its first shade.
    pub fn settled_lines<L: IntoIterator<Item = Position>>(
        &mut self,
        lines: impl ExactSizeIterator<Item = L>,
    ) {
        let bands = by_shade(lines, |band| paths::visible(&self.frame, band));
        let mut pen = Pen::for_count(bands.iter().map(|(_, lines)| lines.len()).sum());
        for (shade, lines) in bands {
            self.settled += &stroked(shade, 2.0 * self.line_width, &pen.lines(&lines));
        }
    }

    /// Shades cells by the order in which they were settled.
    pub fn settled_cells(&mut self, cells: impl ExactSizeIterator<Item = [u32; 2]>) {
        for (shade, paths) in by_shade(cells, |band| paths::cells(&self.frame, band)) {
            self.settled += &filled(shade, &paths);
        }
    }

    /// Draws the way that the search found.
    pub fn route(&mut self, points: impl IntoIterator<Item = Position>) {
        let paths = Pen::for_count(1).lines(&paths::visible(&self.frame, [points]));
        self.route += &(stroked("#fff", 14.0, &paths) + &stroked(ROUTE_COLOUR, 8.0, &paths));
    }

    /// Marks a start, a stop or a goal.
    pub fn mark(&mut self, mark: Mark, at: Position) {
        let (letter, colour) = match mark {
            Mark::Start => ('S', INK),
            Mark::Via => ('V', "#6b7280"),
            Mark::Goal => ('G', ROUTE_COLOUR),
        };
        let [x, y] = self.frame.dot(at);
        self.marks += &format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"24\" fill=\"{colour}\" stroke=\"#fff\" \
             stroke-width=\"4\"/><text x=\"{x}\" y=\"{}\" fill=\"#fff\" \
             font-weight=\"bold\">{letter}</text>\n",
            y + 10
        );
    }

    /// Puts a dot on a point, and its name above it.
    pub fn label(&mut self, name: &str, at: Position) {
        let [x, y] = self.frame.dot(at);
        self.labels += &format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"8\"/><text x=\"{x}\" y=\"{}\" stroke=\"#fff\" \
             stroke-width=\"6\" paint-order=\"stroke\">{}</text>\n",
            y - 30,
            xml_text(name)
        );
    }

    /// The SVG document, captioned with the algorithm, the number of nodes that it settled, and
    /// the source of the map if that wants credit.
    pub fn to_svg(&self, algorithm: &str, settled: usize, credit: Option<&str>) -> String {
        let algorithm = match algorithm {
            "astar" => "A*",
            "dijkstra" => "Dijkstra",
            other => other,
        };
        let [width, height] = self.frame.size();
        // Lines along the frame's edge keep their full width.
        let view = format!("-8 -8 {} {}", width + 16, height + 16);
        let drawing = format!(
            "<svg x=\"-8\" y=\"-8\" width=\"{}\" height=\"{}\" viewBox=\"{view}\" fill=\"none\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<g id=\"ground\">\n{}</g>\n\
             <g id=\"settled\">\n{}</g>\n<g id=\"route\">\n{}</g>\n</svg>\n\
             <g text-anchor=\"middle\">\n{}{}</g>\n",
            width + 16,
            height + 16,
            self.ground,
            self.settled,
            self.route,
            self.labels,
            self.marks,
        );
        page::document(
            &drawing,
            [width, height],
            &format!("{algorithm}: {settled} settled"),
            credit,
        )
    }
}

/// Deals the items out in order, an equal share to each shade.
fn by_shade<I: ExactSizeIterator, T>(
    mut items: I,
    mut draw: impl FnMut(std::iter::Take<&mut I>) -> T,
) -> Vec<(&'static str, T)> {
    let count = items.len();
    let before = |shade: usize| (shade * count).div_ceil(SHADES.len());
    (0..SHADES.len())
        .map(|i| (SHADES[i], draw(items.by_ref().take(before(i + 1) - before(i)))))
        .collect()
}

fn stroked(colour: &str, width: f64, paths: &str) -> String {
    format!("<g stroke=\"{colour}\" stroke-width=\"{width:.1}\">\n{paths}</g>\n")
}

fn filled(colour: &str, paths: &str) -> String {
    format!("<g fill=\"{colour}\" shape-rendering=\"crispEdges\">\n{paths}</g>\n")
}
