//! Heights, and what they do to routes.
