//! Where two streets meet: `A & B`.

use route_graph::Network;
use rustc_hash::FxHashMap;

use crate::gazetteer::Gazetteer;

/// The most junctions of one roundabout that are followed.
const LARGEST_ROUNDABOUT: usize = 40;

/// The texts on either side of the first sign or word that joins two streets.
pub fn sides(text: &str) -> Option<(&str, &str)> {
    let joints = ["&", "＆", "×", " @ ", " / ", " and ", " AND ", " And ", " x ", " at "];
    joints.iter().find_map(|joint| text.split_once(joint))
}

/// A junction of the network, and the indexes of the two streets that meet there.
pub struct StreetJunction {
    pub junction: u32,
    pub streets: [usize; 2],
}

/// Every meeting of one of the `first` streets with one of the `second`, also by a roundabout.
pub fn meetings(
    gazetteer: &Gazetteer,
    network: &Network,
    first: &[u32],
    second: &[u32],
) -> Vec<StreetJunction> {
    let mut second_of: FxHashMap<u32, usize> = FxHashMap::default();
    for (at, &street) in second.iter().enumerate().rev() {
        second_of.extend(gazetteer.ways[street].iter().map(|&way| (way, at)));
    }
    let mut meetings = Vec::new();
    for (at, &street) in first.iter().enumerate() {
        let roads = gazetteer.ways[street].iter().flat_map(|&way| &network.way_roads[way]);
        let mut ends: Vec<u32> =
            roads.flat_map(|&road| [network.road(road).from, network.road(road).to]).collect();
        ends.sort_unstable();
        ends.dedup();
        for junction in ends {
            let met = ways_at(network, junction).into_iter().filter_map(|way| second_of.get(&way));
            let others = met.filter(|&&other| second[other] != street);
            meetings.extend(others.map(|&other| StreetJunction { junction, streets: [at, other] }));
        }
    }
    meetings
}

/// The ways at a junction, and all round the roundabout that it is on.
fn ways_at(network: &Network, junction: u32) -> Vec<u32> {
    let (mut ring, mut ways, mut next) = (vec![junction], Vec::new(), 0);
    while let Some(&junction) = ring.get(next).filter(|_| next < LARGEST_ROUNDABOUT) {
        for &exit in &network.exits[junction] {
            ways.push(network.road(exit.road()).way);
            let is_ring =
                network.road_tags(exit.road()).is("junction", &["roundabout", "circular"]);
            if is_ring && !ring.contains(&network.head(exit)) {
                ring.push(network.head(exit));
            }
        }
        next += 1;
    }
    ways
}
