//! A problem in VROOM's format. One that is read must be solved and written.
#![no_main]

use route_fuzz::{ROUTER, hurried, write_plan};
use route_router::VroomProblem;

route_fuzz::serial_target!(|bytes: &[u8]| {
    let Ok(problem) = VroomProblem::read("fuzz", bytes) else { return };
    write_plan(problem.solve(Some(&ROUTER), &hurried()), bytes.len());
});
