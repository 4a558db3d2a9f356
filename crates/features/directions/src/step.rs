//! What a step of the directions holds.

use std::ops::Range;

use crate::language::Language;
use route_engine::Totals;
use route_graph::LatLon;

use crate::footing::Stairs;
use crate::lanes::Lane;
use crate::passage::Classes;
use crate::road_name::RoadName;
use crate::vocabulary::{Mode, Modifier, StepKind};

/// A manoeuvre, and the travel from it to the next one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// What to do.
    pub kind: StepKind,
    /// Which way to go. For a departure or an arrival, the side on which the place lies, unless it
    /// is on the road.
    pub modifier: Option<Modifier>,
    /// The roundabout exit to take, counted from 1. There is none if the leg ends on the ring.
    pub exit: Option<u32>,
    /// Where the manoeuvre is.
    pub place: LatLon,
    /// The compass heading before it, in degrees. Zero for a departure.
    pub bearing_before: u16,
    /// The compass heading after it, in degrees. Zero for an arrival.
    pub bearing_after: u16,
    /// The name of the road that it leads onto.
    pub name: Option<&'a str>,
    /// That road's number. Several are separated by `;`.
    pub reference: Option<&'a str>,
    /// The places on that road's signs, separated by `;`.
    pub destinations: Option<&'a str>,
    /// The road numbers on those signs, separated by `;`.
    pub destination_refs: Option<&'a str>,
    /// The number of the motorway junction at which a slip road leaves.
    pub junction_ref: Option<&'a str>,
    /// That junction's name, or that of a crossroads.
    pub junction_name: Option<&'a str>,
    /// The name of the roundabout.
    pub roundabout_name: Option<&'a str>,
    /// The name of the longest named bridge before the next manoeuvre.
    pub bridge: Option<&'a str>,
    /// The name or number of the signed cycle or hiking route that most of the step follows.
    pub signed_route: Option<&'a str>,
    /// The marked lanes that lead up to the manoeuvre, from left to right.
    pub lanes: Vec<Lane>,
    /// What kind of road leaves [`Step::place`].
    pub classes: Classes,
    /// How many of the step's seconds are spent waiting for a ferry or train.
    pub wait_s: f64,
    /// For an arrival at a via point, its number from 1.
    pub via: Option<usize>,
    /// For an arrival at a via point, its id or label, if it has one.
    pub via_name: Option<&'a str>,
    /// How the traveller moves.
    pub mode: Mode,
    /// Whether traffic keeps left.
    pub drives_on_left: bool,
    /// The figures from this manoeuvre to the next. A leg's steps add up to the leg.
    pub totals: Totals,
    /// Its part of the leg's line, both ends included: one point for an arrival.
    pub points: Range<usize>,
    /// The roads that meet at [`Step::place`].
    pub intersection: Intersection,
    pub(crate) wording: Wording<'a>,
}

impl<'a> Step<'a> {
    pub(crate) fn title(&self) -> RoadName<'a> {
        RoadName { name: self.name, reference: self.reference }
    }
}

/// What only a step's sentence needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wording<'a> {
    pub language: Language,
    pub previous_mode: Mode,
    /// Whether a bike is pushed within the manoeuvre, and ridden before and after it.
    pub starts_pushed: bool,
    /// Whether the step before followed another signed route, or none.
    pub joins_signed_route: bool,
    /// Whether the road before the manoeuvre is the road after it.
    pub stays: bool,
    /// The first of two opposite turns that the manoeuvre is made of.
    pub sidestep: Option<Modifier>,
    /// Whether its junction is a motorway's, with a number or a name.
    pub is_exit: bool,
    /// A lift that is taken first, with the level at which it is left if that is known.
    pub lift: Option<Option<&'a str>>,
    pub stairs: Option<Stairs>,
    /// For a way with a name: what it is, if that is no street and the way before was something else.
    pub ground: Option<&'static str>,
    /// Whether a walker or cyclist crosses a bridge, named or not.
    pub crosses_bridge: bool,
    /// For a road with no name: what it is, and the named road that it leads to.
    pub noun: Option<&'static str>,
    pub leads_to: RoadName<'a>,
}

/// The roads that meet at a manoeuvre.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intersection {
    /// The compass bearing on which each road leaves, ascending.
    pub bearings: Vec<u16>,
    /// For each road, whether the traveller may turn into it.
    pub entry: Vec<bool>,
    /// The index of the road that the route comes from, unless it starts here.
    pub from: Option<usize>,
    /// The index of the road that it takes, unless it ends here.
    pub to: Option<usize>,
}
