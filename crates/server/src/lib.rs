//! An OSRM-compatible HTTP API and a map page.
