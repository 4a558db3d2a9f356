//! How far a part may be trusted. The figure ranks matches, and is no calibrated probability.

use crate::model::Hmm;

/// A path may be this many times the straight line between two fixes without raising doubt.
const USUAL_DETOUR: f64 = 1.5;
/// A path of this length between two fixes is as likely wrong as right.
const UNSEEN_M: f64 = 4000.0;
/// So is one whose fixes lie this far from it on average.
const STRAYED_M: f64 = 50.0;
/// Clocks are a second out at times, so a speed is judged over at least this long.
const TIMED_S: f64 = 3.0;

#[derive(Default)]
pub(crate) struct Confidence {
    path_m: f64,
    trusted_m: f64,
    strayed_m: f64,
    fixes: f64,
    /// The time of the last fix at which the speed was judged, and the path up to it.
    timed: Option<(f64, f64)>,
    /// The same for the first fix.
    first: Option<(f64, f64)>,
    /// The path that was covered faster than anyone can.
    pub too_fast_m: f64,
}

impl Confidence {
    /// Takes a fix that is `snap_m` from the path, with the lengths from the fix before.
    pub fn add(&mut self, snap_m: f64, path_m: f64, straight_m: f64, noise_m: f64) {
        let detour_m = (path_m - USUAL_DETOUR * straight_m - 4.0 * noise_m).max(0.0);
        let trust = fading(detour_m, 50.0 + straight_m / 2.0) * fading(path_m, UNSEEN_M);
        self.path_m += path_m;
        self.trusted_m += path_m * trust;
        self.strayed_m += snap_m;
        self.fixes += 1.0;
    }

    /// Takes the time of the fix that was added last.
    pub fn add_time(&mut self, time_s: f64, is_last: bool, model: &Hmm) {
        let (since_s, from_m) = *self.timed.get_or_insert((time_s, self.path_m));
        let (elapsed_s, length_m) = (time_s - since_s, self.path_m - from_m);
        let too_fast_m = |elapsed_s: f64, length_m: f64| {
            let most_m = model.top_speed * (elapsed_s + 1.0) + 4.0 * model.noise_m;
            if elapsed_s > 0.0 && length_m > most_m { length_m } else { 0.0 }
        };
        if elapsed_s >= TIMED_S || is_last {
            self.too_fast_m += too_fast_m(elapsed_s, length_m);
        }
        // The allowance for noise may hide each step of a trace that is too fast as a whole.
        let (first_s, first_m) = *self.first.get_or_insert((time_s, self.path_m));
        if is_last {
            self.too_fast_m =
                self.too_fast_m.max(too_fast_m(time_s - first_s, self.path_m - first_m));
        }
        if !(0.0..TIMED_S).contains(&elapsed_s) {
            self.timed = Some((time_s, self.path_m));
        }
    }

    pub fn value(&self) -> f64 {
        (self.trusted_m + 1.0) / (self.path_m + 1.0)
            * (1.0 - self.too_fast_m / (self.path_m + 1.0))
            * fading(self.strayed_m / self.fixes, STRAYED_M)
    }
}

/// 1 at 0, and a half at `half`.
fn fading(value: f64, half: f64) -> f64 {
    half * half / (half * half + value * value)
}
