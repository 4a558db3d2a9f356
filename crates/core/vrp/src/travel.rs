//! Travel between places, which may differ from hour to hour.
//!
//! A vehicle changes speed when the hour changes, so leaving later never arrives earlier: Ichoua,
//! Gendreau and Potvin, *Vehicle dispatching with time-dependent travel times* (2003).

use crate::problem::Vehicle;
use crate::windows::{HOUR, NEVER, SECOND, Time};

/// The duration between places that no route joins.
pub const NO_ROUTE: u32 = u32::MAX;

/// One or more square tables of seconds, metres and costs.
///
/// Each has a last row and column of zeros, for an end of a tour that has no place.
#[derive(Clone, Default)]
pub struct Travel {
    side: usize,
    /// Table by table, and row by row. The last two may be empty.
    pub durations: Vec<u32>,
    pub distances: Vec<u32>,
    pub costs: Vec<u32>,
    /// One for each hour from `first_hour`. The first and the last go on for ever.
    periods: Vec<Period>,
    first_hour: Time,
    is_timed: bool,
}

/// The longest span round an hour in which one table holds.
#[derive(Clone, Copy)]
struct Period {
    first_cell: usize,
    span: [Time; 2],
}

/// One drive between two places.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leg {
    pub time: Time,
    pub metres: i64,
    pub cost: f64,
}

impl Travel {
    /// One table for all times, which is yet to be filled.
    pub fn new(places: usize) -> Self {
        Self { is_timed: false, ..Self::by_hour(places, 0, &[0]) }
    }

    /// `tables` has the index of each hour's table.
    pub fn by_hour(places: usize, first_hour: Time, tables: &[usize]) -> Self {
        let (side, mut periods) = (places + 1, Vec::new());
        for same in tables.chunk_by(|a, b| a == b) {
            let edge = |hour: usize| match hour {
                0 => -NEVER,
                _ if hour == tables.len() => NEVER,
                _ => first_hour + hour as Time * HOUR,
            };
            let span = [periods.len(), periods.len() + same.len()].map(edge);
            periods
                .extend(same.iter().map(|table| Period { first_cell: table * side * side, span }));
        }
        Self { side, periods, first_hour, is_timed: true, ..Self::default() }
    }

    /// The length of a row.
    #[inline]
    pub fn side(&self) -> usize {
        self.side
    }

    /// Whether a leg depends on when it is driven, so that it cannot be split by a break.
    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    #[inline]
    pub(crate) fn index(&self, place: Option<usize>) -> usize {
        place.unwrap_or(self.side - 1)
    }

    #[inline]
    fn period(&self, time: Time) -> Period {
        match self.periods[..] {
            [only] => only,
            _ => {
                let hour = (time - self.first_hour).max(0) / HOUR;
                self.periods[(hour as usize).min(self.periods.len() - 1)]
            }
        }
    }

    /// Where the table of a time starts.
    #[inline]
    pub(crate) fn first_cell(&self, time: Time) -> usize {
        self.period(time).first_cell
    }

    #[inline]
    fn time(&self, period: Period, cell: usize, pace: Time) -> Option<Time> {
        let seconds = self.durations[period.first_cell + cell];
        (seconds != NO_ROUTE).then(|| Time::from(seconds) * pace)
    }

    /// The leg that leaves at a time, if there is one.
    #[inline]
    pub fn leg(&self, vehicle: &Vehicle, ends: [Option<usize>; 2], depart: Time) -> Option<Leg> {
        let cell = self.index(ends[0]) * self.side + self.index(ends[1]);
        let period = self.period(depart);
        let mut time = self.time(period, cell, vehicle.pace)?;
        if depart + time > period.span[1] {
            time = self.across_periods(cell, vehicle.pace, depart, 1)?;
        }
        let figure = |table: &[u32]| table.get(period.first_cell + cell).copied();
        let metres = figure(&self.distances).map_or(0, i64::from);
        Some(Leg::priced(vehicle, time, metres, figure(&self.costs)))
    }

    /// The latest departure that arrives by a time. If there is none, it is as if travel took no time.
    #[inline]
    pub(crate) fn latest(&self, vehicle: &Vehicle, ends: [Option<usize>; 2], arrive: Time) -> Time {
        let cell = self.index(ends[0]) * self.side + self.index(ends[1]);
        let period = self.period(arrive);
        let time = self.time(period, cell, vehicle.pace);
        let time = time.filter(|time| arrive - time >= period.span[0]);
        arrive - time.or_else(|| self.across_periods(cell, vehicle.pace, arrive, -1)).unwrap_or(0)
    }

    /// The time of a leg from one of its ends, in a `direction` of 1 or -1. Where the way closes
    /// after it has been begun, it keeps its speed.
    #[cold]
    fn across_periods(&self, cell: usize, pace: Time, from: Time, direction: Time) -> Option<Time> {
        let (mut now, mut share_left, mut whole) = (from, 1.0, None);
        loop {
            let period = self.period(now + direction.min(0));
            whole = self.time(period, cell, pace).or(whole);
            let edge = period.span[usize::from(direction > 0)];
            let (needed, room) = (share_left * whole? as f64, (edge - now).abs() as f64);
            if needed <= room || edge.abs() == NEVER {
                let seconds = ((now - from).abs() as f64 + needed) / SECOND as f64;
                return Some(seconds.round() as Time * SECOND);
            }
            (now, share_left) = (edge, share_left - room / whole? as f64);
        }
    }

    /// Takes in a leg as it really is. The tables that it meets only ever grow.
    pub fn correct(
        &mut self,
        vehicle: &Vehicle,
        ends: [usize; 2],
        depart: Time,
        real: Option<Leg>,
    ) {
        let Some(thought) = self.leg(vehicle, ends.map(Some), depart) else { return };
        let mut tables = [depart, depart + thought.time].map(|time| self.first_cell(time)).to_vec();
        tables.dedup();
        for cell in tables.into_iter().map(|first| first + ends[0] * self.side + ends[1]) {
            let Some(real) = real else {
                self.durations[cell] = NO_ROUTE;
                return;
            };
            let more_s = ((real.time - thought.time).max(0) as u64).div_ceil(vehicle.pace as u64);
            self.durations[cell] = self.durations[cell].saturating_add(more_s as u32);
            if let Some(metres) = self.distances.get_mut(cell) {
                *metres = real.metres.max((*metres).into()) as u32;
            }
        }
    }
}

impl Leg {
    /// A leg with what it costs a vehicle. A table's `own` cost takes the place of that for time.
    #[inline]
    pub fn priced(vehicle: &Vehicle, time: Time, metres: i64, own: Option<u32>) -> Self {
        let costs = vehicle.costs;
        let for_time = own.map_or(time as f64 * costs.per_hour * (1.0 / HOUR as f64), f64::from);
        Self { time, metres, cost: for_time + metres as f64 * costs.per_km * 0.001 }
    }
}

/// What a vehicle pays for each cell of its tables.
#[derive(Clone, Copy)]
pub(crate) struct Prices<'a> {
    table: &'a [u32],
    rate: f64,
    /// Empty unless they are paid for.
    distances: &'a [u32],
    per_m: f64,
}

impl<'a> Prices<'a> {
    #[inline]
    pub fn of(vehicle: &Vehicle, travel: &'a Travel) -> Self {
        let (table, rate) = match travel.costs.is_empty() {
            true => (&travel.durations, Leg::priced(vehicle, vehicle.pace, 0, None).cost),
            false => (&travel.costs, 1.0),
        };
        let per_m = vehicle.costs.per_km * 0.001;
        Self { table, rate, distances: if per_m > 0.0 { &travel.distances } else { &[] }, per_m }
    }

    #[inline(always)]
    pub fn at(&self, cell: usize) -> f64 {
        let price = f64::from(self.table[cell]) * self.rate;
        self.distances.get(cell).map_or(price, |&metres| price + f64::from(metres) * self.per_m)
    }
}
