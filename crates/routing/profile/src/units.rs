//! Speeds, durations, lengths and weights as mappers write them.

use route_graph::imperial::KM_PER_MILE;

use crate::world::{Country, SpeedZone};

/// For each zone, in a country that the table lacks.
const COMMON_LIMITS_KMH: [f64; 4] = [50.0, 90.0, 100.0, 130.0];
const KM_PER_NAUTICAL_MILE: f64 = 1.852;
const METRES_PER_INCH: f64 = 0.0254;
const TONNES_PER_POUND: f64 = 0.000_453_592_37;
const WALKING_PACE_KMH: f64 = 7.0;

/// Splits `"3,5 t"` into 3.5 and `"t"`.
fn number_and_rest(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    let (digits, rest) = text.split_at(end.unwrap_or(text.len()));
    let rest = rest.trim_start();
    // Pounds and kilograms come in thousands: `10,000 lbs`.
    let comma = if rest.starts_with("lb") || rest.starts_with("kg") { "" } else { "." };
    let number: f64 = digits.replace(',', comma).parse().ok()?;
    number.is_finite().then_some((number, rest))
}

/// The lowest positive figure of a list such as `50;30`.
fn lowest(list: &str, parse: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    list.split([';', '|']).filter_map(parse).filter(|&figure| figure > 0.0).reduce(f64::min)
}

/// A speed limit in km/h: `50`, `30 mph`, `walk`, `DE:urban`. It is infinite for `none`.
pub fn speed_kmh(text: &str) -> Option<f64> {
    lowest(&text.to_ascii_lowercase(), |text| match (text.trim(), number_and_rest(text)) {
        ("walk", _) => Some(WALKING_PACE_KMH),
        ("none", _) => Some(f64::INFINITY),
        (_, Some((speed, "" | "km/h" | "kmh" | "kph"))) => Some(speed),
        (_, Some((speed, "mph"))) => Some(speed * KM_PER_MILE),
        (_, Some((speed, "knots"))) => Some(speed * KM_PER_NAUTICAL_MILE),
        (code, _) => zone_kmh(code),
    })
}

fn zone_kmh(code: &str) -> Option<f64> {
    let (country, zone) = code.split_once(':')?;
    let in_miles = matches!(country, "gb" | "uk" | "us");
    let zone = match zone {
        "living_street" | "walk" => return Some(WALKING_PACE_KMH),
        "bicycle_road" | "cyclestreet" => return Some(30.0),
        "urban" | "nsl_restricted" => SpeedZone::Urban,
        "rural" | "nsl_single" | "nsl" => SpeedZone::Rural,
        "trunk" | "nsl_dual" | "expressway" => SpeedZone::Trunk,
        "motorway" | "express" => SpeedZone::Motorway,
        _ => {
            let limit = number_and_rest(zone.trim_start_matches("zone").trim_start_matches(':'))?.0;
            return Some(if in_miles { limit * KM_PER_MILE } else { limit });
        }
    };
    let code = if country == "uk" { "GB".into() } else { country.to_ascii_uppercase() };
    match Country::coded(&code).or_else(|| Country::coded(code.get(..2)?)) {
        Some(country) => country.limit_kmh(zone),
        None => Some(COMMON_LIMITS_KMH[zone as usize]),
    }
}

/// A duration in seconds: `20` (minutes), `1:30`, `01:30:00`, `PT1H30M`, `1 h 30 min`.
pub fn duration_s(text: &str) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let plain = |part| number_and_rest(part).filter(|(_, rest)| rest.is_empty()).map(|(n, _)| n);
    let seconds = match text.split(':').map(plain).collect::<Option<Vec<_>>>().as_deref() {
        Some([minutes]) => minutes * 60.0,
        Some([hours, minutes]) => hours * 3600.0 + minutes * 60.0,
        Some([hours, minutes, seconds]) => hours * 3600.0 + minutes * 60.0 + seconds,
        _ => sum_of_units(text.trim_start_matches(['p', 't']), |unit| match unit {
            "d" | "dt" | "day" | "days" => Some(86_400.0),
            "h" | "hr" | "hrs" | "hour" | "hours" => Some(3600.0),
            "" | "m" | "min" | "mins" | "minute" | "minutes" => Some(60.0),
            "s" | "sec" | "seconds" => Some(1.0),
            _ => None,
        })?,
    };
    (seconds > 0.0).then_some(seconds)
}

/// A length in metres: `3.5`, `3,5 m`, `350 cm`, `11'6"`, `11 ft 6 in`.
pub fn length_m(text: &str) -> Option<f64> {
    lowest(&text.to_ascii_lowercase(), |text| {
        let in_feet = text.contains(['\'', '’', '′', 'f']);
        sum_of_units(text, |unit| match unit.trim_end_matches('-') {
            "" if in_feet => Some(METRES_PER_INCH),
            "" | "m" | "meter" | "meters" | "metre" | "metres" => Some(1.0),
            "cm" => Some(0.01),
            "'" | "’" | "′" | "ft" | "feet" | "foot" => Some(12.0 * METRES_PER_INCH),
            "\"" | "''" | "”" | "″" | "in" | "inch" | "inches" => Some(METRES_PER_INCH),
            _ => None,
        })
    })
}

/// A weight in tonnes: `7.5`, `7.5 t`, `3500 kg`, `10 st`, `20000 lbs`.
pub fn weight_t(text: &str) -> Option<f64> {
    lowest(&text.to_ascii_lowercase(), |text| {
        sum_of_units(text, |unit| match unit {
            "" | "t" | "ton" | "tons" | "tonne" | "tonnes" => Some(1.0),
            "kg" => Some(0.001),
            "lb" | "lbs" => Some(TONNES_PER_POUND),
            "st" => Some(2000.0 * TONNES_PER_POUND),
            "lt" => Some(2240.0 * TONNES_PER_POUND),
            _ => None,
        })
    })
}

/// A slope in percent, up or down: `8%`, `-5 %`, `10°`, `1:12`.
pub fn slope_percent(text: &str) -> Option<f64> {
    let steepness = |text: &str| match number_and_rest(
        text.trim().trim_start_matches(['-', '+', '~', '<', '>']),
    )? {
        (percent, "" | "%") => Some(percent),
        (degrees, "°" | "deg") => Some(degrees.min(89.0).to_radians().tan() * 100.0),
        (rise, run) => {
            Some(rise / run.strip_prefix([':', '/'])?.trim().parse::<f64>().ok()? * 100.0)
        }
    };
    text.split(';').filter_map(steepness).filter(|percent| percent.is_finite()).reduce(f64::max)
}

/// The number in a tag's value, in km/h, metres, tonnes or percent as its key suggests.
pub(crate) fn figure(key: &str, text: &str) -> Option<f64> {
    let has = |words: &[&str]| words.iter().any(|word| key.contains(word));
    let with_unit = match () {
        () if has(&["speed"]) => speed_kmh(text),
        () if has(&["incline"]) => slope_percent(text),
        () if has(&["width", "height", "length", "depth"]) => length_m(text),
        () if has(&["weight", "load"]) => weight_t(text),
        () => None,
    };
    // Grades come as `3+`, and floors as `-2;-1`.
    with_unit.or_else(|| match text.trim().strip_prefix('-') {
        Some(rest) => Some(-number_and_rest(rest)?.0),
        None => Some(number_and_rest(text)?.0),
    })
}

/// Adds up numbers that each have a unit, of which `size` gives the worth.
fn sum_of_units(mut text: &str, size: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let mut sum = 0.0;
    while !text.is_empty() {
        let (number, rest) = number_and_rest(text)?;
        let unit;
        (unit, text) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        if unit.is_empty() && !text.is_empty() {
            return None;
        }
        sum += number * size(unit.trim())?;
    }
    sum.is_finite().then_some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(parse: fn(&str) -> Option<f64>, read: &[(&str, f64)], refused: &[&str]) {
        for &(text, expected) in read {
            let found = parse(text).unwrap_or(f64::NAN);
            assert!(found == expected || (found - expected).abs() < 0.001, "{text}: {found}");
        }
        for text in refused {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn speeds() {
        let read = [
            ("50", 50.0),
            ("30 mph", 48.280),
            ("30MPH", 48.280),
            ("10 knots", 18.52),
            ("60 km/h", 60.0),
            ("70;50", 50.0),
            ("walk", 7.0),
            ("none", f64::INFINITY),
            ("IT:urban", 50.0),
            ("DE:rural", 100.0),
            ("DE:zone30", 30.0),
            ("DE:zone:20", 20.0),
            ("FR:30", 30.0),
            ("GB:nsl_single", 96.561),
            ("GB:zone20", 32.187),
        ];
        check(speed_kmh, &read, &["", "0", "-5", "signals", "fast", "NaN", "1e400", "DE:"]);
    }

    #[test]
    fn durations() {
        let read = [
            ("20", 1200.0),
            ("00:20", 1200.0),
            ("1:30:15", 5415.0),
            ("PT1H30M", 5400.0),
            ("P1DT2H", 93_600.0),
            ("PT45S", 45.0),
            ("1 h 30 min", 5400.0),
            ("1h30", 5400.0),
        ];
        check(duration_s, &read, &["", "0", "00:00", "1:2:3:4", "long", "PT"]);
    }

    #[test]
    fn lengths_and_weights() {
        let lengths = [
            ("3.5", 3.5),
            ("3,5 m", 3.5),
            ("350 cm", 3.5),
            ("11'6\"", 3.505),
            ("11' 6", 3.505),
            ("11 ft 6 in", 3.505),
            ("12'", 3.658),
        ];
        check(length_m, &lengths, &["", "none", "default", "3 4", "3 furlongs"]);
        let weights = [
            ("7.5", 7.5),
            ("3,5t", 3.5),
            ("3500 kg", 3.5),
            ("10 st", 9.072),
            ("10,000 lbs", 4.536),
        ];
        check(weight_t, &weights, &["", "none", "5 m"]);
    }
}
