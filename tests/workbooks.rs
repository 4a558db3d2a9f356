//! Tables in an `.xlsx`, `.xls` or `.ods`. `fixtures/workbooks.py` writes the three that are read here.

use std::io::{Cursor, Write};

use route_router::{Places, TableReader, Traces};
use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::server::client::{Server, escaped};
use crate::support::{Folder, assert_says, project_bytes};

const BOOKS: [&str; 3] = ["day.xlsx", "day.xls", "day.ods"];
const ENDS: &str = "60.1657,24.9382,60.1742,24.9503";

/// The workbooks, and each of their sheets as a user would type it.
fn folder() -> Folder {
    let folder = Folder::new();
    for book in BOOKS {
        folder.write(book, project_bytes(&format!("tests/fixtures/{book}")));
    }
    let orders = ",id,lat,lon,load,service,earliest,latest,date,note\n\
        ,1001,60.1668,24.9483,0.3,00:05:00,09:10:00,10:00:00,2026-07-03,\"a\n\"\"b\"\"\"\n\
        ,007,60.1742,24.9503,2,00:10:00,,08:40:00,2026-07-03,Café";
    let trips = format!("{ENDS},2026-07-03T08:30:00\n{ENDS},2026-07-04T00:00:00");
    let drive = "time,lat,lon\n2026-07-03T08:30:00,60.16584,24.93857
        2026-07-03T08:30:17,60.16661,24.93738\n2026-07-03T08:30:32,60.16739,24.936";
    folder
        .write("Vans", "id,lat,lon,capacity,earliest,latest\nV,60.1657,24.9382,10,8:00,26:00")
        .write("Orders", orders)
        .write("Trips", format!("from_lat,from_lon,to_lat,to_lon,when\n{trips}"))
        .write("Drive", drive)
        .write("Speeds", "way_id,speed_kmh\n27193116,7.5");
    folder
}

#[test]
fn every_table_of_a_workbook_gives_what_its_csv_does() {
    let folder = folder();
    for (command, sheets, shown) in [
        ("plan @Orders --vehicles @Vans --format csv", "--sheet Orders", "2026-07-03T09:15:00"),
        ("plan @Orders --vehicles @Vans --format csv", "--sheet vans --sheet orders", ",007,"),
        ("batch @Trips --depart-column when", "", "2026-07-04T00:00:00,"),
        ("batch @Trips --speeds @Speeds", "", ",ok"),
        ("batch @Trips --live @Speeds", "", ",ok"),
        ("loads @Trips", "", "way_id"),
        ("match @Drive --format csv", "--sheet Drive", "2026-07-03T05:30:17Z"),
        ("geocode @Orders", "--sheet Orders", "Café"),
        ("matrix --sources @Vans --destinations @Orders", "--sheet Vans --sheet Orders", "V,1001"),
        ("trip @Orders --format csv", "--sheet Orders", "007"),
    ] {
        let expected = folder.run(&command.replace('@', ""));
        assert_says(expected.text(), &[shown]);
        for book in BOOKS {
            let words = command.split(' ').map(|it| if it.starts_with('@') { book } else { it });
            let command = format!("{} {sheets}", Vec::from_iter(words).join(" "));
            assert_eq!(folder.run(&command).text(), expected.text(), "{command}");
        }
    }
}

#[test]
fn a_sheet_is_chosen_aloud_and_one_that_is_missing_or_unfit_is_refused() {
    let folder = folder();
    for book in BOOKS {
        let run = |more: &str| folder.run(&format!("matrix --sources {book} {more}"));
        assert_says(&run("").stderr, &["\"Orders\" is read, not \"Drive\""]);
        run("--sheet Monday").fails(2, &["\"Monday\"", "\"Read me\", \"Vans\", \"Orders\""]);
        run("--sheet Speeds").fails(1, &[book, "sheet \"Speeds\"", "no column is named lat"]);
        let unplaced = folder.run(&format!("batch {book} --depart-column to_lat"));
        assert_says(&unplaced.stderr, &["line 2"]);
    }
    folder.run("matrix --sources Vans --sheet Vans").fails(2, &["sheet", "no workbook"]);
}

#[test]
fn a_server_takes_a_workbook_as_a_data_url() {
    let server = Server::start(folder(), "");
    let expected = server.folder.run("plan Orders --vehicles Vans --format csv");
    let ask = |book, query: &str| {
        let file = format!("data:,{}", escaped(server.folder.read(book)));
        let url = format!("/plan?format=csv&{query}");
        server.post(&url, &json!({ "orders": file, "vehicles": file }))
    };
    assert_eq!(ask("day.xlsx", "sheet=Orders").body, expected.text());
    assert_eq!(ask("day.ods", "sheet=Orders&sheet=Vans").body, expected.text());
    for (reply, words) in [(ask("day.xlsx", ""), "`sheet`"), (ask("day.xls", ""), "as .xlsx")] {
        assert_eq!(reply.status, 400);
        assert_says(&reply.body, &[words]);
    }
}

/// A fixture with one of its parts replaced.
fn with_part(book: &str, name: &str, text: &str) -> Vec<u8> {
    let bytes = project_bytes(&format!("tests/fixtures/{book}"));
    let mut old = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let replaced = old.index_for_name(name);
    for index in (0..old.len()).filter(|&index| Some(index) != replaced) {
        new.raw_copy_file(old.by_index_raw(index).unwrap()).unwrap();
    }
    new.start_file(name, SimpleFileOptions::default()).unwrap();
    new.write_all(text.as_bytes()).unwrap();
    new.finish().unwrap().into_inner()
}

fn read(book: &[u8]) -> Result<usize, String> {
    let places = Places::read("book", TableReader::default().with_sheets(["Vans"]).input(book));
    places.map(|places| places.len()).map_err(|error| error.to_string())
}

#[test]
fn a_small_workbook_that_stands_for_a_vast_one_is_refused_by_its_limit() {
    let repeated = r#"<table:table table:name="Vans"><table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/>
        </table:table-row></table:table>"#;
    let ods = with_part("day.ods", "content.xml", repeated);
    assert_says(&read(&ods).unwrap_err(), &["at most 5000000 cells"]);
    let bomb = with_part("day.xlsx", "xl/sharedStrings.xml", &" ".repeat(64 << 20));
    assert_says(&read(&bomb).unwrap_err(), &["32 MiB plus 200 times its own size"]);
}

#[test]
fn an_upload_is_refused_once_it_has_inflated_too_far() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(format!("lat,lon\n{}\n", " ".repeat(1_000_000)).as_bytes()).unwrap();
    let packed = packer.finish().unwrap().repeat(140);
    let upload = TableReader::default().for_uploads().input(&packed[..]);
    let refusal = Traces::read("the body", upload, &Default::default()).err().unwrap();
    assert_says(&refusal.to_string(), &["the body", "at most 128 MiB"]);
}

#[test]
fn the_layout_of_the_xml_is_no_part_of_a_cell() {
    let row = |text| {
        let cell = format!(
            r#"<table:table-cell office:value-type="string">
            <text:p>{text}</text:p>
        </table:table-cell>"#
        );
        format!("<table:table-row>{cell}</table:table-row>")
    };
    let rows = ["address", "Kluuvikatu 4"].map(row).concat();
    let sheet = format!(r#"<table:table table:name="A">{rows}</table:table>"#);
    let folder = Folder::new();
    folder.write("a.ods", with_part("day.ods", "content.xml", &sheet));
    assert_says(folder.run("geocode a.ods").text(), &["status\nKluuvikatu 4,60.1"]);
}

#[test]
fn a_stray_cell_in_the_far_corner_costs_nothing() {
    let word = |at, text| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let sheet = format!(
        r#"<worksheet><sheetData><row r="1">{}{}</row><row r="1048576">{}</row></sheetData></worksheet>"#,
        word("A1", "lat"),
        word("B1", "lon"),
        word("XFD1048576", "x")
    );
    assert_eq!(read(&with_part("day.xlsx", "xl/worksheets/sheet2.xml", &sheet)), Ok(1));
}

#[test]
fn a_damaged_workbook_is_read_or_refused_by_name() {
    let mut rng = fastrand::Rng::with_seed(1);
    for book in BOOKS {
        let whole = project_bytes(&format!("tests/fixtures/{book}"));
        assert_eq!(read(&whole), Ok(1));
        assert_says(&read(&whole[..whole.len() / 2]).unwrap_err(), &["book", "damaged"]);
        for _ in 0..500 {
            let mut bytes = whole.clone();
            (0..4).for_each(|_| bytes[rng.usize(..whole.len())] = rng.u8(..));
            read(&bytes).err().inspect(|cause| assert_says(cause, &["book"]));
        }
    }
}
