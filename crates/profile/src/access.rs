//! Who may pass: the access hierarchy and its values.

use crate::tag_list::{Tag, TagList};
use crate::verdict::{Ban, BanKind, Level};

/// What an access value means, the most permissive first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meaning {
    Granted,
    /// Forbids nothing, and opens nothing that is closed by default.
    Unknown,
    Dismount,
    Destination,
    Private,
    Denied,
}

impl Meaning {
    pub fn name(self) -> &'static str {
        ["granted", "unknown", "dismount", "destination", "private", "denied"][self as usize]
    }
}

fn meaning(value: &str) -> Meaning {
    match value.trim() {
        "yes" | "designated" | "permissive" | "official" | "public" | "optional_sidepath" => {
            Meaning::Granted
        }
        "dismount" => Meaning::Dismount,
        "destination" | "delivery" | "customers" | "discouraged" => Meaning::Destination,
        "private" | "permit" | "residents" | "employees" => Meaning::Private,
        "no" | "agricultural" | "forestry" | "military" | "restricted" | "use_sidepath"
        | "emergency" | "emergency_vehicle" | "psv" | "bus" | "minibus" | "taxi" | "share_taxi"
        | "hov" | "hgv" | "goods" => Meaning::Denied,
        _ => Meaning::Unknown,
    }
}

/// The access tag that decides for a profile.
#[derive(Clone, Copy)]
pub(crate) struct Access<'a> {
    pub tag: Option<Tag<'a>>,
    pub meaning: Meaning,
}

impl<'a> Access<'a> {
    /// The most specific mode wins, and within a mode the tag for the direction, if there is one.
    pub fn find(modes: &[String], tags: &TagList<'a>, backward: Option<bool>) -> Self {
        let stated = |mode: &str| match backward {
            Some(backward) => tags.directed(mode, backward),
            None => tags.tag(mode),
        };
        let mut tags = modes.iter().map(String::as_str).chain(["access"]).filter_map(stated);
        let tag = tags.find(|(_, value)| !matches!(*value, "" | "unknown"));
        // In a list such as `agricultural;destination` any one reason to pass is enough.
        let meanings = tag.iter().flat_map(|(_, list)| list.split(';').map(meaning));
        let meaning = meanings.filter(|&meaning| meaning != Meaning::Unknown).min();
        Self { tag, meaning: meaning.unwrap_or(Meaning::Unknown) }
    }

    /// The level at which the profile may pass.
    pub fn level(self) -> Result<Level, Ban<'a>> {
        match self.meaning {
            Meaning::Granted | Meaning::Unknown | Meaning::Dismount => Ok(Level::Public),
            Meaning::Destination => Ok(Level::Destination),
            Meaning::Private => Ok(Level::Private),
            Meaning::Denied => BanKind::Access.by(self.tag.unwrap_or_default()),
        }
    }

    /// Whether it opens a class of road that is closed by default. Only a tag that names the mode
    /// can: `access=yes` on a footway does not invite cars.
    pub fn opens(self) -> bool {
        let mode = self.tag.and_then(|(key, _)| key.split(':').next());
        !matches!(mode, None | Some("access" | "vehicle"))
            && self.tag.is_some_and(|(_, value)| value != "discouraged")
            && matches!(self.meaning, Meaning::Granted | Meaning::Dismount | Meaning::Destination)
    }
}
