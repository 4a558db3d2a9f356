use super::*;

fn site(lat: i32, lon: i32) -> Site {
    let point = Point { lat_e7: lat * 10_000_000, lon_e7: lon * 10_000_000 };
    Site::new(point)
}

fn local(site: &Site, time: &str) -> Timestamp {
    site.zone.to_timestamp(time.parse().unwrap()).unwrap()
}

#[test]
fn conditions_hold_in_local_time_however_they_are_spelt() {
    // 1 July 2026 is a Wednesday.
    let table = [
        ("Mo-Fr 07:00-09:30", "2026-07-01T09:29", "2026-07-01T09:30"),
        ("Monday – Friday 7:00 - 9:30", "2026-01-07T07:00", "2026-07-04T08:00"),
        ("mon-fri 07:00-09:00,Sat 10:00-12:00", "2026-07-04T11:00", "2026-07-04T08:00"),
        ("07:00-09:00; 16:00-18:00", "2026-07-01T08:00", "2026-07-01T12:00"),
        ("Mo-Fr 07:00-09:00; Mo-Fr 16:00-18:00", "2026-07-01T08:00", "2026-07-04T17:00"),
        ("Mo-Sa 08:00-20:00; We 08:00-12:00", "2026-07-02T14:00", "2026-07-01T14:00"),
        ("Fr 22:00-06:00", "2026-07-04T05:00", "2026-07-03T05:00"),
        ("Nov-Apr", "2027-01-15T11:00", "2026-07-15T11:00"),
        ("October 15-May 15", "2027-05-15T23:00", "2026-10-14T23:00"),
        ("15 Oct - 15 May", "2027-05-15T23:00", "2026-10-14T23:00"),
        ("2026 Jun 01-2026 Aug 31", "2026-07-01T12:00", "2027-07-01T12:00"),
        ("2026-06-01 - 2026-08-31", "2026-07-01T12:00", "2027-07-01T12:00"),
        ("winter", "2027-01-15T11:00", "2026-07-15T11:00"),
        ("Mo-Fr 07:00-18:00; PH off", "2026-04-30T08:00", "2026-05-01T08:00"),
        ("Su,PH", "2026-10-03T12:00", "2026-10-10T12:00"),
        ("Mo-Fr 08:00-18:00; Sa, Su off", "2026-07-01T08:00", "2026-07-04T23:00"),
        ("Mo, We, Fr 08:00-10:00", "2026-07-01T08:00", "2026-06-29T12:00"),
        ("Su 00:00-24:00; 22:00-05:00", "2026-07-01T23:00", "2026-07-01T12:00"),
        ("Su 00:00-24:00; 22:00-05:00", "2026-07-05T12:00", "2026-07-06T05:00"),
        ("Mo-Fr 08:00-18:00; Su 22:00-06:00", "2026-07-06T05:00", "2026-07-06T07:00"),
        ("2026 Dec-2027 Mar", "2027-03-31T12:00", "2027-12-06T12:00"),
        ("2026 Dec", "2026-12-31T12:00", "2027-12-06T12:00"),
        ("2026 Jun-Aug", "2026-08-31T12:00", "2027-07-06T12:00"),
        ("Oct 2026 - Mar 2027", "2027-03-31T12:00", "2027-10-06T12:00"),
        ("1.6.2026-31.8.2026 07:00-17:00", "2026-07-01T12:00", "2026-07-01T18:00"),
        ("June 1st, 2026 to August 31st, 2026", "2026-07-01T12:00", "2027-07-01T12:00"),
        ("2026-2027", "2027-12-31T12:00", "2028-01-01T20:26"),
        ("2026 Jun 15+", "2030-01-01T12:00", "2026-06-14T12:00"),
        ("Dec 24, 26", "2026-12-26T12:00", "2026-12-25T12:00"),
        ("Nov 15-Mar", "2027-03-31T12:00", "2026-11-14T12:00"),
        ("Mo-Fr 9-12, 15-17; Sa-Su 24 h", "2026-07-01T16:00", "2026-07-01T13:00"),
        ("7.30 - 17.00", "2026-07-01T07:30", "2026-07-01T07:29"),
        ("10:30:00-12:30:00", "2026-07-01T10:30", "2026-07-01T12:30"),
        ("2000-0600", "2026-07-01T21:00", "2026-07-01T12:00"),
        ("7am-9am, 4-6pm weekdays", "2026-07-01T17:00", "2026-07-01T05:00"),
        ("Di-Do 7h30-9h", "2026-07-01T07:30", "2026-07-03T07:30"),
        ("Mo-Fr 07:00-09:00 Sa 10:00-12:00", "2026-07-04T11:00", "2026-07-04T08:00"),
        ("08:00-18:00; We 12:00-13:00 off", "2026-07-02T12:30", "2026-07-01T12:30"),
        ("Jun-Oct Fr[1]", "2026-07-03T12:00", "2026-07-10T12:00"),
        ("Nov-Mar off", "2026-07-01T12:00", "2026-12-01T12:00"),
        ("Mo-Fr 08:00-18:00; Sa \"ask\"", "2026-07-01T12:00", "2026-07-01T03:00"),
        ("sunset-sunrise", "2026-12-21T17:00", "2026-06-21T20:30"),
    ];
    let munich = site(48, 11);
    for (text, inside, outside) in table {
        let hours = Hours::parse(text).unwrap_or_else(|| panic!("{text} is not read"));
        let holds = [inside, outside].map(|time| hours.holds(&munich, local(&munich, time)));
        assert_eq!(holds, [Some(true), Some(false)], "{text}");
    }
    let otago = site(-45, 169);
    let july = local(&otago, "2026-07-15T11:00");
    assert_eq!(Hours::parse("winter").unwrap().holds(&otago, july), Some(true));
    for text in [
        "",
        "snow",
        "when the flag is up",
        "\"by appointment\"",
        "25:99-26:00",
        "é:é",
        "1.11-30.04",
    ] {
        assert!(Hours::parse(text).is_none(), "{text}");
    }
}

#[test]
fn nothing_changes_before_the_next_change_even_as_the_clocks_do() {
    let munich = site(48, 11);
    for text in ["Su 01:30-05:00", "Mo-Sa 22:00-06:00", "sunset-sunrise", "Nov-Apr"] {
        let (hours, start) = (Hours::parse(text).unwrap(), local(&munich, "2026-03-28T20:00"));
        let mut steady = (hours.holds(&munich, start), hours.next_change(&munich, start));
        for now in (0..1000).map(|minutes| start + SignedDuration::from_mins(minutes)) {
            if now >= steady.1 {
                steady = (hours.holds(&munich, now), hours.next_change(&munich, now));
            }
            assert!(hours.holds(&munich, now) == steady.0 && steady.1 > now, "{text}: {now}");
        }
    }
}

#[test]
fn public_holidays_are_those_of_the_region() {
    let table = [
        ("London", 51.5, -0.12, "2027-03-29", true),
        ("London", 51.5, -0.12, "2027-12-28", true),
        ("Edinburgh", 55.95, -3.19, "2027-03-29", false),
        ("Edinburgh", 55.95, -3.19, "2027-08-02", true),
        ("Heidelberg", 49.41, 8.69, "2027-01-06", true),
        ("Frankfurt", 50.11, 8.68, "2027-01-06", false),
        ("Frankfurt", 50.11, 8.68, "2027-05-27", true),
        ("Berlin", 52.52, 13.4, "2027-03-08", true),
        ("Potsdam", 52.39, 13.03, "2027-03-08", false),
        ("Dresden", 51.05, 13.74, "2027-11-17", true),
        ("Strasbourg", 48.58, 7.73, "2027-03-26", true),
        ("Colmar", 48.08, 7.36, "2027-03-26", true),
        ("Paris", 48.86, 2.35, "2027-03-26", false),
        ("Zürich", 47.37, 8.54, "2027-03-26", true),
        ("Lugano", 46.0, 8.95, "2027-03-26", false),
        ("Barcelona", 41.39, 2.16, "2026-09-11", true),
        ("Las Palmas", 28.11, -15.43, "2026-05-30", true),
        ("Athens", 37.98, 23.73, "2027-05-03", true),
        ("Portland", 45.52, -122.68, "2027-11-25", true),
        ("Melbourne", -37.81, 144.96, "2027-11-02", true),
        ("Bangkok", 13.75, 100.5, "2027-04-13", true),
        ("Kuala Lumpur", 3.15, 101.69, "2027-08-31", true),
    ];
    let hours = Hours::parse("PH").unwrap();
    for (name, lat, lon, day, expected) in table {
        let site = Site::new(Point::from_degrees(lat, lon));
        let noon = local(&site, &format!("{day}T12:00"));
        assert_eq!(hours.holds(&site, noon), Some(expected), "{name}, {day}");
        assert_eq!(hours.holds(&site.without_holidays(), noon), Some(false));
    }
}

#[test]
fn there_is_doubt_only_where_an_unknown_day_would_change_the_answer() {
    let (munich, sea) = (site(48, 11), site(30, -40));
    let (milan, mannheim) = (Point::from_degrees(45.46, 9.19), Point::from_degrees(49.49, 8.46));
    let (milan, mannheim) = (Site::new(milan), Site::new(mannheim));
    let (public, school) = (Some(Doubt::PublicHolidays), Some(Doubt::SchoolHolidays));
    let table = [
        ("Mo-Fr 07:00-09:00; SH off", &munich, "2026-07-01T08:00", school),
        ("Mo-Fr 07:00-09:00; SH off", &munich, "2026-07-01T12:00", None),
        ("Su,PH", &munich, "2026-07-01T12:00", None),
        ("Su,PH", &munich, "2050-07-01T12:00", public),
        ("Su,PH", &sea, "2026-07-01T12:00", public),
        ("Su,PH", &sea, "2026-07-05T12:00", None),
        ("Su,PH", &milan, "2026-12-07T12:00", public),
        ("Su,PH", &milan, "2026-12-08T12:00", None),
        // The state's border runs through the town.
        ("Su,PH", &mannheim, "2027-01-06T12:00", public),
        ("08:00-18:00 || \"ask\"", &munich, "2026-07-01T12:00", None),
        ("08:00-18:00 || \"ask\"", &munich, "2026-07-01T20:00", Some(Doubt::Unreadable)),
    ];
    for (text, site, time, expected) in table {
        let doubt = Hours::parse(text).unwrap().doubt(site, local(site, time));
        assert_eq!(doubt, expected, "{text} at {time}");
    }
}

#[test]
fn no_text_makes_reading_or_evaluating_panic() {
    let words = "Mo Su PH SH Jan Feb easter week 1 5 24 31 53 99 2026 9999 0000 07:00 24:00 47:30 \
            sunset dawn (sunset+04:00) (dawn-04:00) off pm h days \"a\" é - - - , ; : + / ( ) [ ] ||";
    let (words, rng) = (Vec::from_iter(words.split(' ')), &mut fastrand::Rng::with_seed(1));
    let (sites, mut read) = ([site(48, 11), site(69, 19)], 0);
    for _ in 0..20_000 {
        let text = Vec::from_iter((0..rng.usize(1..8)).map(|_| *rng.choice(&words).unwrap()));
        let Some(hours) = Hours::parse(&text.join(" ")) else { continue };
        let now = Timestamp::from_second(rng.i64(1_760_000_000..1_800_000_000)).unwrap();
        let site = rng.choice(&sites).unwrap();
        let last = hours.next_change(site, now) - SignedDuration::from_secs(1);
        assert_eq!(hours.holds(site, last.max(now)), hours.holds(site, now), "{text:?} {now}");
        read += 1;
    }
    assert!(read > 500, "{read}");
}

#[test]
fn a_condition_knows_whether_it_recurs() {
    let texts = ["2000-0600; PH off", "Nov-Apr", "Su[1]", "dusk-dawn", "1.6.2026-31.8.2026"];
    let hours = texts.map(|text| Hours::parse(text).unwrap());
    assert_eq!(hours.each_ref().map(Hours::is_weekly), [true, false, false, false, false]);
    assert_eq!(hours.each_ref().map(Hours::is_dated), [false, false, false, false, true]);
}
