//! `/table`: durations and distances from each source to each destination.

use axum::response::Response;
use rayon::prelude::*;
use route_request::Given;
use route_router::{Matrix, Stop};
use serde::Serialize;

use super::general::{General, Waypoint, no_segment};
use crate::lanes::SMALL;
use crate::reply::{Code, JSON, Result, reply, to_json};
use crate::request::params::{Params, Parsed};
use crate::services::format::MOST_LISTED;
use crate::services::service::{Input, Job, Service, Work};
use crate::settings::Settings;

/// Rayon splits only what has twice this many items, so a small table stays on its thread.
const LEAST_SHARE: usize = SMALL / 2 + 1;
const FIGURES: [&str; 2] = ["durations", "distances"];

struct Table {
    general: General,
    sources: Vec<usize>,
    destinations: Vec<usize>,
    /// For each of `FIGURES`.
    wanted: [bool; 2],
    /// Metres a second along the straight line, where there is no route.
    fallback_speed: Option<f64>,
    fallback_from_snapped: bool,
    scale_factor: f64,
}

/// The reply without its figures.
#[derive(Serialize)]
struct Head<'a> {
    code: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    sources: Option<Vec<Waypoint<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    destinations: Option<Vec<Waypoint<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback_speed_cells: Option<Vec<[usize; 2]>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
}

#[derive(Default)]
struct Row {
    /// For each of `FIGURES`, a JSON array and a comma.
    json: [Vec<u8>; 2],
    estimated_columns: Vec<usize>,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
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
    let mut positive = |name| match params.value(name, |given| given.number())? {
        Some(..=0.0) => Err(Code::InvalidOptions.because(format!("{name} must be above 0"))),
        value => Ok(value),
    };
    Ok(Box::new(Table {
        fallback_speed: positive("fallback_speed")?,
        scale_factor: positive("scale_factor")?.unwrap_or(1.0),
        fallback_from_snapped: (params
            .choice("fallback_coordinate", &[("input", false), ("snapped", true)])?)
        .unwrap_or(false),
        wanted: asked
            .into_iter()
            .reduce(|a, b| [a[0] | b[0], a[1] | b[1]])
            .unwrap_or([true, false]),
        general: General::read(params, &mut input)?,
        sources,
        destinations,
    }))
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

impl Service for Table {
    fn work(&self, places: usize) -> Work {
        let size = places.max(self.sources.len()).max(self.destinations.len());
        Work { size, searches: self.sources.len(), is_bounded: true }
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let places = &job.places;
        let snap = |&place| {
            job.checkpoint();
            job.router.snap(place)
        };
        let stops: Vec<_> = places.par_iter().with_min_len(LEAST_SHARE).map(snap).collect();
        if stops.iter().all(Option::is_none) {
            return Err(no_segment(job, 0));
        }
        let destinations: Vec<_> = self.destinations.iter().map(|&index| places[index]).collect();
        let matrix = job.router.matrix(&destinations);
        let row = |&source| {
            job.checkpoint();
            self.row(job, &matrix, &stops, source)
        };
        let rows: Vec<Row> = self.sources.par_iter().with_min_len(LEAST_SHARE).map(row).collect();

        let waypoint = |&index: &usize| match &stops[index] {
            Some(stop) => self.general.waypoint(stop),
            None => self.general.unsnapped(&places[index]),
        };
        let waypoints = |indices: &[usize]| {
            (!self.general.skip_waypoints).then(|| indices.iter().map(waypoint).collect())
        };
        let estimated = rows.iter().enumerate().flat_map(|(index, row)| {
            row.estimated_columns.iter().map(move |&column| [index, column])
        });
        let mut json = to_json(&Head {
            code: "Ok",
            sources: waypoints(&self.sources),
            destinations: waypoints(&self.destinations),
            fallback_speed_cells: self.fallback_speed.map(|_| estimated.collect()),
            notices: job.notices(roadless(job, &stops)),
        });
        json.reserve(rows.iter().flat_map(|row| &row.json).map(Vec::len).sum::<usize>() + 64);
        json.pop();
        for (figure, name) in FIGURES.iter().enumerate().filter(|&(i, _)| self.wanted[i]) {
            json.extend(format!(",\"{name}\":[").bytes());
            rows.iter().for_each(|row| json.extend_from_slice(&row.json[figure]));
            close_array(&mut json);
        }
        json.push(b'}');
        Ok(reply(JSON, json))
    }
}

impl Table {
    fn row(&self, job: &Job, matrix: &Matrix, stops: &[Option<Stop>], source: usize) -> Row {
        let places = &job.places;
        let end = |index: usize| {
            let snapped = stops[index].as_ref().filter(|_| self.fallback_from_snapped);
            snapped.map_or(places[index].place, |stop| stop.place).0
        };
        let mut row = Row::default();
        let cells = matrix.row(places[source]).into_iter().enumerate().map(|(column, cell)| {
            let routed = cell.ok().map(|totals| [totals.duration_s, totals.distance_m]);
            let [seconds, metres] = routed.or_else(|| {
                let speed = self.fallback_speed?;
                let metres = end(source).distance_m(end(self.destinations[column]));
                row.estimated_columns.push(column);
                Some([metres / speed, metres])
            })?;
            Some([seconds * self.scale_factor, metres])
        });
        let cells: Vec<_> = cells.collect();
        for (figure, json) in row.json.iter_mut().enumerate().filter(|&(i, _)| self.wanted[i]) {
            json.reserve(cells.len() * "12345.6,".len() + 2);
            json.push(b'[');
            cells.iter().for_each(|cell| push_tenths(json, cell.map(|figures| figures[figure])));
            close_array(json);
            json.push(b',');
        }
        row
    }
}

/// The notice of the coordinates that have no road.
fn roadless(job: &Job, stops: &[Option<Stop>]) -> Option<String> {
    let indices: Vec<_> = (0..stops.len()).filter(|&index| stops[index].is_none()).collect();
    let listed: Vec<_> = indices.iter().take(MOST_LISTED).map(usize::to_string).collect();
    let more = if indices.len() > MOST_LISTED { ", …" } else { "" };
    (!indices.is_empty()).then(|| {
        format!(
            "no road for {} is within {} m, or the given radius and bearing, of {} of the \
             coordinates, so they have no routes: {}{more}",
            job.options().rules().name(),
            job.options().max_snap_m,
            indices.len(),
            listed.join(", "),
        )
    })
}

/// Writes a figure and a comma, by integer arithmetic: a large table has millions.
fn push_tenths(json: &mut Vec<u8>, figure: Option<f64>) {
    let Some(figure) = figure else { return json.extend_from_slice(b"null,") };
    let tenths = (figure * 10.0 + 0.5) as u64;
    json.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
    json.extend_from_slice(&[b'.', b'0' + (tenths % 10) as u8, b',']);
}

/// Turns the comma after an array's last item into its end.
fn close_array(json: &mut Vec<u8>) {
    json.pop();
    json.push(b']');
}
