//! The index, and the two questions that it answers.

use std::io;
use std::sync::OnceLock;

use route_graph::{Entrances, Network, Point, Pois};
use route_store::{SectionFile, SectionWriter, StoreError, init_in_parallel};

use crate::build::gazetteer;
use crate::costs::MARGIN;
use crate::found::{Found, Resolution};
use crate::gazetteer::Gazetteer;
use crate::lexicon::Lexicon;
use crate::rank::Rank;
use crate::search::Search;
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
}

impl Names {
    /// Indexes a network's named ways, and `places`. The same input gives the same bytes.
    pub fn build(network: &Network, places: &Pois) -> Self {
        let gazetteer = gazetteer(network, places);
        Self {
            lexicon: Lexicon::build(&gazetteer).into(),
            gazetteer,
            entrances: places.entrances.clone(),
        }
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
        Ok(Some(Self {
            gazetteer: Gazetteer::read(file)?,
            entrances: Entrances::read(file)?,
            lexicon,
        }))
    }

    /// Up to `count` places that fit `text`, best first. Those close to any of `near` rank higher.
    pub fn find(&self, network: &Network, text: &str, near: &[Point], count: usize) -> Vec<Found> {
        self.best(network, text, near, count, |_, _| true)
    }

    /// The place that `text` means, unless distant places fit it equally.
    pub fn resolve(&self, network: &Network, text: &str, near: &[Point]) -> Resolution {
        let is_rival = |best: &Rank, other: &Rank| {
            other.fit() <= best.fit() + MARGIN
                && other.point.distance_m(best.point) > DISTANT_M
                && other.away_m <= best.away_m * CLEARLY_FARTHER
        };
        let mut matches = self.best(network, text, near, MOST_RIVALS, is_rival);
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
        wanted: impl Fn(&Rank, &Rank) -> bool,
    ) -> Vec<Found> {
        if check_text(text).is_err() {
            return Vec::new();
        }
        let search = Search { gazetteer: &self.gazetteer, lexicon: self.lexicon(), network, near };
        search.best(text, count, wanted)
    }

    fn lexicon(&self) -> &Lexicon {
        init_in_parallel(&self.lexicon, || Lexicon::build(&self.gazetteer))
    }
}
