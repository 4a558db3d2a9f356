//! The names of the derived sections, and what ties them to the code that made them.

use route_profile::Rules;

/// A digest of the derived sections that this code writes for a fixed map. A test computes it, so
/// their layout and weights cannot change without it. A file with another is opened from its
/// network alone.
pub(crate) const LAYOUT_DIGEST: u64 = 0x6331_ef6b_9429_082f;
pub(crate) const DIGEST: &str = "derived.digest";

/// The text of the profile file with this number. Like the network, it outlives any layout.
pub(crate) fn profile_text(number: usize) -> String {
    format!("network.profiles.{number}")
}

/// Its name, which its text may lack.
pub(crate) fn profile_name(number: usize) -> String {
    format!("network.profile_names.{number}")
}

/// How a layer's sections start. Other rules, or another evaluator of them, never find it.
pub(crate) fn layer_prefix(rules: &Rules) -> String {
    format!("{:016x}", rules.fingerprint())
}
