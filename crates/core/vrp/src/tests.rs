//! Small seeded problems, against trying every plan with a checker that shares no code with the search.

use fastrand::Rng;

use crate::*;

const PLACES: usize = 7;

/// Travel that need not keep to the triangle inequality, and every kind of rule but breaks.
fn random(rng: &mut Rng) -> Problem {
    let mut travel = Travel::new(PLACES);
    let cells = (0..=PLACES)
        .flat_map(|from| (0..=PLACES).map(move |to| from != to && from.max(to) < PLACES));
    let figures =
        |rng: &mut Rng| cells.clone().map(|moves| u32::from(moves) * rng.u32(50..100)).collect();
    (travel.durations, travel.distances) = (figures(rng), figures(rng));
    let mut problem = Problem { units: 2, travel: vec![travel], ..Problem::default() };
    let task = |rng: &mut Rng, delivery: [i64; 2], pickup: [i64; 2]| {
        let span =
            |rng: &mut Rng| Some(rng.i64(0..400) * SECOND).map(|open| [open, open + 120 * SECOND]);
        let windows = Windows::new(Vec::from_iter((0..rng.u8(..3)).filter_map(|_| span(rng))));
        let stays = (0..2)
            .map(|_| Stay { setup: rng.i64(0..20) * SECOND, service: rng.i64(0..30) * SECOND })
            .collect();
        Task {
            order: 0,
            place: rng.usize(..PLACES),
            windows,
            stays,
            delivery: delivery.into(),
            pickup: pickup.into(),
        }
    };
    while problem.tasks.len() < 5 {
        let [load, other] = [0; 2].map(|_| [rng.i64(0..4), rng.i64(0..4)]);
        let tasks = match rng.u8(..3) {
            0 => vec![task(rng, [0; 2], load), task(rng, load, [0; 2])],
            _ => vec![task(rng, load, other)],
        };
        problem.add(tasks, Vec::from_iter((rng.u8(..4) == 0).then_some(1)), rng.u32(..2));
    }
    for kind in 0..2 {
        let [start, end] = [0; 2].map(|_| (rng.u8(..4) > 0).then(|| rng.usize(..PLACES)));
        let [fixed, per_km, per_task_hour] =
            [60, 900, 3600].map(|most| f64::from(rng.u32(..2) * most));
        let limits = Limits {
            tasks: rng.usize(2..7),
            travel_time: rng.i64(200..700) * SECOND,
            metres: rng.i64(200..700),
        };
        problem.vehicles.push(Vehicle {
            pace: rng.i64(80..=120),
            shift: [0, rng.i64(400..900) * SECOND],
            capacity: vec![rng.i64(3..9), rng.i64(3..9)],
            skills: Vec::from_iter(rng.bool().then_some(1)),
            costs: Costs { fixed, per_km, per_task_hour, ..Costs::default() },
            limits: if rng.bool() { limits } else { Limits::default() },
            ..Vehicle { kind, start, end, ..Vehicle::default() }
        });
    }
    problem
}

/// What a tour costs, unless it breaks a rule.
fn checked(problem: &Problem, vehicle: &Vehicle, tour: &[usize]) -> Option<f64> {
    let (travel, tasks) =
        (&problem.travel[0], Vec::from_iter(tour.iter().map(|&task| &problem.tasks[task])));
    let orders = || tasks.iter().map(|task| &problem.orders[task.order]);
    let is_whole = |order: &Order| {
        tour.iter().copied().filter(|task| order.tasks.contains(task)).eq(order.tasks.clone())
    };
    let is_skilled =
        |order: &Order| order.skills.iter().all(|skill| vehicle.skills.contains(skill));
    let mut is_sound =
        orders().all(is_whole) && orders().all(is_skilled) && tour.len() <= vehicle.limits.tasks;
    for unit in 0..2 {
        let jobs = tasks.iter().filter(|task| problem.orders[task.order].tasks.len() == 1);
        let mut load: i64 = jobs.map(|job| job.delivery[unit]).sum();
        for change in
            [0].into_iter().chain(tasks.iter().map(|task| task.pickup[unit] - task.delivery[unit]))
        {
            load += change;
            is_sound &= load <= vehicle.capacity[unit];
        }
    }
    let (mut at, mut now, mut driven, mut metres, mut work) = (vehicle.start, 0, 0, 0, 0);
    for task in tasks.iter().map(Some).chain([None]) {
        let to = task.map_or(vehicle.end, |task| Some(task.place));
        if let (Some(from), Some(to)) = (at, to) {
            let time = i64::from(travel.durations[from * (PLACES + 1) + to]) * vehicle.pace;
            (now, driven) = (now + time, driven + time);
            metres += i64::from(travel.distances[from * (PLACES + 1) + to]);
        }
        if let Some(task) = task {
            now = task
                .windows
                .spans()
                .iter()
                .filter(|span| now <= span[1])
                .map(|span| now.max(span[0]))
                .min()?;
            let stay = task.stays[vehicle.kind];
            let length = stay.service + if at == to { 0 } else { stay.setup };
            (at, now, work) = (to, now + length, work + length);
        }
    }
    let (costs, limits) = (vehicle.costs, vehicle.limits);
    is_sound &= now <= vehicle.shift[1] && driven <= limits.travel_time && metres <= limits.metres;
    let by_time = (driven as f64 * costs.per_hour + work as f64 * costs.per_task_hour) / 360_000.0;
    match tour {
        [] => Some(0.0),
        _ => is_sound.then_some(costs.fixed + by_time + metres as f64 * costs.per_km / 1000.0),
    }
}

/// Less is better: the priority and the tasks that are served, negated, and then the cost in millionths.
fn score(problem: &Problem, tours: &[Vec<usize>]) -> Option<(i64, i64, i64)> {
    let costs =
        problem.vehicles.iter().zip(tours).map(|(vehicle, tour)| checked(problem, vehicle, tour));
    let priorities =
        tours.concat().into_iter().map(|task| problem.orders[problem.tasks[task].order].priority);
    let cost = (costs.sum::<Option<f64>>()? * 1e6).round() as i64;
    Some((-i64::from(priorities.sum::<u32>()), -(tours.concat().len() as i64), cost))
}

/// The best score with the tasks from `next` on put anywhere, or nowhere.
fn best(problem: &Problem, tours: &mut [Vec<usize>], next: usize) -> Option<(i64, i64, i64)> {
    if next == problem.tasks.len() {
        return score(problem, tours);
    }
    let mut scores = vec![best(problem, tours, next + 1)];
    for vehicle in 0..tours.len() {
        for at in 0..=tours[vehicle].len() {
            tours[vehicle].insert(at, next);
            scores.push(best(problem, tours, next + 1));
            tours[vehicle].remove(at);
        }
    }
    scores.into_iter().flatten().min()
}

fn solved(problem: &Problem, share: f64) -> Vec<Vec<usize>> {
    solve(
        problem,
        &[],
        &Effort {
            budget: Budget::Work(share),
            is_warm: false,
            is_stopped: &|| false,
            progress: &|_| {},
        },
    )
}

#[test]
fn small_problems_get_the_best_plan_that_there_is() {
    let mut rng = Rng::with_seed(1);
    for case in 0..60 {
        let problem = random(&mut rng);
        let tours = solved(&problem, 1.0);
        assert_eq!(
            score(&problem, &tours),
            best(&problem, &mut [vec![], vec![]], 0),
            "case {case}: {tours:?}"
        );
        for (vehicle, tour) in tours.iter().enumerate().filter(|(_, tour)| !tour.is_empty()) {
            let steps = problem
                .schedule_by_table(vehicle, tour, problem.latest_start(vehicle, tour, 0))
                .unwrap();
            let cost = checked(&problem, &problem.vehicles[vehicle], tour).unwrap();
            assert!((problem.cost(vehicle, &steps) - cost).abs() < 1e-6, "case {case}");
        }
    }
}

#[test]
fn a_large_plan_is_the_same_on_any_number_of_cores() {
    let (mut rng, places) = (Rng::with_seed(2), 450);
    let points = Vec::from_iter((0..=places).map(|_| [rng.f64(), rng.f64()]));
    let mut travel = Travel::new(places);
    let seconds = |a: &[f64; 2], b: &[f64; 2]| (1000.0 * (a[0] - b[0]).hypot(a[1] - b[1])) as u32;
    travel.durations =
        points.iter().flat_map(|a| points.iter().map(move |b| seconds(a, b))).collect();
    let vehicle =
        Vehicle { start: Some(0), end: Some(0), capacity: vec![20], ..Vehicle::default() };
    let mut problem = Problem {
        units: 1,
        travel: vec![travel],
        vehicles: vec![vehicle; 30],
        ..Problem::default()
    };
    for place in 1..places {
        problem.add(
            [Task { place, delivery: vec![1], pickup: vec![0], ..Task::default() }],
            Vec::new(),
            0,
        );
    }
    let on = |cores| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(cores)
            .build()
            .unwrap()
            .install(|| solved(&problem, 0.005))
    };
    let tours = on(1);
    assert_eq!(tours, on(3));
    let mut served = tours.concat();
    served.sort_unstable();
    assert!(served.into_iter().eq(0..places - 1) && tours.iter().all(|tour| tour.len() <= 20));
}

#[test]
fn a_leg_changes_speed_with_the_hour_and_never_overtakes_an_earlier_one() {
    let mut travel = Travel::by_hour(2, 0, &[0, 1]);
    travel.durations =
        [100, 50].into_iter().flat_map(|seconds| [0, seconds, 0, 0, 0, 0, 0, 0, 0]).collect();
    let time = |depart| travel.leg(&Vehicle::default(), [Some(0), Some(1)], depart).unwrap().time;
    // 40 s for the first 40%, and 30 s for the rest.
    assert_eq!(
        [0, HOUR - 40 * SECOND, HOUR].map(time),
        [100, 70, 50].map(|seconds| seconds * SECOND)
    );
    assert!((3400..3700).map(|second| second * SECOND + time(second * SECOND)).is_sorted());
}
