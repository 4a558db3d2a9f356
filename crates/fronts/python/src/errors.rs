//! The library's errors as the package's exceptions.

use pyo3::prelude::*;
use route_router::{Error, ErrorKind};

/// The exception of `route_router.errors` that stands for an error.
pub fn raise(error: Error) -> PyErr {
    let name = match error.kind() {
        ErrorKind::File => "FileError",
        ErrorKind::Usage => "UsageError",
        ErrorKind::NoRoadNearby => "NoRoadNearbyError",
        ErrorKind::NoRoute | ErrorKind::TooLong => "NoRouteError",
        ErrorKind::NoMatch => "NotFoundError",
        ErrorKind::Ambiguous => "AmbiguousError",
        _ => "Error",
    };
    Python::attach(|py| {
        let class = py.import("route_router.errors").and_then(|module| module.getattr(name));
        let made = class.and_then(|class| class.call1((error.to_string(), error.place())));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}
