//! `/table`: durations and distances from each source to each destination.

use std::collections::BTreeSet;

use axum::response::Response;
use rayon::prelude::*;
use route_router::decimal::push_tenths;
use route_router::settings::Given;
use route_router::{Matrix, Notice, NoticeKind, Stop};
use schemars::JsonSchema;
use serde::Serialize;

use super::common::{Common, no_segment};
use super::objects::{Plain, Reply, Waypoint};
use crate::queues::SMALL;
use crate::reply::{self, Code, Result};
use crate::request::params::{Params, Parsed};
use crate::services::format::MOST_LISTED;
use crate::services::service::{Input, Job, Service, Workload};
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

struct Table {
    common: Common,
    sources: Vec<usize>,
    destinations: Vec<usize>,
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
    /// Each row's source, if it has a road.
    stops: Vec<Option<Stop>>,
    /// For each row, if there is a fallback.
    estimated_columns: Vec<Vec<usize>>,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Service> {
    input.check_count(usize::MAX)?;
    let (places, settings) = (input.places.len(), input.settings);
    let sources = indices(params, "sources", places, settings)?;
    let destinations = indices(params, "destinations", places, settings)?;
    let (rows, columns, most) = (sources.len(), destinations.len(), settings.max_table_cells);
    if rows.saturating_mul(columns) > most {
        return Err(Code::TooBig.because(format!(
            "the table has {rows} by {columns} cells, and the limit is {most} (--max-table-cells)"
        )));
    }
    let asked = params.list("annotations", &[',', ';'], annotation)?;
    let wanted = asked.into_iter().reduce(|a, b| [a[0] | b[0], a[1] | b[1]]);
    let ends = [("input", false), ("snapped", true)];
    let mut positive = |name| match params.value(name, |given| given.number())? {
        Some(..=0.0) => Err(Code::InvalidOptions.because(format!("{name} must be above 0"))),
        value => Ok(value),
    };
    let table = Table {
        fallback_speed: positive("fallback_speed")?,
        scale_factor: positive("scale_factor")?.unwrap_or(1.0),
        fallback_from_snapped: params.choice("fallback_coordinate", &ends)?.unwrap_or(false),
        wanted: wanted.unwrap_or([true, false]),
        common: Common::read(params, &mut input)?,
        sources,
        destinations,
    };
    let work = Workload { size: places.max(rows).max(columns), searches: rows, is_bounded: true };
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
    fn answer(&self, job: &Job) -> Result<Response> {
        let goals: Vec<_> = self.destinations.iter().map(|&index| job.places[index]).collect();
        let matrix = job.router.matrix(&goals);
        matrix.prepare(self.sources.len())?;
        let goals = matrix.destinations()?;
        // A small table is one chunk, and so stays on its thread.
        let parts =
            self.sources.par_chunks(SMALL).map(|rows| self.part(job, &matrix, &goals, rows));
        let rows = || parts.collect::<Result<Vec<Part>>>();
        let sources: Vec<_> = self.sources.iter().map(|&index| job.places[index]).collect();
        let notices = || matrix.notices(&sources);
        let (parts, notices) =
            if sources.len() > SMALL { rayon::join(rows, notices) } else { (rows(), notices()) };
        let (mut parts, mut notices) = (parts?, notices?);
        // The notice below lists them all, by their coordinates' indices.
        notices.retain(|notice| notice.kind() != NoticeKind::NoRoadNearby);
        let starts: Vec<_> = parts.iter_mut().flat_map(|part| part.stops.drain(..)).collect();

        let ends = self.sources.iter().zip(&starts).chain(self.destinations.iter().zip(&goals));
        if ends.clone().all(|(_, stop)| stop.is_none()) {
            return Err(no_segment(job, self.sources[0]));
        }
        let roadless = ends.filter(|(_, stop)| stop.is_none()).map(|(&index, _)| index);
        let roadless = roadless_notice(job, roadless.collect());
        let notices =
            job.notices(roadless.into_iter().chain(notices.iter().map(Notice::to_string)));
        let estimated = parts.iter().flat_map(|part| &part.estimated_columns).enumerate();
        let estimated =
            estimated.flat_map(|(row, columns)| columns.iter().map(move |&column| [row, column]));
        let head = TableReply {
            sources: self.waypoints(job, &self.sources, starts),
            destinations: self.waypoints(job, &self.destinations, goals),
            fallback_speed_cells: self.fallback_speed.map(|_| estimated.collect()),
        };
        Ok(self.reply(reply::to_json(&Reply::new(head, notices)), parts))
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

    fn part(
        &self,
        job: &Job,
        matrix: &Matrix,
        goals: &[Option<Stop>],
        sources: &[usize],
    ) -> Result<Part> {
        let end = |index: usize, stop: &Option<Stop>| {
            let snapped = stop.as_ref().filter(|_| self.fallback_from_snapped);
            snapped.map_or(job.places[index].place, |stop| stop.place)
        };
        let room = sources.len() * goals.len() * "12345.6,".len();
        let texts = self.wanted.map(|wanted| Vec::with_capacity(usize::from(wanted) * room));
        let mut part = Part { texts, ..Part::default() };
        let mut figures = [(); 2].map(|()| vec![0.0; goals.len()]);
        for &source in sources {
            let [seconds, metres] = &mut figures;
            let start = matrix.fill_row(job.places[source], seconds, metres)?;
            if let Some(speed) = self.fallback_speed {
                let columns = Vec::from_iter((0..metres.len()).filter(|&at| metres[at].is_nan()));
                for &column in &columns {
                    let goal = end(self.destinations[column], &goals[column]);
                    metres[column] = end(source, &start).distance_m(goal);
                    seconds[column] = metres[column] / speed;
                }
                part.estimated_columns.push(columns);
            }
            seconds.iter_mut().for_each(|seconds| *seconds *= self.scale_factor);
            for figure in (0..FIGURES.len()).filter(|&figure| self.wanted[figure]) {
                push_row(&mut part.texts[figure], &figures[figure]);
            }
            part.stops.push(start);
        }
        Ok(part)
    }

    /// Joins the rows to `head`, a JSON object, without copying them.
    fn reply(&self, mut head: Vec<u8>, mut parts: Vec<Part>) -> Response {
        head.pop();
        let mut pieces = vec![head];
        for figure in (0..FIGURES.len()).filter(|&figure| self.wanted[figure]) {
            pieces.push(format!(",\"{}\":[", FIGURES[figure]).into());
            pieces.extend(parts.iter_mut().map(|part| std::mem::take(&mut part.texts[figure])));
            pieces.last_mut().into_iter().for_each(|rows| close_array(rows));
        }
        pieces.push(b"}".into());
        reply::json_in_pieces(pieces)
    }
}

/// Appends an array and a comma. NaN stands for `null`.
fn push_row(text: &mut Vec<u8>, figures: &[f64]) {
    text.push(b'[');
    for &figure in figures {
        if figure.is_nan() {
            text.extend_from_slice(b"null")
        } else {
            push_tenths(text, figure)
        }
        text.push(b',');
    }
    close_array(text);
    text.push(b',');
}

/// Makes the comma after the last item into a bracket.
fn close_array(text: &mut [u8]) {
    text[text.len() - 1] = b']';
}

/// The notice of the coordinates that have no road.
fn roadless_notice(job: &Job, indices: BTreeSet<usize>) -> Option<String> {
    let listed: Vec<_> = indices.iter().take(MOST_LISTED).map(usize::to_string).collect();
    let more = if indices.len() > MOST_LISTED { ", …" } else { "" };
    (!indices.is_empty()).then(|| {
        format!(
            "no road for {} is within {} m, or the given radius and bearing, of {} of the \
             coordinates, so they have no routes: {}{more}",
            job.options().profile.name(),
            job.options().max_snap_m,
            indices.len(),
            listed.join(", "),
        )
    })
}
