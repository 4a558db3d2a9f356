//! Orders and vehicles as people write them, and the plan in each format.

use crate::support::{Folder, Run, assert_says, columns};

const DEPOT: &str = "60.1657,24.9382";
const NEAR: &str = "60.1668,24.9483";
const FAR: &str = "60.1742,24.9503";

fn plan(orders: &str, vehicles: &str, more: &str) -> (Folder, Run) {
    let folder = Folder::new();
    folder.write("orders.csv", orders).write("vans.csv", vehicles);
    let run = folder.run(&format!("plan orders.csv --vehicles vans.csv --date 2026-07-01 {more}"));
    (folder, run)
}

fn van() -> String {
    format!("id,lat,lon,capacity,earliest,latest,skills\nV,{DEPOT},10,8:00,12:00,lift\n")
}

#[test]
fn an_order_that_is_left_out_says_why_in_every_format() {
    let orders = format!(
        "id,address,load,earliest,latest,skills,priority\nlost,Nowhere Avenue 5,1,,,,\nblank,,1,,,,\nsea,\"60.0,24.0\",1,,,,\n\
         heavy,\"{NEAR}\",11,,,,\nearly,\"{NEAR}\",1,6:00,7:00,,\ncold,\"{NEAR}\",1,,,fridge,\n\
         less,\"{NEAR}\",6,,,,1\nmore,\"{FAR}\",6,,,Lift,2\n"
    );
    let (folder, run) = plan(&orders, &van(), "-o p.csv -o p.html -o p.gpx -o p.txt -o p.geojson");
    assert_says(
        &run.stderr,
        &["\"cold\" is left out: no vehicle has all the skills", "1 stops served and 7 left out"],
    );
    let text = |name| String::from_utf8(folder.read(name)).unwrap();
    let expected = [
        ["depot", "ok"],
        ["more", "ok"],
        ["depot", "ok"],
        ["lost", "not_found"],
        ["blank", "bad_input"],
        ["sea", "no_road_nearby"],
        ["heavy", "load_too_large"],
        ["early", "window_unreachable"],
        ["cold", "no_skill"],
        ["less", "no_room"],
    ];
    assert_eq!(columns(&text("p.csv"), ["id", "status"]), expected);
    for name in ["p.html", "p.gpx", "p.txt", "p.geojson"] {
        assert_says(
            &text(name),
            &["lost", "nothing on the map matches", "blank", "heavy", "no room or time left"],
        );
    }
}

#[test]
fn other_names_and_spellings_give_the_same_plan() {
    let clean = format!(
        "id,lat,lon,load,service_min,earliest,latest\nA,{NEAR},2.5,7.5,14:00,15:00\nB,{FAR},8,5,9:00,9:30\nC,{FAR},4,0,,\n"
    );
    let vans = format!("id,lat,lon,capacity,earliest,latest\nV,{DEPOT},11,8:00,16:00\n");
    let times = |orders: &str, vans: &str| {
        let (_folder, run) = plan(orders, vans, "--format csv");
        format!("{:?}", columns(run.text(), ["vehicle", "id", "arrive", "depart", "status"]))
    };
    let expected = times(&clean, &vans);
    assert_says(&expected, &["T14:07:30+03:00", "no_room"]);
    let [near, far, depot] =
        [NEAR, FAR, DEPOT].map(|place| place.replace(',', ";").replace('.', ","));
    for (orders, vans) in [
        (
            format!(
                "Tuesday's orders\n\nOrder ID;Latitude;Longitude;Weight (kg);Service (s);From;Until\nA;{near};2,5;450;2 pm;15.00\n;;;;;;\nB;{far};8 kg;300;0900;9h30\nC;{far};4;;;\n"
            ),
            format!("Van;Depot Lat;Depot Lon;Max kg;Start;End\nV;{depot};11;08:00:00;4:00 PM\n"),
        ),
        (
            format!(
                "id,lat,lon,Parcels,Stop time,Time window\nA,{NEAR},2.5,0:07:30,14:00-15:00\nB,{FAR},8,5 min,9 to 9:30\nC,{FAR},4,,\n"
            ),
            format!("vehicle,depot,Capacity,shift\nV,\"{DEPOT}\",11,8-16\n"),
        ),
        (
            clean.replace("14:00", "2026-07-01 14:00").replace("9:30", "2026-07-01T06:30Z"),
            format!(
                "id,start_lat,start_lon,end_lat,end_lon,payload,shift_start,shift_end\nV,{DEPOT},{DEPOT},11,8,16\n"
            ),
        ),
    ] {
        assert_eq!(times(&orders, &vans), expected, "{orders}");
    }
}

#[test]
fn a_column_of_minutes_that_is_not_read_gets_a_notice() {
    let said = |heading: &str| {
        let (_, run) = plan(&format!("lat,lon,{heading}\n{NEAR},5\n"), &van(), "");
        run.text();
        run.stderr.contains("stops take no time in this plan")
    };
    assert_eq!(["Minutes", "Time (mins)"].map(said), [true; 2]);
    assert_eq!(["Service minutes", "min order", "floor"].map(said), [false; 3]);
}

/// The clock times at which a plan's vehicles leave each of their stops, depots included.
fn departures(run: &Run) -> Vec<String> {
    columns(run.text(), ["depart"])
        .iter()
        .map(|[time]| time.get(11..16).unwrap_or("").into())
        .collect()
}

#[test]
fn each_row_may_have_its_times_in_either_kind_of_column() {
    let orders =
        format!("id,lat,lon,earliest,latest,window\nA,{NEAR},,,14:00-15:00\nB,{FAR},0.5,0.75,\n");
    let vans = format!("id,lat,lon,shift,latest\nV,{DEPOT},13:00-17:00,\n");
    let times = departures(&plan(&orders, &vans, "--format csv").1);
    assert!(times[..3].iter().all(|time| ("13:00".."17:00").contains(&time.as_str())), "{times:?}");
    assert!(times.iter().any(|time| ("14:00".."15:00").contains(&time.as_str())), "{times:?}");
    let both = orders.replace(",,,14", ",9:00,10:00,14");
    plan(&both, &vans, "").1.fails(1, &["line 2", "\"window\" differs"]);
}

#[test]
fn no_vehicle_leaves_before_the_departure() {
    let orders = format!("lat,lon\n{NEAR}\n");
    let leaves = |time| {
        departures(&plan(&orders, &van(), &format!("--format csv --depart 2026-07-01T{time}")).1)
            .remove(0)
    };
    assert_eq!(["07:00", "10:30"].map(leaves), ["08:00", "10:30"]);
}

#[test]
fn the_place_is_the_one_that_is_meant() {
    let places = |orders: &str, vans: &str| {
        let (_folder, run) = plan(orders, vans, "--format csv");
        format!("{:?}", columns(run.text(), ["lat", "lon", "status"]))
    };
    let (order, depot) = ("id,address\nA,Ludviginkatu 10\n", "id,depot\nV,Eerikinkatu 2\n");
    let expected = places(order, depot);
    for (orders, vans) in [
        (order, "id,depot,Home address\nV,Eerikinkatu 2,Liisankatu 25\n"),
        (order, "id,Driver address\nV,Eerikinkatu 2\n"),
        (order, "id,depot,address\nV,West,Eerikinkatu 2\n"),
        ("id,Ship To,Bill To Address\nA,Ludviginkatu 10,Liisankatu 25\n", depot),
        ("id,address,lat,lon\nA,Ludviginkatu 10,,\n", depot),
    ] {
        assert_eq!(places(orders, vans), expected, "{orders}{vans}");
    }
}

#[test]
fn no_load_or_rule_is_passed_over_in_silence() {
    let orders = format!(
        "id,lat,lon,load_kg,pallets,Delivery Time,phone\nA,{NEAR},1,5,10:00,555\nB,{FAR},1,5,,\n"
    );
    let vans = |columns: &str, cells: &str| {
        format!("id,lat,lon,capacity_kg,{columns}\nV,{DEPOT},9,{cells}\n")
    };
    let (_folder, run) = plan(&orders, &vans("pallets,max_km,year", "6,80,2019"), "--format csv");
    assert_says(run.text(), &["no_room"]);
    assert_says(&run.stderr, &["no account of \"Delivery Time\";", "no account of \"max_km\";"]);
    let (_folder, run) =
        plan(&orders, &vans("break_min,break_earliest", "30,9:00"), "--format text");
    assert_says(&run.stderr, &["any amount of \"pallets\""]);
    assert!(!run.stderr.contains("break"), "{}", run.stderr);
    plan(&orders, &vans("break_earliest", "9:00"), "").1.fails(1, &["line 2", "break_min"]);
}

#[test]
fn a_break_shows_when_it_starts_and_a_date_may_be_a_spreadsheets_number() {
    let folder = Folder::new();
    folder.write(
        "orders.csv",
        format!("lat,lon,earliest,latest,date\n{NEAR},8:30,8:40,46206\n{FAR},11:00,,46206\n"),
    );
    folder.write(
        "vans.csv",
        format!("lat,lon,break_min,break_earliest,break_latest\n{DEPOT},30,9:30,9:45\n"),
    );
    let run = folder.run("plan orders.csv --vehicles vans.csv --format text");
    assert_says(run.text(), &["09:30–10:00"]);
    assert_says(&run.stderr, &["Friday 2026-07-03"]);
}

#[test]
fn what_cannot_work_is_refused_with_its_row() {
    let order = |columns: &str, cells: &str| format!("id,lat,lon,{columns}\nA,{NEAR},{cells}\n");
    let vehicle = |columns: &str, cells: &str| format!("id,lat,lon,{columns}\nV,{DEPOT},{cells}\n");
    let (fine, van) = (order("load", "1"), van());
    let cases: [(&str, &str, i32, &[&str]); 13] = [
        (
            &order("earliest,latest", "11:00,2:00"),
            &van,
            1,
            &["orders.csv: line 2", "before its earliest"],
        ),
        (&order("latest", "noonish"), &van, 1, &["line 2", "latest", "no clock time"]),
        (&order("load", "heavy"), &van, 1, &["line 2", "load", "\"heavy\""]),
        (&order("load", "\"1,500\""), &van, 1, &["line 2", "ambiguous"]),
        (&order("priority", "101"), &van, 1, &["line 2", "0 to 100"]),
        (&order("weight,volume", "1,2"), &van, 1, &["vans.csv", "\"weight\" or \"volume\""]),
        (&order("load_kg", "1"), &vehicle("capacity_t", "1"), 1, &["capacity_t", "load_kg"]),
        (&fine, &vehicle("profile", "sledge"), 2, &["vans.csv: line 2", "sledge"]),
        (&fine, &vehicle("height", "tall"), 2, &["vans.csv: line 2", "height"]),
        (&fine, &vehicle("earliest,latest,break_min", "8:00,9:00,50"), 1, &["line 2", "break"]),
        (&fine, &format!("id,lat,lon\nV,{DEPOT}\nV,{DEPOT}\n"), 1, &["line 3", "another vehicle"]),
        (&fine, "id,depot\nV,Nowhere Avenue 5\n", 3, &["vans.csv: line 2", "its depot"]),
        (&fine, "id,lat,lon\nV,60.0,24.0\n", 3, &["vans.csv: line 2", "road"]),
    ];
    cases
        .into_iter()
        .for_each(|(orders, vans, code, words)| plan(orders, vans, "").1.fails(code, words));
    for option in
        ["--arrive 2026-07-01T12:00", "--no-u-turns", "--details", "--depart 2026-07-02T08:00"]
    {
        plan(&fine, &van, option).1.fails(2, &[option.split(' ').next().unwrap()]);
    }
    let many = format!("lat,lon\n{}", format!("{NEAR}\n").repeat(10_001));
    plan(&many, &van, "").1.fails(1, &["at most 10000 stops"]);
}

#[test]
fn a_table_past_a_limit_is_refused_with_that_limit() {
    let wide = |count| {
        let names = String::from_iter((0..count).map(|unit| format!(",load_{unit}")));
        format!("lat,lon{names}\n{NEAR}{}", ",1".repeat(count))
    };
    let rows =
        |count, note: &str| format!("lat,lon,note\n{}", format!("{NEAR},{note}\n").repeat(count));
    for (orders, limit) in [
        (rows(10_001, ""), "line 10002: a plan has at most 10000 stops"),
        (rows(40, &"a".repeat(1_000_000)), "32 MiB of text"),
        (wide(201), "at most 200 units"),
        (wide(501), "at most 500 own columns"),
    ] {
        plan(&orders, &format!("lat,lon\n{DEPOT}"), "").1.fails(1, &["orders.csv", limit]);
    }
    plan(&rows(1, ""), &rows(2001, ""), "").1.fails(1, &["vans.csv", "at most 2000 vehicles"]);
}

#[test]
fn a_what_if_and_the_traffic_apply_to_every_leg() {
    let orders = format!("id,lat,lon\nA,{FAR}\n");
    let single = |more: &str| {
        Folder::new()
            .run(&format!("--from {DEPOT} --to {FAR} --depart 2026-07-01T08:00 {more}"))
            .properties()
    };
    let closed = format!("--close {}", single("")["ways"][6]);
    let mut durations = Vec::new();
    for more in ["", &closed, "--traffic free", "--optimize distance --profile bike", "--curb"] {
        let duration =
            plan(&orders, &van(), more).1.json()["features"][2]["properties"]["duration_s"].take();
        assert_eq!(duration, single(more)["duration_s"], "{more}");
        durations.push(duration);
    }
    assert!(durations[1..4].iter().all(|other| *other != durations[0]));
}

#[test]
fn each_vehicle_gets_a_file_and_text_stays_text() {
    let orders = format!("id,lat,lon,name,load\n=1+1,{NEAR},</script><b>&,1\nB,{FAR},@SUM(A1),1\n");
    let vans = format!("id,lat,lon,capacity\n../up,{DEPOT},1\n<i>,{DEPOT},1\nspare,{DEPOT},1\n");
    let (folder, run) = plan(&orders, &vans, "-o {vehicle}.gpx -o all.csv -o all.html");
    run.text();
    let text = |name| String::from_utf8(folder.read(name)).unwrap();
    let tracks = ["---up.gpx", "-i-.gpx"].map(text);
    assert!(
        tracks.iter().all(|gpx| gpx.matches("<trk>").count() == 1)
            && !folder.path("spare.gpx").exists()
    );
    assert_says(&tracks.concat(), &["&lt;/script&gt;&lt;b&gt;&amp;", "<name>&lt;i&gt;</name>"]);
    assert_says(&text("all.csv"), &[",'=1+1,", ",'@SUM(A1),"]);
    assert!(
        !text("all.html").contains("</script><b>")
            && text("all.html").contains("Not needed: spare")
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_plan_so_far() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let (folder, _) = plan(&format!("id,lat,lon\nA,{NEAR}\nB,{FAR}\n"), &van(), "");
    let mut command =
        folder.command("plan orders.csv --vehicles vans.csv --seconds 600 --format csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap());
    said.read_line(&mut String::new()).unwrap();
    // Linux lists the signals that a process handles, and SIGINT is the second bit.
    let is_listening = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:"))?;
        Some(u64::from_str_radix(mask.trim(), 16).ok()? & 2 != 0)
    };
    while !is_listening()
        .unwrap_or_else(|| (std::thread::sleep(std::time::Duration::from_secs(5)), true).1)
    {
        std::thread::yield_now();
    }
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    let (output, mut rest) = (child.wait_with_output().unwrap(), String::new());
    said.read_to_string(&mut rest).unwrap();
    assert!(output.status.success() && rest.contains("best plan so far"), "{rest}");
    assert_eq!(columns(str::from_utf8(&output.stdout).unwrap(), ["status"]), [["ok"]; 4]);
}

#[test]
fn a_trip_stays_at_its_stops_and_has_the_same_sheet() {
    let folder = Folder::new();
    folder.write(
        "stops.csv",
        format!(
            "id,address,service_min\nDepot,\"{DEPOT}\",\nA,\"{NEAR}\",70\nlost,Nowhere Avenue 5,5\n"
        ),
    );
    let run = folder.run("trip stops.csv --depart 2026-07-01T07:00 --format csv --details");
    let rows = columns(run.text(), ["arrive", "depart", "duration_s"]);
    assert!(
        rows[1][0].starts_with("2026-07-01T07:0") && rows[1][1].starts_with("2026-07-01T08:1"),
        "{rows:?}"
    );
    let back = |time: &str| {
        folder.run(&format!("--from {NEAR} --to {DEPOT} --depart {time}")).properties()["duration_s"].as_f64()
    };
    assert!(rows[2][2].parse().ok() == back(rows[1][1]) && back(rows[1][1]) != back(rows[1][0]));
    let late = folder.run(&format!("trip stops.csv --arrive {}", rows[2][0])).properties();
    assert!(late["arrive"] == rows[2][0] && late["service_s"] == 4200, "{late}");
    assert!(
        ["2026-07-01T07:00:00", "2026-07-01T06:59:59"]
            .contains(&&late["depart"].as_str().unwrap()[..19])
    );
    let page = folder.run("trip stops.csv --depart 2026-07-01T07:00 --format html");
    assert_says(
        page.text(),
        &[r#""left_out":[{"number":"","is_order":false,"title":"lost""#, r#""depart":"08:1"#],
    );
}
