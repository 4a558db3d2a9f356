//! What a cyclist would want to know before setting out.

use route_engine::Route;
use route_engine::leg::Stretch;
use route_profile::Travel;
use route_turns::Traits;

use crate::reasons::finding::Finding;

/// Less than this is a flight of steps, a precinct or an underpass.
const LONG_M: f64 = 500.0;
/// Nobody pushes a bike at 7 km/h. Few roads are ridden more slowly, so few need a closer look.
const PUSHING_MS_PER_CM: f64 = 5.0;
const MAIN_ROADS: &[&str] = &["trunk", "primary", "secondary"];

pub(super) fn hardships(route: &Route) -> Vec<Finding> {
    let engine = &*route.engine;
    if engine.rules().travel() != Travel::Cycling {
        return Vec::new();
    }
    let cm = |stretch: &Stretch| f64::from(stretch.to_cm - stretch.from_cm);
    let metres = |counts: &dyn Fn(&Stretch) -> bool| {
        let stretches = route.legs.iter().flat_map(|leg| leg.stretches());
        Some(stretches.filter(|it| counts(it)).map(cm).sum::<f64>() / 100.0)
            .filter(|&m| m >= LONG_M)
    };
    let is_slow = |it: &Stretch| f64::from(it.road_ms) > PUSHING_MS_PER_CM * cm(it);
    let is_pushed = |it: &Stretch| is_slow(it) && route_directions::is_pushed(engine, it.road);
    let is_in_tunnel = |it: &Stretch| {
        engine.graph().traits[it.state as usize].has(Traits::TUNNEL)
            && engine.network().road_tags(it.road.road()).is("highway", MAIN_ROADS)
    };
    let pushed = metres(&is_slow).and_then(|_| metres(&is_pushed)).map(Finding::Pushed);
    pushed.into_iter().chain(metres(&is_in_tunnel).map(Finding::RoadTunnels)).collect()
}
