//! `/openapi.json`: the fixed parts in `document.json`, and two paths for each service.
//!
//! `services.json` lists each service's own options, and `options.json` describes them. The
//! settings that the command line shares describe themselves, unless that file does.

use route_router::settings::{Setting, Takes as Shape};
use serde_json::{Map, Value, json};

use crate::request::options::settings;
use crate::served::Served;
use crate::services::list::{Kind, Takes, documented};

/// The options that give a value for each coordinate, and another name for `avoid`.
const COMMON: [&str; 6] =
    ["coordinates", "radiuses", "bearings", "approaches", "streets", "exclude"];

pub fn document(served: &Served) -> Value {
    let [mut document, services, options] = [
        include_str!("openapi/document.json"),
        include_str!("openapi/services.json"),
        include_str!("openapi/options.json"),
    ]
    .map(|text| serde_json::from_str::<Value>(text).expect("these files are JSON"));
    document["components"]["parameters"]["profile"]["schema"]["enum"] =
        served.profile_names().into();
    for kind in documented() {
        let service = &services[kind.name];
        let own = service["options"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let names = COMMON.into_iter().chain(own).chain(settings(kind.settings).map(|s| s.name));
        let described = names.map(|name| {
            let written = options.get(format!("{}.{name}", kind.name)).or(options.get(name));
            (name, written.cloned().or(Setting::named(name).map(describe)).unwrap_or_default())
        });
        let [get, post] = operations(kind, service, described.collect());
        let path = format!("/{}/v1/{{profile}}", kind.name);
        document["paths"][format!("{path}/{{coordinates}}")]["get"] = get;
        document["paths"][path]["post"] = post;
    }
    document
}

fn describe(setting: &Setting) -> Value {
    let choices = (setting.choices)();
    let (example, mut schema) = match (setting.takes, choices.last()) {
        (Shape::Nothing, _) => (json!(true), json!({ "type": "boolean" })),
        (_, Some(choice)) => (json!(choice), json!({ "type": "string", "enum": choices })),
        _ => (Value::Null, json!({ "type": "string" })),
    };
    schema["examples"] = json!([example]);
    json!({ "description": setting.help, "query": example, "body": schema })
}

fn operations(kind: &Kind, service: &Value, options: Vec<(&str, Value)>) -> [Value; 2] {
    let profile = json!({ "$ref": "#/components/parameters/profile" });
    let (mut parameters, mut members) = (vec![profile.clone()], Map::new());
    for (name, mut option) in options {
        let is_in_path = name == "coordinates";
        // A query spells a list as one text.
        let is_simple =
            option["body"]["type"].as_str().is_some_and(|t| t != "array" && t != "object");
        parameters.push(json!({
            "name": name,
            "in": if is_in_path { "path" } else { "query" },
            "required": is_in_path,
            "description": option["description"],
            "schema": if is_simple { option["body"].clone() } else { json!({ "type": "string" }) },
            "example": option["query"],
        }));
        option["body"]["description"] = option["description"].take();
        members.insert(name.into(), option["body"].take());
    }
    let schema = json!({ "allOf": [{ "type": "object", "required": ["coordinates"], "properties": members }] });
    let mut content = json!({ "application/json": { "schema": schema } });
    if kind.takes == Takes::CoordinatesOrFile {
        let file = json!({ "description": "A GPX, CSV or GeoJSON file, perhaps gzipped." });
        content["application/octet-stream"]["schema"] = file;
    }
    let operation = |suffix: &str, parameters: Vec<Value>| {
        json!({
            "operationId": format!("{}{suffix}", kind.name),
            "summary": service["summary"],
            "parameters": parameters,
            "responses": { "200": service["answer"], "default": { "$ref": "#/components/responses/Refusal" } },
        })
    };
    let mut post = operation("FromBody", vec![profile]);
    post["requestBody"] = json!({ "required": true, "content": content });
    [operation("", parameters), post]
}
