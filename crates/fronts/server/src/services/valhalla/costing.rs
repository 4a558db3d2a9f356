//! The costing model, its options, the time and the exclusions, as a profile and a what-if.

use axum::response::Response;
use route_router::settings::{Given, Setting};
use route_router::{
    Area, Avoid, LatLon, Optimize, Options, Profile, Router, Time, Travel, Waypoint,
};
use serde_json::{Value, json};

use super::query::{Query, object, switch};
use super::warnings::Warnings;
use super::{Answer, locations, refused};
use crate::reply::{Code, Result, quoted};
use crate::request::options;
use crate::request::params::{Param, Params, read as read_value};
use crate::services::service::Job;

/// Those that have the same name and unit here.
const VEHICLE: [&str; 6] = ["height", "width", "length", "weight", "axle_load", "hazmat"];
const EXCLUSIONS: [(&str, Avoid); 5] = [
    ("exclude_tolls", Avoid::Toll),
    ("exclude_highways", Avoid::Motorway),
    ("exclude_ferries", Avoid::Ferry),
    ("exclude_tunnels", Avoid::Tunnel),
    ("exclude_unpaved", Avoid::Unpaved),
];
/// Each is from 0 to 1, where a half is indifference.
const PREFERENCES: [(&str, Avoid); 3] =
    [("use_tolls", Avoid::Toll), ("use_highways", Avoid::Motorway), ("use_ferry", Avoid::Ferry)];
const SHUNNED_BELOW: f64 = 0.25;
const BICYCLES: &[(&str, &str)] = &[
    ("hybrid", "bike"),
    ("city", "bike"),
    ("road", "racing"),
    ("cross", "gravel"),
    ("mountain", "mtb"),
];
const MAX_EXCLUDED_LOCATIONS: usize = 1000;
/// Half the side of the square that closes a road at an excluded location: about 20 cm.
const BLOCK_DEGREES: f64 = 2e-6;
/// A mere wish may move a location this much farther from where it was given.
const MOST_MOVED_M: f64 = 30.0;

/// What of a costing needs the map, and so waits for the answer.
pub struct Costing {
    pub changes_weights: bool,
    excluded: Vec<Waypoint>,
    /// The kinds of road to keep off if that is possible, each with its option.
    shunned: Vec<(&'static str, Avoid)>,
}

pub fn read(query: &mut Query<'_>) -> Result<Costing> {
    let name = query.params.value("costing", |given| given.text().map(String::from))?;
    let name = name.ok_or_else(|| refused(124, "costing is missing, such as auto or bicycle"))?;
    let mut own = Params::of(Value::Null);
    for (model, value) in object(&mut query.params, "costing_options")?.into_unread() {
        match value {
            Param::Json(value) if model == name && value.is_object() => own = Params::of(value),
            _ if model == name => {
                return Err(Code::InvalidQuery.because("a costing's options must be an object"));
            }
            _ => query.warnings.add(format!(
                "the costing_options for {} were ignored, since the costing is {}",
                quoted(&model),
                quoted(&name)
            )),
        }
    }
    query.request.options.profile = profile(&name, &mut own, query)?;
    // Our own options may stand beside Valhalla's.
    let is_changed = options::read(&mut query.params, |_| false, query.served, &mut query.request)?;
    let (is_sized, shunned) = (read_vehicle(&mut own, query)?, read_preferences(&mut own, query)?);
    query.warnings.of_unread("", own);
    read_time(query)?;
    read_polygons(query)?;
    let excluded = read_excluded(query)?;
    let Options { what_if, depart, arrive, .. } = &query.request.options;
    let is_barred = !(what_if.avoid.is_empty() && what_if.areas.is_empty() && excluded.is_empty());
    let changes_weights = is_changed || is_sized || is_barred || depart.or(*arrive).is_some();
    Ok(Costing { changes_weights, excluded, shunned })
}

fn profile(name: &str, own: &mut Params<'_>, query: &mut Query<'_>) -> Result<Profile> {
    let walkers = [("foot", "foot"), ("blind", ""), ("wheelchair", "wheelchair")];
    let kind = match name {
        "bicycle" => own.choice("bicycle_type", BICYCLES)?,
        "pedestrian" => own.choice("type", &walkers)?,
        _ => None,
    };
    if kind == Some("") {
        query.warnings.ignored("type: blind");
    }
    let named = |name| query.served.profile(name).ok();
    match (kind.and_then(named).or_else(|| named(name)), name) {
        (Some(profile), _) => Ok(profile),
        (None, "taxi" | "motorcycle" | "hov") => {
            query.warnings.add(format!("there is no profile {name}, so a car's rules hold"));
            Ok(Profile::Car)
        }
        // A car's route may be unlawful or unsafe for the rest, such as a bus or a scooter.
        _ => named("moped").filter(|_| name == "motor_scooter").ok_or_else(|| {
            let (name, known) = (quoted(name), query.served.profile_names().join(", "));
            refused(125, format_args!("there is no costing {name}: expected one of {known}"))
        }),
    }
}

/// Says whether any size was given.
fn read_vehicle(own: &mut Params<'_>, query: &mut Query<'_>) -> Result<bool> {
    let mut is_sized = false;
    let drives = query.request.options.profile.travel() == Travel::Driving;
    for setting in VEHICLE.into_iter().filter(|_| drives).filter_map(Setting::named) {
        let Some(value) = own.last(setting.name) else { continue };
        let apply = |given: Given<'_>| {
            query.served.with_sources(|sources| setting.apply(&mut query.request, given, sources))
        };
        read_value(setting.name, value.given(), apply)?;
        is_sized = true;
    }
    Ok(is_sized)
}

/// Gives the kinds of road that are shunned, but not excluded.
fn read_preferences(
    own: &mut Params<'_>,
    query: &mut Query<'_>,
) -> Result<Vec<(&'static str, Avoid)>> {
    let (options, mut shunned) = (&mut query.request.options, Vec::new());
    let mut is_set = |name| own.value(name, switch).map(Option::unwrap_or_default);
    if is_set("shortest")? {
        options.optimize = Optimize::Distance;
    }
    if is_set("ignore_closures")? {
        options.live = None;
    }
    // Every search here is exact.
    is_set("disable_hierarchy_pruning")?;
    let avoid = &mut options.what_if.avoid;
    for (name, kind) in EXCLUSIONS {
        if is_set(name)? && !avoid.contains(&kind) {
            avoid.push(kind);
        }
    }
    for (name, kind) in PREFERENCES {
        match own.value(name, |given| given.number())? {
            None | Some(0.5) => {}
            Some(_) if avoid.contains(&kind) => {}
            Some(..SHUNNED_BELOW) => {
                avoid.push(kind);
                shunned.push((name, kind));
            }
            Some(_) => query.warnings.add(format!(
                "'{name}' was ignored: only a value below {SHUNNED_BELOW} has an effect"
            )),
        }
    }
    Ok(shunned)
}

fn read_time(query: &mut Query<'_>) -> Result<()> {
    let mut time = object(&mut query.params, "date_time")?;
    let kind = time.value("type", |given| given.whole::<i8>());
    let value = time.value("value", |given| given.text().map(String::from))?;
    let given = |missing_code| {
        let text = value.as_ref().ok_or_else(|| refused(missing_code, "date_time has no value"))?;
        let time = if text == "current" { "now" } else { text }.parse::<Time>();
        time.map(Some).map_err(|cause| refused(162, format!("date_time {}: {cause}", quoted(text))))
    };
    let options = &mut query.request.options;
    match kind {
        Ok(None | Some(-1)) if value.is_none() => {}
        Ok(Some(0)) => options.depart = Some(Time::now()),
        Ok(Some(1)) => options.depart = given(160)?,
        Ok(Some(2)) => options.arrive = given(161)?,
        Ok(Some(3)) => {
            options.depart = given(160)?;
            query.warnings.add("date_time of type 3 was taken as a departure, so time goes on");
        }
        _ => return Err(refused(163, "the type of date_time is 0, 1, 2 or 3")),
    }
    query.warnings.of_unread("date_time.", time);
    Ok(())
}

fn read_polygons(query: &mut Query<'_>) -> Result<()> {
    for name in ["exclude_polygons", "avoid_polygons"] {
        let geojson = match query.params.last(name) {
            None => continue,
            Some(Param::Json(Value::Array(rings))) => {
                let polygons = Vec::from_iter(rings.into_iter().map(|ring| Value::from([ring])));
                json!({ "type": "MultiPolygon", "coordinates": polygons })
            }
            Some(Param::Json(geojson)) => geojson,
            Some(Param::Text(_)) => Value::Null,
        };
        let mut features = geojson["features"].as_array().into_iter().flatten();
        if features.any(|feature| !feature["properties"]["levels"].is_null()) {
            query.warnings.ignored("levels");
        }
        let area = Area::from_geojson(&geojson);
        let area = area.map_err(|cause| refused(137, format_args!("{name}: {cause}")))?;
        query.request.options.what_if.areas.push(area);
    }
    Ok(())
}

fn read_excluded(query: &mut Query<'_>) -> Result<Vec<Waypoint>> {
    let mut excluded = Vec::new();
    for name in ["exclude_locations", "avoid_locations"] {
        excluded.extend(locations::read(query, name, 133)?.iter().map(|it| it.waypoint));
    }
    if excluded.len() > MAX_EXCLUDED_LOCATIONS {
        let message = format!("at most {MAX_EXCLUDED_LOCATIONS} locations may be excluded");
        return Err(Code::TooBig.because(message).with_error_code(157));
    }
    Ok(excluded)
}

impl Costing {
    /// Answers a job, and gives up a wish rather than fail by it, as Valhalla does.
    pub fn answer(
        &self,
        mut job: Job,
        mut warnings: Warnings,
        answer: &Answer,
    ) -> Result<Response> {
        self.block_excluded(&mut job, &mut warnings)?;
        drop_wrong_headings(&mut job, &mut warnings)?;
        warnings.attach_to(&mut job);
        if self.shunned.is_empty() {
            return answer(&job);
        }
        let is_shunned = |kind: &Avoid| self.shunned.iter().any(|(_, own)| own == kind);
        let lenient = changed(&job.router, |it| it.what_if.avoid.retain(|kind| !is_shunned(kind)))?;
        let mut is_moved = false;
        for &place in &job.places {
            is_moved |= is_farther((&job.router, place), (&lenient, place))?;
        }
        let is_stuck = |code| matches!(code, Code::NoRoute | Code::NoTrips | Code::NoSegment);
        match (!is_moved).then(|| answer(&job)) {
            Some(Err(refusal)) if !is_stuck(refusal.code) => return Err(refusal),
            Some(Ok(response)) => return Ok(response),
            _ => job.router = lenient,
        }
        for (name, _) in &self.shunned {
            warnings.add(format!("'{name}' was ignored, since a location needs a shunned road"));
        }
        warnings.attach_to(&mut job);
        answer(&job)
    }

    /// Closes the road at each excluded location, and not the whole of its way, which may be long.
    fn block_excluded(&self, job: &mut Job, warnings: &mut Warnings) -> Result<()> {
        let mut blocks = Vec::new();
        for (index, &place) in self.excluded.iter().enumerate() {
            match job.router.snap(place)? {
                Some(stop) => blocks.push([square(stop.place)]),
                None => warnings.add(format!("excluded location {index} is near no usable road")),
            }
        }
        if !blocks.is_empty() {
            let area =
                Area::from_geojson(&json!({ "type": "MultiPolygon", "coordinates": blocks }))?;
            job.router = changed(&job.router, |options| options.what_if.areas.push(area))?;
        }
        Ok(())
    }
}

fn square(centre: LatLon) -> [[f64; 2]; 4] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[east, north]| {
        let lat = centre.lat() + north * BLOCK_DEGREES;
        [centre.lon() + east * BLOCK_DEGREES, lat.clamp(-90.0, 90.0)]
    })
}

fn changed(router: &Router, change: impl FnOnce(&mut Options)) -> Result<Router> {
    let mut options = router.options().clone();
    change(&mut options);
    Ok(router.map().router(options)?)
}

/// A phone that stands still reports any heading, and its route must not start in another street.
fn drop_wrong_headings(job: &mut Job, warnings: &mut Warnings) -> Result<()> {
    for (index, place) in job.places.iter_mut().enumerate().filter(|it| it.1.bearing.is_some()) {
        let mut free = *place;
        free.bearing = None;
        if job.router.options().profile.travel() == Travel::Walking {
            warnings.add("a walker can turn on the spot, so headings were ignored");
            *place = free;
        } else if is_farther((&job.router, *place), (&job.router, free))? {
            warnings
                .add(format!("no road near location {index} has its heading, so that was ignored"));
            *place = free;
        }
    }
    Ok(())
}

/// Whether a place's road is much farther off under a wish than without it.
fn is_farther(wished: (&Router, Waypoint), free: (&Router, Waypoint)) -> Result<bool> {
    let metres = |(router, place): (&Router, Waypoint)| -> Result<f64> {
        Ok(router.snap(place)?.map_or(f64::INFINITY, |stop| stop.snap_m))
    };
    Ok(metres(wished)? > metres(free)? + MOST_MOVED_M)
}
