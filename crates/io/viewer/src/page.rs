//! A result as the viewer shows it. `web/scene.js` reads this, from a file or from the server.

use std::collections::BTreeSet;

use route_engine::Engine;
use route_engine::request::Time;
use route_formats::question;
use route_formats::timetable::sheet::Sheets;
use route_graph::{LatLon, Point};
use route_profile::world::zone_at;
use serde::Serialize;
use serde_json::Value;

use crate::closures::{Closure, closure};

/// The record names this many closed roads, and counts the rest.
const MOST_NAMED: usize = 20;

/// What to draw on the map and write beside it. All text is shown as text.
#[derive(Serialize)]
pub struct Page {
    title: String,
    /// The profile's name, whatever it was asked for by.
    profile: String,
    /// What was asked, as names and values.
    record: Vec<(&'static str, String)>,
    caption: String,
    notices: Vec<String>,
    /// From the bottom up.
    layers: Vec<Layer>,
    pins: Vec<Pin>,
    legend: Vec<Key>,
    rows: Vec<Row>,
    /// For a plan or a trip.
    pub(crate) sheets: Option<Sheets>,
    closures: Vec<Closure>,
    /// The time of leaving or arriving that was asked for, by the clocks of its place.
    time: Option<String>,
    is_arrival: bool,
    /// The routes, the best first, as `routes.rs` describes them.
    pub(crate) choices: Vec<Value>,
    /// Their language and units, and the order of a trip.
    #[serde(flatten)]
    pub(crate) routes: Option<Value>,
}

/// How a line or a dot is drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pen {
    stroke: String,
    width: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fill: Option<String>,
}

impl Pen {
    /// A CSS colour, and a width in pixels.
    pub fn new(colour: impl Into<String>, width: f32) -> Self {
        Self { stroke: colour.into(), width, edge: None, fill: None }
    }

    /// With a white edge, to stand out from what is under it.
    pub fn edged(self) -> Self {
        Self { edge: Some("#ffffff"), ..self }
    }
}

/// What a pin marks, which sets its colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Where travel starts.
    Start,
    /// A place on the way.
    Via,
    /// Where travel ends.
    Goal,
    /// Something that went wrong.
    Fault,
    /// Where vehicles start or end.
    Depot,
    /// One vehicle's stop, in its colour.
    Stop,
}

/// All that is drawn with one pen. A dot is a line of one point.
#[derive(Serialize)]
struct Layer {
    paint: Pen,
    lines: Vec<Vec<[f64; 2]>>,
    /// For each line, what is shown on pointing at it. It may be empty.
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Pin {
    place: [f64; 2],
    role: Role,
    sign: String,
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<&'static str>,
}

#[derive(Serialize)]
struct Key {
    colour: String,
    text: String,
    /// The size of an area.
    km2: Option<f64>,
}

#[derive(Serialize)]
struct Row {
    text: String,
    aside: String,
    place: [f64; 2],
}

impl Page {
    /// An empty page that records an engine's profile and what-if.
    pub fn new(engine: &Engine, title: &str) -> Self {
        let closed = engine.options.what_if.close.iter();
        let closures = Vec::from_iter(closed.filter_map(|&way| closure(&engine.map, way)));
        // A file is passed on, and the folders of its maker are nobody else's business.
        let files = Vec::from_iter(engine.map.0.name.split(" + ").map(question::file_name));
        let mut record = [vec![("map", files.join(" + "))], question::in_words(engine)].concat();
        if let Some(row) =
            record.iter_mut().find(|row| row.0 == "closed ways" && !closures.is_empty())
        {
            *row = ("closed", names_of(&closures));
        }
        Self {
            title: title.into(),
            profile: engine.rules().name().into(),
            record,
            caption: String::new(),
            notices: Vec::new(),
            layers: Vec::new(),
            pins: Vec::new(),
            legend: Vec::new(),
            rows: Vec::new(),
            sheets: None,
            routes: None,
            closures,
            time: None,
            is_arrival: false,
            choices: Vec::new(),
        }
    }

    /// Gives the time that was asked for by the clocks at the start or at the goal.
    pub(crate) fn set_time(&mut self, engine: &Engine, [start, goal]: [LatLon; 2]) {
        let (name, time, place) = match (engine.options.depart, engine.options.arrive) {
            (Some(time), _) if time != Time::ANY => ("depart", time, start),
            (_, Some(time)) => ("arrive", time, goal),
            _ => return,
        };
        self.is_arrival = name == "arrive";
        let zone = zone_at(Point::of(place));
        let local = time.instant(|| zone.clone()).to_zoned(zone);
        self.time = Some(local.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string());
        if let Some(row) = self.record.iter_mut().find(|row| row.0 == name) {
            row.1 = local.strftime("%a %Y-%m-%d %H:%M").to_string();
        }
    }

    /// Sets the line that sums the result up.
    pub fn caption(&mut self, text: impl Into<String>) {
        self.caption = text.into();
    }

    /// Adds a warning, worded to follow `route: `.
    pub fn notice(&mut self, text: impl ToString) {
        let text = text.to_string();
        if !self.notices.contains(&text) {
            self.notices.push(text);
        }
    }

    /// Adds to the record of what was asked.
    pub fn record(&mut self, name: &'static str, value: impl ToString) {
        self.record.push((name, value.to_string()));
    }

    /// Says what a colour means.
    pub fn legend(&mut self, colour: impl Into<String>, text: impl Into<String>) {
        self.legend.push(Key { colour: colour.into(), text: text.into(), km2: None });
    }

    pub(crate) fn legend_of_area(&mut self, colour: String, text: String, km2: f64) {
        self.legend.push(Key { colour, text, km2: Some(km2) });
    }

    /// Adds an item to a list beside the map. A click on it shows its place.
    pub fn row(&mut self, text: impl Into<String>, aside: impl Into<String>, place: LatLon) {
        self.rows.push(Row { text: text.into(), aside: aside.into(), place: position(place) });
    }

    /// Adds a pin with a character or two on it.
    pub fn pin(&mut self, place: LatLon, role: Role, sign: impl ToString, title: impl ToString) {
        let (sign, title) = (sign.to_string(), title.to_string());
        self.pins.push(Pin { place: position(place), role, sign, title, colour: None });
    }

    /// Adds a small pin in a colour of its own.
    pub(crate) fn pin_in(
        &mut self,
        colour: &'static str,
        place: LatLon,
        sign: &str,
        title: String,
    ) {
        self.pin(place, Role::Stop, sign, title);
        self.pins.last_mut().into_iter().for_each(|pin| pin.colour = Some(colour));
    }

    /// Takes out of the record what does not hold for the whole result.
    pub(crate) fn forget(&mut self, names: &[&str]) {
        self.record.retain(|(name, _)| !names.contains(name));
    }

    /// Adds a line. Each pen draws over those that were first used before it.
    pub fn line(&mut self, points: &[LatLon], pen: Pen, note: impl Into<String>) {
        // Pens are few, and one is mostly used many times running.
        let known = self.layers.iter().rposition(|layer| layer.paint == pen);
        let index = known.unwrap_or_else(|| {
            self.layers.push(Layer { paint: pen, lines: Vec::new(), notes: Vec::new() });
            self.layers.len() - 1
        });
        self.layers[index].lines.push(points.iter().copied().map(position).collect());
        self.layers[index].notes.push(note.into());
    }

    /// Adds a dot as wide as its pen.
    pub fn dot(&mut self, place: LatLon, pen: Pen, note: impl Into<String>) {
        self.line(&[place], pen, note);
    }

    /// Adds what lies within an odd number of closed rings of `[lon, lat]`. `colour` is `#rrggbb`.
    pub fn area(&mut self, rings: Vec<Vec<[f64; 2]>>, colour: &str) {
        let paint = Pen { fill: Some(format!("{colour}48")), ..Pen::new(colour, 1.5) };
        self.layers.push(Layer { paint, lines: rings, notes: Vec::new() });
    }

    /// The page as the server sends it to the viewer.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("numbers and strings are valid JSON")
    }
}

fn names_of(closures: &[Closure]) -> String {
    let names = BTreeSet::from_iter(closures.iter().map(|closure| closure.name.as_str()));
    let named = Vec::from_iter(names.iter().copied().take(MOST_NAMED)).join(", ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

pub(crate) fn position(place: LatLon) -> [f64; 2] {
    [place.lon(), place.lat()]
}
