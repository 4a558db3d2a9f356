//! A timetable as GeoJSON.

use route_directions::steps_in;
use route_engine::Engine;
use route_graph::digits::tenths;
use serde_json::{Value, json};

use super::{Call, CallKind, PlanTotals, Run, Timetable};
use crate::geojson::{answer, feature, position};
use crate::{Extras, place, route};

impl PlanTotals {
    fn to_json(self) -> Value {
        json!({
            "served": self.served,
            "distance_m": tenths(self.distance_m),
            "duration_s": tenths(self.duration_s),
            "service_s": self.service_s,
            "wait_s": self.wait_s,
            "break_s": self.break_s,
        })
    }
}

impl Timetable<'_> {
    /// A LineString for each vehicle, a Point for each stop, and a feature for each order that is left out.
    pub fn to_geojson(&self, engine: &Engine, extras: &Extras) -> Value {
        let mut features = Vec::from_iter(self.runs.iter().map(|run| self.line(run)));
        for run in &self.runs {
            features.extend(run.calls.iter().map(|call| self.point(run, call, extras)));
        }
        features.extend(self.left_out.iter().map(|order| {
            let mut properties = json!({
                "role": "left_out",
                "id": order.entry.id(),
                "status": order.status,
                "reason": order.why,
                "marker-color": "#1f2630",
            });
            place::add_properties(&mut properties, order.entry);
            located(order.entry.location.waypoint().ok().map(|waypoint| waypoint.place), properties)
        }));
        let (mut collection, totals) = (answer(engine, features), self.totals());
        collection["totals"] = totals.to_json();
        collection["totals"]["vehicles"] = totals.vehicles.into();
        collection["totals"]["left_out"] = totals.left_out.into();
        collection["notices"] = self.notices.iter().map(ToString::to_string).collect();
        collection
    }

    fn line(&self, run: &Run<'_>) -> Value {
        let (mut properties, [depart, arrive]) = (run.totals().to_json(), run.span());
        let more = [
            ("role", "route".into()),
            ("vehicle", run.id()),
            ("profile", run.profile.into()),
            ("depart", self.stamp(depart)),
            ("arrive", self.stamp(arrive)),
            ("stroke", run.colour.into()),
        ];
        more.into_iter().for_each(|(name, value)| properties[name] = value.into());
        properties["stroke-width"] = 4.into();
        feature("LineString", run.line().into_iter().map(position).collect(), properties)
    }

    fn point(&self, run: &Run<'_>, call: &Call<'_>, extras: &Extras) -> Value {
        let role = match call.kind {
            CallKind::Start => "start",
            CallKind::Order => "order",
            CallKind::Break => "break",
            CallKind::End => "end",
        };
        let mut properties = json!({
            "role": role,
            "vehicle": run.id(),
            "order": call.number,
            "id": String::from_utf8_lossy(call.id),
            "arrive": self.stamp(call.arrive_s),
            "depart": self.stamp(call.depart_s),
            "wait_s": call.wait_s,
            "distance_m": tenths(call.travel.distance_m),
            "duration_s": tenths(call.travel.duration_s),
            "on_board": call.load,
            "status": call.status(),
            "marker-color": run.colour,
        });
        if extras.steps {
            let steps = call.leg.into_iter().flat_map(|leg| steps_in(leg, extras.language));
            properties["steps"] = steps.map(route::step).collect();
        }
        if let Some(order) = call.entry.filter(|_| call.kind == CallKind::Order) {
            place::add_properties(&mut properties, order);
        }
        located(call.place, properties)
    }
}

/// A Point, or a feature with no geometry.
fn located(place: Option<route_graph::LatLon>, properties: Value) -> Value {
    let mut point = feature("Point", place.map(position).into(), properties);
    if place.is_none() {
        point["geometry"] = Value::Null;
    }
    point
}
