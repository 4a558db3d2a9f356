//! The addresses at a position.

use rayon::prelude::*;
use route_graph::{LocalPlane, Network, Point};

use crate::describe::{found_at, house_label, with_district};
use crate::found::Found;
use crate::gazetteer::Gazetteer;
use crate::houses::House;
use crate::kinds::Kind;
use crate::space::{BoxIndex, bounds};

/// A house this near is the address of a position, though a street may be nearer.
const OWN_HOUSE_M: f64 = 100.0;
/// Nothing farther away says where a position is.
const FARTHEST_M: f64 = 2000.0;

/// The extent of each street with its houses. It is made when a position is first asked about.
pub struct StreetIndex(BoxIndex);

struct Hit {
    /// Houses close by come first, and then all else by its distance.
    rank_m: f64,
    street: u32,
    house: Option<House>,
    point: Point,
}

fn roads<'a>(
    gazetteer: &'a Gazetteer,
    network: &'a Network,
    street: u32,
) -> impl Iterator<Item = u32> + 'a {
    gazetteer.ways[street].iter().flat_map(|&way| &network.way_roads[way]).copied()
}

impl StreetIndex {
    pub fn of(gazetteer: &Gazetteer, network: &Network) -> Self {
        let all = (0..gazetteer.entries.len() as u32).into_par_iter();
        let streets = all.filter(|&at| gazetteer.entry(at).kind() == Kind::Street);
        let boxes = streets.map(|street| {
            let line = roads(gazetteer, network, street).flat_map(|road| network.points(road));
            let houses = gazetteer.houses_of(street).map(|house| house.point);
            (street as usize, bounds(line.chain(houses).chain([gazetteer.entry(street).point])))
        });
        Self(BoxIndex::new(boxes.collect::<Vec<_>>()))
    }

    /// The streets whose extent comes within some metres of a point.
    pub fn within(&self, at: Point, metres: f64) -> impl Iterator<Item = u32> {
        let streets = self.0.nearest_with_distances(at);
        streets.take_while(move |&(_, box_m)| box_m <= metres).map(|(street, _)| street as u32)
    }

    /// Up to `count` houses and streets, the likeliest first.
    pub fn around(
        &self,
        (gazetteer, network): (&Gazetteer, &Network),
        at: Point,
        count: usize,
        is_number_first: bool,
    ) -> Vec<Found> {
        let (plane, mut hits) = (LocalPlane::at(at), Vec::<Hit>::new());
        let mut limit_m = FARTHEST_M + OWN_HOUSE_M;
        for (street, box_m) in self.0.nearest_with_distances(at) {
            if box_m > limit_m {
                break;
            }
            let street = street as u32;
            let houses = gazetteer.houses_of(street).map(|house| (Some(house), house.point));
            let own = Some(street).filter(|_| box_m + OWN_HOUSE_M <= limit_m);
            let own =
                own.and_then(|_| nearest_on(network, roads(gazetteer, network, street), &plane));
            for (house, point) in houses.chain(own.map(|point| (None, point))) {
                let away_m = plane.distance_m(point);
                let is_own = house.is_some() && away_m <= OWN_HOUSE_M;
                let rank_m = if is_own { away_m } else { away_m + OWN_HOUSE_M };
                hits.extend((rank_m <= limit_m).then_some(Hit { rank_m, street, house, point }));
            }
            hits.sort_by(|a, b| a.rank_m.total_cmp(&b.rank_m));
            hits.truncate(count);
            limit_m = hits.get(count.saturating_sub(1)).map_or(limit_m, |last| last.rank_m);
        }
        let described = hits.into_iter().map(|Hit { rank_m, street, house, point }| {
            let entry = gazetteer.entry(street);
            let name = gazetteer.name(entry.name);
            let name = house
                .map_or(name.into(), |house| house_label(gazetteer, name, &house, is_number_first));
            let mut label = with_district(gazetteer, name, entry, house.as_ref());
            let postcode = house.map_or("", |house| gazetteer.name(house.postcode));
            if !postcode.is_empty() {
                label = format!("{label}, {postcode}");
            }
            let doubt = house.is_none() || rank_m > OWN_HOUSE_M;
            let doubt = doubt.then(|| format!("it is no house within {OWN_HOUSE_M} m"));
            let found = found_at(gazetteer, network, street, house.as_ref(), point);
            Found { label, doubt, distance_m: Some(at.distance_m(point)), ..found }
        });
        described.collect()
    }
}

/// The point of some roads that is nearest to the plane's origin.
fn nearest_on(
    network: &Network,
    roads: impl Iterator<Item = u32>,
    plane: &LocalPlane,
) -> Option<Point> {
    let segments = roads.flat_map(|road| network.points(road).zip(network.points(road).skip(1)));
    let feet = segments.map(|(from, to)| {
        let foot = route_graph::foot(plane.project(from), plane.project(to), [0.0, 1.0]);
        (foot.distance_m, from.towards(to, foot.share))
    });
    feet.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foot)| foot)
}
