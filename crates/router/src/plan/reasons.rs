//! Why an order is left out, as a status and in words.

use route_graph::ErrorKind;
use route_input::location::Location;
use route_input::place::Entry;
use route_tours::fleet::Reason;
use route_vrp::Obstacle;

pub(super) fn of_order(reason: Reason) -> (&'static str, &'static str) {
    let Reason::Obstacle(obstacle) = reason else {
        return (ErrorKind::NoRoadNearby.status(), "it has no usable road nearby");
    };
    match obstacle {
        Obstacle::Skill => ("no_skill", "no vehicle has all the skills that it needs"),
        Obstacle::Load => {
            ("load_too_large", "its load is more than any vehicle with its skills holds")
        }
        Obstacle::Route => (ErrorKind::NoRoute.status(), "no route leads both to it and on"),
        Obstacle::Window => (
            "window_unreachable",
            "no vehicle can serve it within its window and a shift, even alone",
        ),
        Obstacle::Limit => {
            ("beyond_limits", "it is beyond the limits of every vehicle, even alone")
        }
        Obstacle::Room => ("no_room", "the vehicles that could serve it have no room or time left"),
    }
}

/// For an order whose place could not be read or found.
pub(super) fn of_place(order: &Entry) -> (&'static str, String) {
    match &order.location {
        Location::Flawed(flaw) => {
            (flaw.kind.status(), flaw.cause.replace("\n  ", " | ").replacen(": |", ":", 1))
        }
        _ => (ErrorKind::NoMatch.status(), "its address has not been looked up".into()),
    }
}
