//! Delay by road and time of the week, typical or learnt.
//!
//! Internal to `route`: the supported library is `route-router`.
