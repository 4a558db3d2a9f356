//! Which of the lanes that `turn:lanes` describes lead the route's way.
//!
//! Arrows are painted for drivers, not measured: at a skewed junction "through" may point down a
//! road that bends by 40°. So where there are as many kinds of arrow as ways on, they are paired
//! from left to right. Otherwise each arrow means the way on that is nearest to it.

use route_graph::Tags;
use smallvec::SmallVec;

/// More than any road has. A longer value is not a marking.
const MOST_LANES: usize = 16;
/// An arrow means no road that is more degrees off than this.
const SLACK: f32 = 60.0;

/// One marked lane of a road.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lane {
    /// Its arrows, named as [`Modifier::name`](crate::Modifier::name) does, or `none`.
    pub indications: Vec<&'static str>,
    /// Whether it leads the route's way.
    pub valid: bool,
}

/// The arrows of a way's lanes in one direction.
pub(crate) fn marking(tags: Tags<'_>, backward: bool) -> Option<&str> {
    by_lane(tags, tags, "turn:lanes", backward)
}

/// The value of a key such as `turn:lanes` for one direction. `way` has the tag `oneway`.
pub(crate) fn by_lane<'a>(
    tags: Tags<'a>,
    way: Tags<'_>,
    key: &str,
    backward: bool,
) -> Option<&'a str> {
    // The plain key speaks for the one direction of a one-way road.
    let plain = || tags.get(key).filter(|_| backward == way.is("oneway", &["-1", "reverse"]));
    let value = tags.subtag(key, if backward { "backward" } else { "forward" });
    value.map(|tag| tag.1).or_else(plain).filter(|lanes| lanes.split('|').count() <= MOST_LANES)
}

/// Makes the lanes invalid that are closed to these `modes`, or reserved for others. If that leaves
/// none, the arrows were for those others, and no lanes are shown.
pub(crate) fn bar_reserved(
    lanes: &mut Vec<Lane>,
    tags: Tags<'_>,
    backward: bool,
    modes: &[String],
) {
    const OTHERS: [&str; 5] = ["bus", "psv", "taxi", "hov", "bicycle"];
    if !tags.iter().any(|(key, _)| key.contains(":lanes") && !key.starts_with("turn")) {
        return;
    }
    let count = lanes.len();
    let list = |mode: &str| {
        let list = by_lane(tags, tags, &format!("{mode}:lanes"), backward);
        list.filter(|list| list.split('|').count() == count)
    };
    let own = Vec::from_iter(modes.iter().map(String::as_str).chain(["access"]).filter_map(list));
    let others = OTHERS.into_iter().filter(|other| !modes.iter().any(|mode| mode == other));
    let others = Vec::from_iter(others.filter_map(list));
    for (index, lane) in lanes.iter_mut().enumerate() {
        let value =
            |list: &&'_ str| list.split('|').nth(index).map(str::trim).unwrap_or("").to_owned();
        lane.valid &= match own.iter().map(value).find(|value| !value.is_empty()) {
            Some(value) => matches!(&*value, "yes" | "designated" | "permissive" | "destination"),
            None => !others.iter().any(|list| value(list) == "designated"),
        };
    }
    if !lanes.iter().any(|lane| lane.valid) {
        lanes.clear();
    }
}

/// The lanes of a marking, for a route that turns by `taken` degrees to the right where `others`
/// could be taken too. There are none if no lane leads that way: the arrows are for another junction.
pub(crate) fn read(marking: &str, taken: f32, others: &[f32]) -> Vec<Lane> {
    let lanes = || marking.split('|').map(|lane| lane.split(';').map(arrow));
    let mut angles: SmallVec<[f32; 8]> = lanes().flatten().map(|arrow| arrow.1).collect();
    angles.sort_unstable_by(f32::total_cmp);
    angles.dedup();
    let off = |angle: f32| (angle - taken).abs();
    let paired = (angles.len() == others.len() + 1)
        .then(|| angles[others.iter().filter(|&&other| other < taken).count()]);
    let nearest = || angles.iter().copied().min_by(|&a, &b| off(a).total_cmp(&off(b)));
    let best = paired.filter(|&angle| off(angle) <= SLACK).or_else(nearest);
    let Some(best) = best.filter(|&angle| off(angle) <= SLACK) else { return Vec::new() };
    let is_valid = |angle: f32| {
        let is_unrivalled = || others.iter().all(|other| off(angle) < (angle - other).abs());
        angle == best || paired.is_none() && off(angle) <= SLACK / 2.0 && is_unrivalled()
    };
    lanes()
        .map(|arrows| Lane {
            valid: arrows.clone().any(|arrow| is_valid(arrow.1)),
            indications: arrows.map(|arrow| arrow.0).collect(),
        })
        .collect()
}

/// An arrow's name, and the degrees to the right by which it turns.
fn arrow(value: &str) -> (&'static str, f32) {
    match value.trim() {
        "reverse" => ("uturn", -180.0),
        "sharp_left" => ("sharp left", -135.0),
        "left" => ("left", -90.0),
        "slight_left" => ("slight left", -35.0),
        "merge_to_left" => ("slight left", 0.0),
        "through" => ("straight", 0.0),
        "merge_to_right" => ("slight right", 0.0),
        "slight_right" => ("slight right", 35.0),
        "right" => ("right", 90.0),
        "sharp_right" => ("sharp right", 135.0),
        _ => ("none", 0.0),
    }
}

/// Where the valid lanes lie and how many they are, if they lie together and others are not valid.
pub(crate) fn block_to_use(lanes: &[Lane]) -> Option<(&'static str, usize)> {
    let first = lanes.iter().position(|lane| lane.valid)?;
    let count = lanes[first..].iter().take_while(|lane| lane.valid).count();
    let place = match (first == 0, first + count == lanes.len()) {
        _ if lanes[first + count..].iter().any(|lane| lane.valid) => return None,
        (true, true) => return None,
        (true, false) => "left",
        (false, true) => "right",
        (false, false) => "middle",
    };
    Some((place, count))
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn arrows_are_paired_with_the_ways_on() {
        let cases: [(&str, f32, &[f32], &str); 9] = [
            ("left|through|through;right", -90.0, &[0.0, 90.0], "x.."),
            ("left|through|through;right", 0.0, &[-90.0, 90.0], ".xx"),
            ("left||", 5.0, &[-80.0], ".xx"),
            // A slip road that parts by a few degrees, and a main road that bends its way.
            ("through|through|slight_right", 8.0, &[0.0], "..x"),
            ("through|through|slight_right", 25.0, &[40.0], "xx."),
            ("left|right", 30.0, &[-30.0], ".x"),
            ("left|through|right", 0.0, &[], ".x."),
            // A side street before the junction that the arrows are for.
            ("left|through", 90.0, &[0.0], ""),
            ("; ;|rubbish", 0.0, &[90.0], "xx"),
        ];
        for (marking, taken, others, expected) in cases {
            let lanes = read(marking, taken, others);
            let marks: String =
                lanes.iter().map(|lane| if lane.valid { 'x' } else { '.' }).collect();
            assert_eq!(marks, expected, "{marking} at {taken}");
        }
    }
}
