//! The own columns of orders and vehicles that a plan reads, under the names that people give them.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::Arc;

use indexmap::IndexSet;
use route_graph::Error;
use route_vrp::Time;

use super::clock::{self, Moment};
use super::loads;
use crate::cells::excerpt;
use crate::dates::{DateOrder, Dates};
use crate::heading::Heading;
use crate::place::Entry;
use crate::places::Places;

/// A column's names, each run together in lower case. The first is the documented one.
#[derive(Clone, Copy)]
pub(crate) struct Names(&'static str);

pub(crate) const EARLIEST: Names = Names(
    "earliest earliesttime earliestarrival earliestdelivery notbefore windowstart windowfrom twstart \
    timewindowstart timefrom fromtime starttime deliverfrom deliveryfrom deliverafter readytime opentime \
    opens shiftstart shiftfrom availablefrom frühestens",
);
pub(crate) const LATEST: Names = Names(
    "latest latesttime latestarrival latestdelivery notafter windowend windowto twend timewindowend \
    timeto totime endtime deliverby deliveryto deliverbefore duetime closetime closes deadline shiftend \
    shiftto availableto availableuntil spätestens",
);
/// These have other meanings too, so they count only if they hold clock times.
pub(crate) const LOOSE_EARLIEST: Names = Names("from start after open ready von ab");
pub(crate) const LOOSE_LATEST: Names = Names("until to till end by before close due finish bis");
pub(crate) const WINDOWS: Names = Names(
    "window windows timewindow timewindows deliverywindow slot timeslot deliveryslot shift zeitfenster",
);
pub(crate) const DATE: Names =
    Names("date day deliverydate deliveryday servicedate visitdate datum lieferdatum liefertag");
/// The dates of all these are taken to be written in one way.
const DATED: [Names; 8] =
    [DATE, EARLIEST, LATEST, LOOSE_EARLIEST, LOOSE_LATEST, WINDOWS, BREAK_EARLIEST, BREAK_LATEST];
pub(crate) const SERVICE: Names = Names(
    "service servicetime serviceduration stoptime stopduration dwell dwelltime unloading unloadtime \
    unloadingtime timeonsite timeatstop duration standzeit",
);
pub(crate) const SKILLS: Names =
    Names("skills skill requiredskills needs requires requirements equipment capabilities");
pub(crate) const PRIORITY: Names = Names("priority prio importance priorität");
pub(crate) const BREAK: Names =
    Names("break breaktime breakduration breaklength lunch lunchbreak pause");
pub(crate) const BREAK_EARLIEST: Names = Names("breakearliest breakfrom breakafter breakstart");
pub(crate) const BREAK_LATEST: Names = Names("breaklatest breakby breakuntil breakbefore");
pub(crate) const MAX_ORDERS: Names = Names("maxorders maxstops maxtasks maxjobs maxdrops");
pub(crate) const END: Names =
    Names("end endaddress enddepot endplace endlocation finish to toaddress destination returnto");
pub(crate) const END_LAT: Names =
    Names("endlat endlatitude tolat finishlat destlat destinationlat");
pub(crate) const END_LON: Names =
    Names("endlon endlng endlong endlongitude tolon tolng finishlon destlon destinationlon");
/// The settings that a vehicle may have of its own.
pub(crate) const SETTINGS: [(&str, Names); 7] = [
    ("profile", Names("profile mode routingprofile")),
    ("height", Names("height heightm")),
    ("width", Names("width widthm")),
    ("length", Names("length lengthm")),
    ("weight", Names("weight weightt grossweight gvw")),
    ("axle_load", Names("axleload axleloadt")),
    ("hazmat", Names("hazmat")),
];
/// A vehicle's column with one of these words looks like a rule for its day.
pub(crate) const WORDS_OF_RULES: &[&str] = &[
    "max", "maximum", "limit", "break", "rest", "shift", "hours", "range", "count", "cost", "speed",
];
const PEOPLE: Names =
    Names("name customer customername client clientname recipient company business");

impl Names {
    fn has(self, joined: &str) -> bool {
        self.0.split_whitespace().any(|name| name == joined)
    }

    /// With the unit that a heading such as `service (min)` ends in.
    fn has_length(self, heading: &Heading) -> Option<Option<Time>> {
        // In route's own tables, that is the travel to a stop.
        let (last, rest) = heading.words.split_last().filter(|_| heading.joined != "durations")?;
        let timed = clock::unit(last).filter(|_| self.has(rest.concat().trim_end_matches("in")));
        timed.map(Some).or_else(|| self.has(&heading.joined).then_some(None))
    }
}

/// Whether a run sheet shows what an order's column says in a place of its own.
pub fn is_for_planning(name: &[u8], units: &[String]) -> bool {
    let heading = Heading::new(name);
    [EARLIEST, LATEST, WINDOWS, PRIORITY].iter().any(|names| names.has(&heading.joined))
        || SERVICE.has_length(&heading).is_some()
        || loads::is_shown(&heading, units)
}

/// Whether a column says who is at a place.
pub fn is_name(name: &[u8]) -> bool {
    PEOPLE.has(&Heading::new(name).joined)
}

/// Which of a plan's two tables a list is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// The places to serve.
    Orders,
    /// What serves them.
    Vehicles,
}

/// What a list's columns say that it is for, if they do.
pub fn purpose(list: &Places) -> Option<Purpose> {
    let columns = Table::new(list).columns;
    let of_vehicle = |Column { heading, .. }: &Column| {
        loads::is_room(heading)
            || [MAX_ORDERS, SETTINGS[0].1].iter().any(|names| names.has(&heading.joined))
            || BREAK.has_length(heading).is_some()
    };
    let of_order = |Column { name, heading, .. }: &Column| {
        is_for_planning(name, &[]) || loads::is_load(heading)
    };
    match columns.iter().any(of_vehicle) {
        true => Some(Purpose::Vehicles),
        false => columns.iter().any(of_order).then_some(Purpose::Orders),
    }
}

/// A list of places, read by its own columns.
pub(crate) struct Table<'a> {
    pub list: &'a Places,
    pub columns: Vec<Column>,
    pub dates: Dates,
}

pub(crate) struct Column {
    pub name: Arc<[u8]>,
    pub heading: Heading,
    is_read: Cell<bool>,
}

impl Column {
    pub fn cell<'e>(&self, entry: &'e Entry) -> &'e [u8] {
        let field = entry.fields.iter().find(|field| field.name == self.name);
        field.map_or(&[], |field| field.cell.trim_ascii())
    }

    pub fn label(&self) -> String {
        excerpt(&self.name)
    }
}

impl<'a> Table<'a> {
    pub fn new(list: &'a Places) -> Self {
        let fields = list.entries.iter().flat_map(|entry| &entry.fields);
        let names = IndexSet::<_>::from_iter(fields.map(|field| &field.name));
        let column = |name: &Arc<[u8]>| Column {
            name: name.clone(),
            heading: Heading::new(name),
            is_read: false.into(),
        };
        let columns = Vec::from_iter(names.into_iter().map(column));
        let has_dates = |column: &&Column| DATED.iter().any(|it| it.has(&column.heading.joined));
        let dated = columns.iter().filter(has_dates);
        let cells = dated.flat_map(|column| list.entries.iter().map(|entry| column.cell(entry)));
        Self { list, dates: Dates::of(list.date_order, cells), columns }
    }

    pub fn moment(&self, entry: &Entry, column: Option<&Column>) -> Result<Option<Moment>, Error> {
        self.read(entry, column, |cell| clock::moment(cell, &self.dates))
    }

    pub fn decimal_mark(&self) -> char {
        if self.list.has_decimal_comma { ',' } else { '.' }
    }

    /// The one column with one of these names that `fits`.
    pub fn find_if(
        &self,
        names: Names,
        fits: impl Fn(&Column) -> bool,
    ) -> Result<Option<&Column>, Error> {
        self.only(names, |column| names.has(&column.heading.joined) && fits(column))
    }

    /// The first column with one of these names.
    pub fn first(&self, names: Names) -> Option<&Column> {
        self.columns.iter().find(|column| names.has(&column.heading.joined))
    }

    pub fn find(&self, names: Names) -> Result<Option<&Column>, Error> {
        self.find_if(names, |_| true)
    }

    fn only(&self, names: Names, fits: impl Fn(&Column) -> bool) -> Result<Option<&Column>, Error> {
        let mut found = self.columns.iter().filter(|column| fits(column));
        match (found.next(), found.next(), names.0.split(' ').next().unwrap_or_default()) {
            (Some(first), Some(second), name) => Err(Error::file(
                &self.list.name,
                format_args!(
                    "both {} and {} could be {name}; rename one",
                    first.label(),
                    second.label()
                ),
            )),
            (found, ..) => Ok(found),
        }
    }

    /// Whether a column has clock times, and nothing else.
    pub fn holds_times(&self, column: &Column) -> bool {
        let mut cells =
            self.list.entries.iter().map(|entry| column.cell(entry)).filter(|it| !it.is_empty());
        let lenient = Dates::of(Some(DateOrder::DayFirst), []);
        // One mistake among them should be named, and not make the column mean something else.
        cells.any(|cell| {
            [&self.dates, &lenient].iter().any(|dates| clock::moment(cell, dates).is_ok())
        })
    }

    /// The lengths of time in a column, for each row. An empty cell has none.
    pub fn lengths(&self, names: Names) -> Result<Vec<Time>, Error> {
        // A column called `service` may as well hold `express`.
        let has_digits = |column: &Column| {
            self.list
                .entries
                .iter()
                .any(|entry| column.cell(entry).first().is_some_and(u8::is_ascii_digit))
        };
        let fits = |column: &Column| {
            names
                .has_length(&column.heading)
                .is_some_and(|unit| unit.is_some() || has_digits(column))
        };
        let column = self.only(names, fits)?;
        let unit = column.and_then(|column| names.has_length(&column.heading)?);
        let length =
            |entry| self.read(entry, column, |cell| clock::length(cell, unit, self.decimal_mark()));
        self.list.entries.iter().map(|entry| Ok(length(entry)?.unwrap_or(0))).collect()
    }

    /// Whether a column has one of these names for a length of time.
    pub fn has_length(&self, names: Names) -> bool {
        self.columns.iter().any(|column| names.has_length(&column.heading).is_some())
    }

    /// A notice of the columns that have not been read, but look like rules: they hold clock times,
    /// or figures under a heading with one of the `words`.
    pub fn unread(&self, words: &[&str]) -> Option<String> {
        let is_clock = |cell: &[u8]| {
            let is_span = clock::spans(cell, &self.dates).is_ok();
            cell.contains(&b':')
                && (is_span || matches!(clock::moment(cell, &self.dates), Ok(Moment::OfDay(_))))
        };
        let looks_like_a_rule = |column: &&Column| {
            let has_word = column.heading.words.iter().any(|word| words.contains(&word.as_str()));
            let mut cells = self.list.entries.iter().map(|entry| column.cell(entry));
            cells.any(|cell| {
                is_clock(cell) || has_word && cell.first().is_some_and(u8::is_ascii_digit)
            })
        };
        let unread = self.columns.iter().filter(|column| !column.is_read.get());
        let labels = Vec::from_iter(unread.filter(looks_like_a_rule).map(Column::label));
        (!labels.is_empty()).then(|| {
            let (list, labels) = (&self.list.name, labels.join(", "));
            format!("{list}: the plan takes no account of {labels}; it reads times from earliest, latest and window, and the manual lists its other columns")
        })
    }

    /// A notice, if no column is the time at each stop but one such as `Minutes` may be meant to be.
    pub fn unread_service(&self) -> Option<String> {
        if self.has_length(SERVICE) {
            return None;
        }
        // A lone `m` is as likely to be metres, and `min` to be a minimum.
        let is_minutes = |word: &str| word.len() > 3 && clock::unit(word) == clock::unit("min");
        let has_minutes = |column: &&Column| column.heading.words.iter().any(|it| is_minutes(it));
        let (list, label) = (&self.list.name, self.columns.iter().find(has_minutes)?.label());
        Some(format!(
            "{list}: stops take no time in this plan; if {label} says how long they take, name it service_min"
        ))
    }

    /// What `parse` makes of a cell, unless that is empty or there is no such column.
    pub fn read<T>(
        &self,
        entry: &Entry,
        column: Option<&Column>,
        parse: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        let Some(column) = column.filter(|column| !column.cell(entry).is_empty()) else {
            return Ok(None);
        };
        column.is_read.set(true);
        let name = String::from_utf8_lossy(&column.name);
        parse(column.cell(entry))
            .map(Some)
            .map_err(|cause| self.error(entry, format_args!("{name}: {cause}")))
    }

    pub fn origin(&self, entry: &Entry) -> String {
        format!("{}: {}", self.list.name, self.list.origin(entry))
    }

    pub fn error(&self, entry: &Entry, cause: impl Display) -> Error {
        Error::file(&self.list.name, format_args!("{}: {cause}", self.list.origin(entry)))
    }
}
