//! Changes to the map for one request. Every value is given inline: none is ever a file's name.

use route_router::{Area, Avoid, Direction, Speed, WhatIf};

use super::params::{Params, Parsed, named, number, whole};
use crate::reply::{Code, Refusal, Result};

const DIRECTIONS: &[(&str, Direction)] = &[
    ("both", Direction::Both),
    ("forward", Direction::Forward),
    ("backward", Direction::Backward),
];

pub fn read(params: &mut Params<'_>) -> Result<WhatIf> {
    let mut what_if = WhatIf::default();
    for name in ["exclude", "avoid"] {
        let kinds = params.list(name, &[',', ';'], |text| named(text, Avoid::ALL, Avoid::name));
        // OSRM's code for a class that it does not know.
        for kind in kinds.map_err(|Refusal { message, .. }| Code::InvalidValue.because(message))? {
            if !what_if.avoid.contains(&kind) {
                what_if.avoid.push(kind);
            }
        }
    }
    what_if.close = params.list("close", &[',', ';'], whole)?;
    what_if.speeds = params.list("speeds", &[';'], speed)?;
    match &params.texts("avoid_area")[..] {
        [] => {}
        [text] => what_if.areas.push(area(text)?),
        // The limit on vertices is for one area.
        _ => {
            return Err(Code::InvalidQuery
                .because("avoid_area is given twice; join them in a FeatureCollection"));
        }
    }
    let length = |text: &str| WhatIf::parse_length_m(text).map_err(|cause| cause.to_string());
    what_if.height_m = params.value("height", length)?;
    what_if.width_m = params.value("width", length)?;
    what_if.weight_t =
        params.value("weight", |text| WhatIf::parse_weight_t(text).map_err(|e| e.to_string()))?;
    Ok(what_if)
}

fn area(text: &str) -> Result<Area> {
    let geojson = serde_json::from_str(text).map_err(|cause| {
        Code::InvalidQuery.because(format!("avoid_area must be GeoJSON, given inline: {cause}"))
    })?;
    Area::from_geojson(&geojson)
        .map_err(|cause| Code::InvalidValue.because(format!("avoid_area: {cause}")))
}

fn speed(text: &str) -> Parsed<Speed> {
    let (way_id, kmh, direction) = match text.splitn(3, ',').collect::<Vec<_>>()[..] {
        [way_id, kmh] => (way_id, kmh, "both"),
        [way_id, kmh, direction] => (way_id, kmh, direction),
        _ => return Err("expected way_id,speed_kmh and perhaps a direction".into()),
    };
    let (_, direction) = named(direction.trim(), DIRECTIONS, |(name, _)| name)?;
    Ok(Speed::new(whole(way_id)?, number(kmh)?, direction))
}
