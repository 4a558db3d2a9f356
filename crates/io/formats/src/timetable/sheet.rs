//! A timetable in words, as its drivers and their office read it. `viewer/web/sheets.js` lays it out.

use route_directions::{Words, steps_in};
use route_input::address_columns::is_of_address;
use route_input::fleet::{is_for_planning, is_name};
use route_input::place::Entry;
use serde::Serialize;

use super::{Call, CallKind, Run, Timetable};
use crate::Extras;

/// A wait that is shorter than this is not worth a word.
const LEAST_WAIT_S: i64 = 60;
const HOUR_S: i64 = 3600;
/// A timeline has at most this many hours marked.
const MOST_TICKS: i64 = 6;

#[derive(Serialize)]
pub struct Sheets {
    pub caption: String,
    /// The day, if there is a clock.
    pub date: String,
    language: String,
    pub headings: Headings,
    /// The marks of the timeline, each with its share of the way along.
    pub ticks: Vec<(f64, String)>,
    pub runs: Vec<Sheet>,
    pub left_out: Vec<Row>,
    pub idle: String,
}

#[derive(Serialize)]
pub struct Headings {
    arrive: String,
    depart: String,
    stop: String,
    window: String,
    handling: String,
    load: String,
    travel: String,
    left_out: String,
    drive: String,
    wait: String,
    r#break: String,
}

#[derive(Serialize)]
pub struct Sheet {
    pub title: String,
    pub colour: &'static str,
    pub summary: String,
    /// What the vehicle does when: `drive`, `stop`, `wait` or `break`, between two shares of the timeline.
    spans: Vec<(&'static str, f64, f64)>,
    pub rows: Vec<Row>,
}

/// Any of its texts may be empty.
#[derive(Default, Serialize)]
pub struct Row {
    pub number: String,
    pub is_order: bool,
    pub title: String,
    pub address: String,
    /// The order's other columns.
    pub details: Vec<String>,
    pub remarks: Vec<String>,
    pub arrive: String,
    pub wait: String,
    pub depart: String,
    pub window: String,
    /// What is unloaded and loaded.
    pub handling: String,
    pub load: String,
    pub travel: String,
    pub directions: Vec<String>,
    /// Longitude and latitude.
    pub place: Option<[f64; 2]>,
}

struct Writer<'a> {
    timetable: &'a Timetable<'a>,
    extras: &'a Extras,
    words: Words,
    /// The ends of the timeline.
    axis: [i64; 2],
}

impl Sheets {
    pub fn of(timetable: &Timetable<'_>, extras: &Extras) -> Self {
        let (words, totals) = (Words::from(extras), timetable.totals());
        let axis = timetable.span().unwrap_or_default();
        let writer = Writer { timetable, extras, words, axis };
        let say = |message: &str| words.say(&format!("sheet-{message}"), &[]);
        let counts =
            [totals.vehicles, totals.served, totals.left_out].map(|count| count.to_string());
        let (distance, duration) =
            (words.distance(totals.distance_m), words.duration(totals.duration_s));
        let names = ["vehicles", "served", "left", "distance", "duration"];
        let figures = Vec::from_iter(
            names.into_iter().zip(counts.iter().chain([&distance, &duration]).map(String::as_str)),
        );
        let left_out = timetable.left_out.iter().map(|order| Row {
            remarks: vec![order.why.clone()],
            ..writer.about(order.entry, None)
        });
        let day = timetable.span().and_then(|[start, _]| timetable.local(start));
        Self {
            caption: words.say("sheet-totals", &figures),
            date: day.map(|day| day.date().to_string()).unwrap_or_default(),
            language: words.language().tag().into(),
            headings: Headings {
                arrive: say("arrive"),
                depart: say("depart"),
                stop: say("stop"),
                window: say("window"),
                handling: say("handling"),
                load: say("load"),
                travel: say("travel"),
                left_out: say("left-out"),
                drive: say("driving"),
                wait: say("waiting"),
                r#break: say("resting"),
            },
            ticks: writer.ticks(),
            runs: timetable.runs.iter().map(|run| writer.sheet(run)).collect(),
            left_out: left_out.collect(),
            idle: match timetable.idle.join(", ") {
                ids if ids.is_empty() => ids,
                ids => words.say("sheet-idle", &[("vehicles", &ids)]),
            },
        }
    }
}

impl Writer<'_> {
    /// `08:05`, with the days that have passed since the first, or with no clock `+1:05`.
    fn clock(&self, second: i64) -> String {
        let local = |second| self.timetable.local(second);
        let Some((time, first)) = local(second).zip(local(self.axis[0])) else {
            return format!("+{}:{:02}", second / HOUR_S, second % HOUR_S / 60);
        };
        match (time.date() - first.date()).get_days() {
            0 => time.strftime("%H:%M").to_string(),
            days => format!("{} ({days:+})", time.strftime("%H:%M")),
        }
    }

    fn share(&self, second: i64) -> f64 {
        let share = (second - self.axis[0]) as f64 / (self.axis[1] - self.axis[0]).max(1) as f64;
        (share * 1e4).round() / 1e4
    }

    fn ticks(&self) -> Vec<(f64, String)> {
        let [start, end] = self.axis;
        let mut steps = [300, 600, 900, 1800].into_iter().chain((1..).map(|hours| hours * HOUR_S));
        let step = steps.find(|step| (end - start) / step < MOST_TICKS).unwrap_or(HOUR_S);
        let offset = self.timetable.local(start).map_or(0, |time| time.offset().seconds().into());
        let first = start + (-start - offset).rem_euclid(step);
        (first..=end)
            .step_by(step as usize)
            .map(|second| (self.share(second), self.clock(second)))
            .collect()
    }

    fn sheet(&self, run: &Run<'_>) -> Sheet {
        let (words, totals, [start, end]) = (self.words, run.totals(), run.span());
        let (mut spans, mut left_s) = (Vec::new(), start);
        for call in &run.calls {
            let (begins_s, stay) = (
                call.arrive_s + call.wait_s,
                if call.kind == CallKind::Break { "break" } else { "stop" },
            );
            let parts = [
                ("drive", left_s, call.arrive_s),
                ("wait", call.arrive_s, begins_s),
                (stay, begins_s, call.depart_s),
            ];
            let parts = parts.into_iter().filter(|&(kind, from, to)| from < to || kind == "stop");
            spans.extend(parts.map(|(kind, from, to)| (kind, self.share(from), self.share(to))));
            left_s = call.depart_s;
        }
        let fields =
            run.vehicle.into_iter().flat_map(|vehicle| &vehicle.fields).map(|field| field.texts());
        let drivers =
            fields.filter(|(name, cell)| name.eq_ignore_ascii_case("driver") && !cell.is_empty());
        let stops = words.say("sheet-stops", &[("served", &totals.served.to_string())]);
        let headline = words.headline(totals.distance_m, totals.duration_s, run.profile);
        Sheet {
            title: drivers.fold(run.id(), |id, (_, driver)| format!("{id} ({driver})")),
            colour: run.colour,
            summary: format!("{}–{}, {stops}, {headline}", self.clock(start), self.clock(end)),
            spans,
            rows: run.calls.iter().map(|call| self.row(run, call)).collect(),
        }
    }

    fn row(&self, run: &Run<'_>, call: &Call<'_>) -> Row {
        let words = self.words;
        let say = |message: &str, length_s: i64| {
            words.say(message, &[("length", &words.duration(length_s as f64))])
        };
        let about = match (call.kind, call.entry) {
            (CallKind::Start | CallKind::End, Some(depot)) if run.vehicle.is_some() => {
                let message =
                    if call.kind == CallKind::Start { "sheet-start" } else { "sheet-end" };
                Row {
                    title: say(message, 0),
                    address: depot.location.label().into(),
                    ..Row::default()
                }
            }
            (_, Some(entry)) => {
                self.about(entry, call.leg.and_then(|leg| leg.engine.road_name(leg.to.road)))
            }
            (_, None) => Row { title: say("sheet-break", call.stay_s()), ..Row::default() },
        };
        let window =
            |ends: &[Option<i64>; 2]| match ends.map(|end| end.map(|second| self.clock(second))) {
                [None, None] => None,
                [Some(open), None] => Some(format!("≥ {open}")),
                [None, Some(close)] => Some(format!("≤ {close}")),
                [Some(open), Some(close)] => Some(format!("{open}–{close}")),
            };
        let changes = [("−", &call.delivery), ("+", &call.pickup)].into_iter();
        let changes = changes.filter(|(_, load)| load.iter().any(|&figure| figure > 0.0));
        let steps = call
            .leg
            .filter(|_| self.extras.steps)
            .into_iter()
            .flat_map(|leg| steps_in(leg, self.extras.language));
        let direction = |step: route_directions::Step<'_>| match step.totals.distance_m {
            metres @ 1.0.. => format!("{} ({})", step.instruction(), words.distance(metres)),
            _ => step.instruction(),
        };
        let figures = || {
            format!(
                "{}, {}",
                words.distance(call.travel.distance_m),
                words.duration(call.travel.duration_s)
            )
        };
        let only_if = |holds: bool, text: String| if holds { text } else { String::new() };
        Row {
            number: call.number.map(|number| number.to_string()).unwrap_or_default(),
            is_order: call.kind == CallKind::Order,
            remarks: call.remarks.clone(),
            arrive: self.clock(call.arrive_s),
            wait: only_if(call.wait_s >= LEAST_WAIT_S, say("sheet-wait", call.wait_s)),
            depart: only_if(call.kind != CallKind::End, self.clock(call.depart_s)),
            window: match call.kind {
                CallKind::Break => window(&[call.arrive_s + call.wait_s, call.depart_s].map(Some))
                    .unwrap_or_default(),
                _ => Vec::from_iter(call.windows.iter().filter_map(window)).join(", "),
            },
            handling: Vec::from_iter(changes.map(|(sign, load)| self.load(sign, load))).join("; "),
            load: self.load("", &call.load),
            travel: only_if(call.travel.duration_s > 0.0, figures()),
            directions: steps.map(direction).collect(),
            place: call.place.map(|place| [place.lon(), place.lat()]),
            ..about
        }
    }

    fn load(&self, sign: &str, load: &[f64]) -> String {
        let mark = self.words.say("decimal-mark", &[]);
        let figure = |(figure, unit): (&f64, &String)| {
            format!("{sign}{} {unit}", figure.to_string().replace('.', &mark)).trim_end().to_owned()
        };
        Vec::from_iter(load.iter().zip(self.timetable.units).map(figure)).join(", ")
    }

    /// Who and where an order is. Its address is as its user wrote it, which may name a flat or a door.
    fn about(&self, order: &Entry, road: Option<&str>) -> Row {
        let (mut title, mut address, mut details) = (
            Vec::from_iter(order.has_own_id.then(|| order.id().into_owned())),
            Vec::new(),
            Vec::new(),
        );
        for field in order.fields.iter().filter(|field| !field.cell.is_empty()) {
            let (name, cell) = field.texts();
            match &*field.name {
                name if is_name(name) || name == b"description" => title.push(cell.into()),
                name if is_of_address(name) => address.push(cell.into_owned()),
                name if is_for_planning(name, self.timetable.units) => {}
                _ => details.push(format!("{name}: {cell}")),
            }
        }
        let label = Some(order.location.label()).filter(|label| !label.is_empty()).or(road);
        // Its number in its list would read as a house's, so that is given only where nothing else tells it.
        if title.is_empty() && address.is_empty() && order.location.label().is_empty() {
            details.insert(0, format!("#{}", order.id()));
        }
        address.extend(label.filter(|_| address.is_empty()).map(String::from));
        if title.is_empty() {
            title.push(if address.is_empty() { details.remove(0) } else { address.join(", ") });
            address.clear();
        }
        let place = order.location.waypoint().ok().map(|at| [at.place.lon(), at.place.lat()]);
        Row {
            title: title.join(" · "),
            address: address.join(", "),
            details,
            place,
            ..Row::default()
        }
    }
}
