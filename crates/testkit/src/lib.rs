//! ASCII maps, seeded random maps and a naive oracle for the tests.
