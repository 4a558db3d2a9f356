//! Groups of lines that lie apart from each other.

use geo::{Coord, Line};
use rustc_hash::FxHashMap;

/// Lines of different groups are nowhere within about `gap` of each other.
pub(super) fn clusters(lines: Vec<Line>, gap: f64) -> Vec<Vec<Line>> {
    let square = |at: Coord| [at.x, at.y].map(|metres| (metres / gap).floor() as i32);
    let mut groups = FxHashMap::<[i32; 2], Option<usize>>::default();
    for line in &lines {
        let steps = (line.dx().abs().max(line.dy().abs()) / gap) as usize + 1;
        let along =
            (0..=steps).map(|step| line.start + line.delta() * (step as f64 / steps as f64));
        groups.extend(along.map(|at| (square(at), None)));
    }
    let mut clusters: Vec<Vec<Line>> = Vec::new();
    for line in lines {
        let start = square(line.start);
        let group = groups[&start].unwrap_or_else(|| {
            let mut open = vec![start];
            while let Some([x, y]) = open.pop() {
                if let Some(group @ None) = groups.get_mut(&[x, y]) {
                    *group = Some(clusters.len());
                    open.extend((0..9).map(|near| [x + near % 3 - 1, y + near / 3 - 1]));
                }
            }
            clusters.push(Vec::new());
            clusters.len() - 1
        });
        clusters[group].push(line);
    }
    clusters
}
