//! Addresses as people write them, and their grades.

use route_graph::Point;
use route_names::Resolution;

use crate::atlas::{Atlas, Cell, Indexed, at};

/// The status, and where the match is.
fn graded(indexed: &Indexed, text: &str) -> (&'static str, Option<Point>) {
    match indexed.resolve(text, &[]) {
        Resolution::One(found) => (found.status(), Some(Point::of(found.place))),
        Resolution::Several(_) => ("ambiguous", None),
        Resolution::Nothing => ("not_found", None),
    }
}

#[track_caller]
fn assert_ok(indexed: &Indexed, cases: &[(&str, Cell)]) {
    let texts = cases.iter().flat_map(|&(texts, cell)| texts.split('|').map(move |t| (t, cell)));
    let wrong = texts.filter(|&(text, cell)| graded(indexed, text) != ("ok", Some(at(cell))));
    let wrong = Vec::from_iter(wrong.map(|(text, _)| (text, graded(indexed, text))));
    assert_eq!(wrong, []);
}

#[track_caller]
fn assert_status(indexed: &Indexed, status: &str, texts: &str) {
    let all = texts.split('|').map(|text| (text, graded(indexed, text).0));
    assert_eq!(Vec::from_iter(all.filter(|found| found.1 != status)), []);
}

/// A town, and a village 22 km away.
fn shire() -> Indexed {
    let mut atlas = Atlas::default();
    atlas.place((0, 0), "place=town|name=Oakham");
    atlas.place((2000, 0), "place=village|name=Thornby");
    atlas.street(&[(0, 0), (0, 90)], "name=Bridge Street");
    atlas.street(&[(50, 0), (50, 90)], "name=Oakham Road");
    atlas.street(&[(90, 0), (90, 90)], "name=Nullarbor Close");
    atlas.street(&[(2000, 0), (2000, 90)], "name=Green Lane");
    for (cell, number, street, postcode) in [
        ((1, 10), "2", "Bridge Street", "OK10 2AB"),
        ((1, 80), "64", "Bridge Street", "OK10 2AD"),
        ((1, 50), "Unit 7", "Bridge Street", "OK10 2AD"),
        ((51, 10), "12", "Oakham Road", "OK10 5XY"),
        ((2001, 10), "5", "Green Lane", "OK44 1AA"),
    ] {
        let tags = format!("addr:housenumber={number}|addr:street={street}");
        atlas.place(cell, &format!("{tags}|addr:postcode={postcode}"));
    }
    atlas.place((2005, 5), "railway=station|name=Green Lane 5");
    atlas.place((2, 2), "railway=station|name=Oakham|addr:street=Bridge Street");
    atlas.place((9, 9), "building=apartments|name=Flat 2");
    atlas.index()
}

#[test]
fn flats_notes_and_counties_do_not_hide_the_house() {
    let texts = "Flat 2 64 Bridge Street Oakham OK10 2AD|2/64 Bridge St|64 Bridge St Apt 2, Oakham|\
        64 Bridge Street #2|2nd floor, 64 Bridge Street|Bridge Street 64|64, OK10 2AD|ok102ad 64|\
        Ms A Green, 64 Bridge Street (side door), Oakham, Rutland, OK10 2AD, United Kingdom|\
        64 BRIDGE STREET OAKHAM RUTLAND OK1O 2AD|64 Bridge Road, OK10 2AD|\
        64 Brigde Street\nOkaham|64 Bridge Street, please ring twice|64 Bridge Street, OK10|\
        64 Bridge Street, NULL, Oakham|64 Bridge Street, Oakham, OK10 9ZZ";
    assert_ok(
        &shire(),
        &[
            (texts, (1, 80)),
            ("Unit 7, Bridge Street", (1, 50)),
            ("Green Lane 5|5 Green Road, Thornby", (2001, 10)),
        ],
    );
}

#[test]
fn what_the_map_contradicts_is_refused() {
    let texts = "64 Bridge Street, Bristol|64 Bridge Street Bristol|64 Bridge Street, Thornby|\
        64 Bridge Street, OK44 1AA|64 Bridge Street, Oakham, BS1 2AW|64 Bridge Street, Bristol, UK|\
        12 Quarry Road, Oakham|12 Quarry Road Oakham|12 Quarry Road, OK10 5XY|\
        Quarry Road 12, OK10 5XY|NULL|n/a, Oakham|5 Green Lane, Oakham|Quarry Road 5 Green";
    assert_status(&shire(), "not_found", texts);
}

#[test]
fn a_weak_match_is_approximate() {
    let texts = "66 Bridge Street, Oakham|Nullar|64 Bridge Road|3, OK10 2AD|\
        Flat 2, Bridge Street, Oakham|Rose Cottage, Bridge Street, Oakham|\
        64 Bridge Street, Oakham Magna";
    assert_status(&shire(), "approximate", texts);
}

#[test]
fn a_boundary_says_which_town_a_street_is_in() {
    let mut atlas = Atlas::default();
    atlas.place((0, 90), "place=village|name=Valmont");
    atlas.boundary([(-100, -300), (100, 100)], "admin_level=8|name=Valmont");
    atlas.boundary([(-100, 100), (100, 500)], "admin_level=8|name=Clairac");
    atlas.street(&[(0, -200), (0, -180)], "name=Rue Haute");
    atlas.street(&[(0, 110), (0, 130)], "name=Rue Haute");
    atlas.street(&[(20, 110), (20, 130)], "name=Rue Basse");
    let indexed = atlas.index();
    assert_ok(&indexed, &[("Rue Haute, Valmont", (0, -190)), ("Rue Haute Clairac", (0, 120))]);
    assert_status(&indexed, "not_found", "Rue Basse, Valmont");
    assert_eq!(indexed.one("Rue Basse").label, "Rue Basse, Clairac");
}

#[test]
fn a_postal_town_is_not_its_neighbour() {
    let mut atlas = Atlas::default();
    for (row, town, street) in [(0, "Altheim", "Lindenweg"), (100, "Neuheim", "Kirchgasse")] {
        atlas.street(&[(row, 0), (row, 20)], &format!("name={street}"));
        atlas.place((row, 5), &format!("addr:street={street}|addr:housenumber=3|addr:city={town}"));
    }
    let indexed = atlas.index();
    let texts = "Lindenweg 3, 69117 Altheim|Lindenweg 3 D-69117 Altheim|Lindenweg, 3 - 69117 Altheim|Herr Max Vogel, Lindenweg 3/12, 2. OG, Altheim";
    assert_ok(&indexed, &[(texts, (0, 5))]);
    assert_status(&indexed, "not_found", "Lindenweg 3, Neuheim|Lindenweg 3, 20095 Hamburg");
}

#[test]
fn numbers_as_other_countries_write_them() {
    let mut atlas = Atlas::default();
    atlas.street(&[(0, 0), (0, 100)], "name=Birch Road");
    atlas.place_on_way((2, 100), "addr:housenumber=1");
    atlas.place_on_way((2, 0), "addr:housenumber=21");
    atlas.way(&[(2, 0), (2, 50), (2, 100)], "addr:interpolation=odd|addr:street=Birch Road");
    atlas.street(&[(20, 0), (20, 100)], "name=Лесная улица");
    for (east, number) in [(10, "7"), (40, "7 к1"), (70, "7 с1"), (90, "7 литА")] {
        atlas.place((21, east), &format!("addr:street=Лесная улица|addr:housenumber={number}"));
    }
    atlas.place((41, 10), "addr:street=45th Street|addr:housenumber=30-18");
    let blocks = "addr:quarter=本町|addr:neighbourhood=三丁目|addr:housenumber=9";
    atlas.place((60, 10), &format!("{blocks}|addr:block_number=1"));
    atlas.place((60, 30), &format!("{blocks}|addr:block_number=2"));
    atlas.street(&[(80, 0), (80, 20)], "name=Кнеза Милоша");
    atlas.street(&[(90, 0), (90, 20)], "name=Takovska");
    atlas.street(&[(100, 0), (100, 20)], "name=Αθηνάς");
    let indexed = atlas.index();
    assert_ok(
        &indexed,
        &[
            ("7 Birch Road|1203-7 Birch Rd", (2, 70)),
            ("ул. Лесная, д. 7, кв. 1|Lesnaya ulitsa 7", (21, 10)),
            ("ул. Лесная, д. 7, корп. 1, кв. 5|Лесная 7к1", (21, 40)),
            ("Лесная улица, дом 7, строение 1", (21, 70)),
            ("Лесная ул. 7, литера А", (21, 90)),
            ("3018 45th St|30-18 45th Street|30 18 45th Street", (41, 10)),
            ("本町三丁目2-9|本町3丁目2番9号|本町３－２－９|本町3-2-9-401", (60, 30)),
            ("Kneza Miloša|Kneza Milosha", (80, 10)),
            ("Таковска", (90, 10)),
            ("Athinas", (100, 10)),
        ],
    );
    assert_status(&indexed, "approximate", "8 Birch Road|Лесная улица 7 корп. 3");
}

#[test]
fn places_are_found_by_brand_and_by_kind_and_told_apart() {
    let mut atlas = Atlas::default();
    atlas.street(&[(0, 0), (0, 300)], "name=School Lane");
    atlas.place((1, 10), "amenity=fuel|brand=Volta|name=West Services");
    atlas.place((1, 100), "amenity=pharmacy|name=Pillbox");
    atlas.place((1, 200), "amenity=pharmacy|name=Pillbox");
    atlas.place((1, 250), "amenity=toilets");
    atlas.place((1, 280), "amenity=school|name=Hilltop");
    let indexed = atlas.index();
    let places = [
        ("Volta|petrol station", (1, 10)),
        ("WC", (1, 250)),
        ("pharmacy near Hilltop", (1, 200)),
        ("School Lane", (0, 150)),
    ];
    assert_ok(&indexed, &places);
    for text in ["pharmacy", "nearest chemist", "Apotheke", "pharmacies near me"] {
        let Resolution::One(found) = indexed.resolve(text, &[at((0, 160))]) else {
            panic!("{text}")
        };
        assert_eq!(Point::of(found.place), at((1, 200)), "{text}");
    }
    let both = indexed.names.find(&indexed.network, "Pillbox", &[], 5);
    assert_eq!([&both[0].label, &both[1].label], ["Pillbox", "Pillbox (1.1 km east of the first)"]);
}

/// Streets of random houses, and where each is.
fn estate(rng: &mut fastrand::Rng) -> (Indexed, Vec<(String, Point)>) {
    let (mut atlas, mut houses) = (Atlas::default(), Vec::new());
    atlas.place((0, 0), "place=town|name=Oakham");
    for (row, first) in (0..).zip(["Mill", "Hill", "Mill Hill", "Oakham", "North Mill", "Park"]) {
        for (column, kind) in (0..).zip(["Road", "Lane", "Road North"]) {
            let (north, east) = (row * 30, column * 70);
            atlas.street(&[(north, east), (north, east + 60)], &format!("name={first} {kind}"));
            for number in 1..9 {
                let cell = (north + rng.i32(-9..9), east + rng.i32(0..60));
                atlas.place(cell, &format!("addr:street={first} {kind}|addr:housenumber={number}"));
                houses.push((format!("{number} {first} {kind}"), at(cell)));
            }
        }
    }
    (atlas.index(), houses)
}

#[test]
fn the_quick_reading_of_an_exact_address_agrees_with_the_full_search() {
    let (indexed, houses) = estate(&mut fastrand::Rng::with_seed(3));
    for (address, point) in houses {
        for text in [address.clone(), format!("Flat 1 {address} Oakham")] {
            let found = indexed.one(&text);
            assert_eq!(Point::of(found.place), point, "{text}");
            assert_eq!(indexed.names.find(&indexed.network, &text, &[], 1), [found], "{text}");
        }
    }
}

#[test]
fn the_address_at_a_position_is_that_of_the_nearest_house() {
    let mut rng = fastrand::Rng::with_seed(4);
    let (indexed, houses) = estate(&mut rng);
    for _ in 0..200 {
        let point = at((rng.i32(-20..170), rng.i32(-20..220)));
        let least_m = houses.iter().map(|house| house.1.distance_m(point)).fold(f64::MAX, f64::min);
        let found = &indexed.names.around(&indexed.network, point, 1, true)[0];
        assert_eq!(found.is_approximate(), least_m > 100.0, "{found}");
        let away_m = found.distance_m.unwrap();
        assert!(away_m < least_m + 0.01 && (least_m > 100.0 || away_m > least_m - 0.01), "{found}");
    }
}
