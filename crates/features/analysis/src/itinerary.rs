//! A route with its question and its notices.

use std::ops::Deref;

use route_engine::Route;
use route_input::place::Entry;

use crate::notice::Notice;
use crate::{beside, reasons};

/// All that any format shows of a route. Its options are those of the route's engine.
pub struct Itinerary {
    pub route: Route,
    /// The places as they were given, in the route's order.
    pub places: Vec<Entry>,
    pub notices: Vec<Notice>,
}

impl Itinerary {
    pub fn new(mut route: Route, places: Vec<Entry>) -> Self {
        for (leg, end) in route.legs.iter_mut().zip(&places[1..]) {
            leg.goal_name = end.name().map(Into::into);
        }
        let mut notices = reasons::of_what_if(&route.engine);
        for (index, (place, anchor)) in places.iter().zip(&route.anchors).enumerate() {
            let is_repeat = index > 0 && !place.id.is_empty() && place.id == places[0].id;
            let notice = Notice::of_rough_address(place, anchor.role).filter(|_| !is_repeat);
            notices.extend(notice.map(|notice| notice.at_place(index)));
        }
        notices.extend(reasons::of_route(&route));
        notices.extend(beside::route(&route));
        Self { route, places, notices }
    }
}

impl Deref for Itinerary {
    type Target = Route;

    fn deref(&self) -> &Route {
        &self.route
    }
}
