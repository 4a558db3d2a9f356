//! The tags of one way, node or relation that hold only sometimes, or only for some.
//!
//! Each becomes a clause, which replaces a plain tag while its condition holds: at night,
//! `access:conditional=no @ (22:00-06:00)` sets `access=no`. The distinct times in an object's
//! clauses are numbered, so any moment is a bit mask of the times that hold then. Mask 0 gives the
//! unconditional tags. See <https://wiki.openstreetmap.org/wiki/Conditional_restrictions>.

use std::borrow::Cow;

use crate::grammar::{self, Comparison, Term};
use crate::meaning::{Meaning, is_access_key, meaning};
use crate::readable::is_readable;
use crate::spelling::ROADS;
use crate::tag_list::{SHUT, Tag, TagList};
use crate::vehicle::{Vehicle, is_limit};
use crate::verdict::{Access, Ban, Verdict};

/// An object's times beyond this many count as one more, which cannot be read.
const MAX_TIMES: usize = 8;

pub(crate) struct Time<'a> {
    pub text: Cow<'a, str>,
    /// Whether its bit is set outside these hours, and not within them.
    pub is_negated: bool,
    pub origin: Tag<'a>,
}

#[derive(Default)]
struct Clause<'a> {
    tag: Tag<'a>,
    origin: Tag<'a>,
    mask: usize,
    sizes: Vec<Comparison>,
    purpose: Option<Access>,
}

#[derive(Default)]
pub(crate) struct Conditions<'a> {
    pub times: Vec<Time<'a>>,
    clauses: Vec<Clause<'a>>,
}

impl<'a> Conditions<'a> {
    /// The conditions in `tags` that can concern a traveller of these `modes`.
    pub fn of(tags: &TagList<'a>, modes: &[String]) -> Self {
        let mut all = Self::default();
        let (mut has_window, can_shut) = (false, can_shut(tags));
        for origin @ (key, value) in tags.iter() {
            match key {
                "opening_hours" if value != "24/7" && can_shut => {
                    all.outside(value.into(), (SHUT, "yes"), origin);
                }
                // On a ford, it is the water that is seasonal.
                "seasonal" if value != "no" && can_shut && !tags.is("ford", &["yes"]) => {
                    let is_vague = value == "yes" && is_winter_road(tags);
                    let seasons = if is_vague { "winter".into() } else { value.replace(';', ",") };
                    all.outside(seasons.into(), (SHUT, "yes"), origin);
                }
                "ice_road" | "winter_road" if value == "yes" && tags.get("seasonal").is_none() => {
                    all.outside("winter".into(), (SHUT, "yes"), origin);
                }
                "hour_on" | "day_on" | "date_on" | "time" if !has_window => {
                    has_window = true;
                    all.add_window(tags, origin);
                }
                _ => all.add_suffixed(origin, modes),
            }
        }
        all
    }

    fn add_suffixed(&mut self, origin @ (key, value): Tag<'a>, modes: &[String]) {
        let Some((plain, suffix)) = key.rsplit_once(':') else { return };
        if let Some(access) = grammar::purpose(suffix).filter(|_| is_limit(plain)) {
            let clause =
                Clause { tag: (plain, value), origin, purpose: Some(access), ..Clause::default() };
            self.clauses.extend(is_readable(plain, value).then_some(clause));
        }
        if suffix != "conditional" {
            return;
        }
        let Some(clauses) = grammar::clauses(value) else {
            // What it says is not known, but it may be a closure.
            let guess = if plain.starts_with("restriction") { "no_entry" } else { "no" };
            let closes = is_access_key(plain) || plain.starts_with("restriction");
            return self.add(vec![Term::Time("")], (plain, guess), origin, modes, closes);
        };
        for (index, (value, terms)) in clauses.iter().enumerate() {
            // In `delivery @ Su; psv @ Su` the second admits more users, and shuts out none.
            let admits_others = is_access_key(plain)
                && grammar::is_user(value)
                && clauses[..index].iter().any(|earlier| earlier.1 == *terms);
            let (value, terms) = (*value, terms.clone());
            // The weather is unknown, and many motorways have a limit for wet roads.
            let is_weather = plain.starts_with("maxspeed") && terms.contains(&Term::Time("wet"));
            let counts =
                !value.is_empty() && !is_weather && !admits_others && is_readable(plain, value);
            self.add(terms, (plain, value), origin, modes, counts);
        }
    }

    fn add(
        &mut self,
        terms: Vec<Term<'a>>,
        tag: Tag<'a>,
        origin: Tag<'a>,
        modes: &[String],
        counts: bool,
    ) {
        let is_own = |word: &str| modes.iter().any(|mode| mode == word);
        let is_for_others = |(key, _): Tag<'_>| {
            key.split(':').any(|word| word != "access" && is_access_key(word) && !is_own(word))
        };
        let is_ruled_out = |term: &Term<'_>| match term {
            Term::User(user) => !is_own(user),
            other => *other == Term::Never,
        };
        if !counts || terms.iter().any(is_ruled_out) {
            return;
        }
        let mut clause = Clause { tag, origin, ..Clause::default() };
        for term in terms {
            match term {
                Term::Time(text) => {
                    let bit = self.bit(Time { text: text.into(), is_negated: false, origin });
                    // Tags may share a time. A notice is to name one that concerns the traveller.
                    let time = &mut self.times[bit.ilog2() as usize];
                    if is_for_others(time.origin) && !is_for_others(origin) {
                        time.origin = origin;
                    }
                    clause.mask |= bit;
                }
                Term::Size(comparison) => clause.sizes.push(comparison),
                Term::Purpose(access) => clause.purpose = Some(access),
                Term::User(_) | Term::Never => {}
            }
        }
        self.clauses.push(clause);
    }

    /// The older tags (`hour_on`, `day_on`) say when the object's ban or one-way applies. On an
    /// object with neither, they say when it is open.
    fn add_window(&mut self, tags: &TagList<'a>, origin: Tag<'a>) {
        let window: Cow<'a, str> = window(tags).unwrap_or_default().into();
        let keys = |is_wanted: &dyn Fn(Tag<'_>) -> bool| -> Vec<_> {
            tags.iter().filter(|&tag| is_wanted(tag)).map(|tag| (tag.0, "")).collect()
        };
        let mut changes = keys(&|(key, value)| {
            (key.starts_with("restriction") && !key.ends_with(":conditional"))
                || (is_access_key(key) && meaning(value) > Meaning::Dismount)
        });
        if changes.is_empty() {
            changes = keys(&|(key, value)| key == "oneway" && value != "no");
        }
        if changes.is_empty() && tags.get("restriction:conditional").is_none() && can_shut(tags) {
            changes.push((SHUT, "yes"));
        }
        changes.into_iter().for_each(|tag| self.outside(window.clone(), tag, origin));
    }

    fn outside(&mut self, text: Cow<'a, str>, tag: Tag<'a>, origin: Tag<'a>) {
        let mask = self.bit(Time { text, is_negated: true, origin });
        self.clauses.push(Clause { tag, origin, mask, ..Clause::default() });
    }

    fn bit(&mut self, time: Time<'a>) -> usize {
        let is_same =
            |known: &Time<'_>| known.text == time.text && known.is_negated == time.is_negated;
        let index = self.times.iter().position(is_same).unwrap_or(self.times.len());
        if index == self.times.len() && index <= MAX_TIMES {
            self.times.push(if index < MAX_TIMES {
                time
            } else {
                Time { text: "".into(), ..time }
            });
        }
        1 << index.min(MAX_TIMES)
    }

    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    pub fn masks(&self) -> std::ops::Range<usize> {
        0..1 << self.times.len()
    }

    /// Whether a clause asks for a size or a purpose, or sets a limit. Which vehicles it then
    /// concerns is not worked out in advance.
    pub fn concern_vehicles(&self, only_timed: bool) -> bool {
        self.clauses
            .iter()
            .filter(|clause| !only_timed || clause.mask != 0)
            .any(|clause| !clause.sizes.is_empty() || is_limit(clause.tag.0))
    }

    /// What `judge` makes of the tags in force, for a vehicle that goes with the way or `backward`.
    /// A clause such as `yes @ delivery` admits it only as destination or private traffic.
    pub fn verdict<T: Verdict>(
        &self,
        tags: &TagList<'a>,
        (mask, vehicle, backward): (usize, &Vehicle, bool),
        judge: &impl Fn(&TagList<'a>, &Vehicle) -> Result<T, Ban<'a>>,
    ) -> Result<T, Ban<'a>> {
        let holds = |clause: &&Clause<'a>| {
            clause.mask & !mask == 0 && clause.sizes.iter().all(|size| size.holds(vehicle))
        };
        let with_purpose = |access: Access| {
            let mut tags = Cow::Borrowed(tags);
            for clause in self.clauses.iter().filter(holds) {
                if clause.purpose.is_none_or(|needed| needed <= access) {
                    tags.to_mut().set(clause.tag, clause.origin);
                }
            }
            let tags = tags.facing(backward);
            let verdict =
                judge(&tags, vehicle).map_err(|ban| Ban { tag: tags.origin(ban.tag), ..ban });
            verdict.map(|verdict| verdict.at_least(access))
        };
        let mut best = with_purpose(Access::Public);
        for access in self.clauses.iter().filter(holds).filter_map(|clause| clause.purpose) {
            if T::ALLOWS_EXCEPTIONS && best.ok().is_none_or(|best| best.access() > access) {
                best = with_purpose(access).or(best);
            }
        }
        best
    }
}

/// Whether an object's hours say when one may pass. Those of a signal, a toll booth, a bus stop or
/// a market on a square say when it works, and a rising bollard's say when it is down.
fn can_shut(tags: &TagList<'_>) -> bool {
    const NO_GATES: &[&str] =
        &["no", "toll_booth", "cattle_grid", "kerb", "height_restrictor", "bollard", "block"];
    let has = |keys: &[&str]| keys.iter().any(|key| tags.get(key).is_some_and(|is| is != "no"));
    if let Some(barrier) = tags.get("barrier") {
        return !NO_GATES.contains(&barrier);
    }
    let is_way = tags.get("highway").is_some_and(is_road)
        || tags.is("route", &["ferry", "shuttle_train"])
        || tags.is("man_made", &["pier"])
        || tags.is("railway", &["platform"]);
    has(&["entrance", "door", "mountain_pass"])
        || tags.is("amenity", &["parking_entrance"])
        || tags.is("railway", &["subway_entrance", "train_station_entrance"])
        || (is_way && !has(&["amenity", "shop"]))
}

fn is_road(highway: &str) -> bool {
    ROADS.split(' ').any(|road| road == highway)
}

fn is_winter_road(tags: &TagList<'_>) -> bool {
    tags.is("ice_road", &["yes"])
        || tags.is("winter_road", &["yes"])
        || tags.is("surface", &["ice", "snow"])
}

/// The older tags in the grammar of `opening_hours`. `None` if a pair lacks its other half.
fn window(tags: &TagList<'_>) -> Option<String> {
    let mut parts = Vec::new();
    for [on, off] in [["date_on", "date_off"], ["day_on", "day_off"], ["hour_on", "hour_off"]] {
        let Some(starts) = tags.get(on) else { continue };
        // `hour_on=07:30-09:30` needs no other half.
        if on != "date_on" && starts.contains('-') {
            parts.push(starts.replace(';', ","));
            continue;
        }
        // A bare hour after a month would be taken for a day.
        let unit = |text: &str| match on == "hour_on" && text.len() <= 2 {
            true => format!("{text}:00"),
            false => text.into(),
        };
        let pairs = grammar::words(starts).zip(grammar::words(tags.get(off)?));
        parts.push(
            Vec::from_iter(pairs.map(|(start, end)| format!("{}-{}", unit(start), unit(end))))
                .join(","),
        );
    }
    parts.extend(tags.get("time").map(|times| times.replace(';', ",")));
    Some(parts.join(" "))
}
