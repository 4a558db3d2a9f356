//! Tells the columns or properties of a trace by their names. Each list has the likeliest first.

const IDS: &str = "id traceid trace trackid track trackfid trajectoryid trajid tripid trip rideid \
    journeyid vehicleid vehicle deviceid device taxiid truckid unitid userid imei";
const TIMES: &str = "time timestamp datetime utc gmt gpstime fixtime devicetime recordedat \
    timestampms unixtime epoch times timems ts t zeit uhrzeit heure hora ora";
const DATES: &str = "date gpsdate datum fecha data day";
/// A time or a date may have one of these before or after its name.
const ZONES: [&str; 3] = ["utc", "gmt", "local"];

fn likeliest<'a>(names: impl Iterator<Item = &'a str>, known: &str) -> Option<usize> {
    let rank = |name: &str| {
        // A unit or a zone may follow in brackets.
        let name = name.split(['(', '[', '+']).next().unwrap_or(name);
        let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
        let name = String::from_iter(letters);
        let position = |name: &str| known.split_ascii_whitespace().position(|known| known == name);
        let zoned = ZONES.into_iter().zip(1..).find_map(|(zone, rank)| {
            Some((position(name.strip_prefix(zone).or(name.strip_suffix(zone))?)?, rank))
        });
        position(&name).map(|position| (position, 0)).or(zoned)
    };
    names
        .enumerate()
        .filter_map(|(index, name)| Some((rank(name)?, index)))
        .min()
        .map(|best| best.1)
}

/// Which of `names` is `wanted`, or else tells traces apart.
pub fn id<'a>(mut names: impl Iterator<Item = &'a str>, wanted: Option<&str>) -> Option<usize> {
    match wanted {
        Some(wanted) => names.position(|name| name.trim().eq_ignore_ascii_case(wanted.trim())),
        None => likeliest(names, IDS),
    }
}

/// Which of `names` is a date, and which is a time, with or without its date.
pub fn date_and_time<'a>(names: impl Iterator<Item = &'a str> + Clone) -> [Option<usize>; 2] {
    [DATES, TIMES].map(|known| likeliest(names.clone(), known))
}

/// Which of `names` hold the letter of the latitude's hemisphere, and of the longitude's.
pub(super) fn hemispheres<'a>(names: impl Iterator<Item = &'a str> + Clone) -> [Option<usize>; 2] {
    ["ns", "ew"].map(|known| likeliest(names.clone(), known))
}
