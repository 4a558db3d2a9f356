//! `/nearest`: the roads nearest to a point, or to each of several.

use axum::response::Response;
use route_router::Stop;

use super::general::{General, no_segment};
use super::json::Json;
use crate::reply::{Code, Result};
use crate::request::params::Params;
use crate::services::service::{Input, Job, Service, Work};

struct Nearest {
    general: General,
    number: usize,
}

pub fn parse(params: &mut Params<'_>, mut input: Input<'_>) -> Result<Box<dyn Service>> {
    let number: usize = params.value("number", |given| given.whole())?.unwrap_or(1);
    if number == 0 {
        return Err(Code::InvalidOptions.because("number must be 1 or more"));
    }
    let most = input.settings.max_coordinates;
    if input.places.len().saturating_mul(number) > most {
        let message = format!("number times the coordinates is at most {most} (--max-coordinates)");
        return Err(Code::TooBig.because(message));
    }
    Ok(Box::new(Nearest { general: General::read(params, &mut input)?, number }))
}

impl Nearest {
    fn write_roads(&self, json: &mut Json, stops: &[Stop]) {
        self.general.waypoints(json, "[", stops, |json, stop| {
            self.general.open(json, stop.place, &stop.road, stop.snap_m);
            json.member(r#","nodes":"#, Some(stop.node_ids));
        });
    }
}

impl Service for Nearest {
    fn work(&self, places: usize) -> Work {
        Work { size: places * self.number, searches: 0, is_bounded: true }
    }

    fn answer(&self, job: &Job) -> Result<Response> {
        let nearest = |&place| {
            job.checkpoint();
            job.router.nearest(place, self.number)
        };
        let stops: Vec<Vec<Stop>> = job.places.iter().map(nearest).collect();
        let mut json = Json::ok();
        match &stops[..] {
            [only] if only.is_empty() => return Err(no_segment(job, 0)),
            _ if self.general.skip_waypoints => {}
            [only] => {
                json.raw(r#","waypoints":"#);
                self.write_roads(&mut json, only);
            }
            _ => {
                json.array(r#","waypoints":["#, stops.iter().enumerate(), |json, (index, stops)| {
                    match stops.is_empty() {
                        true => json.member("", Some(no_segment(job, index))),
                        false => self.write_roads(json, stops),
                    }
                })
            }
        }
        Ok(json.finish(job.notices([])))
    }
}
