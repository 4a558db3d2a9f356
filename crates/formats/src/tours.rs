//! Ordered stops as a run sheet.
