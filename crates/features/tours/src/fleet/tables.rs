//! The tables of travel between a fleet's places, for each hour that differs from the others.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use jiff::Timestamp;
use rayon::prelude::*;
use route_engine::request::Optimize;
use route_engine::{Engine, Matrix};
use route_graph::{Error, Progress, Waypoint};
use route_input::fleet::{Calendar, Fleet};
use route_vrp::{HOUR, NEVER, NO_ROUTE, Problem, SECOND, Time, Travel};

use super::{Engines, Needs};

/// Beyond this many cells or tables, hours with the same traffic share a table whatever their rules.
const MOST_EXACT: (usize, usize) = (150_000_000, 24);
/// A vehicle with no end to its shift is given tables for this long, and any for at most this long.
const USUAL_DAY: Time = 12 * HOUR;
const LONGEST: Time = 14 * 24 * HOUR;

/// The fixed weights of each table of one mode, and the table of each hour.
struct Hours {
    engines: Vec<Engine>,
    first_hour: Time,
    tables: Vec<usize>,
}

/// Makes every table that the user has not given.
pub(super) fn fill(
    fleet: &mut Fleet,
    engines: Engines<'_>,
    needs: Needs,
    progress: Progress<'_>,
) -> Result<(), Error> {
    let Needs { lines: wants_lines, most_cells } = needs;
    let (places, mut jobs) = (fleet.places.len(), Vec::new());
    let share_of_cells = MOST_EXACT.0.min(most_cells / 2) / engines.len().max(1);
    let most_tables = (share_of_cells / (places + 1).pow(2)).min(MOST_EXACT.1);
    for (mode, engine) in engines.iter().enumerate() {
        let problem = &mut fleet.problem;
        let is_given = !problem.travel[mode].durations.is_empty();
        let mut vehicles = problem.vehicles.iter_mut().filter(|vehicle| vehicle.travel == mode);
        if engine.options.optimize == Optimize::Distance && !is_given {
            let usual = vehicles.by_ref().filter(|vehicle| vehicle.costs == Default::default());
            usual
                .for_each(|vehicle| (vehicle.costs.per_hour, vehicle.costs.per_km) = (0.0, 1000.0));
        }
        let counts_distance =
            problem.vehicles.iter().any(|it| it.travel == mode && it.counts_distance());
        let lacks_distances = (counts_distance || wants_lines && is_given)
            && problem.travel[mode].distances.is_empty();
        if (!is_given || lacks_distances || wants_lines) && fleet.places.contains(&None) {
            let origin = &fleet.modes[mode].origin;
            let cause = match is_given && !wants_lines {
                true => {
                    "max_distance and per_km need a matrix of distances, or else the coordinates of every place"
                }
                false => "its travel comes from the map, so every place needs its coordinates",
            };
            return Err(Error::usage(format_args!("{origin}: {cause}")));
        }
        // Costs of the user's own hold at all times, so their table does too.
        let is_static = is_given || !problem.travel[mode].costs.is_empty();
        let hours = Hours::of(
            engine,
            problem,
            mode,
            fleet.calendar.as_ref().filter(|_| !is_static),
            most_tables,
        );
        jobs.extend((!is_given || lacks_distances).then_some((
            mode,
            hours,
            [!is_given, lacks_distances],
        )));
    }
    let cells = |(_, hours, wanted): &(_, Hours, [bool; 2])| {
        hours.engines.len()
            * (places + 1).pow(2)
            * wanted.iter().filter(|&&is_wanted| is_wanted).count()
    };
    if jobs.iter().map(cells).sum::<usize>() > most_cells {
        return Err(Error::usage(format_args!(
            "{places} places, with {} ways of travelling and their levels of traffic, need over {most_cells} \
             travel times; plan in parts, or give fewer profiles and sizes",
            jobs.len()
        )));
    }
    let waypoints = Vec::from_iter(fleet.places.iter().flatten().copied());
    let (all_rows, rows_done) =
        (jobs.iter().map(|job| job.1.engines.len() * places).sum::<usize>(), AtomicU64::new(0));
    let row_done = || {
        progress("Finding travel times", rows_done.fetch_add(1, Ordering::Relaxed), all_rows as u64)
    };
    for (mode, hours, wanted) in jobs {
        let travel = &mut fleet.problem.travel[mode];
        if wanted[0] {
            let costs = std::mem::take(&mut travel.costs);
            *travel = match hours.tables.is_empty() {
                true => Travel::new(places),
                false => Travel::by_hour(places, hours.first_hour, &hours.tables),
            };
            travel.costs = costs;
        }
        let size = travel.side().pow(2);
        let mut figures =
            wanted.map(|is_wanted| vec![0; usize::from(is_wanted) * size * hours.engines.len()]);
        for (table, engine) in hours.engines.into_iter().enumerate() {
            let tables =
                figures.each_mut().map(|all| all.chunks_mut(size).nth(table).unwrap_or_default());
            fill_table(engine, &waypoints, tables, &row_done);
        }
        let own = [&mut travel.durations, &mut travel.distances];
        own.into_iter()
            .zip(figures)
            .filter(|(_, new)| !new.is_empty())
            .for_each(|(own, new)| *own = new);
    }
    Ok(())
}

/// Writes seconds and metres to those of two tables that are not empty.
fn fill_table(
    engine: Engine,
    places: &[Waypoint],
    tables: [&mut [u32]; 2],
    row_done: &(impl Fn() + Sync),
) {
    let matrix = Matrix::new(Arc::new(engine), places);
    matrix.expect(places.len());
    let [mut seconds, mut metres] = tables.map(|table| table.chunks_mut(places.len() + 1));
    let rows = Vec::from_iter(places.iter().map(|_| [seconds.next(), metres.next()]));
    rows.into_par_iter().enumerate().for_each(|(from, mut rows)| {
        let row = matrix.row_from(places[from], matrix.snaps()[from].as_ref());
        for (to, cell) in row.cells().enumerate() {
            let figures = match cell {
                Ok(_) if to == from => [0; 2],
                Ok(totals) => {
                    [totals.duration_s, totals.distance_m].map(|figure| figure.round() as u32)
                }
                Err(_) => [NO_ROUTE, 0],
            };
            rows.iter_mut()
                .zip(figures)
                .for_each(|(row, figure)| row.iter_mut().for_each(|row| row[to] = figure));
        }
        row_done();
    });
}

impl Hours {
    fn of(
        engine: &Engine,
        problem: &Problem,
        mode: usize,
        calendar: Option<&Calendar>,
        most: usize,
    ) -> Self {
        let Some(calendar) = calendar else {
            return Self { engines: vec![engine.frozen()], first_hour: 0, tables: Vec::new() };
        };
        let [start, end] = working_time(problem, mode);
        // Traffic changes on the local hour.
        let local = calendar.zone.to_datetime(calendar.instant(start));
        let first_hour =
            start - (Time::from(local.minute()) * 60 + Time::from(local.second())) * SECOND;
        let middles = (first_hour + HOUR / 2..end + HOUR / 2).step_by(HOUR as usize);
        let middles = Vec::from_iter(middles.map(|time| calendar.instant(time)));
        let (engines, tables) = distinct(engine, calendar, &middles, Some(most))
            .or_else(|| distinct(engine, calendar, &middles, None))
            .expect("there is no limit");
        Self { engines, first_hour, tables }
    }
}

/// From the first start of a mode's vehicles to their last end. It is never empty.
fn working_time(problem: &Problem, mode: usize) -> [Time; 2] {
    let shifts = problem.vehicles.iter().filter(|it| it.travel == mode).map(|it| it.shift);
    let windows = problem.tasks.iter().flat_map(|task| task.windows.spans()).flatten();
    let last_window = windows.copied().filter(|&time| time < NEVER).max().unwrap_or(0);
    let end = |[start, end]: [Time; 2]| {
        if end < NEVER { end } else { (start + USUAL_DAY).max(last_window + HOUR) }
    };
    let start = shifts.clone().map(|shift| shift[0]).min().unwrap_or(0);
    [start, shifts.map(end).max().unwrap_or(0).clamp(start + SECOND, start + LONGEST)]
}

/// The different weights at some times, and which each time has. It fails if there are more than
/// the `most`. Without that, only traffic tells times apart.
fn distinct(
    engine: &Engine,
    calendar: &Calendar,
    times: &[Timestamp],
    most: Option<usize>,
) -> Option<(Vec<Engine>, Vec<usize>)> {
    let (mut engines, mut tables) = (Vec::<Engine>::new(), Vec::new());
    for &time in times {
        let fixed = engine.fixed_for(time, &calendar.zone);
        let is_same = |known: &Engine| {
            known.level == fixed.level && (most.is_none() || known.has_rules_of(&fixed))
        };
        tables.push(engines.iter().position(is_same).unwrap_or(engines.len()));
        engines.extend((tables.last() == Some(&engines.len())).then_some(fixed));
        if most.is_some_and(|most| engines.len() > most) {
            return None;
        }
    }
    Some((engines, tables))
}
