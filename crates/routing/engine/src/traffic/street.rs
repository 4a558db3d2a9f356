//! What delay depends on, for each directed road. It is worked out when first asked for.

use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use route_graph::{DirectedRoad, Network, Tags};

use crate::traffic::surroundings::{Share, Surroundings};

/// Kinds of street that are alike in their traffic, from the most important.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Motorways and trunk roads.
    Fast,
    /// Primary and secondary roads.
    Main,
    /// Tertiary roads.
    Collector,
    /// Every other road.
    Local,
}

impl Class {
    /// How many there are.
    pub const COUNT: usize = 4;
    /// Each of them.
    pub const ALL: [Self; Self::COUNT] = [Self::Fast, Self::Main, Self::Collector, Self::Local];
}

/// What a driver meets at the end of a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Through,
    GivesWay,
    Signal,
}

/// The facts about a directed road that its delay depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Street {
    class: Class,
    end: End,
    /// Kilometres of street in a square kilometre round it, in eighths.
    streets: u8,
    /// Signals for each of those kilometres, in eighths.
    signals: u8,
}

impl Street {
    /// Its kind.
    pub fn class(self) -> Class {
        self.class
    }

    pub(crate) fn end(self) -> End {
        self.end
    }

    pub(crate) fn streets_km(self) -> f64 {
        f64::from(self.streets) / 8.0
    }

    pub(crate) fn signals_per_km(self) -> f64 {
        f64::from(self.signals) / 8.0
    }

    fn pack(self) -> u32 {
        u32::from_le_bytes([self.class as u8 + 1, self.end as u8, self.streets, self.signals])
    }

    fn unpack(bits: u32) -> Option<Self> {
        let [class, end, streets, signals] = bits.to_le_bytes();
        let class = *Class::ALL.get(usize::from(class.wrapping_sub(1)))?;
        let end = [End::Through, End::GivesWay, End::Signal][usize::from(end)];
        Some(Self { class, end, streets, signals })
    }
}

/// What a set of tags says of a way or of a node, in one byte that is never 0.
#[derive(Clone, Copy)]
struct Reading(u8);

impl Reading {
    const CLASS: u8 = 3;
    /// A way that is not a ferry or a train.
    const ROAD: u8 = 1 << 2;
    /// A way that carries other traffic: not a path, a track or a drive.
    const STREET: u8 = 1 << 3;
    /// A node's signal or sign faces those who come with the way; the next bit, against it.
    const FACES: u8 = 1 << 4;
    const SIGNAL: u8 = 1 << 6;
    const READ: u8 = 1 << 7;

    fn of(tags: Tags<'_>) -> Self {
        let highway = tags.get("highway").unwrap_or_default();
        let street = |class: Class| class as u8 | Self::ROAD | Self::STREET;
        let faces = || {
            let keys = ["traffic_signals:direction", "direction"];
            let is_only = |side| u8::from(keys.iter().any(|key| tags.is(key, &[side])));
            (1 - is_only("backward") + 2 * (1 - is_only("forward"))) * Self::FACES
        };
        let bits = match highway.trim_end_matches("_link") {
            _ if tags.is("route", &["ferry", "shuttle_train"]) => 0,
            "motorway" | "trunk" => street(Class::Fast),
            "primary" | "secondary" => street(Class::Main),
            "tertiary" => street(Class::Collector),
            "residential" | "unclassified" | "living_street" | "road" => street(Class::Local),
            "traffic_signals" => faces() | Self::SIGNAL,
            "stop" | "give_way" | "mini_roundabout" => faces(),
            _ => Class::Local as u8 | Self::ROAD,
        };
        Self(bits | Self::READ)
    }

    fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }

    fn class(self) -> Class {
        Class::ALL[usize::from(self.0 & Self::CLASS)]
    }
}

/// The [`Street`]s of a network. Its memory is zeroed, so the system provides it only as it is used.
pub(crate) struct Streets {
    network: Network,
    surroundings: Surroundings,
    readings: Box<[AtomicU8]>,
    known: Box<[AtomicU32]>,
}

impl Streets {
    pub fn new(network: &Network) -> Self {
        let mut streets = Self {
            network: network.clone(),
            surroundings: Surroundings::default(),
            readings: bytemuck::zeroed_slice_box(network.tags.sets.count()),
            known: bytemuck::zeroed_slice_box(network.roads.len() * 2),
        };
        let shares = (0..network.roads.len() as u32).filter_map(|road| streets.share(road));
        streets.surroundings = Surroundings::new(shares);
        streets
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// None for a ferry or a train.
    #[inline]
    pub fn get(&self, road: DirectedRoad) -> Option<Street> {
        let known = &self.known[road.0 as usize];
        Street::unpack(known.load(Relaxed))
            .or_else(|| self.work_out(road).inspect(|street| known.store(street.pack(), Relaxed)))
    }

    pub fn class(&self, road: u32) -> Option<Class> {
        Some(self.way(road)).filter(|way| way.has(Reading::ROAD)).map(Reading::class)
    }

    pub(super) fn work_out(&self, road: DirectedRoad) -> Option<Street> {
        let class = self.class(road.road())?;

        // A long road between two towns is in the country, and so is one that leaves a town.

        let is_long = self.network.road(road.road()).length_cm > 100_000;
        let middle = is_long
            .then(|| &self.network.shapes[road.road()])
            .and_then(|nodes| nodes.get(nodes.len() / 2));
        let end = || self.network.point(self.network.head(road));
        let density = self.surroundings.at(middle.copied().unwrap_or_else(end));
        Some(Street {
            class,
            end: self.end(road, class),
            streets: (density.streets_km * 8.0).round() as u8,
            signals: (density.signals / density.streets_km.max(1.0) * 8.0).round() as u8,
        })
    }

    fn end(&self, road: DirectedRoad, class: Class) -> End {
        let junction = self.network.head(road);
        let node = self.node(junction);
        if node.has(Reading::FACES << u8::from(road.is_backward())) {
            return if node.has(Reading::SIGNAL) { End::Signal } else { End::GivesWay };
        }
        let others = self.network.exits[junction].iter().filter(|&&exit| exit != road.reversed());
        let mut rivals = others
            .map(|exit| self.way(exit.road()))
            .filter(|way| way.has(Reading::STREET) && way.class() <= class);
        // One of them may be the street's own continuation. Slip roads merge without a stop.
        if class != Class::Fast && rivals.nth(1).is_some() { End::GivesWay } else { End::Through }
    }

    /// What a road adds to its surroundings.
    fn share(&self, road: u32) -> Option<Share> {
        self.way(road).has(Reading::STREET).then(|| {
            let record = self.network.road(road);
            let signals = [record.from, record.to]
                .into_iter()
                .filter(|&junction| self.node(junction).has(Reading::SIGNAL))
                .map(|junction| 1.0 / self.network.exits[junction].len() as f64);
            let point = self.network.point(record.from);
            Share { point, length_cm: record.length_cm, signals: signals.sum() }
        })
    }

    fn way(&self, road: u32) -> Reading {
        self.read(self.network.way_of(road).tags)
    }

    fn node(&self, junction: u32) -> Reading {
        self.read(self.network.junctions[junction as usize].tags)
    }

    fn read(&self, set: u32) -> Reading {
        let known = &self.readings[set as usize];
        if known.load(Relaxed) == 0 {
            known.store(Reading::of(self.network.tags.get(set)).0, Relaxed);
        }
        Reading(known.load(Relaxed))
    }
}
