//! How far a part may be trusted. The figure ranks matches, and is no calibrated probability.

/// A path may be this many times the straight line between two fixes without raising doubt.
const USUAL_DETOUR: f64 = 1.5;
/// A path of this length between two fixes is as likely wrong as right.
const UNSEEN_M: f64 = 4000.0;
/// So is one whose fixes lie this far from it on average.
const STRAYED_M: f64 = 50.0;

#[derive(Default)]
pub(crate) struct Confidence {
    path_m: f64,
    trusted_m: f64,
    strayed_m: f64,
    fixes: f64,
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

    pub fn value(&self) -> f64 {
        (self.trusted_m + 1.0) / (self.path_m + 1.0)
            * fading(self.strayed_m / self.fixes, STRAYED_M)
    }
}

/// 1 at 0, and a half at `half`.
fn fading(value: f64, half: f64) -> f64 {
    half * half / (half * half + value * value)
}
