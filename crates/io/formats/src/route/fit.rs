//! A route as a course in Garmin's FIT format. The order of the messages is the one that Garmin
//! gives for courses: the file's id, the course, one lap, and the records between two timer events.

use std::hash::{BuildHasher, Hash, Hasher};
use std::io::{self, Cursor, Write};

use embedded_io_adapters::std::FromStd;
use route_analysis::itinerary::Itinerary;
use route_directions::{Modifier, StepKind};
use route_graph::LatLon;
use route_profile::Travel;
use rustc_hash::FxBuildHasher;
use rustyfit::Encoder;
use rustyfit::profile::{mesgdef, typedef};
use rustyfit::proto::{FIT, Message};

use super::course::{Course, CoursePoint, Cue, shortened};
use super::parts::headline;
use crate::Extras;

/// A field has at most 255 bytes, and a letter up to four.
const MOST_LETTERS: usize = 60;

/// Writes the route's points with their times and heights, and a course point for each step.
pub fn write_fit(route: &Itinerary, mut out: impl Write, extras: &Extras) -> io::Result<()> {
    let course = Course::of(route, extras);
    let [first, last] = course.ends();
    let mut messages = vec![
        file_id(&course),
        title(route, extras),
        lap(route, &course),
        timer(time(&course, first), typedef::EventType::START),
    ];
    let mut cues = course.cues.iter().peekable();
    for (index, point) in course.points.iter().enumerate() {
        messages.push(record(&course, point));
        while let Some(cue) = cues.next_if(|cue| cue.point == index) {
            messages.push(course_point(&course, cue));
        }
    }
    messages.push(timer(time(&course, last), typedef::EventType::STOP_DISABLE_ALL));
    // The header holds the size, so the encoder has to go back to it.
    let mut bytes = Cursor::new(Vec::new());
    let encoded =
        Encoder::new(FromStd::new(&mut bytes)).encode(&mut FIT { messages, ..FIT::default() });
    encoded.map_err(|cause| io::Error::other(cause.to_string()))?;
    out.write_all(bytes.get_ref())
}

/// FIT's clock runs from 1998 to 2126. A course for any other time is moved into that.
fn time(course: &Course, point: &CoursePoint) -> typedef::DateTime {
    const YEARS_2000_TO_2100: [i64; 2] = [946_684_800, 4_102_444_800];
    let start = course.start.as_second();
    let moved = start.clamp(YEARS_2000_TO_2100[0], YEARS_2000_TO_2100[1]) - start;
    typedef::DateTime::new((course.second(point) + moved) as u64).unwrap_or_default()
}

/// Latitude and longitude in semicircles, of which 2³¹ make 180°. So 180° east wraps to the west.
fn position(place: LatLon) -> [i32; 2] {
    [place.lat(), place.lon()]
        .map(|degrees| (degrees / 180.0 * 2f64.powi(31)).round() as i64 as i32)
}

fn centimetres(point: &CoursePoint) -> u32 {
    (point.distance_m * 100.0).round() as u32
}

fn file_id(course: &Course) -> Message {
    // A device takes two files with one serial number and one time for the same course.
    let mut hasher = FxBuildHasher.build_hasher();
    course.points.iter().for_each(|point| position(point.place).hash(&mut hasher));
    let mut id = mesgdef::FileId::new();
    (id.r#type, id.manufacturer) = (typedef::File::COURSE, typedef::Manufacturer::DEVELOPMENT);
    (id.product, id.serial_number) = (0, (hasher.finish() as u32).max(1));
    id.time_created = time(course, &course.points[0]);
    id.into()
}

fn title(route: &Itinerary, extras: &Extras) -> Message {
    let mut course = mesgdef::Course::new();
    course.name = shortened(&headline(route, extras), MOST_LETTERS);
    let rules = route.engine.rules();
    course.sport = match rules.travel() {
        Travel::Cycling => typedef::Sport::CYCLING,
        Travel::Walking if rules.base() == route_profile::Profile::Hike => typedef::Sport::HIKING,
        Travel::Walking => typedef::Sport::WALKING,
        _ => typedef::Sport::DRIVING,
    };
    course.into()
}

fn lap(route: &Itinerary, course: &Course) -> Message {
    let ([first, last], mut lap) = (course.ends(), mesgdef::Lap::new());
    (lap.start_time, lap.timestamp) = (time(course, first), time(course, last));
    [lap.start_position_lat, lap.start_position_long] = position(first.place);
    [lap.end_position_lat, lap.end_position_long] = position(last.place);
    lap.total_timer_time = (last.duration_s * 1000.0).round() as u32;
    (lap.total_elapsed_time, lap.total_distance) = (lap.total_timer_time, centimetres(last));
    if let Some(climb) = route.climb() {
        [lap.total_ascent, lap.total_descent] =
            [climb.ascent_m, climb.descent_m].map(|metres| metres.round() as u16);
    }
    lap.into()
}

fn timer(time: typedef::DateTime, kind: typedef::EventType) -> Message {
    let mut event = mesgdef::Event::new();
    (event.timestamp, event.event, event.event_type) = (time, typedef::Event::TIMER, kind);
    event.into()
}

fn record(course: &Course, point: &CoursePoint) -> Message {
    let mut record = mesgdef::Record::new();
    (record.timestamp, record.distance) = (time(course, point), centimetres(point));
    [record.position_lat, record.position_long] = position(point.place);
    if let Some(metres) = point.height_m {
        // In fifths of a metre, from 500 m below the sea.
        record.altitude = ((metres + 500.0) * 5.0).round() as u16;
    }
    record.into()
}

fn course_point(course: &Course, cue: &Cue) -> Message {
    use typedef::CoursePoint as Arrow;
    let (point, mut message) = (&course.points[cue.point], mesgdef::CoursePoint::new());
    (message.timestamp, message.distance) = (time(course, point), centimetres(point));
    [message.position_lat, message.position_long] = position(point.place);
    message.name = shortened(&cue.name, MOST_LETTERS);
    message.r#type = match (cue.modifier, cue.kind == StepKind::Fork) {
        (Some(Modifier::SlightLeft), true) => Arrow::LEFT_FORK,
        (Some(Modifier::SlightRight), true) => Arrow::RIGHT_FORK,
        (Some(Modifier::Straight), true) => Arrow::MIDDLE_FORK,
        (Some(Modifier::Straight), _) => Arrow::STRAIGHT,
        (Some(Modifier::SlightLeft), _) => Arrow::SLIGHT_LEFT,
        (Some(Modifier::Left), _) => Arrow::LEFT,
        (Some(Modifier::SharpLeft), _) => Arrow::SHARP_LEFT,
        (Some(Modifier::SlightRight), _) => Arrow::SLIGHT_RIGHT,
        (Some(Modifier::Right), _) => Arrow::RIGHT,
        (Some(Modifier::SharpRight), _) => Arrow::SHARP_RIGHT,
        (Some(Modifier::UTurn), _) => Arrow::U_TURN,
        _ => Arrow::GENERIC,
    };
    message.into()
}
