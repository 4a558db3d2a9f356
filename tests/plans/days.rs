//! Seeded days with every kind of rule, held against a checker that reads only the tables and single routes.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;
use route_router::{Format, LatLon, Map, Options, Places, PlanOptions, Profile, Time};
use route_testkit::AsciiMap;

use crate::support::{Folder, columns, place_in_sample, sample, written};

struct Order {
    loads: [u32; 2],
    pickup: u32,
    service_s: u32,
    windows: Vec<[u32; 2]>,
    needs_lift: bool,
}

struct Vehicle {
    depot: LatLon,
    /// Without one it ends at its last order.
    end: Option<LatLon>,
    capacities: [u32; 2],
    shift: [u32; 2],
    profile: Profile,
    height_m: Option<f64>,
    has_lift: bool,
    break_s: u32,
    most_orders: usize,
}

fn clock(second: u32) -> String {
    format!("{}:{:02}", second / 3600, second / 60 % 60)
}

/// The seconds since midnight in a time such as `2026-07-01T08:30:05+03:00`.
fn second(stamp: &str) -> u32 {
    assert!(stamp.starts_with("2026-07-01T") && stamp.ends_with("+03:00"), "{stamp}");
    stamp[11..19].split(':').fold(0, |sum, part| sum * 60 + part.parse::<u32>().unwrap())
}

fn random_day(rng: &mut Rng) -> (Vec<Order>, Vec<Vehicle>, [String; 2]) {
    let mut tables = ["id,lat,lon,load,load_kg,pickup,service_min,windows,skills,priority\n", "id,lat,lon,end,capacity,capacity_kg,earliest,latest,profile,height,skills,break_min,max_orders\n"].map(String::from);
    let orders = Vec::from_iter((0..30).map(|id| {
        // They lie round 08:00 and 10:00, when the traffic changes.
        let window = |rng: &mut Rng| {
            Some(7 * 3600 + 60 * rng.u32(20..200)).map(|open| [open, open + 60 * rng.u32(..12)])
        };
        let windows = Vec::from_iter((0..rng.u8(..3)).filter_map(|_| window(rng)));
        let order = Order {
            loads: [rng.u32(..5), rng.u32(..90)],
            pickup: rng.u32(..3),
            service_s: 60 * rng.u32(..9),
            windows,
            needs_lift: rng.u8(..5) == 0,
        };
        let spans = Vec::from_iter(
            order.windows.iter().map(|&[open, close]| format!("{}-{}", clock(open), clock(close))),
        );
        let ([count, kg], skills) = (order.loads, if order.needs_lift { "lift" } else { "" });
        let (place, minutes, priority) = (place_in_sample(rng), order.service_s / 60, rng.u8(..3));
        writeln!(
            tables[0],
            "{id},{place},{count},{kg},{},{minutes},{},{skills},{priority}",
            order.pickup,
            spans.join(";")
        )
        .unwrap();
        order
    }));
    let vehicles =
        Vec::from_iter([Profile::Car, Profile::Truck, Profile::Bike].into_iter().enumerate().map(
            |(id, profile)| {
                let depot = "60.1657,24.9382".parse().unwrap();
                let vehicle = Vehicle {
                    depot,
                    end: [Some(depot), None, Some("60.1742,24.9503".parse().unwrap())]
                        [rng.usize(..3)],
                    capacities: [rng.u32(10..30), rng.u32(200..600)],
                    shift: [7 * 3600 + 600 * rng.u32(..5), 10 * 3600 + 600 * rng.u32(..6)],
                    profile,
                    height_m: (profile == Profile::Truck).then_some(3.1),
                    has_lift: rng.bool(),
                    break_s: 600 * rng.u32(..3),
                    most_orders: rng.usize(6..20),
                };
                let end = vehicle.end.map_or("any".into(), |end| format!("\"{end}\""));
                let ([count, kg], [from, to]) = (vehicle.capacities, vehicle.shift.map(clock));
                let (height, skills) = (
                    vehicle.height_m.map_or(String::new(), |it| it.to_string()),
                    if vehicle.has_lift { "lift" } else { "" },
                );
                writeln!(
                    tables[1],
                    "{id},{depot},{end},{count},{kg},{from},{to},{profile},{height},{skills},{},{}",
                    vehicle.break_s / 60,
                    vehicle.most_orders
                )
                .unwrap();
                vehicle
            },
        ));
    (orders, vehicles, tables)
}

fn plan_csv(map: &Map, [orders, vehicles]: &[String; 2]) -> String {
    let mut options = PlanOptions::default();
    options.date = Some("2026-07-01".into());
    let orders = Places::read("orders", orders.as_bytes()).unwrap();
    let vehicles = Places::read_vehicles("vehicles", vehicles.as_bytes()).unwrap();
    let plan = map.router(Options::default()).unwrap().plan(&orders, &vehicles, &options).unwrap();
    written(|out| plan.write(Format::Csv, out, &Default::default()))
}

const COLUMNS: [&str; 10] = [
    "vehicle",
    "id",
    "lat",
    "lon",
    "arrive",
    "depart",
    "wait_s",
    "distance_m",
    "duration_s",
    "status",
];

/// Checks one vehicle's rows, and gives the orders that it serves.
fn check_run(map: &Map, orders: &[Order], vehicle: &Vehicle, rows: &[[&str; 10]]) -> Vec<usize> {
    let place = |row: &[&str; 10]| format!("{},{}", row[2], row[3]).parse::<LatLon>().unwrap();
    let served = Vec::from_iter(rows.iter().filter_map(|row| row[1].parse::<usize>().ok()));
    let (last, mut breaks) = (&rows[rows.len() - 1], 0);
    assert!(place(&rows[0]) == vehicle.depot && second(rows[0][5]) >= vehicle.shift[0]);
    assert!(
        vehicle.end.is_none_or(|end| place(last) == end) && second(last[5]) <= vehicle.shift[1]
    );
    assert!(!served.is_empty() && served.len() <= vehicle.most_orders);
    let mut on_board =
        [0, 1].map(|unit| served.iter().map(|&order| orders[order].loads[unit]).sum::<u32>());
    let third = (vehicle.shift[1] - vehicle.shift[0]) / 3;
    for [from, to] in rows.windows(2).map(|pair| [&pair[0], &pair[1]]) {
        assert!(
            on_board[0] <= vehicle.capacities[0] && on_board[1] <= vehicle.capacities[1],
            "{to:?}"
        );
        let mut options = Options::default();
        (options.profile, options.what_if.height_m) = (vehicle.profile, vehicle.height_m);
        options.depart = Some(from[5].parse::<Time>().unwrap());
        let single = (place(from) != place(to)).then(|| {
            map.router(options).unwrap().route(&[place(from), place(to)]).unwrap().totals()
        });
        let (metres, seconds) = single.map_or((0.0, 0.0), |leg| (leg.distance_m, leg.duration_s));
        let figure = |column: usize| to[column].parse::<f64>().unwrap();
        assert!(
            (figure(7) - metres).abs() < 0.051 && (figure(8) - seconds).abs() < 0.051,
            "{to:?} {single:?}"
        );
        assert_eq!(second(to[4]), second(from[5]) + seconds.round() as u32, "{to:?}");
        let start = second(to[4]) + figure(6) as u32;
        if let Ok(order) = to[1].parse::<usize>().map(|order| &orders[order]) {
            assert!(
                order.windows.is_empty()
                    || order.windows.iter().any(|&[open, close]| (open..=close).contains(&start)),
                "{to:?}"
            );
            assert!(
                second(to[5]) == start + order.service_s && (vehicle.has_lift || !order.needs_lift),
                "{to:?}"
            );
            on_board = [on_board[0] - order.loads[0] + order.pickup, on_board[1] - order.loads[1]];
        } else if to[9] == "break" {
            assert!(
                (third..=2 * third).contains(&(start - vehicle.shift[0]))
                    && second(to[5]) == start + vehicle.break_s
            );
            breaks += 1;
        }
    }
    let needs_break = vehicle.break_s > 0 && second(last[5]) > vehicle.shift[0] + 2 * third;
    assert!(on_board[0] <= vehicle.capacities[0] && breaks <= 1 && (breaks == 1 || !needs_break));
    served
}

#[test]
fn no_rule_is_broken_and_each_leg_is_the_single_route_at_its_time() {
    let (map, mut rng, mut statuses) =
        (sample(), Rng::with_seed(1), HashMap::<String, usize>::new());
    for _ in 0..8 {
        let (orders, vehicles, tables) = random_day(&mut rng);
        let csv = plan_csv(&map, &tables);
        let (rows, mut seen) = (columns(&csv, COLUMNS), Vec::new());
        rows.iter().for_each(|row| *statuses.entry(row[9].into()).or_default() += 1);
        for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
            match rows[0][0].parse::<usize>() {
                Ok(vehicle) => seen.extend(check_run(&map, &orders, &vehicles[vehicle], rows)),
                Err(_) => seen.extend(rows.iter().map(|row| row[1].parse::<usize>().unwrap())),
            }
        }
        seen.sort_unstable();
        assert!(seen.into_iter().eq(0..orders.len()));
    }
    assert!(
        statuses["ok"] > 180 && statuses["break"] > 4 && statuses["no_room"] > 4,
        "{statuses:?}"
    );
}

#[test]
fn the_same_input_gives_the_same_plan() {
    let (map, tables) = (sample(), random_day(&mut Rng::with_seed(2)).2);
    assert_eq!(plan_csv(&map, &tables), plan_csv(&map, &tables));
}

/// The short road closes for a quarter of an hour, which no hour's table shows.
#[test]
fn a_road_that_closes_between_the_tables_makes_no_vehicle_late() {
    let map = AsciiMap::new(
        "a-b-c-d
           | |
           | |
           | |
           | |
           | |
           e-f",
    )
    .ways(["ab", "cd", "befc"])
    .way("bc", "highway=residential, motor_vehicle:conditional=no @ (09:00-09:15)");
    let folder = Folder::with_map(map.xml());
    let open = |time: &str| {
        let (from, to) = (map.place('a'), map.place('d'));
        folder
            .run(&format!("--map map.osm --from {from} --to {to} --depart 2026-07-01T{time}"))
            .properties()["duration_s"]
            .as_f64()
            .unwrap()
    };
    let (short_s, long_s) = (open("09:20"), open("09:00"));
    assert!(long_s > short_s + 60.0);
    let latest_s = (short_s + 30.0) as u32;
    let orders = format!(
        "id,lat,lon,latest\nurgent,{},9:{:02}:{:02}\nany,{},\n",
        map.place('d'),
        latest_s / 60,
        latest_s % 60,
        map.place('d')
    );
    folder
        .write("orders.csv", orders)
        .write("vans.csv", format!("lat,lon,earliest\n{},9:00\n", map.place('a')));
    let run = folder
        .run("plan orders.csv --vehicles vans.csv --map map.osm --date 2026-07-01 --format csv");
    let rows = columns(run.text(), ["id", "status", "duration_s"]);
    assert_eq!(rows[1], ["any", "ok", &format!("{long_s:.1}")]);
    assert_eq!(rows[3][..2], ["urgent", "window_unreachable"]);
}
