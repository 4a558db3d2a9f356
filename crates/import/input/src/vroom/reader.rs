//! Checks a problem's document, and makes a fleet of it.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use route_vrp::{Break, Costs, HOUR, Limits, NEVER, SECOND, Stay, Task, Time, Vehicle, Windows};
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{self, Document, Kind, Matrices, Span};
use super::{Label, Labels, VehicleLabels, VroomProblem, matrices};
use crate::cells::place_at;
use crate::fleet::{Crew, Fleet};
use crate::limits::{MAX_PLAN_BREAKS, MAX_PLAN_KINDS, MAX_PLAN_UNITS};
use crate::location::Location;
use crate::place::{Entry, Field};

/// Times from here on, which is in 1973, are Unix seconds.
const FIRST_DATE: Time = 100_000_000 * SECOND;
const USUAL_PROFILE: &str = "car";
const DEEPEST_EXPLORATION: u8 = 5;

#[derive(Default)]
struct Reader {
    fleet: Fleet,
    labels: Labels,
    /// With matrices, places are known by their indexes, and else by their coordinates.
    has_matrices: bool,
    places: IndexSet<[u64; 2]>,
    /// The vehicles' types. One that has none is of the kind before them all.
    kinds: IndexSet<String>,
    tasks: FxHashMap<(Kind, u64), usize>,
}

/// Puts a key's path before the cause of its fault.
fn within<T>(path: impl std::fmt::Display, result: Result<T, String>) -> Result<T, String> {
    result.map_err(|cause| format!("{path}: {cause}"))
}

pub(super) fn read(name: &str, document: Document) -> Result<VroomProblem, String> {
    let Document { vehicles, jobs, shipments, matrices, matrix, options } = document;
    let (options, mut matrices) = (options.unwrap_or_default(), matrices.unwrap_or_default());
    if options.plan_mode == Some(true) {
        return Err("options.c: the plan mode, which times given routes that may break rules, is not supported".into());
    } else if options.seconds.is_some_and(|seconds| !(0.0..=1e6).contains(&seconds)) {
        return Err("options.l: expected 0 to a million seconds".into());
    }
    if matrix.is_some() && matrices.is_empty() {
        matrices.insert(
            USUAL_PROFILE.into(),
            Matrices { durations: matrix, distances: None, costs: None },
        );
    }
    let mut reader = Reader { has_matrices: !matrices.is_empty(), ..Reader::default() };
    reader.kinds = vehicles.iter().filter_map(|vehicle| vehicle.kind.clone()).collect();
    reader.fleet.problem.units = vehicles[0].capacity.as_ref().map_or(0, Vec::len);
    if reader.fleet.problem.units > MAX_PLAN_UNITS || reader.kinds.len() > MAX_PLAN_KINDS {
        return Err(format!(
            "vehicles: at most {MAX_PLAN_UNITS} units of capacity and {MAX_PLAN_KINDS} types are allowed"
        ));
    }
    for (at, job) in jobs.into_iter().flatten().enumerate() {
        within(format_args!("jobs[{at}]"), reader.job(job))?;
    }
    for (at, shipment) in shipments.into_iter().flatten().enumerate() {
        within(format_args!("shipments[{at}]"), reader.shipment(shipment))?;
    }
    let (mut ids, mut given) = (FxHashSet::default(), FxHashSet::default());
    for (at, vehicle) in vehicles.into_iter().enumerate() {
        let path = format!("vehicles[{at}]");
        if !ids.insert(vehicle.id) {
            return Err(format!("{path}: another vehicle also has the id {}", vehicle.id));
        }
        let first = within(&path, reader.first_tasks(&vehicle, &mut given))?;
        reader.fleet.first.push(first);
        within(&path, reader.vehicle(vehicle, format!("{name}: {path}")))?;
    }
    reader.take_matrices(&matrices)?;
    let has_dates = reader.start_near_dates();
    let Reader { mut fleet, labels, .. } = reader;
    (fleet.units, fleet.load_scale) = (vec![String::new(); fleet.problem.units], 1.0);
    let shallowness = DEEPEST_EXPLORATION.saturating_sub(options.exploration.unwrap_or(u8::MAX));
    let (labels, effort) = (
        Labels { geometry: options.geometry == Some(true), ..labels },
        0.5f64.powi(shallowness.into()),
    );
    Ok(VroomProblem { fleet, labels, has_dates, seconds: options.seconds, effort })
}

fn time(seconds: u32) -> Time {
    if seconds == u32::MAX { NEVER } else { Time::from(seconds) * SECOND }
}

fn span([open, close]: Span) -> Result<[Time; 2], String> {
    match open <= close && open < u32::MAX {
        true => Ok([open, close].map(time)),
        false => Err(format!("the time window [{open}, {close}] ends before it starts")),
    }
}

fn windows(spans: Option<Vec<Span>>) -> Result<Windows, String> {
    if spans.as_ref().is_some_and(Vec::is_empty) {
        return Err("time_windows is empty; leave it out if any time will do".into());
    }
    Ok(Windows::new(spans.into_iter().flatten().map(span).collect::<Result<Vec<_>, _>>()?))
}

fn priority(given: Option<u32>) -> Result<u32, String> {
    Some(given.unwrap_or(0))
        .filter(|&it| it <= 100)
        .ok_or_else(|| "priority: expected 0 to 100".into())
}

impl Reader {
    fn job(&mut self, mut job: document::Task) -> Result<(), String> {
        let amount = job.amount.take().filter(|_| job.pickup.is_none());
        let delivery = self.amounts("delivery", job.delivery.take().or(amount))?;
        let pickup = self.amounts("pickup", job.pickup.take())?;
        let (skills, priority) =
            (job.skills.take().unwrap_or_default(), priority(job.priority.take())?);
        let task = Task { delivery, pickup, ..self.task(Kind::Job, job)? };
        self.fleet.problem.add([task], skills, priority);
        Ok(())
    }

    fn shipment(&mut self, shipment: document::Shipment) -> Result<(), String> {
        let (amount, none) = (self.amounts("amount", shipment.amount)?, self.amounts("", None)?);
        let pickup = within("pickup", self.task(Kind::Pickup, shipment.pickup))?;
        let delivery = within("delivery", self.task(Kind::Delivery, shipment.delivery))?;
        let tasks = [
            Task { pickup: amount.clone(), delivery: none.clone(), ..pickup },
            Task { pickup: none, delivery: amount, ..delivery },
        ];
        self.fleet.problem.add(
            tasks,
            shipment.skills.unwrap_or_default(),
            priority(shipment.priority)?,
        );
        Ok(())
    }

    /// All but its loads. The keys that only a job has were taken out of it.
    fn task(&mut self, kind: Kind, task: document::Task) -> Result<Task, String> {
        let loads =
            [("amount", &task.amount), ("delivery", &task.delivery), ("pickup", &task.pickup)];
        let others = [("skills", task.skills.is_some()), ("priority", task.priority.is_some())];
        let mut keys = loads.map(|(key, load)| (key, load.is_some())).into_iter().chain(others);
        if let Some((key, _)) = keys.find(|key| key.1) {
            return Err(format!(
                "`{key}` has no meaning here; a shipment has amount, skills and priority as a whole"
            ));
        } else if self.tasks.insert((kind, task.id), self.labels.tasks.len()).is_some() {
            return Err(format!("another one also has the id {}", task.id));
        }
        let (location, location_index) = (task.location, task.location_index);
        let label =
            Label { id: Some(task.id), description: task.description, location, location_index };
        let place = self.place("location", &label)?.ok_or("it has no location")?;
        let stay = |kind: Option<&String>| {
            let of = |usual: Option<u32>, own: &Option<BTreeMap<String, u32>>| {
                let own = own.as_ref().zip(kind).and_then(|(own, kind)| own.get(kind).copied());
                Time::from(own.or(usual).unwrap_or(0)) * SECOND
            };
            Stay {
                setup: of(task.setup, &task.setup_per_type),
                service: of(task.service, &task.service_per_type),
            }
        };
        let differs = task.setup_per_type.is_some() || task.service_per_type.is_some();
        let kinds = self.kinds.iter().filter(|_| differs).map(Some);
        let stays = [None].into_iter().chain(kinds).map(stay).collect();
        self.fleet.tasks.push(self.entry(&label, self.labels.tasks.len()));
        self.labels.tasks.push((kind, label));
        Ok(Task { place, stays, windows: windows(task.time_windows)?, ..Task::default() })
    }

    fn vehicle(&mut self, given: document::Vehicle, origin: String) -> Result<(), String> {
        let depot =
            |location, location_index| Label { location, location_index, ..Label::default() };
        let (start, end) =
            (depot(given.start, given.start_index), depot(given.end, given.end_index));
        let places = [self.place("start", &start)?, self.place("end", &end)?];
        let speed_factor = given.speed_factor.unwrap_or(1.0);
        if places == [None; 2] {
            return Err("it needs a start or an end".into());
        } else if !(0.01..=5.0).contains(&speed_factor) {
            return Err("speed_factor: expected 0.01 to 5".into());
        } else if given.capacity.is_none() && self.fleet.problem.units > 0 {
            return Err("it has no capacity, and the first vehicle has".into());
        }
        let (breaks, break_labels) = self.breaks(given.breaks.unwrap_or_default())?;
        let (costs, usual) = (given.costs.unwrap_or_default(), Costs::default());
        let cost = |given: Option<u32>, usual| given.map_or(usual, f64::from);
        let settings = Vec::from_iter(given.profile.map(|profile| ("profile", profile)));
        let vehicle = Vehicle {
            travel: self.fleet.mode(settings, &origin),
            pace: (SECOND as f64 / speed_factor).round() as Time,
            kind: given.kind.and_then(|kind| self.kinds.get_index_of(&kind)).map_or(0, |at| at + 1),
            start: places[0],
            end: places[1],
            shift: given.time_window.map_or(Ok([0, NEVER]), span)?,
            capacity: self.amounts("capacity", given.capacity)?,
            skills: given.skills.unwrap_or_default(),
            breaks,
            costs: Costs {
                fixed: cost(costs.fixed, usual.fixed),
                per_hour: cost(costs.per_hour, usual.per_hour),
                per_task_hour: cost(costs.per_task_hour, usual.per_task_hour),
                per_km: cost(costs.per_km, usual.per_km),
            },
            limits: Limits {
                tasks: given.max_tasks.and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX),
                travel_time: given.max_travel_time.map_or(NEVER, time),
                metres: given
                    .max_distance
                    .filter(|&most| most < u32::MAX)
                    .map_or(i64::MAX, i64::from),
            },
        };
        let mut free_from = vehicle.shift[0];
        for (rest, label) in vehicle.breaks.iter().zip(&break_labels) {
            let fits = |&[open, close]: &[Time; 2]| {
                Some(open.max(free_from) + rest.length).filter(|_| free_from <= close)
            };
            free_from =
                (rest.windows.spans().iter().find_map(fits).filter(|&end| end <= vehicle.shift[1]))
                    .ok_or_else(|| {
                        format!("break {} does not fit into its time_window", label.id.unwrap_or(0))
                    })?;
        }
        let (id, description) = (given.id, given.description);
        let own = Label { id: Some(id), description: description.clone(), ..start.clone() };
        let (entry, last) = (self.entry(&own, 0), places[1].map(|_| self.entry(&end, 0)));
        self.fleet.crews.push(Crew { entry, end: last, origin });
        self.fleet.problem.vehicles.push(vehicle);
        self.labels.vehicles.push(VehicleLabels {
            id,
            description,
            start,
            end,
            breaks: break_labels,
        });
        Ok(())
    }

    /// In the order of their first windows, as VROOM takes them.
    fn breaks(&self, given: Vec<document::Break>) -> Result<(Vec<Break>, Vec<Label>), String> {
        if given.len() > MAX_PLAN_BREAKS {
            return Err(format!("a vehicle has at most {MAX_PLAN_BREAKS} breaks"));
        }
        let mut breaks: Vec<(Break, Label)> = Vec::new();
        for document::Break { id, time_windows, service, description, max_load } in given {
            if breaks.iter().any(|(_, label)| label.id == Some(id)) {
                return Err(format!("two breaks have the id {id}"));
            }
            let max_load =
                max_load.map_or(Ok(Vec::new()), |most| self.amounts("max_load", Some(most)))?;
            let (windows, length) =
                (windows(time_windows)?, Time::from(service.unwrap_or(0)) * SECOND);
            let label = Label { id: Some(id), description, ..Label::default() };
            breaks.push((Break { windows, length, max_load, is_waived_at_end: false }, label));
        }
        breaks.sort_by_key(|(rest, _)| rest.windows.spans()[0]);
        Ok(breaks.into_iter().unzip())
    }

    /// The tasks of a vehicle's `steps`. Those of earlier vehicles are in `given`.
    fn first_tasks(
        &self,
        vehicle: &document::Vehicle,
        given: &mut FxHashSet<usize>,
    ) -> Result<Vec<usize>, String> {
        let (mut tasks, mut on_board) = (Vec::new(), FxHashSet::default());
        let is_task = |step: &(usize, &document::Step)| {
            matches!(step.1.kind, Kind::Job | Kind::Pickup | Kind::Delivery)
        };
        for (at, step) in vehicle.steps.iter().flatten().enumerate().filter(is_task) {
            let task = step.id.and_then(|id| self.tasks.get(&(step.kind, id)).copied());
            let task =
                task.ok_or_else(|| format!("steps[{at}]: nothing of its type has its id"))?;
            if !given.insert(task) {
                return Err(format!("steps[{at}]: an earlier step is the same task"));
            } else if step.kind == Kind::Delivery && !on_board.remove(&(task - 1)) {
                return Err(format!("steps[{at}]: this delivery does not follow its pickup"));
            }
            on_board.extend((step.kind == Kind::Pickup).then_some(task));
            tasks.push(task);
        }
        Some(tasks)
            .filter(|_| on_board.is_empty())
            .ok_or_else(|| "steps: a pickup lacks its delivery".into())
    }

    fn amounts(&self, key: &str, given: Option<Vec<u32>>) -> Result<Vec<i64>, String> {
        let units = self.fleet.problem.units;
        match given.filter(|given| !given.is_empty()) {
            None => Ok(vec![0; units]),
            Some(given) if given.len() == units => Ok(given.into_iter().map(i64::from).collect()),
            Some(given) => Err(format!(
                "{key} has {} figures, and the first vehicle's capacity has {units}",
                given.len()
            )),
        }
    }

    /// The index of the place under a key, if one is given.
    fn place(&mut self, key: &str, label: &Label) -> Result<Option<usize>, String> {
        let at = label
            .location
            .map(|[lon, lat]| place_at(lat, lon).map_err(|flaw| format!("{key}: {}", flaw.cause)));
        let identity = match (self.has_matrices, label.location_index, label.location) {
            (_, None, None) => return Ok(None),
            (true, Some(index), _) => [index as u64; 2],
            (true, None, _) => return Err(format!("with matrices, it needs a {key}_index")),
            (false, _, Some(location)) => location.map(f64::to_bits),
            (false, _, None) => return Err(format!("{key}_index needs matrices")),
        };
        // Beside a matrix, coordinates may be on any plane.
        let at = if self.has_matrices { at.and_then(Result::ok) } else { at.transpose()? };
        let place = self.places.insert_full(identity).0;
        self.fleet.places.resize(self.places.len(), None);
        self.fleet.places[place] = self.fleet.places[place].or(at.map(Into::into));
        Ok(Some(place))
    }

    fn entry(&self, label: &Label, position: usize) -> Entry {
        let at = label.location.map(|[lon, lat]| place_at(lat, lon).into());
        let location: Location =
            at.unwrap_or_else(|| Location::flawed("it has no coordinates".to_owned()));
        let field = |text: &String| Field::new(b"description"[..].into(), text.as_bytes());
        let (id, fields) =
            (label.id.map(|id| id.to_string()), label.description.iter().map(field).collect());
        Entry {
            has_own_id: id.is_some(),
            id: id.unwrap_or_default().into(),
            location,
            fields,
            position,
        }
    }

    fn take_matrices(&mut self, matrices: &BTreeMap<String, Matrices>) -> Result<(), String> {
        let indexes = Vec::from_iter(self.places.iter().map(|identity| identity[0] as usize));
        let Fleet { problem, modes, .. } = &mut self.fleet;
        for (mode, travel) in modes.iter().zip(&mut problem.travel) {
            let profile = mode.settings.first().map_or(USUAL_PROFILE, |setting| &setting.1);
            if let Some(given) = matrices.get(profile) {
                *travel = matrices::travel(profile, given, &indexes)?;
            }
        }
        let has_two_costs = |vehicle: &Vehicle| {
            let (costs, usual) = (vehicle.costs, Costs::default());
            !problem.travel[vehicle.travel].costs.is_empty()
                && (costs.per_hour, costs.per_km) != (usual.per_hour, usual.per_km)
        };
        problem.vehicles.iter().position(has_two_costs).map_or(Ok(()), |at| {
            Err(format!(
                "vehicles[{at}]: costs.per_hour and costs.per_km do not go with a matrix of costs"
            ))
        })
    }

    /// Whether the times are dates. On a map, a vehicle with no hours then starts a day before the
    /// first of them, so that it does not drive in the traffic of 1970.
    fn start_near_dates(&mut self) -> bool {
        let problem = &mut self.fleet.problem;
        let spans = problem.tasks.iter().flat_map(|task| task.windows.spans());
        let times = spans.chain(problem.vehicles.iter().map(|vehicle| &vehicle.shift)).flatten();
        let times = times.filter(|&&time| time > 0 && time < NEVER);
        let first = times.copied().min().filter(|&first| first >= FIRST_DATE && !self.has_matrices);
        for vehicle in &mut problem.vehicles {
            vehicle.shift[0] = vehicle.shift[0].max(first.map_or(0, |first| first - 24 * HOUR));
        }
        first.is_some()
    }
}
