//! Valid polygons. They are made in whole units of 10⁻⁷ degrees, so printing cannot spoil them.

use geo::LineString;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::mesh::int::outline::offset::IntOutlineOffset;
use i_overlay::mesh::int::style::IntOutlineStyle;

type Ring = Vec<IntPoint<i64>>;

const UNITS_PER_DEGREE: f64 = 1e7;
const HALF_TURN: i64 = 1_800_000_000;
/// An area keeps this far clear of the one inside it, which is more than rounding moves an edge.
const CLEARANCE: i64 = 8;

/// Polygons whose longitudes may run past the antimeridian.
#[derive(Clone)]
pub struct Shape(Vec<Vec<Ring>>);

impl Shape {
    /// What lies left of the `outlines`, together with all of a `smaller` shape.
    pub fn new(outlines: &[LineString], smaller: Option<&Self>) -> Self {
        let units = |degrees: f64| (degrees * UNITS_PER_DEGREE).round() as i64;
        let ring = |line: &LineString| {
            line.0.iter().map(|at| IntPoint::new(units(at.x), units(at.y))).collect()
        };
        let rings: Vec<Ring> = outlines.iter().map(ring).collect();
        let grown =
            smaller.and_then(|shape| shape.0.outline(&IntOutlineStyle::new(CLEARANCE)).ok());
        let grown: Vec<Ring> = grown.into_iter().flatten().flatten().collect();
        Self(combine(&rings, &grown, OverlayRule::Union))
    }

    /// As RFC 7946 has them: closed rings, outer ones anticlockwise, cut at the antimeridian.
    pub fn polygons(&self) -> Vec<Vec<Vec<[f64; 2]>>> {
        let mut rings = Vec::new();
        for shift in [-2 * HALF_TURN, 0, 2 * HALF_TURN] {
            let shifted =
                |ring: &Ring| ring.iter().map(|p| IntPoint::new(p.x + shift, p.y)).collect();
            let is_on_earth =
                |polygon: &&Vec<Ring>| polygon[0].iter().any(|p| (p.x + shift).abs() < HALF_TURN);
            rings.extend(self.0.iter().filter(is_on_earth).flatten().map(shifted));
        }
        let corner = |(x, y)| IntPoint::new(x * HALF_TURN, y * HALF_TURN / 2);
        let earth = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(corner).to_vec();
        let degrees = |p: &IntPoint<i64>| [p.x, p.y].map(|units| units as f64 / UNITS_PER_DEGREE);
        let closed = |ring: &Ring| ring.iter().chain(ring.first()).map(degrees).collect();
        let is_on_earth = self
            .0
            .iter()
            .flatten()
            .flatten()
            .all(|p| p.x.abs() < HALF_TURN && p.y.abs() < HALF_TURN / 2);
        let cut = (!is_on_earth).then(|| combine(&rings, &[earth], OverlayRule::Intersect));
        let polygons = cut.as_ref().unwrap_or(&self.0);
        polygons.iter().map(|polygon| polygon.iter().map(closed).collect()).collect()
    }
}

fn combine(first: &[Ring], second: &[Ring], rule: OverlayRule) -> Vec<Vec<Ring>> {
    // Where rings touch, both keep the vertex: a point on an edge is not on it once it is a float.
    let options = IntOverlayOptions { ogc: true, ..IntOverlayOptions::keep_output_points() };
    Overlay::from_subj_and_clip_custom(first, second, options, Default::default())
        .overlay(rule, FillRule::Positive)
}
