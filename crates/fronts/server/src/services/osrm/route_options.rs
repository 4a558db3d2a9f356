//! OSRM's Route object, and the options that say what it holds.

use route_router::decimal::tenths;
use route_router::geometry::simplify;
use route_router::{Language, LatLon, Leg, Optimize, Totals};

use super::annotation::Columns;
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
use crate::services::stages::Stages;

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

    pub fn route<'a>(&self, job: &Job, stages: &'a Stages<'_>) -> objects::Route<'a> {
        let (route, legs) = (stages.route, (0..stages.count()).map(|stage| stages.parts(stage)));
        let has_geometry = matches!(self.overview, Overview::Simplified | Overview::Full);
        let (depart, arrive) = route.times().map(|[depart, arrive]| (depart, arrive)).unzip();
        objects::Route {
            figures: route.totals().into(),
            weight_name: match job.options().optimize {
                Optimize::Distance => "distance",
                _ => "routability",
            },
            geometry: has_geometry.then(|| self.encoding.encode(&self.overview_of(legs))),
            legs: (0..stages.count()).map(|stage| self.leg(stages, stage)).collect(),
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
            whole.extend(line(parts));
            joints.push(whole.len().saturating_sub(1));
        }
        if self.overview == Overview::Simplified {
            simplify(&whole, &joints, SCREEN_PIXELS)
        } else {
            whole
        }
    }

    /// OSRM's legs are the stages.
    fn leg<'a>(&self, stages: &'a Stages<'_>, stage: usize) -> objects::Leg<'a> {
        let parts = stages.parts(stage);
        let told = self.steps.as_ref().map(|options| {
            let mut leg = Joined::new(parts, options.language);
            if self.is_for_apps {
                leg = leg.ending_at(stages.via(stage));
            }
            directions(&if options.has_ring_exits { leg.with_ring_exits() } else { leg }, options)
        });
        let (summary, steps) = told.unwrap_or_default();
        objects::Leg {
            figures: stages.legs(stage).iter().map(Leg::totals).fold(Totals::default(), add).into(),
            summary,
            steps,
            geometry: (self.overview == Overview::ByLegs)
                .then(|| self.encoding.encode(&line(parts))),
            annotation: self.annotations.of(parts),
            via_waypoints: self.is_for_apps.then(|| vias(stages, stage)),
        }
    }
}

fn line(parts: &[Leg]) -> Vec<LatLon> {
    let mut line = parts[0].line();
    line.extend(parts[1..].iter().flat_map(|leg| leg.line().into_iter().skip(1)));
    line
}

/// The places that a stage passes in silence, each with the last point of its line that is not beyond.
fn vias(stages: &Stages<'_>, stage: usize) -> Vec<Via> {
    // More than the rounding of a leg's length.
    const SLACK_M: f64 = 0.5;
    let (legs, line) = (stages.legs(stage), line(stages.parts(stage)));
    let along = line.windows(2).scan(0.0, |metres, pair| {
        *metres += pair[0].distance_m(pair[1]);
        Some(*metres)
    });
    let (along, mut metres) = (Vec::from_iter(along), 0.0);
    let vias =
        legs[..legs.len() - 1].iter().zip(stages.ends[stage] + 1..).map(|(leg, waypoint_index)| {
            metres += leg.totals().distance_m;
            let geometry_index = along.partition_point(|&at_m| at_m <= metres + SLACK_M);
            Via { waypoint_index, distance_from_start: tenths(metres), geometry_index }
        });
    vias.collect()
}
