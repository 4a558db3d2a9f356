//! `/directions/v5`: OSRM's route service under Mapbox's names and defaults.

use std::hash::{DefaultHasher, Hash, Hasher};

use route_router::settings::{Setting, Sources};
use route_router::{Language, Travel, Units};

use super::osrm::route::{self, Listed};
use super::service::{Input, Service};
use crate::reply::{Result, quoted};
use crate::request::params::{Param, Params, read};

/// Mapbox's names for our settings.
const RENAMED: [(&str, &str); 5] = [
    ("depart_at", "depart"),
    ("arrive_by", "arrive"),
    ("max_height", "height"),
    ("max_width", "width"),
    ("max_weight", "weight"),
];
/// Its SDKs send these for its accounts and its other services. They bear on no route.
const IRRELEVANT: [&str; 7] = [
    "access_token",
    "sku",
    "enable_refresh",
    "metadata",
    "notifications",
    "waypoint_names",
    "waypoint_targets",
];
/// These would bear on one, so the reply says that they are passed over.
const UNSUPPORTED: [&str; 10] = [
    "alley_bias",
    "avoid_maneuver_radius",
    "engine",
    "include",
    "layers",
    "snapping_include_closures",
    "snapping_include_static_closures",
    "walking_speed",
    "walkway_bias",
    "waypoints_per_route",
];

pub fn parse(params: &mut Params<'_>, input: Input<'_>) -> Result<Service> {
    for (theirs, ours) in RENAMED {
        let Some((value, setting)) = params.last(theirs).zip(Setting::named(ours)) else {
            continue;
        };
        let sources = Sources { reads_files: false, ..Sources::FILES };
        read(theirs, value.given(), |given| setting.apply(input.request, given, &sources))?;
    }
    IRRELEVANT.into_iter().for_each(|name| drop(params.all(name)));
    let unsupported = UNSUPPORTED.into_iter().filter(|name| params.last(name).is_some());
    let mut remarks =
        Vec::from_iter(unsupported.map(|name| format!("{name} is not supported, and was ignored")));
    // A phone sends its own language, whatever that is, and still needs a route.
    if let Some(tag) = params.value("language", |given| given.text().map(String::from))? {
        match tag.parse::<Language>() {
            Ok(_) => params.push("language", Param::Text(tag.into())),
            Err(_) => remarks.push(no_such_language(&tag)),
        }
    }
    let (options, extras) = (&mut input.request.options, &mut input.request.extras);
    options.continue_straight = options.profile.travel() == Travel::Driving;
    extras.units = Units::Imperial;

    let Service { mut work, answer } = route::parse_listing(params, input, Listed::Stops)?;
    // The settings that were read here are not known to change the weights.
    work.is_bounded = false;
    Ok(Service::new(work, move |job| {
        // The SDKs tell replies apart by this.
        let (mut job, mut hasher) = (job.clone(), DefaultHasher::new());
        format!("{:?} {:?}", job.places, job.options().profile.name()).hash(&mut hasher);
        job.more.insert("uuid".into(), format!("{:016x}", hasher.finish()).into());
        job.remarks = remarks;
        answer(&job)
    }))
}

pub fn no_such_language(tag: &str) -> String {
    format!("there are no directions in the language {}, so these are in English", quoted(tag))
}
