//! The map's own places, listed by their tags.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io::Write;

use route_formats::map_places::{self as formats, COLUMNS};
use route_formats::tables::cells::{push_quoted, push_text};
use route_graph::{Catalog, Error, ErrorKind, LatLon, PlaceFilter, Waypoint};
use route_input::location::Location;
use route_input::place::Entry;

use crate::{Format, Map, Places};

/// The objects of a map that have some tags.
///
/// ```
/// use route_router::{Map, Options};
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/helsinki.osm.pbf");
/// let map = Map::open(path)?;
/// let homes = map.places(&["addresses"])?.to_places()?;
/// let pharmacies = map.places(&["amenity=pharmacy"])?.to_places()?;
/// let router = map.router(Options::default())?;
/// let coverage = router.coverage(&homes, &pharmacies, 1, &Default::default())?;
///
/// assert!(coverage.share_within(15.0) > 0.5);
/// # Ok::<(), route_router::Error>(())
/// ```
#[derive(Clone)]
pub struct MapPlaces {
    map: Map,
    catalog: Catalog,
    filter: PlaceFilter,
    name: String,
    count: usize,
}

impl Map {
    /// The nodes, ways and relations that match any of `filters`, with a name or without.
    ///
    /// A filter is `amenity=pharmacy`, `amenity=school,college`, `shop=*` or `addresses`, with or
    /// without [`MapPlaces::PREFIX`]. An extract answers for any tag. A prepared file fails for one
    /// that it did not keep; [`Contents::keys`](crate::Contents::keys) keeps more.
    pub fn places(&self, filters: &[impl AsRef<str>]) -> Result<MapPlaces, Error> {
        let texts = filters.iter().map(AsRef::as_ref);
        let texts = texts.map(|text| text.strip_prefix(MapPlaces::PREFIX).unwrap_or(text));
        let texts = Vec::from_iter(texts);
        let add = |all: PlaceFilter, text: &&str| text.parse().map(|more| all.or(&more));
        let filter = texts.iter().try_fold(PlaceFilter::default(), add)?;
        self.boundary(|| {
            let catalog = self.source.catalog(&filter, self.progress())?.ok_or_else(|| {
                Error::rebuild(format_args!(
                    "{} was built without its places, so they cannot be listed by tag",
                    self.name()
                ))
            })?;
            if let Some(lacked) = filter.beyond(&catalog.filter) {
                let mut keys = Vec::from_iter(lacked.keys());
                keys.dedup();
                return Err(Error::usage(format_args!(
                    "{} did not keep the places with {lacked}; use its extract, or build it from \
                     that again with the option `keep_tags` {}",
                    self.name(),
                    keys.join(",")
                )));
            }
            let name = format!("{}{}", MapPlaces::PREFIX, texts.join(","));
            let count = catalog.select(&filter).count();
            Ok(MapPlaces { map: self.clone(), catalog, filter, name, count })
        })
    }
}

/// The id and position of a row that may be an object of the map, and is still mere coordinates.
fn identity(entry: &Entry) -> Option<(i64, LatLon)> {
    let Location::At(place) = entry.location else { return None };
    let column = |name: &[u8]| entry.fields.iter().find(|field| *field.name == *name);
    // One of the two may have been taken for the row's id.
    let id = column(b"osm_id").map(|id| &*id.cell).or(column(b"osm_type").map(|_| &*entry.id))?;
    Some((str::from_utf8(id).ok()?.parse().ok()?, place))
}

impl Map {
    /// Makes a table that was saved from [`Map::places`] give what its filter would.
    pub(crate) fn identify_saved(&self, places: &mut Cow<'_, Places>) -> Result<(), Error> {
        if places.0.entries.iter().any(|entry| identity(entry).is_some())
            && let Some(catalog) = self.source.catalog(&PlaceFilter::default(), self.progress())?
        {
            self.identify(places.to_mut(), &catalog, &catalog.filter)?;
        }
        Ok(())
    }

    /// Gives the rows that are objects of the `catalog`, and have not been moved, their entrances
    /// and their own street.
    fn identify(
        &self,
        places: &mut Places,
        catalog: &Catalog,
        filter: &PlaceFilter,
    ) -> Result<(), Error> {
        let network = self.inner.network();
        // Snapping looks for a street by its name, so any way of that name will do.
        let roads =
            (0..network.way_roads.count() as u32).flat_map(|way| network.way_roads[way].first());
        let streets: HashMap<_, _> = roads
            .filter_map(|&road| Some((network.road_name(road)?, network.way_id_of(road))))
            .collect();
        let rows: HashSet<_> = places.0.entries.iter().filter_map(identity).collect();
        let mut waypoints = HashMap::new();
        for place in catalog.select(filter) {
            let key = (place.osm_id, place.point.lat_lon());
            // A motorway's junction, or a stop on a bridge, is reached on that very road.
            if rows.contains(&key) && place.get("highway").is_none() {
                let mut waypoint = Waypoint::from(key.1);
                waypoint.street =
                    place.get("addr:street").and_then(|name| streets.get(name).copied());
                waypoints.insert(key, self.with_entrances(waypoint)?);
            }
        }
        for entry in &mut places.0.entries {
            if let Some(&waypoint) = identity(entry).and_then(|key| waypoints.get(&key)) {
                entry.location = waypoint.into();
            }
        }
        Ok(())
    }
}

impl MapPlaces {
    /// What marks a filter that stands in place of a table's file.
    pub const PREFIX: &str = "osm:";
    /// The formats of [`MapPlaces::write`], the usual one first.
    pub const FORMATS: &[Format] = &[Format::Csv, Format::Geojson];

    /// How many there are.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether the map has none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The list's name in messages, such as `osm:shop=*`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes `id,name,lat,lon,osm_type,osm_id`, or Points that also have the tags that were kept.
    pub fn write(&self, format: Format, out: impl Write) -> Result<(), Error> {
        format.check_among(Self::FORMATS)?;
        self.map.boundary(|| {
            Ok(match format {
                Format::Csv => formats::write_csv(&self.catalog, &self.filter, &[], push_text, out),
                _ => formats::write_geojson(&self.catalog, &self.filter, out),
            }?)
        })
    }

    /// Them as the sources, destinations or stops of a question. It fails if there are none.
    pub fn to_places(&self) -> Result<Places, Error> {
        let mut places = Places::read(&self.name, &self.to_table(&[])?[..])?;
        self.identify(&mut places).map(|()| places)
    }

    /// Makes the places that were read from [`MapPlaces::to_table`] more than coordinates: each is
    /// then reached by its entrances or its own street, as if it had been asked for by name.
    pub fn identify(&self, places: &mut Places) -> Result<(), Error> {
        self.map.boundary(|| self.map.identify(places, &self.catalog, &self.filter))
    }

    /// CSV to read in place of a file, as by [`Places::read_all`] and then [`MapPlaces::identify`].
    /// It also has a column for each of
    /// `keys` that is among the places' tags. It fails if there are no places.
    pub fn to_table(&self, keys: &[&str]) -> Result<Vec<u8>, Error> {
        if self.is_empty() {
            let (name, map) = (&self.name, self.map.name());
            return Err(Error::new(ErrorKind::NoMatch, format!("{name}: {map} has no such place")));
        }
        self.map.boundary(|| {
            let is_tag = |key| self.catalog.select(&self.filter).any(|at| at.get(key).is_some());
            let keys = keys.iter().copied().filter(|key| !COLUMNS.contains(key) && is_tag(key));
            let (keys, mut table) = (Vec::from_iter(keys), Vec::new());
            formats::write_csv(&self.catalog, &self.filter, &keys, push_quoted, &mut table)?;
            Ok(table)
        })
    }
}
