//! Trucks, wheelchairs and users' own profiles.
