//! Nearest destinations that keep their places, for maps and shares.

use std::io::Write;

use route_analysis::coverage;
use route_engine::request::Options;
use route_formats::tables::coverage as formats;
use route_graph::Error;
use route_viewer::Page;

use crate::{Extras, Figures, Format, Notice, Places, Router};

/// Each source's nearest destinations, and the share of the sources that are within some minutes.
pub struct Coverage {
    inner: coverage::Coverage,
    router: Router,
    extras: Extras,
}

impl Router {
    /// [`Router::nearest_destinations`], with the places kept beside the figures. `count` is cut to
    /// the number of destinations.
    pub fn coverage(
        &self,
        sources: &Places,
        destinations: &Places,
        count: usize,
        extras: &Extras,
    ) -> Result<Coverage, Error> {
        let count = count.min(destinations.len().max(1));
        let (from, to) =
            (self.locate(sources)?.into_owned(), self.locate(destinations)?.into_owned());
        let figures = self.nearest_destinations(&from, &to, count, extras)?;
        let (engine, sources, destinations) = (self.engine.clone(), from.0, to.0);
        let inner =
            coverage::Coverage { engine, sources, destinations, count, figures, weights: None };
        Ok(Coverage { inner, router: self.clone(), extras: *extras })
    }
}

impl Coverage {
    /// The formats of [`Coverage::write`], the usual one first.
    pub const FORMATS: &[Format] = &[Format::Csv, Format::Geojson, Format::Html];

    /// Says how much each source counts in the shares, as [`Places::weights`] reads it. Results
    /// give `name` as what they are weighted by.
    pub fn with_weights(mut self, name: &str, weights: Vec<f64>) -> Result<Self, Error> {
        let (count, sum) = (self.inner.sources.entries.len(), weights.iter().sum::<f64>());
        if weights.len() != count || !sum.is_finite() || weights.iter().any(|&weight| weight < 0.0)
        {
            return Err(Error::usage(format_args!(
                "{name}: expected {count} weights of 0 or more, one for each source"
            )));
        }
        self.inner.weights = Some((name.into(), weights));
        Ok(self)
    }

    /// The cells, source by source.
    pub fn figures(&self) -> &Figures {
        &self.inner.figures
    }

    /// The share of all sources, from 0 to 1, whose first destination is within so many minutes.
    /// One that has no route counts as beyond.
    pub fn share_within(&self, minutes: f64) -> f64 {
        self.inner.share_within(minutes)
    }

    /// The shares within 5, 10 and 15 minutes, in words.
    pub fn summary(&self) -> String {
        formats::shares_text(&self.inner)
    }

    /// The options of the router that found it.
    pub fn options(&self) -> &Options {
        self.router.options()
    }

    /// What the user should know about the places.
    pub fn notices(&self) -> &[Notice] {
        &self.inner.figures.notices
    }

    /// Writes CSV by [`Router::write_nearest`], a Point at its source for each of those rows, or a
    /// page that colours each source by its time.
    pub fn write(&self, format: Format, out: impl Write) -> Result<(), Error> {
        format.check_among(Self::FORMATS)?;
        let (inner, router) = (&self.inner, &self.router);
        router.map.boundary(|| match format {
            Format::Html => router.map.write_page(&Page::of_coverage(inner), out),
            Format::Geojson => Ok(formats::write_geojson(inner, out)?),
            _ => {
                let [from, to] = [&inner.sources, &inner.destinations].map(|l| Places(l.clone()));
                router.write_nearest(&from, &to, inner.count, &self.extras, out).map(drop)
            }
        })
    }
}
