//! Names, places and scenery, which routes do without. An extract is read for them when they are first used.

use route_graph::{Catalog, Error, Network, PlaceFilter, Pois, Progress};
use route_loader::{Wanted, usually_listed};
use route_names::Names;
use route_store::init_in_parallel;
use route_viewer::Backdrop;

use super::Source;
use crate::map::Map;

impl Map {
    /// The index of streets, addresses and named places.
    pub(crate) fn names(&self) -> Result<&Names, Error> {
        let (map, source) = (&self.inner, &self.source);
        let wanted = Wanted { places: true, ..Wanted::default() };
        if let Some(places) = source.fetch(wanted, &|_, _, _| {})? {
            // Neither keeps every core busy, and whoever wants names wants the roads' index too.
            let index = || init_in_parallel(&source.names, || Names::build(map.network(), &places));
            rayon::join(index, || map.index());
        }
        if let Some(names) = source.names.get() {
            return Ok(names);
        }
        map.require_tags_for("a search by name")?;
        Err(Error::rebuild(format_args!(
            "{} was built without its names, so they cannot be searched",
            self.name()
        )))
    }

    /// What its index lacks, if that is of an earlier release.
    pub(crate) fn names_lack(&self) -> Option<&'static str> {
        self.source.names.get()?.lacks()
    }

    /// Whether it can be searched: a `.route` file may have been built without its names.
    pub fn has_names(&self) -> bool {
        self.source.origin.is_some() || self.source.names.get().is_some()
    }

    /// All that is drawn behind a result. A file of format version 1 has only roads, and so has a
    /// map whose extract has gone since it was opened.
    pub(crate) fn to_draw(&self) -> Backdrop<'_> {
        let source = &self.source;
        // In one reading of an extract.
        let wanted = Wanted { scenery: true, places: true, ..Wanted::default() };
        if let Ok(Some(places)) = source.fetch(wanted, &|_, _, _| {}) {
            init_in_parallel(&source.names, || Names::build(self.inner.network(), &places));
        }
        let scenery = self.inner.network().scenery.as_ref().or(source.scenery.get());
        Backdrop { map: &self.inner, scenery, names: source.names.get() }
    }
}

impl Source {
    /// The places to list. Those of an extract include all that `filter` matches.
    pub(crate) fn catalog(
        &self,
        filter: &PlaceFilter,
        progress: Progress<'_>,
    ) -> Result<Option<Catalog>, Error> {
        let known = self.catalog.get();
        let is_enough = known.is_some_and(|known| filter.beyond(&known.filter).is_none());
        let Some(origin) = self.origin.as_ref().filter(|_| !is_enough) else {
            return Ok(known.cloned());
        };
        let listed = filter.clone();
        let wanted = Wanted { places: true, listed, without_roads: true, ..Wanted::default() };
        let Some(places) = origin.load(&wanted, progress)?.places else { return Ok(None) };
        let catalog = places.catalog.clone();
        // What one call asked for must not show in the next one's tags, or in a build.
        if catalog.filter == usually_listed() {
            self.catalog.get_or_init(|| catalog.clone());
            // Their entrances are in the index of names, which would read the extract again.
            if let (None, Ok(mut waiting)) = (self.names.get(), self.unindexed.lock()) {
                *waiting = Some(places);
            }
        }
        Ok(Some(catalog))
    }

    /// Reads an extract's scenery and places, as far as they are wanted and not at hand. Returns the
    /// places if they are yet to be indexed.
    pub(super) fn fetch(
        &self,
        mut wanted: Wanted,
        progress: Progress<'_>,
    ) -> Result<Option<Pois>, Error> {
        wanted.places &= self.names.get().is_none();
        wanted.scenery &= self.scenery.get().is_none();
        let waiting = wanted.places.then(|| self.unindexed.lock().ok()?.take()).flatten();
        wanted.places &= waiting.is_none();
        let Some(origin) = self.origin.as_ref().filter(|_| wanted.places || wanted.scenery) else {
            return Ok(waiting);
        };
        let Network { places, scenery, .. } =
            origin.load(&Wanted { without_roads: true, ..wanted }, progress)?;
        if let Some(scenery) = scenery {
            self.scenery.get_or_init(|| scenery);
        }
        if let Some(places) = &places {
            self.catalog.get_or_init(|| places.catalog.clone());
        }
        Ok(waiting.or(places))
    }
}
