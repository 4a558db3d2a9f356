//! The coordinates, and the options that give a value for each of them.

use route_router::settings::{Given, SettingError};
use route_router::{Approach, LatLon, Map, Waypoint};

use super::params::{Params, Parsed, pair, shown};
use crate::reply::{Code, Result, quoted};
use crate::settings::Settings;

const APPROACHES: &[(&str, Option<Approach>)] = &[
    ("unrestricted", None),
    ("curb", Some(Approach::Curb)),
    ("opposite", Some(Approach::Opposite)),
];

pub fn read(
    in_path: &str,
    params: &mut Params<'_>,
    map: &Map,
    settings: &Settings,
) -> Result<Vec<Waypoint>> {
    let option = params.last("coordinates");
    let given = match (in_path, &option) {
        ("", Some(value)) => value.given(),
        ("", None) => return Err(Code::InvalidUrl.because("the coordinates are missing")),
        (text, None) => Given::Text(text),
        _ => return Err(Code::InvalidQuery.because("the coordinates are given twice")),
    };
    let pairs = pairs(given, settings.max_coordinates)?;
    let places = pairs.into_iter().enumerate().map(|(index, (lon, lat))| {
        LatLon::new(lat, lon).map(Waypoint::from).map_err(|_| {
            Code::InvalidValue.because(format!(
                "coordinate {index} is {lon},{lat}, but must be a longitude from -180 to 180 \
                 and then a latitude from -90 to 90"
            ))
        })
    });
    let mut places = places.collect::<Result<Vec<_>>>()?;
    read_conditions(params, &mut places)?;
    let named = params.for_each_place("named", places.len(), |given| given.switch())?;
    for (place, _) in places.iter_mut().zip(named).filter(|(_, named)| *named == Some(true)) {
        *place = map.named(*place)?;
    }
    Ok(places)
}

fn read_conditions(params: &mut Params<'_>, places: &mut [Waypoint]) -> Result<()> {
    let count = places.len();
    for (place, radius) in places.iter_mut().zip(params.for_each_place("radiuses", count, radius)?)
    {
        if radius.is_some_and(|metres| metres < 0.0) {
            return Err(Code::InvalidOptions.because("radiuses must be 0 or more"));
        }
        place.max_snap_m = radius;
    }
    for (place, bearing) in places.iter_mut().zip(params.for_each_place("bearings", count, pair)?) {
        let is_valid =
            |(value, range)| (0.0..=360.0).contains(&value) && (0.0..=180.0).contains(&range);
        if !bearing.is_none_or(is_valid) {
            let message = "bearings are a direction from 0 to 360, then a range from 0 to 180";
            return Err(Code::InvalidOptions.because(message));
        }
        // OSRM compares whole degrees.
        place.bearing = bearing.map(|(value, range)| (value, range + 0.5));
    }
    let approach = |given: Given<'_>| Ok(given.named(APPROACHES, |(name, _)| name)?.1);
    let approaches = params.for_each_place("approaches", count, approach)?;
    places
        .iter_mut()
        .zip(approaches)
        .for_each(|(place, approach)| place.approach = approach.flatten());
    let streets = params.for_each_place("streets", count, |given| given.way_id())?;
    places.iter_mut().zip(streets).for_each(|(place, street)| place.street = street);
    Ok(())
}

/// Longitudes and latitudes.
fn pairs(given: Given<'_>, most: usize) -> Result<Vec<(f64, f64)>> {
    let text = given.text().unwrap_or_default();
    for (prefix, precision) in [("polyline(", 5), ("polyline6(", 6)] {
        if let Some(code) = text.strip_prefix(prefix).and_then(|rest| rest.strip_suffix(')')) {
            return decoded(code, precision, most);
        }
    }
    let items = given.items(&[';']);
    check_count(items.len(), most)?;
    let pairs = items.into_iter().enumerate().map(|(index, item)| {
        pair(item).map_err(|_| {
            let text = shown(item);
            Code::InvalidQuery
                .because(format!("coordinate {index} is {text}, not longitude,latitude"))
        })
    });
    pairs.collect()
}

/// The longitudes and latitudes of a polyline.
pub fn decoded(code: &str, precision: u32, most: usize) -> Result<Vec<(f64, f64)>> {
    // The characters before `_` each end a number.
    check_count(code.bytes().filter(|&byte| byte < b'_').count() / 2, most)?;
    let is_whole =
        code.bytes().all(|byte| (b'?'..=b'~').contains(&byte)) && code.ends_with(|last| last < '_');
    let line = polyline::decode_polyline(code, precision).ok().filter(|_| is_whole);
    let malformed = || Code::InvalidQuery.because(format!("{} is not a polyline", quoted(code)));
    Ok(line.ok_or_else(malformed)?.coords().map(|point| point.x_y()).collect())
}

fn check_count(count: usize, most: usize) -> Result<()> {
    match count > most {
        true => Err(Code::TooBig.because(format!(
            "there are {count} coordinates, and the limit is {most} (--max-coordinates)"
        ))),
        false => Ok(()),
    }
}

fn radius(given: Given<'_>) -> Parsed<f64> {
    match &*given.text()? {
        "unlimited" => Ok(f64::INFINITY),
        _ => given
            .number()
            .map_err(|_| SettingError::Malformed("expected metres, or unlimited".into())),
    }
}
