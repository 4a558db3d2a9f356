//! Coordinates within other text: a map site's link, WKT, or a pair with labels.

/// The parameters of a link that hold a position. A pin comes before the middle of the view.
const PARAMETERS: [&str; 12] = [
    "DESTINATION",
    "DADDR",
    "QUERY",
    "Q",
    "COORDINATE",
    "PT",
    "LL",
    "TO",
    "MAP",
    "CP",
    "CENTER",
    "SLL",
];

pub fn is_link(text: &str) -> bool {
    let text = text.to_ascii_uppercase();
    text.contains("://") || text.starts_with("WWW.")
}

/// The texts within `text`, which is in upper case, that may be `latitude,longitude`. The likeliest
/// is first.
pub fn pairs_in(text: &str) -> Vec<String> {
    if is_link(text) {
        return in_link(&decoded(text));
    }
    let wkt = text.strip_prefix("POINT").map(|rest| rest.trim_matches([' ', '(', ')']));
    if let Some((lon, lat)) = wkt.and_then(|pair| pair.split_once(' ')) {
        return vec![format!("{},{lon}", lat.trim())];
    }
    let labelled = number_after(text, &["LATITUDE", "LAT"]);
    let labelled = labelled.zip(number_after(text, &["LONGITUDE", "LONG", "LON", "LNG"]));
    Vec::from_iter(labelled.map(|(lat, lon)| format!("{lat},{lon}")))
}

fn number_at(text: &str) -> Option<&str> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !"-.".contains(c)).unwrap_or(text.len());
    Some(&text[..end]).filter(|number| number.parse::<f64>().is_ok())
}

/// A decimal number after one of some labels, unless more of an angle follows it.
fn number_after<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    let rests = labels.iter().flat_map(|label| text.split(label).skip(1));
    rests.map(|rest| rest.trim_start_matches([' ', ':', '=', '"', '\''])).find_map(|rest| {
        let number = number_at(rest).filter(|number| number.contains('.'))?;
        let next = rest[number.len()..].trim_start_matches(['°', ' ']);
        let is_hemisphere = next.starts_with(['S', 'W']);
        (!is_hemisphere).then_some(number)
    })
}

fn in_link(link: &str) -> Vec<String> {
    let parameter = |name: &str| {
        link.split(['?', '&', '#']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    };
    let first_two = |list: &str| {
        let list = list.trim_start_matches("LOC:").trim_start_matches("LL.");
        let mut parts = list.split([',', '~']);
        let (lat, lon) = (parts.next()?, parts.next()?);
        let lon = lon.split(['/', '(', '?']).next()?;
        // Yandex writes the longitude first.
        Some(if link.contains("YANDEX.") { format!("{lon},{lat}") } else { format!("{lat},{lon}") })
    };
    let joined = |pair: Option<(&str, &str)>| pair.map(|(lat, lon)| format!("{lat},{lon}"));
    // Google's pin is `!3dLAT!4dLON`, and its view `@LAT,LON,ZOOM`.
    let after = |mark: &str| link.rsplit_once(mark).and_then(|(_, rest)| number_at(rest));
    let pins = [
        joined(after("!3D").zip(after("!4D"))),
        joined(parameter("MLAT").zip(parameter("MLON"))),
        joined(parameter("LAT").zip(parameter("LON").or(parameter("LNG")))),
    ];
    let named = PARAMETERS.map(|name| first_two(parameter(name)?));
    let in_path = ["/PLACE/", "/SEARCH/"]
        .map(|mark| Some(link.split_once(mark)?.1.split(['/', '?']).next()?.to_owned()));
    // OpenStreetMap's view is `#map=ZOOM/LAT/LON`.
    let view = link.split_once('#').and_then(|(_, view)| {
        let mut parts = view.split(['/', '&']).skip(1);
        joined(parts.next().zip(parts.next()))
    });
    let views = [link.split_once('@').and_then(|(_, rest)| first_two(rest)), view];
    pins.into_iter().chain(named).chain(in_path).chain(views).flatten().collect()
}

/// A link with its `%2C` and `+` undone.
fn decoded(link: &str) -> String {
    percent_encoding::percent_decode_str(&link.replace('+', " ")).decode_utf8_lossy().into_owned()
}

/// Whether a place is given by name, and not by coordinates, be they right or mistyped.
pub fn is_text(place: &str) -> bool {
    let place = place.trim();
    let is_digit = |c: char| c.is_ascii_digit();
    let letters = place.chars().filter(|c| c.is_alphabetic() && *c != 'º');
    let is_compass = |letter: char| "NSEWnsew".contains(letter);
    let numbers = || place.split(|c| !is_digit(c)).filter(|digits| !digits.is_empty());
    let has_decimals = |count: usize| {
        place.match_indices('.').any(|(at, _)| {
            place[..at].ends_with(is_digit)
                && place[at + 1..].chars().take_while(|&c| is_digit(c)).count() >= count
        })
    };
    // No angle has four digits, but a postcode has: `69117`, `3523CC 3`.
    let mut long = numbers().filter(|digits| digits.len() >= 4);
    let has_postcode = long.next().is_some() && long.next().is_none() && !has_decimals(1);
    let looks_like_angles = place.is_empty()
        || place.contains(',') && place.split(',').all(|part| part.trim().parse::<f64>().is_ok())
        || numbers().count() > 0 && letters.clone().all(is_compass)
        || has_decimals(2)
        || (numbers().count() > 1 || has_decimals(1))
            && letters.map(char::len_utf8).sum::<usize>() <= 2;
    let is_uri =
        is_link(place) || place.get(..4).is_some_and(|scheme| scheme.eq_ignore_ascii_case("geo:"));
    !(is_uri || looks_like_angles && !has_postcode || is_position(place))
}

/// Whether a text is coordinates that can be read.
pub fn is_position(text: &str) -> bool {
    text.parse::<crate::LatLon>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LatLon;

    #[test]
    fn links_give_their_pin_and_else_their_view() {
        for text in [
            "https://www.google.com/maps/place/Ateneum/@60.1,24.9,17z/data=!3m1!8m2!3d60.17!4d-24.94",
            "https://www.google.com/maps/@60.17,-24.94,15z?entry=ttu",
            "https://www.google.com/maps/search/?api=1&query=60.17%2C-24.94",
            "https://www.google.com/maps/place/60%C2%B010'12%22N+24%C2%B056'24%22W/@60.1,24.9,17z",
            "https://maps.google.com/?q=60.17,+-24.94",
            "https://www.openstreetmap.org/#map=17/60.17/-24.94&layers=C",
            "https://www.openstreetmap.org/?mlat=60.17&mlon=-24.94#map=12/60.1/24.9",
            "https://maps.apple.com/?q=Ateneum&ll=60.17,-24.94",
            "https://www.bing.com/maps?cp=60.17~-24.94&lvl=16",
            "https://yandex.ru/maps/?ll=-24.94%2C60.17&z=12",
            "https://waze.com/ul?ll=60.17,-24.94&navigate=yes",
            "POINT (-24.94 60.17)",
            "lat: 60.17, lon: -24.94",
            r#"{"lng": -24.94, "lat": 60.17}"#,
        ] {
            assert_eq!(text.parse().ok(), LatLon::new(60.17, -24.94).ok(), "{text}");
            assert!(!is_text(text), "{text}");
        }
        let error = "https://maps.app.goo.gl/abc".parse::<LatLon>().unwrap_err().to_string();
        assert!(error.contains("link has no coordinates"), "{error}");
    }

    #[test]
    fn mistyped_coordinates_are_not_searched_for() {
        let coordinates = "60.17,24.94|60.17|60|60.17,24.94x|6O.17,24.94|60x,24|nan,1|1,2,3||\
            60°10'12\"N 24°56'24\"E|1°61'N 2E|geo:here|lat 60.17 lon 24.94|91,0|60.1,a|60º N 24º E|\
            385000,6672000|https://example.org/Esplanadi";
        for place in coordinates.split('|') {
            assert!(!is_text(place), "{place}");
        }
        let names = "Esplanadi|Ness|12 High St|Via 1° Maggio 4|A48|NP19 9BZ|Hauptstr.5|中山路12号|\
            Carretera de Soller km 7.5|5th & Main|Nan|3523CC 3|69117|4000-123|Flat 1 Long 2";
        for place in names.split('|') {
            assert!(is_text(place), "{place}");
        }
    }
}
