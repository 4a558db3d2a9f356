//! Exact offline routes, matrices and isochrones on OpenStreetMap extracts.
