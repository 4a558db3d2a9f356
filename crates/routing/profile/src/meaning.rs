//! The keys and values of access tags.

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

pub(crate) fn meaning(value: &str) -> Meaning {
    match value.trim() {
        "yes" | "designated" | "permissive" | "official" | "public" | "optional_sidepath" => {
            Meaning::Granted
        }
        "dismount" => Meaning::Dismount,
        "destination" | "delivery" | "customers" | "customer" | "visitors" | "guests"
        | "discouraged" => Meaning::Destination,
        "private" | "permit" | "permit_holder" | "licence" | "license" | "residents"
        | "resident" | "employees" | "staff" | "members" => Meaning::Private,
        "no" | "agricultural" | "forestry" | "military" | "restricted" | "use_sidepath"
        | "emergency" | "emergency_vehicle" | "psv" | "bus" | "minibus" | "taxi" | "share_taxi"
        | "hov" | "hgv" | "goods" | "foot" | "bicycle" | "horse" | "motorcycle" | "moped"
        | "mofa" | "disabled" | "police" | "coach" | "tourist_bus" | "school_bus" | "closed" => {
            Meaning::Denied
        }
        _ => Meaning::Unknown,
    }
}

/// Whether a key says who may pass, for some profile.
pub(crate) fn is_access_key(key: &str) -> bool {
    matches!(
        key,
        "access"
            | "vehicle"
            | "motor_vehicle"
            | "motorcar"
            | "hgv"
            | "goods"
            | "motorcycle"
            | "moped"
            | "mofa"
            | "bicycle"
            | "foot"
    )
}
