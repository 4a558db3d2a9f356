//! `/table`: durations and distances from each source to each destination.

use axum::response::Response;
use route_router::Stop;
use route_router::decimal::push_tenths;
use route_router::settings::Given;
use schemars::JsonSchema;
use serde::Serialize;

use super::common::Common;
use super::objects::{Plain, Reply, Waypoint};
use crate::reply::{self, Code, Result};
use crate::request::params::{Params, Parsed};
use crate::services::rows::{Ends, Found, Row, join_rows, push_row};
use crate::services::service::{Input, Job, Service};
use crate::settings::Settings;

const FIGURES: [&str; 2] = ["durations", "distances"];

/// Its `durations` and `distances` may have millions of figures. They are written on all cores, and
/// then take the place of the closing brace.
#[derive(Serialize, JsonSchema)]
#[schemars(description = "", transform = describe_figures)]
pub struct TableReply {
    #[serde(skip_serializing_if = "Option::is_none")]
    sources: Option<Vec<Waypoint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    destinations: Option<Vec<Waypoint>>,
    /// The row and the column of each cell that is an estimate by `fallback_speed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback_speed_cells: Option<Vec<[usize; 2]>>,
}

fn describe_figures(schema: &mut schemars::Schema) {
    let rows = serde_json::json!({
        "description": "A row for each source, with null where there is no route.",
        "type": "array",
        "items": { "type": "array", "items": { "type": ["number", "null"] } },
    });
    let members = schema.get_mut("properties").expect("it has members");
    FIGURES.iter().for_each(|&name| members[name] = rows.clone());
}

pub struct Table {
    common: Common,
    ends: Ends,
    /// For each of `FIGURES`.
    wanted: [bool; 2],
    /// Metres a second along the straight line, where there is no route.
    fallback_speed: Option<f64>,
    fallback_from_snapped: bool,
    scale_factor: f64,
}

/// The rows of some sources.
#[derive(Default)]
struct Part {
    /// For each of `FIGURES`, each row's array and a comma. One that is not wanted stays empty.
    texts: [Vec<u8>; 2],
    /// For each row, if there is a fallback.
    estimated_columns: Vec<Vec<usize>>,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    input.check_count(usize::MAX)?;
    let (places, settings) = (input.places.len(), input.settings);
    let sources = indices(params, "sources", places, settings)?;
    let destinations = indices(params, "destinations", places, settings)?;
    let ends = Ends::new(sources, destinations, settings)?;
    let (work, table) = (ends.work(places), Table::read(params, &mut input, ends)?);
    Ok(Service::new(work, move |job| table.answer(job)))
}

/// Which of `FIGURES` a word asks for.
fn annotation(given: Given<'_>) -> Parsed<[bool; 2]> {
    let words = ["duration", "distance", "true", "false"];
    let word = given.named(&words, |word| word)?;
    Ok([word != "distance", matches!(word, "distance" | "true")])
}

fn indices(
    params: &mut Params<'_>,
    name: &'static str,
    places: usize,
    settings: &Settings,
) -> Result<Vec<usize>> {
    let given = params
        .list(name, &[';'], |given| (given.text()? != "all").then(|| given.whole()).transpose())?;
    if let [] | [None] = given[..] {
        return Ok((0..places).collect());
    }
    if given.len() > settings.max_coordinates {
        let most = settings.max_coordinates;
        return Err(
            Code::TooBig.because(format!("there are over {most} {name} (--max-coordinates)"))
        );
    }
    let indices = given.into_iter().map(|index| index.filter(|&index| index < places));
    indices.collect::<Option<_>>().ok_or_else(|| {
        Code::InvalidOptions.because(format!("{name} are all, or indices from 0 to {}", places - 1))
    })
}

impl Table {
    pub fn read(params: &mut Params<'_>, input: &mut Input<'_>, ends: Ends) -> Result<Self> {
        let asked = params.list("annotations", &[',', ';'], annotation)?;
        let wanted = asked.into_iter().reduce(|a, b| [a[0] | b[0], a[1] | b[1]]);
        let origins = [("input", false), ("snapped", true)];
        let mut positive = |name| match params.value(name, |given| given.number())? {
            Some(..=0.0) => Err(Code::InvalidOptions.because(format!("{name} must be above 0"))),
            value => Ok(value),
        };
        Ok(Self {
            fallback_speed: positive("fallback_speed")?,
            scale_factor: positive("scale_factor")?.unwrap_or(1.0),
            fallback_from_snapped: params.choice("fallback_coordinate", &origins)?.unwrap_or(false),
            wanted: wanted.unwrap_or([true, false]),
            common: Common::read(params, input)?,
            ends,
        })
    }

    pub fn answer(&self, job: &Job) -> Result<Response> {
        let Found { parts, starts, goals, notices } =
            self.ends.solve(job, |part, row| self.write(job, part, row))?;
        let estimated = parts.iter().flat_map(|part| &part.estimated_columns).enumerate();
        let estimated =
            estimated.flat_map(|(row, columns)| columns.iter().map(move |&column| [row, column]));
        let head = TableReply {
            sources: self.waypoints(job, &self.ends.sources, starts),
            destinations: self.waypoints(job, &self.ends.destinations, goals),
            fallback_speed_cells: self.fallback_speed.map(|_| estimated.collect()),
        };
        Ok(self.reply(reply::to_json(&Reply::new(job, head, notices)), parts))
    }

    fn waypoints(
        &self,
        job: &Job,
        indices: &[usize],
        stops: Vec<Option<Stop>>,
    ) -> Option<Vec<Waypoint>> {
        let waypoint = |(&index, stop): (&usize, _)| match stop {
            Some(stop) => self.common.waypoint(stop, Plain {}),
            None => self.common.unsnapped(job.places[index].place, Plain {}),
        };
        self.common.has_waypoints.then(|| indices.iter().zip(stops).map(waypoint).collect())
    }

    fn write(&self, job: &Job, part: &mut Part, row: Row<'_>) {
        let Row { source, start, goals, seconds, metres } = row;
        let end = |index: usize, stop: &Option<Stop>| {
            let snapped = stop.as_ref().filter(|_| self.fallback_from_snapped);
            snapped.map_or(job.places[index].place, |stop| stop.place)
        };
        if let Some(speed) = self.fallback_speed {
            let columns = Vec::from_iter((0..metres.len()).filter(|&at| metres[at].is_nan()));
            for &column in &columns {
                let goal = end(self.ends.destinations[column], &goals[column]);
                metres[column] = end(source, start).distance_m(goal);
                seconds[column] = metres[column] / speed;
            }
            part.estimated_columns.push(columns);
        }
        seconds.iter_mut().for_each(|seconds| *seconds *= self.scale_factor);
        for (figure, row) in [seconds, metres].iter().enumerate().filter(|it| self.wanted[it.0]) {
            push_row(&mut part.texts[figure], row, push_tenths);
        }
    }

    /// Joins the rows to `head`, a JSON object, without copying them.
    fn reply(&self, mut head: Vec<u8>, mut parts: Vec<Part>) -> Response {
        head.pop();
        let mut pieces = vec![head];
        for figure in (0..FIGURES.len()).filter(|&figure| self.wanted[figure]) {
            let rows = parts.iter_mut().map(|part| std::mem::take(&mut part.texts[figure]));
            join_rows(&mut pieces, &format!(",\"{}\":", FIGURES[figure]), rows);
        }
        pieces.push(b"}".into());
        reply::json_in_pieces(pieces)
    }
}
