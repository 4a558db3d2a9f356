//! Names each of several routes by a road that sets it apart.

use route_engine::Route;
use rustc_hash::FxHashMap;

/// For each route, the name on which it is longest beyond what any other route has of that name.
pub(crate) fn of(routes: &[Route]) -> Vec<Option<String>> {
    let lengths: Vec<_> = routes.iter().map(lengths_by_name).collect();
    let name = |own: usize| {
        let lead = |(&name, &length_cm): (&&'_ str, &i64)| {
            let others = lengths.iter().enumerate().filter(|&(other, _)| other != own);
            let elsewhere_cm = others.filter_map(|(_, lengths)| lengths.get(name)).max();
            (length_cm - elsewhere_cm.unwrap_or(&0), name.to_owned())
        };
        lengths[own].iter().map(lead).max().filter(|best| best.0 > 0).map(|best| best.1)
    };
    (0..routes.len()).map(name).collect()
}

fn lengths_by_name(route: &Route) -> FxHashMap<&str, i64> {
    let network = route.engine.network();
    let labels = |road: u32| network.way_of(road).labels;
    let mut lengths = FxHashMap::default();
    for run in
        route.legs[0].stretches().chunk_by(|a, b| labels(a.road.road()) == labels(b.road.road()))
    {
        if let Some(name) = network.road_name(run[0].road.road()) {
            let length_cm: i64 =
                run.iter().map(|stretch| i64::from(stretch.to_cm - stretch.from_cm)).sum();
            *lengths.entry(name).or_default() += length_cm;
        }
    }
    lengths
}
