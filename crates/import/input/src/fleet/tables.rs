//! A plan's problem, from a table of orders and a table of vehicles.

use indexmap::IndexSet;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use route_graph::{Error, Waypoint};
use route_vrp::{Break, HOUR, Limits, NEVER, SECOND, Stay, Task, Time, Vehicle, Windows};
use rustc_hash::{FxHashMap, FxHashSet};

use super::clock::{self, Moment};
use super::columns::{self, Column, Table};
use super::loads::{self, LOAD_SCALE, Unit};
use super::{Calendar, Crew, Fleet};
use crate::cells::{self, excerpt};
use crate::limits::{MAX_PLAN_COLUMNS, MAX_PLAN_UNITS};
use crate::location::{Locate, Location};
use crate::place::Entry;
use crate::places::Places;
use crate::time;

/// A vehicle with no hours of its own may leave then, or sooner if an order needs it to.
const USUAL_START: Time = 8 * HOUR;
/// A break starts in the middle third of a shift, or of so much of it.
const LONGEST_SHIFT: Time = 9 * HOUR;
/// Real traffic is not the typical one, so leaving later may not use up a window's last minutes.
const MARGIN: Time = 15 * 60 * SECOND;
const OPEN_ENDS: [&str; 5] = ["any", "open", "none", "anywhere", "-"];
const SKILL_MARKS: [char; 5] = [',', ';', '|', '/', '+'];

/// When a plan is for.
pub struct Day {
    pub zone: TimeZone,
    pub date: Option<Date>,
    /// No vehicle leaves before it.
    pub depart: Option<Timestamp>,
}

/// The ends of a row's windows, where it has them.
type Spans = Vec<[Option<Moment>; 2]>;

struct Reader<'a> {
    fleet: Fleet,
    date: Date,
    zone: TimeZone,
    units: Vec<Unit<'a>>,
    /// Places that are equal share an index, by the bits of their coordinates.
    places: FxHashMap<[u64; 2], Vec<usize>>,
    skills: IndexSet<String>,
    /// Whether skills are set apart by marks, so that one may have several words.
    has_skill_marks: bool,
}

impl Fleet {
    /// The places of both lists have been looked up. `locate` finds the vehicles' ends.
    pub fn of_tables(
        orders: &Places,
        vehicles: &Places,
        day: Day,
        locate: Locate<'_>,
    ) -> Result<Self, Error> {
        let (orders, vehicles) = (&Table::new(orders), &Table::new(vehicles));
        if let Some(wide) = [orders, vehicles].iter().find(|it| it.columns.len() > MAX_PLAN_COLUMNS)
        {
            let cause = format_args!("a plan's table has at most {MAX_PLAN_COLUMNS} own columns");
            return Err(Error::file(&wide.list.name, cause));
        }
        let (windows, shifts) = (spans_of(orders)?, spans_of(vehicles)?);
        let (units, mut notices) = loads::units(orders, vehicles)?;
        notices.extend(orders.unread_service());
        if units.len() > MAX_PLAN_UNITS {
            let cause = format_args!("a plan has at most {MAX_PLAN_UNITS} units of load");
            return Err(Error::file(&orders.list.name, cause));
        }
        let moments = || shifts.iter().chain(&windows).flatten().flatten().flatten();
        let dated = moments().filter_map(|moment| match moment {
            Moment::Dated(time) => Some(time.instant(|| day.zone.clone())),
            Moment::OfDay(_) => None,
        });
        let date_at = |instant| day.zone.to_datetime(instant).date();
        let known = day.date.or(day.depart.or(dated.min()).map(date_at));
        let date = super::day::choose(known, orders, &day.zone, &mut notices)?;
        let fleet = Self {
            units: units.iter().map(|unit| unit.name.clone()).collect(),
            load_scale: LOAD_SCALE,
            calendar: Some(Calendar { zero_s: 0, zone: day.zone.clone() }),
            margin: MARGIN,
            notices,
            ..Self::default()
        };
        let has_skill_marks = has_skill_marks(orders)? || has_skill_marks(vehicles)?;
        let (places, skills) = Default::default();
        let mut reader =
            Reader { fleet, date, zone: day.zone, units, places, skills, has_skill_marks };
        reader.fleet.problem.units = reader.units.len();
        reader.read_orders(orders, &windows)?;
        let depart = day.depart.map(|at| at.as_second() * SECOND);
        reader.read_vehicles(vehicles, &shifts, depart, locate)?;
        reader.fleet.notices.extend(orders.unread(&[]));
        reader.fleet.notices.extend(vehicles.unread(columns::WORDS_OF_RULES));
        Ok(reader.fleet)
    }
}

/// How long each place takes, in seconds.
pub fn service_times(places: &Places) -> Result<Vec<u32>, Error> {
    let lengths = Table::new(places).lengths(columns::SERVICE)?;
    Ok(lengths.into_iter().map(|length| (length / SECOND) as u32).collect())
}

/// Whether any place has a time window.
pub fn has_windows(places: &Places) -> bool {
    spans_of(&Table::new(places)).is_ok_and(|rows| rows.iter().any(|spans| !spans.is_empty()))
}

fn spans_of(table: &Table<'_>) -> Result<Vec<Spans>, Error> {
    let end = |names, loose| match table.find(names)? {
        None => table.find_if(loose, |column| table.holds_times(column)),
        found => Ok(found),
    };
    let earliest = end(columns::EARLIEST, columns::LOOSE_EARLIEST)?;
    let latest = end(columns::LATEST, columns::LOOSE_LATEST)?;
    let has_digits = |column: &Column| {
        table.list.entries.iter().any(|it| column.cell(it).iter().any(u8::is_ascii_digit))
    };
    let whole = table.find_if(columns::WINDOWS, has_digits)?;
    let row = |entry| {
        let ends = [table.moment(entry, earliest)?, table.moment(entry, latest)?];
        let spans = table
            .read(entry, whole, |cell| clock::spans(cell, &table.dates))
            .map(|spans| Spans::from_iter(spans.into_iter().flatten().map(|span| span.map(Some))));
        match (ends, whole.zip(spans.as_deref().ok())) {
            ([None, None], _) => spans,
            // Beside times of its own, a cell such as `slot 2` is only a label.
            (_, Some((whole, spans))) if !spans.is_empty() && spans != [ends] => {
                let cause = "differs from its earliest and latest time; keep one or the other";
                Err(table.error(entry, format_args!("{} {cause}", whole.label())))
            }
            _ => Ok(vec![ends]),
        }
    };
    table.list.entries.iter().map(row).collect()
}

fn has_skill_marks(table: &Table<'_>) -> Result<bool, Error> {
    let is_marked = |cell: &[u8]| cell.iter().any(|&byte| SKILL_MARKS.contains(&byte.into()));
    let has_marks =
        |column: &Column| table.list.entries.iter().any(|entry| is_marked(column.cell(entry)));
    Ok(table.find(columns::SKILLS)?.is_some_and(has_marks))
}

fn whole_number(cell: &[u8], most: u32) -> Result<u32, String> {
    let number =
        cells::number(cell).filter(|&it| it.fract() == 0.0 && (0.0..=most.into()).contains(&it));
    number
        .map(|it| it as u32)
        .ok_or_else(|| format!("{} is no whole number from 0 to {most}", excerpt(cell)))
}

impl Reader<'_> {
    fn read_orders(&mut self, orders: &Table<'_>, windows: &[Spans]) -> Result<(), Error> {
        let services = orders.lengths(columns::SERVICE)?;
        let (skills, priority) = (orders.find(columns::SKILLS)?, orders.find(columns::PRIORITY)?);
        for ((order, spans), service) in orders.list.entries.iter().zip(windows).zip(services) {
            let loads = self.units.iter().map(|unit| unit.of_order(orders, order));
            let (delivery, pickup) = loads.collect::<Result<_, _>>()?;
            let spans = spans
                .iter()
                .map(|&span| self.span(span).map_err(|cause| orders.error(order, cause)));
            let windows = Windows::new(spans.collect::<Result<Vec<_>, _>>()?);
            let skills =
                orders.read(order, skills, |cell| self.skills_in(cell))?.unwrap_or_default();
            let priority =
                orders.read(order, priority, |cell| whole_number(cell, 100))?.unwrap_or(0);
            let Ok(waypoint) = order.location.waypoint() else {
                self.fleet.unplaced.push(order.clone());
                continue;
            };
            let (place, stays) = (self.place(waypoint), [Stay { setup: 0, service }].into());
            self.fleet.problem.add(
                [Task { order: 0, place, windows, stays, delivery, pickup }],
                skills,
                priority,
            );
            self.fleet.tasks.push(order.clone());
        }
        Ok(())
    }

    /// An hour before the first order's window, if that is early.
    fn usual_start(&self) -> Time {
        let ends = self.fleet.problem.tasks.iter().map(|task| task.windows.spans()[0]);
        let first = ends.flatten().filter(|end| end.abs() < NEVER).min().unwrap_or(NEVER);
        let [midnight, usual] = [0, USUAL_START].map(|time| self.time(Moment::OfDay(time)));
        (first - HOUR).clamp(midnight, usual)
    }

    fn read_vehicles(
        &mut self,
        table: &Table<'_>,
        shifts: &[Spans],
        depart: Option<Time>,
        locate: Locate<'_>,
    ) -> Result<(), Error> {
        let start = depart.unwrap_or_else(|| self.usual_start());
        let (skills, max_orders) = (table.find(columns::SKILLS)?, table.find(columns::MAX_ORDERS)?);
        let (breaks, mut ids) = (table.lengths(columns::BREAK)?, FxHashSet::default());
        for ((entry, shift), break_length) in table.list.entries.iter().zip(shifts).zip(breaks) {
            if !ids.insert(&entry.id) {
                return Err(table
                    .error(entry, format_args!("another vehicle is also {}", excerpt(&entry.id))));
            }
            let shift = match shift[..] {
                [] => [start, NEVER],
                [[open, close]] => {
                    let [open, close] =
                        self.span([open, close]).map_err(|cause| table.error(entry, cause))?;
                    [if open == -NEVER { start } else { open.max(depart.unwrap_or(open)) }, close]
                }
                _ => {
                    return Err(
                        table.error(entry, "a vehicle has one shift; give each a row of its own")
                    );
                }
            };
            if shift[0] > shift[1] {
                return Err(table.error(
                    entry,
                    match depart {
                        Some(_) => "its shift ends before the option `depart` lets it leave",
                        None => "its shift ends before vehicles leave; give its earliest time too",
                    },
                ));
            }
            let end = end_of(table, entry, locate)?;
            let mut depot = |entry: &Entry, what| match &entry.location {
                Location::Flawed(flaw) => {
                    let kind =
                        Some(flaw.kind).filter(|&kind| kind != route_graph::ErrorKind::Usage);
                    let cause = format_args!("{}: its {what}: {}", table.origin(entry), flaw.cause);
                    Err(Error::new(kind.unwrap_or(route_graph::ErrorKind::File), cause))
                }
                known => Ok(known.waypoint().ok().map(|waypoint| self.place(waypoint))),
            };
            let (first, last) =
                (depot(entry, "depot")?, end.as_ref().map(|end| depot(end, "end")).transpose()?);
            let most = table.read(entry, max_orders, |cell| whole_number(cell, u32::MAX))?;
            let vehicle = Vehicle {
                travel: self.fleet.mode(settings_of(table, entry)?, &table.origin(entry)),
                start: first,
                end: last.flatten(),
                shift,
                capacity: self
                    .units
                    .iter()
                    .map(|unit| unit.of_vehicle(table, entry))
                    .collect::<Result<_, _>>()?,
                skills: table.read(entry, skills, |cell| self.skills_in(cell))?.unwrap_or_default(),
                breaks: Vec::from_iter(self.break_of(table, entry, shift, break_length)?),
                limits: Limits {
                    tasks: most.map_or(usize::MAX, |most| most as usize),
                    ..Limits::default()
                },
                ..Vehicle::default()
            };
            self.fleet.problem.vehicles.push(vehicle);
            self.fleet.crews.push(Crew { entry: entry.clone(), end, origin: table.origin(entry) });
        }
        Ok(())
    }

    fn break_of(
        &self,
        table: &Table<'_>,
        entry: &Entry,
        [start, end]: [Time; 2],
        length: Time,
    ) -> Result<Option<Break>, Error> {
        let given = |names| {
            Ok::<_, Error>(table.moment(entry, table.find(names)?)?.map(|it| self.time(it)))
        };
        let third = (end - start).min(LONGEST_SHIFT) / 3 / SECOND * SECOND;
        let times = (given(columns::BREAK_EARLIEST)?, given(columns::BREAK_LATEST)?);
        let (open, close) = match times {
            (Some(open), close) => (open, close.unwrap_or(open + third)),
            (None, Some(close)) => (close - third, close),
            (None, None) => (start + third, start + 2 * third),
        };
        match length {
            0 if times != (None, None) && !table.has_length(columns::BREAK) => {
                Err(table
                    .error(entry, "its break has a time but no length; add the column break_min"))
            }
            0 => Ok(None),
            _ if open > close || close < start || open.max(start) + length > end => {
                Err(table.error(entry, "its break does not fit into its shift"))
            }
            _ => {
                let windows = Windows::new([[open, close]]);
                Ok(Some(Break { windows, length, max_load: Vec::new(), is_waived_at_end: true }))
            }
        }
    }

    fn time(&self, moment: Moment) -> Time {
        let instant = match moment {
            Moment::Dated(time) => time.instant(|| self.zone.clone()),
            Moment::OfDay(time) => {
                let local = self.date.at(0, 0, 0, 0) + SignedDuration::from_secs(time / SECOND);
                time::Time::local(local).instant(|| self.zone.clone())
            }
        };
        instant.as_second() * SECOND
    }

    fn span(&self, [open, close]: [Option<Moment>; 2]) -> Result<[Time; 2], &'static str> {
        let span =
            [open.map_or(-NEVER, |it| self.time(it)), close.map_or(NEVER, |it| self.time(it))];
        Some(span).filter(|[open, close]| open <= close).ok_or(
            "its latest time is before its earliest; write 14:00 for 2 pm, and 26:00 for 2 am of the next day",
        )
    }

    fn place(&mut self, waypoint: Waypoint) -> usize {
        let (places, at) = (&mut self.fleet.places, waypoint.place);
        let here = self.places.entry([at.lat(), at.lon()].map(f64::to_bits)).or_default();
        here.iter().copied().find(|&known| places[known] == Some(waypoint)).unwrap_or_else(|| {
            here.push(places.len());
            places.push(Some(waypoint));
            places.len() - 1
        })
    }

    fn skills_in(&mut self, cell: &[u8]) -> Result<Vec<u64>, String> {
        let (text, has_marks) = (cells::text(cell)?.to_lowercase(), self.has_skill_marks);
        let names = text
            .split(|c: char| if has_marks { SKILL_MARKS.contains(&c) } else { c.is_whitespace() });
        let names = names.map(|name| name.replace(|c: char| !c.is_alphanumeric(), ""));
        let names = names.filter(|name| !name.is_empty() && name != "none");
        let mut skills = Vec::from_iter(names.map(|name| self.skills.insert_full(name).0 as u64));
        skills.sort_unstable();
        Ok(skills)
    }
}

/// Where a vehicle ends: by default where it starts.
fn end_of(table: &Table<'_>, entry: &Entry, locate: Locate<'_>) -> Result<Option<Entry>, Error> {
    let cell = |column: Option<&Column>| column.map_or(&[][..], |column| column.cell(entry));
    let (lat, lon) = (cell(table.find(columns::END_LAT)?), cell(table.find(columns::END_LON)?));
    let text = cell(table.find_if(columns::END, |column| !table.holds_times(column))?);
    let is_one_of =
        |words: &[&str]| words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(text));
    let mut location = match (lat, lon) {
        _ if is_one_of(&OPEN_ENDS) => return Ok(None),
        ([], []) if is_one_of(&["", "start", "depot"]) => entry.location.clone(),
        ([], []) => Location::address(text),
        _ => cells::place(lat, lon).into(),
    };
    location.locate(locate);
    Ok(Some(Entry { position: entry.position, ..location.into() }))
}

fn settings_of(table: &Table<'_>, entry: &Entry) -> Result<Vec<(&'static str, String)>, Error> {
    let mut settings = Vec::new();
    for (name, names) in columns::SETTINGS {
        let value = |cell: &[u8]| {
            let text = cells::text(cell)?;
            Ok(match (name, text.to_lowercase().as_str()) {
                ("profile", _) => text.into(),
                ("hazmat", "yes" | "y" | "1" | "x") => "true".into(),
                ("hazmat", "no" | "n" | "0") => "false".into(),
                _ => cells::number(cell).map_or(text.into(), |number| number.to_string()),
            })
        };
        settings.extend(table.read(entry, table.find(names)?, value)?.map(|value| (name, value)));
    }
    Ok(settings)
}
