//! Progress bars. They show only when stderr is a terminal, and clear themselves.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for `total` steps of one job.
pub fn bar(job: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:32} {wide_bar} {percent:>3}% {elapsed:>4}");
    ProgressBar::new(total)
        .with_style(style.expect("the template is valid"))
        .with_message(job.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// A bar for the stages that the library reports.
pub struct Stages(ProgressBar);

impl Stages {
    pub fn new() -> Self {
        Self(bar("", 0))
    }

    pub fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    pub fn show(&self, stage: &str, done: u64, total: u64) {
        self.0.set_length(total);
        self.0.set_position(done);
        self.0.set_message(stage.to_owned());
    }
}
