//! `/openapi.json`. The schemas of replies come from their types, and each service has two paths.

mod options;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::health::Health;
use crate::reply::Refusal;
use crate::request::options::settings;
use crate::served::Served;
use crate::services::list::{Endpoint, Subject, documented};
use crate::services::osrm::{Reply, matching, nearest, route, table, trip};
use crate::services::valhalla;
use options::{Described, describe, in_query};

/// The options of every service, of OSRM's, and of those of OSRM's that give routes.
const COMMON: &str = "coordinates radiuses bearings approaches streets named exclude";
const OSRM: &str = "hints snapping format generate_hints skip_waypoints";
const OSRM_ROUTES: &str = "language geometries overview annotations banner_instructions \
    voice_instructions voice_units roundabout_exits";

pub fn document(served: &Served) -> Value {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    let types = &mut settings
        .with(|it| it.definitions_path = "/components/schemas".into())
        .into_generator();
    let get = |id: &str, summary: &str, parameters: Vec<Value>, reply: Value| json!({ "get": operation(id, summary, parameters, reply) });
    let in_path = |name: &str, schema: Value, example: Value| json!({ "name": name, "in": "path", "required": true, "schema": schema, "example": example });
    let whole = |name: &str, example: u32| in_path(name, inline_schema::<u32>(), example.into());
    let tile = vec![
        in_path("version", json!({ "const": "v1" }), json!("v1")),
        profile(),
        whole("x", 18654),
        whole("y", 9484),
        whole("zoom", 15),
    ];
    let search = ["q", "near", "count"].map(|name| parameter(name, describe("search", name)));
    let reverse = ["at", "count"].map(|name| parameter(name, describe("reverse", name)));
    let mut paths = json!({
        "/tile/{version}/{profile}/tile({x},{y},{zoom}).mvt": get(
            "tile",
            "Speeds and turn costs as a Mapbox vector tile, at zooms 12 to 22. It takes the what-if options too",
            tile,
            content("application/x-protobuf", json!({})),
        ),
        "/search": get("search", "Streets, addresses and named places, best first", search.into(), geojson()),
        "/reverse": get("reverse", "The addresses at a position, nearest first", reverse.into(), geojson()),
        "/": get("page", "The map page. What it asks for may change in any release", vec![], text("text/html")),
        "/health": get("health", "That the server is up, and what it serves", vec![], json_of::<Health>(types)),
        "/live": get("live", "The roads that live traffic closes now", vec![], geojson()),
        "/status": get("status", "That the server is up, as Valhalla says it", vec![], content("application/json", json!({ "type": "object" }))),
        "/metrics": get("metrics", "Figures for Prometheus", vec![], text("application/openmetrics-text")),
        "/openapi.json": get("openapi", "This document", vec![], content("application/json", json!({}))),
    });
    paths["/plan"]["post"] = plan();
    for action in &valhalla::ACTIONS {
        paths[format!("/{}", action.name())]["post"] = of_valhalla(action);
    }
    for endpoint in documented() {
        let [get, post] = operations(endpoint, types);
        let path = format!("/{}/v1/{{profile}}", endpoint.name);
        paths[format!("{path}/{{coordinates}}")]["get"] = get;
        paths[path]["post"] = post;
    }
    let profiles = json!({ "type": "string", "enum": served.profile_names() });
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "route",
            "version": "1",
            "description": "Routes on an OpenStreetMap extract. Coordinates are longitude first. \
                            Distances are in metres and durations in seconds.",
        },
        "paths": paths,
        "components": {
            "parameters": { "profile": in_path("profile", profiles, json!("car")) },
            "responses": { "Refusal": { "description": "Why the request is refused.", "content": json_of::<Refusal>(types) } },
            "schemas": types.take_definitions(true),
        },
    })
}

/// Valhalla's own reference describes the members.
fn of_valhalla(action: &valhalla::Action) -> Value {
    let object = content("application/json", json!({ "type": "object" }));
    let summary = format!("{}, in and out as in Valhalla's API", action.summary);
    let mut post = operation(action.label, &summary, Vec::new(), object.clone());
    post["requestBody"] = json!({ "required": true, "content": object });
    post
}

fn plan() -> Value {
    let own = [
        ("date", "The day of the clock times, such as 2026-07-01", "string"),
        ("seconds", "How long to take. Without it, the same request gives the same plan", "number"),
        ("sheet", "The sheet of a workbook. Repeat it for the orders' and the vehicles'", "string"),
        ("encoding", "The encoding of a file of CSV, such as windows-1252", "string"),
        (
            "date_order",
            "dmy or mdy: whether a table's 03/07/2026 has the day or the month first",
            "string",
        ),
        ("format", "vroom, geojson, csv, text, gpx or html", "string"),
    ];
    let own = own.map(|(name, about, kind)| json!({ "name": name, "in": "query", "description": about, "schema": { "type": kind } }));
    let shared = settings(crate::plan::takes)
        .map(|setting| parameter(setting.name, describe("plan", setting.name)));
    let summary = "A fleet's plan. The body is a problem in VROOM's format, or has two tables as orders and vehicles, each as text or as a data: URL";
    let reply = content("application/json", json!({ "type": "object" }));
    let mut plan =
        operation("plan", summary, own.into_iter().chain(shared).collect(), reply.clone());
    plan["requestBody"] = json!({ "required": true, "content": reply });
    plan["responses"]["default"] =
        json!({ "description": "VROOM's code and error.", "content": reply });
    plan
}

/// A service's summary, its own options, and its reply.
#[rustfmt::skip]
fn about(service: &str, types: &mut SchemaGenerator) -> (&'static str, Vec<&'static str>, Value) {
    match service {
        "route" => ("The best route through the coordinates, and perhaps others, as OSRM gives them",
            vec!["continue_straight waypoints", OSRM_ROUTES, OSRM], json_of::<Reply<route::RouteReply>>(types)),
        "table" => ("Durations and distances from each source to each destination, as OSRM gives them",
            vec!["sources destinations annotations fallback_speed fallback_coordinate scale_factor", OSRM],
            json_of::<Reply<table::TableReply>>(types)),
        "nearest" => ("The roads nearest to each coordinate, as OSRM gives them",
            vec!["number", OSRM], json_of::<Reply<nearest::NearestReply>>(types)),
        "match" => ("A trace on the roads, as OSRM gives it",
            vec!["timestamps gaps tidy waypoints", OSRM_ROUTES, OSRM], json_of::<Reply<matching::MatchReply>>(types)),
        "trip" => ("The best order of the coordinates, as OSRM gives it",
            vec!["roundtrip source destination continue_straight", OSRM_ROUTES, OSRM], json_of::<Reply<trip::TripReply>>(types)),
        "geojson" => ("The best route, as the command line's GeoJSON", vec!["continue_straight"], geojson()),
        "gpx" => ("The best route, as GPX 1.1. The header Unknown-Ways has the what-if's ids that are no road of the map",
            vec!["continue_straight"], text("application/gpx+xml")),
        "fit" => ("The best route, as a FIT course with turn cues", vec!["continue_straight"], text("application/vnd.ant.fit")),
        "tcx" => ("The best route, as a TCX course with turn cues", vec!["continue_straight"], text("application/vnd.garmin.tcx+xml")),
        "loop" => ("Round routes from one coordinate, as `route loop` writes them", vec!["km minutes heading seed format"], geojson()),
        "isochrone" => ("The areas within some minutes or kilometres of one coordinate", vec!["minutes km reverse"], geojson()),
        "geojson-trip" => ("The best order of the coordinates, as `route trip` writes it", vec!["end continue_straight"], geojson()),
        "geojson-match" => ("Traces on the roads, as `route match` writes them", vec!["timestamps gaps tidy split_stops"], geojson()),
        _ => unreachable!("{service} is not described"),
    }
}

/// A service by GET, and by POST.
fn operations(endpoint: &Endpoint, types: &mut SchemaGenerator) -> [Value; 2] {
    let (summary, own, reply) = about(endpoint.name, types);
    let names = [COMMON].into_iter().chain(own).flat_map(str::split_whitespace);
    let (mut parameters, mut members) = (vec![profile()], Map::new());
    for name in names.chain(settings(endpoint.settings).map(|setting| setting.name)) {
        let Described { mut schema, example, help } = describe(endpoint.name, name);
        (schema["description"], schema["examples"]) = (help.into(), json!([example]));
        members.insert(name.into(), schema);
        parameters.push(parameter(name, describe(endpoint.name, name)));
    }
    let body = json!({ "type": "object", "required": ["coordinates"], "properties": members });
    let mut body = content("application/json", body);
    if endpoint.subject == Subject::CoordinatesOrFile {
        body["application/octet-stream"]["schema"]["description"] =
            "A GPX, FIT, TCX, KML, NMEA, GeoJSON or CSV file, perhaps gzipped, or a workbook. The query may then have id_column, sheet, encoding and date_order.".into();
    }
    let mut post =
        operation(&format!("{}FromBody", endpoint.name), summary, vec![profile()], reply.clone());
    post["requestBody"] = json!({ "required": true, "content": body });
    [operation(endpoint.name, summary, parameters, reply), post]
}

fn operation(id: &str, summary: &str, parameters: Vec<Value>, reply: Value) -> Value {
    let responses = json!({
        "200": { "description": "The answer.", "content": reply },
        "default": { "$ref": "#/components/responses/Refusal" },
    });
    json!({ "operationId": id, "summary": summary, "parameters": parameters, "responses": responses })
}

fn parameter(name: &str, Described { schema, example, help }: Described) -> Value {
    // A URL spells a list or an object as one text.
    let (schema, example) = match example.is_array() || example.is_object() {
        true => (inline_schema::<String>(), in_query(&example, ";").into()),
        false => (schema, example),
    };
    json!({
        "name": name,
        "in": if name == "coordinates" { "path" } else { "query" },
        "required": matches!(name, "coordinates" | "q"),
        "description": help,
        "schema": schema,
        "example": example,
    })
}

fn profile() -> Value {
    json!({ "$ref": "#/components/parameters/profile" })
}

fn content(media_type: &str, schema: Value) -> Value {
    json!({ media_type: { "schema": schema } })
}

fn json_of<T: JsonSchema>(types: &mut SchemaGenerator) -> Value {
    content("application/json", types.subschema_for::<T>().to_value())
}

fn text(media_type: &str) -> Value {
    content(media_type, inline_schema::<String>())
}

fn geojson() -> Value {
    let members = json!({
        "type": { "const": "FeatureCollection" },
        "attribution": inline_schema::<String>(),
        "features": inline_schema::<Vec<Map<String, Value>>>(),
        "question": { "type": "object" },
        "notices": inline_schema::<Vec<String>>(),
    });
    let required = ["type", "attribution", "features", "notices"];
    content(
        "application/geo+json",
        json!({ "type": "object", "required": required, "properties": members }),
    )
}

/// The schema of a type that refers to no other.
fn inline_schema<T: JsonSchema>() -> Value {
    T::json_schema(&mut SchemaGenerator::default()).to_value()
}
