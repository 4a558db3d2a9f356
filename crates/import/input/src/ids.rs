//! Which column or property holds the ids of a list of places.

use rustc_hash::FxHashSet;

use crate::cells::excerpt;
use crate::heading::{self, Heading};

/// No more columns than this are compared.
const MOST_RIVALS: usize = 4;

/// Something that the user should know about the ids of a list of places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IdNotice {
    /// No column holds ids.
    Numbered,
    /// Some features have no id.
    PartlyNumbered,
    /// One source of ids was taken where another might have been meant. Both are in quotes.
    Chosen {
        /// The column that was taken.
        taken: String,
        /// The other.
        rival: String,
    },
}

impl std::fmt::Display for IdNotice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Numbered => f.write_str("no column holds ids, so places are numbered from 1"),
            Self::PartlyNumbered => f.write_str("features without an id are numbered by position"),
            Self::Chosen { taken, rival } => write!(f, "ids are taken from {taken}, not {rival}"),
        }?;
        f.write_str("; the option `id_column` chooses them")
    }
}

/// The columns that may hold the ids: the first that is `wanted`, or else the most obvious ones.
pub fn candidates(names: &[impl AsRef<[u8]>], wanted: &[&str]) -> Vec<usize> {
    if let Some(index) = wanted.iter().find_map(|name| heading::find(names, name)) {
        return vec![index];
    }
    let loosenesses: Vec<_> =
        names.iter().map(|name| Heading::new(name.as_ref()).looseness_as_id()).collect();
    let least = loosenesses.iter().flatten().min();
    let is_best = |&index: &usize| least.is_some() && loosenesses[index].as_ref() == least;
    (0..names.len()).filter(is_best).take(MOST_RIVALS).collect()
}

/// Of named columns that are equally obvious, the first whose ids all differ, or else the first:
/// its index, its ids, and a notice of the choice.
pub(crate) fn choose(
    mut columns: Vec<(&[u8], Vec<Vec<u8>>)>,
) -> (usize, Vec<Vec<u8>>, Option<IdNotice>) {
    if columns.len() == 1 {
        return (0, columns.remove(0).1, None);
    }
    let are_distinct = |ids: &[Vec<u8>]| FxHashSet::from_iter(ids).len() == ids.len();
    let best = columns.iter().position(|(_, ids)| are_distinct(ids)).unwrap_or(0);
    let (name, ids) = columns.remove(best);
    (best, ids, Some(IdNotice::Chosen { taken: excerpt(name), rival: excerpt(columns[0].0) }))
}
