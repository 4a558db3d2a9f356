//! The map viewer of the HTML format, in parts, for a program that serves a page of its own.
//!
//! Such a page loads [`STYLE`] and [`script`], draws a [`Map::backdrop`] for each [`Tile`] in sight,
//! and shows a [`View`] over them. The JSON of tiles and views is for the script of the same
//! release alone. A view comes with its files, so that what is saved is what was shown.

mod dropped;

use std::io::Write;

use route_formats::traces::report;
use route_graph::{Error, LatLon};
use route_profile::Profile;
use route_viewer::Page;
pub use route_viewer::{Closure, STYLE, Tile, script};
use serde::Serialize;

pub use dropped::{FileKind, likeliest};

use crate::{
    Choice, Choices, Extras, Format, Isochrone, Map, MatchOptions, Plan, Route, Router, Traces,
    Travel, Trip,
};

/// A result as the viewer shows it, and as files.
#[derive(Serialize)]
pub struct View {
    #[serde(flatten)]
    page: Page,
    /// Those of each route, or of the whole.
    files: Vec<Vec<File>>,
}

#[derive(Serialize)]
struct File {
    format: &'static str,
    content: Content,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Bytes(Vec<u8>),
}

fn files(
    formats: &[Format],
    write: impl Fn(Format, &mut Vec<u8>) -> Result<(), Error>,
) -> Result<Vec<File>, Error> {
    let file = |&format: &Format| {
        let mut bytes = Vec::new();
        write(format, &mut bytes)?;
        let content = String::from_utf8(bytes)
            .map_or_else(|binary| Content::Bytes(binary.into_bytes()), Content::Text);
        Ok(File { format: format.name(), content })
    };
    formats.iter().map(file).collect()
}

/// A course is for a bike computer or a watch.
fn formats_of(route: &Route) -> &'static [Format] {
    match route.inner.profile().travel() {
        Travel::Driving => &[Format::Gpx, Format::Geojson],
        _ => &[Format::Gpx, Format::Fit, Format::Geojson],
    }
}

impl View {
    /// A route and its alternatives, the best first.
    pub fn of_routes(choices: &Choices, extras: &Extras) -> Result<Self, Error> {
        let routes = choices.iter().map(|choice| (choice.name.as_deref(), &choice.route.inner));
        let page = || Ok(Page::of_routes(&Vec::from_iter(routes), extras));
        let of_one = |Choice { route, .. }: &Choice| {
            files(formats_of(route), |format, out| route.write(format, out, extras))
        };
        let files = choices.iter().map(of_one).collect::<Result<_, _>>()?;
        Ok(Self { page: choices[0].route.map.boundary(page)?, files })
    }

    /// A trip, with its run sheet.
    pub fn of_trip(trip: &Trip, extras: &Extras) -> Result<Self, Error> {
        let (formats, mut of_csv) = ([formats_of(&trip.route), &[Format::Csv]].concat(), *extras);
        (of_csv.keep_columns, of_csv.details) = (true, true);
        let files = files(&formats, |format, out| {
            trip.write(format, out, if format == Format::Csv { &of_csv } else { extras })
        })?;
        let page = trip.route.map.boundary(|| Ok(Page::of_trip(&trip.sheet(), extras)))?;
        Ok(Self { page, files: vec![files] })
    }

    /// A plan on a map, with a colour for each vehicle.
    pub fn of_plan(plan: &Plan, extras: &Extras) -> Result<Self, Error> {
        Format::Html.check_among(plan.formats())?;
        let router = plan.router.as_ref().expect("a plan that has a page has a map");
        let page = || Ok(Page::of_plan(&router.engine, &plan.timetable(), extras));
        let formats = [Format::Csv, Format::Gpx, Format::Geojson];
        let files = files(&formats, |format, out| plan.write(format, out, extras))?;
        Ok(Self { page: router.map.boundary(page)?, files: vec![files] })
    }

    /// The areas of an isochrone.
    pub fn of_isochrone(isochrone: &Isochrone) -> Result<Self, Error> {
        let page = isochrone.map.boundary(|| Ok(Page::of_isochrone(&isochrone.inner)))?;
        let files = files(&[Format::Geojson], |format, out| isochrone.write(format, out))?;
        Ok(Self { page, files: vec![files] })
    }

    /// Traces, and what `router` matches them to.
    pub fn of_traces(
        router: &Router,
        traces: Traces,
        options: &MatchOptions,
    ) -> Result<Self, Error> {
        router.call(|| {
            let matches = router.match_in_memory(traces, options)?;
            let files = files(&[Format::Gpx, Format::Geojson], |format, out| {
                let (opening, between) = report::frame(format, &router.engine, options);
                let texts = (matches.all.iter())
                    .map(|(trace, matched)| report::text(format, trace, matched.as_ref(), options));
                out.extend(opening.bytes());
                out.extend(Vec::from_iter(texts).join(between.as_bytes()));
                out.extend(report::ending(format, &matches.notices).bytes());
                Ok(())
            })?;
            Ok(Self { page: matches.page(&router.engine), files: vec![files] })
        })
    }

    /// What the viewer's script reads.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("numbers and strings are valid JSON")
    }
}

impl Map {
    /// Writes a page over this map's roads and scenery.
    pub(crate) fn write_page(&self, page: &Page, out: impl Write) -> Result<(), Error> {
        route_viewer::write_html(&page.to_json(), self.to_draw(), out)
    }

    /// Writes the JSON of a [`View`], as the viewer's script has it, as a web page that is complete
    /// in itself.
    pub fn write_view(&self, json: &str, out: impl Write) -> Result<(), Error> {
        self.boundary(|| route_viewer::write_html(json, self.to_draw(), out))
    }

    /// The roads, the scenery and the names in a tile, as the JSON that the viewer draws.
    pub fn backdrop(&self, tile: Tile) -> Result<String, Error> {
        self.boundary(|| Ok(tile.draw(self.to_draw())))
    }

    /// The west, south, east and north of the bulk of its roads, without a far-flung ferry or
    /// motorway. East is over 180 where they span the antimeridian.
    pub fn home(&self) -> Result<Option<[f64; 4]>, Error> {
        self.boundary(|| Ok(route_viewer::home(&self.inner)))
    }

    /// An OpenStreetMap way as the viewer marks it when it is closed, if it is a road of the map.
    pub fn closure(&self, way_id: i64) -> Result<Option<Closure>, Error> {
        self.boundary(|| Ok(route_viewer::closure(&self.inner, way_id)))
    }

    /// The ways to close so that a road is closed where the way `way_id` passes `place`: that way
    /// first, then its other carriageway and whatever else the profile could get past on.
    pub fn whole_road(
        &self,
        way_id: i64,
        place: LatLon,
        profile: Profile,
    ) -> Result<Option<Vec<i64>>, Error> {
        self.boundary(|| Ok(route_viewer::whole_road(&self.inner, way_id, place, profile.travel())))
    }
}
