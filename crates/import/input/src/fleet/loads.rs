//! Which of the orders' columns hold loads, and which of the vehicles' hold the room for each.

use route_graph::Error;

use super::columns::{Column, Table};
use crate::cells::{self, excerpt};
use crate::heading::Heading;
use crate::place::Entry;

/// Loads are counted in millionths, so that their sums are exact.
pub const LOAD_SCALE: f64 = 1e6;
const LARGEST: f64 = 1e8;
/// The room of a vehicle that has no figure for a unit: more than all orders together.
const UNLIMITED: i64 = i64::MAX / 2;

const DELIVERED: &str = "load demand quantity qty amount size delivery deliver menge ladung";
const COLLECTED: &str = "pickup collect collection returns abholung";
const ROOM: &str = "capacity cap payload max maximum kapazität";
/// Words for what is counted. They make a column a load by themselves.
const MEASURES: &str = "weight gewicht mass volume volumen kg kgs t tonnes tons lb lbs m cbm l litres liters \
    parcels packages pallets paletten boxes cartons cases crates cages units items pieces passengers seats ldm";
/// These only say what kind of unit follows, as in `weight_kg`.
const DIMENSIONS: &str = "weight gewicht mass volume volumen total in of number no";

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// What a heading counts, if it starts or ends with one of the `kinds`: `kg` for `load (kg)`, and
/// nothing for `load`.
fn unit_after(heading: &Heading, kinds: &str) -> Option<String> {
    let is_kind = |word: &&String| is_among(kinds, word) || is_among("load", word);
    heading
        .words
        .iter()
        .any(|word| is_among(kinds, word))
        .then(|| unit_of(heading.words.iter().filter(|word| !is_kind(word))))
}

fn unit_of<'a>(words: impl Iterator<Item = &'a String> + Clone) -> String {
    let proper: String =
        words.clone().filter(|word| !is_among(DIMENSIONS, word)).map(String::as_str).collect();
    if proper.is_empty() { words.last().cloned().unwrap_or_default() } else { proper }
}

/// The unit of a column that may hold what is delivered, and whether it surely does.
fn delivered(heading: &Heading) -> Option<(String, bool)> {
    let is_measure =
        |word: &String| is_among(MEASURES, word) || is_among(DIMENSIONS, word) || word == "3";
    match unit_after(heading, DELIVERED) {
        _ if unit_after(heading, COLLECTED).is_some() => None,
        Some(unit) => Some((unit, heading.words.iter().any(|word| is_among("load demand", word)))),
        None => (heading.words.iter().all(is_measure)
            && heading.words.iter().any(|it| is_among(MEASURES, it)))
        .then(|| (unit_of(heading.words.iter()), false)),
    }
}

/// Whether a column holds a load in one of the units of a plan.
pub(super) fn is_shown(heading: &Heading, units: &[String]) -> bool {
    let unit = delivered(heading).map(|it| it.0).or_else(|| unit_after(heading, COLLECTED));
    units.contains(&unit.unwrap_or_else(|| heading.joined.clone()))
}

pub(super) fn is_load(heading: &Heading) -> bool {
    delivered(heading).is_some()
}

/// Whether a column says what a vehicle holds. `max` alone may be that of a speed or a time.
pub(super) fn is_room(heading: &Heading) -> bool {
    unit_after(heading, ROOM).is_some_and(|unit| unit.is_empty() || is_among(MEASURES, &unit))
}

/// One thing that is counted.
pub(super) struct Unit<'a> {
    pub name: String,
    delivered: Option<&'a Column>,
    collected: Option<&'a Column>,
    room: Option<&'a Column>,
}

/// The units that the tables have, and a notice for each capacity or load that lacks the other.
pub(super) fn units<'a>(
    orders: &'a Table<'_>,
    vehicles: &'a Table<'_>,
) -> Result<(Vec<Unit<'a>>, Vec<String>), Error> {
    let is_numeric = |table: &Table<'_>, column: &Column| {
        let mut cells = table.list.entries.iter().map(|entry| column.cell(entry));
        cells.any(|cell| {
            cell.first().is_some_and(|first| b"0123456789.,-".contains(first))
                && !cell.contains(&b':')
        })
    };
    let room = |column: &'a Column| {
        // A vehicle's `pallets` are its room for them, but its `weight` is its own.
        let is_own = column.heading.words.iter().any(|word| is_among("weight gewicht mass", word));
        let bare = || {
            delivered(&column.heading)
                .filter(|it| !is_own && is_among(MEASURES, it.0.trim_end_matches('3')))
        };
        let unit = unit_after(&column.heading, ROOM).or_else(|| Some(bare()?.0));
        let unit = unit.filter(|_| is_numeric(vehicles, column))?;
        // `max_orders` and `max_speed` are no capacities, unless the orders have such a column.
        Some((unit, column, !column.heading.joined.starts_with("max")))
    };
    let mut rooms = Vec::from_iter(vehicles.columns.iter().filter_map(room));
    rooms.sort_by_key(|room| unit_after(&room.1.heading, ROOM).is_none());
    let (mut units, mut spare) = (Vec::<Unit<'a>>::new(), Vec::new());
    for column in &orders.columns {
        let heading = &column.heading;
        let collected = unit_after(heading, COLLECTED).map(|unit| (unit, false));
        let is_collected = collected.is_some();
        let named = || {
            rooms
                .iter()
                .any(|room| !room.0.is_empty() && room.0 == heading.joined)
                .then(|| (heading.joined.clone(), true))
        };
        let Some((name, is_sure)) = collected.or_else(|| delivered(heading)).or_else(named) else {
            continue;
        };
        let room = rooms.iter().find(|room| room.0 == name).map(|room| room.1);
        if !(is_numeric(orders, column) || is_sure && room.is_some()) {
            continue;
        }
        let at = units.iter().position(|unit| unit.name == name).unwrap_or_else(|| {
            units.push(Unit { name, delivered: None, collected: None, room });
            units.len() - 1
        });
        let unit = &mut units[at];
        if let Some(first) =
            (if is_collected { &mut unit.collected } else { &mut unit.delivered }).replace(column)
        {
            let cause = format_args!(
                "both {} and {} could be the load; rename one",
                first.label(),
                column.label()
            );
            return Err(Error::file(&orders.list.name, cause));
        }
        spare.extend((is_sure && room.is_none()).then_some(at));
    }
    let is_taken =
        |room: &Column| units.iter().any(|unit| unit.room.is_some_and(|own| own.name == room.name));
    let idle = Vec::from_iter(
        rooms.iter().filter(|room| !is_taken(room.1) && (room.2 || is_among(MEASURES, &room.0))),
    );
    let is_counted = |&at: &usize| {
        units[at].room.is_none()
            && (spare.contains(&at)
                || units[at].name.is_empty()
                || is_among(MEASURES, units[at].name.trim_end_matches('3')))
    };
    let counted = Vec::from_iter((0..units.len()).filter(is_counted));
    let mut unmatched = counted.clone();
    if !spare.is_empty() {
        unmatched.retain(|at| spare.contains(at));
    }
    let is_vague = |name: &str| name.is_empty() || is_among(DIMENSIONS, name);
    let mut notices = Vec::new();
    match (&idle[..], &unmatched[..]) {
        ([], _) => {}
        ([room], &[at]) if is_vague(&room.0) || is_vague(&units[at].name) => {
            units[at].room = Some(room.1)
        }
        ([room, ..], [_, ..]) => {
            let columns =
                unmatched.iter().filter_map(|&at| units[at].delivered.or(units[at].collected));
            let loads = Vec::from_iter(columns.map(Column::label)).join(" or ");
            let advice = "give each pair one unit, as in load_kg and capacity_kg";
            let cause = format_args!(
                "it is not clear whether {} is for the orders' {loads}; {advice}",
                room.1.label()
            );
            return Err(Error::file(&vehicles.list.name, cause));
        }
        (_, []) => notices.extend(idle.iter().map(|room| {
            format!(
                "{}: {} limits nothing, since the orders have no such load",
                vehicles.list.name,
                room.1.label()
            )
        })),
    }
    let unlimited = counted.iter().map(|&at| &units[at]).filter(|unit| unit.room.is_none());
    notices.extend(unlimited.filter_map(|unit| unit.delivered.or(unit.collected)).map(|load| {
        let (list, label) = (&orders.list.name, load.label());
        format!("{list}: a vehicle may take any amount of {label}, since none has a capacity for it; pair them, as in load_kg and capacity_kg")
    }));
    let kept = units
        .into_iter()
        .enumerate()
        .filter(|(at, unit)| unit.room.is_some() || spare.contains(at));
    Ok((kept.map(|(_, unit)| unit).collect(), notices))
}

impl Unit<'_> {
    /// What an order delivers, and what it collects.
    pub fn of_order(&self, orders: &Table<'_>, order: &Entry) -> Result<(i64, i64), Error> {
        let read = |column| Ok::<_, Error>(self.read(orders, order, column)?.unwrap_or(0));
        Ok((read(self.delivered)?, read(self.collected)?))
    }

    pub fn of_vehicle(&self, vehicles: &Table<'_>, vehicle: &Entry) -> Result<i64, Error> {
        Ok(self.read(vehicles, vehicle, self.room)?.unwrap_or(UNLIMITED))
    }

    fn read(
        &self,
        table: &Table<'_>,
        entry: &Entry,
        column: Option<&Column>,
    ) -> Result<Option<i64>, Error> {
        table.read(entry, column, |cell| {
            let (text, lower) = (cells::text(cell)?, cells::text(cell)?.to_lowercase());
            let figure = lower
                .strip_suffix(&self.name)
                .filter(|it| it.ends_with(|c: char| !c.is_alphabetic()));
            let figure = figure.filter(|_| !self.name.is_empty()).unwrap_or(text);
            match cells::quantity(figure.as_bytes(), table.decimal_mark())? {
                load @ ..=LARGEST => Ok((load * LOAD_SCALE).round() as i64),
                _ => Err(format!("{} is over the limit of {LARGEST}", excerpt(cell))),
            }
        })
    }
}
