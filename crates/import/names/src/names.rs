//! The index, and the questions that it answers.

use std::io;
use std::sync::OnceLock;

use route_graph::{Entrances, Network, Point, Pois};
use route_store::{SectionFile, SectionWriter, StoreError, init_in_parallel};

use crate::build::gazetteer;
use crate::categories::{Categories, CategoryNames};
use crate::costs::MARGIN;
use crate::describe::house_number;
use crate::found::{Found, Resolution};
use crate::gazetteer::Gazetteer;
use crate::houses::House;
use crate::labels::{Label, labels};
use crate::lexicon::Lexicon;
use crate::rank::Rank;
use crate::reverse::StreetIndex;
use crate::scripts::in_latin;
use crate::search::{Search, Wanted};
use crate::text::check_text;

/// Places this far apart are not the same destination.
const DISTANT_M: f64 = 500.0;
/// Nearness settles a tie if the other place is this many times as far.
const CLEARLY_FARTHER: f64 = 2.0;
const MOST_RIVALS: usize = 10;

/// The streets, addresses and named places of a map.
pub struct Names {
    gazetteer: Gazetteer,
    /// The doors and gates of its places.
    pub entrances: Entrances,
    /// Made on first use if the file's is of another version.
    lexicon: OnceLock<Lexicon>,
    categories: (OnceLock<CategoryNames>, OnceLock<Categories>),
    streets: OnceLock<StreetIndex>,
}

impl Names {
    /// Indexes a network's named ways, and `places`. The same input gives the same bytes.
    pub fn build(network: &Network, places: &Pois) -> Self {
        let gazetteer = gazetteer(network, places);
        Self::new(Lexicon::build(&gazetteer).into(), gazetteer, places.entrances.clone())
    }

    fn new(lexicon: OnceLock<Lexicon>, gazetteer: Gazetteer, entrances: Entrances) -> Self {
        Self {
            gazetteer,
            entrances,
            lexicon,
            categories: Default::default(),
            streets: OnceLock::new(),
        }
    }

    /// What an index of an earlier release lacks.
    pub fn lacks(&self) -> Option<&'static str> {
        self.gazetteer.postal.is_none().then_some(
            "town boundaries, the postcodes of houses, interpolated and block numbers, brands, \
             and Latin spellings",
        )
    }

    /// Up to `count` addresses at a position, or else streets, the likeliest first.
    pub fn around(
        &self,
        network: &Network,
        at: Point,
        count: usize,
        is_number_first: bool,
    ) -> Vec<Found> {
        self.streets(network).around((&self.gazetteer, network), at, count, is_number_first)
    }

    /// The names to write on a map, the most important first.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        labels(&self.gazetteer)
    }

    /// The mapped house numbers within a circle, and some beyond it.
    pub fn house_numbers(
        &self,
        network: &Network,
        centre: Point,
        radius_m: f64,
    ) -> Vec<(String, Point)> {
        let streets = self.streets(network).within(centre, radius_m);
        let houses = streets.flat_map(|street| self.gazetteer.houses_of(street));
        let mapped = houses.filter(|house| house.osm_type != House::INTERPOLATED);
        mapped.map(|house| (house_number(&self.gazetteer, &house), house.point)).collect()
    }

    fn streets(&self, network: &Network) -> &StreetIndex {
        init_in_parallel(&self.streets, || StreetIndex::of(&self.gazetteer, network))
    }

    /// Writes the sections `network.names.*`.
    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        self.gazetteer.write(file)?;
        self.entrances.write(file)?;
        self.lexicon().write(file)
    }

    /// Maps what [`Names::write`] wrote, if the file has it.
    pub fn read(file: &SectionFile) -> Result<Option<Self>, StoreError> {
        if !file.names().any(|section| section.starts_with("network.names.")) {
            return Ok(None);
        }
        let lexicon = Lexicon::read(file)?.map_or_else(OnceLock::new, OnceLock::from);
        Ok(Some(Self::new(lexicon, Gazetteer::read(file)?, Entrances::read(file)?)))
    }

    /// Up to `count` places that fit `text`, best first. Those close to any of `near` rank higher.
    pub fn find(&self, network: &Network, text: &str, near: &[Point], count: usize) -> Vec<Found> {
        self.best(network, text, near, count, &|_, _| true)
    }

    /// The place that `text` means, unless distant places fit it equally.
    pub fn resolve(&self, network: &Network, text: &str, near: &[Point]) -> Resolution {
        let is_rival = |best: &Rank, other: &Rank| {
            !best.is_any
                && other.fit() <= best.fit() + MARGIN
                && other.point.distance_m(best.point) > DISTANT_M
                && other.away_m <= best.away_m * CLEARLY_FARTHER
        };
        let exact = |()| self.search(network, near).exact(text, MOST_RIVALS, &is_rival);
        let mut matches = check_text(text).map(exact).unwrap_or_default();
        if matches.is_empty() {
            matches = self.best(network, text, near, MOST_RIVALS, &is_rival);
        }
        match matches.len() {
            0 | 1 => matches.pop().map_or(Resolution::Nothing, Resolution::One),
            _ => Resolution::Several(matches),
        }
    }

    fn best(
        &self,
        network: &Network,
        text: &str,
        near: &[Point],
        count: usize,
        wanted: Wanted<'_>,
    ) -> Vec<Found> {
        let best = |text: &str| {
            let found =
                check_text(text).map(|()| self.search(network, near).best(text, count, wanted));
            found.ok().filter(|found| !found.is_empty())
        };
        // The map may have in Latin letters what was typed in others.
        best(text).or_else(|| in_latin(text).iter().find_map(|text| best(text))).unwrap_or_default()
    }

    fn search<'a>(&'a self, network: &'a Network, near: &'a [Point]) -> Search<'a> {
        let Self { gazetteer, categories, .. } = self;
        Search { gazetteer, lexicon: self.lexicon(), network, categories, near }
    }

    fn lexicon(&self) -> &Lexicon {
        init_in_parallel(&self.lexicon, || Lexicon::build(&self.gazetteer))
    }
}
