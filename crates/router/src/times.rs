//! Traffic, learnt speeds and heights.

use std::path::Path;

use route_engine::climb::Climb;
use route_engine::request::LearntSpeeds;
use route_engine::traffic::Model;
use route_formats::traces::{Trace, Traces};
use route_graph::Error;
use route_graph::Network;
use route_matching::learning::LearningReport;
use route_matching::learning::{Learner, Observer};
use route_matching::{MatchOptions, Matched};

use crate::map::Map;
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

impl Router {
    /// Learns speeds by road, direction and time of the week from the traces of motor vehicles.
    ///
    /// The files are taken one by one, and matched on all cores. It fails if one cannot be read,
    /// if no trace is of use, or if this router does not drive or has a time.
    pub fn learn(
        &self,
        files: impl IntoIterator<Item = Result<Traces, Error>>,
        options: &MatchOptions,
    ) -> Result<Learnt, Error> {
        self.call(|| {
            let (observer, mut learner) = (Observer::new(&self.engine)?, Learner::default());
            for traces in files {
                let observe = |trace: Trace, matched: Result<Matched, Error>| {
                    observer.observe(&trace.fixes, matched.as_ref().ok())
                };
                let add = |observed| {
                    learner.add(observed);
                    Ok(())
                };
                self.match_all(traces?, options, observe, add)?;
            }
            let (contents, report) = learner.finish(&observer)?;
            Ok(Learnt { speeds: Model::new("learnt", contents).into(), report })
        })
    }
}

impl Map {
    /// This map with heights from `.hgt`, `.hgt.zip`, `.hgt.gz` and GeoTIFF files, or folders of
    /// them, in place of any that it has.
    ///
    /// Profiles that feel hills are no longer prepared on it, until [`Map::build`] stores them with
    /// the heights. It fails if the files cover none of the roads.
    pub fn with_elevation(&self, paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let network = self.inner.network();
        let heights =
            Some(self.boundary(|| route_terrain::heights(network, paths, self.progress()))?);
        Ok(Self {
            inner: self.inner.with_network(Network { heights, ..network.clone() }, |_| false),
            ..self.clone()
        })
    }

    /// The share of the roads' length that has heights, from 0 to 1, if the map has any.
    pub fn elevation_cover(&self) -> Result<Option<f64>, Error> {
        self.boundary(|| Ok(route_terrain::cover(self.inner.network())))
    }
}

impl Route {
    /// Its ascent, descent and heights, if the map has heights on it.
    pub fn climb(&self) -> Option<Climb> {
        self.inner.climb()
    }

    /// The metres above sea level of each point of [`Route::line`], if the map has heights.
    pub fn heights(&self) -> Option<Vec<Option<f64>>> {
        self.inner.heights()
    }
}
