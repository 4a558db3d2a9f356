//! A flow takes more passes the larger its cell is, so a huge cell is cut as a graph of clusters,
//! and only the band around that cut is looked at closely.

use rayon::prelude::*;

use super::cell::{Cell, Junction, Link, leader};
use super::cut;
use super::flow::Flow;
use crate::digraph::{Checkpoint, NONE};

const MOST_IN_CLUSTER: u32 = 32;
/// How many clusters wide the band is on each side of the cut.
const BAND: usize = 3;

/// The side of each junction, for a cut that is small for its balance.
pub(super) fn bisect(cell: &Cell, huge: usize, checkpoint: Checkpoint) -> Vec<bool> {
    if cell.junctions.len() < huge {
        return cut::bisect(cell, checkpoint);
    }
    let (coarse, clusters) = coarsen(cell);
    if 2 * coarse.junctions.len() > cell.junctions.len() {
        return cut::bisect(cell, checkpoint);
    }
    let sides = bisect(&coarse, huge, checkpoint);
    let band = band(&coarse, &sides);
    let mut flow_ends = [Vec::new(), Vec::new()];
    for (junction, &cluster) in (0..).zip(&clusters).filter(|(_, at)| !band[**at as usize]) {
        flow_ends[usize::from(sides[cluster as usize])].push(junction);
    }
    let [sinks, sources] = flow_ends;
    // Where the band takes most of a side, the smallest cut in it may have no balance.
    if sinks.len().min(sources.len()) < clusters.len() / 10 {
        return clusters.iter().map(|&cluster| sides[cluster as usize]).collect();
    }
    let steps = Flow::steps(cell);
    let mut flow = Flow::new(cell, &steps);
    flow.tie(sources, sinks);
    flow.maximise(|_| {
        checkpoint();
        true
    });
    flow.source_side().collect()
}

/// The graph of clusters, and the cluster of each junction.
fn coarsen(cell: &Cell) -> (Cell, Vec<u32>) {
    let mut leaders = gather(cell);
    let mut clusters = vec![NONE; leaders.len()];
    let mut junctions: Vec<Junction> = Vec::new();
    for junction in 0..leaders.len() {
        let first = leader(&mut leaders, junction as u32) as usize;
        if first == junction {
            clusters[first] = junctions.len() as u32;
            junctions.push(cell.junctions[first]);
        }
        clusters[junction] = clusters[first];
    }
    let between = cell.links.iter().filter_map(|link| {
        let [a, b] = link.ends.map(|end| clusters[end as usize]);
        (a != b).then(|| ([a.min(b), a.max(b)], link.width()))
    });
    let mut between = Vec::from_iter(between);
    between.par_sort_unstable_by_key(|&([a, b], _)| u64::from(a) << 32 | u64::from(b));
    let links = (between.chunk_by(|a, b| a.0 == b.0))
        .map(|same| Link::of_width(same[0].0, same.iter().map(|link| link.1).sum()));
    (Cell { junctions, links: links.collect() }, clusters)
}

/// Leaders for clusters, each its cluster's first junction. Short links join first, since the best
/// cuts cross long ones: bridges, and the roads between towns.
fn gather(cell: &Cell) -> Vec<u32> {
    let length = |link: &Link| {
        let [a, b] = link.ends.map(|end| cell.junctions[end as usize].position);
        f64::from((a[0] - b[0]).abs() + (a[1] - b[1]).abs())
    };
    let mean = cell.links.iter().map(length).sum::<f64>() / cell.links.len() as f64;
    let mut leaders = Vec::from_iter(0..cell.junctions.len() as u32);
    let mut sizes = vec![1; leaders.len()];
    let (short, long): (Vec<&Link>, Vec<_>) = cell.links.iter().partition(|&l| length(l) <= mean);
    for link in short.into_iter().chain(long) {
        let [a, b] = link.ends.map(|end| leader(&mut leaders, end) as usize);
        if a != b && sizes[a] + sizes[b] <= MOST_IN_CLUSTER {
            leaders[a.max(b)] = a.min(b) as u32;
            sizes[a.min(b)] = sizes[a] + sizes[b];
        }
    }
    leaders
}

/// Whether each cluster lies near the cut.
fn band(coarse: &Cell, sides: &[bool]) -> Vec<bool> {
    let mut band = vec![false; sides.len()];
    for _ in 0..BAND {
        let inner = band.clone();
        for link in &coarse.links {
            if link.is_cut(sides) || link.ends.iter().any(|&end| inner[end as usize]) {
                link.ends.iter().for_each(|&end| band[end as usize] = true);
            }
        }
    }
    band
}

#[cfg(test)]
mod tests {
    use super::super::reduce::State;
    use super::*;

    /// Two square towns, side by side, with a bridge in some of their rows.
    fn towns(side: u32, bridges: &[u32]) -> Cell {
        let (width, mut states) = (2 * side, Vec::new());
        for junction in 0..width * side {
            let (row, column) = (junction / width, junction % width);
            let goes_east = column + 1 < width && (column + 1 != side || bridges.contains(&row));
            let onward = [goes_east.then_some(1), (row + 1 < side).then_some(width)];
            for step in onward.into_iter().flatten() {
                let ends = [junction, junction + step];
                states.push(State { ends, reversed: false, id: states.len() as u32 });
            }
        }
        let position = |junction| [junction % width, junction / width].map(|at| at as f32);
        Cell::new(&states, (0..width * side).map(position).collect())
    }

    #[test]
    fn the_cut_of_clusters_ends_up_on_the_bridges() {
        let (mut rng, side) = (fastrand::Rng::with_seed(1), 120);
        for count in 1..6 {
            let cell = towns(side, &rng.choose_multiple(0..side, count));
            for huge in [500, 10_000] {
                let sides = bisect(&cell, huge, &|| {});
                assert_eq!(cell.links.iter().filter(|link| link.is_cut(&sides)).count(), count);
                assert_eq!(sides.iter().filter(|&&is_near| is_near).count(), sides.len() / 2);
            }
        }
    }
}
