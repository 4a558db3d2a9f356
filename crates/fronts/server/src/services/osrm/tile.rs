//! `/tile`: the roads' speeds and the turns' costs, as a Mapbox vector tile.

use route_router::SpeedTile;

use crate::queues::SMALL;
use crate::reply::{Code, Result, quoted, reply};
use crate::request::params::Params;
use crate::services::service::{Input, Service, Workload};

pub fn parse(_: &mut Params<'_>, input: Input<'_>) -> Result<Service> {
    let numbers = input.subject.strip_prefix("tile(").and_then(|rest| rest.strip_suffix(").mvt"));
    let numbers: Option<Vec<u32>> =
        numbers.and_then(|text| text.split(',').map(|number| number.parse().ok()).collect());
    let Some(&[x, y, zoom]) = numbers.as_deref() else {
        let message = format!("a tile is tile(x,y,zoom).mvt, not {}", quoted(input.subject));
        return Err(Code::InvalidUrl.because(message));
    };
    let tile = SpeedTile::new(zoom, x, y).map_err(|cause| Code::InvalidOptions.because(cause))?;
    Ok(Service::new(Workload::unbounded(SMALL), move |job| {
        Ok(reply("application/x-protobuf", job.router.speed_tile(tile)?))
    }))
}
