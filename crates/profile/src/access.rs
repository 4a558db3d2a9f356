//! Who may pass: the access hierarchy and its values.

use std::fmt;

use route_graph::Tags;

use crate::Profile;

/// How freely a road may be used. A route rises to a higher level as seldom as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// By anyone.
    Public,
    /// By those who have business there.
    Destination,
    /// With the owner's leave.
    Private,
}

impl Level {
    /// How many steps stricter than `other` it is, or 0.
    #[inline]
    pub fn above(self, other: Self) -> u16 {
        (self as u16).saturating_sub(other as u16)
    }
}

/// The sort of rule behind a [`Ban`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BanKind {
    /// The wrong kind of road, or none yet.
    Class,
    /// An access tag.
    Access,
    /// The wrong direction.
    OneWay,
    /// A physical barrier.
    Barrier,
    /// The vehicle is too large.
    Size,
}

/// The tag that forbids a way or node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ban<'a> {
    /// The sort of rule.
    pub kind: BanKind,
    /// The tag's key and value.
    pub tag: (&'a str, &'a str),
}

impl fmt::Display for Ban<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.tag.0, self.tag.1)
    }
}

impl BanKind {
    pub(crate) fn by<'a, T>(self, tag: (&'a str, &'a str)) -> Result<T, Ban<'a>> {
        Err(Ban { kind: self, tag })
    }
}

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
    pub tag: Option<(&'a str, &'a str)>,
    pub meaning: Meaning,
}

impl<'a> Access<'a> {
    /// The most specific mode wins, and within a mode the tag for the direction, if there is one.
    pub fn find(profile: Profile, tags: Tags<'a>, backward: Option<bool>) -> Self {
        let stated = |mode: &&str| match backward {
            Some(backward) => directed(tags, mode, backward),
            None => tags.tag(mode),
        };
        let mut tags = profile.modes().iter().chain(&["access"]).filter_map(stated);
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

/// The tag `key:forward` or `key:backward`, or else `key`.
pub(crate) fn directed<'a>(
    tags: Tags<'a>,
    key: &str,
    backward: bool,
) -> Option<(&'a str, &'a str)> {
    tags.subtag(key, if backward { "backward" } else { "forward" }).or_else(|| tags.tag(key))
}
