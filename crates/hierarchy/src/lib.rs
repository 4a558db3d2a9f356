//! A customizable contraction hierarchy over a weighted digraph.
//!
//! Internal to `route`: the supported library is `route-router`.
//!
//! ```
//! use route_hierarchy::{Digraph, Hierarchy, Query, Weight, order};
//!
//! // Three links in a row, each leading on to the next.
//! let ends = [[0, 1], [1, 2], [2, 3]];
//! let positions = [[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [3.0, 0.0]];
//! let graph = Digraph { first_arc: &[0, 1, 2, 2], heads: &[1, 2] };
//! let step = Weight { key: 5, sums: [10, 1] };
//! let order = order(&ends, &positions);
//! let hierarchy = Hierarchy::customise(graph, &order, 100, |_, _| step).unwrap();
//! let mut query = Query::default();
//! let found = query.path(&hierarchy, &[(0, Weight::ZERO)], &[(2, Weight::ZERO)]);
//! let found = found.map(|(weight, path)| (weight, query.unpack(&hierarchy, &path)));
//! assert_eq!(found, Some((step + step, vec![0, 1, 2])));
//! ```

mod buckets;
mod climb;
mod customise;
mod hierarchy;
mod hubs;
mod order;
mod potential;
mod query;
mod table;
mod unpack;
mod weight;

pub use customise::Digraph;
pub use hierarchy::Hierarchy;
pub use order::order;
pub use potential::Potential;
pub use query::Query;
pub use table::Targets;
pub use unpack::Shortcuts;
pub use weight::Weight;
