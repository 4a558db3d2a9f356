//! The loops of one shape.

use route_astar::Search;
use route_graph::NONE;

use super::ground::Grid;
use super::judge::{self, Candidate};
use super::region::{ENTRY_KEY, Region};
use super::shape::Shape;
use super::tree::{Label, Tree};

/// How many times its cost is added to a road that the draft has been on, and to one near that.
const AGAIN: f32 = 6.0;
const NEAR: f32 = 1.2;
/// The next side may branch off within this last share of a side, so that no corner is a detour.
const LOOSE_END: f32 = 0.25;
/// The share of the rest of the loop that each of the two last trees may take.
const MOST_OF_REST: f32 = 0.62;
/// How many of the loops that two trees close are walked.
const WALKED: usize = 40;

/// A path from the start, and the memory for growing it.
pub(super) struct Draft<'a> {
    region: &'a Region<'a>,
    path: Vec<Label>,
    marks: Marks,
    search: Search<u64>,
    onward: Tree,
    homeward: Tree,
}

/// The nodes that a path is on in either direction, and the cells near it.
struct Marks {
    nodes: Vec<bool>,
    cells: Vec<bool>,
}

impl Marks {
    fn set(&mut self, region: &Region<'_>, path: &[Label]) {
        self.nodes.fill(false);
        self.cells.fill(false);
        let nodes = path.iter().map(|label| label.node);
        for node in nodes.clone().flat_map(|node| [node, region.node(node).twin]) {
            if node != NONE {
                self.nodes[node as usize] = true;
            }
        }
        for at in region.samples(nodes) {
            Grid::around(region.grid.cell(at)).for_each(|cell| self.cells[cell] = true);
        }
    }

    #[inline]
    fn surcharge(&self, region: &Region<'_>, index: u32) -> u64 {
        let node = region.node(index);
        match self.cells[node.cell as usize] {
            _ if self.nodes[index as usize] => (node.cost * AGAIN) as u64,
            true => (node.cost * NEAR) as u64,
            false => 0,
        }
    }
}

impl<'a> Draft<'a> {
    pub fn new(region: &'a Region<'a>) -> Self {
        let marks =
            Marks { nodes: vec![false; region.nodes.len()], cells: vec![false; Grid::CELLS] };
        let (path, search, onward, homeward) = Default::default();
        Self { region, path, marks, search, onward, homeward }
    }

    /// The few best loops that begin with a shape's sides, as far as the roads allow those.
    pub fn loops(&mut self, shape: &Shape, heading: Option<f64>) -> Vec<Candidate> {
        self.path.clear();
        let mut side_share = 0.0;
        for &(direction, share) in &shape.sides {
            self.region.engine.checkpoint();
            let before = self.path.last().map_or(0.0, |label| label.sums.share);
            if self.add_side(direction, share, side_share).is_some() {
                side_share = share - before;
            }
        }
        if self.path.is_empty() {
            return Vec::new();
        }
        self.close(side_share);
        let mut loops = judge::best(self.region, self.joins(), heading);
        loops.iter_mut().for_each(|candidate| candidate.score += shape.whim);
        loops
    }

    /// The last nodes of the path, from any of which it may go on for nothing.
    fn loose_end(&self, side_share: f32) -> Vec<Label> {
        let end = self.path.last().map_or(0.0, |label| label.sums.share);
        let first = self.path.partition_point(|it| it.sums.share < end - side_share * LOOSE_END);
        self.path[first..].iter().map(|it| Label::root(it.node, 0, it.sums)).collect()
    }

    /// The path up to the root from which `tree` reaches `label`, and on to that.
    fn path_to(&self, tree: &Tree, label: &Label) -> Vec<Label> {
        let mut branch = Vec::from_iter(tree.path(label).copied());
        let root = branch[branch.len() - 1].node;
        let kept = self.path.iter().rposition(|label| label.node == root).unwrap_or(0);
        branch.extend(self.path[..kept].iter().rev());
        branch.reverse();
        branch
    }

    /// Goes on in a direction until `share` of the loop is done, to wherever is cheapest for how far
    /// it gets.
    fn add_side(&mut self, direction: [f32; 2], share: f32, last_share: f32) -> Option<()> {
        let region = self.region;
        let (from, done) =
            self.path.last().map_or(([0.0; 2], 0.0), |it| (region.node(it.node).at, it.sums.share));
        let offset = |label: &Label| {
            let [east, north] = [0, 1].map(|axis| region.node(label.node).at[axis] - from[axis]);
            [east * direction[0] + north * direction[1], east * direction[1] - north * direction[0]]
        };
        let has_way_home = |label: &Label| label.sums.share + region.share_home(label.node) <= 1.05;
        let tree = if self.path.is_empty() {
            &region.outward
        } else {
            let behind_m = -1.5 * LOOSE_END * last_share * region.metres;
            let is_within = |label: &Label| {
                label.sums.share <= share && offset(label)[0] >= behind_m && has_way_home(label)
            };
            let roots = self.loose_end(last_share);
            let terrain = region.terrain(false, |node| self.marks.surcharge(region, node));
            self.onward.grow(&mut self.search, &terrain, &roots, is_within);
            &self.onward
        };
        let (mut best, mut best_merit) = (None, 0.0);
        // The first junction may be farther than the whole side is to go.
        let is_corner = |label: &&Label| match label.parent {
            NONE => self.path.is_empty(),
            _ => label.sums.share <= share,
        };
        for label in tree.labels.iter().filter(is_corner) {
            let [ahead_m, aside_m] = offset(label);
            let part = ((label.sums.share - done) / (share - done) / 0.9).clamp(0.01, 1.0);
            let merit =
                (ahead_m - aside_m.abs() / 2.0) * part * part / (label.key % ENTRY_KEY + 1) as f32;
            let has_links = || !region.links[0][label.node].is_empty();
            if merit > best_merit && has_way_home(label) && has_links() {
                (best, best_merit) = (Some(label), merit);
            }
        }
        self.path = self.path_to(tree, best?);
        self.marks.set(region, &self.path);
        Some(())
    }

    /// Grows the tree onwards from the path, and the one back from the start.
    fn close(&mut self, last_share: f32) {
        let (region, roots) = (self.region, self.loose_end(last_share));
        let end = self.path[self.path.len() - 1];
        let (done, corner) = (end.sums.share, region.node(end.node).at);
        let most = MOST_OF_REST * (1.0 - done);
        let surcharge = |node| self.marks.surcharge(region, node);
        self.onward.grow(&mut self.search, &region.terrain(false, surcharge), &roots, |label| {
            label.sums.share <= done + most
                && label.sums.share + region.share_home(label.node) <= 1.1
        });
        region.engine.checkpoint();
        // No road is shorter than the straight line, but some are quicker than the average.
        let metres = region.metres * if region.is_timed { 1.5 } else { 1.0 };
        let lasts = &region.lasts;
        self.homeward.grow(&mut self.search, &region.terrain(true, surcharge), lasts, |label| {
            let [east, north] = [0, 1].map(|axis| region.node(label.node).at[axis] - corner[axis]);
            let left_m = (1.05 - done + LOOSE_END * last_share - label.sums.share) * metres;
            label.sums.share <= most && east * east + north * north <= left_m * left_m
        });
    }

    /// The loops that look best by their sums, each with its nodes.
    ///
    /// Where the two trees run together they close the same loop all along, and that *plateau* is
    /// a road worth taking both from the corner and towards home. Where they only cross, the loop
    /// has a kink.
    fn joins(&self) -> impl Iterator<Item = Candidate> {
        let (onward, homeward) = (&self.onward, &self.homeward);
        // Each plateau's first label, and the share that is done at its last.
        let (mut plateaus, mut plateau_of) = (Vec::<(&Label, f32)>::new(), Vec::new());
        for label in &onward.labels {
            let is_agreed = |before: &&Label| {
                let next = homeward.get(before.node).and_then(|it| homeward.parent(it));
                next.is_some_and(|next| next.node == label.node)
            };
            plateau_of.push(match onward.parent(label).filter(is_agreed) {
                Some(_) => plateau_of[label.parent as usize],
                None => plateaus.len(),
            });
            match plateaus.get_mut(plateau_of[plateau_of.len() - 1]) {
                Some(plateau) => plateau.1 = label.sums.share,
                None => plateaus.push((label, label.sums.share)),
            }
        }
        let join = |(first, end): (&'_ Label, f32)| {
            let sums = first.sums + homeward.get(first.node)?.sums;
            Some((judge::estimate(sums, end - first.sums.share), first.node, sums))
        };
        let mut joins = Vec::from_iter(plateaus.into_iter().filter_map(join));
        if joins.len() > WALKED {
            joins.select_nth_unstable_by(WALKED, |a, b| a.0.total_cmp(&b.0));
            joins.truncate(WALKED);
        }
        joins.into_iter().filter_map(move |(_, node, sums)| {
            let out = self.path_to(onward, onward.get(node)?);
            let home = homeward.path(homeward.get(node)?).skip(1);
            Some(Candidate::new(
                self.region,
                out.iter().chain(home).map(|it| it.node).collect(),
                sums,
            ))
        })
    }
}
