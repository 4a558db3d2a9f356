//! What a reply says of the parts of a request that were not followed to the letter.

use route_router::settings::Given;
use serde_json::{Map, Value, json};

use crate::reply::quoted;
use crate::request::params::Params;
use crate::services::format::MOST_LISTED;
use crate::services::service::Job;

/// Valhalla numbers its warnings of idle options from 200, and those that need attention from 300.
const NOT_FOLLOWED: u16 = 299;
const NOTICE: u16 = 399;

#[derive(Clone, Default)]
pub struct Warnings {
    texts: Vec<String>,
    has_more: bool,
}

impl Warnings {
    pub fn add(&mut self, text: impl Into<String>) {
        let text = text.into();
        if self.texts.contains(&text) {
            return;
        }
        self.has_more = self.texts.len() == MOST_LISTED;
        self.texts.extend((!self.has_more).then_some(text));
    }

    pub fn ignored(&mut self, name: &str) {
        self.add(format!("{} is not supported, and was ignored", quoted(name)));
    }

    /// Names the members that nothing has read. One that is `false` asks for nothing.
    pub fn of_unread(&mut self, path: &str, params: Params<'_>) {
        for (name, value) in params.into_unread() {
            if !matches!(value.given(), Given::Json(Value::Bool(false))) {
                self.ignored(&format!("{path}{name}"));
            }
        }
    }

    /// Puts them among the members that a job adds to its reply.
    pub fn attach_to(&self, job: &mut Job) {
        let more = self.has_more.then_some("more options were ignored than are listed");
        let texts = self.texts.iter().map(String::as_str).chain(more);
        let all = Vec::from_iter(texts.map(|text| json!({ "code": NOT_FOLLOWED, "text": text })));
        job.more.extend((!all.is_empty()).then(|| ("warnings".into(), all.into())));
    }
}

/// A reply's `id`, and its `warnings` with these notices among them. Either may be missing.
pub fn members(job: &Job, notices: Vec<String>) -> Map<String, Value> {
    let mut members = job.more.clone();
    for text in notices {
        let all = members.entry("warnings").or_insert_with(|| json!([])).as_array_mut();
        all.into_iter().for_each(|all| all.push(json!({ "code": NOTICE, "text": text })));
    }
    members
}
