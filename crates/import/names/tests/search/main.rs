//! Searches on small, made-up maps.

mod addresses;
mod atlas;
mod generated;

use atlas::{Atlas, Indexed, at};
use route_graph::Point;
use route_names::{Kind, Names, Resolution};
use route_store::{SectionFile, SectionWriter};

/// Two villages 11 km apart, each with a High Street. Units are about 11 m.
fn county() -> Indexed {
    let mut atlas = Atlas::default();
    atlas.place((0, 0), "place=village|name=Caerleon|name:cy=Caerllion");
    atlas.place((1000, 0), "place=village|name=Marshfield");
    atlas.street(&[(0, 0), (0, 20), (0, 40)], "name=High Street|name:cy=Stryd Fawr");
    atlas.street(&[(1000, 0), (1000, 40)], "name=High Street");
    atlas.street(&[(0, 20), (30, 20)], "name=Mill Street");
    atlas.street(&[(0, 40), (30, 40)], "name=Hill Street");
    atlas.street(&[(10, 0), (10, 10)], "name=St John's Road");
    atlas.street(&[(20, 0), (20, 10)], "name=Caerleon Road");
    atlas.street(&[(30, 0), (30, 10)], "name=Northwest 23rd Avenue");
    atlas.place((2, 10), "addr:street=High Street|addr:housenumber=10|addr:postcode=NP18 1AE");
    atlas.place((2, 30), "addr:street=High Street|addr:housenumber=12A");
    atlas.place((1002, 10), "addr:street=High Street|addr:housenumber=10|addr:city=Cardiff");
    atlas.place((1002, 30), "addr:street=High Street|addr:housenumber=20-24");
    atlas.place((9, 21), "addr:street=Mill Street|addr:housenumber=3|shop=books|name=Quill & Ink");
    atlas.place((9, 41), "addr:street=Hill Street|addr:housenumber=7");
    atlas.place((31, 5), "addr:street=Northwest 23rd Avenue|addr:housenumber=23");
    atlas.place((60, 60), "addr:place=Ty Coch|addr:housenumber=2");
    atlas.place((5, 5), "railway=station|name=Caerleon");
    atlas.place((0, 21), "highway=bus_stop|name=Mill Street");
    atlas.index()
}

#[test]
fn texts_as_people_type_them() {
    let county = county();
    for (text, label) in [
        ("mill street", "Mill Street, Caerleon"),
        ("STREET MILL", "Mill Street, Caerleon"),
        ("Mill St.", "Mill Street, Caerleon"),
        ("Mill Str", "Mill Street, Caerleon"),
        ("Millstreet", "Mill Street, Caerleon"),
        ("Saint Johns Rd", "St John's Road, Caerleon"),
        ("st joh", "St John's Road, Caerleon"),
        ("Marhsfi", "Marshfield"),
        ("Stryd Fawr", "High Street (Stryd Fawr), Caerleon"),
        ("3 Mill Street", "3 Mill Street, Caerleon"),
        ("Mill Street, No. 3", "Mill Street 3, Caerleon"),
        ("12a High St", "12A High Street, Caerleon"),
        ("12 A High St", "12A High Street, Caerleon"),
        ("22 High Street", "20-24 High Street, Marshfield"),
        ("10 High Street, Marshfield", "10 High Street, Marshfield"),
        ("Caerllion High Street 10", "High Street 10, Caerleon"),
        ("10 High Street Cardiff", "10 High Street, Marshfield"),
        ("10 High Street np181ae", "10 High Street, Caerleon"),
        ("Flat 2, 10 High St, Caerleon NP18 1AE, UK", "10 High Street, Caerleon"),
        ("23 NW 23rd Ave", "23 Northwest 23rd Avenue, Caerleon"),
        ("Ty Coch 2", "Ty Coch 2, Caerleon"),
        ("Caerleon Road, Caerleon", "Caerleon Road, Caerleon"),
        ("Quill & Ink", "Quill & Ink, Caerleon"),
        ("Quill and Ink, 3 Mill Street", "Quill & Ink, Caerleon"),
        ("NP18 1AE", "NP18 1AE, Caerleon"),
        ("High St & Mill St", "High Street & Mill Street, Caerleon"),
        ("hill and high", "Hill Street & High Street, Caerleon"),
    ] {
        assert_eq!(county.one(text).label, label, "{text}");
    }
    assert_eq!(Point::of(county.one("High St & Mill St").place), at((0, 20)));
    assert_eq!(county.one("Caerleon").kind, Kind::Town);
    assert_eq!(county.one("Caerleon station").kind, Kind::Station);
    assert_eq!(county.one("Mill Street").kind, Kind::Street);
}

#[test]
fn other_languages_and_scripts() {
    let cases = [
        (
            "Müllerstraße",
            "mullerstrasse|Muellerstr.|Müller Straße|MÜLLERSTR|Müllerstrase|Müllerstrßae|Mülerstr",
        ),
        ("Berliner Straße", "Berlinerstr.|Berlinerstra|berliner str"),
        ("Piazza Giuseppe Garibaldi", "P.za Garibaldi|piazza G. Garibaldi|garibaldi"),
        ("Via Venti Settembre", "Via XX Settembre|via 20 settembre"),
        ("Rua de São João", "r. sao joao|Rua São Joao"),
        ("Triq Ħal Għaxaq", "triq hal ghaxaq"),
        ("улица Щепкина", "ул. Щепкина|ЩЕПКИНА УЛИЦА|улица Шепкина|щепк"),
        ("Οδός Ερμού", "ΕΡΜΟΥ|οδος ερμου"),
        ("شارع الأهرام", "شارع الاهرام|الأهرام"),
        ("南京东路", "南京东路|南京东|南京冬路"),
        ("ถนนสุขุมวิท", "สุขุมวิท"),
        ("세종대로", "세종 대로|세종"),
    ];
    let mut atlas = Atlas::default();
    for (row, (name, _)) in (0..).zip(cases) {
        atlas.street(&[(row * 10, 0), (row * 10, 10)], &format!("name={name}"));
        atlas.place((row * 10 + 1, 5), &format!("addr:street={name}|addr:housenumber=8"));
    }
    let indexed = atlas.index();
    for (name, texts) in cases {
        for text in texts.split('|') {
            assert_eq!(indexed.one(text).label, name, "{text}");
            assert_eq!(indexed.one(&format!("{text} 8")).label, format!("{name} 8"), "{text}");
        }
    }
    assert_eq!(indexed.one("南京东路8号").kind, Kind::Address);
}

#[test]
fn an_unmapped_number_says_so_and_stays_in_its_street() {
    let county = county();
    let found = county.one("7 Mill Street");
    assert_eq!((found.kind, &*found.label), (Kind::Street, "Mill Street, Caerleon"));
    assert_eq!(found.notices(), ["house number 7 is not mapped"]);
    assert_eq!(Point::of(found.place), at((9, 21)));
    assert_eq!(county.one("3b Mill Street").missing_number.as_deref(), Some("3b"));
    assert_eq!(county.one("21 High Street, Marshfield").missing_number.as_deref(), Some("21"));
    assert_eq!(county.one("Mill Street, Wales").notices(), ["\"Wales\" was ignored"]);
}

#[test]
fn distant_namesakes_are_listed_unless_one_is_clearly_nearer() {
    let county = county();
    for text in ["High Street", "10 High Street"] {
        for near in [&[][..], &[at((450, 0))]] {
            let Resolution::Several(rivals) = county.resolve(text, near) else { panic!("{text}") };
            assert_eq!(rivals.len(), 2);
        }
        for (north, village) in [(100, "Caerleon"), (900, "Marshfield")] {
            let Resolution::One(found) = county.resolve(text, &[at((north, 0))]) else { panic!() };
            assert_eq!(found.label, format!("{text}, {village}"));
        }
    }
}

#[test]
fn what_is_not_there_is_not_found() {
    let county = county();
    let long = "Mill Street, ".repeat(40);
    let texts = "|?!|12|Nowhere Street|Nowhere Street, Caerleon|Mill Street & Hill Street|zzzz 10";
    for text in texts.split('|').chain([&*long]) {
        assert_eq!(county.resolve(text, &[]), Resolution::Nothing, "{text}");
    }
}

#[test]
fn streets_meet_at_a_roundabout() {
    let mut atlas = Atlas::default();
    atlas.street(&[(0, 0), (2, 2), (0, 4)], "junction=roundabout");
    atlas.street(&[(0, 4), (-2, 2), (0, 0)], "junction=roundabout");
    atlas.street(&[(2, 2), (20, 2)], "name=North Road");
    atlas.street(&[(-2, 2), (-20, 2)], "name=Dock Lane");
    assert_eq!(Point::of(atlas.index().one("North Road & Dock Lane").place), at((2, 2)));
}

#[test]
fn an_address_knows_its_own_street_though_another_is_nearer() {
    let mut atlas = Atlas::default();
    atlas.street(&[(0, -20), (0, 0)], "name=Front Street");
    let own = atlas.street(&[(0, 0), (0, 10), (0, 20)], "name=Front Street");
    atlas.street(&[(4, 0), (4, 20)], "name=Back Lane");
    atlas.place((3, 10), "addr:street=Front Street|addr:housenumber=1");
    assert_eq!(atlas.index().one("1 Front Street").waypoint().street, Some(own));
}

#[test]
fn a_stored_index_answers_alike_also_when_another_release_folded_its_words() {
    let (built, folder) = (county(), tempfile::tempdir().unwrap());
    let (path, stale) = (folder.path().join("map.route"), folder.path().join("stale.route"));
    let mut writer = SectionWriter::create(&path).unwrap();
    built.names.write(&mut writer).unwrap();
    writer.finish().unwrap();

    let (file, mut writer) =
        (SectionFile::open(&path).unwrap(), SectionWriter::create(&stale).unwrap());
    for name in file.names() {
        match name.ends_with(".fingerprint") || name.ends_with(".terms") {
            true => writer.put(name, &[0u64]).unwrap(),
            false => writer.put(name, &file.array::<u8>(name).unwrap()).unwrap(),
        }
    }
    writer.finish().unwrap();
    for path in [path, stale] {
        let read = Names::read(&SectionFile::open(&path).unwrap()).unwrap().unwrap();
        for text in ["10 high stret", "caer", "mill & high"] {
            let expected = built.names.find(&built.network, text, &[], 5);
            assert!(!expected.is_empty());
            assert_eq!(read.find(&built.network, text, &[], 5), expected);
        }
    }
}

#[test]
fn the_stored_terms_change_only_with_their_version() {
    // Latin, Greek, Cyrillic, Arabic, Devanagari, Thai, punctuation, kana, Han and wide forms.
    let scripts = ['!'..='ʯ', 'Ά'..='ӿ', 'ء'..='۹', 'ँ'..='९', 'ก'..='๛', 'Ḁ'..='ỿ', '‐'..='‧'];
    let letters = scripts.into_iter().chain(['ぁ'..='ヾ', '一'..='丿', '！'..='ｚ']).flatten();
    let names =
        letters.filter(|letter| !"|=<&\"'".contains(*letter)).map(|c| format!("a{c}s 1{c}2"));
    let mut atlas = Atlas::default();
    atlas.street(&[(0, 0), (0, 20)], "name=St John’s 1st 2nd 3rd 4th Road");
    atlas.place((2, 10), "addr:street=Hill\u{200c}side|addr:housenumber=1|addr:postcode=NP18 1AE");
    names.for_each(|name| _ = atlas.place((5, 5), &format!("shop=books|name={name}")));
    let folder = tempfile::tempdir().unwrap();
    let mut writer = SectionWriter::create(&folder.path().join("map.route")).unwrap();
    atlas.index().names.write(&mut writer).unwrap();
    let (file, mut digest) = (writer.written().unwrap(), crc32fast::Hasher::new());
    for name in file.names().filter(|name| name.contains("term")) {
        digest.update(&file.array::<u8>(name).unwrap());
    }
    assert_eq!(
        (file.value::<u64>("network.names.fingerprint").unwrap(), digest.finalize()),
        (0xb226_f848_795f_e05a, 0xb1d8_bec1),
        "the terms have changed: raise `VERSION` in lexicon.rs, and put both new values here"
    );
}
