//! `/page/file` and `/page/saved`: a file that is dropped on the page, and the page as a file.

use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::response::Response;
use route_router::viewer::{FileKind, likeliest};
use route_router::{Cancel, Options, Profile};
use serde_json::json;

use super::{Now, PageQueues, whole_map};
use crate::api::read_body;
use crate::queues::SMALL;
use crate::reply::{self, Code, Result, reply};
use crate::request::params::Payload;
use crate::settings::Settings;

/// What a file is for and, in case it is a trace, how that was travelled.
pub async fn dropped(State(queues): PageQueues, now: Now, http: Request) -> Result<Response> {
    let file = body(http, &queues.1).await?;
    let judge = move |cancel: &Cancel| {
        let (kind, mut routers) = (FileKind::of(&file), Vec::new());
        for profile in [Profile::Car, Profile::Bike, Profile::Foot] {
            let mut options = Options::default();
            (options.profile, options.cancel) = (profile, Some(cancel.clone()));
            let may_be_trace = matches!(kind, FileKind::Trace | FileKind::Unknown);
            if may_be_trace && now.loaded.preparation.request(&options, false).is_ok() {
                routers.push(now.served.map.router(options)?);
            }
        }
        let profile = likeliest(&routers, &file)?.map(|router| router.options().profile.name());
        Ok(reply::json(&json!({ "kind": kind, "profile": profile })))
    };
    queues.0.run(SMALL + 1, judge).await
}

/// The view that the page shows, with the viewer and the map around it.
pub async fn saved(State(queues): PageQueues, now: Now, http: Request) -> Result<Response> {
    let view = body(http, &queues.1).await?;
    let write = move |_: &Cancel| {
        let view = str::from_utf8(&view).map_err(|cause| Code::InvalidValue.because(cause))?;
        reply::written(|out| whole_map(&now).write_view(view, out))
    };
    let file = queues.0.run(SMALL + 1, write).await?;
    let mut response = reply("text/html; charset=UTF-8", file);
    let attachment = HeaderValue::from_static("attachment");
    response.headers_mut().insert(header::CONTENT_DISPOSITION, attachment);
    Ok(response)
}

async fn body(http: Request, settings: &Settings) -> Result<Bytes> {
    let (head, body) = http.into_parts();
    Ok(match read_body(&head.headers, body, settings).await? {
        Payload::Json(bytes) | Payload::File(bytes) => bytes,
        Payload::None => Bytes::new(),
    })
}
