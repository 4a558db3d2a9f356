//! Stored turn graphs are tied to a fingerprint, so it must follow the data and the evaluator.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;
use route_graph::Network;
use route_loader::Source;
use route_profile::{EVALUATOR_DIGEST, Profile, Rules, When};
use route_turns::{Evaluator, TurnGraph, Verdicts};

const SIDE: usize = 16;

/// Each line of `tags.txt` is a key and its values.
fn vocabulary(section: usize) -> Vec<Vec<&'static str>> {
    let lines = include_str!("tags.txt").split("\n\n").nth(section).unwrap().lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| line.split(" | ").collect()).collect()
}

fn tag(rng: &mut Rng, line: &[&str]) -> String {
    let value = line[rng.usize(1..line.len())].replace('<', "&lt;").replace('"', "&quot;");
    format!(r#"<tag k="{}" v="{value}"/>"#, line[0])
}

/// The first line always, and up to `most` of the others.
fn tags(rng: &mut Rng, lines: &[Vec<&str>], most: usize) -> String {
    let others: BTreeSet<_> = (0..rng.usize(..=most)).map(|_| rng.usize(1..lines.len())).collect();
    [0].into_iter().chain(others).map(|line| tag(rng, &lines[line])).collect()
}

/// A crooked grid of streets with random tags, barriers and restrictions.
fn made_up_map(seed: u64, (lat, lon): (f64, f64)) -> Network {
    let (rng, mut xml) = (&mut Rng::with_seed(seed), String::from(r#"<osm version="0.6">"#));
    let [way_tags, node_tags, relation_tags] = [0, 1, 2].map(vocabulary);
    for id in 1..=SIDE * SIDE {
        let [lat, lon] = [(lat, id / SIDE), (lon, id % SIDE)]
            .map(|(origin, step)| origin + (step as f64 + rng.f64() * 2.0) / 1000.0);
        let tags = if rng.bool() { tags(rng, &node_tags, 3) } else { String::new() };
        write!(xml, r#"<node id="{id}" lat="{lat:.7}" lon="{lon:.7}">{tags}</node>"#).unwrap();
    }
    let nodes = 1..SIDE * (SIDE - 2);
    for (id, step) in nodes.clone().flat_map(|node| [(node * 2, 1), (node * 2 + 1, SIDE)]) {
        let (from, to, tags) = (id / 2, id / 2 + step, tags(rng, &way_tags, 4));
        write!(xml, r#"<way id="{id}"><nd ref="{from}"/><nd ref="{to}"/>{tags}</way>"#).unwrap();
    }
    for node in nodes {
        let member =
            |kind, id, role| format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#);
        let (via, to) = match rng.bool() {
            true => (member("node", node + 1, "via"), node * 2 + 3),
            false => (member("way", node * 2 + 2, "via"), node * 2 + 5),
        };
        let (from, to) = (member("way", node * 2, "from"), member("way", to, "to"));
        let tags = tags(rng, &relation_tags, 3);
        write!(xml, r#"<relation id="{node}">{from}{via}{to}{tags}</relation>"#).unwrap();
    }
    xml += "</osm>";
    let source = Source::Bytes { name: "made-up.osm", bytes: xml.as_bytes() };
    route_loader::load(&[source], &Default::default(), &|_, _, _| {}).unwrap()
}

fn hash(text: String) -> u64 {
    text.bytes().fold(1, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A sum over states and turns, so that the order of roads does not matter.
fn digest(network: &Network, rules: &Rules) -> u64 {
    let graph = &TurnGraph::build(network, rules.clone());
    let daytime = Verdicts::at(
        &Evaluator::new(rules, rules.vehicle()),
        (network, graph),
        When::Daytime(None),
    );
    let name = |state| {
        let road = graph.road(state);
        (network.way_id_of(road.road()), road.is_backward())
    };
    let mut sum = 0u64;
    for (state, index) in graph.states.iter().zip(0..) {
        let traits: u8 = bytemuck::cast(graph.traits[index as usize]);
        let timed = graph.timed_index(index);
        let by_day =
            timed.map(|at| (daytime.state(at).map(|state| state.cost_ms), daytime.downtime(at)));
        let figures = (state.duration_ms, state.cost_ms, traits, by_day);
        sum = sum.wrapping_add(hash(format!("{:?}", (name(index), figures))));
        for (choice, arc) in graph.next.range(index).enumerate() {
            let bits: u16 = bytemuck::cast(graph.turns[arc]);
            let turn = (
                name(index),
                name(graph.next.items[arc]),
                bits,
                timed.map(|at| daytime.turn(at, choice)),
            );
            sum = sum.wrapping_add(hash(format!("{turn:?}")));
        }
    }
    sum
}

#[test]
fn the_evaluator_cannot_change_without_the_fingerprint() {
    let places = [(1.0, 1.0), (52.3, -1.4), (47.0, 8.0), (36.3, 138.3), (60.5, 10.0), (43.0, 12.3)];
    let mut sum = 0u64;
    for (seed, place) in (0..12).zip(places.into_iter().cycle()) {
        let network = made_up_map(seed, place);
        for &profile in Profile::BUILT_IN {
            sum = sum.wrapping_add(digest(&network, &profile.into()));
        }
    }
    assert!(sum == EVALUATOR_DIGEST, "the rules have changed: set EVALUATOR_DIGEST to {sum:#x}");
}

#[test]
fn the_fingerprint_follows_the_data_and_nothing_else() {
    let mut seen = BTreeSet::new();
    for &profile in Profile::BUILT_IN {
        let (rules, text) = (Rules::from(profile), profile.to_toml());
        let of = |text: &str| Rules::parse("my.toml", text).map(|rules| rules.fingerprint());
        let renamed = text.replacen("name = \"", "# A comment.\nname = \"my-", 1);
        assert_eq!(of(&renamed), Ok(rules.fingerprint()));
        assert!(seen.insert(rules.fingerprint()));
        let settings = text.lines().filter(|line| !line.contains('#') && !line.starts_with("name"));
        for line in settings.filter(|line| line.contains(" = ") && !line.starts_with("users")) {
            let without = text.replacen(&format!("\n{line}\n"), "\n", 1);
            assert_ne!(of(&without), Ok(rules.fingerprint()), "{profile}: {line}");
        }
    }
}
