//! OSRM's Route object, and the options that say what it holds.

use route_router::decimal::tenths;
use route_router::geometry::simplify;
use route_router::{Language, LatLon, Leg, Optimize, Route, Totals};

use super::annotation::{Columns, track};
use super::common::Common;
use super::geometry::Encoding;
use super::guidance::GuidanceOptions;
use super::objects::{self, Via};
use super::steps::{StepOptions, directions};
use crate::reply::Result;
use crate::request::params::Params;
use crate::services::format::Format;
use crate::services::joined::{Joined, add};
use crate::services::service::{Input, Job};

/// A simplified line is true to a pixel when it fills a screen this many pixels across.
const SCREEN_PIXELS: f64 = 1000.0;

pub struct RouteOptions {
    pub common: Common,
    encoding: Encoding,
    overview: Overview,
    annotations: Columns,
    /// `None` without steps.
    steps: Option<StepOptions>,
    /// Whether it has what navigation apps read beyond OSRM's fields.
    is_for_apps: bool,
    voice_locale: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Overview {
    Simplified,
    Full,
    ByLegs,
    None,
}

const OVERVIEWS: &[(&str, Overview)] = &[
    ("simplified", Overview::Simplified),
    ("full", Overview::Full),
    ("by_legs", Overview::ByLegs),
    ("false", Overview::None),
];

impl RouteOptions {
    pub fn read(params: &mut Params<'_>, input: &mut Input<'_>) -> Result<Self> {
        let mut common = Common::read(params, input)?;
        let encoding =
            params.choice("geometries", Encoding::NAMED)?.unwrap_or(Encoding::Polyline(5));
        let overview = params.choice("overview", OVERVIEWS)?.unwrap_or(Overview::Simplified);
        let language = params.value("language", |given| {
            Ok((given.parsed(str::parse::<Language>)?, given.text()?.trim().replace('_', "-")))
        })?;
        let guidance = GuidanceOptions::read(params, input.request.extras.units)?;
        let has_steps = input.request.extras.steps || guidance.wants_any();
        let is_for_apps = guidance.wants_any() || input.format == Format::Navigation;
        let locale = language.as_ref().map_or("en", |(_, tag)| tag);
        let voice_locale = guidance.voice_units.map(|_| locale.into());
        let steps = StepOptions {
            encoding,
            has_instructions: language.is_some() || is_for_apps,
            language: language.map(|(language, _)| language).unwrap_or_default(),
            has_ring_exits: params.flag("roundabout_exits")?.unwrap_or(false),
            guidance: is_for_apps.then_some(guidance),
        };
        let steps = has_steps.then_some(steps);
        if overview != Overview::None || steps.is_some() {
            common.encoding = encoding;
        }
        let annotations = Columns::read(params)?;
        Ok(Self { common, encoding, overview, steps, annotations, is_for_apps, voice_locale })
    }

    /// `ends` are the route's stops at which legs start and end. It passes the others in silence.
    pub fn route<'a>(&self, job: &Job, route: &'a Route, ends: &[usize]) -> objects::Route<'a> {
        let legs = ends.windows(2).map(|ends| &route.legs()[ends[0]..ends[1]]);
        let has_geometry = matches!(self.overview, Overview::Simplified | Overview::Full);
        let (depart, arrive) = route.times().map(|[depart, arrive]| (depart, arrive)).unzip();
        objects::Route {
            figures: route.totals().into(),
            weight_name: match job.options().optimize {
                Optimize::Distance => "distance",
                _ => "routability",
            },
            geometry: has_geometry.then(|| self.encoding.encode(&self.overview_of(legs))),
            legs: (1..ends.len()).map(|end| self.leg(route, ends, end)).collect(),
            voice_locale: self.voice_locale.clone(),
            depart,
            arrive,
            confidence: None,
        }
    }

    fn overview_of<'a>(&self, legs: impl Iterator<Item = &'a [Leg]>) -> Vec<LatLon> {
        let (mut whole, mut joints) = (Vec::new(), vec![0]);
        for parts in legs {
            whole.pop();
            whole.extend(self.line(parts));
            joints.push(whole.len().saturating_sub(1));
        }
        if self.overview == Overview::Simplified {
            simplify(&whole, &joints, SCREEN_PIXELS)
        } else {
            whole
        }
    }

    /// The one of OSRM's legs that ends at `ends[end]`.
    fn leg<'a>(&self, route: &'a Route, ends: &[usize], end: usize) -> objects::Leg<'a> {
        let parts = &route.legs()[ends[end - 1]..ends[end]];
        let told = self.steps.as_ref().map(|options| {
            let mut leg = Joined::new(parts, options.language);
            if self.is_for_apps {
                leg = leg.ending_at((end + 1 < ends.len()).then_some(end));
            }
            directions(&if options.has_ring_exits { leg.with_ring_exits() } else { leg }, options)
        });
        let (summary, steps) = told.unwrap_or_default();
        objects::Leg {
            figures: parts.iter().map(Leg::totals).fold(Totals::default(), add).into(),
            summary,
            steps,
            geometry: (self.overview == Overview::ByLegs)
                .then(|| self.encoding.encode(&self.line(parts))),
            annotation: self.annotations.of(parts, self.is_for_apps),
            via_waypoints: self.is_for_apps.then(|| vias(parts, ends[end - 1])),
        }
    }

    fn line(&self, parts: &[Leg]) -> Vec<LatLon> {
        match parts {
            [only] => only.line(),
            _ => track(parts, self.is_for_apps).iter().map(|point| point.place).collect(),
        }
    }
}

/// Where consecutive legs meet. They start at the stop with the index `first`.
fn vias(parts: &[Leg], first: usize) -> Vec<Via> {
    let (mut metres, mut geometry_index) = (0.0, 0);
    let vias = parts[..parts.len() - 1].iter().zip(first + 1..).map(|(leg, waypoint_index)| {
        if leg.totals().distance_m > 0.0 {
            metres += leg.totals().distance_m;
            geometry_index += leg.line().len() - 1;
        }
        Via { waypoint_index, distance_from_start: tenths(metres), geometry_index }
    });
    vias.collect()
}
