//! Several routes between two places.

use std::ops::Deref;

use route_graph::Error;
use route_tours::MAX_ALTERNATIVES;

use crate::place::{Place, entries};
use crate::route::Route;
use crate::router::Router;

/// One of several routes between two places.
#[derive(Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The route.
    pub route: Route,
    /// The name or number of the road that best sets it apart from the others, if any does.
    pub name: Option<String>,
}

/// The best route, and then any others. It is a slice of [`Choice`]s that is never empty.
#[derive(Debug)]
pub struct Choices(pub(crate) Vec<Choice>);

impl Deref for Choices {
    type Target = [Choice];

    fn deref(&self) -> &[Choice] {
        &self.0
    }
}

impl IntoIterator for Choices {
    type Item = Choice;
    type IntoIter = std::vec::IntoIter<Choice>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Choices {
    type Item = &'a Choice;
    type IntoIter = std::slice::Iter<'a, Choice>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl Router {
    /// The best route between two places, and then by rising cost up to `count` others, at most 5.
    ///
    /// Each costs at most a quarter more than the best, has less than three quarters of its length
    /// in common with any other, and makes no loop or needless detour. There may be none.
    pub fn alternatives(
        &self,
        places: &[impl Clone + Into<Place>],
        count: usize,
    ) -> Result<Choices, Error> {
        if count > MAX_ALTERNATIVES {
            return Err(Error::usage(format_args!(
                "there may be up to {MAX_ALTERNATIVES} alternatives, not {count}"
            )));
        }
        if count > 0 && places.len() > 2 {
            return Err(Error::usage("alternatives are between two places, with no via"));
        }
        if count == 0 {
            return Ok(Choices(vec![Choice { route: self.route(places)?, name: None }]));
        }
        self.call(|| {
            let mut places = entries(places);
            let choices = route_tours::choices(self.find_route(&mut places)?, count).into_iter();
            let choices = choices.map(|choice| Choice {
                route: Route::new(&self.map, choice.route, places.clone()),
                name: choice.name,
            });
            Ok(Choices(choices.collect()))
        })
    }
}
