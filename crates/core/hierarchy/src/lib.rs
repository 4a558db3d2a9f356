//! A customizable contraction hierarchy (CCH) over a weighted digraph (Dibbelt, Strasser and
//! Wagner 2016). Its lowest level is an overlay of small cells, as in Customizable Route Planning
//! (Delling, Goldberg, Pajor and Werneck 2011).
//!
//! Internal to `route`: the supported library is `route-router`.
//!
//! ```
//! use route_hierarchy::{Digraph, Hierarchy, Query, Weight, order};
//!
//! /// Three links in a row, each leading on to the next.
//! struct Row;
//! const STEP: Weight = Weight { key: 5, sums: [10, 1] };
//!
//! impl Digraph for Row {
//!     fn heads(&self, node: u32) -> &[u32] {
//!         [&[1][..], &[2], &[]][node as usize]
//!     }
//!     fn for_each_leaving(&self, node: u32, mut visit: impl FnMut(u32, u32, Weight)) {
//!         self.heads(node).iter().for_each(|&head| visit(0, head, STEP));
//!     }
//!     fn for_each_entering(&self, node: u32, mut visit: impl FnMut(u32, Weight)) {
//!         node.checked_sub(1).into_iter().for_each(|tail| visit(tail, STEP));
//!     }
//! }
//!
//! let positions = vec![[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [3.0, 0.0]];
//! let order = order(3, |link| [link, link + 1], |_| 0, positions, 1, &|| {});
//! let hierarchy = Hierarchy::customise(&Row, &order, 100).unwrap();
//! let mut query = Query::default();
//! let found = query.path(&hierarchy, &Row, &[(0, Weight::ZERO)], &[(2, Weight::ZERO)]);
//! let found = found.map(|(weight, path)| (weight, query.unpack(&hierarchy, &Row, &path)));
//! assert_eq!(found, Some((STEP + STEP, vec![0, 1, 2])));
//! ```

mod alt;
mod ancestors;
mod cell_search;
mod cells;
mod csr;
mod customise;
mod details;
mod digraph;
mod hierarchy;
mod hub_label;
mod hubs;
mod label;
mod landmarks;
mod link;
mod meeting;
mod order;
mod potential;
mod query;
mod runs;
mod table;
mod unpack;
mod upward;
mod weight;

pub use cells::Order;
pub use digraph::{Checkpoint, Digraph};
pub use hierarchy::Hierarchy;
pub use hub_label::{HubLabel, Link};
pub use order::order;
pub use potential::Potential;
pub use query::{Portal, Query};
pub use runs::Runs;
pub use table::Targets;
pub use unpack::{PackedPath, Shortcut};
pub use weight::Weight;
