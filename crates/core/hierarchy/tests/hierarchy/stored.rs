//! The hierarchy in a file.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use fastrand::Rng;
use route_hierarchy::{Hierarchy, Potential, Query, Targets, Weight};
use route_store::{SectionFile, SectionWriter, StoreError};

use crate::check;
use crate::sample::Sample;

const PREFIX: &str = "sixteen.letters.";

fn write(hierarchy: &Hierarchy, path: &Path) -> Vec<u8> {
    let mut writer = SectionWriter::create(path).unwrap();
    hierarchy.write(&mut writer, PREFIX).unwrap();
    writer.finish().unwrap();
    fs::read(path).unwrap()
}

/// Just large enough that no section is empty.
fn crowned(rng: &mut Rng) -> Sample {
    let mut sample = Sample::random(rng, 18);
    sample.cell_size = 3;
    sample
}

fn read(path: &Path) -> Result<Hierarchy, StoreError> {
    Hierarchy::read(&SectionFile::open(path)?, PREFIX)
}

#[test]
fn what_is_read_back_is_exact_and_its_order_rebuilds_it() {
    let folder = tempfile::tempdir().unwrap();
    for side in [0, 1, 25] {
        let rng = &mut Rng::with_seed(4);
        let sample = Sample::random(rng, side);
        let path = folder.path().join(side.to_string());
        let bytes = write(&sample.hierarchy(), &path);
        let mapped = read(&path).unwrap();
        check(&sample, &mapped, rng, &mut Default::default());
        assert!(bytes == write(&sample.customise(mapped.order()), &folder.path().join("again")));
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_thread_count() {
    let folder = tempfile::tempdir().unwrap();
    let mut sample = Sample::random(&mut Rng::with_seed(5), 60);
    sample.weights.iter_mut().for_each(|weight| weight.key = 1);
    let [one, many] = [1, 7].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        write(&pool.install(|| sample.hierarchy()), &folder.path().join("map"))
    });
    assert!(one == many);
}

#[test]
fn a_section_of_the_wrong_size_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut] = ["whole", "cut"].map(|name| folder.path().join(name));
    write(&crowned(&mut Rng::with_seed(6)).hierarchy(), &whole);
    let file = SectionFile::open(&whole).unwrap();
    for short in file.names() {
        let mut writer = SectionWriter::create(&cut).unwrap();
        for name in file.names() {
            let bytes = file.array::<u8>(name).unwrap();
            let length = bytes.len().saturating_sub(if name == short { 16 } else { 0 });
            writer.put(name, &bytes[0..length]).unwrap();
        }
        writer.finish().unwrap();
        assert!(matches!(read(&cut), Err(StoreError::Damaged(_))), "{short}");
    }
}

/// Small numbers are the dangerous damage: they pass for ranks, and can close a cycle.
#[test]
fn damage_ends_a_query_and_leaves_its_scratch_usable() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map");
    let rng = &mut Rng::with_seed(7);
    let sample = crowned(rng);
    let (sound, count) = (sample.hierarchy(), sample.ends.len() as u32);
    write(&sound, &path);
    let file = SectionFile::open(&path).unwrap();
    let places = Vec::from_iter(
        (0..count).step_by(count as usize / 12).map(|node| vec![(node, Weight::ZERO)]),
    );
    let mut scratch = <(Query, Potential)>::default();
    let mut panics = 0;
    for _ in 0..150 {
        // Written anew, so that the checksums do not catch it.
        let mut writer = SectionWriter::create(&path).unwrap();
        for name in file.names() {
            let mut bytes = file.array::<u8>(name).unwrap().to_vec();
            if rng.bool() {
                let at = rng.usize(..bytes.len() / 4) * 4;
                bytes[at..at + 4].copy_from_slice(&rng.u32(..count).to_le_bytes());
            }
            writer.put(name, &bytes).unwrap();
        }
        writer.finish().unwrap();
        let Ok(hierarchy) = read(&path) else { continue };
        let (query, potential) = &mut scratch;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            for targets in &places {
                potential.aim(&hierarchy, &sample, targets);
                for sources in &places {
                    potential.key_from(&hierarchy, &sample, sources[0].0);
                    if let Some((_, path)) = query.path(&hierarchy, &sample, sources, targets) {
                        query.unpack(&hierarchy, &sample, &path);
                    }
                }
            }
            let table = Targets::new(&hierarchy, &sample, places.len(), |at| places[at].clone());
            query.row(
                &hierarchy,
                &sample,
                &places[0],
                &table,
                &mut vec![Weight::ZERO; places.len()],
            );
        }));
        panics += usize::from(outcome.is_err());
        check(&sample, &sound, rng, &mut scratch);
    }
    assert!(panics > 20, "{panics}");
}
