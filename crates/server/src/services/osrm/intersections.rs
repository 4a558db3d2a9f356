//! The junctions along a step, as OSRM's Intersection objects.

use route_directions::{Classes, Intersection, Lane, Passage};
use route_router::LatLon;
use serde::{Serialize, Serializer};

/// A route has about a hundred, with no text from the map, so their JSON is written directly.
pub struct Intersections(Vec<u8>);

impl Intersections {
    /// Starts with the junction of the step's manoeuvre.
    pub fn new(place: LatLon, roads: &Intersection, classes: Classes, lanes: &[Lane]) -> Self {
        let mut all = Self(Vec::with_capacity(1000));
        all.text("[");
        let arms = roads.bearings.iter().copied().zip(roads.entry.iter().copied());
        all.object(place, arms, [roads.from, roads.to], classes, lanes);
        all
    }

    pub fn pass(
        &mut self,
        place: LatLon,
        Passage { arms, from, to, classes, lanes, .. }: &Passage,
    ) {
        self.0.pop();
        self.text(",");
        let arms = arms.iter().map(|arm| (arm.bearing, arm.entry));
        self.object(place, arms, [Some(*from), Some(*to)], *classes, lanes);
    }

    /// Also ends the array.
    fn object(
        &mut self,
        place: LatLon,
        arms: impl Iterator<Item = (u16, bool)> + Clone,
        [from, to]: [Option<usize>; 2],
        classes: Classes,
        lanes: &[Lane],
    ) {
        self.array(r#"{"bearings":["#, arms.clone(), |json, arm| json.number(arm.0));
        self.array(r#","entry":["#, arms, |json, arm| json.switch(arm.1));
        self.array(r#","location":["#, [place.0.lon_e7, place.0.lat_e7], Self::degrees);
        for (key, index) in [(r#","in":"#, from), (r#","out":"#, to)] {
            if let Some(index) = index {
                self.text(key);
                self.number(index as u16);
            }
        }
        if !classes.is_empty() {
            self.array(r#","classes":["#, classes.names(), Self::word);
        }
        if !lanes.is_empty() {
            self.array(r#","lanes":["#, lanes, |json, lane| {
                json.array(r#"{"indications":["#, lane.indications.iter().copied(), Self::word);
                json.text(r#","valid":"#);
                json.switch(lane.valid);
                json.text("}");
            });
        }
        self.text("}]");
    }

    #[inline(always)]
    fn array<T>(
        &mut self,
        start: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        self.text(start);
        for item in items {
            write(self, item);
            self.text(",");
        }
        self.0.pop_if(|last| *last == b',');
        self.text("]");
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    fn word(&mut self, word: &'static str) {
        ["\"", word, "\""].into_iter().for_each(|part| self.text(part));
    }

    #[inline]
    fn switch(&mut self, on: bool) {
        if on { self.text("true") } else { self.text("false") }
    }

    #[inline]
    fn number(&mut self, number: u16) {
        itoa::Buffer::new().format(number).bytes().for_each(|digit| self.0.push(digit));
    }

    fn degrees(&mut self, degrees_e7: i32) {
        const ONE: u32 = 10_000_000;
        self.0.extend((degrees_e7 < 0).then_some(b'-'));
        self.number((degrees_e7.unsigned_abs() / ONE) as u16);
        // The leading 1 keeps the zeros after it, and then makes way for the point.
        let point = self.0.len();
        self.text(itoa::Buffer::new().format(ONE + degrees_e7.unsigned_abs() % ONE));
        self.0[point] = b'.';
    }
}

impl Serialize for Intersections {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}
