//! Tells the columns or properties of a trace by their names. Each list has the likeliest first.

use route_input::heading::Heading;

const IDS: &str = "id traceid trace trackid track trackfid trajectoryid trajid tripid trip rideid \
    journeyid vehicleid vehicle deviceid device taxiid truckid unitid userid imei assetid \
    plate licenseplate numberplate registration vehiclename truck van unit driver";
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
    let [date, time] = [DATES, TIMES].map(|known| likeliest(names.clone(), known));
    let loose =
        names.enumerate().filter_map(|(index, name)| Some((looseness_as_time(name)?, index)));
    [date, time.or_else(|| Some(loose.min()?.1))]
}

/// How far a name such as `event_time` or `logged_at` is from that of a fix's own time, if it may be one.
fn looseness_as_time(name: &str) -> Option<bool> {
    const OF_OTHER_THINGS: &str = "zone start end elapsed duration idle moving travel total lap stop \
        since delta diff eta engine up run";
    const OF_A_SERVER: &str = "server created received inserted updated uploaded";
    let words = Heading::new(name.as_bytes()).words;
    let has = |list: &str| words.iter().any(|word| list.split_whitespace().any(|it| it == word));
    let is_time = has("time timestamp datetime") || words.len() > 1 && words.last()? == "at";
    (is_time && !has(OF_OTHER_THINGS)).then(|| has(OF_A_SERVER))
}

/// Whether a column of times says that it counts milliseconds.
pub(super) fn counts_ms(name: &str) -> bool {
    let words = Heading::new(name.as_bytes()).words;
    words
        .last()
        .is_some_and(|unit| ["ms", "millis", "milliseconds", "timems"].contains(&unit.as_str()))
}

/// Which of `names` hold the letter of the latitude's hemisphere, and of the longitude's.
pub(super) fn hemispheres<'a>(names: impl Iterator<Item = &'a str> + Clone) -> [Option<usize>; 2] {
    ["ns", "ew"].map(|known| likeliest(names.clone(), known))
}
