//! A vehicle's size and load, held against limits.

use crate::meaning::{Meaning, meaning};
use crate::tag_list::{Tag, TagList};
use crate::units;
use crate::verdict::{Access, Ban, BanKind};

/// 11'6" and 3.5052 m are one height, whatever the rounding of their conversions.
const SLACK: f64 = 1e-9;
/// A longer vehicle is articulated or has a trailer.
pub(crate) const LONGEST_RIGID_M: f64 = 12.0;
/// `maxheight=below_default` is too low for a truck of the usual 4 m.
const BELOW_DEFAULT_M: f64 = 3.9;

/// A vehicle's size. Zero fits anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vehicle {
    /// Held against `maxheight`.
    pub height_m: f64,
    /// Held against `maxwidth` and `width`.
    pub width_m: f64,
    /// Held against `maxlength`.
    pub length_m: f64,
    /// Held against `maxweight` and `maxweightrating`.
    pub weight_t: f64,
    /// Held against `maxaxleload`.
    pub axle_load_t: f64,
    /// Whether it carries dangerous goods.
    pub hazmat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Height,
    Width,
    Length,
    Weight,
    AxleLoad,
    /// The load on a pair of axles.
    Bogie,
}

impl Dimension {
    /// That of `maxheight` or, in a condition, of `height`.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word.strip_prefix("max").unwrap_or(word) {
            "height" => Self::Height,
            "width" | "est_width" => Self::Width,
            "length" => Self::Length,
            "weight" | "weightrating" | "gcweight" | "gcweightrating" => Self::Weight,
            "axleload" => Self::AxleLoad,
            "bogieweight" => Self::Bogie,
            _ => return None,
        })
    }

    /// The dimension that a key limits, with the key's stem and what follows its colon.
    pub fn limited_by(key: &str) -> Option<(Self, &str, &str)> {
        if !key.starts_with("max") && !matches!(key, "width" | "est_width" | "width:carriageway") {
            return None;
        }
        let (stem, suffix) = key.split_once(':').unwrap_or((key, ""));
        Some((Self::named(stem)?, stem, suffix))
    }

    /// A figure in metres or tonnes, infinite for no limit.
    pub fn read(self, text: &str) -> Option<f64> {
        match (self, text.trim()) {
            (_, "none" | "no" | "default" | "unsigned" | "no_sign" | "no_indications") => {
                Some(f64::INFINITY)
            }
            (Self::Height, "below_default") => Some(BELOW_DEFAULT_M),
            (Self::Height | Self::Width | Self::Length, _) => units::length_m(text),
            _ => units::weight_t(text),
        }
    }
}

impl Vehicle {
    /// A vehicle that exceeds every limit.
    pub const HUGE: Self = Self {
        height_m: 1e9,
        width_m: 1e9,
        length_m: 1e9,
        weight_t: 1e9,
        axle_load_t: 1e9,
        hazmat: true,
    };

    /// No vehicle on a road is larger. A figure above these is in another unit, such as feet or
    /// kilograms.
    pub const LARGEST: Self = Self {
        height_m: 8.0,
        width_m: 7.0,
        length_m: 100.0,
        weight_t: 500.0,
        axle_load_t: 50.0,
        hazmat: true,
    };

    pub fn size(&self, dimension: Dimension) -> f64 {
        let axles = |count: f64| match self.weight_t > 0.0 {
            true => (self.axle_load_t * count).min(self.weight_t),
            false => self.axle_load_t * count,
        };
        match dimension {
            Dimension::Height => self.height_m,
            Dimension::Width => self.width_m,
            Dimension::Length => self.length_m,
            Dimension::Weight => self.weight_t,
            Dimension::AxleLoad => axles(1.0),
            Dimension::Bogie => axles(2.0),
        }
    }

    /// Whether some limit that stops `other` may let this one pass.
    pub fn is_less_than(&self, other: &Self) -> bool {
        use Dimension::{AxleLoad, Bogie, Height, Length, Weight, Width};
        let dimensions = [Height, Width, Length, Weight, AxleLoad, Bogie];
        dimensions.into_iter().any(|d| self.size(d) < other.size(d))
            || (other.hazmat && !self.hazmat)
    }

    /// The access that the limits on a way or node leave this vehicle, as one of `modes`.
    pub fn check<'a>(&self, modes: &[String], tags: &TagList<'a>) -> Result<Access, Ban<'a>> {
        let mut access = Access::Public;
        if *self == Self::default() {
            return Ok(access);
        }
        for tag in tags.iter() {
            match self.admitted_by(tag, modes, tags) {
                Meaning::Denied => return BanKind::Size.by(tag),
                Meaning::Private => access = Access::Private,
                Meaning::Destination => access = access.max(Access::Destination),
                _ => {}
            }
        }
        Ok(access)
    }

    fn admitted_by(&self, (key, value): Tag<'_>, modes: &[String], tags: &TagList<'_>) -> Meaning {
        if let Some((dimension, stem, suffix)) = Dimension::limited_by(key) {
            // A limit for the vehicle's own mode replaces the general one.
            let own = |mode: &&String| {
                tags.subtag(stem, mode).is_some_and(|tag| dimension.read(tag.1).is_some())
            };
            let binds = match suffix {
                "physical" | "carriageway" => true,
                "hgv_articulated" | "trailer" => self.length_m > LONGEST_RIGID_M,
                "" | "legal" => !modes.iter().any(|mode| own(&mode)),
                _ => modes.iter().find(own).is_some_and(|mode| mode == suffix),
            };
            let exceeds = |limit| self.size(dimension) > limit + SLACK;
            let is_stopped = binds && dimension.read(value).is_some_and(exceeds);
            return if is_stopped { Meaning::Denied } else { Meaning::Granted };
        }
        let is_about_hazmat = key.strip_prefix("hazmat").is_some_and(|rest| {
            !["conditional", "forward", "backward"].iter().any(|end| rest.ends_with(end))
        });
        match key {
            "hgv_articulated" | "trailer" if self.length_m > LONGEST_RIGID_M => meaning(value),
            // The load's class is not known, so every tunnel category but A shuts it out.
            _ if is_about_hazmat && self.hazmat => match value {
                "B" | "C" | "D" | "E" => Meaning::Denied,
                _ => meaning(value),
            },
            _ => Meaning::Granted,
        }
    }
}

/// Whether a key, plain or conditional, may stop some vehicle.
pub fn is_limit(key: &str) -> bool {
    Dimension::limited_by(key).is_some() || is_about_the_load(key)
}

/// Whether a key may, like an access tag, keep some vehicles to the ends of their trips.
pub fn is_about_the_load(key: &str) -> bool {
    key.starts_with("hazmat") || key.starts_with("hgv_articulated") || key.starts_with("trailer")
}
