//! The OpenAPI document says just what the server does.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::client::{Reply, Server, escaped};
use super::items;
use crate::support::Folder;

struct Document(Value);

impl Document {
    fn resolve<'a>(&'a self, item: &'a Value) -> &'a Value {
        item["$ref"].as_str().map_or(item, |path| self.0.pointer(&path[1..]).unwrap())
    }

    /// Stricter than JSON Schema: a member that is not described does not fit.
    fn fits(&self, value: &Value, schema: &Value) -> bool {
        let Some(schema) = self.resolve(schema).as_object() else { return schema == true };
        schema.iter().all(|(keyword, rule)| match keyword.as_str() {
            "const" => value == rule,
            "enum" => items(rule).contains(value),
            "anyOf" => items(rule).iter().any(|rule| self.fits(value, rule)),
            "items" => value.as_array().into_iter().flatten().all(|v| self.fits(v, rule)),
            "required" => items(rule).iter().all(|name| value.get(text(name)).is_some()),
            "properties" => (value.as_object().into_iter().flatten())
                .all(|(name, v)| rule.get(name).is_some_and(|rule| self.fits(v, rule))),
            "type" if rule.is_array() => items(rule).iter().any(|name| has_type(value, name)),
            "type" => has_type(value, rule),
            _ => true,
        })
    }

    #[track_caller]
    fn check(&self, operation: &Value, reply: &Reply, status: u16) {
        assert_eq!(reply.status, status, "{}", reply.body);
        let response = &operation["responses"][if status == 200 { "200" } else { "default" }];
        let content = self.resolve(response)["content"].as_object().unwrap();
        let (media_type, described) = content.iter().next().unwrap();
        assert!(reply.head.contains(&format!("content-type: {media_type}")), "{}", reply.head);
        let value = serde_json::from_str(&reply.body).unwrap_or_else(|_| json!(reply.body));
        assert!(self.fits(&value, &described["schema"]), "{value}");
    }
}

fn has_type(value: &Value, name: &Value) -> bool {
    match text(name).as_str() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "number" => value.is_number(),
        "integer" => value.is_i64(),
        "boolean" => value.is_boolean(),
        _ => value.is_null(),
    }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The names that a refusal offers after `lead`.
fn offered(reply: &Reply, lead: &str) -> BTreeSet<String> {
    let refusal: Value = serde_json::from_str(&reply.body).unwrap();
    text(&refusal["message"]).split_once(lead).unwrap().1.split(", ").map(String::from).collect()
}

/// The examples are for two coordinates and allow any option, which an isochrone or a loop does not.
fn for_one_place(name: &str, example: &Value) -> Option<Value> {
    match (name, example) {
        ("km", _) => None,
        ("coordinates" | "radiuses" | "bearings" | "approaches" | "streets" | "named", _) => {
            Some(match example {
                Value::Array(all) => json!([all[0]]),
                _ => json!(text(example).split(';').next()),
            })
        }
        _ => Some(example.clone()),
    }
}

#[test]
fn the_document_lists_every_service_and_option_and_its_examples_work() {
    let server = Server::start(Folder::new(), "");
    let document = Document(server.get("/openapi.json").json());
    let paths = &document.0["paths"];
    for path in ["/health", "/openapi.json"] {
        document.check(&paths[path]["get"], &server.get(path), 200);
    }
    let services = offered(&server.get("/none/v1/car/0,0"), "one of ");
    let described = paths.as_object().unwrap().keys().filter(|path| path.contains("/v1/"));
    assert_eq!(described.count(), 2 * services.len());
    let profiles = items(&document.0["components"]["parameters"]["profile"]["schema"]["enum"]);
    assert_eq!(
        offered(&server.get("/route/v1/none/0,0"), "one of "),
        profiles.iter().map(text).collect()
    );

    // A request has one time or the other.
    for (service, left_out) in services.iter().flat_map(|it| [(it, "arrive"), (it, "depart")]) {
        let usable = |name: &str, example: &Value| match service.as_str() {
            _ if name == left_out => None,
            "isochrone" | "loop" => Some((name.to_owned(), for_one_place(name, example)?)),
            _ => Some((name.to_owned(), example.clone())),
        };
        let get = &paths[format!("/{service}/v1/{{profile}}/{{coordinates}}")]["get"];
        let parameters = items(&get["parameters"])[1..].iter().map(|item| document.resolve(item));
        let examples = parameters.clone().filter_map(|p| usable(&text(&p["name"]), &p["example"]));
        let examples: Vec<_> =
            examples.map(|(name, v)| format!("{name}={}", escaped(text(&v)))).collect();
        let url = format!(
            "/{service}/v1/car/{}?{}",
            &examples[0]["coordinates=".len()..],
            examples[1..].join("&")
        );
        document.check(get, &server.get(&url), 200);
        let refusal = server.get(&format!("{url}&none=1"));
        document.check(get, &refusal, 400);
        let known = offered(&refusal, "These are: ");
        assert_eq!(known, parameters.map(|parameter| text(&parameter["name"])).collect());

        let post = &paths[format!("/{service}/v1/{{profile}}")]["post"];
        let schema = &post["requestBody"]["content"]["application/json"]["schema"];
        let members = schema["properties"].as_object().unwrap().iter();
        members
            .clone()
            .for_each(|(name, rule)| assert!(document.fits(&rule["examples"][0], rule), "{name}"));
        assert_eq!(known, members.clone().map(|(name, _)| name.clone()).collect());
        let body: Map<_, _> =
            members.filter_map(|(name, rule)| usable(name, &rule["examples"][0])).collect();
        document.check(post, &server.post(&format!("/{service}/v1/car"), &body.into()), 200);
    }
}
