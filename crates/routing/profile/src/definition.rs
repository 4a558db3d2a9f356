//! A profile file, field by field. `docs/reference/profile-files.md` says what each means.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::hills::Hills;
use crate::pattern::{Pattern, Subject};
use crate::signed::SignedKind;
use crate::tag_list::Tag;
use crate::vehicle::Vehicle;
use crate::verdict::{Ban, BanKind};

/// How someone moves, which decides the laws that bind them and the words of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Travel {
    /// In or on a motor vehicle.
    #[default]
    Driving,
    /// On a bicycle.
    Cycling,
    /// On foot or in a wheelchair.
    Walking,
}

/// A number from `LOW` to `HIGH` hundredths.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Bounded<const LOW: u32, const HIGH: u32>(pub f64);

impl<const LOW: u32, const HIGH: u32> TryFrom<f64> for Bounded<LOW, HIGH> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let [low, high] = [LOW, HIGH].map(|hundredths| f64::from(hundredths) / 100.0);
        match (low..=high).contains(&number) {
            true => Ok(Self(number)),
            false if number == 0.0 => Err(format!(
                "expected a number from {low} to {high}, not 0; to forbid a road, write `closed = true`"
            )),
            false => Err(format!("expected a number from {low} to {high}, not {number}")),
        }
    }
}

type Speed = Bounded<10, 30_000>;
type Factor = Bounded<1, 100_000>;
type Size<const MOST: u32> = Bounded<0, MOST>;
type Seconds = Bounded<0, 40_000>;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definition {
    #[serde(skip_serializing)]
    pub name: Option<Spanned<String>>,
    #[serde(skip_serializing)]
    pub base: Option<Spanned<String>>,
    #[serde(skip_serializing)]
    pub users: Option<String>,
    pub travel: Option<Travel>,
    pub modes: Option<Vec<String>>,
    pub barred_with: Option<Vec<String>>,
    pub invited_by: Option<Pattern>,
    pub signed_routes: Option<Vec<SignedKind>>,
    pub speed_kmh: Option<Speed>,
    pub max_speed_kmh: Option<Speed>,
    pub share_of_limit: Option<Bounded<10, 200>>,
    pub right_angle_s: Option<Seconds>,
    pub sharp_turn_s: Option<Seconds>,
    pub u_turn_s: Option<Seconds>,
    pub height_m: Option<Size<{ Vehicle::LARGEST.height_m as u32 * 100 }>>,
    pub width_m: Option<Size<{ Vehicle::LARGEST.width_m as u32 * 100 }>>,
    pub length_m: Option<Size<{ Vehicle::LARGEST.length_m as u32 * 100 }>>,
    pub weight_t: Option<Size<{ Vehicle::LARGEST.weight_t as u32 * 100 }>>,
    pub axle_load_t: Option<Size<{ Vehicle::LARGEST.axle_load_t as u32 * 100 }>>,
    pub hazmat: Option<bool>,
    pub hills: Option<Spanned<Hills>>,
    pub rule: Vec<Spanned<WayRule>>,
    pub node: Vec<Spanned<NodeRule>>,
}

impl Definition {
    /// Fills in what it leaves unsaid, and puts its rules after those of `base`.
    pub fn inherit(&mut self, base: &Self) {
        macro_rules! settings {
            ($($field:ident)*) => { $(self.$field = self.$field.take().or(base.$field.clone());)* };
        }
        settings!(travel modes barred_with sharp_turn_s height_m width_m length_m weight_t axle_load_t hazmat invited_by signed_routes speed_kmh max_speed_kmh share_of_limit right_angle_s u_turn_s);
        self.hills = Some(Spanned::new(0..0, self.hills().over(base.hills())));
        self.rule.splice(..0, base.rule.iter().cloned());
        self.node.splice(..0, base.node.iter().cloned());
    }

    pub fn travel(&self) -> Travel {
        self.travel.unwrap_or_default()
    }

    /// The transport modes that it belongs to, the most specific first.
    pub fn modes(&self) -> &[String] {
        self.modes.as_deref().unwrap_or_default()
    }

    /// The kinds of signed route that it follows.
    pub fn signed_routes(&self) -> &[SignedKind] {
        self.signed_routes.as_deref().unwrap_or_default()
    }

    /// Whether the national limits for lorries bind it.
    pub fn is_lorry(&self) -> bool {
        self.modes().iter().any(|mode| mode == "hgv")
    }

    pub fn hills(&self) -> Hills {
        self.hills.as_ref().map(|hills| *hills.get_ref()).unwrap_or_default()
    }

    pub fn vehicle(&self) -> Vehicle {
        let sizes = [
            self.height_m.map(|size| size.0),
            self.width_m.map(|size| size.0),
            self.length_m.map(|size| size.0),
            self.weight_t.map(|size| size.0),
            self.axle_load_t.map(|size| size.0),
        ];
        let [height_m, width_m, length_m, weight_t, axle_load_t] =
            sizes.map(Option::unwrap_or_default);
        let hazmat = self.hazmat.unwrap_or_default();
        self.bound(Vehicle { height_m, width_m, length_m, weight_t, axle_load_t, hazmat })
    }

    /// The part of a vehicle's size that counts. For a walker none does, and for a wheelchair the width.
    pub fn bound(&self, vehicle: Vehicle) -> Vehicle {
        match (self.travel(), self.width_m) {
            (Travel::Walking, None) => Vehicle::default(),
            (Travel::Walking, _) => Vehicle { width_m: vehicle.width_m, ..Vehicle::default() },
            _ => vehicle,
        }
    }

    pub fn way_rules(&self) -> impl Iterator<Item = &WayRule> {
        self.rule.iter().map(Spanned::get_ref)
    }

    pub fn node_rules(&self) -> impl Iterator<Item = &NodeRule> {
        self.node.iter().map(Spanned::get_ref)
    }
}

/// Its effects apply in the order of these fields.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct WayRule {
    /// Its line, if it is from a user's file.
    #[serde(skip)]
    pub line: Option<u32>,
    pub when: Option<Pattern>,
    pub unless: Option<Pattern>,
    pub closed: Option<bool>,
    pub ignore_access: Option<bool>,
    pub ignore_oneway: Option<bool>,
    pub as_walker: Option<bool>,
    pub pushed: Option<bool>,
    pub ends_only: Option<bool>,
    pub speed_kmh: Option<Speed>,
    pub top_kmh: Option<Speed>,
    pub speed_factor: Option<Factor>,
    pub max_speed_kmh: Option<Speed>,
    pub max_reluctance: Option<Factor>,
    pub reluctance: Option<Factor>,
    pub delay_s: Option<Seconds>,
    pub push_percent: Option<Bounded<100, 10_000>>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct NodeRule {
    #[serde(skip)]
    pub line: Option<u32>,
    pub when: Option<Pattern>,
    pub unless: Option<Pattern>,
    pub closed: Option<bool>,
    pub ignore_access: Option<bool>,
    pub ends_only: Option<bool>,
    pub delay_s: Option<Seconds>,
}

/// What the two kinds of rule share.
pub trait Rule {
    /// What a built-in rule of this kind is, when it closes something.
    const BAN: BanKind;
    const IS_OF_NODES: bool = matches!(Self::BAN, BanKind::Barrier);

    fn when_and_unless(&self) -> [&Option<Pattern>; 2];
    fn line(&self) -> Option<u32>;
    fn set_line(&mut self, line: u32);
    fn has_effect(&self) -> bool;

    #[inline]
    fn applies<'a>(&self, subject: &impl Subject<'a>) -> bool {
        let [when, unless] = self.when_and_unless();
        when.as_ref().is_none_or(|when| when.matches(subject))
            && !unless.as_ref().is_some_and(|unless| unless.matches(subject))
    }

    /// Names a tag that the rule matched, or else `fallback`.
    fn ban<'a>(&self, subject: &impl Subject<'a>, fallback: Tag<'a>) -> Ban<'a> {
        let tag = self.when_and_unless()[0].as_ref().and_then(|when| when.witness(subject));
        Ban { kind: self.line().map_or(Self::BAN, BanKind::Rule), tag: tag.unwrap_or(fallback) }
    }
}

macro_rules! rule {
    ($rule:ty, $ban:ident, $($effect:ident)*) => {
        impl Rule for $rule {
            const BAN: BanKind = BanKind::$ban;

            fn when_and_unless(&self) -> [&Option<Pattern>; 2] {
                [&self.when, &self.unless]
            }

            fn line(&self) -> Option<u32> {
                self.line
            }

            fn set_line(&mut self, line: u32) {
                self.line = Some(line);
            }

            fn has_effect(&self) -> bool {
                $(self.$effect.is_some())||*
            }
        }
    };
}

rule!(NodeRule, Barrier, closed ignore_access ends_only delay_s);
rule!(WayRule, Class, closed ignore_access ignore_oneway as_walker pushed ends_only
    speed_kmh top_kmh speed_factor max_speed_kmh max_reluctance reluctance delay_s push_percent);
