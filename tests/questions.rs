//! `route nearest`, `loads` and `check`, areas of many places, and what tables add on request.

mod areas;
mod check;
mod coverage;
mod details;
mod loads;
mod nearest;

use route_testkit::AsciiMap;

/// A table of the named points, each with its name as its id.
fn places_csv(map: &AsciiMap, names: &str) -> String {
    let rows: String = names.chars().map(|name| format!("{name},{}\n", map.place(name))).collect();
    format!("id,lat,lon\n{rows}")
}

/// A table of trips such as `ab`, each with a last cell in the column `more`.
fn trips_csv(map: &AsciiMap, trips: &[(&str, &str)]) -> String {
    let row = |(ends, more): &(&str, &str)| {
        let ends: String = ends.chars().map(|name| format!("{},", map.place(name))).collect();
        format!("{ends}{more}\n")
    };
    format!("from_lat,from_lon,to_lat,to_lon,more\n{}", trips.iter().map(row).collect::<String>())
}
