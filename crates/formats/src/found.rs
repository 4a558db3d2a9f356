//! What a search for a name found.
