//! Traffic, learnt speeds and heights.

use std::io::{self, Write};
use std::path::Path;

pub use route_engine::climb::Climb;
use route_engine::request::LearntSpeeds;
use route_engine::traffic::Model;
use route_formats::traces::{Trace, Traces};
use route_graph::Network;
use route_graph::{Cancel, Error, ErrorKind, Progress};
pub use route_matching::learning::{HeldOut, LearningReport};
use route_matching::learning::{Learner, Observer};
use route_matching::{MatchOptions, Matched};

use crate::map::Map;
use crate::matching::stream::match_all;
use crate::route::Route;
use crate::router::Router;

/// What [`Router::learn`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Learnt {
    /// The speeds, for [`Traffic::Learnt`](crate::Traffic::Learnt). Their name is `learnt`.
    pub speeds: LearntSpeeds,
    /// What they were learnt from, and how well they predict.
    pub report: LearningReport,
}

impl Learnt {
    /// Writes a `.traffic` file, which [`LearntSpeeds::open`] reads.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.speeds.0.contents().write(out)
    }
}

impl Router {
    /// Learns speeds by road, direction and time of the week from the traces of motor vehicles.
    ///
    /// The files are taken one by one, and matched on all cores. It fails if one cannot be read,
    /// if no trace is of use, or if this router does not drive or has a departure time.
    pub fn learn(
        &self,
        files: impl IntoIterator<Item = Result<Traces, Error>>,
        options: &MatchOptions,
        progress: Progress<'_>,
    ) -> Result<Learnt, Error> {
        Cancel::catch(|| {
            let (observer, mut learner) = (Observer::new(&self.0)?, Learner::default());
            for traces in files {
                let observe = |trace: Trace, matched: Result<Matched, Error>| {
                    observer.observe(&trace.fixes, matched.as_ref().ok())
                };
                let add = |observed| {
                    learner.add(observed);
                    Ok(())
                };
                match_all(&self.0, traces?, options, progress, observe, add).map_err(|error| {
                    error.downcast().unwrap_or_else(|error| Error::new(ErrorKind::File, error))
                })?;
            }
            let (contents, report) = learner.finish(&observer)?;
            Ok(Learnt { speeds: LearntSpeeds(Model::new("learnt", contents)), report })
        })?
    }
}

impl Map {
    /// This map with heights from `.hgt`, `.hgt.zip`, `.hgt.gz` and GeoTIFF files, or folders of
    /// them, in place of any that it has.
    ///
    /// Profiles that feel hills are no longer prepared on it, until [`Map::build`] stores them with
    /// the heights. It fails if the files cover none of the roads.
    pub fn with_elevation(
        &self,
        paths: &[impl AsRef<Path>],
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        let network = self.0.network();
        let heights = Some(Cancel::catch(|| route_terrain::heights(network, paths, progress))??);
        Ok(Self(self.0.with_network(Network { heights, ..network.clone() }, |_| false)))
    }

    /// The share of the roads' length that has heights, from 0 to 1, if the map has any.
    pub fn elevation_cover(&self) -> Option<f64> {
        route_terrain::cover(self.0.network())
    }
}

impl Route {
    /// Its ascent, descent and heights, if the map has heights on it.
    pub fn climb(&self) -> Option<Climb> {
        self.0.climb()
    }

    /// The metres above sea level of each point of [`Route::line`], if the map has heights.
    pub fn heights(&self) -> Option<Vec<Option<f64>>> {
        self.0.heights()
    }
}
