//! `/table`: durations and distances from each source to each destination.

use axum::response::Response;
use rayon::prelude::*;
use route_graph::Point;
use route_router::{LatLon, Matrix, Options, Stop};
use serde::Serialize;

use super::{General, Waypoint, no_segment};
use crate::Settings;
use crate::lanes::SMALL;
use crate::reply::{Code, JSON, Result, reply, to_json};
use crate::request::{Params, named, number, whole};
use crate::services::{Job, Service, check_at_least_two};

/// Rayon splits only what has twice this many items, so a small table stays on its thread.
const LEAST_SHARE: usize = SMALL / 2 + 1;
const FIGURES: [(&str, &str); 2] = [("duration", "durations"), ("distance", "distances")];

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

pub fn parse(
    params: &mut Params<'_>,
    places: usize,
    settings: &Settings,
) -> Result<Box<dyn Service>> {
    check_at_least_two(places)?;
    let sources = indices(params, "sources", places, settings)?;
    let destinations = indices(params, "destinations", places, settings)?;
    let (rows, columns, most) = (sources.len(), destinations.len(), settings.max_table_cells);
    if rows.saturating_mul(columns) > most {
        return Err(Code::TooBig.because(format!(
            "the table has {rows} by {columns} cells, and the limit is {most} (--max-table-cells)"
        )));
    }
    let asked =
        params.list("annotations", &[',', ';'], |text| named(text, &FIGURES, |(name, _)| name))?;
    let mut positive = |name| match params.value(name, number)? {
        Some(..=0.0) => Err(Code::InvalidOptions.because(format!("{name} must be above 0"))),
        value => Ok(value),
    };
    Ok(Box::new(Table {
        fallback_speed: positive("fallback_speed")?,
        scale_factor: positive("scale_factor")?.unwrap_or(1.0),
        fallback_from_snapped: (params
            .choice("fallback_coordinate", &[("input", false), ("snapped", true)])?)
        .unwrap_or(false),
        wanted: if asked.is_empty() { [true, false] } else { FIGURES.map(|f| asked.contains(&f)) },
        general: General::read(params)?,
        sources,
        destinations,
    }))
}

fn indices(
    params: &mut Params<'_>,
    name: &'static str,
    places: usize,
    settings: &Settings,
) -> Result<Vec<usize>> {
    let given =
        params.list(name, &[';'], |text| (text != "all").then(|| whole(text)).transpose())?;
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
    fn adjust(&self, options: &mut Options) {
        options.explain = false;
    }

    fn searches(&self, _places: usize) -> usize {
        self.sources.len()
    }

    fn size(&self, places: usize) -> usize {
        places.max(self.sources.len()).max(self.destinations.len())
    }

    fn answer(&self, job: &Job<'_>) -> Result<Response> {
        let places = &job.request.places;
        let snap = |(index, &place)| {
            job.interest.check()?;
            job.router.snap(place).ok_or_else(|| no_segment(job, index))
        };
        // Collected in full, so that the refusal is always for the first bad coordinate.
        let stops: Vec<_> =
            places.par_iter().enumerate().with_min_len(LEAST_SHARE).map(snap).collect();
        let stops: Vec<Stop> = stops.into_iter().collect::<Result<_>>()?;
        let destinations: Vec<_> = self.destinations.iter().map(|&index| places[index]).collect();
        let matrix = job.router.matrix(&destinations);
        let row = |&source| job.interest.check().map(|()| self.row(job, &matrix, &stops, source));
        let rows: Vec<Row> =
            self.sources.par_iter().with_min_len(LEAST_SHARE).map(row).collect::<Result<_>>()?;

        let waypoints =
            |indices: &[usize]| self.general.waypoints(indices.iter().map(|&i| &stops[i]));
        let estimated = rows.iter().enumerate().flat_map(|(index, row)| {
            row.estimated_columns.iter().map(move |&column| [index, column])
        });
        let mut json = to_json(&Head {
            code: "Ok",
            sources: waypoints(&self.sources),
            destinations: waypoints(&self.destinations),
            fallback_speed_cells: self.fallback_speed.map(|_| estimated.collect()),
            notices: job.notices(),
        });
        json.reserve(rows.iter().flat_map(|row| &row.json).map(Vec::len).sum::<usize>() + 64);
        json.pop();
        for (figure, (_, name)) in FIGURES.iter().enumerate().filter(|&(i, _)| self.wanted[i]) {
            json.extend(format!(",\"{name}\":[").bytes());
            rows.iter().for_each(|row| json.extend_from_slice(&row.json[figure]));
            close_array(&mut json);
        }
        json.push(b'}');
        Ok(reply(JSON, json))
    }
}

impl Table {
    fn row(&self, job: &Job<'_>, matrix: &Matrix, stops: &[Stop], source: usize) -> Row {
        let places = &job.request.places;
        let end = |index: usize| {
            point(if self.fallback_from_snapped { stops[index].place } else { places[index].place })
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

fn point(place: LatLon) -> Point {
    Point::from_degrees(place.lat(), place.lon())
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
