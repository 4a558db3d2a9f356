//! What someone who mistyped a word in a profile file may have meant.

/// Every setting of a profile file.
pub(crate) const SETTINGS: &str = "name base travel users modes barred_with invited_by signed_routes push_percent speed_kmh max_speed_kmh \
    share_of_limit right_angle_s sharp_turn_s u_turn_s height_m width_m length_m weight_t \
    axle_load_t hazmat hills rule node when unless closed top_kmh speed_factor reluctance \
    max_reluctance ends_only pushed as_walker ignore_access ignore_oneway delay_s \
    driving cycling walking effort power_w mass_kg descent_factor climb_cost_s steep_percent \
    steep_reluctance";

/// Keys that rules often name. One that is a slip of the finger away from these is a mistake.
pub(crate) const COMMON_KEYS: &str = "highway surface smoothness tracktype service access oneway \
    bicycle maxspeed maxheight maxweight maxwidth tunnel bridge barrier sidewalk cycleway footway \
    incline junction motorroad wheelchair motorcar motor_vehicle sac_scale";

/// The values of `highway` on ways.
pub(crate) const ROADS: &str = "motorway trunk primary secondary tertiary unclassified \
    residential motorway_link trunk_link primary_link secondary_link tertiary_link living_street \
    service pedestrian track busway bus_guideway raceway road footway bridleway steps corridor \
    path cycleway elevator platform construction proposed via_ferrata";

pub(crate) const OTHER_HIGHWAYS: &str = "services traffic_signals crossing stop give_way ford \
    turning_circle turning_loop mini_roundabout";

/// The nearest of the space-separated `words` that is at most `edits` away, unless `typed` is one.
pub(crate) fn meant<'a>(typed: &str, words: &'a str, edits: usize) -> Option<&'a str> {
    if words.split(' ').any(|word| word == typed) {
        return None;
    }
    let lower = typed.to_lowercase();
    let near = words.split(' ').filter(|word| word.len().abs_diff(lower.len()) <= edits);
    let scored = near.map(|word| (strsim::osa_distance(&lower, word), word));
    scored.min().filter(|&(distance, _)| distance <= edits).map(|(_, word)| word)
}

/// As [`meant`], for a word that is known to be wrong: `speed` may stand for `speed_kmh`.
pub(crate) fn nearest<'a>(typed: &str, words: &'a str) -> Option<&'a str> {
    let bare = |word: &str| word.to_lowercase().replace(['_', '-'], "");
    let stem = bare(typed.trim_end_matches("mph"));
    let starts_alike =
        |word: &&str| stem.len() > 2 && *word != typed && bare(word).starts_with(&stem);
    meant(typed, words, 1)
        .or_else(|| words.split(' ').find(starts_alike))
        .or_else(|| meant(typed, words, typed.len().min(9) / 3))
}
