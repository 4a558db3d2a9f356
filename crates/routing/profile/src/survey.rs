//! Every verdict that a set of tags can have, over all vehicles and times. The turn graph stores the
//! usual one, and marks the roads and turns that have others, so that only those are judged again.

use crate::conditions::Conditions;
use crate::definition::{Definition, Travel};
use crate::tag_list::TagList;
use crate::vehicle::{Vehicle, is_about_the_load, is_limit};
use crate::verdict::{Ban, BanKind, Verdict};

#[derive(Clone, Debug)]
pub struct Survey<T> {
    /// For the profile's own vehicle, by the unconditional tags.
    pub usual: Option<T>,
    /// Every other verdict that lets someone pass.
    pub others: Vec<T>,
    pub is_ever_closed: bool,
    pub by_vehicle: bool,
    pub by_time: bool,
    /// Whether its access may be other than the usual one.
    pub access_varies: bool,
}

/// Tags with their conditions, to be judged in either direction.
pub struct Surveyor<'t, 'a> {
    tags: &'t TagList<'a>,
    conditions: Conditions<'a>,
    vehicle: Vehicle,
    has_size: bool,
    is_lorry: bool,
}

impl<'t, 'a> Surveyor<'t, 'a> {
    pub fn new(profile: &Definition, tags: &'t TagList<'a>) -> Self {
        let (conditions, vehicle) = (Conditions::of(tags, profile.modes()), profile.vehicle());
        let has_size = profile.travel() != Travel::Walking || vehicle != Vehicle::default();
        Self { tags, conditions, vehicle, has_size, is_lorry: profile.is_lorry() }
    }

    pub fn survey<T: Verdict>(
        &self,
        backward: bool,
        judge: impl Fn(&TagList<'a>, &Vehicle) -> Result<T, Ban<'a>>,
    ) -> Survey<T> {
        let Self { tags, conditions, vehicle: own, has_size, is_lorry } = self;
        let vehicles = [*own, Vehicle::default(), Vehicle::HUGE];
        let verdict = |mask, vehicle| conditions.verdict(tags, (mask, vehicle, backward), &judge);
        let usual = verdict(0, own);
        let mut survey = Survey {
            usual: usual.ok(),
            others: Vec::new(),
            is_ever_closed: usual.is_err(),
            by_vehicle: false,
            by_time: false,
            access_varies: false,
        };
        if conditions.is_empty() && usual.is_err_and(|ban| ban.kind != BanKind::Size) {
            return survey;
        }
        if *has_size {
            let is_conditional = conditions.concern_vehicles(false);
            survey.by_vehicle = is_conditional || tags.iter().any(|tag| is_limit(tag.0));
            survey.by_time = conditions.concern_vehicles(true);
            survey.access_varies =
                is_conditional || tags.iter().any(|tag| is_about_the_load(tag.0));
        }
        // The national limits make a lorry's speed depend on its weight, whatever the tags.
        if *is_lorry && usual.is_ok() {
            let [light, heavy] = [1, 2].map(|index| verdict(0, &vehicles[index]).ok());
            survey.by_vehicle |= light != survey.usual || heavy != survey.usual;
            survey.others.extend(light.filter(|&light| Some(light) != survey.usual));
        }
        if conditions.is_empty() && usual.is_ok() {
            return survey;
        }
        for vehicle in &vehicles[..if survey.by_vehicle { 3 } else { 1 }] {
            let all: Vec<_> = conditions.masks().map(|mask| verdict(mask, vehicle).ok()).collect();
            survey.by_time |= all.iter().any(|other| *other != all[0]);
            survey.is_ever_closed |= all.contains(&None);
            for other in all.into_iter().flatten() {
                if Some(other) != survey.usual && !survey.others.contains(&other) {
                    survey.access_varies |= Some(other.access()) != survey.usual.map(T::access);
                    survey.others.push(other);
                }
            }
        }
        survey
    }
}

impl<T: Verdict> Survey<T> {
    /// The usual verdict, or else any that lets someone pass.
    pub fn any(&self) -> Option<T> {
        self.usual.or(self.others.first().copied())
    }
}
