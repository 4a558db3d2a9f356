//! Times our whole import beside `osmpbfreader`'s reader, which only collects the objects:
//!
//! ```text
//! cargo bench --manifest-path bench/libraries/Cargo.toml --bench pbf -- "$PWD/MAP.osm.pbf"
//! ```

use std::fs::File;
use std::time::Instant;

use osmpbfreader::{OsmObj, OsmPbfReader};
use route_loader::{Source, Wanted, load};

const RUNS: usize = 9;

fn report(name: &str, work: impl Fn() -> usize) {
    let run = |_| {
        let (started, count) = (Instant::now(), work());
        (started.elapsed(), count)
    };
    let mut runs: [_; RUNS] = std::array::from_fn(run);
    runs.sort();
    let (median, count) = runs[RUNS / 2];
    println!("{name}: {median:.1?} for {count}");
}

fn main() {
    let Some(path) = std::env::args().skip(1).find(|arg| arg != "--bench") else { return };
    let reader = || OsmPbfReader::new(File::open(&path).unwrap());
    report("our import, roads", || {
        let sources = [Source::File(path.as_ref())];
        load(&sources, &Wanted::default(), &|_, _, _| {}).unwrap().roads.len()
    });
    report("osmpbfreader's par_iter, objects", || reader().par_iter().flatten().count());
    report("its get_objs_and_deps, highways and their nodes", || {
        let is_highway = |object: &OsmObj| object.is_way() && object.tags().contains_key("highway");
        reader().get_objs_and_deps(is_highway).unwrap().len()
    });
}
