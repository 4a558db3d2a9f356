//! What the single routes of a table would say about their roads.
//!
//! Only a route that is unpacked road by road shows that, and unpacking doubles its time. So for
//! each kind of notice only the first route that has one is looked for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use route_engine::Route;

use crate::notice::{Notice, NoticeKind};
use crate::reasons;

const KINDS: [NoticeKind; 2] = [NoticeKind::NoOtherWay, NoticeKind::SometimesClosed];

/// Routes may be added in any order, and from many threads.
pub(crate) struct FirstRoutes([First; KINDS.len()]);

struct First {
    /// The route's number. It changes only while `found` is locked.
    number: AtomicUsize,
    /// Which route it is, in words, and its notice.
    found: Mutex<Option<(String, Notice)>>,
}

impl FirstRoutes {
    pub fn new() -> Self {
        Self(KINDS.map(|_| First { number: usize::MAX.into(), found: Mutex::default() }))
    }

    /// Whether the route with this number could be the first with a notice of this kind.
    pub fn wants(&self, kind: NoticeKind, number: usize) -> bool {
        KINDS
            .iter()
            .zip(&self.0)
            .any(|(&of, first)| of == kind && number < first.number.load(Relaxed))
    }

    /// `which` completes "the route ...".
    pub fn add(&self, number: usize, route: &Route, which: impl Fn() -> String) {
        let notices = reasons::of_roads(route);
        for (&kind, first) in KINDS.iter().zip(&self.0) {
            if let Some(notice) = notices.iter().find(|notice| notice.kind() == kind) {
                let mut found = first.found.lock().unwrap_or_else(PoisonError::into_inner);
                if number < first.number.fetch_min(number, Relaxed) {
                    *found = Some((which(), notice.clone()));
                }
            }
        }
    }

    pub fn notices(self) -> impl Iterator<Item = Notice> {
        let found = self.0.into_iter().filter_map(|first| first.found.into_inner().ok()?);
        found.map(|(which, notice)| {
            Notice::new(
                notice.kind(),
                format_args!("on the route {which}, and perhaps on others, {notice}"),
            )
        })
    }
}
