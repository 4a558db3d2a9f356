//! Other routes that a local would accept.
//!
//! Each goes by the best way to some *via* state and by the best way on (Abraham, Delling, Goldberg
//! and Werneck 2013). The vias come from where the hierarchy's two searches meet or, for a short
//! route, from where the trees of best paths from the start and to the goal run together.

mod candidate;
mod judge;
mod meetings;
pub(crate) mod names;
mod plateaus;

use route_engine::Route;

use candidate::Question;
use judge::Judge;

/// The most alternatives that may be asked for.
pub const MAX_ALTERNATIVES: usize = 5;

/// A route of so few roads may stay below the states that the hierarchy keeps.
const FEW_ROADS: usize = 30;
/// Up to so many, the roads near a route are few enough to search if the hierarchy offers nothing.
const TOWN_ROADS: usize = 250;

/// One of several routes between two places.
pub struct Choice {
    /// The route.
    pub route: Route,
    /// The name or number of the road that best sets it apart from the others.
    pub name: Option<String>,
}

/// `best`, which has one leg, and then by rising cost up to `count` others.
pub fn choices(best: Route, count: usize) -> Vec<Choice> {
    let mut others = Vec::new();
    if let Some(question) = (count > 0).then(|| Question::of(&best)).flatten() {
        let (mut judge, plain) = (Judge::new(&question, count), question.engine.plain());
        let roads = best.legs[0].stretches().len();
        let hierarchy = (roads > FEW_ROADS).then(|| plain.require_hierarchy()).flatten();
        if let Some(hierarchy) = hierarchy {
            meetings::offer(&question, (&plain, hierarchy), &mut judge);
        }
        if hierarchy.is_none() || judge.admitted.is_empty() && roads <= TOWN_ROADS {
            plateaus::offer(&question, &mut judge);
        }
        others = judge.admitted;
    }
    if others.is_empty() {
        return vec![Choice { route: best, name: None }];
    }
    others.sort_by_key(|route| route.legs[0].weight().key);
    let routes: Vec<_> = [best].into_iter().chain(others).collect();
    let names = names::of(&routes);
    routes.into_iter().zip(names).map(|(route, name)| Choice { route, name }).collect()
}
