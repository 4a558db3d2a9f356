//! Evaluates conditions of time, for the comparison with opening_hours.js in `.ci/hours`.
//!
//! The arguments are a latitude and a longitude. The first line of input has Unix times, and each
//! further one a condition. For each condition comes a line with a letter for each time: `1` if it
//! holds, `0` if not, and `?` if that is left open. The line is empty if it cannot be read.

use std::error::Error;
use std::{env, io};

use jiff::Timestamp;
use route_graph::Point;
use route_profile::world::{Hours, Site};

fn main() -> Result<(), Box<dyn Error>> {
    let degrees = env::args().skip(1).map(|text| text.parse()).collect::<Result<Vec<_>, _>>()?;
    let [lat, lon] = degrees[..] else { return Err("usage: hours LAT LON".into()) };
    let (site, mut lines) = (Site::new(Point::from_degrees(lat, lon)), io::stdin().lines());
    let mut times = Vec::new();
    for seconds in lines.next().ok_or("no times")??.split(' ') {
        times.push(Timestamp::from_second(seconds.parse()?)?);
    }
    for line in lines {
        let letters: Option<String> = Hours::parse(&line?).map(|hours| {
            let holds = times.iter().map(|&time| hours.holds(&site, time));
            holds.map(|holds| holds.map_or('?', |yes| if yes { '1' } else { '0' })).collect()
        });
        println!("{}", letters.unwrap_or_default());
    }
    Ok(())
}
