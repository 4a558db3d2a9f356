//! `/table`: durations and distances from each source to each destination.

use axum::response::Response;
use rayon::prelude::*;
use route_engine::Matrix;
use route_engine::snapping::Snap;
use route_router::settings::Given;

use super::general::{General, no_segment};
use super::json::Json;
use crate::lanes::SMALL;
use crate::reply::{self, Code, Result};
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

/// The figures from some sources.
struct Part {
    /// For each of `FIGURES` that is wanted, each row's array and a comma.
    rows: [Json; 2],
    /// For each row, if there is a fallback.
    estimated_columns: Vec<Vec<usize>>,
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
        let engine = &job.router.0;
        let snap = |&place| {
            job.checkpoint();
            engine.snap(place)
        };
        let snaps: Vec<_> = places.par_iter().with_min_len(LEAST_SHARE).map(snap).collect();
        if snaps.iter().all(Option::is_none) {
            return Err(no_segment(job, 0));
        }
        let (goals, goal_snaps): (Vec<_>, _) =
            self.destinations.iter().map(|&index| (places[index], snaps[index])).unzip();
        let compute = || {
            let matrix = Matrix::of_snaps(engine.clone(), &goals, goal_snaps);
            let part = |sources| self.part(job, &matrix, &snaps, sources);
            self.sources.par_chunks(SMALL).map(part).collect::<Vec<Part>>()
        };
        let (parts, mut head) = match places.len() > SMALL {
            true => rayon::join(compute, || self.head(job, &snaps)),
            false => (compute(), self.head(job, &snaps)),
        };
        let estimated = parts.iter().flat_map(|part| &part.estimated_columns).enumerate();
        let estimated =
            estimated.flat_map(|(row, columns)| columns.iter().map(move |&column| [row, column]));
        let estimated = self.fallback_speed.map(|_| Vec::from_iter(estimated));
        head.member(r#","fallback_speed_cells":"#, estimated);
        head.notices(job.notices(roadless(job, &snaps)));
        Ok(self.reply(head, parts))
    }
}

impl Table {
    /// The reply up to its waypoints.
    fn head(&self, job: &Job, snaps: &[Option<Snap>]) -> Json {
        let mut head = Json::ok();
        let lists =
            [(r#","sources":["#, &self.sources), (r#","destinations":["#, &self.destinations)];
        for (start, indices) in lists {
            self.general.waypoints(&mut head, start, indices, |json, &index| match &snaps[index] {
                Some(snap) => self.general.open_snapped(json, &job.router.0, snap),
                None => self.general.open(json, job.places[index].place, "", 0.0),
            });
        }
        head
    }

    fn part(&self, job: &Job, matrix: &Matrix, snaps: &[Option<Snap>], sources: &[usize]) -> Part {
        let (places, columns) = (&job.places, self.destinations.len());
        let end = |index: usize| {
            let snapped = snaps[index].filter(|_| self.fallback_from_snapped);
            snapped.map_or(places[index].place.0, |snap| snap.point)
        };
        let mut rows = <[Json; 2]>::default();
        for (rows, wanted) in rows.iter_mut().zip(self.wanted) {
            rows.reserve(usize::from(wanted) * sources.len() * columns * "12345.6,".len());
        }
        let mut part = Part { rows, estimated_columns: Vec::new() };
        let mut figures = [(); 2].map(|()| vec![0.0; columns]);
        for &source in sources {
            let [seconds, metres] = &mut figures;
            matrix.row_from(places[source], snaps[source].as_ref()).write_to(seconds, metres);
            if let Some(speed) = self.fallback_speed {
                let columns = Vec::from_iter((0..metres.len()).filter(|&at| metres[at].is_nan()));
                for &column in &columns {
                    metres[column] = end(source).distance_m(end(self.destinations[column]));
                    seconds[column] = metres[column] / speed;
                }
                part.estimated_columns.push(columns);
            }
            seconds.iter_mut().for_each(|seconds| *seconds *= self.scale_factor);
            for figure in (0..FIGURES.len()).filter(|&figure| self.wanted[figure]) {
                part.rows[figure].array("[", &figures[figure], |json, &cell| match cell.is_nan() {
                    true => json.raw("null"),
                    false => json.tenths(cell),
                });
                part.rows[figure].raw(",");
            }
        }
        part
    }

    fn reply(&self, head: Json, parts: Vec<Part>) -> Response {
        let all: (Vec<_>, Vec<_>) = parts.into_iter().map(|part| part.rows.into()).unzip();
        let mut pieces = vec![head.into_bytes()];
        for ((name, parts), wanted) in FIGURES.iter().zip([all.0, all.1]).zip(self.wanted) {
            if wanted {
                pieces.push(format!(",\"{name}\":[").into());
                pieces.extend(parts.into_iter().map(Json::into_bytes));
                pieces.last_mut().and_then(|rows| rows.pop_if(|last| *last == b','));
                pieces.push(b"]".into());
            }
        }
        pieces.push(b"}".into());
        reply::json_in_pieces(pieces.iter().map(Vec::len).sum(), pieces.into_iter())
    }
}

/// The notice of the coordinates that have no road.
fn roadless(job: &Job, snaps: &[Option<Snap>]) -> Option<String> {
    let indices: Vec<_> = (0..snaps.len()).filter(|&index| snaps[index].is_none()).collect();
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
