//! Who may pass: the access hierarchy.

use crate::definition::Definition;
use crate::meaning::{Meaning, meaning};
use crate::tag_list::{Tag, TagList};
use crate::verdict::{Access, Ban, BanKind};

/// The access tag that decides for a profile.
#[derive(Clone, Copy)]
pub(crate) struct AccessTag<'a> {
    pub tag: Option<Tag<'a>>,
    pub meaning: Meaning,
}

impl<'a> AccessTag<'a> {
    /// The most specific mode wins.
    pub fn find(profile: &Definition, tags: &TagList<'a>) -> Self {
        let modes = profile.modes();
        let stated = |key: &str| {
            let tag = tags.tag(key).filter(|(_, value)| !matches!(*value, "" | "unknown"))?;
            // In a list such as `agricultural;destination` any one reason to pass is enough.
            let meanings =
                tag.1.split(';').map(|word| match modes.iter().any(|mode| mode == word.trim()) {
                    true => Meaning::Granted,
                    false => meaning(word),
                });
            let meaning = meanings.filter(|&meaning| meaning != Meaning::Unknown).min();
            Some(Self { tag: Some(tag), meaning: meaning.unwrap_or(Meaning::Unknown) })
        };
        let (own, wider) = modes.split_at_checked(1).unwrap_or_default();
        own.iter().find_map(|mode| stated(mode)).unwrap_or_else(|| {
            let general = wider.iter().map(String::as_str).chain(["access"]).find_map(stated);
            let general = general.unwrap_or(Self { tag: None, meaning: Meaning::Unknown });
            let shared = profile.barred_with.iter().flatten().filter_map(|mode| stated(mode));
            shared.fold(general, |worst, other| {
                if other.meaning > worst.meaning.max(Meaning::Dismount) { other } else { worst }
            })
        })
    }

    /// Whether it admits customers, and not everyone.
    pub fn is_for_customers(self) -> bool {
        let names_them = |list: &str| list.contains("customer") || list == "destination";
        self.meaning == Meaning::Destination && self.tag.is_some_and(|tag| names_them(tag.1))
    }

    /// Who may pass by this tag, or the ban if nobody may.
    pub fn access(self) -> Result<Access, Ban<'a>> {
        match self.meaning {
            Meaning::Granted | Meaning::Unknown | Meaning::Dismount => Ok(Access::Public),
            Meaning::Destination => Ok(Access::Destination),
            Meaning::Private => Ok(Access::Private),
            Meaning::Denied => BanKind::Access.by(self.tag.unwrap_or_default()),
        }
    }

    /// Whether it opens a class of road that is closed by default. Only a tag that names the mode
    /// can: `access=yes` on a footway does not invite cars.
    pub fn opens(self) -> bool {
        let mode = self.tag.map(|(key, _)| key);
        !matches!(mode, None | Some("access" | "vehicle"))
            && self.tag.is_some_and(|(_, value)| value != "discouraged")
            && matches!(self.meaning, Meaning::Granted | Meaning::Dismount | Meaning::Destination)
    }
}
