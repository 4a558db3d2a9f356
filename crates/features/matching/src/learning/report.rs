//! What learning had to go on, and how good its result is.

use std::fmt;

use route_engine::traffic::LEVEL_NAMES;

/// What speeds were learnt from, and how well they predict. `Display` gives a few lines for a person.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LearningReport {
    /// The traces that were read.
    pub traces: u64,
    /// Their fixes.
    pub fixes: u64,
    /// The fixes that speeds were taken from.
    pub used_fixes: u64,
    /// The fixes that were left out for want of a date and time.
    pub untimed_fixes: u64,
    /// Those left out because the vehicle was parked. The rest were badly matched, or not at all.
    pub parked_fixes: u64,
    /// The distance driven, in metres.
    pub driven_m: f64,
    /// The length of road that has speeds of its own, in metres, each direction counted.
    pub covered_m: f64,
    /// That length as a share of all that the profile may use.
    pub coverage: f64,
    /// The same share for motorways, and trunk, primary and secondary roads.
    pub main_road_coverage: f64,
    /// The periods of the week in which nothing was driven, such as `weekend day`.
    pub unseen_periods: Vec<&'static str>,
    /// The errors on traces that were held out, if there were enough for that.
    pub held_out: Option<HeldOut>,
}

/// The median error of the time along the roads that held-out traces took, as a share of the
/// true time. The speeds that are given back are learnt from these traces too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeldOut {
    /// The spells of driving that were judged.
    pub drives: usize,
    /// With speeds learnt from the other traces.
    pub learnt_error: f64,
    /// With typical traffic.
    pub typical_error: f64,
    /// With empty roads.
    pub free_error: f64,
    /// The mean share of a drive that lies on the route between its ends, with the speeds and the
    /// choice of roads that were learnt from the other traces. `None` if all were very short.
    pub on_route: Option<f64>,
    /// The same with those speeds alone.
    pub on_route_by_speeds: Option<f64>,
}

impl LearningReport {
    pub(crate) fn unmatched_fixes(&self) -> u64 {
        self.fixes.saturating_sub(self.used_fixes + self.untimed_fixes + self.parked_fixes)
    }

    pub(crate) fn name_unseen(&mut self, is_seen: impl Fn(usize) -> bool) {
        let unseen = LEVEL_NAMES.into_iter().enumerate().filter(|&(level, _)| !is_seen(level));
        self.unseen_periods = unseen.map(|(_, name)| name).collect();
    }
}

impl fmt::Display for LearningReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { traces, fixes, used_fixes, untimed_fixes, parked_fixes, .. } = self;
        writeln!(
            f,
            "traces    {traces}, with {used_fixes} of {fixes} fixes used and {:.1} km driven",
            self.driven_m / 1000.0
        )?;
        writeln!(
            f,
            "left out  {parked_fixes} fixes parked, {} badly matched, {untimed_fixes} without a date and time",
            self.unmatched_fixes()
        )?;
        writeln!(
            f,
            "coverage  {:.1} km by direction: {:.1}% of all roads, {:.1}% of main roads",
            self.covered_m / 1000.0,
            self.coverage * 100.0,
            self.main_road_coverage * 100.0
        )?;
        if !self.unseen_periods.is_empty() {
            writeln!(f, "no data   {} (taken from similar hours)", self.unseen_periods.join(", "))?;
        }
        if let Some(held) = self.held_out
            && let Some((chosen, timed)) = held.on_route.zip(held.on_route_by_speeds)
        {
            writeln!(
                f,
                "choices   {:.1}% of a held-out drive lies on its route, and {:.1}% by speeds alone",
                chosen * 100.0,
                timed * 100.0
            )?;
        }
        match self.held_out {
            Some(HeldOut { drives, learnt_error, typical_error, free_error, .. }) => write!(
                f,
                "held out  median error on {drives} drives: {:.1}% learnt, {:.1}% typical, {:.1}% free",
                learnt_error * 100.0,
                typical_error * 100.0,
                free_error * 100.0
            ),
            None => write!(f, "held out  too few traces to measure the error"),
        }
    }
}
