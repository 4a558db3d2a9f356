//! Files that are not maps are refused with their cause.

use fastrand::Rng;
use osmpbfreader::fileformat::Blob;
use osmpbfreader::osmformat::PrimitiveBlock;
use protobuf::Message;
use route_loader::{Source, load};

use crate::model::{random_map, xml};
use crate::pbf_writer::{Packing, USUAL, blob, block, file_of, frame, header};
use crate::{assert_refused, bzip2, document, gzip, read_all};

#[test]
fn a_missing_file_and_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("nowhere.osm");
    for (path, cause) in [(missing.as_path(), "no such file"), (folder.path(), "this is a folder")]
    {
        let message = load(&[Source::File(path)], &Default::default(), &|_, _, _| {})
            .unwrap_err()
            .to_string();
        assert!(message.starts_with(&format!("{}: {cause}; ", path.display())), "{message}");
    }
}

#[test]
fn of_several_files_the_bad_one_is_named() {
    let good = document("");
    let message = read_all(&[("good.osm", good.as_bytes()), ("bad.pbf", b"")]).unwrap_err();
    assert_eq!(message, "bad.pbf: the file is empty; download or export it again");
}

#[test]
fn a_map_under_another_format_s_name_is_told_its_own() {
    let text = document("").into_bytes();
    let files = [
        (".osm.pbf", header(&[])),
        (".osm.gz", gzip(&text)),
        (".osm.bz2", bzip2(&text)),
        (".osm", text),
    ];
    for (extension, bytes) in &files {
        let others = files.iter().map(|file| file.0).filter(|other| other != extension);
        for other in others.chain([".txt", "", ".osm.pbf.part"]) {
            assert_refused(&format!("map{other}"), bytes, &format!("to end in {extension}"));
        }
    }
    assert_refused("map.o5m", b"\xFF\xE0\x04o5m2", "unknown extension");
    assert_refused("map.osm.pbf.gz", gzip(&header(&[])), "unpacks to PBF");
}

#[test]
fn other_things_saved_as_maps() {
    let files: [(&[u8], _); 8] = [
        (b"", "empty"),
        (b"\n<!DOCTYPE HTML><title>404</title>", "web page"),
        (b"<html><body>Too many requests", "web page"),
        (b"{\"elements\": []}", "JSON"),
        (b"PK\x03\x04", "archive"),
        (b"\xFF\xFE<\0o\0", "UTF-16"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (&route_store::MAGIC, "prepared map"),
    ];
    for (bytes, cause) in files {
        for name in ["map.osm.pbf", "map.osm", "map.osm.gz", "map.osm.bz2"] {
            assert_refused(name, bytes, cause);
        }
        assert_refused("map.osm.gz", gzip(bytes), cause);
    }
    assert_refused("map.osm", "<?xml version='1.0'?>\n<html/>", "web page");
    assert_refused("map.osm", "Not Found\x1B[2J", "it starts with \"Not Found");
    assert_refused("map.pbf", "Not Found", "not an OpenStreetMap PBF file");
    assert_refused("map.osm.gz", "404: the page was not found", "cannot be decompressed");
}

#[test]
fn history_and_change_files() {
    for name in ["map.osh", "map.OSH.pbf", "map.osh.bz2"] {
        assert_refused(name, header(&[]), "history file");
    }
    assert_refused("map.pbf", header(&["HistoricalInformation"]), "history file");
    assert_refused("map.osc.gz", gzip(b"<osmChange/>"), "change file");
    assert_refused("map.osm", "<osmChange version='0.6'/>", "change file");
    assert_refused("map.osm", document("<action type='create'/>"), "change file");
}

#[test]
fn xml_that_is_not_a_whole_map() {
    for (text, cause) in [
        ("<osm/>", "no version"),
        ("<osm version='0.5'/>", "version=\"0.5\" is not 0.6"),
        ("<gpx version='1.1'/>", "it starts with <gpx>"),
        ("<osm version='0.6'/><osm version='0.6'/>", "second XML document"),
        ("<osm version='0.6'/>etc", "text after </osm>"),
        ("<!DOCTYPE osm [<!ENTITY a 'b'>]><osm version='0.6'/>", "never expanded"),
    ] {
        assert_refused("map.osm", text, cause);
    }
    for (elements, cause) in [
        ("<node id='1' lat='91' lon='0'/>", "line 3: node 1: latitude 91, longitude 0 is not on"),
        ("<node id='1' lat='1,5' lon='0'/>", "lat=\"1,5\" is not a number"),
        ("<node id='1' lat='NaN' lon='0'/>", "is not a number"),
        ("<node id='1' lat='1'/>", "`lon` is missing"),
        ("<node id='1' lat='1' lat='2' lon='0'/>", "not well-formed"),
        ("<way id='9223372036854775808'/>", "64-bit"),
        ("<way id='2'>\n<nd/></way>", "line 4: way 2: <nd>: `ref` is missing"),
        ("<way id='2'><tag k='a' v='&b;'/></way>", "not well-formed"),
        ("<way id='2' user='A & B'/>", "not well-formed"),
        ("<way id='2' user='A < B'/>", "not well-formed"),
        ("<way id='2' user='\0\0'/>", "control character"),
        ("<way id='2'></node>", "not well-formed"),
        ("<way id='2'><way id='3'/></way>", "<way> does not belong here"),
        ("<wa\0\0/>", "not well-formed"),
        ("way id='2'/>", "stray text"),
        ("<note>&b;</note>", "not well-formed"),
        ("<relation id='3'><member type='area' ref='1'/></relation>", "type=\"area\""),
        ("<remark>Query run out of memory using about 2048 MB.</remark>", "is incomplete"),
        ("<error>Query aborted</error>", "the server says \"Query aborted\""),
        ("<way id='2'><error/></way>", "is incomplete"),
        (
            "<remark> runtime error: Query timed out. </remark>",
            "\"runtime error: Query timed out.\"",
        ),
    ] {
        assert_refused("map.osm", document(elements), cause);
    }
    assert_refused("map.osm", b"<osm version='0.6'><way id='1' user='\xE4'/></osm>", "not UTF-8");
}

#[test]
fn the_line_of_a_fault_is_right_deep_in_a_compressed_file() {
    let good = xml(&random_map(&mut Rng::with_seed(1), 4000));
    let line = good.lines().count();
    for bad in ["<way/>\n\n</osm>", "</way>\n\n</osm>"] {
        let file = gzip(good.replace("</osm>", bad).as_bytes());
        assert_refused("map.osm.gz", file, &format!("line {line}: "));
    }
}

#[test]
fn pbf_that_needs_what_is_not_supported() {
    assert_refused("map.pbf", header(&["Teleports"]), "unknown feature \"Teleports\"");
    assert_refused("map.pbf", [header(&[]), header(&["Teleports"])].concat(), "unknown feature");
    assert_refused(
        "map.pbf",
        frame("OSMData", &blob(b"", Packing::Raw)),
        "not an OpenStreetMap PBF",
    );
    let lzma = Blob { lzma_data: Some(vec![1]), ..Default::default() };
    assert_refused("map.pbf", file_of(&lzma), "lzma compression");
    let mut zstd = Blob::new();
    zstd.mut_unknown_fields().add_length_delimited(7, vec![1]);
    assert_refused("map.pbf", file_of(&zstd), "zstd compression");
}

#[test]
fn pbf_blocks_that_contradict_themselves() {
    let objects = random_map(&mut Rng::with_seed(1), 40);
    let refused = |cause: &str, spoil: fn(&mut PrimitiveBlock)| {
        let mut block = block(&objects, &objects, USUAL);
        spoil(&mut block);
        let file = file_of(&blob(&block.write_to_bytes().unwrap(), Packing::Zlib));
        assert_refused("map.pbf", &file, cause);
        assert_refused("map.pbf", &file, &format!("block at byte {}: ", header(&[]).len()));
    };
    refused("not in the block's table", |block| block.stringtable.as_mut().unwrap().s.truncate(3));
    refused("granularity", |block| block.set_granularity(0));
    refused("not on Earth", |block| block.set_lat_offset(i64::MAX));
    refused("ids and positions", |block| {
        block.primitivegroup[0].dense.as_mut().unwrap().lat.clear()
    });
    refused("keys and values", |block| block.primitivegroup[1].ways[0].keys.push(1));
    refused("members and roles", |block| block.primitivegroup[2].relations[0].memids.push(1));
    for packing in [Packing::Zlib, Packing::Lz4] {
        for size in [99, 101] {
            let blob = Blob { raw_size: Some(size), ..blob(&[0; 100], packing) };
            assert_refused("map.pbf", file_of(&blob), "declared size");
        }
    }
}
