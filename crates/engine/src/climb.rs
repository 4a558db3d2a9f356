//! The heights along a route.
