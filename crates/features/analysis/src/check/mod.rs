//! The faults of a map that harm routing.

mod connections;
mod fault;
mod near_misses;
mod restrictions;
mod values;

use route_engine::Engine;

pub use fault::{Fault, FaultKind};

/// Every fault that the engine's profile meets, kind by kind, the worst of each kind first.
pub fn faults(engine: &Engine) -> Vec<Fault> {
    let engine = &engine.frozen_or_unconditional();
    let of_roads = || [connections::faults(engine), near_misses::faults(engine)].concat();
    let of_tags = || [restrictions::faults(engine), values::faults(engine)].concat();
    let (of_roads, of_tags) = engine.in_pool(|| rayon::join(of_roads, of_tags));
    let mut faults = [of_roads, of_tags].concat();
    faults.sort_by_key(|fault| (fault.kind, fault.is_at_edge));
    faults
}
