//! The reply of `/trace_attributes`: a match road by road.

use axum::response::Response;
use route_router::{Avoid, LatLon, Match, RoadPart};
use serde_json::{Map, Value, json};

use super::filter::Filter;
use super::maneuver::items;
use super::query::{Lengths, Query, travel_of};
use super::warnings;
use crate::reply::{self, Result};
use crate::services::joined::{Joined, bearing};
use crate::services::osrm::geometry::Encoding;
use crate::services::osrm::matching::Part;
use crate::services::osrm::{fixes, rounded};
use crate::services::service::Job;

/// Every key of a filter that has an effect.
const KEYS: &str = "shape confidence_score admin.country_code node.elapsed_time node.elapsed_cost \
    node.admin_index edge.names edge.length edge.speed edge.speed_limit edge.road_class edge.use \
    edge.surface edge.begin_heading edge.end_heading edge.begin_shape_index edge.end_shape_index \
    edge.traversability edge.toll edge.unpaved edge.tunnel edge.bridge edge.roundabout \
    edge.drive_on_right edge.travel_mode edge.vehicle_type edge.bicycle_type edge.pedestrian_type \
    edge.id edge.way_id edge.forward edge.lane_count edge.sidewalk edge.sac_scale matched.point \
    matched.type matched.edge_index matched.begin_route_discontinuity \
    matched.end_route_discontinuity matched.distance_along_edge matched.distance_from_trace_point";
const SAC_SCALE: [&str; 6] = [
    "hiking",
    "mountain_hiking",
    "demanding_mountain_hiking",
    "alpine_hiking",
    "demanding_alpine_hiking",
    "difficult_alpine_hiking",
];

pub struct Attributes {
    filter: Filter,
    lengths: Lengths,
    /// The profile's `travel_mode`, and its type.
    travel: [&'static str; 2],
}

/// A road of a match.
struct Edge<'a> {
    road: RoadPart<'a>,
    part: usize,
    /// How far along its part it ends.
    end_m: f64,
}

impl Attributes {
    pub fn read(query: &mut Query<'_>) -> Result<Self> {
        let filter = Filter::read(query)?;
        let is_idle = |key: &&String| filter.includes && !KEYS.split(' ').any(|own| own == *key);
        filter.keys.iter().filter(is_idle).for_each(|key| query.warnings.ignored(key));
        Ok(Self {
            filter,
            lengths: query.lengths(),
            travel: travel_of(query.request.options.profile),
        })
    }

    pub fn reply(&self, job: &Job, matched: &Match, parts: &[Part]) -> Response {
        let (mut line, mut edges) = (Vec::new(), Vec::new());
        let all = Vec::from_iter(parts.iter().map(Part::stages));
        for (part, stages) in all.iter().enumerate() {
            let (leg, mut end_m) = (Joined::new(stages.parts(0), Default::default()), 0.0);
            // A trace that starts or ends at a junction touches a road that it does not travel.
            let is_travelled =
                |road: &&RoadPart<'_>| road.totals.distance_m > 0.0 || leg.totals.distance_m == 0.0;
            for mut road in leg.roads().iter().filter(is_travelled).cloned() {
                road.points = road.points.start + line.len()..road.points.end + line.len();
                end_m += road.totals.distance_m;
                edges.push(Edge { road, part, end_m });
            }
            line.extend(&leg.line);
        }
        let (mut countries, mut elapsed) = (Vec::new(), [0.0; 2]);
        let written = Vec::from_iter(edges.iter().map(|Edge { road, .. }| {
            if !countries.contains(&road.country) {
                countries.push(road.country);
            }
            elapsed = [elapsed[0] + road.totals.duration_s, elapsed[1] + road.totals.cost];
            let node = json!({
                "elapsed_time": rounded(elapsed[0], 1e3),
                "elapsed_cost": rounded(elapsed[1], 1e3),
                "admin_index": countries.iter().position(|&code| code == road.country),
            });
            let (mut members, node) = (self.edge(road, &line), self.filter.members("node.", node));
            members.extend((!node.is_empty()).then(|| ("end_node".into(), node.into())));
            members
        }));
        let mut members = warnings::members(job, fixes::notices(job, matched));
        members.insert("units".into(), self.lengths.name().into());
        let whole = json!({
            "shape": Encoding::Polyline(6).encode(&line),
            "confidence_score": rounded(matched.confidence(), 1e3),
        });
        members.extend(self.filter.members("", whole));
        if self.filter.wants("admin.country_code") {
            members.insert(
                "admins".into(),
                countries.iter().map(|code| json!({ "country_code": code })).collect(),
            );
        }
        members.insert("edges".into(), written.into());
        let points =
            Vec::from_iter((0..job.places.len()).map(|fix| self.point(job, matched, &edges, fix)));
        if points.iter().any(|point| !point.is_empty()) {
            members.insert("matched_points".into(), points.into());
        }
        members.insert("alternate_paths".into(), json!([]));
        reply::json(&members)
    }

    fn edge(&self, road: &RoadPart<'_>, line: &[LatLon]) -> Map<String, Value> {
        let (own, [mode, kind]) = (&line[road.points.clone()], self.travel);
        let mut headings =
            own.windows(2).filter(|pair| pair[0] != pair[1]).map(|pair| bearing(pair[0], pair[1]));
        let first = headings.next();
        let names = Vec::from_iter(road.tag("name").into_iter().chain(items(road.tag("ref"))));
        let speed = |kmh: f64| self.lengths.of_km(kmh).round() as u32;
        let kind_key = match mode {
            "bicycle" => "bicycle_type",
            "pedestrian" => "pedestrian_type",
            _ => "vehicle_type",
        };
        let all = json!({
            "names": Some(names).filter(|names| !names.is_empty()),
            "length": self.lengths.of(road.totals.distance_m),
            "speed": speed(road.speed_m_s * 3.6),
            "speed_limit": road.limit_kmh.map(|kmh| if kmh.is_finite() { json!(speed(kmh)) } else { json!("unlimited") }),
            "road_class": road_class(road),
            "use": use_of(road),
            "surface": surface(road),
            "begin_heading": first,
            "end_heading": headings.next_back().or(first),
            "begin_shape_index": road.points.start,
            "end_shape_index": road.points.end - 1,
            "traversability": if road.is_two_way { "both" } else { "forward" },
            "toll": road.is(Avoid::Toll),
            "unpaved": road.is(Avoid::Unpaved),
            "tunnel": road.is(Avoid::Tunnel),
            "bridge": road.tag("bridge").is_some_and(|value| value != "no"),
            "roundabout": matches!(road.tag("junction"), Some("roundabout" | "circular")),
            "drive_on_right": !road.drives_on_left,
            "travel_mode": mode,
            kind_key: kind,
            "id": road.id,
            "way_id": road.way_id,
            "forward": road.is_forward,
            "lane_count": lane_count(road),
            "sidewalk": sidewalk(road),
            "sac_scale": SAC_SCALE.iter().position(|&it| Some(it) == road.tag("sac_scale")).map_or(0, |at| at + 1),
        });
        let mut members = self.filter.members("edge.", all);
        let shares = [("source_percent_along", 0.0), ("target_percent_along", 1.0)]
            .into_iter()
            .zip(road.shares);
        for ((name, whole), share) in shares.filter(|_| self.filter.wants("edge.length")) {
            members.extend((share != whole).then(|| (name.into(), rounded(share, 1e3).into())));
        }
        members
    }

    fn point(
        &self,
        job: &Job,
        matched: &Match,
        edges: &[Edge<'_>],
        fix: usize,
    ) -> Map<String, Value> {
        let placed = matched.fixes[fix].ok();
        let mut all = json!({ "type": if placed.is_some() { "matched" } else { "unmatched" } });
        if let Some(placed) = placed {
            let first = edges.partition_point(|edge| edge.part < placed.part);
            let own = &edges[first..edges.partition_point(|edge| edge.part <= placed.part)];
            // At a junction it is on two edges, of which its way tells one.
            let reached =
                own.partition_point(|edge| edge.end_m < placed.along_m - 0.05).min(own.len() - 1);
            let is_on_way = |&at: &usize| own[at].road.way_id == placed.way_id;
            let index = (reached..own.len()).take(2).find(is_on_way).unwrap_or(reached);
            let Edge { road, end_m, .. } = &own[index];
            let left =
                ((end_m - placed.along_m) / road.totals.distance_m.max(0.01)).clamp(0.0, 1.0);
            let (fixes, [from, to]) = (&matched.parts[placed.part].fixes, road.shares);
            let ends_part = fixes.last() == Some(&fix) && placed.part + 1 < matched.parts.len();
            all["edge_index"] = (first + index).into();
            all["begin_route_discontinuity"] = ends_part.then_some(true).into();
            all["end_route_discontinuity"] =
                (fixes[0] == fix && placed.part > 0).then_some(true).into();
            all["distance_along_edge"] = rounded(to - (to - from) * left, 1e6).into();
            all["distance_from_trace_point"] = rounded(placed.snap_m, 1e3).into();
        }
        let mut members = self.filter.members("matched.", all);
        if self.filter.wants("matched.point") {
            let place = placed.map_or(job.places[fix].place, |placed| placed.place);
            members.extend(
                [("lon", place.lon()), ("lat", place.lat())]
                    .map(|(name, it)| (name.into(), rounded(it, 1e6).into())),
            );
        }
        members
    }
}

fn road_class<'a>(road: &RoadPart<'a>) -> &'a str {
    match road.tag("highway").unwrap_or_default().trim_end_matches("_link") {
        class @ ("motorway" | "trunk" | "primary" | "secondary" | "tertiary" | "unclassified"
        | "residential") => class,
        _ => "service_other",
    }
}

/// One of the values that Valhalla documents, since some clients refuse its others.
fn use_of<'a>(road: &RoadPart<'a>) -> &'a str {
    match (road.tag("highway").unwrap_or_default(), road.tag("service").unwrap_or_default()) {
        _ if road.tag("route") == Some("shuttle_train") => "rail-ferry",
        _ if road.is(Avoid::Ferry) => "ferry",
        (highway, _) if highway.ends_with("_link") => "ramp",
        (highway @ ("track" | "cycleway" | "steps"), _) => highway,
        ("service", service @ ("driveway" | "alley" | "parking_aisle" | "emergency_access")) => {
            service
        }
        ("service", "drive-through") => "drive_through",
        ("footway", _) if road.tag("footway") == Some("sidewalk") => "sidewalk",
        ("footway" | "pedestrian" | "path" | "corridor" | "platform", _) => "footway",
        ("bridleway" | "elevator" | "", _) => "other",
        _ => "road",
    }
}

fn surface(road: &RoadPart<'_>) -> &'static str {
    match road.tag("surface").unwrap_or_default() {
        "paving_stones" | "concrete:plates" | "metal" | "wood" | "sett" => "paved",
        "cobblestone" | "unhewn_cobblestone" | "bricks" => "paved_rough",
        "compacted" | "fine_gravel" => "compacted",
        "gravel" | "pebblestone" | "unpaved" => "gravel",
        "grass" | "sand" | "mud" => "path",
        _ if road.is(Avoid::Unpaved) => "dirt",
        _ => "paved_smooth",
    }
}

/// In the direction of travel.
fn lane_count(road: &RoadPart<'_>) -> u8 {
    let count = |key| road.tag(key).and_then(|count| count.parse::<u8>().ok());
    let all = count("lanes").map(|lanes| if road.is_two_way { lanes / 2 } else { lanes });
    count(if road.is_forward { "lanes:forward" } else { "lanes:backward" })
        .or(all)
        .unwrap_or(1)
        .max(1)
}

/// As the traveller sees it. With none it is empty, since routingpy refuses Valhalla's `none`.
fn sidewalk(road: &RoadPart<'_>) -> &'static str {
    let has = |side: &str| {
        let is_yes = |key: &str| road.tag(key) == Some("yes");
        road.tag("sidewalk").is_some_and(|value| [side, "both", "yes"].contains(&value))
            || is_yes("sidewalk:both")
            || is_yes(&format!("sidewalk:{side}"))
    };
    match (has("left"), has("right")) {
        (true, true) => "both",
        (false, false) => "",
        (is_left, _) if is_left == road.is_forward => "left",
        _ => "right",
    }
}
