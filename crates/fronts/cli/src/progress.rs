//! Progress bars. They show only when stderr is a terminal, and clear themselves.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A bar for `total` steps of one job.
pub fn bar(job: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:32} {wide_bar} {percent:>3}% {elapsed:>4}");
    ProgressBar::new(total)
        .with_style(style.expect("the template is valid"))
        .with_message(job.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// A bar for the stages that the library reports. It goes when this is dropped.
pub struct Stages {
    bar: ProgressBar,
    /// What a stage counts up to where the library does not know.
    size: u64,
}

impl Stages {
    pub fn new() -> Self {
        Self::of_size(0)
    }

    pub fn of_size(size: u64) -> Self {
        Self { bar: bar("", 0), size }
    }

    pub fn hide(&self) {
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }

    /// The function to give the library.
    pub fn reporter(&self) -> impl Fn(&str, u64, u64) + Send + Sync + use<> {
        let (bar, size) = (self.bar.clone(), self.size);
        move |stage, done, total| {
            bar.set_length(if total == 0 { size } else { total });
            bar.set_position(done);
            bar.set_message(stage.to_owned());
        }
    }
}

impl Drop for Stages {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
