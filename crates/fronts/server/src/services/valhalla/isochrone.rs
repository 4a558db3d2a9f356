//! `/isochrone`.

use axum::response::Response;
use route_router::{IsochroneOptions, IsochroneUnit, Places};
use serde_json::{Value, json};

use super::query::{Output, Query, list, switch};
use super::{Answer, locations, refused, warnings};
use crate::queues::SMALL;
use crate::reply::{self, Code, Result};
use crate::request::params::Params;
use crate::services::osrm::common::refusal;
use crate::services::service::{Job, Workload};

/// Each `metric`, in the order of the features.
const METRICS: [(&str, IsochroneUnit); 2] =
    [("distance", IsochroneUnit::Kilometres), ("time", IsochroneUnit::Minutes)];
const OPACITY: f64 = 0.33;
/// The client is told if `denoise` leaves out this share of an area.
const NOTICEABLE_LOSS: f64 = 0.05;

type Ring = Vec<[f64; 2]>;

struct Contour {
    unit: IsochroneUnit,
    limit: f64,
    colour: Option<String>,
}

struct Contours {
    contours: Vec<Contour>,
    reverse: bool,
    are_polygons: bool,
    /// Rings below this share of the largest one's area are left out.
    denoise: f64,
    shows_locations: bool,
}

pub fn read(query: &mut Query<'_>) -> Result<(Workload, Answer)> {
    locations::read_places(query, 1)?;
    query.output(&[Output::Json])?;
    let mut contours = Vec::new();
    for item in list(&mut query.params, "contours")? {
        let mut members = Params::of(item);
        contours.push(contour(&mut members)?);
        query.warnings.of_unread("contours[].", members);
    }
    if contours.is_empty() {
        return Err(refused(113, "contours is missing, such as [{\"time\": 10}]"));
    }
    let denoise = query.params.value("denoise", |given| given.number())?.unwrap_or(1.0);
    let mut is_set = |name| query.params.value(name, switch).map(Option::unwrap_or_default);
    let wanted = Contours {
        contours,
        reverse: is_set("reverse")? || query.request.options.arrive.is_some(),
        are_polygons: is_set("polygons")?,
        denoise: denoise.clamp(0.0, 1.0),
        shows_locations: is_set("show_locations")?,
    };
    Ok((Workload::unbounded(SMALL + 1), Box::new(move |job| wanted.answer(job))))
}

fn contour(members: &mut Params<'_>) -> Result<Contour> {
    let colour = members.value("color", |given| {
        given.parsed(|text| {
            let digits = text.trim_start_matches('#');
            let is_hex = matches!(digits.len(), 3 | 6 | 8)
                && digits.bytes().all(|it| it.is_ascii_hexdigit());
            is_hex.then(|| format!("#{digits}")).ok_or("expected a colour such as ff0000")
        })
    })?;
    let [km, minutes] = METRICS.map(|(name, _)| members.value(name, |given| given.number()));
    match (km?, minutes?) {
        (Some(limit), None) => Ok(Contour { unit: IsochroneUnit::Kilometres, limit, colour }),
        (None, Some(limit)) => Ok(Contour { unit: IsochroneUnit::Minutes, limit, colour }),
        _ => Err(refused(111, "each contour has either time or distance")),
    }
}

impl Contours {
    fn answer(&self, job: &Job) -> Result<Response> {
        let (mut features, mut notices) = (Vec::new(), Vec::new());
        for (metric, unit) in METRICS {
            let own = self.contours.iter().filter(|contour| contour.unit == unit);
            let mut options = IsochroneOptions::default();
            (options.unit, options.reverse) = (unit, self.reverse);
            options.limits = own.clone().map(|contour| contour.limit).collect();
            let isochrone = match job.places[..] {
                _ if options.limits.is_empty() => continue,
                [only] => job.router.isochrone(only, &options),
                ref all => job
                    .router
                    .isochrone_of_any(&Places::new("locations", all.iter().copied()), &options),
            };
            let isochrone = isochrone.map_err(|error| refusal(job, error))?;
            notices.extend(isochrone.notices().iter().map(ToString::to_string));
            for area in isochrone.to_geojson()["features"].as_array_mut().into_iter().flatten() {
                let limit = area["properties"][unit.name()].as_f64();
                let given = own
                    .clone()
                    .find(|it| Some(it.limit) == limit)
                    .and_then(|it| it.colour.as_deref());
                let colour = given.or(area["properties"]["fill"].as_str());
                let properties = json!({
                    "fill-opacity": OPACITY, "fillColor": colour, "opacity": OPACITY, "fill": colour,
                    "fillOpacity": OPACITY, "color": colour, "contour": limit, "metric": metric,
                });
                let geometries = self.geometries(area["geometry"].take(), &mut notices)?;
                features.extend(
                    geometries.into_iter().map(|geometry| feature(geometry, properties.clone())),
                );
            }
        }
        for (index, place) in job.places.iter().enumerate().filter(|_| self.shows_locations) {
            let snapped = job.router.snap(*place)?.map(|stop| [stop.place.lon(), stop.place.lat()]);
            let points = [
                ("snapped", geometry("MultiPoint", Vec::from_iter(snapped))),
                ("input", geometry("Point", [place.place.lon(), place.place.lat()])),
            ];
            features.extend(
                points.map(|(kind, at)| {
                    feature(at, json!({ "location_index": index, "type": kind }))
                }),
            );
        }
        notices.sort_unstable();
        notices.dedup();
        let mut collection = warnings::members(job, job.notices(notices));
        collection.insert("type".into(), "FeatureCollection".into());
        collection.insert("features".into(), features.into());
        Ok(reply::json(&collection))
    }

    /// An area without its lesser parts and holes: as one geometry, or as a line for each ring.
    fn geometries(&self, mut area: Value, notices: &mut Vec<String>) -> Result<Vec<Value>> {
        let coordinates = area["coordinates"].take();
        let all = if area["type"] == "Polygon" { json!([coordinates]) } else { coordinates };
        let mut polygons: Vec<Vec<Ring>> =
            serde_json::from_value(all).map_err(|cause| Code::InternalError.because(cause))?;
        let sizes =
            |polygons: &[Vec<Ring>]| Vec::from_iter(polygons.iter().map(|rings| size(&rings[0])));
        let before = sizes(&polygons);
        let least = self.denoise * before.iter().copied().fold(0.0, f64::max);
        polygons.retain(|rings| size(&rings[0]) >= least);
        polygons.iter_mut().for_each(|rings| rings.retain(|ring| size(ring) >= least));
        if sizes(&polygons).iter().sum::<f64>()
            < (1.0 - NOTICEABLE_LOSS) * before.iter().sum::<f64>()
        {
            notices.push(
                "parts of an area lie apart from the rest, and were left out; denoise=0 keeps them"
                    .into(),
            );
        }
        Ok(match &polygons[..] {
            _ if !self.are_polygons => {
                polygons.iter().flatten().map(|ring| geometry("LineString", ring)).collect()
            }
            [only] => vec![geometry("Polygon", only)],
            several => vec![geometry("MultiPolygon", several)],
        })
    }
}

/// Twice a ring's area in square degrees, which serves to compare it with its neighbours.
fn size(ring: &Ring) -> f64 {
    let trapezia = ring
        .windows(2)
        .map(|pair| (pair[1][0] - pair[0][0]) * (pair[0][1] + pair[1][1] - 2.0 * ring[0][1]));
    trapezia.sum::<f64>().abs()
}

fn geometry(kind: &str, coordinates: impl serde::Serialize) -> Value {
    json!({ "type": kind, "coordinates": coordinates })
}

fn feature(geometry: Value, properties: Value) -> Value {
    Value::from_iter([
        ("type", "Feature".into()),
        ("properties", properties),
        ("geometry", geometry),
    ])
}
