//! The day that a plan is for.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use route_graph::Error;

use super::columns::{self, Column, Table};
use crate::{cells, time};

/// The one that is `known` from options or windows, or else that of the orders' column of dates, or
/// else the next working day.
pub(super) fn choose(
    known: Option<Date>,
    orders: &Table<'_>,
    zone: &TimeZone,
    notices: &mut Vec<String>,
) -> Result<Date, Error> {
    let column = orders.first(columns::DATE);
    let mut days = BTreeSet::new();
    for entry in &orders.list.entries {
        // The column may hold anything, such as `Mon`. Only an ambiguous date that matters is a fault.
        let day = orders.read(entry, column, |cell| match orders.dates.in_iso(cell) {
            Ok(cell) => Ok(cells::text(&cell).and_then(|text| time::date(text, zone)).ok()),
            Err(cause) => known.map(|_| None).ok_or(cause),
        });
        days.extend(day?.flatten());
    }
    let only = days.first().copied().filter(|_| days.len() == 1);
    let date = known.or(only).unwrap_or_else(|| {
        let today = zone.to_datetime(Timestamp::now()).date();
        let is_weekend = matches!(today.weekday(), Weekday::Saturday | Weekday::Sunday);
        today.nth_weekday(1, Weekday::Monday).ok().filter(|_| is_weekend).unwrap_or(today)
    });
    let (day, label) = (date.strftime("%A %F"), column.map(Column::label).unwrap_or_default());
    if known.is_none() {
        let source = only.map_or(String::new(), |_| format!(", as the orders' {label} says"));
        notices.push(format!("the plan is for {day}{source}; the option `date` sets the day"));
    }
    if let Some(other) = days.iter().find(|&&other| other != date) {
        notices.push(format!(
            "every order is planned for {day}, though the column {label} has other days, such as {other}"
        ));
    }
    Ok(date)
}
