//! Banners and voice prompts, as Mapbox's Directions API adds them to OSRM's steps.
//!
//! Those of a step are about the manoeuvre at its end, which is the next step's.

use route_router::decimal::tenths;
use route_router::{Banner, Lane, Modifier, Step, StepKind, Units, prompts};
use schemars::JsonSchema;
use serde::Serialize;

use crate::reply::Result;
use crate::request::params::Params;
use crate::services::joined::Joined;

/// Lanes, and a manoeuvre that follows at once, are shown from this far ahead.
const DETAILS_M: f64 = 400.0;
const UNITS: &[(&str, Units)] = &[
    ("imperial", Units::Imperial),
    ("british_imperial", Units::Imperial),
    ("metric", Units::Metric),
];

pub struct GuidanceOptions {
    pub has_banners: bool,
    /// `None` without voice.
    pub voice_units: Option<Units>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Guidance {
    #[serde(skip_serializing_if = "Option::is_none")]
    banner_instructions: Option<Vec<BannerInstruction>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    voice_instructions: Option<Vec<VoiceInstruction>>,
    /// How the country draws its speed limits: `mutcd` or `vienna`.
    #[serde(skip_serializing_if = "Option::is_none")]
    speed_limit_sign: Option<&'static str>,
    /// `km/h` or `mph`.
    #[serde(skip_serializing_if = "Option::is_none")]
    speed_limit_unit: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct VoiceInstruction {
    /// The metres to the step's end at which it is said.
    distance_along_geometry: f64,
    announcement: String,
    ssml_announcement: String,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct BannerInstruction {
    /// The metres to the step's end from which it is shown.
    distance_along_geometry: f64,
    primary: BannerText,
    #[serde(skip_serializing_if = "Option::is_none")]
    secondary: Option<BannerText>,
    /// The lanes, or else a manoeuvre that follows at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    sub: Option<BannerText>,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
struct BannerText {
    text: String,
    components: Vec<BannerComponent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    modifier: Option<&'static str>,
    /// How far round a roundabout it goes. Straight through is 180.
    #[serde(skip_serializing_if = "Option::is_none")]
    degrees: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    driving_side: Option<&'static str>,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
struct BannerComponent {
    /// `text`, `exit`, `exit-number` or `lane`.
    r#type: &'static str,
    text: String,
    /// A lane's arrows, whether it leads the route's way, and by which of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    directions: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    active: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    active_direction: Option<&'static str>,
}

impl GuidanceOptions {
    pub fn read(params: &mut Params<'_>, usual_units: Units) -> Result<Self> {
        let units = params.choice("voice_units", UNITS)?.unwrap_or(usual_units);
        Ok(Self {
            has_banners: params.flag("banner_instructions")?.unwrap_or(false),
            voice_units: params.flag("voice_instructions")?.unwrap_or(false).then_some(units),
        })
    }

    pub fn wants_any(&self) -> bool {
        self.has_banners || self.voice_units.is_some()
    }

    /// For the step at an index.
    pub fn of(&self, leg: &Joined<'_>, index: usize) -> Guidance {
        let voice = |units| {
            let prompts = prompts(&leg.steps[index..], units).into_iter();
            Vec::from_iter(prompts.map(|prompt| VoiceInstruction {
                distance_along_geometry: tenths(prompt.before_m),
                ssml_announcement: ssml(&prompt.text),
                announcement: prompt.text,
            }))
        };
        let road = leg.roads_of(&leg.steps[index]).first().or(leg.roads().last());
        let country = road.map(|road| road.country).filter(|code| !code.is_empty());
        Guidance {
            banner_instructions: self.has_banners.then(|| banners(leg, index)),
            voice_instructions: self.voice_units.map(voice),
            speed_limit_sign: country
                .map(|code| if matches!(code, "US" | "CA") { "mutcd" } else { "vienna" }),
            speed_limit_unit: country.map(|code| if counts_miles(code) { "mph" } else { "km/h" }),
        }
    }
}

/// Whether a country's signs are in miles an hour.
pub fn counts_miles(country: &str) -> bool {
    matches!(country, "GB" | "US" | "IM" | "JE" | "GG" | "PR" | "GU" | "VI")
}

/// XML has no way to write a control character.
fn ssml(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    format!("<speak>{}</speak>", quick_xml::escape::partial_escape(text))
}

fn banners(leg: &Joined<'_>, index: usize) -> Vec<BannerInstruction> {
    let [step, next, rest @ ..] = &leg.steps[index..] else { return Vec::new() };
    let Banner { secondary, .. } = next.banner();
    let first = BannerInstruction {
        distance_along_geometry: tenths(step.totals.distance_m),
        primary: primary(leg, index + 1),
        secondary: secondary.map(|text| with_arrow(leg, index + 1, vec![component("text", text)])),
        sub: None,
    };
    let follows = rest.first().filter(|it| next.is_brief() && it.kind != StepKind::ExitRoundabout);
    let sub = lanes(next).or_else(|| follows.map(|_| primary(leg, index + 2)));
    match sub {
        Some(_) if step.totals.distance_m > 1.5 * DETAILS_M => {
            vec![
                first.clone(),
                BannerInstruction { distance_along_geometry: DETAILS_M, sub, ..first },
            ]
        }
        _ => vec![BannerInstruction { sub, ..first }],
    }
}

fn component(r#type: &'static str, text: String) -> BannerComponent {
    BannerComponent { r#type, text, ..BannerComponent::default() }
}

fn primary(leg: &Joined<'_>, index: usize) -> BannerText {
    let Banner { exit, primary, .. } = leg.steps[index].banner();
    let exit = ["exit", "exit-number"].into_iter().zip(exit.into_iter().flatten());
    let components = exit.chain([("text", primary)]).map(|(kind, text)| component(kind, text));
    with_arrow(leg, index, components.collect())
}

fn with_arrow(leg: &Joined<'_>, index: usize, components: Vec<BannerComponent>) -> BannerText {
    let (step, degrees) = (&leg.steps[index], leg.degrees_round(index));
    BannerText {
        text: Vec::from_iter(components.iter().map(|part| part.text.as_str())).join(" "),
        components,
        // Apps have an arrow for these, and for few of OSRM's other kinds.
        r#type: Some(match step.kind {
            StepKind::NewName
            | StepKind::Continue
            | StepKind::EndOfRoad
            | StepKind::Notification => "turn",
            kind => kind.name(),
        }),
        modifier: Some(
            degrees.map_or(step.modifier.map_or("straight", Modifier::name), |degrees| {
                way_through(degrees, step.drives_on_left).name()
            }),
        ),
        degrees,
        driving_side: Some(if step.drives_on_left { "left" } else { "right" }),
    }
}

/// Where one is heading after so many degrees round a roundabout.
fn way_through(degrees: u16, drives_on_left: bool) -> Modifier {
    use Modifier::*;
    let degrees = if drives_on_left { 360 - degrees } else { degrees };
    match degrees {
        ..20 | 341.. => UTurn,
        20..60 => SharpRight,
        60..125 => Right,
        125..155 => SlightRight,
        155..=205 => Straight,
        206..=235 => SlightLeft,
        236..=300 => Left,
        301..=340 => SharpLeft,
    }
}

fn lanes(step: &Step<'_>) -> Option<BannerText> {
    let lane = |lane: &Lane| {
        // Apps draw a lane that has no arrow as one that leads straight on.
        let arrow = |&name: &&'static str| if name == "none" { "straight" } else { name };
        BannerComponent {
            directions: Some(lane.indications.iter().map(arrow).collect()),
            active: Some(lane.valid),
            active_direction: arrow_taken(step, lane).as_ref().map(arrow),
            ..component("lane", String::new())
        }
    };
    let components = Vec::from_iter(step.lanes.iter().map(lane));
    (!components.is_empty()).then(|| BannerText { components, ..BannerText::default() })
}

/// Which of a lane's arrows the route follows, if it leads the route's way.
pub fn arrow_taken(step: &Step<'_>, lane: &Lane) -> Option<&'static str> {
    const LEFT_TO_RIGHT: [&str; 8] = [
        "uturn",
        "sharp left",
        "left",
        "slight left",
        "straight",
        "slight right",
        "right",
        "sharp right",
    ];
    let place = |name: &str| LEFT_TO_RIGHT.iter().position(|&other| other == name).unwrap_or(4);
    let wanted = place(step.modifier.map_or("straight", Modifier::name));
    let nearest = lane.indications.iter().min_by_key(|name| place(name).abs_diff(wanted));
    nearest.copied().filter(|_| lane.valid)
}
