//! Files of sections, whole and damaged.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use route_store::{Array, Damage, SectionFile, SectionWriter, StoreError};
use tempfile::TempDir;

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.route");
    (folder, path)
}

fn write(path: &Path, numbers: &[u32]) {
    let mut writer = SectionWriter::create(path).unwrap();
    writer.put_parts("numbers", numbers.chunks(1000)).unwrap();
    writer.put::<u64>("nothing", &[]).unwrap();
    assert_eq!(*writer.written().unwrap().array::<u32>("numbers").unwrap(), *numbers);
    writer.finish().unwrap();
}

#[test]
fn every_cut_and_every_flipped_byte_is_found() {
    let (_folder, path) = scratch();
    write(&path, &[1, 2, 3]);
    let whole = fs::read(&path).unwrap();
    for at in 0..whole.len() {
        fs::write(&path, &whole[..at]).unwrap();
        assert!(matches!(SectionFile::open(&path), Err(StoreError::Truncated(_))), "{at}");
        let mut damaged = whole.clone();
        damaged[at] ^= 4;
        fs::write(&path, damaged).unwrap();
        assert!(SectionFile::open(&path).and_then(|file| file.verify()).is_err(), "{at}");
    }
}

#[test]
fn sections_may_end_anywhere_in_a_block() {
    let (_folder, path) = scratch();
    for count in 4070..4110 {
        write(&path, &vec![7; count]);
        let file = SectionFile::open(&path).unwrap();
        let numbers = file.array::<u32>("numbers").unwrap();
        assert_eq!((numbers[count..count].len(), numbers.last()), (0, Some(&7)));
        file.verify().unwrap();
    }
}

#[test]
fn no_way_of_reading_gives_a_damaged_item_and_the_rest_is_not_read() {
    let (_folder, path) = scratch();
    write(&path, &Vec::from_iter(0..30_000));
    let mut bytes = fs::read(&path).unwrap();
    // The last byte of triple 2,730, which starts in the block before.
    bytes[64 + 2731 * 12 - 1] ^= 1;
    fs::write(&path, bytes).unwrap();
    type Reading = fn(&Array<[u32; 3]>) -> usize;
    let readings: [Reading; 6] = [
        |triples| triples[2730].len(),
        |triples| triples[1..9000].len(),
        |triples| triples.get(2730).iter().count(),
        |triples| triples.iter().count(),
        |triples| triples.partition_point(|triple| triple[0] < 3 * 2730),
        |triples| triples.binary_search_by_key(&(3 * 2730), |triple| triple[0]).unwrap_or(0),
    ];
    for read in readings {
        let file = SectionFile::open(&path).unwrap();
        let triples = file.array("numbers").unwrap();
        assert_eq!((triples.len(), triples[2729]), (10_000, [8187, 8188, 8189]));
        assert_eq!(file.checked_bytes(), 16 << 10);
        let payload = catch_unwind(AssertUnwindSafe(|| read(&triples))).unwrap_err();
        let message = payload.downcast::<Damage>().unwrap().to_string();
        assert!(message.contains("map.route: damaged in section `numbers`"), "{message}");
    }
}

#[test]
fn a_reader_keeps_its_file_and_an_abandoned_write_leaves_nothing() {
    let (folder, path) = scratch();
    write(&path, &[1, 2, 3]);
    let before = SectionFile::open(&path).unwrap().array::<u32>("numbers").unwrap();
    write(&path, &[4]);
    let mut abandoned = SectionWriter::create(&path).unwrap();
    abandoned.put("numbers", &[5u32]).unwrap();
    // What a kill would leave: nothing runs that could clean up.
    #[cfg(target_os = "linux")]
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    drop(abandoned);
    assert_eq!(*before, [1, 2, 3]);
    assert_eq!(SectionFile::open(&path).unwrap().value::<u32>("numbers").unwrap(), 4);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
