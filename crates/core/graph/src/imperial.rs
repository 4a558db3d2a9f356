//! The international foot and mile.

/// A foot, in metres.
pub const FOOT_M: f64 = 0.3048;
/// A mile, in metres.
pub const MILE_M: f64 = 1609.344;
/// A mile, in kilometres.
pub const KM_PER_MILE: f64 = 1.609_344;
